from companion.games.something_wild.rules.events import Play
from companion.host.commands import Undo
from tests.ui.screens.test_demo_table import do, watch
from tests.ui.test_magicians_flow import BLUE, CATS, GREEN, RED, YELLOW, ask, markers, pass_turn, take
from tests.ui.test_something_wild_flow import SIX_IS_ANY_NUMBER, play, start, table


def test_a_forgotten_player_sits_down_between_two_others_with_a_tray_and_a_peek(new_visit):
    visit = new_visit().start("magicians").touch("menu", "join", "seat:red", "row:yellow")
    assert "Red joined the game." in visit.words
    visit = ask(new_visit(), "cat", "yes", RED)
    assert (visit.game.playing, visit.game.turn, markers(visit, RED)) == ((YELLOW, RED, GREEN), RED, CATS)
    take(visit).touch("row:green").note(RED, "cell:green:m3")
    assert "m3" not in markers(visit.peek(RED), GREEN)


def test_one_undo_takes_the_player_away_even_while_they_peek(visit):
    visit.start("magicians").touch("menu", "join", "seat:red").press("yes")
    visit.peek(RED).host.submit(Undo(seat=None, prompt=visit.host.prompt_id))
    visit.wait(0.1)
    assert (visit.game.playing, visit.page.secret) == ((YELLOW, GREEN), False)


def test_a_full_table_is_offered_no_join(visit):
    assert "join" not in start(visit, SIX_IS_ANY_NUMBER, "blue", "red").touch("menu", "group:players").page.targets


def test_a_player_who_joined_by_name_is_listed_has_their_win_counted_and_plays_again(visit):
    pass_turn(visit.start("magicians")).touch("menu", "join", "seat:blue", "name").type("ada").press("yes", "yes")
    visit.touch("menu", "leave", "row:yellow", "menu", "leave", "row:green")
    assert "Ada wins!" in visit.words
    assert visit.kiosk.store.family.tally()[1] == {"Ada": 1}
    assert "The game begins." in visit.touch("review").words
    visit.touch("undo").press("yes")
    assert (visit.host.journal.header.players, visit.game.name(BLUE)) == ((YELLOW, GREEN, BLUE), "Ada")
    assert "Ada won" in visit.touch("menu", "home", "games").words


def test_a_player_joins_something_wild_as_their_animal_and_plays_in_turn(visit):
    play(start(visit, SIX_IS_ANY_NUMBER), "yellow-4").touch("menu", "join", "seat:blue").press("yes")
    assert "Elephant joined the game." in visit.words
    assert (table(play(visit, "green-1 purple-9"), BLUE), visit.game.turn) == ("purple-9", YELLOW)


def test_the_demo_table_is_laid_anew_for_a_player_who_joins_and_for_an_undo(new_visit):
    visit = new_visit(camera="demo", seed=1).start("something-wild")
    watch(visit)
    do(visit, "reveal")
    do(visit, "play:")
    watch(visit.touch("menu", "join", "seat:blue", "row:green"))
    for _turn in range(2):
        do(visit, "play:")
    assert [event.player for event in visit.host.journal.events if isinstance(event, Play)] == [YELLOW, GREEN, BLUE]
    while BLUE in visit.game.players:
        visit.press("undo")
    watch(visit.press("no", "no"))
    do(visit, "play:")
    assert [event.player for event in visit.host.journal.events if isinstance(event, Play)] == [YELLOW, GREEN]
