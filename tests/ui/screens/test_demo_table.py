from random import Random

import pytest

from companion.games.magicians.prompts.drafts import Asking
from companion.games.something_wild.rules.events import Play
from ui.screens.demo_table import PATIENCE, DemoTableScreen


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("ui.parts.demo_table.Random", lambda _seed: Random(1))


def watch(visit, frames=12):
    for _frame in range(frames):
        visit.kiosk.camera.watcher.loop.step(visit.kiosk.camera.table.read())
        visit.wait(0.4)


def do(visit, stem):
    key = next(key for key in visit.touch("table").page.targets if key.startswith(stem))
    watch(visit.touch(key))
    assert not isinstance(visit.window.screen, DemoTableScreen)
    return key


def test_a_newcomer_turns_up_a_power_and_plays_and_the_table_follows_undo_and_touch(new_visit):
    visit = new_visit(camera="demo").start("something-wild")
    table = visit.kiosk.camera.table
    watch(visit)
    do(visit, "reveal")
    bare = table.read()
    assert table.read() is bare
    card = do(visit, "play:").removeprefix("play:")
    assert [event.card for event in visit.host.journal.events if isinstance(event, Play)] == [card]
    watch(visit.press("undo"))
    assert (table.read() == bare).all()
    watch(visit.press("yes").touch("pick:red-5"))
    assert (table.read() != bare).any() and visit.host.refusal is None
    assert [event.card for event in visit.host.journal.events if isinstance(event, Play)] == ["red-5"]


def test_a_newcomer_rolls_and_draws_and_hears_what_the_hidden_magician_says(new_visit):
    visit = new_visit(camera="demo").start("magicians")
    watch(visit)
    do(visit, "roll")
    assert visit.game.pips
    visit.press("undo").touch("stone:green")
    while not isinstance(visit.host.journal.draft, Asking):
        do(visit, "draw") if visit.game.questions else visit.touch("stone:green")
    assert f"{visit.game.name(visit.host.prompt.who)}’s hidden magician says" in visit.touch("table").words


def test_the_screen_goes_back_even_if_the_camera_reads_nothing(new_visit):
    visit = new_visit(camera="demo").start("magicians").touch("table", "roll")
    visit.wait(PATIENCE)
    assert not isinstance(visit.window.screen, DemoTableScreen)
