import pytest

from companion.core.box import Box
from companion.core.sightings import CardObservation
from companion.core.table import ONE_SPOT, ZoneKind
from companion.games.magicians.prompts.drafts import Asking, Doubt, Rolling, Second
from companion.games.magicians.rules.box import Stone
from companion.games.magicians.rules.events import Answer, Land, Roll, Skip, Unsure
from companion.games.something_wild.rules.events import Discard, Play, Score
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
from tests.support import commands
from tests.support.commands import redo, undo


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
    table.roll(2, wait=1)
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


def asked(store, stone=Stone.YELLOW):
    table = ReadTable(new_host(store, MAGICIANS, events=[Roll(YELLOW, 1), Land(YELLOW, stone)]))
    table.lay(0, "cat", kind=ZoneKind.QUESTION)
    return table


@pytest.mark.parametrize(("key", "reply"), [("yes", Answer), ("unsure", Unsure)])
def test_a_roll_before_the_answer_waits_for_it_or_for_its_being_marked_as_missed(store, key, reply):
    table = asked(store)
    prompt = table.host.prompt_id
    table.roll(3)
    assert table.host.asks == "The next roll is seen. It waits for this." and table.host.prompt_id == prompt
    assert [choice.label for choice in table.host.prompt.choices] == ["Missed"]
    touch(table.host, key)
    assert entered(table.host, reply) and entered(table.host, Roll)[-1] == Roll(GREEN, 3)


def test_three_turns_ahead_survive_a_restart_and_an_undo(store):
    table = asked(store)
    for pips, card in ((3, "hat"), (3, "wand"), (5, "book")):
        table.roll(pips)
        table.lay(0, card, kind=ZoneKind.QUESTION)
    table.restart()
    table.wait()
    undo(table.host)
    assert [seen.sighting.pips for seen in table.host.journal.inbox.waiting() if seen.roll] == [3, 3, 5]
    redo(table.host)
    while table.host.journal.draft or table.host.asks:
        touch(table.host, "unsure" if table.host.journal.draft else "no")  # No second card was drawn on green.
    assert [reply.card_label for reply in entered(table.host, Unsure)] == ["cat", "hat", "wand", "book"]


def test_a_second_roll_at_once_replaces_the_first_and_a_later_one_is_offered(store):
    table = ReadTable(new_host(store, MAGICIANS))
    table.roll(4, wait=1)
    table.roll(2)
    table.roll(6)
    assert entered(table.host, Roll) == [Roll(YELLOW, 2)]
    touch(table.host, "rolled-again")
    assert entered(table.host, Roll) == [Roll(YELLOW, 6)] and table.host.asks is None


@pytest.mark.parametrize(("sure", "draft"), [(True, None), (False, Rolling(4))])
def test_a_second_roll_of_the_same_number_is_asked_about_if_it_may_be_misread(store, sure, draft):
    table = ReadTable(new_host(store, MAGICIANS))
    table.roll(4, wait=1)
    table.roll(4, sure=sure)
    assert (entered(table.host, Roll), table.host.journal.draft) == ([Roll(YELLOW, 4)], draft)


def test_a_question_card_that_is_taken_back_gives_way_on_one_touch(store):
    table = asked(store)
    table.take(0, "cat", kind=ZoneKind.QUESTION)
    table.lay(0, "hat", kind=ZoneKind.QUESTION)
    touch(table.host, "taken-back")
    assert table.host.journal.draft.label == "hat" and table.host.game.turn == YELLOW


@pytest.mark.parametrize(("key", "turn"), [("yes", YELLOW), ("no", GREEN)])
def test_a_roll_between_two_cards_on_green_is_one_question(store, key, turn):
    table = asked(store, Stone.GREEN)
    touch(table.host, "yes")
    table.roll(3)
    table.lay(0, "hat", kind=ZoneKind.QUESTION)
    touch(table.host, key)
    assert (table.host.journal.draft.label, table.host.game.turn) == ("hat", turn)
    assert bool(entered(table.host, Skip)) == (turn == GREEN)


def test_a_doubtful_second_roll_is_still_asked_about_when_the_card_is_the_same_players(store):
    table = ReadTable(new_host(store, MAGICIANS))
    table.roll(3)
    touch(table.host, "stone:yellow")
    table.roll(5, sure=False)
    table.lay(0, "hat", kind=ZoneKind.QUESTION)
    assert table.host.prompt.text == "Yellow, is the new card yours?"
    touch(table.host, "yes")
    assert table.host.journal.draft == Rolling(5)


def test_what_waits_can_be_forgotten(store):
    table = asked(store)
    table.roll(3)
    touch(table.host, "forget", "yes")
    assert len(entered(table.host, Roll)) == 1 and table.host.asks is None


def test_a_doubtful_card_beside_a_sure_one_is_reported_once_it_is_sure(store):
    table = on(store, Stone.GREEN)
    table.lay(0, "cat", kind=ZoneKind.QUESTION, wait=None)
    table.lay(0, "hat", kind=ZoneKind.QUESTION, sure=False)
    touch(table.host, "yes")
    assert table.host.journal.draft is None
    table.change(0, "hat", kind=ZoneKind.QUESTION, sure=True)
    assert table.host.journal.draft.label == "hat"


def test_nine_cards_that_are_shown_while_a_power_is_due_are_all_played_after_a_restart(store):
    cards = ["red-1", "blue-2", "red-3", "blue-4", "red-5", "blue-6", "red-7", "blue-8", "yellow-9"]
    table = ReadTable(new_host(store, FOREST), ONE_SPOT)
    for label in (*cards, cards[-1]):
        show(table, label)
    table.restart()
    show(table, "power-1")
    assert [play.card for play in entered(table.host, Play)] == cards and table.host.asks is None


def test_in_one_spot_a_new_power_waits_for_the_score_that_it_tells_of(store):
    host = new_host(store, FOREST, events=turns("red-4", "blue-1", "blue-4", "red-9"))
    for label in ("yellow-4", "power-2", "purple-1"):
        commands.show(host, CardObservation(label))
    touch(host, "yes")
    assert entered(host, Score) and host.game.piles["a"] == "a:power-2" and entered(host, Play)[-1].card == "purple-1"


def test_a_card_of_the_same_face_that_had_to_wait_is_not_displaced_by_the_next(store):
    table = asked(store)
    table.roll(1)
    table.change(0, "cat", kind=ZoneKind.QUESTION, nudges=1)
    table.lay(0, "hat", kind=ZoneKind.QUESTION)
    touch(table.host, "yes")
    assert table.host.journal.draft == Doubt("cat") and table.host.journal.inbox.waiting()


def test_a_second_card_like_the_first_waits_for_the_first_answer(store):
    table = asked(store, Stone.GREEN)
    table.take(0, "cat", kind=ZoneKind.QUESTION)
    table.lay(0, "cat", kind=ZoneKind.QUESTION)
    touch(table.host, "yes", "yes")
    assert [answer.card_label for answer in entered(table.host, Answer)] == ["cat", "cat"]


def test_a_second_card_like_a_doubtful_first_is_not_lost(store):
    table = on(store, Stone.GREEN)
    table.lay(0, "cat", kind=ZoneKind.QUESTION, sure=False)
    table.take(0, "cat", kind=ZoneKind.QUESTION)
    table.lay(0, "cat", kind=ZoneKind.QUESTION)
    touch(table.host, "yes", "yes", "yes")
    assert [answer.card_label for answer in entered(table.host, Answer)] == ["cat", "cat"]


def test_a_card_that_shifts_may_be_the_second_on_green_until_the_next_roll(store):
    table = ReadTable(new_host(store, MAGICIANS))
    table.lay(0, "cat", kind=ZoneKind.QUESTION)
    touch(table.host, "yes")
    table.change(0, "cat", kind=ZoneKind.QUESTION, nudges=1)
    assert table.host.journal.draft == Doubt("cat")
    table.roll(2)
    assert entered(table.host, Roll) == [Roll(GREEN, 2)] and table.host.asks is None


@pytest.mark.parametrize("lifted", ["never", "before the first card", "between the cards"])
def test_a_second_card_is_asked_about_if_the_die_may_have_been_rolled_out_of_sight(store, lifted):
    box = Box("No path", MAGICIANS.game, {key: part for key, part in MAGICIANS.contents.items() if key != "path"})
    store.boxes.save(box, [])
    table = ReadTable(new_host(store, box))
    table.roll(1)
    if lifted == "before the first card":
        table.lift_die()
    table.lay(0, "cat", kind=ZoneKind.QUESTION)
    touch(table.host, "yes")
    assert entered(table.host, Land) == [Land(YELLOW, Stone.YELLOW, implied=True)]
    if lifted == "between the cards":
        table.lift_die()
    table.lay(0, "hat", kind=ZoneKind.QUESTION)
    assert isinstance(table.host.journal.draft, Second if lifted == "between the cards" else Asking)


def test_a_card_like_the_last_waits_behind_a_doubtful_roll(store):
    table = asked(store)
    table.roll(6, sure=False)
    table.change(0, "cat", kind=ZoneKind.QUESTION, nudges=1)
    touch(table.host, "yes", "yes")
    assert entered(table.host, Roll)[-1] == Roll(GREEN, 6) and table.host.journal.draft == Doubt("cat")


@pytest.mark.parametrize("then", ["a card", "a roll"])
def test_a_misread_roll_is_put_right_before_what_waits_behind_it(store, then):
    table = ReadTable(new_host(store, MAGICIANS))
    table.roll(6, sure=False, wait=5)
    table.lay(0, "cat", kind=ZoneKind.QUESTION) if then == "a card" else table.roll(2)
    touch(table.host, "no")
    assert table.host.prompt.text == "What does the die show?"
    touch(table.host, "die:5")
    assert entered(table.host, Roll) == [Roll(YELLOW, 5)] and (table.host.journal.draft or table.host.asks)


def test_a_second_card_like_a_doubtful_first_is_not_lost_behind_a_nudge(store):
    table = asked(store)
    table.roll(3)
    table.lay(0, "hat", kind=ZoneKind.QUESTION, sure=False)
    table.change(0, "hat", kind=ZoneKind.QUESTION, nudges=1)
    table.take(0, "hat", kind=ZoneKind.QUESTION)
    table.lay(0, "hat", kind=ZoneKind.QUESTION)
    touch(table.host, "yes")
    assert table.host.journal.draft == Doubt("hat")
    assert [(seen.shown.label, seen.shown.sure) for seen in table.host.journal.inbox.waiting()] == [("hat", True)]
