"""The patches of a picture in which something of a piece's size has changed, and the moves that explain them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from companion.core.table import Point
from companion.tracking.change import Mask, grown
from companion.tracking.reference import Comparison
from companion.vision.changes import CellChange
from companion.vision.readings import Picture

_CHANGED = 0.5  # Probability.
_LEAST_AREA = 9  # Cells. The network is trained on pieces from 4 cells wide.
_MOST_SLENDER = 2.6  # Length over width. What a pile or a card that has shifted leaves is longer.
_TWO_WIDE = 1.4  # Length over width, from which a patch may be two.
_NEAR_A_SLEEVE = 8  # Cells.
_MOST_AT_ONCE = 8  # Patches. With more, it is the board or the camera that has moved.
_NETWORK_WEIGHT = 0.6  # It sees too little of a board to know its fields, and is too sure of which way a piece went.
_RARITY_WEIGHT = 4  # Log odds that a piece has come, for each e-fold by which the place's look has become rarer.
_INSIDE = 0.7  # The side of the square within a circle, over its width.
_RECURS = 3  # Places, its own among them, that may look alike and still be pieces.
_NOISE, _FLAT = 1, 12  # Levels of error, and of contrast, that are as good as none.
_LOOK_WEIGHT = 4  # Log odds that a move loses for each unit of `unlikeness`.
_PAIRED = 3  # Log odds that a move gains on two changes that have nothing to do with each other.
_DISPLACED = -1.5  # Log odds that a piece stood where another has landed.


@dataclass(frozen=True, slots=True, eq=False)
class Patch:
    """A place where a piece has come, has left, or has taken the place of another."""

    centre: Point
    reach: float  # How far from the centre it goes.
    came: float  # Log odds that a piece has come, and not left.
    now: Picture
    before: Picture
    mask: Mask  # Where in those pictures the change is.


def changed_patches(
    comparison: Comparison, now: Picture, before: Picture, explained: Mask, unsettled: Mask, largest: float
) -> list[Patch]:
    """The patches that are at rest. All lengths are in cells."""
    came, left = (comparison.probabilities[..., change] for change in (CellChange.CAME, CellChange.LEFT))
    changed = np.asarray((came + left > _CHANGED) & (explained == 0)).view(np.uint8)
    _count, wholes, boxes, _centres = cv2.connectedComponentsWithStats(changed)
    # A sleeve may pass for a thing that has come.
    large = [label for label in np.unique(wholes[unsettled > 0]) if label and boxes[label, 2:4].max() > largest]
    unsettled = unsettled | grown(np.isin(wholes, large).view(np.uint8), _NEAR_A_SLEEVE)
    patches = list[Patch]()
    for label, (_left, _top, width, height, area) in enumerate(boxes[1:].tolist(), 1):
        whole = np.asarray(wholes == label)
        if area >= _LEAST_AREA and min(width, height) < largest and not unsettled[whole].any():
            # A piece that has moved by its own width leaves one long patch that is half of each kind.
            halves, (short, long) = [whole & (came > left), whole & (came <= left)], _sides(whole.view(np.uint8))
            is_two = long > _TWO_WIDE * short and min(half.sum() for half in halves) > max(_LEAST_AREA, area / 4)
            for part in halves if is_two else [whole]:
                odds = math.log((came[part].sum() + 0.1) / (left[part].sum() + 0.1))
                patches += filter(None, [_patch(part.view(np.uint8), odds, now, before, largest)])
    return patches if len(patches) <= _MOST_AT_ONCE else []


def _sides(mask: Mask) -> list[float]:
    return sorted(side + 1 for side in cv2.minAreaRect(cv2.findNonZero(mask))[1])


def _patch(mask: Mask, came: float, now: Picture, before: Picture, largest: float) -> Patch | None:
    width, length = _sides(mask)
    if length > min(largest, _MOST_SLENDER * width):
        return None
    x, y = cv2.findNonZero(mask).reshape(-1, 2).mean(0).tolist()
    side = (round(length) + 2,) * 2
    new, old, inside = (np.asarray(cv2.getRectSubPix(one, side, (x, y)), np.uint8) for one in (now, before, mask))
    if not inside.any():
        return None
    rarer = math.log(_rarity(now, (x, y), width) / _rarity(before, (x, y), width))
    came = _NETWORK_WEIGHT * came + _RARITY_WEIGHT * rarer
    return Patch((x, y), length, came, new, old, inside)


def _rarity(picture: Picture, centre: Point, width: float) -> float:
    """How unlike others this place looks, for its contrast. Print and bare table recur, and a piece hardly does."""
    side = max(3, min(round(_INSIDE * width), *picture.shape[:2]))
    place = cv2.getRectSubPix(picture, (side, side), centre)
    errors = cv2.matchTemplate(picture, place, cv2.TM_SQDIFF)
    for _place in range(_RECURS):
        cv2.circle(errors, cv2.minMaxLoc(errors)[2], side, float(errors.max()), cv2.FILLED)
    return (math.sqrt(max(0, float(errors.min())) / place.size) + _NOISE) / float(place.std((0, 1)).mean() + _FLAT)


def unlikeness(source: Patch, target: Patch) -> float:
    """How what stood on one differs from what stands on the other, in colour and in size. 0 if it does not."""
    old, new = (_colours(picture, one.mask) for picture, one in ((source.before, source), (target.now, target)))
    return float(np.abs(old - new).mean() + abs(math.log(source.reach / target.reach)) / 3)


def _colours(picture: Picture, mask: Mask) -> np.typing.NDArray[np.float64]:
    """Its lightness and its two colour axes, each at three ranks, so that it does not matter how it is turned."""
    blue, green, red = np.log(picture[mask > 0] + 24.0).T
    axes = np.array([(blue + green + red) / 3, 2 * (red - green), 2 * (blue - (red + green) / 2)])
    return np.percentile(axes, (20, 50, 80), axis=1)


def moves_among(patches: Sequence[Patch], lifted: Sequence[Patch]) -> list[tuple[Patch | None, Patch | None]]:
    """The likeliest moves, each from one patch to another, or from or to nowhere. `lifted` were left earlier."""
    sources, targets, moves = [*patches, *lifted], list(patches), list[tuple[Patch | None, Patch | None]]()
    explained: set[Patch] = set()

    def odds(source: Patch, target: Patch) -> float:
        ends = ((source, -source.came), (target, target.came))
        chance = sum(_DISPLACED if patch in explained else _log_chance(odds) for patch, odds in ends)
        return _PAIRED + chance - _LOOK_WEIGHT * unlikeness(source, target)

    while pairs := [pair for pair in product(sources, targets) if pair[0] is not pair[1] and set(pair) - explained]:
        source, target = best = max(pairs, key=lambda pair: odds(*pair))
        if odds(*best) < 0:
            break
        moves.append(best)
        explained |= {source, target}
        sources.remove(source)
        targets.remove(target)
    return [*moves, *((None, one) if one.came > 0 else (one, None) for one in patches if one not in explained)]


def _log_chance(log_odds: float) -> float:
    return -math.log1p(math.exp(-log_odds))
