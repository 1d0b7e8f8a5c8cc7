"""`watch`, on short drawn videos."""

import json
from pathlib import Path
from random import Random

import cv2
import numpy as np
import pytest

from companion.demo_table.drawn_table import DiePiece, DrawnTable
from tests.support.table_light import Light
from ui.cli import main

HEADER = {"format": 1, "game": "magicians", "players": ["yellow", "green"], "boxes": ["demo-magicians"]}
HEADER["magicians"] = [f"m{number}" for number in range(1, 9)]


def film(name, *seconds):
    """Each second has its dice, as pips and how far across they lie."""
    scene = DrawnTable(size=(480, 270))
    light = Light(Random(1), scene.size, even=True)
    writer = cv2.VideoWriter(name, cv2.VideoWriter.fourcc(*"MJPG"), 12, scene.size)
    for dice in seconds:
        scene.pieces.clear()
        scene.pieces.update({x: DiePiece(pips, (x, 130), 36, 7, x) for pips, x in dice})
        for _frame in range(12):
            writer.write(light.frame(scene.picture()))
    writer.release()
    return name


@pytest.fixture
def watch(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.jsonl").write_text(json.dumps(HEADER))

    def run(*words, status=0):
        assert main(["watch", *words, "--json", "--data", "data"]) == status
        out, err = capsys.readouterr()
        assert not Path("data").exists()
        return [json.loads(line) for line in out.splitlines()] if status == 0 else out + err

    return run


def test_a_roll_is_reported_by_the_videos_clock_and_the_die_from_the_start_is_not(watch):
    (line,) = watch(film("rolls.avi", [(2, 100)], [], [(3, 300)]))
    assert (line["roll"], line["sure"]) == (3, True) and 2 < line["t"] <= 2.7


def test_only_the_zone_is_watched(watch):
    lines = watch(film("rolls.avi", [], [(2, 100)], [(3, 350)]), "--zone", "die=0,0,0.5,1")
    assert [line["roll"] for line in lines] == [2]


def test_with_a_record_the_roll_is_entered_and_the_standing_follows(watch):
    roll, entered, last = watch(film("rolls.avi", [(2, 100)], [], [(3, 300)]), "--record", "game.jsonl")
    assert entered == {"t": roll["t"], "event": {"event": "roll", "player": "yellow", "pips": 3}}
    assert last["standing"]["turn"] == "yellow" and last["agrees"]


def test_two_dice_are_one_question(watch):
    roll, question, last = watch(film("two.avi", [], [(2, 100), (5, 300)]), "--record", "game.jsonl")
    assert (roll["roll"], roll["others"], roll["sure"]) == (2, [5], False)
    assert question["asks"] and not last["agrees"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["game.jsonl"], "not a video"),
        (["empty.mp4"], "it is empty"),
        (["picture.png"], "is a picture"),
        (["."], "is a folder"),
        (["nowhere.mp4"], "No such file"),
        (["one.avi", "--zone", "die=0.5,0,1.2,1"], "outside the frame"),
        (["one.avi", "--zone", "die=nan,0,1,1"], "outside the frame"),
        (["one.avi", "--zone", "die=0.5,0,0.5,1"], "is empty"),
        (["one.avi", "--box", "nobodys"], "no box"),
        (["one.avi", "--record", "game.jsonl", "--box", "demo-sea"], "another game"),
        (["one.avi", "--record", "empty.mp4"], "record is empty"),
    ],
)
def test_bad_input_is_refused_with_its_cause(watch, words, cause):
    Path("empty.mp4").touch()
    cv2.imwrite("picture.png", np.zeros((20, 20, 3), np.uint8))
    film("one.avi", [])
    assert cause in watch(*words, status=1)


@pytest.mark.parametrize("zone", ["die", "table=0,0,1,1", "die=0,0,1", "die=a,b,c,d"])
def test_a_zone_that_is_miswritten_is_a_wrong_call(watch, zone):
    assert "is not a zone" in watch("one.avi", "--zone", zone, status=2)


def test_a_recording_of_format_1_is_followed(watch):
    *lines, last = watch(str(Path(__file__).parents[1] / "fixtures" / "recording-1"))
    assert [line["event"]["pips"] for line in lines if "event" in line] == [5] and last["agrees"]
