import subprocess
import sys
import time

import pytest
from gpiozero import Device

from companion.store.database import FILE
from tests.companion.store.tables import no_room
from tests.support.cable import Cable, until
from ui.games.magicians.screen import MagiciansScreen
from ui.screens.history import History


@pytest.mark.parametrize(
    ("fault", "told"), [("unplug", "No camera answers."), ("hang", "The camera has stopped sending pictures.")]
)
def test_the_game_goes_on_by_touch_without_its_camera_and_takes_it_back(new_visit, quick_feed, fault, told):
    cable = Cable()
    visit = new_visit(camera="0", opener=cable.open).start("magicians").touch("stone:green")
    visit.kiosk.start()
    assert until(visit, lambda: "show a question card" in visit.words)
    cable.plugged = fault != "unplug"
    if fault == "hang":
        cable.answers.clear()
    assert until(visit, lambda: "No camera" in visit.words)
    assert told in visit.touch("trouble").words
    visit.press("yes").touch("ask:cat").press("yes")
    cable.plugged = True
    cable.answers.set()
    assert until(visit, lambda: "show your second card" in visit.words and "No camera" not in visit.words)
    assert len(visit.host.journal.events) == 2


def test_the_kiosk_starts_with_its_camera_missing(new_visit, quick_feed):
    cable = Cable()
    cable.plugged = False
    visit = new_visit(camera="0", opener=cable.open)
    visit.kiosk.start()
    assert until(visit, lambda: "No camera" in visit.words)
    assert "roll and move. Which stone?" in visit.start("magicians").words


def test_a_stuck_button_is_named_and_ignored(visit):
    visit.start("magicians").pin("yes").drive_low()
    visit.touch("stone:yellow", "ask:cat").wait(11)
    assert "Stuck button" in visit.words
    visit.press("no").pin("yes").drive_high()
    visit.wait(2)
    assert (visit.host.journal.events[-1].yes, "Stuck button" in visit.words) == (False, False)


def test_a_chattering_button_stops_answering(visit):
    visit.start("magicians").touch("stone:blue").wait()
    for _closing in range(40):
        visit.press_now("no")
        visit.wait(0.06)
    assert "Stuck button" in visit.words
    visit.touch_now("stone:blue")
    for _closing in range(20):
        visit.press_now("no")
        visit.wait(0.06)
    assert "Green, will you swap?" in visit.words


def test_without_gpio_an_installed_kiosk_says_so_and_is_played_by_touch(new_visit, monkeypatch):
    monkeypatch.setenv("TABLE_COMPANION_APPLIANCE", "1")
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "none-such")
    monkeypatch.setattr(Device, "pin_factory", None)
    visit = new_visit(pin_factory=None).touch("trouble")
    assert "GPIO pins cannot be reached" in visit.words
    assert visit.touch("yes", "game:magicians", "yes", "yes", "stone:blue", "no").game.turn == "green"


def test_a_full_disk_is_shown_until_all_is_saved(new_visit):
    visit = new_visit().start("magicians")
    visit.kiosk.store.database.backups.wait()
    with no_room():
        visit.touch("stone:yellow", "ask:cat").press("yes").wait(10)
        assert "Not saved" in visit.words
    visit.wait(10)
    assert "Not saved" not in visit.words
    assert len(new_visit().host.journal.events) == 2


def test_a_damaged_database_is_told_of_and_the_backup_is_resumed(new_visit, tmp_path):
    visit = new_visit().start("magicians").touch("stone:pink", "menu", "home", "yes")
    visit.close()
    (tmp_path / FILE).write_bytes(b"scribble" * 900)
    visit = new_visit()
    visit.wait()
    assert "take a token or guess?" in visit.words
    assert "damaged" in visit.touch("trouble").words


def test_a_mistake_in_the_settings_is_named_and_the_kiosk_starts(new_visit):
    assert "rotation must be 0, 90, 180 or 270." in new_visit("rotation = 45").touch("trouble").words


def test_a_jump_of_the_clock_changes_neither_the_prompt_nor_which_game_is_the_latest(new_visit, monkeypatch):
    visit = new_visit().start("something-wild").touch("menu", "home")
    monkeypatch.setattr(time, "time", lambda: 0.0)
    assert "Green, roll" in visit.start("magicians").touch("stone:blue").press("no").words
    assert not visit.kiosk.dimmer.dimmed
    assert "Green, roll" in new_visit().words


@pytest.mark.parametrize("broken", [(History, "draw"), (History, "tick"), (History, "__init__")])
def test_when_a_screen_raises_the_game_goes_on(visit, monkeypatch, broken):
    visit.window.stack.strict = False
    monkeypatch.setattr(*broken, lambda *_args: 1 / 0)
    visit.start("magicians").touch("stone:pink", "menu", "history")
    assert "Put right" in visit.words
    assert "Something went wrong" in visit.touch("undo", "trouble").words
    assert visit.press("yes", "yes").game.players["yellow"].tokens == 1


def test_when_the_games_own_screen_raises_the_game_can_be_resumed(visit, monkeypatch):
    visit.window.stack.strict = False
    visit.start("magicians").touch("stone:pink")
    with monkeypatch.context() as patch:
        patch.setattr(MagiciansScreen, "draw", lambda *_args: 1 / 0)
        visit.window.stack.redraw()
        assert "Go on playing" in visit.words
        assert "Something went wrong" in visit.touch("trouble").words
    assert "take a token or guess?" in visit.press("yes", "yes").words


def test_a_second_kiosk_on_the_same_data_is_refused(tmp_path):
    script = (
        "import subprocess, sys, pathlib; from companion.store.lock import claim; claim(pathlib.Path(sys.argv[1]));"
        "sys.exit(subprocess.run([sys.executable, '-m', 'ui', '--data', sys.argv[1], '--camera', 'none']).returncode)"
    )
    run = subprocess.run(
        ["env", "SDL_VIDEODRIVER=offscreen", sys.executable, "-c", script, tmp_path],
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (run.returncode, "already" in run.stderr, "Traceback" in run.stderr) == (1, True, False)
