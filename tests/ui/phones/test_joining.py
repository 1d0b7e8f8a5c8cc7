"""Turning phones on, letting them in, and taking seats back."""

import socket

import cv2
import numpy as np
import pytest

from companion.core.seats import Seat
from companion.errors import BadInput
from hardware import wifi
from tests.support.phones import LOOPBACK, port_of, say_yes, until
from ui.cli import main
from ui.games.catalog import all_pictures
from ui.phones.limits import JOIN_REQUEST_SECONDS
from ui.phones.link import Role
from ui.toolkit.pictures import Drawn


def scanned(visit):
    images = [item for item in visit.page.items if isinstance(getattr(item, "picture", None), Drawn)]
    drawn = (all_pictures().draw(item.picture, int(item.rect.w), int(item.rect.h)) for item in images)
    return [cv2.QRCodeDetector().detectAndDecode(np.asarray(image.convert("L")))[0] for image in drawn]


def has_phone(visit, seat):
    return visit.kiosk.phones.has_phone(Seat(seat))


@pytest.fixture
def addresses(monkeypatch):
    """Loopback stands in for the home network."""
    addresses = [LOOPBACK[0]]
    monkeypatch.setattr(wifi, "own_addresses", lambda: list(addresses))
    monkeypatch.setattr("ui.phones.phones.PORT", 0)
    return addresses


def test_phones_are_off_until_the_owner_turns_them_on_and_stay_on(addresses, new_visit, new_phone):
    visit = new_visit().touch("phones")
    assert (visit.kiosk.phones.url(Role.SEAT), scanned(visit)) == (None, [])

    visit.touch("phones:wifi").wait()
    assert scanned(visit) == [f"http://127.0.0.1:{port_of(visit)}/"]
    assert scanned(visit.touch("role:tv")) == [f"http://127.0.0.1:{port_of(visit)}/tv"]
    phone = new_phone(visit).join("green")
    assert "You are in!" in phone.words

    visit = new_visit().start("magicians")
    assert "Yellow’s turn" in phone.connect(visit).words

    visit.touch("menu", "phones", "phones:off").press("yes").wait()
    assert (visit.kiosk.phones.url(Role.SEAT), has_phone(visit, "green"), phone.is_cut) == (None, False, True)
    visit.touch("phones:wifi").wait()
    assert "Which seat is yours?" in phone.connect().words


def test_the_server_follows_the_network_as_it_goes_and_comes(addresses, new_visit):
    visit = new_visit('phones = "wifi"').touch("phones")
    addresses.clear()
    visit.wait(3)
    assert "on no home network" in visit.words
    addresses.append("127.0.0.2")
    visit.wait(3)
    assert "http://127.0.0.2:" in visit.words


def test_the_hotspot_comes_up_shows_its_password_and_goes_down(addresses, new_visit, monkeypatch):
    def nmcli(verb, _uuid):
        if refusals:
            raise wifi.HotspotError(refusals.pop())
        addresses[:] = ["127.0.0.3" if verb == "up" else "127.0.0.1"]

    def shows(text):
        until(visit, lambda: visit.wait(3) or text in visit.words, lambda: visit.words)

    refusals = ["No suitable device found."]
    monkeypatch.setattr(wifi, "_nmcli", nmcli)
    monkeypatch.setattr(wifi, "installed_hotspot", lambda: wifi.Hotspot("1", "Table", "tiger;lamp", "127.0.0.3"))
    visit = new_visit().touch("phones", "phones:hotspot")

    shows("The hotspot did not start: No suitable device found.")
    shows("First join the kiosk’s Wi-Fi.")
    assert scanned(visit) == ["WIFI:T:WPA;S:Table;P:tiger\\;lamp;;", f"http://127.0.0.3:{port_of(visit)}/"]
    visit.touch("phones:wifi")
    shows("http://127.0.0.1:")


def test_both_screens_show_one_number_and_no_keeps_the_phone_out(table, new_phone):
    phone = new_phone(table.start("magicians")).tap("seat:green")
    (request,) = table.kiosk.phones.admission.join_requests.values()
    table.wait()
    assert "Is that Green’s phone?" in table.words
    assert str(request.number) in table.words and str(request.number) in phone.words

    table.press("no")
    assert "Which seat is yours? The table said No." in phone.words
    assert "Yellow, roll" in table.words


def test_a_yes_that_was_meant_for_the_game_lets_nobody_in(table, new_phone):
    new_phone(table.start("magicians").touch("stone:blue")).tap("seat:green")
    table.window.tick()
    table.press("yes")
    assert not has_phone(table, "green")
    assert "Is that Green’s phone?" in table.words


def test_a_request_that_nobody_answers_goes_away(table, new_phone):
    phone = new_phone(table).tap("seat:green")
    table.wait(JOIN_REQUEST_SECONDS + 1)
    assert table.window.screen is table.window.stack.home
    assert "Nobody answered at the kiosk." in phone.words


def test_a_stranger_cannot_keep_interrupting_the_game(table, new_phone):
    phone, interruptions = new_phone(table.start("magicians")), 0
    for _try in range(6):
        phone.tap("seat:green").look()
        interruptions += "phone?" in table.words
        phone.tap("withdraw")
    assert interruptions == 3

    phone.tap("seat:green")
    say_yes(table.touch("menu", "phones"))
    assert has_phone(table, "green")


def test_the_table_takes_a_seat_back_and_that_key_never_works_again(table, new_phone):
    phone = new_phone(table.start("magicians")).join("green").tap("own", "own:m3")
    lost_key = phone.cookie
    assert table.window.screen.client.has_phone(Seat.GREEN)

    table.touch("menu", "phones", "take-back:green").press("yes")

    assert phone.is_cut
    assert not has_phone(table, "green")
    assert "The table has taken your place back." in phone.connect().words
    assert phone.cookie != lost_key
    assert "You have" in new_phone(table).join("green").words


def test_a_seat_goes_to_another_phone_only_on_the_phones_screen(table, new_phone):
    old, new = new_phone(table.start("magicians")).join("green"), new_phone(table).tap("seat:green").look()
    assert "phone?" not in table.words

    table.touch("menu", "phones").wait()
    assert "will lose the seat" in table.words
    say_yes(table)
    assert old.is_cut and "Another device has been let in instead." in old.connect().words
    assert "Yellow’s turn" in new.words


def test_a_third_tv_takes_the_place_of_the_first(table, new_phone):
    tvs = [new_phone(table, "tv").join() for _tv in range(3)]
    assert [tv.is_cut for tv in tvs] == [True, False, False]
    table.touch("phones", "role:tv", "take-back:1")
    assert [tv.is_cut for tv in tvs[1:]] == [True, False]


def test_an_address_that_is_taken_is_refused_with_the_cause(new_table):
    with socket.create_server(LOOPBACK) as taken, pytest.raises(BadInput, match=r"127.0.0.1:\d+: Address already in"):
        new_table(taken.getsockname())


@pytest.mark.parametrize("address", ["8642", "127.0.0.1", ":80", "127.0.0.1:70000", "127.0.0.1:x", "a b:80", "::1:80"])
def test_an_address_of_the_wrong_form_is_a_wrong_call(address, capsys):
    assert main(["--phones", address]) == 2
    assert "such as 192.168.1.20:8642" in capsys.readouterr().err
