"""What it costs to take in a newly laid card, and with photos, how real dice fare on real printed boards.

python -m benchmarks.tracking [--cards 12] [--photos DIR]
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import mean

import cv2

from calibration.demo_cards import demo_faces
from companion.core.reconciler import ReferenceFaces
from companion.core.table import ZoneKind
from companion.demo_table.scene import SIZE, Scene
from companion.demo_table.table_top import TableTop
from companion.games.catalog import DEMO_BOXES
from companion.games.something_wild.cards import is_card
from companion.tracking.readers import Readers
from tests.support.filmed_table import FilmedTable
from tests.support.layouts import ready_layout
from tests.support.real_boards import BOARDS, rolled_on
from tests.support.table_light import Light

PLAYERS, ROW = 4, 4  # Each has a row of four, and lays a fifth.


def new_cards(count: int) -> None:
    """Each cost is that of all the frames in its time. The whole table is the card reader alone, on one frame."""
    box, chance, readers = DEMO_BOXES["demo-forest"], Random(0), Readers(demo_faces)
    faces, layout = dict(demo_faces(box)), ready_layout(box.game or "", PLAYERS)
    top, light = TableTop(Scene(), layout, chance), Light(chance, SIZE, even=True)
    deck = chance.sample([label for label in faces if is_card(label)], PLAYERS * ROW + count)
    rows = [{label: faces[label] for label in deck[seat * ROW :][:ROW]} for seat in range(PLAYERS)]
    top.set_stack(ZoneKind.PILE, 0, [faces["power-1"]])
    table = FilmedTable(readers, layout, ReferenceFaces((box,)), die=False)
    costs: dict[str, list[float]] = {name: [] for name in ("whole", "taken in", "rechecked", "still")}

    def film(seconds: float, until: Callable[[], bool] = lambda: False) -> float:
        frames, spent = cycle([light.frame(top.scene.picture()) for _frame in range(4)]), 0.0
        for _frame in range(round(10 * seconds)):
            spent += _milliseconds(lambda: table.show(0.1, frames.__next__))
            if until():
                break
        return spent

    def is_sure() -> bool:
        return any(card.sure and card.label == label for zone in table.snapshots.values() for card in zone.cards)

    for at, label in enumerate(deck[PLAYERS * ROW :]):
        for seat, row in enumerate(rows):
            top.set_row(seat, row)
        film(3)
        top.set_row(at % PLAYERS, rows[at % PLAYERS] | {label: faces[label]})
        costs["taken in"].append(film(3, is_sure))
        if not is_sure():
            raise SystemExit(f"{label} was not taken in.")
        rechecked, still = film(2.5), film(2.5)
        costs["rechecked"].append(rechecked - still)
        costs["still"].append(still / 25)
        frame = light.frame(top.scene.picture())
        costs["whole"].append(_milliseconds(lambda frame=frame: readers.cards(frame)))  # type: ignore[misc]
    whole, taken, rechecked, still = map(mean, costs.values())
    print(f"reading the whole table of {PLAYERS * ROW + 2} cards: {whole:.0f} ms")
    print(f"taking in a new card: {taken:.1f} ms, ratio {taken / whole:.3f}")
    print(f"its recheck, 2 s later: {rechecked:.1f} ms, ratio {rechecked / whole:.3f}")
    print(f"a frame of a still table: {still:.2f} ms, ratio {still / whole:.4f}")


def dice_on_boards(photos: Path) -> None:
    for with_its_table, how in ((False, "cut out"), (True, "with some of their own table")):
        counts: Counter[str] = Counter()
        for board in BOARDS:
            for pips, rolls in rolled_on(photos, board, 8, with_its_table):
                wrong = any(sure and read != pips for read, sure in rolls)
                counts[
                    "wrong" if wrong else "entered" if rolls == [(pips, True)] else "asked" if rolls else "missed"
                ] += 1
        print(f"{counts.total()} dice, {how}:", ", ".join(f"{count} {outcome}" for outcome, count in counts.items()))


def _milliseconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cards", type=int, default=12, choices=range(1, 29), metavar="N", help="how many are laid")
    parser.add_argument("--photos", type=Path, help="instead, lay the dice in its dice/ on the boards in its rolls/")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    if options.photos:
        dice_on_boards(options.photos)
    else:
        new_cards(options.cards)


if __name__ == "__main__":
    main()
