"""Recording the table, copying that to a stick, and following it again with `watch`."""

import json
from random import Random

import pytest

from calibration.demo_cards import demo_face
from companion.core.box import Box
from companion.core.journal import Journal
from companion.core.notes import ON_EVENT, NoteKey
from companion.core.seats import Seat
from companion.core.table import ONE_SPOT
from companion.demo_table.drawn_table import DrawnTable
from companion.demo_table.table_top import TableTop
from companion.games.catalog import DEMO_BOXES, GAMES
from companion.games.magicians.rules.box import Stone
from companion.games.magicians.rules.events import Land, Take
from companion.games.something_wild.rules.events import Reveal
from companion.vision.pictures import encode
from tests.support.cable import Cable
from tests.support.layouts import ready_layout
from tests.support.table_light import Light
from ui.cli import main
from ui.screens.work import finish_work
from ui.toolkit.page import Panel

YELLOW, GREEN = Seat.YELLOW, Seat.GREEN
CARDS = ("red-4", "blue-1", "yellow-7")


@pytest.fixture
def stick(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("stick")
    monkeypatch.setattr("ui.screens.sticks.sticks", lambda: [folder])
    return folder


def play(visit, box, *events):
    ruleset = GAMES[box.game]
    journal = Journal(ruleset, ruleset.new_header([box], players=(YELLOW, GREEN)))
    for event in events:
        journal.act([event])
    visit.window.stack.play(journal)
    return visit


def film(visit, frame, seconds=1.5):
    for _frame in range(round(seconds / 0.3)):
        visit.kiosk.camera.watcher.loop.step(frame)
        visit.wait(0.3)


def turn_on(visit):
    return visit.touch("menu", "settings", "recording").press("yes", "yes").touch("undo", "undo")


def rest(visit):
    for _job in range(2):
        finish_work()
        visit.wait()
    return visit


def copy_to_the_stick(visit):
    return rest(rest(visit.touch("menu", "settings", "recording", "recording:save")).press("yes"))


def is_marked(visit):
    last = visit.page.items[-1]
    return isinstance(last, Panel) and last.rim > 0 and last.rect == visit.page.area


def test_nothing_is_filmed_until_the_warning_has_had_a_yes_and_then_every_screen_shows_it(new_visit):
    visit = play(new_visit(camera="0"), DEMO_BOXES["demo-magicians"])
    recorder = visit.kiosk.camera.recorder
    assert "may film hands" in visit.touch("menu", "settings", "recording").words and "150 MB" in visit.words
    film(visit.press("no").touch("undo", "undo"), Cable().picture)
    assert recorder.recording() is None and not is_marked(visit) and "Recording" not in visit.words
    film(turn_on(visit), Cable().picture)
    assert recorder.recording() is not None and is_marked(visit) and "Recording" in visit.words
    assert is_marked(visit.touch("menu")) and is_marked(visit.touch("settings"))
    visit.touch("recording", "recording:off")
    assert recorder.recording() is None and not is_marked(visit)


def test_recording_is_off_again_after_a_restart(new_visit):
    turn_on(play(new_visit(camera="0"), DEMO_BOXES["demo-magicians"]))
    assert not new_visit(camera="0").kiosk.camera.recorder.on


def test_watch_follows_a_recording_to_where_the_kiosk_came(new_visit, stick, capsys, tmp_path_factory):
    visit, layout, forest = new_visit(camera="0"), ready_layout("something-wild"), DEMO_BOXES["demo-forest"]
    faces = {label: demo_face(forest.name, label) for label in CARDS}
    visit.kiosk.store.boxes.save(
        own := Box("Ours", forest.game, forest.contents), [(k, encode(f)) for k, f in faces.items()]
    )
    visit.kiosk.store.layouts.save(forest.game, layout)
    top = TableTop(DrawnTable(), layout, Random(1))
    light = Light(Random(1), top.scene.size, even=True)

    def lay(zone, *labels):
        top.set_row(zone, {label: faces[label] for label in labels})
        film(visit, light.frame(top.scene.picture()))

    play(visit, own, Reveal("a:power-1"))
    lay(0)
    lay(0, "red-4")
    turn_on(visit)
    lay(0, "red-4")
    lay(2, "blue-1")
    lay(0, "red-4", "yellow-7")
    assert "The recording is on the stick" in copy_to_the_stick(visit).words

    (folder,), elsewhere = stick.iterdir(), tmp_path_factory.mktemp("elsewhere")
    assert main(["watch", str(folder), "--json", "--data", str(elsewhere)]) == 0
    *lines, last = map(json.loads, capsys.readouterr().out.splitlines())
    assert [line["card"] for line in lines if "card" in line] == ["blue-1", "yellow-7"]
    assert last == {"standing": visit.host.journal.record().summary(), "agrees": True}
    assert last["standing"]["players"]["yellow"]["table"] == ["red-4", "yellow-7"]
    assert not list(elsewhere.iterdir())


def test_a_recording_holds_no_private_note(new_visit, stick):
    visit = play(new_visit(camera="0"), DEMO_BOXES["demo-magicians"], Land(YELLOW, Stone.YELLOW), Take(YELLOW, GREEN))
    visit.host.journal.notes[NoteKey(YELLOW, ON_EVENT, 2, GREEN)] = "m3"
    film(turn_on(visit), Cable().picture)
    copy_to_the_stick(visit)
    takes = [line for file in stick.glob("*/*.jsonl") for line in file.read_text().splitlines() if '"take"' in line]
    assert [json.loads(line) for line in takes] == [{"event": "take", "player": "yellow", "target": "green"}] * 2


def test_a_stick_that_is_pulled_out_loses_nothing(new_visit, stick):
    visit = play(new_visit(camera="0"), DEMO_BOXES["demo-magicians"])
    film(turn_on(visit), Cable().picture)
    rest(visit.touch("menu", "settings", "recording", "recording:save"))
    stick.rmdir()
    assert "Cannot write" in rest(visit.press("yes")).words
    assert visit.kiosk.camera.recorder.recording().layout == ONE_SPOT
