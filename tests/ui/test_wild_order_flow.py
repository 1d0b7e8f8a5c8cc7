from tests.ui.test_something_wild_flow import BLUE, GREEN, SIX_IS_ANY_NUMBER, YELLOW, play, start, table


def test_a_wrong_order_is_mended_with_no_question_before_it_has_mattered(visit):
    play(start(visit, SIX_IS_ANY_NUMBER, "blue"), "yellow-4").touch("menu", "order", "row:blue", "row:green")
    assert "Fixed: the order is Lion, Elephant, Panda." in visit.words
    play(visit, "green-1 purple-9")
    assert [table(visit, seat) for seat in (YELLOW, BLUE, GREEN)] == ["yellow-4", "green-1", "purple-9"]


def test_after_a_wrong_starter_each_player_gets_their_own_row_and_figure(new_visit):
    visit = play(start(new_visit(), SIX_IS_ANY_NUMBER), "red-4 green-1 blue-7")
    visit.touch("menu", "order", "row:yellow").press("no")
    visit = new_visit()
    assert (table(visit, GREEN), table(visit, YELLOW)) == ("red-4 blue-7", "green-1")
    assert (visit.game.playing, visit.game.turn, visit.game.holder) == ((GREEN, YELLOW), YELLOW, GREEN)


def test_rows_that_are_right_stay_as_they_are(visit):
    play(start(visit, SIX_IS_ANY_NUMBER, "blue"), "red-4 green-1 blue-7")
    visit.touch("menu", "order", "row:yellow", "row:blue").press("yes")
    assert (table(visit, GREEN), table(visit, BLUE)) == ("green-1", "blue-7")
    assert (visit.game.playing, visit.game.turn) == ((YELLOW, BLUE, GREEN), YELLOW)
