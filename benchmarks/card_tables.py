"""The card reader on other people's tables, beside an earlier release in the same run."""

import argparse
import json
import os
import runpy
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

HERE = Path(__file__).parents[1]
# One process for many calls, since starting Python takes longer than teaching a card.
# Each reading's `ms` is made CPU time, so that other work on the machine does not count.
_CALLS = """
import json, sys, time
time.perf_counter = time.process_time
from ui.cli import main
calls = json.load(sys.stdin)
if calls[0][0] == "teach":  # It would compare each card with all before it, only to warn of lookalikes.
    from companion.vision.cards import CardReader
    CardReader.teach = lambda *face: None
sys.exit(sum(bool(main(call)) for call in calls))
"""


def run(checkout: Path, calls: list[list[object]]) -> subprocess.CompletedProcess[str]:
    """Its status is the number of calls that were refused."""
    one_thread = os.environ | {"OPENCV_FOR_THREADS_NUM": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    given = json.dumps([list(map(str, call)) for call in calls])
    command = [sys.executable, "-c", _CALLS]
    return subprocess.run(command, input=given, cwd=checkout, env=one_thread, capture_output=True, text=True)


def compared(folder: Path, release: Path, scratch: Path, rounds: int) -> dict[str, Counter[str]]:
    score = runpy.run_path(str(folder.parents[1] / "score.py"))
    lessons, shown = score["rows"](folder / "teach.csv"), score["rows"](folder / "show.csv")
    taught = {label for _, [label], _ in lessons}

    def teach(checkout: Path, data: Path) -> Counter[str]:
        calls = [["teach", "box", label, file, "--data", data] for file, [label], _ in lessons]
        return Counter(refused=run(checkout, calls).returncode)

    def read(checkout: Path, data: Path) -> Counter[str]:
        done = run(checkout, [["cards", *(file for file, *_ in shown), "--box", "box", "--data", data, "--json"]])
        return score["tally"](zip(shown, map(json.loads, done.stdout.splitlines()), strict=True), taught.__contains__)

    ours, theirs = scratch / "ours", scratch / "theirs"
    refused = teach(HERE, ours), teach(release, theirs)
    timed = [(read(HERE, ours), read(release, theirs)) for _ in range(rounds)]
    now, then = (min(times, key=lambda counts: counts["ms"]) for times in zip(*timed, strict=True))
    return {
        "now": now + refused[0],
        "the release": then + refused[1],
        "now, on the release's boxes": read(HERE, theirs),
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.card_tables", description=__doc__)
    parser.add_argument("--release", type=Path, required=True, help="a checkout of the release")
    parser.add_argument("--rounds", type=int, default=2, help="how often each is timed; the quickest counts")
    parser.add_argument("sets", type=Path, nargs="+", help="folders in tables/, which lies beside score.py")
    options = parser.parse_args()
    totals: dict[str, Counter[str]] = {}
    for folder in options.sets:
        with tempfile.TemporaryDirectory() as scratch:
            for name, counts in compared(folder.resolve(), options.release, Path(scratch), options.rounds).items():
                print(f"{folder.name}, {name}: {dict(counts)}", flush=True)
                totals[name] = totals.get(name, Counter()) + counts
    for name, counts in totals.items():
        print(f"all, {name}: {dict(counts)}")
    print(f"time over the release's: {totals['now']['ms'] / totals['the release']['ms']:.2f}")


if __name__ == "__main__":
    main()
