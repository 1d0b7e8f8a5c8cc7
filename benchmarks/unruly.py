"""Whole games of players who do not wait for the screen, as snapshots or filmed.

python -m benchmarks.unruly [--games 100] [--first 0] [--only magicians|something-wild] [--photos DIR] [--slips]
                            [--unruly 0.2] [--recheck] [--timed]
"""

import argparse
import gc
import tempfile
import time
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

import cv2

from benchmarks.trays import redraw_times
from calibration.demo_cards import demo_face
from calibration.labels import load_labels
from companion.core.box import Box
from companion.core.ruleset import Ruleset
from companion.core.snapshots import BACK
from companion.demo_table.drawn_table import GROUNDS, SIZE, CardPiece, DrawnTable
from companion.demo_table.table_top import CARD, QUESTION_CARD
from companion.games.catalog import GAMES
from companion.games.something_wild.rules.cards import is_card
from companion.host.host import Host
from companion.host.watcher import Watcher
from companion.host.worker import finish_refereeing
from companion.store import Store
from companion.vision.cards.outlines import lone_card
from companion.vision.pictures import encode, load_picture
from companion.vision.readings import Picture
from tests.support.onlookers import snapshot_table, whole_game
from tests.support.played_tables import CameraTable
from tests.support.players import UNRULY
from tests.support.table_light import Light
from tests.support.table_top import UntidyTop
from tests.support.visit import Visit


class UnsavedHost(Host):
    """Stores nothing, which halves the time that a game takes."""

    def save(self) -> None:
        self._saver.save_inbox = lambda: None


class TimedHost(Host):
    """Notes the CPU time of each reconciling: all that it enters, stores and asks between two frames."""

    times: list[tuple[int, float]] = []  # With the length of the game.

    def __init__(self, *arguments) -> None:
        super().__init__(*arguments)
        self._posted, self._run, self._scheduler.run = [], self._scheduler.run, self._timed
        self.work_in_background(self._posted.append, time.thread_time)  # The game's own clock is simulated.

    def _timed(self, *arguments) -> None:
        began = time.thread_time()
        self._run(*arguments)
        self.times.append((len(self.journal.events), 1000 * (time.thread_time() - began)))
        finish_refereeing()
        while self._posted:
            self._posted.pop()()


class RealFaces:
    """A box with a demo box's meanings and other people's cards, taught from one picture each."""

    def __init__(self, store: Store, ruleset: Ruleset, photos: Path) -> None:
        demo, self._photos, self._store = ruleset.demo_boxes[0], photos, store
        self.box = Box(f"own-{ruleset.id}", ruleset.id, demo.contents)
        if "questions" in demo.contents:
            laid = self._relabelled("tables/codenames", list(demo.contents["questions"]))
            taught = {label: _photo(face, QUESTION_CARD) for label, face in laid.items()}
        else:  # UNO has no purple cards and no powers.
            laid = self._relabelled("tables/iapr-overhead", [f"purple-{number}" for number in range(1, 10)])
            laid |= self._relabelled("tables/pokemon-scans", list(demo.contents["powers"]))
            taught = {label: _photo(face, CARD) for label, face in laid.items()} | self._uno("cards-wall")
            laid |= self._uno("cards-dark") | {BACK: demo_face(demo.name, BACK)}
        store.boxes.save(self.box, [(label, encode(face)) for label, face in taught.items()])
        self._faces = {(self.box.name, label): face for label, face in laid.items()}

    def _relabelled(self, folder: str, labels: list[str]) -> dict[str, Picture]:
        rows = load_labels(self._photos / folder / "teach.csv")
        return {label: _face(row.file) for label, row in zip(labels, rows, strict=False)}

    def _uno(self, folder: str) -> dict[str, Picture]:
        return {
            row.label: _face(row.file)
            for row in load_labels(self._photos / folder / "labels.csv")
            if is_card(row.label)
        }

    def table(self, host: Host, layout, chance: Random, _boxes) -> CameraTable:
        scene = DrawnTable(chance.choice(list(GROUNDS)))
        if host.ruleset.table.die:
            name = chance.choice(("n_empty.jpg", "n_numbers.jpg", "n_pieces.jpg"))
            board = load_picture(self._photos / "rolls/catan-no-die" / name)
            scene.pieces["board"] = CardPiece(board, (0.24 * SIZE[0], 0.52 * SIZE[1]), 0.75 * SIZE[1])
        watcher = Watcher(lambda _wait: None, self._store, lambda call: call(), host.clock)
        watcher.watch(host, layout)
        return CameraTable(watcher.loop, host.clock, UntidyTop(scene, layout, chance), chance, self._faces)


def _face(file: Path) -> Picture:
    face = lone_card(load_picture(file)).face
    return face if face.shape[0] > face.shape[1] else cv2.rotate(face, cv2.ROTATE_90_CLOCKWISE)


def _photo(face: Picture, height: float) -> Picture:
    side = round(2 * height * SIZE[1])
    scene = DrawnTable(size=(side, side))
    scene.pieces["card"] = CardPiece(face, (side / 2, side / 2), side / 2, 3)
    return lone_card(Light(Random(1), scene.size, even=True).frame(scene.picture())).face


def games(store: Store, ruleset: Ruleset, options: argparse.Namespace) -> None:
    real, total = options.photos and RealFaces(store, ruleset, options.photos), Counter()
    snapshots = partial(snapshot_table, recheck=options.recheck)
    boxes, table = ([real.box], real.table) if real else (list(ruleset.demo_boxes), snapshots)
    gc.collect()
    gc.freeze()  # As the kiosk does once it has started.
    for number in range(options.first, options.first + options.games):
        tally = whole_game(store, boxes, number, table, TimedHost if options.timed else UnsavedHost, options.unruly)
        unsaid = any(key.startswith("unsaid") for key in tally.counts)
        total.update(tally.counts, with_unsaid=unsaid, with_other="unsaid: other" in tally.counts)
        if options.slips:
            print(f"game {number}: {dict(tally.counts)}", *tally.slips, sep="\n  ", flush=True)

    def each(kind: str) -> str:
        return ", ".join(f"{n} {key.partition(': ')[2]}" for key, n in sorted(total.items()) if key.startswith(kind))

    print(f"{ruleset.id}: {total['finished']} of {options.games} games finished, {total['turns']} turns")
    print(f"  unruly: {each('unruly')}")
    print(f"  {total['rests']} rests, {total['disagreements']} with a difference. Unsaid: {each('unsaid') or 'none'}")
    print(f"  games with an unsaid difference: {total['with_unsaid']}, with one of the other: {total['with_other']}")
    if total["remarks"]:
        print(f"  remarks: {total['remarks']}, needless in a game: {total['needless'] / options.games:.2f}")
        print(f"  figures taken wrongly: {total['figures taken wrongly']}, refereed: {total['of those refereed']}")
    print(f"  turns with no touch to mend: {total['free turns']} ({total['free turns'] / total['turns']:.1%})")
    print(f"  mends: {total['mends']}, of {total['mending touches'] / max(total['mends'], 1):.2f} touches each")
    print(f"  all touches: {total['touches']}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100, help="of each kind")
    parser.add_argument("--first", type=int, default=0, help="the number, and seed, of the first game")
    parser.add_argument("--only", choices=list(GAMES))
    parser.add_argument("--photos", type=Path, help="film the games, with cards and boards from these photos")
    parser.add_argument("--slips", action="store_true", help="list each unsaid difference, needless remark and mend")
    parser.add_argument("--unruly", type=float, default=UNRULY, help="the share of turns in which players misbehave")
    parser.add_argument("--recheck", action="store_true", help="a zone that has come to rest is read once more")
    parser.add_argument("--timed", action="store_true", help="store the games, and time each update")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as data, closing(Store(Path(data) / "games")) as store:
        for game in [options.only] if options.only else GAMES:
            games(store, GAMES[game], options)
        if options.timed:
            _print_times(redraw_times(Visit(Path(data) / "screen").start("magicians").touch("stone:pink"))[1])


def _print_times(redraw: float) -> None:
    times = sorted(took for _events, took in TimedHost.times)
    print(f"reconciling, in ms: mean {fmean(times):.2f}, 99.9 % {times[len(times) * 999 // 1000]:.1f},")
    print(f"  the longest {times[-1]:.1f}, which is {times[-1] / redraw:.2f} of a redraw ({redraw:.1f})")
    for start in range(0, 200, 40):
        if some := [took for events, took in TimedHost.times if start <= events < start + 40]:
            print(f"  after {start} to {start + 39} events: mean {fmean(some):.2f}")


if __name__ == "__main__":
    main()
