import json

import numpy as np
import pytest

from calibration.box_file import export_box, import_box
from calibration.demo_cards import demo_face
from companion.core.seats import Seat
from companion.demo_table.drawn_table import CardPiece
from tests.support.race import ZONES, Points, plugged_in
from tests.support.teaching_table import Table, new_box
from tests.ui.page_checks import faults
from ui import cli
from ui.games.catalog import all_pictures
from ui.toolkit.page import Image


@pytest.fixture(autouse=True)
def race():
    with plugged_in():
        yield


def watch(visit):
    camera = visit.kiosk.camera
    for _frame in range(8):
        camera.watcher.loop.step(camera.table.read())
        visit.wait(0.4)
    return visit


def on_the_table(visit, key):
    return watch(watch(visit).touch("table", key))


def test_it_is_seated_followed_by_the_camera_undone_and_resumed(new_visit):
    visit = new_visit(camera="demo", seed=1).start("race", "blue")
    assert "Yellow, race on" in visit.words
    on_the_table(on_the_table(visit, "roll:4"), "star")
    assert visit.host.journal.events == [Points(Seat.YELLOW, 4), Points(Seat.GREEN, 5)]
    assert "4 – 5 – 0" in visit.words

    assert "4 – 0 – 0" in watch(visit.press("undo")).words

    visit = new_visit(camera="demo", seed=1)
    assert "4 – 0 – 0" in visit.words and "Green, race on" in visit.words
    visit.touch("redo", "die:1")
    assert "10 – 5 – 1" in on_the_table(visit, "roll:6").words
    assert "Yellow is home" in visit.touch("die:1", "die:1", "die:2").words


def test_its_secret_face_goes_no_further_than_the_reader(new_visit):
    visit = on_the_table(new_visit(camera="demo", seed=1).start("race"), "moon")
    (card,) = visit.kiosk.camera.watcher.loop.job.tracker.snapshots[ZONES[1]].cards
    assert (card.label, card.face.any(), visit.host.journal.events) == ("back", False, [])


def test_its_record_is_exported_and_replayed(visit, capsys):
    visit.start("race").touch("die:3", "die:6")
    assert cli.main(["export", "--data", str(visit.data)]) == 0
    (record := visit.data / "game.jsonl").write_text(capsys.readouterr().out)
    assert cli.main(["replay", str(record), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["points"] == {"yellow": 3, "green": 6}


def test_its_table_is_set_up_and_its_box_taught_and_carried(new_visit):
    visit = new_box(new_visit(camera="0"), "race")
    table = Table(visit)
    table.scene.pieces["star"] = CardPiece(demo_face("demo-race", "star"), (250, 270), 200)
    table.show().touch("table", "yes")
    assert "Bonus" in table.show().words
    visit.touch("yes", "yes", "star")
    table.show().press("yes")
    store = visit.kiosk.store
    assert store.layouts.load("race").zones == ZONES
    export_box(store, "Our box", visit.data / "race.tcbox")
    assert store.boxes.labels(import_box(store, visit.data / "race.tcbox", "Copy").name) == {"star": 1}


def test_the_shared_screens_show_it_whole(visit):
    pictures = all_pictures()
    for key in ("games", "undo", "game:race", "yes", "yes", "die:2", "rule", "yes", "menu", "history"):
        assert faults(visit.touch(key).page) == [], key
        for image in (item for item in visit.page.items if isinstance(item, Image)):
            assert np.asarray(pictures.draw(image.picture, 40, 40)).any(), image.picture
    assert "+2" in visit.words
