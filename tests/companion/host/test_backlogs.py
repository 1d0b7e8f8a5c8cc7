"""Reconciling that would hold the screen up: a long backlog, and a long search."""

from itertools import count

import pytest

from companion.games.something_wild.rules.events import Play, Turn
from companion.host import slow_verdicts
from companion.host.worker import finish_refereeing
from tests.companion.tracking.tables import GREEN, YELLOW, entered, touch
from tests.companion.tracking.test_rows import cards, started
from tests.support.commands import choose


@pytest.fixture
def table(store):
    return started(store)


@pytest.fixture
def catch_up(table, monkeypatch):
    """After a first round, every search is a slow one. Gives what lets the host go on."""
    table.play("red-1", "blue-2")
    monkeypatch.setattr(slow_verdicts, "AT_ONCE", 1)
    table.host.work_in_background((posted := []).append)

    def go_on():
        finish_refereeing()
        while posted:
            posted.pop()()
            finish_refereeing()

    return go_on


def last_seen(journal):
    (cards,) = journal.inbox.log.entries[-1].look.zones.values()
    return cards[-1].card.label


def test_a_backlog_is_entered_between_frames_and_ends_as_it_would_at_once(table, monkeypatch):
    monkeypatch.setattr(slow_verdicts, "AT_ONCE", 1000)
    table.play("red-1", "blue-2")
    posted, host = [], table.host
    host.work_in_background(posted.append, count().__next__)  # Every entry takes a second.
    for zone, card in ((0, "red-3"), (1, "blue-4"), (0, "red-5")):
        table.lay(zone, card, wait=None)
    table.wait()
    plays = [len(entered(host, Play))]
    while posted:
        assert len(posted) == 1
        posted.pop()()
        plays.append(len(entered(host, Play)))
    assert plays == [3, 4, 5, 5] and host.game.turn == GREEN


def test_what_is_seen_is_stored_while_a_slow_verdict_is_reached(store, table, catch_up):
    table.lay(0, "red-3")
    assert cards(table, YELLOW) == ["red-1"] and last_seen(store.games.latest()) == "red-3"
    catch_up()
    assert cards(table, YELLOW) == ["red-1", "red-3"]


def test_a_slow_verdict_on_a_table_that_has_changed_is_dropped(table, catch_up):
    table.lay(0, "red-3")
    table.take(0, "red-3")
    table.lay(0, "green-7")
    catch_up()
    assert [play.card for play in entered(table.host, Play)] == ["red-1", "blue-2", "green-7"]


def test_an_answer_during_a_slow_verdict_loses_nothing_that_has_come(table, catch_up):
    table.lay(1, "red-9")
    catch_up()
    table.lay(2, "green-1")  # In a spare zone, so the question stands.
    touch(table.host, "yes")
    catch_up()
    assert entered(table.host, Turn) == [Turn(GREEN)] and table.host.journal.inbox.beliefs.evidence.table.lying(
        "player:2"
    )


def test_a_question_that_a_slow_verdict_settles_takes_no_answer(table, catch_up):
    table.lay(1, "red-9")
    catch_up()
    table.take(1, "red-9")
    table.lay(0, "red-3")
    assert not choose(table.host, "yes", began=table.host.shown_at + 1)
    assert cards(table, YELLOW) == ["red-1", "red-3"] and not entered(table.host, Turn)
