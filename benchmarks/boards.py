"""Plays magician games on filmed boards. Usage: python -m benchmarks.boards [--games N] [--first NUMBER] [-v]"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from companion.store import Store
from tests.support.filmed_boards import filmed_game


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--first", type=int, default=4000, help="games below 4000 guided the thresholds")
    parser.add_argument("-v", action="store_true", help="list each slip")
    options, total = parser.parse_args(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        for number in range(options.first, options.first + options.games):
            tally = filmed_game(store, number)
            total += tally.counts
            print(f"game {number}: {tally.counts['right with no touch']} of {tally.counts['landings']}", flush=True)
            for slip in tally.slips if options.v else ():
                print(f"  {slip}", flush=True)
    for what, count in sorted(total.items()):
        print(f"{what}: {count}")


if __name__ == "__main__":
    main()
