"""Real dice, cut out of their photos and laid on real printed boards."""

import math
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random

import cv2
import numpy as np

from calibration.labels import load_labels
from companion.tracking.readers import Readers
from companion.vision.die import DieReader
from companion.vision.die_nets import Spot
from companion.vision.pictures import load_picture
from companion.vision.readings import Picture
from tests.support.filmed_table import FilmedTable

BOARDS = tuple(f"catan-no-die/n_{name}.jpg" for name in ("numbers", "pieces", "numbers4", "empty"))
BOARDS += ("ludo/n_rolling.jpg",)


def real_dice(photos: Path, chance: Random) -> Iterator[tuple[Picture, Spot, int]]:
    """Those of the photos that are sure as they are, with their labelled faces."""
    reader, rows = DieReader(), [row for row in load_labels(photos / "dice" / "labels.csv") if row.label]
    for row in cycle(chance.sample(rows, len(rows))):
        if reader.read(picture := load_picture(row.file)).sure and (seen := reader.sight(picture)):
            yield picture, seen[0].spot, int(row.label)


def laid_on(board: Picture, die: Picture, spot: Spot, chance: Random, with_its_table: bool) -> Picture:
    """Anywhere in the middle, turned anyhow."""
    mask = np.full(die.shape[:2], 255 * with_its_table, np.uint8)
    face = cv2.boxPoints(((spot.centre.real, spot.centre.imag), (1.15 * spot.width,) * 2, math.degrees(spot.turn)))
    cv2.fillConvexPoly(mask, np.rint(face).astype(np.int32), 255)
    size, move = board.shape[1::-1], cv2.getRotationMatrix2D((48, 48), chance.uniform(0, 360), 1)
    move[:, 2] += [chance.uniform(0.15, 0.75) * side for side in size]
    share = cv2.warpAffine(mask, move, size).astype(np.float32) / 255
    return np.asarray(cv2.blendLinear(cv2.warpAffine(die, move, size), board, share, 1 - share), np.uint8)


def rolled_on(
    photos: Path, name: str, count: int, with_its_table: bool = False
) -> list[tuple[int, list[tuple[int, bool]]]]:
    """Each die's face, and the rolls that were reported for it within 0.7 s. The die before it goes as it comes."""
    chance, board, table = Random(name), load_picture(photos / "rolls" / name), FilmedTable(Readers(None))
    table.show(1, lambda: board)
    outcomes = []
    for _roll, (die, spot, pips) in zip(range(count), real_dice(photos, chance), strict=False):
        frame, before = laid_on(board, die, spot, chance, with_its_table), len(table.rolls)
        table.show(0.7, frame.view)
        outcomes.append((pips, table.rolls[before:]))
        table.show(1, frame.view)
    return outcomes
