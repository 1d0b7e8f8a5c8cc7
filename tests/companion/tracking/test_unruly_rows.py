"""Something Wild at a table that does not wait. Yellow is Lion and has zone 0; Green is Panda and has zone 1."""

import pytest

from companion.core.table import ZoneKind
from companion.games.something_wild.rules.events import Discard, Fix, HouseRules, Play, Score, Turn, Use
from companion.host.follower import Follower
from companion.host.viewer import Viewer
from tests.companion.tracking.tables import BLUE, FOREST, GREEN, SEA, YELLOW, ReadTable, entered, new_host, touch, turns
from tests.companion.tracking.test_rows import A_SET, SIX_CARDS, cards, next_power, started
from tests.support.commands import redo, undo

PILE = ZoneKind.PILE
DIFFERS = "Is the table right?"


@pytest.fixture
def table(store):
    return started(store)


@pytest.fixture
def three(store):
    table = started(store, players=(YELLOW, GREEN, BLUE))
    for zone, card in enumerate(("red-1", "red-3", "red-5")):
        table.lay(zone, card)
    return table


def test_a_card_that_is_taken_back_is_replaced(table):
    table.play("red-4", "blue-1", "green-7")
    table.take(0, "green-7", wait=0.2)
    table.lay(0, "yellow-2", wait=0.2)
    table.lay(1, "red-9")
    assert (cards(table, YELLOW), cards(table, GREEN)) == (["red-4", "yellow-2"], ["blue-1", "red-9"])
    assert (table.host.game.turn, table.host.game.holder, table.host.asks) == (YELLOW, None, None)


def test_a_card_that_is_taken_back_gives_the_turn_back(table):
    table.play("red-4", "blue-1", "green-7")
    table.take(0, "green-7")
    assert (cards(table, YELLOW), table.host.game.turn, table.host.asks) == (["red-4"], YELLOW, None)


def test_a_card_is_replaced_after_the_next_player_has_played(three):
    three.lay(0, "green-7")
    three.lay(1, "blue-2")
    ids = three.host.journal.ids[-2]
    three.take(0, "green-7", wait=None)
    three.lay(0, "yellow-2")
    assert cards(three, YELLOW) == ["red-1", "yellow-2"] and three.host.game.turn == BLUE
    assert ids in three.host.journal.ids and three.host.asks is None


def test_a_sixth_card_that_is_taken_back_is_no_discard_once_another_takes_its_place(table):
    table.play(*SIX_CARDS, "green-7")
    table.take(0, "green-7")
    table.lay(0, "yellow-2")
    assert not entered(table.host, Discard) and cards(table, YELLOW)[-1] == "yellow-2"


def test_turns_that_come_at_once_are_entered_in_their_order_and_undone_one_by_one(three):
    for zone, card in ((2, "blue-7"), (0, "green-7"), (1, "green-9")):
        three.lay(zone, card, wait=None)
    three.wait(0)
    assert [play.card for play in entered(three.host, Play)[-3:]] == ["green-7", "green-9", "blue-7"]
    undo(three.host)
    assert (three.host.game.turn, three.host.game.holder) == (BLUE, GREEN)


def test_the_game_goes_on_past_a_card_in_doubt(table):
    table.play(*A_SET[:3])
    table.lay(1, "red-9", sure=False)
    table.lay(0, "yellow-4")
    table.take(0, "red-4", "blue-4", "yellow-4")
    next_power(table, "power-1", "power-2")
    table.lay(1, "purple-2")
    assert entered(table.host, Score)[0].cards == ("blue-4", "red-4", "yellow-4") and table.host.asks == "Red 9?"
    touch(table.host, "yes")
    assert (cards(table, GREEN), table.host.asks) == (["blue-1", "red-9", "purple-2"], None)


def test_a_card_that_is_played_and_scored_in_one_movement_takes_no_touch(table):
    table.play("red-4", "blue-1", "red-5", "red-9")
    table.take(0, "red-4", "red-5", wait=0.3)
    next_power(table, "power-1", "power-2", wait=0.3)
    table.lay(1, "purple-2", wait=0.3)
    game = table.host.game
    assert game.players[YELLOW].powers == ("a:power-1",) and "purple-2" in cards(table, GREEN)


@pytest.mark.parametrize(("answer", "holder"), [("yes", YELLOW), ("no", None)])
def test_if_such_a_card_may_have_taken_the_figure_that_is_the_one_question(table, answer, holder):
    table.play(*A_SET[:4])
    table.take(0, "red-4", "blue-4", wait=None)
    next_power(table, "power-1", "power-2")
    assert table.host.asks == "Lion, did you take the figure?"
    touch(table.host, answer)
    assert (table.host.game.holder, table.host.game.piles["a"], table.host.asks) == (holder, "a:power-2", None)


def test_that_question_goes_when_someone_else_takes_the_figure(table):
    table.play(*A_SET[:4])
    table.take(0, "red-4", "blue-4", wait=None)
    next_power(table, "power-1", "power-3")
    table.lay(1, "purple-2")
    assert table.host.game.holder == GREEN and table.host.asks is None


def test_a_new_power_tells_of_a_score_whose_cards_still_lie_there(table):
    table.play(*A_SET)
    next_power(table, "power-1", "power-2")
    assert entered(table.host, Score) and table.host.asks == "Take away red 4, blue 4 and yellow 4."
    table.take(0, "red-4", "blue-4", "yellow-4")
    assert table.host.asks is None


def test_a_forgotten_discard_is_mended_by_one_yes(table):
    table.play(*SIX_CARDS, "purple-6", "yellow-1")
    table.take(1, "blue-2")
    touch(table.host, "yes")
    assert len(cards(table, YELLOW)) == 6 and "yellow-1" in cards(table, GREEN) and "blue-2" not in cards(table, GREEN)
    assert table.host.asks is None and table.host.game.turn == YELLOW


def test_a_card_out_of_turn_takes_no_touch_once_the_other_has_played(three):
    three.lay(1, "blue-2")
    assert three.host.asks == "It is Lion’s turn."
    three.lay(0, "blue-7")
    assert (three.host.game.turn, three.host.asks) == (BLUE, None) and not entered(three.host, Turn)


def test_a_card_that_is_first_laid_in_the_wrong_row_is_its_last_owners_play(three):
    three.lay(1, "blue-2")
    three.take(1, "blue-2", wait=None)
    three.lay(0, "blue-2")
    assert (three.host.game.turn, three.host.asks) == (GREEN, None)


def test_yes_lets_a_turn_be_skipped_and_undo_takes_that_back(three):
    three.lay(1, "green-2")
    touch(three.host, "yes")
    assert entered(three.host, Turn) == [Turn(GREEN)] and three.host.game.holder == GREEN
    undo(three.host)
    assert cards(three, GREEN) == ["red-3"] and three.host.asks == DIFFERS
    redo(three.host)
    assert cards(three, GREEN) == ["red-3", "green-2"] and three.host.asks is None


def test_what_the_table_has_said_is_never_revised(three):
    three.lay(1, "blue-2")
    touch(three.host, "yes")
    three.lay(0, "blue-7")
    assert Turn(GREEN) in entered(three.host, Turn) and three.host.asks == "It is Elephant’s turn."


def test_a_card_that_is_knocked_into_the_next_row_is_nobodys_play(three):
    three.take(2, "red-5", wait=None)
    three.lay(0, "red-5")
    assert three.host.prompt.why == "Lion has red 5 too. Elephant has lost red 5."
    touch(three.host, "yes")
    assert (cards(three, YELLOW), cards(three, BLUE), three.host.asks) == (["red-1", "red-5"], [], None)


def test_the_game_goes_on_while_a_lost_card_is_asked_about(table):
    table.play(*SIX_CARDS[:6])
    table.take(0, "red-1")
    table.play("purple-7", "purple-1")
    assert "purple-1" in cards(table, GREEN) and table.host.asks == DIFFERS
    touch(table.host, "yes")
    assert entered(table.host, Fix) == [Fix(YELLOW, ("red-3", "red-5", "purple-7"))]


def test_no_to_a_lost_card_is_final(three):
    three.play("blue-7", "blue-9")
    three.take(1, "red-3")
    touch(three.host, "no")
    three.look(1)
    assert (cards(three, GREEN), three.host.asks) == (["red-3", "blue-9"], None)


def test_no_keeps_the_screen_as_it_is(three):
    three.lay(1, "blue-2")
    touch(three.host, "no")
    three.lay(0, "blue-7")
    assert cards(three, GREEN) == ["red-3"] and three.host.asks is None


def test_a_card_that_was_entered_by_touch_and_is_not_found_at_the_next_look_is_asked_about(table):
    table.play("red-4", "blue-1")
    touch(table.host, "yes", "pick:red-9")
    assert table.host.asks is None
    table.look(0)
    assert table.host.prompt.why == "Lion has lost red 9."
    table.lay(0, "red-9")
    assert table.host.asks is None


def test_a_question_shows_the_difference_in_each_language(three):
    three.take(0, "red-1", wait=None)
    three.lay(1, "red-1")
    view = Viewer(three.host).table("sv")
    assert view.prompt.keys == tuple(three.host.moves) and view.prompt.text != three.host.asks == DIFFERS
    assert view.board.rows[GREEN].cards == ("red-3", "red-1") and view.prompt.lit == ("card:green:1", "card:yellow:0")


def test_a_recheck_that_finds_another_card_replaces_it(table):
    table.play("red-4", "blue-1", "green-6")
    table.change(0, "green-6", label="green-9")
    assert cards(table, YELLOW) == ["red-4", "green-9"] and table.host.game.turn == GREEN


@pytest.mark.parametrize(("probabilities", "asks"), [(0.495, None), (0.1, "Red 9?")])
def test_the_rules_rule_out_a_card_that_lies_elsewhere(table, probabilities, asks):
    table.play("red-4", "red-6")
    table.lay(0, "red-6", sure=False, probabilities=(("red-6", 0.5), ("red-9", probabilities)))
    assert table.host.asks == asks and "red-9" in cards(table, YELLOW)


def test_a_second_copy_of_a_card_is_asked_about(table):
    table.play("red-4", "red-6")
    table.lay(0, "red-6")
    assert table.host.asks == "Which card is this?"


def test_a_card_in_doubt_that_turns_sure_needs_no_answer(table):
    table.lay(0, "red-5", sure=False)
    table.change(0, "red-5", sure=True)
    assert cards(table, YELLOW) == ["red-5"] and table.host.asks is None


def test_a_card_that_may_take_two_figures_is_one_question(store):
    table = ReadTable(new_host(store, FOREST, SEA))
    table.lay(0, "power-1", kind=PILE, box=FOREST.name)
    green = next(key for key, power in SEA.contents["powers"].items() if power["colour"] == "green")
    table.lay(1, green, kind=PILE, box=SEA.name)
    table.play("green-5", "red-3")
    touch(table.host, "figure:b")
    assert table.host.game.figures == {"a": None, "b": YELLOW} and cards(table, GREEN) == ["red-3"]


def laid_out(store, rows):
    table = ReadTable(new_host(store, FOREST))
    table.lay(0, "power-1", kind=PILE, stale=True, wait=None)
    for zone, row in rows.items():
        table.lay(zone, *row, stale=True, wait=None)
    table.wait()
    return table


def test_cards_that_are_laid_out_before_the_start_are_taken_up_on_yes(store):
    table = laid_out(store, {0: ["blue-1"], 2: ["red-4", "red-9"]})
    assert table.host.asks == "Go on from the cards on the table?"
    touch(table.host, "yes")
    assert (cards(table, YELLOW), cards(table, GREEN)) == (["red-4", "red-9"], ["blue-1"])
    table.lay(0, "purple-3")
    assert cards(table, GREEN) == ["blue-1", "purple-3"] and table.host.asks is None


def test_the_table_says_whose_they_are_and_who_has_the_figure(store):
    table = laid_out(store, {0: ["blue-1", "green-3"], 1: ["red-4", "red-9"]})
    touch(table.host, "seats", "yes", "holder:green", "yes")
    assert cards(table, GREEN) == ["blue-1", "green-3"] and table.host.game.holder == GREEN


def test_the_last_games_cards_are_only_to_be_taken_away(table, store):
    table.play("red-4")
    host = new_host(store, FOREST, events=turns())
    follower = Follower(host, table.layout, table.snapshots)
    for now in (0, 2):
        follower.update(table.snapshots, now)
    assert host.asks == "Take away red 4." and not entered(host, Play)


def test_cards_of_a_record_that_are_not_on_the_table_are_asked_about(store):
    table = ReadTable(new_host(store, FOREST, events=turns("red-4", "blue-1")))
    table.lay(0, "red-4", stale=True)
    assert table.host.prompt.why == "Panda has lost blue 1."
    touch(table.host, "yes")
    assert cards(table, GREEN) == [] and table.host.asks is None


def test_a_restart_forgets_no_card_that_came_and_went_and_no_misreading(table):
    table.play("red-4", "blue-1", "blue-6")
    undo(table.host)
    touch(table.host, "misread", "pick:blue-4")
    table.lay(1, "red-9", sure=False)
    table.lay(0, "yellow-4")
    table.take(0, "red-4", "blue-6", "yellow-4")
    table.restart()
    table.wait()
    touch(table.host, "yes")
    assert entered(table.host, Score)[0].cards == ("blue-4", "red-4", "yellow-4")


def test_a_power_in_doubt_is_not_overtaken_by_the_next_piles(store):
    table = ReadTable(new_host(store, FOREST, SEA))
    table.lay(0, "power-1", kind=PILE, box=FOREST.name, sure=False)
    table.lay(1, "power-2", kind=PILE, box=SEA.name)
    touch(table.host, "yes")
    assert table.host.game.piles == {"a": "a:power-1", "b": "b:power-2"}


def test_a_card_in_doubt_is_asked_about_again_after_the_score_that_came_before_it(table):
    table.play(*A_SET)
    table.lay(1, "red-2", sure=False)
    table.take(0, "red-4", "blue-4", "yellow-4")
    next_power(table, "power-1", "power-2")
    assert entered(table.host, Score) and table.host.asks == "Red 2?"


def sixth_card_out_of_turn(three):
    for number in (2, 4, 7, 9):
        for row, colour in enumerate(("yellow", "blue", "purple")):
            three.lay(row, f"{colour}-{number}")
    three.lay(1, "green-1")
    three.take(1, "green-1")
    assert three.host.asks == "Is it Lion’s turn?"


@pytest.mark.parametrize(("answer", "turn", "holder"), [("no", BLUE, GREEN), ("yes", YELLOW, None)])
def test_a_sixth_card_that_comes_and_goes_out_of_turn_is_one_question(three, answer, turn, holder):
    sixth_card_out_of_turn(three)
    touch(three.host, answer)
    assert (three.host.game.turn, three.host.game.holder, three.host.asks) == (turn, holder, None)


@pytest.mark.parametrize(("zone", "holder"), [(0, None), (2, GREEN)])
def test_with_no_answer_the_next_card_tells(three, zone, holder):
    sixth_card_out_of_turn(three)
    three.lay(zone, "red-8")
    three.take(zone, "red-1" if zone == 0 else "red-5")
    assert (three.host.game.holder, three.host.asks) == (holder, None) and entered(three.host, Play)[-1].card == "red-8"


def test_a_winning_score_that_is_cleared_after_the_next_card_wins(store):
    host = new_host(store, FOREST, rules=HouseRules(powers_to_win=1))
    table = ReadTable(host)
    table.lay(0, "power-1", kind=PILE)
    table.play(*A_SET, "purple-7")
    table.take(0, "red-4", "blue-4", "yellow-4")
    assert host.game.winner == YELLOW


def test_a_card_that_is_knocked_into_the_next_row_and_put_back_changes_nothing(table):
    table.play(*SIX_CARDS)
    table.take(0, "yellow-9", wait=None)
    table.lay(1, "yellow-9")
    table.take(1, "yellow-9", wait=None)
    table.lay(0, "yellow-9")
    assert len(entered(table.host, Play)) == 10 and (table.host.game.turn, table.host.asks) == (YELLOW, None)


def test_a_score_that_leaves_in_one_movement_is_not_taken_for_late_discards(store):
    table = started(store, "power-3")
    table.play("purple-1", "blue-2", "red-3", "blue-6", "red-9", "blue-8", "blue-9", "red-7", "red-5", "yellow-1")
    table.lay(0, "yellow-7")  # The discard is forgotten.
    table.lay(1, "green-3", wait=0.2)
    table.take(1, "blue-2", wait=0.2)
    table.lay(0, "green-8", wait=0.2)
    table.lay(0, "yellow-9", wait=0.2)  # The extra play.
    table.take(0, "red-9", "blue-9", "yellow-9")
    assert [sorted(score.cards) for score in entered(table.host, Score)] == [["blue-9", "red-9", "yellow-9"]]


def test_a_score_is_entered_before_an_early_card(table):
    table.play("red-1", "blue-5", "red-8", "yellow-5", "blue-3")
    table.lay(0, "yellow-7", wait=0.2)
    table.lay(1, "red-5", wait=0.2)
    table.take(1, "blue-5", "yellow-5", "red-5", wait=0.2)
    next_power(table, "power-1", "power-2")
    assert entered(table.host, Score) and "yellow-7" in cards(table, YELLOW) and table.host.game.turn == GREEN


@pytest.mark.parametrize("how", ["at once", "in doubt", "after the next card"])
def test_a_card_that_is_put_back_is_the_same_card(three, how):
    three.lay(0, "green-7")
    three.take(0, "green-7", wait=0.2)
    if how == "after the next card":
        three.lay(1, "blue-2", wait=0.2)
    three.lay(0, "green-7", sure=how != "in doubt", probabilities=(("green-7", 0.5), ("purple-7", 0.3)))
    assert (cards(three, YELLOW), three.host.asks) == (["red-1", "green-7"], None)


@pytest.mark.parametrize("power", ["power-7", "power-2"])
def test_a_card_that_is_put_back_was_not_taken_in_hand_by_a_power(store, power):
    table = started(store, power, SEA)
    table.play("blue-1", "red-4", "blue-5")
    table.take(0, "blue-1")
    table.lay(0, "blue-1")
    assert (cards(table, YELLOW), table.host.asks) == (["blue-1", "blue-5"], None)


def test_a_doubtful_sixth_card_that_comes_and_goes_out_of_turn_is_asked_about(table):
    table.play(*SIX_CARDS)
    table.lay(1, "green-1", sure=False, wait=0.2)
    table.take(1, "green-1")
    assert table.host.asks == "Panda, did you take the figure?"


@pytest.mark.parametrize("players", [(YELLOW, GREEN), (YELLOW, GREEN, BLUE)])
def test_a_second_card_is_an_extra_play_where_a_power_allows_one(store, players):
    table = started(store, "power-3", players=players)
    table.lay(0, "purple-4")
    table.lay(0, "yellow-8")
    table.lay(1, "red-1")
    assert entered(table.host, Use) and table.host.asks is None


def test_a_doubtful_card_that_leaves_unanswered_was_taken_back(table):
    table.play("red-1", "blue-2")
    table.lay(0, "purple-3", sure=False)
    table.take(0, "purple-3")
    table.lay(0, "red-5")
    assert (cards(table, YELLOW), table.host.asks) == (["red-1", "red-5"], None)


def test_cards_that_leave_a_round_later_make_no_score_of_an_old_discard(three):
    for round_ in zip(
        ("green-2", "yellow-2", "blue-9", "purple-8"),
        ("blue-1", "blue-7", "yellow-9", "purple-5"),
        ("blue-3", "yellow-7", "red-9", "purple-1"),
        strict=True,
    ):
        for zone, card in enumerate(round_):
            three.lay(zone, card)
    for zone, card in enumerate(("blue-5", "yellow-4", "purple-6")):
        three.lay(zone, card)
        three.take(zone, card)
    three.take(0, "green-2", "yellow-2", wait=None)
    next_power(three, "power-1", "power-2")
    assert (len(entered(three.host, Discard)), len(entered(three.host, Score)), three.host.game.turn) == (3, 1, GREEN)


def test_a_card_that_is_taken_back_by_a_hand_that_has_rested_on_it_gives_the_turn_back(table):
    table.play("red-4", "blue-1", "green-7")
    table.change(0, "green-7", hidden=True)
    table.take(0, "green-7")
    assert (cards(table, YELLOW), table.host.game.turn, table.host.asks) == (["red-4"], YELLOW, None)


def test_a_card_is_called_lost_at_the_third_look_without_it_and_not_at_the_second(table):
    table.play("red-4", "blue-1", "green-7", "yellow-2")
    table.take(0, "red-4", wait=None)
    table.lay(0, "purple-1")
    table.look(0)
    assert table.host.asks is None
    table.look(0)
    assert table.host.prompt.why == "Lion has lost red 4."


def test_a_card_that_the_table_has_passed_over_counts_once_it_is_entered_by_touch(three):
    three.lay(0, "green-2", "green-6", "yellow-9", stale=True, wait=None)
    three.wait()
    touch(three.host, "no", "fix", f"add:{YELLOW}", "pick:green-6", "yes")
    three.look(0)
    three.look(0)
    assert three.host.asks is None and cards(three, YELLOW) == ["red-1", "green-6"]


def test_a_discard_that_reaches_the_pile_a_moment_after_it_left_the_row_is_not_asked_about(table):
    table.discard("green-9")
    table.play(*SIX_CARDS)
    table.lay(0, "yellow-2")
    table.change(0, "red-3", hidden=True)  # By the arm, so that the row shows more than that a card has gone.
    table.take(0, discarded := SIX_CARDS[0], wait=None)
    table.change(0, "red-3", hidden=False)
    table.discard(discarded)
    assert entered(table.host, Discard) == [Discard(YELLOW, (discarded,))] and table.host.asks is None
