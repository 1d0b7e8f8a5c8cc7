"""How well and how fast the die is read, on rendered pictures and, with --photos, on real ones."""

import argparse
import resource
import runpy
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from calibration.labels import load_labels
from companion.vision.die import DieReader
from companion.vision.readings import DieReading, Picture
from training.die.trials import KINDS, Trial, tally, whole_frame, zone

SEED = 2_000_000  # Neither training nor validation has seen these pictures.
ROUNDS = 5
BATCH = 25


def _milliseconds(read: Callable[[Picture], object], trials: list[Trial]) -> float:
    start = time.process_time()
    for trial in trials:
        read(trial.picture)
    return (time.process_time() - start) * 1000 / len(trials)


def real(reader: DieReader, photos: Path) -> None:
    blob_pips = runpy.run_path(str(photos / "baselines.py"))["blob_pips"]
    labelled = load_labels(photos / "dice" / "labels.csv")
    trials = [Trial(cv2.imread(str(row.file)), row.pips()) for row in labelled]
    print("Real photos")
    for name, part in (("all", trials), ("even files", trials[::2]), ("odd files, held out", trials[1::2])):
        print(f"  {name:24}", tally(part, reader.read))
    blobs = tally(trials, lambda picture: DieReading(tuple(blob_pips(picture)), sure=False))
    print(f"  blob baseline: right {blobs.right} ({blobs.right / blobs.count:.1%})")
    for row, trial in zip(labelled, trials, strict=True):
        if (reading := reader.read(trial.picture)).sure and reading.pips != trial.pips:
            print(f"  wrong while sure: {row.file.name} is labelled {trial.pips} and reads {reading.pips}")
    cards = [
        Trial(cv2.imread(str(row.file)), ()) for path in photos.glob("cards-*/labels.csv") for row in load_labels(path)
    ]
    if cards:
        print(f"  {'cards, no die':24}", tally(cards, reader.read))
    # Short turns, so that a machine whose speed drifts is as fast for one reader as for the other.
    batches = [trials[start : start + BATCH] for start in range(0, len(trials), BATCH)] * ROUNDS
    turns = [(_milliseconds(reader.read, batch), _milliseconds(blob_pips, batch)) for batch in batches]
    ours, theirs = np.average(turns, 0, [len(batch) for batch in batches])
    print(f"  a window: {ours:.2f} ms, the blob baseline {theirs:.2f} ms, ratio {ours / theirs:.2f}")


def simulated(reader: DieReader, count: int) -> None:
    rng = np.random.default_rng(SEED)
    print("Rendered pictures")
    for name, make in KINDS.items():
        print(f"  {name:24}", tally((make(rng) for _ in range(count)), reader.read), flush=True)
    frames = [whole_frame(rng) for _ in range(max(1, count // 20))]
    print(f"  {'busy 1080p frame':24}", tally(frames, reader.read))
    zone_time = _milliseconds(reader.read, [zone(rng) for _ in range(50)])
    print(f"  a 256 px zone: {zone_time:.1f} ms, a 1080p frame: {_milliseconds(reader.read, frames):.0f} ms")


def _memory_added() -> float:
    """In megabytes, by loading the reader and reading a frame. Only true before anything larger has run."""
    frame = np.full((1080, 1920, 3), 128, np.uint8)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    DieReader().read(frame)
    return (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.dice", description=__doc__)
    parser.add_argument("--photos", type=Path, help="a folder with baselines.py and dice/labels.csv")
    parser.add_argument("--count", type=int, default=200, help="rendered pictures of each kind")
    options = parser.parse_args()
    for needed in ("baselines.py", "dice/labels.csv"):
        if options.photos and not (options.photos / needed).is_file():
            parser.error(f"there is no {options.photos / needed}")
    cv2.setNumThreads(1)
    print(f"Loading the reader and reading a 1080p frame add {_memory_added():.0f} MB")
    reader = DieReader()
    if options.photos:
        real(reader, options.photos)
    if options.count > 0:
        simulated(reader, options.count)


if __name__ == "__main__":
    main()
