"""Rolls and cards in other people's videos, and in altered copies of them.

python -m benchmarks.videos --photos DIR [--copy WORD] [--video WORD]
"""

import argparse
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import cv2

from companion.store import Store
from tests.support.real_videos import COPIES, VIDEOS, Copy, RealVideo, delay, faults, report_of, watched


def measure(copy: Copy, videos: list[RealVideo], store: Store, photos: Path) -> None:
    counts: Counter[str] = Counter()
    delays, slips = [0.0], []
    for video in (video for video in videos if copy.for_cards or not video.cards):
        reports = watched(video, copy, store, photos)
        slips += [f"{Path(video.file).name}: {fault}" for fault in faults(video, reports, copy)]
        for throw in video.throws:
            kind = "of one die" if len(throw.faces) == 1 else "of two"
            counts[kind] += 1
            if report := report_of(throw, reports, copy):
                counts.update({f"found {kind}": 1, "sure": report["sure"]})
                delays.append(delay(throw, report, copy))
    rolls = ", ".join(f"{counts[f'found {kind}']} of {counts[kind]} rolls {kind}" for kind in ("of one die", "of two"))
    print(f"{copy.name}: {rolls}, {counts['sure']} sure, within {max(delays):.2f} s", *slips, sep="\n  ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--photos", type=Path, required=True, help="the folder that holds rolls/ and tables/")
    parser.add_argument("--copy", default="", help="only the copies with this in their name")
    parser.add_argument("--video", default="", help="only the videos with this in their path")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as data, closing(Store(Path(data))) as store:
        for copy in (copy for copy in COPIES if options.copy in copy.name):
            measure(copy, [video for video in VIDEOS if options.video in video.file], store, options.photos)


if __name__ == "__main__":
    main()
