"""The patches of a picture in which something of a piece's size has changed, and the moves that explain them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.core.table import Point
from companion.tracking.change import Mask, grown
from companion.tracking.reference import Comparison
from companion.vision.changes import Change
from companion.vision.readings import Picture

_CHANGED = 0.5  # Probability.
_LEAST_AREA = 9  # Cells. The network is trained on pieces from 4 cells wide.
_MOST_SLENDER = 2.6  # Length over width. What a pile or a card that has shifted leaves is longer.
_MOST_AT_ONCE = 8  # Patches. With more, it is the board or the camera that has moved.
_MOST_ODDS = 2  # Log odds of the network's that count, since it is less sure of which way than of whether.
_EDGE_WEIGHT, _NOISE = 2, 4  # Log odds that a piece has come, for each e-fold gain in edges; and levels that are none.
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
) -> tuple[list[Patch], Mask]:
    """The patches that are at rest, and `unsettled` with those that are not. All lengths are in cells."""
    came, left = (comparison.probabilities[..., change] for change in (Change.CAME, Change.LEFT))
    changed = np.asarray((came + left > _CHANGED) & (explained == 0)).view(np.uint8)
    _count, wholes, boxes, _centres = cv2.connectedComponentsWithStats(changed)
    patches, unsettled = list[Patch](), unsettled.copy()
    for label, (_left, _top, width, height, area) in enumerate(boxes[1:].tolist(), 1):
        whole = np.asarray(wholes == label)
        if unsettled[whole].any():
            unsettled |= grown(whole.view(np.uint8), 2)
        elif area >= _LEAST_AREA and min(width, height) < largest:
            # A piece that has moved by its own width leaves one patch that is half of each kind.
            halves = [whole & (came > left), whole & (came <= left)]
            for part in halves if min(half.sum() for half in halves) > max(_LEAST_AREA, area / 4) else [whole]:
                odds = math.log((came[part].sum() + 0.1) / (left[part].sum() + 0.1))
                patches += filter(None, [_patch(part.view(np.uint8), odds, now, before, largest)])
    return patches if len(patches) <= _MOST_AT_ONCE else [], unsettled


def _patch(mask: Mask, came: float, now: Picture, before: Picture, largest: float) -> Patch | None:
    points = cv2.findNonZero(mask)
    width, length = sorted(side + 1 for side in cv2.minAreaRect(points)[1])
    if length > min(largest, _MOST_SLENDER * width):
        return None
    x, y = points.reshape(-1, 2).mean(0).tolist()
    side = (round(length) + 2,) * 2
    new, old, inside = (np.asarray(cv2.getRectSubPix(one, side, (x, y)), np.uint8) for one in (now, before, mask))
    if not inside.any():
        return None
    came = min(max(came, -_MOST_ODDS), _MOST_ODDS) + _EDGE_WEIGHT * math.log(_edges(new, inside) / _edges(old, inside))
    return Patch((x, y), length, came, new, old, inside)


def _edges(picture: Picture, mask: Mask) -> float:
    """In levels. A piece has a rim even where it stands on its own colour."""
    steps = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return float(steps[mask > 0].mean()) + _NOISE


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
    landed: list[Patch] = []

    def odds(source: Patch, target: Patch) -> float:
        has_left = _DISPLACED if source in landed else _log_chance(-source.came)
        return _PAIRED + has_left + _log_chance(target.came) - _LOOK_WEIGHT * unlikeness(source, target)

    while pairs := [(source, target) for source in sources for target in targets if source is not target]:
        source, target = best = max(pairs, key=lambda pair: odds(*pair))
        if odds(*best) < 0:
            break
        moves.append(best)
        landed.append(target)
        sources, targets = [one for one in sources if one is not source], [one for one in targets if one not in best]
    return [*moves, *((None, one) if one.came > 0 else (one, None) for one in targets)]


def _log_chance(log_odds: float) -> float:
    return -math.log1p(math.exp(-log_odds))
