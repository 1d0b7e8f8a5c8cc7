import math

import pytest

from companion.core.moments import Handover, MomentKind
from companion.core.prompt import Move
from companion.core.seats import Seat
from companion.core.sightings import DieObservation
from companion.games.magicians.rules.box import Stone
from companion.games.magicians.rules.events import Guess, Land, Take
from companion.games.something_wild.rules.cards import Card
from tests.support.commands import show
from tests.ui.test_magicians_flow import CATS, ask, markers, pass_turn
from tests.ui.tour import _play
from ui.toolkit.lettering import TALLER, fit
from ui.toolkit.page import Animation, Text

YELLOW, GREEN, BLUE, *_others = Seat


@pytest.fixture
def table(visit):
    visit.watching = True
    return visit


def moments(visit):
    return visit.window.screen.view.moments


def kinds(visit):
    return [moment.kind for moment in moments(visit)]


def guess(visit, answer, at="cell:green:m1"):
    return visit.touch("stone:pink", at).press(answer)


def actors(visit):
    return [actor for item in visit.page.items if isinstance(item, Animation) for actor in item.actors]


def travels(visit, picture):
    """The two players nearest to where a picture starts, and to where it is heading."""
    (actor,) = [one for one in actors(visit) if one.picture == picture and one.poses[0].x != one.poses[-1].x]
    start, end = (complex(pose.x, pose.y) for pose in (actor.poses[0], actor.poses[-1]))
    players = {
        one.picture.split(":")[2]: complex(one.poses[-1].x, one.poses[-1].y)
        for one in actors(visit)
        if str(one.picture).startswith("character:")
    }
    return tuple(min(players, key=lambda seat: abs(players[seat] - at)) for at in (start, 2 * end - start))


def wild(visit):
    return visit.start("something-wild").touch("reveal:a:power-4")


def test_a_right_guess_is_the_headline_and_each_card_travels_to_the_guesser(table):
    guess(table.start("magicians", "blue", "red"), "yes")
    largest = max((item for item in table.page.items if hasattr(item, "text")), key=lambda text: text.size)
    assert (largest.text, table.speaker.chimes) == ("Yellow guessed right!", ["right"])
    for seat in ("green", "blue", "red"):
        assert travels(table, f"back:{seat}:{seat}") == (seat, "yellow")


def test_after_a_wrong_guess_the_card_travels_the_other_way(table):
    guess(table.start("magicians", "blue"), "no")
    assert moments(table)[0].handovers == (Handover("back:yellow:yellow", YELLOW, GREEN),)
    assert (travels(table, "back:yellow:yellow"), table.speaker.chimes) == (("yellow", "green"), ["wrong"])


def test_the_last_guess_the_going_out_and_the_win_follow_each_other_with_their_sounds(table):
    guess(table.start("magicians").touch("menu", "fix", *["hand-:green"] * 7, "yes"), "yes")
    for title in ("Yellow guessed right!", "Green is out", "Yellow wins!"):
        assert title in table.words
        table.wait(3.3)
    assert table.speaker.chimes == ["right", "out", "win"]
    assert "Green is out" not in table.press("undo").words and "wins" not in table.words


def test_a_scene_ends_by_itself_or_at_a_touch_which_enters_nothing(table):
    guess(table.start("magicians"), "no").wait(7.1)
    assert not actors(table)
    events = list(guess(table, "no", "cell:yellow:m1").host.journal.events)
    assert not actors(table.touch("scene"))
    assert (table.host.journal.events, table.host.journal.draft) == (events, None)


def test_a_scene_holds_up_neither_a_touch_nor_a_button_nor_the_camera(table):
    guess(table.start("magicians"), "no").wait(0.3)
    table.touch_now("stone:blue")
    assert table.game.stone is Stone.BLUE and not actors(table)
    show(guess(table.press("no"), "no", "cell:green:m2").host, DieObservation(2))
    assert table.game.pips == 2 and actors(table)
    assert table.press("yes").game.stone is not None


def test_a_scene_is_not_shown_again_after_undo_redo_or_a_restart(new_visit):
    visit = guess(new_visit().start("magicians"), "no").touch("stone:blue")
    visit.watching = True
    assert not actors(visit.press("undo")) and not moments(visit)
    assert not actors(visit.press("undo").touch("redo"))
    visit = new_visit()
    visit.watching = True
    assert not actors(visit) and visit.speaker.chimes == []


def test_an_act_of_several_turns_has_the_moments_of_each_and_a_revision_only_its_new_ones(table):
    host = table.start("magicians").host
    first = Land(YELLOW, Stone.PINK), Guess(YELLOW, GREEN, "m1", False), Take(GREEN, YELLOW)
    host._make(Move((*first, Land(GREEN, Stone.PINK), Guess(GREEN, YELLOW, "m1", False))))
    assert [(moment.kind, moment.who) for moment in moments(table)] == [("wrong", YELLOW), ("wrong", GREEN)]
    again = Land(YELLOW, Stone.PINK), Guess(YELLOW, GREEN, "m1", False), Take(GREEN, YELLOW)
    host._make(Move((*again, Land(GREEN, Stone.PINK), Guess(GREEN, YELLOW, "m1", True)), keep=0))
    assert [(moment.kind, moment.who) for moment in moments(table)] == [("right", GREEN)]


def test_with_less_motion_a_scene_stands_as_it_ends(new_visit):
    visit = new_visit("less_motion = true").start("magicians")
    visit.watching = True
    (scene,) = [item for item in guess(visit, "yes").page.items if isinstance(item, Animation)]
    assert scene.began == -math.inf and "Yellow guessed right!" in visit.words


def test_the_figure_goes_from_the_middle_to_one_player_and_on_to_the_next(table):
    assert moments(wild(table).touch("yes", "pick:red-1"))[0].handovers == (Handover("figure:0", "table", YELLOW),)
    assert moments(table.press("yes").touch("pick:red-9"))[0].handovers == (Handover("figure:0", YELLOW, GREEN),)
    assert "Panda takes the figure | From Lion" in table.words and table.speaker.chimes == ["figure"] * 2


def test_a_scene_leaves_the_cards_and_the_powers_that_the_prompt_asks_about(visit):
    _play(wild(visit), "red-1 red-9 red-2 red-7").watching = True
    visit.touch("yes", "pick:red-3")
    assert kinds(visit) == [MomentKind.FIGURE] and actors(visit) and visit.spot("card:yellow:0")
    place = visit.press("yes").spot("reveal:a:power-1")
    visit.wait(20)
    assert "Lion scores!" in visit.words and visit.spot("reveal:a:power-1") == place


def test_a_power_shows_where_its_cards_go(visit):
    _play(visit.start("something-wild").touch("reveal:a:power-6"), "red-1 blue-9 green-7")
    (power,) = moments(visit.touch("power:a:power-6", "card:yellow:0", "card:green:0"))
    assert power.handovers == (Handover(Card("red-1"), YELLOW, GREEN), Handover(Card("blue-9"), GREEN, YELLOW))


def test_the_news_of_a_mended_score_is_the_score(visit):
    _play(wild(visit), "blue-1 green-9 blue-2 green-7 blue-3").press("no")
    _play(visit, "yellow-2").touch("go-back", "missed:0", "reveal:a:power-1")
    assert kinds(visit) == [MomentKind.SCORE] and "Lion scores blue 1, blue 2 and blue 3." in visit.words


def test_the_news_of_a_corrected_answer_is_that_answer(visit):
    pass_turn(ask(visit.start("magicians"), "cat", "yes")).touch("menu", "history", "entry:1").press("no")
    assert "Cat? Green said: No." in visit.words


@pytest.mark.parametrize("opener", ["cell:green:m2", "rule"])
def test_over_an_explanation_a_button_answers_the_question(visit, opener):
    visit.start("magicians").touch("stone:yellow", "ask:cat", opener)
    assert "close" in visit.page.targets and "Green, does your magician have a cat?" in visit.words
    assert markers(visit.press("yes"), GREEN) == CATS


def test_over_the_explanation_of_a_power_a_button_answers_the_offer_of_a_score(visit):
    _play(wild(visit), "blue-1 green-9 blue-2 green-7 blue-3").touch("pile:a")
    assert "needs that power’s figure" in visit.words
    assert len(visit.press("yes").game.players[YELLOW].powers) == 1


def test_no_button_moves_when_a_token_or_redo_comes(visit):
    def places():
        return {key: visit.spot(key) for key in ("rule", "menu", *(f"stone:{stone}" for stone in Stone))}

    visit.start("magicians")
    before = places()
    pass_turn(visit.touch("stone:pink").press("yes")).touch("stone:blue", "undo")
    assert {"yes", "redo"} <= visit.page.targets.keys() and places() == before


def test_the_rows_of_cards_to_pick_from_are_named(visit):
    assert "Green | Blue | Purple | Red | Yellow" in wild(visit).touch("yes").words


def test_the_guide_acts_a_rule_out_three_times_says_it_and_then_says_what_to_do(new_visit):
    visit = new_visit("speech = true").touch("game:magicians", "yes", "guided", "yes")
    assert visit.speaker.said[-1].startswith("Roll and move. Walk") and "die:3" in [a.picture for a in actors(visit)]
    starts = set()
    for _second in range(60):
        visit.wait(1)
        starts |= {item.began for item in visit.page.items if isinstance(item, Animation)}
    assert len(starts) == 3
    assert visit.press("yes").speaker.said[-1] == "Yellow, roll and move. Which stone?"


def test_a_rule_is_read_aloud_on_request_even_with_speech_off(visit):
    assert visit.start("magicians").touch("rule", "say").speaker.said[0].startswith("Roll and move.")


def test_a_score_that_waits_behind_its_power_is_shown_even_if_the_table_goes_on(visit):
    _play(wild(visit), "blue-1 green-9 blue-2 green-7 blue-6 yellow-2 red-9").watching = True
    assert "Lion uses a power" in visit.press("yes").words
    assert "Lion scores!" in visit.touch("reveal:a:power-1").words


def test_the_screen_turns_and_its_text_grows_as_soon_as_that_is_chosen(visit):
    def sizes():
        return [fit(item).size * (TALLER if item.tall else 1) for item in visit.page.items if isinstance(item, Text)]

    ask(visit.start("magicians"), "cat", "yes")
    usual = sizes()
    visit.touch("menu", "settings", "rotation:180", "large_text:True", "undo", "undo")
    assert visit.window.display().rotation == 180
    assert all(large > small for large, small in zip(sizes(), usual, strict=True))
