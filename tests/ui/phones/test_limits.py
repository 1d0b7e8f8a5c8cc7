"""What is past a limit is refused at once, and the players go on."""

import json
import socket
import threading
from contextlib import ExitStack, closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import random_play
from tests.support.phones import LOOPBACK, PATIENCE, Phone, port_of, request, set_levels, until
from tests.support.visit import Visit
from ui.phones import limits
from ui.phones.server import listener


def hung_up(connection):
    try:
        return connection.recv(1) == b""
    except ConnectionError:
        return True


def test_idle_connections_make_way_and_a_players_link_stays(table, new_phone):
    yellow = new_phone(table.start("magicians")).join("yellow")
    with ExitStack() as stack:
        address = (LOOPBACK[0], port_of(table))
        idle = [
            stack.enter_context(socket.create_connection(address, PATIENCE))
            for _one in range(limits.MOST_CONNECTIONS + 20)
        ]

        assert "Yellow’s turn" in new_phone(table).join("green").words
        assert yellow.tap("stone:blue").buttons.keys() >= {"yes", "no"}
        for connection in idle[:20]:
            connection.setblocking(False)
            assert hung_up(connection)


def test_an_address_that_connects_too_often_is_hung_up_on_and_others_are_not(table):
    address = (LOOPBACK[0], port_of(table))
    for _one in range(int(limits.CONNECTIONS.burst)):
        socket.create_connection(address, PATIENCE, ("127.0.0.2", 0)).close()

    with socket.create_connection(address, PATIENCE, ("127.0.0.2", 0)) as one_more:
        one_more.sendall(b"GET / HTTP/1.0\r\n\r\n")
        assert hung_up(one_more)
    assert request(table, "GET", "/").status == 200


def test_a_request_that_never_ends_is_hung_up_on(new_table, monkeypatch):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.05)
    with socket.create_connection((LOOPBACK[0], port_of(new_table())), PATIENCE) as slow:
        slow.sendall(b"GET / HTTP/1.1\r\nHo")
        assert hung_up(slow)


def test_the_oldest_links_make_way_among_strangers(table, new_phone):
    green = new_phone(table).join("green")
    strangers = [new_phone(table) for _one in range(limits.MOST_STRANGERS + 1)]
    assert [phone.is_cut for phone in (green, *strangers[:2])] == [False, True, False]


def test_a_request_for_the_page_is_held_until_it_changes_and_else_gets_a_sign_of_life(table, new_phone, monkeypatch):
    green = new_phone(table.start("magicians")).join("green")
    with monkeypatch.context() as patch:
        patch.setattr(limits, "POLL_SECONDS", 0.01)
        assert green.line.ask("GET", f"page?have={green.line.tag}").answer().status == 204

    monkeypatch.setattr(limits, "POLL_SECONDS", PATIENCE)
    green.line.ask("GET", f"page?have={green.line.tag}")
    table.touch("stone:blue")
    assert b"will you swap?" in green.line.answer().body

    green.line.ask("GET", f"page?have={green.line.tag}")
    table.touch("menu", "phones", "take-back:green").press("yes")
    assert green.line.answer().status == 403


def test_no_pages_are_made_for_a_phone_that_has_stopped_asking(table, new_phone, monkeypatch):
    green = new_phone(table).join("green")
    with monkeypatch.context() as patch:
        patch.setattr(limits, "SILENT_SECONDS", 0.2)
        green.listen()
        until(table, lambda: not table.kiosk.phones._site.links)
    assert "You are in!" in green.connect().words


def test_only_so_many_may_ask_to_join(table, new_phone):
    for _one in range(limits.MOST_JOIN_REQUESTS + 1):
        last = new_phone(table).tap("seat:red")
    assert len(table.kiosk.phones.admission.join_requests) == limits.MOST_JOIN_REQUESTS
    assert "Which seat is yours?" in last.words


def test_requests_past_the_rate_get_429_and_cost_a_player_nothing(table, new_phone):
    green = new_phone(table).join("green")
    table.wait(60)
    statuses = [request(table, "HEAD", "/").status for _one in range(int(limits.REQUESTS.burst) + 1)]
    assert (set(statuses[:-1]), statuses[-1]) == ({200}, 429)
    assert request(table, "GET", "/", Cookie=green.cookie).status == 200
    table.wait(1)
    assert request(table, "GET", "/").status == 200


def test_headers_past_the_limits_are_refused(table):
    assert request(table, "GET", "/", Cookie="x" * (limits.MOST_HEADER_BYTES + 1)).status == 400
    assert request(table, "GET", "/", **{f"X{number}": "x" for number in range(limits.MOST_HEADERS + 1)}).status == 400


def test_a_tap_that_is_too_large_is_refused(table, new_phone):
    green = new_phone(table).join("green")
    assert green.line.tap("x" * limits.MOST_TAP_BYTES, 0) == 413
    assert "You are in!" in green.words


def test_a_player_who_taps_without_end_gets_only_so_many(table, new_phone):
    set_levels(table.start("magicians"), green="marks")
    green, noted = new_phone(table).join("green"), []
    table.host.listeners.append(noted.append)
    table.wait(60)
    began, statuses = table.clock(), set()

    for _tap in range(100):
        key = next(key for key in green.listen().buttons if key.endswith("mark:cell:yellow:m1"))
        statuses.add(green.line.tap(key, green.page["prompt"]))
        table.window.tick()

    assert statuses == {204, 429}
    assert limits.TAPS.burst <= len(noted) <= limits.TAPS.burst + limits.TAPS.per_second * (table.clock() - began)


def test_the_servers_thread_sleeps_off_what_it_has_used_past_its_share(monkeypatch):
    clocks, sleeps = {"cpu": 0.0}, []
    fake = type("Time", (), {"monotonic": lambda: 0.0, "thread_time": lambda: clocks["cpu"], "sleep": sleeps.append})
    monkeypatch.setattr(listener, "time", fake)
    with listener._RationedSelector() as selector:
        for clocks["cpu"] in (limits.SERVER_CPU.burst, limits.SERVER_CPU.burst + 0.01):
            selector.earn()
            selector.select(0)
    assert sleeps == [pytest.approx((0.01 - 2 * limits.EARNED_CPU) / limits.SERVER_CPU.per_second)]


def test_closing_the_kiosk_ends_the_servers_thread(new_table, new_visit, new_phone):
    new_phone(new_table()).join("green")
    new_visit()
    assert "phones" not in [thread.name for thread in threading.enumerate()]


@pytest.fixture(scope="module")
def green(tmp_path_factory):
    """A phone in a game where it is yellow's turn."""
    with closing(Visit(tmp_path_factory.mktemp("data"), phones=LOOPBACK)) as visit:
        visit.kiosk.phones.start()
        visit.window.stack.play(random_play.new_journal("magicians"))
        with closing(Phone(visit).join("green")) as phone:
            yield phone


ANY = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=9), st.lists, max_leaves=3
)
KEYS = st.sampled_from(["yes", "no", "undo", "stone:blue", "name:green", "seat:yellow", "mark:cell:blue:m1", "own:m1"])


def leaves_the_game_alone(phone, message):
    phone.visit.wait()
    status = phone.line.ask("POST", "tap", message.encode()).answer().status
    phone.visit.wait()
    journal = phone.visit.host.journal
    assert (journal.events, journal.draft, journal.notes, phone.visit.kiosk.phones.admission.join_requests) == (
        [],
        None,
        {},
        {},
    )
    assert "Yellow’s turn" in phone.words
    return status


@settings(max_examples=40)
@given(
    key=KEYS | st.text(max_size=9),
    ahead=st.sampled_from([0, 0, 1, -1, 2**70]),
    text=st.text(max_size=9),
    again=st.booleans(),
)
def test_a_tap_does_only_what_its_own_page_offers(green, key, ahead, text, again):
    tap = {"key": key, "prompt": green.page["prompt"] + ahead, "text": text, "again": again}
    assert leaves_the_game_alone(green, json.dumps(tap)) == 204


@settings(max_examples=40)
@given(st.dictionaries(st.sampled_from(["key", "prompt", "seat"]), ANY, min_size=1))
def test_a_tap_with_other_fields_does_nothing(green, fields):
    leaves_the_game_alone(green, json.dumps(fields))


@settings(max_examples=25)
@given(st.text(max_size=30) | ANY.map(json.dumps) | st.just("[" * 1000))
def test_what_is_no_tap_is_refused(green, message):
    assert leaves_the_game_alone(green, message) == 400


@settings(max_examples=15)
@given(st.text(max_size=20))
def test_any_list_of_languages_gives_one_of_ours(green, liked):
    with closing(Phone(green.visit, language=liked)) as stranger:
        assert stranger.page["language"] in ("en", "sv", "nb")
