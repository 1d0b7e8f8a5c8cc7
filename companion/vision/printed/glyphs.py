"""Finds the marks on a face that are shaped like a printed sign: strokes of one ink and of even width."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from companion.vision.cards.geometry import Array
from companion.vision.readings import Picture

# Chosen on rendered cards and two sets of photos of UNO cards. A pair is a least and a most.
_SIZES = (0.04, 0.6)  # A glyph's longer side, in card heights.
_FILLS = (1 / 6, 1 / 3)  # Its area over that side squared: of the smallest, and of the largest.
_STROKES = (0.05, 0.42)  # Its thickest stroke, in its own heights.
_LEAST_CONTRAST = 28  # Levels between its ink and what lies round it.
_ASIDE = 0.25  # Of the step from ground to ink: how far a pixel may lie off their blend at no cost.
_SLIMMEST = 9  # A glyph's longer side over its shorter.
_LENGTHS = (0.7, 4.5)  # Of all its strokes together, in its own heights.
_MARGIN_PX, _BESIDE_PX = 4, (1.5, 3.5)  # Round a mark, and the ring within that which is its ground.
_LEAKING = 0.93  # The quantile of the ground that says how near it comes to the ink.
_HALF_CLEAR = 40  # Levels of contrast at which a mark's clarity is halved.
_CORE = 0.25  # Of a stroke's width. Its pixels that lie deeper than this have the ink unmixed.
_SAMPLES = 150  # Pixels that a colour is taken from.
_STABLE_LEVELS, _MOST_GROWTH = 4, 0.5  # A patch may grow by this share over so many levels, for MSER.
_LEAST_DIVERSITY = 0.15  # The share of their area by which two nested patches differ, for MSER.
_GRID, _AREA_STEPS = 10, 4  # Patches whose boxes agree to a tenth, and their areas to a quarter in the log, are one.
_MOST_MARKS = 150  # Bounds the time that a busy pattern can take.
_SAME_MARK = 0.55  # Boxes that share this much of what they cover together.
_PARTING_LEVELS = (0.5, 0.7, 0.85)  # From ground to ink, at which a blurred underline may come loose.
_ABOVE_A_LINE = (0.6, 0.88)  # A digit's share of the height that it has with its underline.
_LINE_WIDTH, _LINE_LENGTH = 0.5, 2  # The least: of the mark's width, and in the line's own heights.


@dataclass(frozen=True, slots=True, eq=False)
class Mark:
    """A patch of one ink."""

    box: tuple[int, int, int, int]  # Left, top, width and height on the face.
    mask: Array  # Within the box.
    ink: Array
    ground: Array  # The colour right beside it.
    stroke: float  # In pixels, where it is thickest.
    clarity: float  # From 0 to 1: how plain its ink and its ground are, beside the step between them.

    @property
    def size(self) -> int:
        return max(self.box[2:])

    @property
    def centre(self) -> Array:
        return np.asarray(np.array(self.box[:2]) + np.array(self.box[2:]) / 2)

    def holds(self, point: Array) -> bool:
        return bool((np.abs(point - self.centre) <= np.array(self.box[2:]) / 2).all())

    def around(self, face: Picture, margin: int) -> tuple[Picture, Array]:
        """Its box on the face with a margin, and its mask there."""
        return _around(face, self.box, margin), np.pad(self.mask, margin)

    def inked(self, picture: Picture) -> Array:
        """For each pixel, how near it is to the ink: 1 on the ink, and 0 as far off as the ground or farther."""
        step = self.ink - self.ground
        axes = np.linalg.svd(step[None])[2] / np.linalg.norm(step)  # Along the step, and two across it.
        axes[0] = step / (step @ step)
        along, *across = cv2.split(cv2.transform(picture.astype(np.float32), np.c_[axes, -axes @ self.ground]))
        aside = cv2.magnitude(across[0], across[1])
        return np.asarray(np.clip(np.minimum(along, 1) - np.maximum(aside - _ASIDE, 0), 0, 1), np.float32)


def glyphs(face: Picture) -> Iterator[list[Mark]]:
    """The marks that show in grey, and then all of them, which takes three times as long. The clearest first."""
    least, most = (share * len(face) for share in _SIZES)
    areas = round(_FILLS[0] * least**2), round(_FILLS[1] * most**2)
    finder = cv2.MSER.create(_STABLE_LEVELS, *areas, _MOST_GROWTH, _LEAST_DIVERSITY)
    marks: list[Mark] = []
    tried = set()

    def search(plane: Array) -> None:
        patches, boxes = finder.detectRegions(plane)
        for points, (left, top, across, down) in zip(patches, np.asarray(boxes).tolist(), strict=True):
            size = max(across, down)
            if not (least < size < most and min(across, down) > size / _SLIMMEST):
                continue
            cell, area = max(2, size // _GRID), round(math.log(len(points)) * _AREA_STEPS)
            if (key := (left // cell, top // cell, across // cell, down // cell, area)) not in tried:
                tried.add(key)
                mask = np.zeros((down, across), np.uint8)
                mask[points[:, 1] - top, points[:, 0] - left] = 1  # type: ignore[call-overload]
                marks.extend(filter(None, [_mark(face, (left, top, across, down), mask)]))

    search(cv2.cvtColor(face, cv2.COLOR_BGR2GRAY))
    yield _distinct(marks)
    blue, green, red = cv2.split(face)
    for extreme in (cv2.min, cv2.max):  # White on yellow shows only in the weakest, and black on blue in the strongest.
        search(extreme(extreme(blue, green), red))
    yield _distinct(marks)


def _distinct(marks: list[Mark]) -> list[Mark]:
    marks = sorted(marks, key=lambda mark: -mark.clarity)[:_MOST_MARKS]
    kept = cv2.dnn.NMSBoxes([mark.box for mark in marks], [1 + mark.clarity for mark in marks], 0, _SAME_MARK)
    return [marks[at] for at in kept]


def without_underline(face: Picture, mark: Mark) -> Mark:
    """The loop-shaped part of a mark, if blur has joined a line to its top or its foot. Any other mark as it is."""
    left, top, width, height = mark.box
    inked = mark.inked(face[top : top + height, left : left + width]) * mark.mask
    for level in _PARTING_LEVELS:
        count, labels, boxes, _ = cv2.connectedComponentsWithStats((inked > level).astype(np.uint8))
        if count > 2:
            main, line = np.argsort(-boxes[1:, cv2.CC_STAT_AREA])[:2] + 1
            _, start, _, tall, _ = boxes[main].tolist()
            has_hole = (
                len(cv2.findContours((labels == main).astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]) > 1
            )
            _, _, long, thick, _ = boxes[line].tolist()
            is_line = long > max(_LINE_WIDTH * width, _LINE_LENGTH * thick)
            if has_hole and is_line and _ABOVE_A_LINE[0] < tall / height < _ABOVE_A_LINE[1]:
                rows = slice(max(start - 1, 0), min(start + tall + 1, height))
                return replace(mark, box=(left, top + rows.start, width, rows.stop - rows.start), mask=mark.mask[rows])
    return mark


def _mark(face: Picture, box: tuple[int, int, int, int], mask: Array) -> Mark | None:
    size, padded = max(box[2:]), cv2.copyMakeBorder(mask, *(_MARGIN_PX,) * 4, cv2.BORDER_CONSTANT)
    depth = cv2.distanceTransform(padded, cv2.DIST_L2, 3)
    stroke = 2 * cv2.minMaxLoc(depth)[1] - 1
    length = cv2.countNonZero(mask) / stroke / size
    if not (_STROKES[0] < stroke / size < _STROKES[1] and _LENGTHS[0] < length < _LENGTHS[1]):
        return None
    patch = _around(face, box, _MARGIN_PX).reshape(-1, 3)
    ring = cv2.dilate(padded, _disc(_BESIDE_PX[1])) > cv2.dilate(padded, _disc(_BESIDE_PX[0]))
    inside, beside = _sample(patch, depth > _CORE * stroke), _sample(patch, ring)
    ink, ground = (np.sort(pixels, axis=0)[len(pixels) // 2] for pixels in (inside, beside))
    step = ink - ground
    contrast = math.sqrt(step @ step)
    if contrast < _LEAST_CONTRAST:
        return None
    # Where the ground comes near the ink, the mark is only a part of something larger.
    leak = (np.sort(beside @ step)[int(_LEAKING * len(beside))] - ground @ step) / contrast**2
    off = inside - ink
    mottle = np.sqrt(np.vecdot(off, off)).sum() / len(off) / contrast
    clarity = max(0.0, 1 - leak) * max(0.0, 1 - mottle) * contrast / (contrast + _HALF_CLEAR)
    return Mark(box, mask, ink, ground, stroke, float(clarity))


@cache
def _disc(radius: float) -> Array:
    steps = np.arange(-int(radius), int(radius) + 1)
    return np.asarray(np.hypot(steps[:, None], steps) < radius, np.uint8)


def _sample(pixels: Array, where: Array) -> Array:
    (places,) = where.ravel().nonzero()
    return pixels.take(places[:: len(places) // _SAMPLES + 1], 0).astype(np.float32)


def _around(face: Picture, box: tuple[int, int, int, int], margin: int) -> Picture:
    """Beyond the face's edge is that edge drawn out."""
    left, top, across, down = box
    below, right = top + down + margin, left + across + margin
    patch = face[max(top - margin, 0) : below, max(left - margin, 0) : right]
    lacking = (margin - top, below - len(face), margin - left, right - face.shape[1])
    above, under, before, after = (max(0, side) for side in lacking)
    return np.asarray(cv2.copyMakeBorder(patch, above, under, before, after, cv2.BORDER_REPLICATE), np.uint8)
