import pytest

from companion.core.table import ZoneKind
from companion.games.something_wild.rules.cards import Card
from companion.games.something_wild.rules.events import Discard, End, Play, Reveal, Score, Use
from companion.host.follower import Follower
from tests.companion.tracking.tables import (
    BLUE,
    FOREST,
    GREEN,
    SEA,
    YELLOW,
    ReadTable,
    entered,
    new_host,
    touch,
    turns,
)
from tests.support.commands import undo
from tests.support.layouts import ready_layout

# In the forest set, power-1 is green and lets a 2 be any number; 3 is a purple extra play; 6 is a green swap.
A_SET = ("red-4", "blue-1", "blue-4", "red-9", "yellow-4")
SIX_CARDS = ("red-1", "blue-2", "red-3", "blue-4", "red-5", "blue-6", "red-7", "blue-8", "yellow-9", "purple-9")


def started(store, power="power-1", box=FOREST, **more):
    table = ReadTable(new_host(store, box, **more))
    table.lay(0, power, kind=ZoneKind.PILE)
    return table


def next_power(table, old, new, wait=2.0):
    table.take(0, old, kind=ZoneKind.PILE, wait=None)
    table.lay(0, new, kind=ZoneKind.PILE, wait=wait)


def cards(table, seat):
    return list(table.host.game.players[seat].table)


@pytest.fixture
def table(store):
    return started(store)


def test_zones_get_their_seats_from_the_order_of_play(table):
    table.lay(2, "red-4")
    table.lay(0, "blue-1")
    table.lay(2, "red-9")
    assert (cards(table, YELLOW), cards(table, GREEN)) == (["red-4", "red-9"], ["blue-1"])


def test_a_spare_zone_is_ignored(table):
    table.play("red-4", "blue-1")
    table.lay(3, "red-9")
    assert len(entered(table.host, Play)) == 2 and table.host.refusal is None


def test_with_fewer_zones_than_players_cards_go_by_turn(store):
    host = new_host(store, FOREST, players=(YELLOW, GREEN, BLUE), events=turns())
    table = ReadTable(host, ready_layout("something-wild", 2))
    table.play("red-4", "blue-1", "red-9")
    assert [play.player for play in entered(host, Play)] == [YELLOW, GREEN, BLUE]


def test_three_cards_that_leave_are_a_score_and_the_next_power_follows(table):
    table.play(*A_SET)
    table.take(0, "red-4", "blue-4", "yellow-4")
    table.take(0, "power-1", kind=ZoneKind.PILE)
    table.lay(0, "power-1")
    table.lay(0, "power-2", kind=ZoneKind.PILE)
    game = table.host.game
    assert (game.players[YELLOW].powers, game.piles["a"], game.turn) == (("a:power-1",), "a:power-2", GREEN)


def test_a_score_through_a_power_uses_it(table):
    table.play("red-4", "blue-1", "blue-4", "red-9", "green-2")
    table.take(0, "red-4", "blue-4", "green-2")
    assert [type(event) for event in table.host.journal.events[-2:]] == [Use, Score]


def test_covered_cards_are_no_score(table):
    table.play(*A_SET)
    table.change(0, "red-4", "blue-4", "yellow-4", hidden=True)
    assert not entered(table.host, Score)


def test_cards_that_were_scored_by_touch_are_not_played_again(table):
    table.play(*A_SET)
    touch(table.host, "yes")
    table.lay(0, "power-2", kind=ZoneKind.PILE)
    table.lay(1, "green-7")
    assert cards(table, YELLOW) == [] and table.host.game.turn == YELLOW and table.host.refusal is None


def test_a_score_that_is_cleared_after_the_next_card_is_entered_in_its_place(table):
    table.play(*A_SET, "purple-7")
    table.take(0, "red-4", "blue-4", "yellow-4")
    table.lay(0, "power-2", kind=ZoneKind.PILE)
    assert table.host.game.players[YELLOW].powers == ("a:power-1",) and "purple-7" in cards(table, GREEN)


def test_three_cards_that_make_no_score_are_asked_about_until_they_are_back(table):
    table.play("red-4", "blue-1", "blue-4", "red-9", "yellow-7")
    table.take(0, "red-4", "blue-4", "yellow-7")
    assert "three of one number" in table.host.prompt.why
    table.lay(0, "red-4", "blue-4", "yellow-7")
    assert table.host.asks is None and len(entered(table.host, Play)) == 5


def test_a_discard_that_comes_after_the_next_card_is_entered_before_it(table):
    table.play(*SIX_CARDS, "purple-6", "yellow-1")
    assert table.host.prompt.text == "Lion must first discard down to five."
    table.take(0, "red-1")
    assert entered(table.host, Discard) == [Discard(YELLOW, (Card("red-1"),))]
    assert entered(table.host, Play)[-1].card == "yellow-1" and table.host.asks is None


def test_a_score_picked_up_slowly_is_not_left_as_a_discard(table):
    table.play(*SIX_CARDS, "red-4")
    for card in ("red-3", "red-4", "red-5"):
        table.take(0, card)
    assert not entered(table.host, Discard) and len(entered(table.host, Score)) == 1


@pytest.mark.parametrize("before", [SIX_CARDS[:2], SIX_CARDS])
def test_a_slow_swap_is_a_swap(store, before):
    table = started(store, "power-6")
    table.play(*before, "green-4")
    table.take(0, "red-1")
    table.lay(1, "red-1")
    table.take(1, "blue-2")
    table.lay(0, "blue-2")
    assert "blue-2" in cards(table, YELLOW) and "red-1" in cards(table, GREEN)
    assert len(entered(table.host, Use)) == 1 and not entered(table.host, Discard) and table.host.refusal is None


@pytest.mark.parametrize(("in_doubt", "asks"), [(None, None), ("red-1", "Red 1?"), ("blue-2", "Blue 2?")])
def test_a_swap_is_entered_while_one_of_its_cards_is_in_doubt(store, in_doubt, asks):
    table = started(store, "power-6")
    table.play("red-1", "blue-2", "green-4")
    for source, card in enumerate(("red-1", "blue-2")):
        table.take(source, card, wait=0.2)
        table.lay(1 - source, card, sure=card != in_doubt, wait=0.2)
    table.wait()
    assert (cards(table, GREEN), table.host.asks) == (["red-1"], asks)


def test_a_slow_swap_is_not_left_as_a_manual_power(store):
    score = Score(YELLOW, tuple(map(Card, A_SET[::2])))
    events = [*turns(*A_SET, power="a:power-7")[:-1], score, Reveal("a:power-1"), End(YELLOW)]
    table = ReadTable(new_host(store, SEA, events=events))
    table.lay(1, "blue-1", "red-9", "red-2")
    table.lay(0, "green-4")
    table.take(0, "green-4")
    table.lay(1, "green-4")
    table.take(1, "red-9")
    table.lay(0, "red-9")
    assert [use.power for use in entered(table.host, Use)] == ["a:power-1"] and table.host.asks is None


def test_a_swap_without_the_figure_is_not_entered(store):
    table = started(store, "power-6")
    table.play("red-1", "blue-2")
    table.take(0, "red-1", wait=0)
    table.take(1, "blue-2", wait=0)
    table.lay(1, "red-1", wait=0)
    table.lay(0, "blue-2")
    assert table.host.has_a_question and cards(table, YELLOW) == ["red-1"]


def test_the_zone_tells_an_extra_play_from_the_next_turn(store):
    table = started(store, "power-3")
    table.play("red-1", "blue-2", "purple-4")
    table.lay(0, "yellow-8")
    assert cards(table, YELLOW) == ["red-1", "purple-4", "yellow-8"] and table.host.game.turn == GREEN


def test_a_card_moved_by_a_manual_power_takes_no_touch(store):
    table = started(store, "power-7", SEA)
    table.play("red-1", "red-8", "blue-4")
    table.take(0, "red-1")
    assert cards(table, YELLOW) == ["blue-4"] and entered(table.host, Use) and table.host.asks is None


def test_with_two_piles_it_asks_which_until_a_power_is_lifted(store):
    table = ReadTable(new_host(store, FOREST, SEA))
    table.lay(1, "power-1", kind=ZoneKind.PILE, box=SEA.name)
    table.lay(0, "power-1", kind=ZoneKind.PILE, box=FOREST.name)
    table.play(*A_SET)
    table.take(0, "red-4", "blue-4", "yellow-4")
    assert table.host.asks == "Lion, which power do you collect?"
    table.take(1, "power-1", kind=ZoneKind.PILE)
    assert table.host.game.players[YELLOW].powers == ("b:power-1",)


def test_a_card_out_of_turn_is_asked_about_after_a_moment_and_forgiven_when_lifted(table):
    table.play("red-4", "blue-1")
    table.lay(1, "red-9", wait=0.1)
    assert table.host.asks is None
    table.wait()
    assert table.host.prompt.text == "It is Lion’s turn."
    table.take(1, "red-9")
    assert table.host.asks is None


def test_an_undone_card_is_asked_about_and_entered_again_only_when_the_table_changes(table):
    table.play("red-4", "blue-1")
    undo(table.host)
    table.wait()
    assert cards(table, GREEN) == [] and table.host.asks == "Is the table right?"
    table.lay(0, "red-9")
    assert (cards(table, YELLOW), cards(table, GREEN)) == (["red-4", "red-9"], ["blue-1"])


def test_a_misread_card_counts_as_what_the_table_says(table):
    table.play("red-4", "blue-1", "blue-6")
    undo(table.host)
    touch(table.host, "misread", "pick:blue-4")
    table.lay(1, "red-9")
    table.lay(0, "yellow-4")
    table.take(0, "red-4", "blue-6", "yellow-4")
    assert table.host.game.players[YELLOW].powers == ("a:power-1",)


def test_an_unknown_card_is_asked_about_once(table):
    table.lay(0, None)
    assert table.host.asks == "Which card is this?"
    touch(table.host, "no")
    table.change(0, None, label="red-5")
    table.lay(3, "power-4")
    assert table.host.asks is None and not entered(table.host, Play)


def test_a_question_about_a_card_goes_with_the_card(table):
    table.lay(0, "red-5", sure=False)
    assert table.host.asks == "Red 5?"
    table.take(0, "red-5")
    assert table.host.asks is None and not entered(table.host, Play)


def test_after_a_restart_nothing_is_entered_twice_and_one_new_card_counts(store):
    table = ReadTable(new_host(store, FOREST, events=turns("red-4", "blue-1")))
    table.lay(0, "power-1", kind=ZoneKind.PILE, stale=True, wait=None)
    table.lay(1, "blue-1", stale=True, wait=None)
    table.lay(3, "red-4", "red-9", stale=True)
    assert [play.card for play in entered(table.host, Play)] == ["red-4", "blue-1", "red-9"]


def test_what_was_undone_before_a_restart_stays_undone(store):
    host = new_host(store, FOREST, events=turns("red-4")[:-1])
    undo(host)
    ReadTable(host).lay(0, "red-4", stale=True)
    assert not entered(host, Play)


def test_the_last_games_cards_are_not_played_in_the_next(table, store):
    table.play("red-4")
    host = new_host(store, FOREST, events=turns())
    Follower(host, ready_layout("something-wild"), table.snapshots).update(table.snapshots, 99)
    assert not entered(host, Play)


def test_the_back_of_a_pile_whose_powers_are_all_known_is_not_asked_about(store):
    table = ReadTable(new_host(store, FOREST))
    table.lay(0, None, kind=ZoneKind.PILE)
    assert table.host.journal.draft is None and not entered(table.host, Reveal)


def test_a_top_card_that_cannot_be_read_is_spoken_of_until_the_power_is_known(store):
    table = ReadTable(new_host(store, FOREST))
    table.lay(0, None, kind=ZoneKind.PILE)
    assert table.host.asks == "The camera cannot read the pile’s top card. If it is a power, pick it."
    table.take(0, None, kind=ZoneKind.PILE)
    table.lay(0, "power-1", kind=ZoneKind.PILE)
    assert table.host.asks is None


def test_a_doubtful_card_that_reads_as_one_just_scored_is_asked_about(store):
    table = started(store, "power-6")
    table.play("red-4", "blue-1", "blue-4", "red-9", "green-4")
    table.take(0, "red-4", "blue-4", "green-4", wait=None)
    next_power(table, "power-6", "power-1")
    table.lay(1, "blue-4", sure=False)
    assert table.host.asks == "Blue 4?"


def test_a_doubtful_sixth_card_that_reads_as_one_just_discarded_is_asked_about_when_it_leaves(store):
    table = started(store, "power-6")
    table.play(*SIX_CARDS, "green-4")
    table.take(0, "red-1")
    table.lay(1, "red-1", sure=False)
    table.take(1, "red-1")
    assert table.host.asks == "Is it Panda’s turn?"
