"""The kiosk's screens for phones. No server runs: the addresses are made up, and the requests are put in by hand."""

from companion.core.seats import Seat
from hardware.wifi import Hotspot
from tests.ui.tour import _seated
from ui.phones.link import Role

HOTSPOT = Hotspot("", "Table Companion", "w8w8w8w8w8w8w8", "10.42.86.1")


def _ask_to_join(visit, role, seat=None, key=""):
    visit.kiosk.phones.admission.ask_to_join(f"{role}:{seat}{key}", role, seat)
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
    phones.url = lambda role: f"http://192.168.100.100:8642{role.path}"
    _ask_to_join(visit, Role.SEAT, Seat.ORANGE).press("yes")
    yield "seating", _seated(visit.touch("yes"), "magicians", 6)
    visit.touch("seat:orange", "yes", "yes")
    yield "join-empty-seat", _ask_to_join(visit, Role.SEAT, Seat.ORANGE, "another")
    yield "join", _ask_to_join(visit.press("yes"), Role.SEAT, Seat.YELLOW)
    yield "seats", visit.press("yes").touch("menu", "phones")
    yield "join-taken-seat", _ask_to_join(visit, Role.SEAT, Seat.YELLOW, "another")
    visit.press("no")
    yield "take-back", visit.touch("take-back:yellow")
    yield "join-tv", _ask_to_join(visit.press("no"), Role.TV)
    yield "tv", visit.press("yes").touch("role:tv")
    yield "another-network", visit.touch("phones:hotspot")
    yield "hotspot", visit.press("yes").touch("role:seat")
    yield "join-boxes", _ask_to_join(visit.touch("yes", "home", "boxes", "phone"), Role.BOXES)
    yield "boxes", visit.press("yes")
    yield "photo", visit.touch("yes", "yes", "game:magicians", "magicians")


PARTS = (_phones,)
