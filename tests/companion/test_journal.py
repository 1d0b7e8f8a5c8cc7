from random import Random

import pytest

from companion.core.journal import Journal
from companion.core.notes import NoteKey
from companion.core.seats import Seat
from companion.errors import Refusal
from companion.games.catalog import GAMES
from companion.games.magicians.prompts.drafts import Fixing, Leaving
from companion.games.magicians.rules.box import Stone
from companion.games.magicians.rules.events import Answer, Land, Leave, Skip, Token, Turn
from companion.store.records import read_record, write_record
from tests.support.random_play import new_journal

YELLOW, GREEN = Seat.YELLOW, Seat.GREEN


def magicians(*acts):
    journal = new_journal("magicians", players=2)
    for events in acts:
        journal.act(events)
    return journal


def asked(player, target, yes):
    return Land(player, Stone.YELLOW), Answer(player, target, ("m1", "m2"), yes)


def standing(journal):
    return list(journal.ids), list(journal.events), journal.game.summary()


def played_at_random(game, seed):
    """A journal, and how it stood before the first act and after each."""
    journal, random = new_journal(game, players=2), Random(seed)
    steps = [standing(journal)]
    while journal.cursor < 40 and not journal.game.winner:
        move = random.choice(list(journal.ruleset.prompt(journal.position()).moves.values()))
        if not move.events and move.keep is None:
            journal.draft = move.draft
            continue
        try:
            journal.act(move.events, move.keep, move.draft)
        except Refusal:
            continue
        while move.draft is None and (event := journal.ruleset.forced(journal.position())):
            journal.follow(event)
        steps.append(standing(journal))
    return journal, steps


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", GAMES)
def test_undo_and_redo_pass_through_every_act_to_any_depth(game, seed):
    journal, steps = played_at_random(game, seed)
    while journal.can_undo:
        journal.undo()
        assert standing(journal) == steps[journal.cursor]
    assert (journal.cursor, journal.draft) == (0, None)
    while journal.can_redo:
        journal.redo()
        assert standing(journal) == steps[journal.cursor]
    assert journal.cursor == len(steps) - 1


@pytest.mark.parametrize("game", GAMES)
def test_a_game_comes_back_from_its_record_and_can_be_undone_to_its_start(game):
    journal, _steps = played_at_random(game, 1)
    again = Journal.of(read_record(write_record(journal.record())))
    assert standing(again)[1:] == standing(journal)[1:]
    while again.can_undo:
        again.undo()
    assert again.events == []


def test_a_win_can_be_undone_and_redone():
    journal = magicians([Leave(GREEN)])
    assert journal.game.winner == YELLOW
    journal.undo()
    assert (journal.game.winner, journal.game.turn) == (None, YELLOW)
    journal.redo()
    assert journal.game.winner == YELLOW


def test_a_new_act_drops_what_was_undone_and_takes_none_of_its_ids():
    journal = magicians(asked(YELLOW, GREEN, True))
    journal.notes[NoteKey(YELLOW, "marks", journal.ids[-1], GREEN)] = ["m1"]
    journal.undo()
    journal.act(asked(YELLOW, GREEN, False))
    assert journal.ids == [3, 4]
    assert not journal.can_redo
    assert journal.record().notes == {}


def test_a_correction_keeps_the_ids_of_the_other_events_and_is_undone_as_one():
    journal = magicians(asked(YELLOW, GREEN, True), asked(GREEN, YELLOW, True))
    journal.notes[NoteKey(GREEN, "marks", 4, YELLOW)] = ["m1"]
    before = standing(journal)
    journal.act([asked(YELLOW, GREEN, False)[1], *journal.events[2:]], keep=1)
    assert journal.ids == [1, 5, 3, 4]
    assert "m1" not in journal.game.summary()["trays"]["green"]
    assert list(journal.record().notes) == [NoteKey(GREEN, "marks", 4, YELLOW)]
    journal.undo()
    assert standing(journal) == before


def test_one_object_that_stands_for_two_events_keeps_both_ids():
    turn = Turn(GREEN)
    journal = magicians([turn], [Skip(GREEN)], [turn])
    journal.act(list(journal.events), keep=0)
    assert journal.ids == [1, 2, 3]


def test_a_refused_act_changes_nothing():
    journal = magicians(asked(YELLOW, GREEN, True), asked(GREEN, YELLOW, True))
    journal.undo()
    before = standing(journal), journal.last_id
    with pytest.raises(Refusal):
        journal.act([Land(YELLOW, Stone.PINK), Token(GREEN)], keep=0)
    assert (standing(journal), journal.last_id) == before
    assert journal.can_redo


def test_undo_takes_back_a_draft_before_an_act_and_redo_brings_it_back_last():
    journal = magicians([Skip(YELLOW)])
    journal.draft = Fixing()
    journal.undo()
    assert (journal.cursor, journal.draft) == (1, None)
    journal.undo()
    journal.redo()
    journal.redo()
    assert (journal.cursor, journal.draft, journal.can_redo) == (1, Fixing(), False)


def test_an_undone_act_asks_again_what_was_asked_before_it():
    journal = magicians()
    journal.draft = Leaving()
    journal.act([Skip(YELLOW)], draft=Fixing())
    journal.undo()
    assert journal.draft == Leaving()
    journal.redo()
    assert journal.draft == Fixing()
