"""The counts on other people's photos, by the photos' own `score.py`. Skipped where the photos are absent."""

import runpy
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from types import SimpleNamespace

import pytest

import ui.cli.pictures  # noqa: F401  # Now, so that `cards` keeps the real `reader_of` while it is patched below.
from companion.vision.cards import CardReader
from ui.cli import main

PHOTOS = Path(__file__).resolve().parents[3].parent / "shared" / "photos"
pytestmark = pytest.mark.skipif(
    not (PHOTOS / "score.py").is_file(), reason="the real photos are not beside the checkout"
)
# The least right and sure. They leave room for another processor's rounding, and come to over 96 % and 85 % of 638.
TABLES = {
    "codenames": (141, 135),
    "felt-webcam": (79, 75),
    "iapr-overhead": (107, 105),
    "magic-alpha": (21, 20),
    "magic-playmat": (28, 28),
    "pokemon-scans": (2, 2),
    "set-hahn": (137, 131),
    "sueca-video": (9, 7),
    "uno-rows-whitened": (102, 91),
}


def in_this_process(*words):
    with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
        status = main(list(map(str, words)))
    return SimpleNamespace(returncode=status, stdout=out.getvalue(), stderr=err.getvalue())


@pytest.fixture(scope="module")
def score():
    scoring = runpy.run_path(str(PHOTOS / "score.py"))
    scoring["readings"].__globals__["run"] = in_this_process  # Starting Python for each card would take minutes.
    return SimpleNamespace(**scoring)


def folders(name):
    return sorted(folder for folder in (PHOTOS / name).iterdir() if folder.is_dir())


@pytest.mark.parametrize(("table", "right", "sure"), [(table, *counts) for table, counts in TABLES.items()])
def test_other_peoples_tables(score, monkeypatch, table, right, sure):
    # `teach` would compare each card with all before it, only to warn of lookalikes.
    monkeypatch.setattr("calibration.teaching_files.reader_of", lambda faces: CardReader())
    counts = score.cards(PHOTOS / "tables" / table)
    assert (counts["wrong"], counts["refused"]) == (0, 0)
    assert counts["right"] >= right and counts["sure"] >= sure


def test_other_peoples_dice(score):
    sets = {folder.name: score.dice(folder) for folder in folders("rolls")}
    counts = sum(sets.values(), Counter())
    from_above = counts - sets["roboflow-oblique"]
    assert counts["right"] >= 0.98 * counts["shown"] > 0
    assert from_above["sure"] >= 0.9 * from_above["shown"]
    assert counts["wrong"] == 0
    assert counts["phantom"] <= 3


def test_windows_of_dice(score):
    readings = score.readings("die", score.rows(PHOTOS / "dice" / "labels.csv"))
    outcomes = Counter((seen["pips"] == list(map(int, label)), seen["sure"]) for (_, label, _), seen in readings)
    assert outcomes[True, True] + outcomes[True, False] >= 480
    assert outcomes[True, True] >= 461
    assert outcomes[False, True] == 0


@pytest.mark.parametrize(
    ("taught", "shown", "sure"), [("cards-wall", "cards-dark", 36), ("cards-dark", "cards-wall", 36)]
)
def test_one_deck_taught_from_one_camera_and_read_from_another(score, tmp_path, taught, shown, sure):
    def is_taught(label):
        return not label.endswith("-0")

    for file, [label], _ in score.rows(PHOTOS / taught / "labels.csv"):
        assert not is_taught(label) or in_this_process("teach", "box", label, file, "--data", tmp_path).returncode == 0
    readings = score.readings("cards", score.rows(PHOTOS / shown / "labels.csv"), "--box", "box", "--data", tmp_path)
    counts = score.tally(readings, is_taught)
    assert (counts["right"], counts["wrong"]) == (36, 0)
    assert counts["sure"] >= sure
