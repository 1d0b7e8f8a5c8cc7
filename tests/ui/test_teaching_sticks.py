"""Boxes on USB sticks."""

import os
from contextlib import closing

import pytest

from calibration.games.something_wild import WildSet
from calibration.teaching_files import faces_of, reader_of
from tests.support.teaching_table import POWERS, Table, new_box, power_keys, rest, suit
from tests.support.visit import Visit


@pytest.fixture
def stick(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("stick")
    monkeypatch.setattr("ui.screens.sticks.sticks", lambda: [folder] if folder.exists() else [])
    return folder


def export(visit):
    return rest(rest(visit.touch("export")).press("yes"))


def test_an_exported_box_reads_the_same_in_an_empty_data_folder(new_visit, stick, tmp_path_factory, illegible):
    table = Table(visit := new_box(new_visit(camera="0"), "something-wild").touch("cards"))
    table.lay(suit("green")).press("yes", "no").touch("powers")
    rest(table.lay(["p0"]).press("yes").touch(*power_keys(POWERS["p0"])))
    assert "The box is on the stick" in export(visit).words
    frame = table.lay(["green-7", "p0", "red-7", "green-2"], seed=5).kiosk.camera.feed.latest

    def readings(store):
        cards = sorted(reader_of(faces_of(store, "Our box")).read(frame), key=lambda card: card.corners[0][0])
        return [(card.label, card.corners) for card in cards if card.sure]

    with closing(Visit(tmp_path_factory.mktemp("empty"))) as friend:
        assert "9 of 45" in rest(rest(friend.touch("boxes", "import")).touch("file:0")).words
        assert friend.kiosk.store.boxes.get("Our box") == visit.kiosk.store.boxes.get("Our box")
        assert (there := readings(friend.kiosk.store)) == readings(visit.kiosk.store)
        assert [label for label, _corners in there] == ["green-7", "power-1", "green-2"]


def test_a_box_name_is_never_a_path_and_no_file_is_overwritten(visit, stick):
    WildSet(visit.kiosk.store, "../a:b")
    export(export(visit.touch("boxes", "box:../a:b")).press("yes"))
    assert sorted(file.name for file in stick.iterdir()) == ["___a_b (2).tcbox", "___a_b.tcbox"]


def test_a_damaged_file_is_refused_with_the_cause_and_changes_nothing(visit, stick):
    (stick / "boxes").mkdir()
    (stick / "boxes" / os.fsdecode(b"bad\xff.TCBOX")).write_text("no box")
    (stick / "._hidden.tcbox").write_text("")
    before = visit.kiosk.store.boxes.all()
    assert "bad?" in rest(visit.touch("boxes", "import")).words and "file:1" not in visit.page.targets
    assert "It is not a box file." in rest(visit.touch("file:0")).words
    assert visit.kiosk.store.boxes.all() == before


def test_a_stick_that_is_pulled_out_is_told_of_and_waited_for(visit, stick):
    rest(new_box(visit, "magicians").touch("export"))
    stick.rmdir()
    visit.window.press("yes")
    assert "Cannot write" in rest(visit).words
    assert "Plug in a USB stick" in rest(visit.press("yes")).words
