"""The CPU time of `watch` on one scene, on one thread, beside a checkout of an earlier release in the same run."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parents[1]
_ONE_THREAD = {
    "OPENCV_FOR_THREADS_NUM": "1",
    "OPENCV_FFMPEG_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
# Runs the command of the checkout that it is started in. Its last line has the seconds, in all and of each reader.
_TIMED = """
import json, sys, time
from companion.vision.cards import CardReader
from companion.vision.printed.reader import PrintReader
from ui.cli import main
seconds = {"print": 0, "cards": 0}
def timed(name, read):
    def call(*given, **named):
        start = time.process_time()
        result = read(*given, **named)
        seconds[name] += time.process_time() - start
        return result
    return call
PrintReader.read, PrintReader.read_face = timed("print", PrintReader.read), timed("print", PrintReader.read_face)
CardReader.read, CardReader.read_face = timed("cards", CardReader.read), timed("cards", CardReader.read_face)
status = main(sys.argv[1:])
print(json.dumps({"all": time.process_time(), **seconds}))
sys.exit(status)
"""


def seconds(checkout: Path, scene: Path) -> dict[str, float]:
    """In all, start-up included, and of reading print and of finding and matching cards."""

    def run(*words: object) -> dict[str, float]:
        command = [sys.executable, "-c", _TIMED, *map(str, words), "--data", data]
        settings = os.environ | _ONE_THREAD | {"PYTHONPATH": str(checkout)}
        done = subprocess.run(command, cwd=checkout, env=settings, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"{words[0]} failed in {checkout}: {done.stderr.strip()}")
        return dict(json.loads(done.stdout.splitlines()[-1]))

    zones = json.loads((scene / "scene.json").read_text(encoding="utf-8"))["zones"]
    options = ["--box", "box", "--record", scene / "game.jsonl", *(word for zone in zones for word in ("--zone", zone))]
    with tempfile.TemporaryDirectory() as data:
        run("import-box", scene / "box.tcbox")
        return run("watch", scene / "table.mp4", *options, "--json")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.watch_time", description=__doc__)
    parser.add_argument("--release", type=Path, required=True, help="a checkout of the release")
    parser.add_argument("--rounds", type=int, default=1, help="how often each is timed; the quickest counts")
    parser.add_argument("scene", type=Path, help="a folder such as scenes/whole-game-2, with its scene.json")
    options = parser.parse_args()
    scene, release = options.scene.resolve(), options.release.resolve()
    if not (scene / "scene.json").is_file() or not (release / "ui").is_dir():
        parser.error(f"{scene} must hold a scene, and {release} a checkout")
    timed = [(seconds(HERE, scene), seconds(release, scene)) for _ in range(options.rounds)]
    now, then = (min(rounds, key=lambda one: one["all"]) for rounds in zip(*timed, strict=True))
    for part in now:
        ratio = f"{now[part] / then[part]:.2f}" if then[part] else "no ratio"
        print(f"{part}: {now[part]:.1f} s over the release's {then[part]:.1f} s: {ratio}")


if __name__ == "__main__":
    main()
