from itertools import count

import msgspec
import pytest

from companion.core.prompt import Options
from companion.core.seats import Seat
from companion.core.serialization import to_json
from companion.core.sightings import CardObservation
from companion.games.magicians.rules.events import Answer
from companion.games.something_wild.rules.events import Play
from companion.host.commands import Choose, Correct, Note, Redo, SetOptions, Undo
from companion.host.host import Host
from tests.companion.store.tables import state
from tests.support.commands import choose, show, undo
from tests.support.random_play import new_journal

YELLOW, GREEN, BLUE = Seat.YELLOW, Seat.GREEN, Seat.BLUE
EVERY_KIND = [
    Choose("yes", seat=None, prompt=0),
    Undo(seat=None, prompt=0),
    Redo(seat=None, prompt=0),
    Correct(1, seat=None, prompt=0),
    Note("cell:green:m1", seat=GREEN, prompt=0),
    SetOptions(Options(resting="odds"), seat=None, prompt=0),
]


@pytest.fixture
def host(store):
    """Yellow is asking Green a second question, and there is an act to redo."""
    host = Host(store, new_journal("magicians"), count().__next__)
    for key in ("stone:green", "ask:cat", "yes:blue", "ask:hat", "row:green", "no"):
        assert choose(host, key)
    undo(host)
    assert host.prompt.who == GREEN
    return host


def aimed(command, prompt):
    return msgspec.structs.replace(command, prompt=prompt)


@pytest.mark.parametrize("command", EVERY_KIND)
def test_a_command_does_nothing_for_any_prompt_but_the_present_one(host, command):
    before = state(host.journal)
    assert not host.submit(aimed(command, host.prompt_id - 1))
    assert state(host.journal) == before
    assert host.submit(aimed(command, host.prompt_id))
    assert state(host.journal) != before


@pytest.mark.parametrize("command", EVERY_KIND)
def test_a_command_goes_through_json(command):
    assert msgspec.json.decode(to_json(command), type=Choose | Undo | Redo | Correct | Note | SetOptions) == command


def test_two_seats_that_answer_at_once_make_one_entry(host):
    both = [Choose("yes", seat=seat, prompt=host.prompt_id) for seat in (GREEN, BLUE)]
    assert [host.submit(command) for command in both] == [True, False]
    assert [event.target for event in host.journal.events if isinstance(event, Answer)] == [BLUE, GREEN]


def test_a_command_from_before_a_restart_does_nothing(host, store):
    first, second = (Host(store, store.games.latest(), count().__next__) for _start in range(2))
    assert not second.submit(Undo(seat=None, prompt=first.prompt_id))


def test_a_change_of_camera_keeps_the_prompt_and_a_note_does_not_show_in_its_id(host):
    prompt = host.prompt_id
    host.refresh(camera=True)
    assert host.submit(Note("cell:green:m1", seat=GREEN, prompt=prompt))
    assert host.prompt_id == prompt


@pytest.mark.parametrize(
    "command",
    [
        Undo(seat=Seat.ORANGE, prompt=0),
        Undo(seat=GREEN, prompt=0),
        Redo(seat=YELLOW, prompt=0),
        Correct(1, seat=YELLOW, prompt=0),
        Choose("row:blue", seat=BLUE, prompt=0),
        Choose("no-such-key", seat=None, prompt=0),
        Correct(99, seat=None, prompt=0),
        Note("cell:green:m1", seat=None, prompt=0),
        Note("cell:green:m99", seat=GREEN, prompt=0),
        SetOptions(Options(resting="odds"), seat=GREEN, prompt=0),
    ],
)
def test_a_command_that_is_not_that_seats_to_give_does_nothing(host, command):
    before = state(host.journal)
    assert not host.submit(aimed(command, host.prompt_id))
    assert state(host.journal) == before


def test_cards_that_are_shown_while_a_power_is_due_all_wait_in_their_order(store):
    host = Host(store, new_journal("something-wild"), count().__next__)
    cards = ["blue-1", "red-2", "yellow-3", "purple-5", "blue-7", "red-9", "yellow-8", "purple-4", "blue-6"]
    for card in cards:
        show(host, CardObservation(card))
    assert choose(host, "reveal:a:power-1")
    assert [event.card for event in host.journal.events if isinstance(event, Play)] == cards
