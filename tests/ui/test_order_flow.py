import pytest

from companion.core.playing_order import Order
from companion.store.records import read_record, write_record
from tests.ui.test_magicians_flow import BLUE, GREEN, RED, YELLOW, ask, markers, pass_turn


def test_the_magicians_order_is_mended_before_anyone_has_played_out_of_it(new_visit):
    visit = pass_turn(new_visit().start("magicians", "blue", "red"))
    visit.touch("menu", "order", "row:red", "row:blue", "row:green")
    assert "Fixed: the order is Yellow, Red, Blue, Green." in visit.words
    visit, turns = new_visit(), []
    for _turn in range(4):
        turns.append(visit.game.turn)
        pass_turn(visit)
    assert turns == [RED, BLUE, GREEN, YELLOW]


@pytest.mark.parametrize(("answer", "has_the_token"), [("yes", GREEN), ("no", BLUE)])
def test_a_token_goes_with_a_turn_that_went_to_the_wrong_name_and_a_tray_stays(visit, answer, has_the_token):
    ask(visit.start("magicians", "blue"), "cat", "yes", GREEN).touch("stone:pink").press("yes")
    tray = markers(visit, GREEN)
    visit.touch("menu", "order", "row:green", "row:yellow").press(answer)
    assert (visit.game.playing, visit.game.turn, markers(visit, GREEN)) == ((YELLOW, BLUE, GREEN), GREEN, tray)
    assert [seat for seat, player in visit.game.players.items() if player.tokens] == [has_the_token]


def test_one_undo_takes_the_new_order_back_and_the_same_order_enters_nothing(visit):
    pass_turn(visit.start("magicians", "blue")).touch("menu", "order", "row:green", "row:blue")
    assert not any(isinstance(event, Order) for event in visit.host.journal.events)
    visit.touch("menu", "order", "row:blue", "row:green", "undo")
    assert (visit.game.playing, visit.game.turn) == ((YELLOW, GREEN, BLUE), GREEN)


def test_a_player_who_is_out_is_not_asked_for_and_the_record_keeps_its_header(visit):
    visit.start("magicians", "blue", "red").touch("menu", "leave", "row:green", "menu", "order")
    assert "row:green" not in visit.page.targets
    visit.touch("row:yellow", "row:red")
    first, *_between, last = read_record(write_record(visit.host.journal.record())).games
    assert (first.header.players, last.playing) == ((YELLOW, GREEN, BLUE, RED), (YELLOW, RED, BLUE))


@pytest.mark.parametrize(
    "order",
    [
        Order((YELLOW,)),
        Order((YELLOW, YELLOW)),
        Order((YELLOW, GREEN, BLUE)),
        Order((GREEN, YELLOW), {GREEN: YELLOW}),
    ],
)
def test_an_order_that_does_not_name_each_player_once_is_refused(visit, order):
    assert visit.start("magicians").game.refusal(order).rule == "order"


@pytest.mark.parametrize("game", ["magicians", "something-wild"])
@pytest.mark.parametrize(("touches", "players"), [(1, (GREEN, BLUE, YELLOW)), (3, (YELLOW, GREEN, BLUE))])
def test_again_begins_with_whoever_the_table_has_chosen_and_keeps_the_order(visit, game, touches, players):
    visit.start(game, "blue").touch("menu", "leave", "row:yellow", "menu", "leave", "row:green")
    assert f"{visit.game.name(players[0])} starts" in visit.touch(*["starter"] * touches).words
    visit.press("yes")
    assert (visit.game.playing, visit.game.turn, visit.host.journal.events) == (players, players[0], [])
