"""What the game makes of pawns and cards on the board, given what the camera reports."""

import pytest

from companion.core.box import Box
from companion.core.inbox import Inbox
from companion.core.journal import Journal
from companion.core.sightings import Lift, PieceObservation
from companion.games.catalog import GAMES
from companion.host.host import Host
from tests.support.board_tables import BLUE, GREEN, SEATS, STONES, YELLOW, BoardTable
from tests.support.commands import undo
from tests.support.players import Clock

RULES = GAMES["magicians"]


def new_table(store):
    """Its box knows no path."""
    contents = RULES.demo_boxes[0].contents
    if "Ours" not in store.boxes.all():
        store.boxes.save(Box("Ours", RULES.id, {key: contents[key] for key in ("magicians", "questions")}))
    return BoardTable(Host(store, Journal(RULES, RULES.new_header([store.boxes.get("Ours")], players=SEATS)), Clock()))


@pytest.fixture
def table(store):
    return new_table(store)


@pytest.mark.parametrize("stone", ["yellow", "green", "pink", "blue"])
def test_a_pawn_that_comes_to_rest_has_landed(table, stone):
    assert table.roll().text == "Yellow rolled 3. Move your pawn"
    assert (table.move(YELLOW, stone).last(2), table.host.asks) == (["yellow roll", f"yellow {stone}"], None)


def test_on_green_the_second_card_is_waited_for(table):
    assert table.roll().move(YELLOW, "green").draw().touch("yes:blue").text == "Yellow, show your second card"


def test_a_pawn_that_is_counted_along_lands_where_it_stays(table):
    table.roll().move(YELLOW, "blue").move(YELLOW, "salmon").move(YELLOW, "green")
    assert (table.last(9), table.host.asks) == (["yellow roll", "yellow green"], None)


def test_a_lookalike_that_moves_elsewhere_does_not_change_the_stone_unasked(table):
    table.first_round().roll().move(YELLOW, "blue").places[YELLOW] = 0.4, 0.5
    assert table.move(YELLOW, "pink").text == "Yellow, are you on pink?"
    assert table.touch("no").last(1) == ["yellow blue"]


def test_a_pawn_that_was_learnt_wrongly_is_learnt_anew_at_its_next_move(table):
    table.roll().see(PieceObservation((0.5, 0.9), 0.02, (0.3, 0.9), (250, 250, 250), ((STONES["pink"], 1.0),))).touch(
        "no"
    )
    table.roll().move(GREEN, "pink").touch("no").roll().move(BLUE, "pink").touch("no")
    assert table.roll().move(YELLOW, "green").last(1) == ["yellow green"]


def test_a_pawn_that_only_makes_room_has_not_landed(table):
    assert table.roll().move(GREEN, "yellow", by=0.01).last(9) == ["yellow roll"]


def test_a_doubtful_stone_costs_one_yes_and_the_box_remembers_it(table, store):
    assert table.roll().move(YELLOW, "salmon").text == "Yellow, are you on pink?"
    assert table.touch("yes", "no").roll().move(GREEN, "salmon").last(1) == ["green pink"]
    assert new_table(store).roll().move(YELLOW, "salmon").last(1) == ["yellow pink"]


def test_drawn_cards_settle_a_doubtful_stone_and_its_colour(table):
    table.roll().move(YELLOW, "lime").draw().touch("yes:blue").draw("hat").touch("yes:blue")
    assert table.last(3) == ["yellow green", "yellow answer", "yellow answer"]
    assert (table.roll().move(GREEN, "lime").last(1), table.host.asks) == (["green green"], None)


def test_a_drawn_card_overrules_a_stone_that_gives_none(table):
    assert table.roll().move(YELLOW, "blue").draw().touch("yes:blue").last(2) == ["yellow yellow", "yellow answer"]


def test_the_pawn_may_come_after_its_card_or_before_its_roll(table):
    table.roll().draw().move(YELLOW, "green").touch("yes:blue").draw("hat").touch("yes:blue")
    table.roll().move(GREEN, "pink").touch("no").roll().move(BLUE, "pink").touch("no").move(YELLOW, "blue").roll(5)
    assert table.last(2) == ["yellow roll", "yellow blue"] and table.host.journal.events[1].stone == "green"


def test_a_die_that_is_rolled_again_or_is_hard_to_read_costs_nothing(table):
    table.first_round().roll(2, sure=False).roll(5).move(YELLOW, "blue")
    assert (table.host.game.pips, table.last(3)[1:], table.host.asks) == (5, ["yellow roll", "yellow blue"], None)


def test_a_skipped_player_is_noticed(table):
    table.first_round().roll().move(YELLOW, "pink").touch("no").roll().move(BLUE, "yellow")
    assert table.text == "Blue’s pawn has moved. Skip Green?"
    assert table.draw().last(3) == ["green skip", "blue roll", "blue yellow"]


def test_a_token_that_was_spent_with_no_touch_is_noticed(table):
    assert table.first_round().roll(6).move(GREEN, "blue").text == "Green’s pawn has moved. Did Yellow guess?"
    table.touch("yes", "cell:blue:m1", "no")
    assert table.last(4) == ["yellow guess", "blue take", "green roll", "green blue"]


def test_on_blue_a_lifted_card_is_a_swap_and_one_that_stays_is_none(table):
    table.roll().move(YELLOW, "blue").roll().move(GREEN, "blue").lift(GREEN)
    assert table.last(4) == ["yellow pass", "green roll", "green blue", "green swap"] and table.host.asks is None


@pytest.mark.parametrize("how", [Lift.SHIFTED, Lift.UNSEEN])
def test_a_swap_that_the_camera_could_not_see_is_asked_about_however_the_table_goes_on(table, how):
    table.roll().move(YELLOW, "blue").lift(YELLOW, how).roll().move(GREEN, "pink")
    assert table.text == "Yellow, did you swap?"
    assert table.touch("yes").last(3) == ["yellow swap", "green roll", "green pink"]


def test_a_swap_after_the_next_roll_is_not_missed(table):
    assert table.roll().move(YELLOW, "blue").roll().lift(YELLOW).text == "Yellow, did you swap?"
    assert table.touch("yes").last(2) == ["yellow swap", "green roll"]


def test_after_blue_the_next_player_can_spend_a_token_at_once(table):
    table.first_round().roll().move(YELLOW, "pink").touch("no").roll().move(GREEN, "pink").touch("no")
    table.roll().move(BLUE, "blue").touch("guess", "cell:green:m1", "no")
    assert table.last(3) == ["blue pass", "yellow guess", "green take"]


def test_a_blue_stone_that_the_camera_missed_or_misread_is_asked_about(table):
    table.first_round().roll().lift(YELLOW, Lift.SHIFTED).touch("stone:blue").roll()
    assert table.text == "Yellow, will you swap?"
    assert table.touch("no").move(GREEN, "yellow").touch("stone:blue").roll().text == "Green, will you swap?"


def test_a_doubt_about_a_swap_goes_once_the_pawn_moves_on_or_the_swap_is_plain(table):
    assert table.roll().move(YELLOW, "blue").lift(YELLOW, Lift.UNSEEN).move(YELLOW, "pink").host.asks is None
    table.touch("no").roll().move(GREEN, "blue").lift(GREEN, Lift.UNSEEN).lift(GREEN)
    assert (table.last(1), table.host.asks) == (["green swap"], None)


def test_another_players_card_is_no_swap_unasked(table):
    table.roll().move(YELLOW, "blue").lift(YELLOW).roll().move(GREEN, "blue").lift(YELLOW)
    assert table.text == "Green, did you swap?"


def test_a_frame_with_no_board_in_it_passes_nobody(table):
    assert table.roll().touch("stone:blue").roll().text == "Yellow, will you swap?"


def test_a_card_that_leaves_at_another_time_brings_up_a_guess(table):
    assert table.roll().move(YELLOW, "pink").lift(BLUE).text == "Was there a guess?"
    table.touch("no")
    undo(table.host)
    assert table.touch("yes", "cell:blue:m1", "yes").lift(BLUE).host.asks is None
    assert table.last(3)[0] == "yellow guess"


def test_a_look_at_ones_own_card_to_answer_is_nothing(table):
    assert table.roll().move(YELLOW, "yellow").draw().lift(BLUE).touch("yes:blue").host.asks is None


def test_what_waits_on_the_board_is_stored(table):
    inbox = table.roll().move(YELLOW, "salmon").lift(BLUE, Lift.SHIFTED).host.journal.inbox
    assert len(inbox.waiting()) == 2 and Inbox.of(inbox.stored()) == inbox
