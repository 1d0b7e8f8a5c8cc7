"""An input belongs to what was on the screen when it began."""

import pytest

from companion.core.sightings import CardObservation
from companion.games.magicians.rules.events import Answer
from companion.games.something_wild.rules.events import Play
from tests.support.commands import show


def played(visit):
    return [event.card for event in visit.host.journal.events if isinstance(event, Play)]


def answers(visit):
    return [event.yes for event in visit.host.journal.events if isinstance(event, Answer)]


@pytest.fixture
def wild(visit):
    show(visit.start("something-wild").touch("reveal:a:power-1").host, CardObservation("green-1"))
    visit.wait()
    return visit


@pytest.mark.parametrize("held", [0, 0.3])
def test_a_finger_on_undo_does_not_take_back_the_card_that_came_meanwhile(wild, held):
    point = wild.spot("undo")
    wild.window.finger_down(point)
    wild.wait(held)
    show(wild.host, CardObservation("blue-2"))
    wild.wait(held)
    wild.window.finger_up(point)
    assert played(wild) == ["green-1", "blue-2"]
    assert played(wild.touch("undo")) == ["green-1"]


def test_nor_does_a_press_that_reaches_the_screens_thread_after_the_card(wild):
    wild.pin("undo").drive_low()
    wild.clock.now += 0.02
    show(wild.host, CardObservation("blue-2"))
    wild.wait(0.02)
    assert played(wild) == ["green-1", "blue-2"]


def test_a_finger_on_a_menus_correction_does_nothing_once_the_game_has_gone_on(wild):
    wild.touch("menu", "group:players").wait()
    point = wild.spot("leave")
    wild.window.finger_down(point)
    show(wild.host, CardObservation("blue-2"))
    wild.window.finger_up(point)
    assert wild.host.journal.draft is None


@pytest.mark.parametrize("first", ["press_now", "touch_now"])
@pytest.mark.parametrize("second", ["press_now", "touch_now"])
def test_two_quick_inputs_on_a_dimmed_screen_only_wake_it(visit, first, second):
    visit.start("magicians").touch("stone:yellow", "ask:cat").wait(5 * 60 + 1)
    getattr(visit, first)("yes")
    visit.wait(0.15)
    getattr(visit, second)("no")
    assert (visit.kiosk.dimmer.dimmed, answers(visit)) == (False, [])
    assert answers(visit.press("no")) == [False]


def test_the_hand_that_wakes_the_screen_under_the_camera_does_not_also_answer(visit):
    visit.start("magicians").touch("stone:yellow", "ask:cat").wait(5 * 60 + 1)
    visit.kiosk.camera.note_motion()
    visit.wait(0.01)
    visit.press_now("yes")
    assert (visit.kiosk.dimmer.dimmed, answers(visit)) == (False, [])
