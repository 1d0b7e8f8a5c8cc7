import pytest

from companion.core.table import ONE_SPOT, ZoneKind
from companion.games.magicians.box import Stone
from companion.games.magicians.drafts import Asking, Doubt, Rolling
from companion.games.magicians.events import Land, Roll
from companion.games.something_wild.events import Discard, Play
from tests.companion.tracking.tables import (
    FOREST,
    GREEN,
    MAGICIANS,
    YELLOW,
    ReadTable,
    entered,
    new_host,
    touch,
    turns,
)
from tests.support.commands import undo


def on(store, stone):
    return ReadTable(new_host(store, MAGICIANS, events=[Land(YELLOW, stone)]))


def show(table, label):
    table.lay(0, label, kind=ZoneKind.SPOT)
    table.take(0, label, kind=ZoneKind.SPOT)


def test_an_undone_roll_is_not_entered_again(store):
    table = ReadTable(new_host(store, MAGICIANS))
    table.roll(4)
    assert entered(table.host, Roll) == [Roll(YELLOW, 4)]
    undo(table.host)
    table.wait()
    assert not table.host.journal.events


def test_an_unsure_roll_is_asked_about_once(store):
    table = ReadTable(new_host(store, MAGICIANS))
    table.roll(4, sure=False)
    assert table.host.journal.draft == Rolling(4)
    touch(table.host, "no", "no")
    table.wait()
    assert table.host.journal.draft is None


def test_a_roll_and_its_card_wait_in_order_for_the_last_turn_to_end(store):
    table = on(store, Stone.BLUE)
    table.roll(2)
    table.roll(1)
    table.lay(0, "cat", kind=ZoneKind.QUESTION)
    touch(table.host, "no")
    table.wait()
    assert entered(table.host, Roll) == [Roll(GREEN, 1)] and table.host.journal.draft.label == "cat"


@pytest.mark.parametrize("events", [[], [Roll(YELLOW, 4)]])
def test_a_die_left_from_the_try_out_or_from_before_a_restart_is_no_roll(store, events):
    table = ReadTable(new_host(store, MAGICIANS, events=events))
    table.roll(4, stale=True)
    assert table.host.journal.events == events


@pytest.mark.parametrize(("stone", "draft"), [(Stone.GREEN, Doubt("cat")), (Stone.YELLOW, None)])
def test_a_question_card_that_shifts_is_asked_about_only_while_one_is_due(store, stone, draft):
    table = on(store, stone)
    table.lay(0, "cat", kind=ZoneKind.QUESTION)
    assert isinstance(table.host.journal.draft, Asking)
    touch(table.host, "yes")
    table.change(0, "cat", kind=ZoneKind.QUESTION, nudges=1)
    assert table.host.journal.draft == draft


def test_in_one_spot_a_card_that_had_to_wait_follows_the_shown_discard(store):
    cards = ("red-1", "blue-2", "red-3", "blue-4", "red-5", "blue-6", "red-7", "blue-8", "yellow-9", "purple-9")
    table = ReadTable(new_host(store, FOREST, events=turns(*cards)), ONE_SPOT)
    for label in ("purple-6", "yellow-1", "red-1"):
        show(table, label)
    assert entered(table.host, Discard)[0].cards == ("red-1",) and entered(table.host, Play)[-1].card == "yellow-1"


def test_in_one_spot_a_face_up_card_is_refused_until_it_is_taken_away(store):
    table = ReadTable(new_host(store, FOREST, events=turns("red-1")), ONE_SPOT)
    table.lay(0, "red-1", kind=ZoneKind.SPOT)
    assert table.host.refusal.rule == "card-on-table"
    table.take(0, "red-1", kind=ZoneKind.SPOT)
    assert table.host.refusal is None
