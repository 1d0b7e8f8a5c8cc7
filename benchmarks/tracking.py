"""What it costs to take in a newly laid card, and with photos, how real dice fare on real printed boards.

python -m benchmarks.tracking [--cards 12] [--photos DIR]
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import mean

import cv2

from calibration.demo_cards import demo_faces
from companion.core.reconciler import ReferenceFaces
from companion.core.table import ZoneKind
from companion.demo_table.drawn_table import SIZE, DrawnTable
from companion.demo_table.table_top import TableTop
from companion.games.catalog import DEMO_BOXES
from companion.games.something_wild.rules.cards import is_card
from companion.tracking.readers import Readers
from tests.support.filmed_table import FilmedTable
from tests.support.layouts import ready_layout
from tests.support.real_boards import BOARDS, rolled_on
from tests.support.table_light import SKINS, Hand, Light

PLAYERS, ROW = 4, 4  # Each has a row of four, and lays a fifth.


def new_cards(count: int) -> None:
    """A card costs what its frames cost above a still table's. The whole table is the reader alone, on one frame."""
    box, chance, readers = DEMO_BOXES["demo-forest"], Random(0), Readers(demo_faces)
    faces, layout = dict(demo_faces(box)), ready_layout(box.game or "", PLAYERS)
    top, light = TableTop(DrawnTable(), layout, chance), Light(chance, SIZE, even=True)
    deck = chance.sample([label for label in faces if is_card(label)], PLAYERS * ROW + count)
    rows = [{label: faces[label] for label in deck[seat * ROW :][:ROW]} for seat in range(PLAYERS)]
    top.set_stack(ZoneKind.PILE, 0, [faces["power-1"]])
    table = FilmedTable(readers, layout, ReferenceFaces((box,)), die=False)

    def film(seconds: float, until: Callable[[], bool] = lambda: False) -> list[float]:
        """What each frame costs."""
        frames, costs = cycle([light.frame(top.scene.picture()) for _frame in range(4)]), list[float]()
        while len(costs) < 10 * seconds and not until():
            costs.append(_milliseconds(table.show, 0.1, frames.__next__))
        return costs

    def is_sure() -> bool:
        return any(card.sure and card.label == label for zone in table.snapshots.values() for card in zone.cards)

    def lay() -> Iterator[tuple[str, float]]:
        top.set_row(seat, rows[seat] | {label: faces[label]})
        taken = film(3, is_sure)
        if not is_sure():
            raise SystemExit(f"{label} was not taken in.")
        rechecked, still = film(2.5), mean(film(2))
        yield "reading the whole table", _milliseconds(readers.cards, light.frame(top.scene.picture()))
        yield "taking in a new card", sum(taken) - len(taken) * still
        yield "the same, with the watching of those frames", sum(taken)
        yield "its recheck, 2 s later", sum(rechecked) - len(rechecked) * still
        yield "a frame of a still table", still
        x, y = top.point(ZoneKind.PLAYER, seat)
        hands = [Hand((x + 60 * step, y), (x, 1400 if y > 540 else -300), SKINS[0]) for step in range(8)]
        waving = iter([light.frame(top.scene.picture(), hand) for hand in hands])
        yield "a frame in which a hand moves", _milliseconds(table.show, 0.8, waving.__next__) / len(hands)

    costs = defaultdict(list)
    for at in range(count):
        seat, label = at % PLAYERS, deck[PLAYERS * ROW + at]
        for index, row in enumerate(rows):
            top.set_row(index, row)
        film(3)
        for what, cost in lay():
            costs[what].append(cost)
    print(f"{count} cards, each laid beside {PLAYERS * ROW + 1} others")
    for what, some in costs.items():
        print(f"{what}: {mean(some):.1f} ms, ratio {mean(some) / mean(costs['reading the whole table']):.3f}")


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


def _milliseconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.process_time()
    work(*arguments)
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
