"""Counts the touches and presses that simulated families need. Usage: python -m benchmarks.touches [--games N]"""

import argparse
import statistics
import tempfile
from collections import defaultdict
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from companion.core.journal import Journal
from companion.core.seats import Seat
from companion.games.catalog import GAMES
from companion.host.host import Host
from companion.store import Store
from tests.support.commands import choose
from tests.support.families import MagicianFamily, WildFamily


class Hands:
    """Answers the prompt by its keys. The flow tests show that each of these is one touch or press."""

    def __init__(self, store, game, players, path=True, camera=False):
        ruleset = GAMES[game]
        header = ruleset.new_header(ruleset.demo_boxes[:1], players=tuple(Seat)[:players])
        self.host = Host(store, Journal(ruleset, header if path else replace(header, path=())), count().__next__)
        self.host.refresh(camera)

    def do(self, key):
        assert choose(self.host, key), key


def magicians(store, seed, players, camera=False, path=False, seat_buttons=False):
    return MagicianFamily(Hands(store, "magicians", players, path, camera), seed, camera, seat_buttons)


TABLES = {
    "magicians, 4, camera and path": lambda store, seed: magicians(store, seed, 4, camera=True, path=True),
    "magicians, 4, neither": lambda store, seed: magicians(store, seed, 4),
    "magicians, 4, camera, path and seat buttons": lambda store, seed: magicians(store, seed, 4, True, True, True),
    "magicians, 2, camera and path": lambda store, seed: magicians(store, seed, 2, camera=True, path=True),
    "Something Wild, 2 to 4, one set, no camera": lambda store, seed: WildFamily(
        Hands(store, "something-wild", 2 + seed % 3), seed
    ),
}


def costs(table, games, store):
    found = defaultdict(list)
    for seed in range(games):
        for what, inputs in TABLES[table](store, seed).play().costs.items():
            found[what] += inputs
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder:
        for table in TABLES:
            for what, inputs in sorted(costs(table, games, Store(Path(folder))).items()):
                print(
                    f"{table}: {what}: mean {statistics.mean(inputs):.2f}, most {max(inputs)}, of {len(inputs)}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
