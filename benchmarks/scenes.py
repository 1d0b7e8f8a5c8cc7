"""What a frame of a scene and an idle kiosk cost, against the kiosk as it was before it had scenes.

Usage: python -m benchmarks.scenes [--only frames|idle], in a clone that has that commit.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path
from statistics import median

from benchmarks.soak import kiosk
from tests.ui import scene_tour
from tests.ui.render_screens import Photographer, every_screen
from ui.toolkit.animation import length
from ui.toolkit.page import Animation

BASELINE = "5520e6f"
FRAMES_A_SECOND = 30
ROUNDS, SECONDS = 4, 10  # Of idling, the two kiosks side by side.
REDRAW = """
import sys, pathlib
from benchmarks.trays import played, redraw_times
print(redraw_times(played(pathlib.Path(sys.argv[1]), 0)[0])[1])
"""
MID_GAME = """
import sys, pathlib
from tests.support.visit import Visit
Visit(pathlib.Path(sys.argv[1])).start("magicians", "blue", "red").touch("stone:yellow", "ask:cat").close()
"""


def run(tree, program, data):
    data.mkdir()
    return subprocess.run([sys.executable, "-c", program, data], cwd=tree, check=True, stdout=subprocess.PIPE).stdout


def frame_times(photographer, visit, seconds):
    """The first includes laying out the page. Each includes Kivy's drawing, as a redraw does."""
    from kivy.clock import Clock
    from kivy.graphics.opengl import glFinish

    times = []
    for frame in range(round(seconds * FRAMES_A_SECOND)):
        began = time.process_time()
        visit.wait(0)
        if not frame:
            visit.window.stack.redraw()
            photographer.painter.paint(visit.page, animate=False)
        photographer.painter.advance(visit.window.screen.show.began + frame / FRAMES_A_SECOND)
        Clock.tick()
        Clock.tick_draw()
        photographer.buffer.ask_update()
        photographer.buffer.draw()
        glFinish()
        times.append(1000 * (time.process_time() - began))
    return times


def frames(folder, old):
    redraw = float(run(old, REDRAW, folder / "redraw"))
    print(f"A redraw at {BASELINE}, with its textures cached: {redraw:.1f} ms")
    photographer, worst = Photographer((800, 480)), 0
    for name, visit in every_screen(folder, "en", scene_tour.MOMENTS):
        (scene,) = [item for item in visit.page.items if isinstance(item, Animation)]
        visit.watching, visit.page.items[:] = True, []
        photographer.paint(visit)  # The game's backdrop is there before its first scene.
        new, cached = (frame_times(photographer, visit, length(scene.actors)) for _pass in range(2))
        worst = max(worst, median(cached))
        print(
            f"{name}: median {median(cached):.1f} ms, slowest {max(cached):.1f};"
            f" while its pictures are first drawn, the slowest {max(new):.1f}"
        )
    print(f"A frame of the dearest scene costs {worst / redraw:.2f} of a redraw")


def cpu_seconds(process):
    """Of all its threads, to the nanosecond."""
    return sum(int(task.read_text().split()[0]) for task in Path(f"/proc/{process.pid}/task").glob("*/schedstat")) / 1e9


def idle(folder, old):
    """The real command in mid-game, with no camera."""
    run(old, MID_GAME, folder / "old")
    run(Path.cwd(), MID_GAME, folder / "new")
    with kiosk(folder / "new", "none") as new, chdir(old), kiosk(folder / "old", "none") as before:
        time.sleep(SECONDS)
        rounds = []
        for _round in range(ROUNDS):
            began = cpu_seconds(before), cpu_seconds(new)
            time.sleep(SECONDS)
            rounds.append(((cpu_seconds(before) - began[0]) / SECONDS, (cpu_seconds(new) - began[1]) / SECONDS))
    then, now = (median(shares) for shares in zip(*rounds, strict=True))
    print(f"Idle: {now:.2%} of a core, and {then:.2%} at {BASELINE}; ratio {now / then:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["frames", "idle"])
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as old:
        tree = subprocess.run(["git", "archive", BASELINE], check=True, stdout=subprocess.PIPE).stdout
        subprocess.run(["tar", "-x", "-C", old], input=tree, check=True)
        for measure in (idle, frames):
            if only in (None, measure.__name__):
                measure(Path(data), old)


if __name__ == "__main__":
    main()
