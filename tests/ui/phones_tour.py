"""The kiosk's screens for phones. No server runs: the addresses are made up, and the knocks are put in by hand."""

from companion.core.seats import Seat
from hardware.wifi import Hotspot
from tests.ui.tour import _seated
from ui.phones.link import Door

HOTSPOT = Hotspot("", "Table Companion", "w8w8w8w8w8w8w8", "10.42.86.1")


def _knock(visit, door, seat=None, key=""):
    visit.kiosk.phones.admission.knock(f"{door}:{seat}{key}", door, seat)
    visit.wait()
    visit.wait(1)
    return visit


def _phones(new_visit):
    visit = new_visit()
    phones = visit.kiosk.phones
    phones.hotspot, phones._look_at_the_network = HOTSPOT, int
    yield "off", visit.touch("phones")
    phones.trouble = phones._why_no_network
    yield "no-network", visit.touch("phones:wifi")
    phones.url = lambda door: f"http://192.168.100.100:8642{door.path}"
    _knock(visit, Door.SEAT, Seat.ORANGE).press("yes")
    yield "seating", _seated(visit.touch("yes"), "magicians", 6)
    visit.touch("seat:orange", "yes", "yes")
    yield "knock-empty-seat", _knock(visit, Door.SEAT, Seat.ORANGE, "another")
    yield "knock", _knock(visit.press("yes"), Door.SEAT, Seat.YELLOW)
    yield "seats", visit.press("yes").touch("menu", "phones")
    yield "knock-taken-seat", _knock(visit, Door.SEAT, Seat.YELLOW, "another")
    visit.press("no")
    yield "take-back", visit.touch("take-back:yellow")
    yield "knock-tv", _knock(visit.press("no"), Door.TV)
    yield "tv", visit.press("yes").touch("door:tv")
    yield "another-network", visit.touch("phones:hotspot")
    yield "hotspot", visit.press("yes").touch("door:seat")
    yield "knock-boxes", _knock(visit.touch("yes", "home", "boxes", "phone"), Door.BOXES)
    yield "boxes", visit.press("yes")
    yield "photo", visit.touch("yes", "yes", "game:magicians", "magicians")


PARTS = (_phones,)
