"""The filmed scenes and the real video of a board, by their own checks. Skipped where they are absent.

The two whole games take a minute together, so they are left to the benchmarks.
"""

import json
import runpy
import subprocess
from pathlib import Path

import pytest

from ui.cli import main

SHARED = Path(__file__).resolve().parents[2] / "shared"
SCENES = (
    "plain-round",
    "drawn-by-hand",
    "sun-comes-and-goes",
    "hands-face-down",
    "fan-held-still",
    "score-from-a-fan",
    "lamp-at-dusk",
    "taken-back",
    "swap-in-place",
    "scored-from-the-hand",
    "figure-taken-wrongly",
    "figure-put-back",
    "onto-yellow",
    "onto-green",
    "onto-pink",
    "blue-stones",
)

pytestmark = pytest.mark.skipif(not (SHARED / "scenes").is_dir(), reason="the scenes are not beside the checkout")


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch, capsys):
    """The checks start the command anew for each step, and loading its readers takes longer than some scenes."""

    def run(words, **_options):
        status, (out, err) = main([str(word) for word in words[1:]]), capsys.readouterr()
        return subprocess.CompletedProcess(words, status, out, err)

    monkeypatch.setattr(subprocess, "run", run)


@pytest.mark.parametrize("scene", SCENES)
def test_a_scene_holds(scene):
    assert runpy.run_path(SHARED / "scenes/check.py")["faults"](SHARED / "scenes" / scene) == []


def test_the_moves_on_a_real_board_are_found():
    count = runpy.run_path(SHARED / "photos/pieces.py")["count"]()
    assert count["found"] >= 12 and count["others"] <= 2, json.dumps(count)
