import pytest

from companion.games.magicians.rules.events import Answer
from tests.support.commands import choose
from tests.support.families import MagicianFamily, WildFamily

LAMPS = "[buttons]\nyes = 17\nno = 27\nundo = 22\n[lamps]\nyes = 5\nno = 6\nundo = 13"


def answers(visit):
    return [event for event in visit.host.journal.events if isinstance(event, Answer)]


def lit(visit):
    assert visit.page
    return {name for name, pin in visit.kiosk.preferences.settings.lamps.items() if visit.pins.pin(pin).state}


def test_a_lamp_is_lit_when_its_button_would_do_something(new_visit):
    visit = new_visit(LAMPS).start("magicians")
    assert lit(visit) == set()
    assert lit(visit.touch("stone:yellow")) == {"undo"}
    assert lit(visit.touch("ask:cat")) == {"yes", "no", "undo"}


def test_a_double_press_does_not_answer_the_next_prompt(visit):
    visit.start("magicians").touch("stone:pink", "cell:green:m1").press("yes")
    visit.touch("stone:pink").press("yes").touch("stone:blue").press("no")
    tokens = visit.game.players[visit.game.player].tokens
    visit.press("undo").press("no")
    visit.wait(0.2)
    visit.press_now("yes")
    assert (tokens, visit.host.journal.draft) == (1, None)
    assert visit.press("yes").host.journal.draft is not None


def test_a_bouncing_contact_presses_once(visit):
    visit.start("magicians").touch("stone:blue").press("no").touch("stone:blue").wait()
    for _bounce in range(4):
        visit.pin("undo").drive_low()
        visit.wait(0.003)
        visit.pin("undo").drive_high()
        visit.wait(0.003)
    assert len(visit.host.journal.events) == 2


def test_a_double_press_does_not_carry_over_to_the_next_screen(visit):
    visit.touch("game:magicians").press("yes").wait(0.2)
    visit.press_now("yes")
    assert "Set the table" in visit.words


def test_a_touch_answers_only_the_prompt_that_was_showing_when_it_began(visit):
    visit.start("magicians").touch("stone:green", "ask:cat").wait()
    point = visit.spot("no")
    visit.window.finger_down(point)
    visit.press("yes")
    choose(visit.host, "ask:hat", began=visit.clock.now + 1)
    visit.wait(2)
    visit.window.finger_up(point)
    assert [answer.about for answer in answers(visit)] == ["cat"]


def test_the_screen_dims_and_the_input_that_wakes_it_does_nothing_else(visit):
    visit.start("magicians").touch("stone:yellow", "ask:cat")
    for wake in (visit.touch, visit.press):
        visit.wait(5 * 60 + 1)
        assert visit.kiosk.dimmer.dimmed
        wake("yes")
        assert (visit.kiosk.dimmer.dimmed, answers(visit)) == (False, [])
    assert answers(visit.press("yes"))


def test_the_button_test_shows_each_press_and_lights_the_lamps_in_turn(new_visit):
    visit = new_visit(LAMPS).touch("settings", "doctor", "button-test")
    visit.press("undo", "no")
    assert [getattr(item, "picture", None) for item in visit.page.items].count("yes") == 2
    shown = []
    for _second in range(3):
        visit.wait(1)
        shown.append(lit(visit))
    assert sorted(shown, key=min) == [{"no"}, {"undo"}, {"yes"}]


@pytest.mark.parametrize(
    ("game", "seats", "family"), [("magicians", ["blue"], MagicianFamily), ("something-wild", [], WildFamily)]
)
def test_a_whole_game_is_set_up_and_played_by_four_buttons_alone(visit, game, seats, family):
    visit.window.finger_down = None
    visit.touch = lambda *keys: [visit.by_buttons(key) for key in visit.ways_to(keys)] and visit
    assert family(visit.start(game, *seats), seed=1).play().game.winner


def test_next_comes_to_the_answers_first_and_undo_only_takes_the_mark_away(visit):
    visit.start("magicians").touch("stone:blue").press("no", "next")
    assert visit.marked == visit.page.targets["stone:yellow"].rect
    visit.press("undo")
    assert (visit.marked, len(visit.host.journal.events)) == (None, 2)


def test_the_mark_does_not_outlive_its_question(visit):
    visit.start("magicians").press("next")
    choose(visit.host, "stone:pink", began=visit.clock.now + 1)
    assert visit.marked is None
    assert visit.press("yes").game.players["yellow"].tokens == 1


def test_a_held_next_runs_on(visit):
    visit.start("magicians").wait()
    visit.pin("next").drive_low()
    for _tick in range(4):
        visit.wait(0.31)
    assert visit.marked == visit.page.targets["stone:pink"].rect
