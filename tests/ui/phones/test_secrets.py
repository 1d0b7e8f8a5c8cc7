"""Nobody gets what is not theirs."""

import logging
import re
import socket
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.journal import Journal
from companion.core.seats import Seat
from companion.games.catalog import GAMES
from companion.host.commands import Note
from tests.support import random_play
from tests.support.phones import LOOPBACK, Phone, port_of, request, set_levels
from tests.support.visit import Visit

LEVELS = st.sampled_from(list(GAMES["magicians"].levels))
SEATS = ("yellow", "green", "blue")
NOTES = st.lists(st.tuples(st.integers(0, 24), st.sampled_from(SEATS), st.sampled_from(SEATS), st.integers(1, 8)))


def evening(seed, levels, notes):
    """All that yellow's phone, a TV and a stranger are sent, step by step. Green has a phone, and blue peeks."""
    with ExitStack() as stack:
        stack.enter_context(mock.patch("companion.host.prompter.randbits", return_value=7))
        visit = stack.enter_context(
            closing(Visit(Path(stack.enter_context(tempfile.TemporaryDirectory())), phones=LOOPBACK))
        )
        visit.kiosk.phones.start()
        visit.window.stack.play(random_play.new_journal("magicians"))
        set_levels(visit, **dict(zip(SEATS, levels, strict=True)))
        yellow, green, tv, stranger = (
            stack.enter_context(closing(Phone(visit, role))) for role in ("seat", "seat", "tv", "seat")
        )
        yellow.join("yellow"), green.join("green"), tv.join()
        watched, random, sent = (yellow, tv, stranger), Random(seed), []
        for phone in watched:
            phone.look().heard.clear()  # The number of a request is random.
        for step in range(25):
            for _step, seat, target, magician in (note for note in notes if note[0] == step):
                spot = f"cell:{target}:m{magician}"
                if seat == "blue":
                    visit.host.submit(Note(spot, seat=Seat.BLUE, prompt=visit.host.prompt_id))
                else:
                    note_on({"yellow": yellow, "green": green}[seat], spot, seat == target)
            sent.append([list(phone.look().heard) for phone in watched])
            random_play.answer(visit.host, random)
        noted = {key: note for key, note in visit.host.journal.notes.items() if key.owner != "yellow"}
        return [*sent, [phone.look().heard for phone in watched]], noted


def note_on(phone, spot, is_own):
    for keys in (["own"], [f"own:{spot[-2:]}"]) if is_own else ([spot], [f"mark:{spot}", f"unmark:{spot}"]):
        phone.tap(*[key for key in keys if key in phone.look().buttons])
    phone.tap(*{"close"} & phone.buttons.keys())


@settings(max_examples=6)
@given(st.integers(0, 999), st.tuples(LEVELS, LEVELS, LEVELS), NOTES)
def test_every_byte_sent_to_a_seat_is_the_same_whatever_the_others_have_noted(seed, levels, notes):
    own = [note for note in notes if note[1] == "yellow"]
    chance = Random(seed)  # Enough of the others' notes that some fall on cards which they took.
    more = [(step, chance.choice(SEATS[1:]), chance.choice(SEATS), chance.randint(1, 8)) for step in range(25)]

    quiet, nothing = evening(seed, levels, own)
    busy, noted = evening(seed, levels, [(0, "blue", "blue", 1), *notes, *more])

    assert noted and not nothing
    assert quiet == busy


def test_a_stranger_is_sent_the_same_whatever_is_played(table, new_phone):
    before = new_phone(table)
    ruleset = GAMES["something-wild"]
    names = {Seat.RED: "Wilhelmina", Seat.BLUE: "Bo"}
    table.window.stack.play(
        Journal(ruleset, ruleset.new_header(ruleset.demo_boxes[:1], players=(*names,), names=names))
    )
    new_phone(table).join("red").tap(table.host.prompt.sheet[0].key)

    assert len(before.look().heard) == 1
    assert new_phone(table).heard == before.heard
    assert "Wilhelmina" not in before.tap("seat:red").words


def test_a_picture_is_only_for_the_device_whose_page_has_it(table, new_phone):
    green, stranger = new_phone(table.start("magicians")).join("green"), new_phone(table)
    picture = min(green.pictures - stranger.pictures)

    statuses = [request(table, "GET", picture, Cookie=cookie).status for cookie in (green.cookie, stranger.cookie, "")]

    assert statuses == [200, 404, 404]


def test_a_key_opens_only_its_own_role_and_cannot_be_chosen(table, new_phone):
    tv = new_phone(table.start("magicians"), "tv").join()
    borrowed = tv.cookie.replace("-tv=", "-seat=")

    assert request(table, "GET", "/seat/page", Cookie=borrowed).status == 403
    assert borrowed not in request(table, "POST", "/seat/hello", Cookie=borrowed).headers["Set-Cookie"]


def test_a_key_is_random_hidden_from_scripts_and_written_nowhere(table, new_phone, caplog):
    caplog.set_level(logging.DEBUG)
    cookie = request(table, "POST", "/seat/hello").headers["Set-Cookie"]
    assert re.fullmatch(r"[\w-]+=[\w-]{43}; HttpOnly; Max-Age=\d+; Path=/; SameSite=Strict", cookie)

    phone = new_phone(table.start("magicians")).join("green")
    with socket.create_connection((LOOPBACK[0], port_of(table))) as garbled:
        garbled.sendall(f"GET / HTTP/1.1\r\nCookie: {phone.cookie}\x01\r\n\r\n".encode())
        assert b" 400 " in garbled.recv(99)

    key = phone.cookie.partition("=")[2]
    assert key not in cookie + caplog.text + "".join(phone.heard)
    assert not any(key.encode() in file.read_bytes() for file in table.data.rglob("*") if file.is_file())


@pytest.mark.parametrize("path", ["/", "/tv", "/phone.js", "/seat/hello", "/seat/page", "/nothing"])
def test_a_foreign_host_or_origin_gets_403(table, new_phone, path):
    own, method = f"127.0.0.1:{port_of(table)}", "POST" if "hello" in path else "GET"
    cookie = new_phone(table).cookie
    foreign = [
        *({"Host": host} for host in ("elsewhere.example", f"elsewhere.example:{port_of(table)}", "127.0.0.1:1", "")),
        *({"Origin": origin} for origin in ("http://elsewhere.example", "null", f"https://{own}", f"http://{own}0")),
    ]
    assert {request(table, method, path, Cookie=cookie, **headers).status for headers in foreign} == {403}
    assert request(table, method, path, Cookie=cookie, Origin=f"http://{own}").status != 403


@pytest.mark.parametrize(("path", "role"), [("/", "seat"), ("/tv/", "tv"), ("/TV", "tv"), ("/Boxes/", "boxes")])
def test_an_address_works_as_a_remote_types_it_and_has_words_in_the_browsers_language(table, path, role):
    page = request(table, "GET", path, Accept_Language="de;q=1, sv;q=0.8").body.decode()
    assert f'data-role="{role}"' in page and "Letar efter" in page


def test_the_first_page_needs_no_key_and_may_fetch_nothing_from_elsewhere(table):
    page = request(table, "GET", "/")
    assert (page.status, page.headers.get_content_type()) == (200, "text/html")
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
    for path in re.findall(r'(?:src|href)="([^"]*)"', page.body.decode()):
        assert request(table, "GET", path).status == 200
