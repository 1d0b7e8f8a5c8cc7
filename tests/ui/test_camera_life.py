"""The camera's life cycle, with the kiosk's threads running."""

import threading
from itertools import count

import numpy as np
import pytest

from companion.core.box import Box
from companion.core.table import ONE_SPOT
from companion.games.magicians.rules.events import Roll
from companion.store.database import Database
from companion.tracking.readers import Readers
from companion.tracking.straightening import thumbnail
from companion.vision.die import DieSighting
from companion.vision.die_nets import Spot
from companion.vision.pictures import encode
from tests.support.boxes import add_pictures
from tests.support.cable import Cable, until
from tests.support.teaching_table import rest

pytestmark = pytest.mark.usefixtures("quick_feed")


@pytest.fixture
def store_threads(monkeypatch):
    """Each thread that has read or written the kiosk's own database."""
    threads = set()

    def spy(method):
        def spied(database, *arguments, **keywords):
            if database.forgiving:
                threads.add(threading.current_thread())
            return method(database, *arguments, **keywords)

        return spied

    for name in ("read", "write", "writing", "catch_up"):
        monkeypatch.setattr(Database, name, spy(getattr(Database, name)))
    return threads


def hurried(visit, happened):
    return until(visit, lambda: visit.wait(0.2) or happened())


def own_game(new_visit, cable):
    visit = new_visit(camera="0", opener=cable.open).start("magicians", before=("box", "new-box"))
    visit.kiosk.start()
    return visit


def test_the_cameras_thread_learns_a_new_card_without_touching_the_store(new_visit, store_threads, monkeypatch):
    learnt, frames, learn = [], count(), Readers.learn
    monkeypatch.setattr(Readers, "learn", lambda self, faces: learnt.append(faces.pictures) or learn(self, faces))
    visit = own_game(new_visit, Cable())
    assert hurried(visit, lambda: len(learnt) > 10 and next(frames) > 10)
    face = np.random.default_rng(0).integers(0, 255, (88, 63, 3), np.uint8)
    add_pictures(visit.kiosk.store.boxes, "Our box", [("cat", encode(face))])
    assert hurried(visit, lambda: learnt[-1])
    assert store_threads == {threading.current_thread()}


def test_a_box_goes_to_a_stick_and_back_without_the_worker_touching_the_store(visit, store_threads, monkeypatch):
    (stick := visit.data / "stick").mkdir()
    monkeypatch.setattr("ui.screens.sticks.sticks", lambda: [stick])
    visit.kiosk.store.boxes.save(Box("Ours", "magicians"))
    rest(rest(visit.touch("boxes", "box:Ours", "export")).press("yes")).press("yes").touch("delete").press("yes")
    assert "Ours" not in visit.kiosk.store.boxes.all()
    rest(rest(visit.touch("import")).touch("file:0"))
    assert "Ours" in visit.kiosk.store.boxes.all()
    assert store_threads == {threading.current_thread()}


@pytest.mark.parametrize("broken", ["die", "cards", "learn"])
def test_a_reader_that_keeps_raising_is_shown_and_the_game_goes_on_by_touch(new_visit, monkeypatch, broken):
    def four_in_the_middle(_readers, picture):
        return [DieSighting(Spot(complex(*picture.shape[1::-1]) / 2, 20, 0), 1, (0, 0, 0, 1, 0, 0), clear=True)]

    monkeypatch.setattr(Readers, "die", four_in_the_middle)
    with monkeypatch.context() as patch:
        patch.setattr(Readers, broken, lambda *_args: 1 / 0)
        visit = own_game(new_visit, Cable())
        assert hurried(visit, lambda: "Cannot see" in visit.words and "roll and move. Which stone?" in visit.words)
        assert "pictures cannot be read" in visit.touch("trouble").words
        assert "Green, roll and move" in visit.press("yes").touch("stone:blue").press("no").words
    # Nothing has moved on the table, and it is read all the same once the reader works.
    assert hurried(visit, lambda: "Cannot see" not in visit.words and Roll("green", 4) in visit.host.journal.events)


def test_one_frame_that_cannot_be_read_alarms_nobody(new_visit, monkeypatch):
    visit, reads = new_visit(camera="0").start("magicians", before=("box", "new-box")), count()
    monkeypatch.setattr(Readers, "cards", lambda *_args: [] if next(reads) else 1 / 0)
    loop, frame = visit.kiosk.camera.watcher.loop, Cable().picture
    loop.step(frame)
    visit.wait()
    with pytest.raises(ZeroDivisionError):
        loop.step(frame)
    for _frame in range(5):
        visit.wait()
        assert "Yellow, roll the die" in visit.words
        loop.step(frame)
    assert next(reads) == 3  # The one that raised, the one in its place, and the recheck.


def test_a_camera_that_is_changed_in_mid_game_is_locked_like_the_first(new_visit):
    cables = {"0": Cable(), "1": Cable()}
    visit = new_visit(camera="0", opener=lambda source: cables[source])
    visit.kiosk.store.layouts.save("magicians", ONE_SPOT, thumbnail(cables["0"].picture))
    visit.start("magicians", before=("box", "new-box")).kiosk.start()
    assert until(visit, lambda: cables["0"].locked)
    visit.kiosk.preferences.set("camera", "1")
    assert until(visit, lambda: cables["1"].locked and not cables["0"].locked)


@pytest.mark.parametrize("first", ["0", "demo"])
def test_a_camera_that_is_put_away_stops_listening_to_the_game(new_visit, first):
    visit = new_visit(camera=first).start("magicians")
    listeners = len(visit.host.listeners)
    for source in ("demo", "none", "1", "demo", first):
        visit.kiosk.preferences.set("camera", source)
    assert len(visit.host.listeners) == listeners
