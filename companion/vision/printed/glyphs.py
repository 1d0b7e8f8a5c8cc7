"""Finds the marks on a face that are shaped like a printed sign: strokes of one ink and of even width."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.vision.cards.geometry import Array
from companion.vision.readings import Picture

# Chosen on rendered cards and two sets of photos.
_SIZES = (0.04, 0.6)  # A glyph's longer side, in card heights.
_STROKES = (0.05, 0.42)  # Its thickest stroke, in its own heights.
_LEAST_CONTRAST = 28  # Levels between its ink and what lies round it.
_MOST_MARKS = 150  # Bounds the time that a busy pattern can take.
_SAME_MARK = 0.55  # Boxes that share this much of what they cover together.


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
        off = (picture - self.ground) / np.linalg.norm(step)
        along = off @ (step / np.linalg.norm(step))
        aside = np.sqrt(np.maximum(np.einsum("ijk,ijk->ij", off, off) - along**2, 0))
        return np.asarray(np.clip(np.minimum(along, 1) - np.maximum(aside - 0.25, 0), 0, 1), np.float32)


def glyphs(face: Picture) -> list[Mark]:
    """The clearest first."""
    height = face.shape[0]
    finder = cv2.MSER.create(4, round((_SIZES[0] * height) ** 2 / 6), round((_SIZES[1] * height) ** 2 / 3), 0.5, 0.15)
    blue, green, red = cv2.split(face)
    # White on yellow shows only in the weakest channel, and black on blue best in the strongest.
    planes = (
        cv2.cvtColor(face, cv2.COLOR_BGR2GRAY),
        cv2.min(cv2.min(blue, green), red),
        cv2.max(cv2.max(blue, green), red),
    )
    marks: list[Mark] = []
    tried = set()
    for plane in planes:
        for points, (left, top, across, down) in zip(*finder.detectRegions(plane), strict=True):
            box, size = (int(left), int(top), int(across), int(down)), int(max(across, down))
            key = (*(side // max(2, size // 10) for side in box), round(math.log(len(points)) * 4))
            if _SIZES[0] < size / height < _SIZES[1] and min(across, down) > size / 9 and key not in tried:
                tried.add(key)
                mask = np.zeros((down, across), np.uint8)
                mask[points[:, 1] - top, points[:, 0] - left] = 1  # type: ignore[call-overload]
                if mark := _mark(face, box, mask):
                    marks.append(mark)
    kept: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: -mark.clarity)[:_MOST_MARKS]:
        if all(_shared(mark, other) < _SAME_MARK for other in kept):
            kept.append(mark)
    return kept


def without_underline(face: Picture, mark: Mark) -> Mark:
    """The loop-shaped part of a mark, if blur has joined a line to its top or its foot. Any other mark as it is."""
    left, top, width, height = mark.box
    inked = mark.inked(face[top : top + height, left : left + width]) * mark.mask
    for level in (0.5, 0.7, 0.85):
        count, labels, boxes, _ = cv2.connectedComponentsWithStats((inked > level).astype(np.uint8))
        if count > 2:
            main, line = np.argsort(-boxes[1:, 4])[:2] + 1
            _, start, _, tall, _ = boxes[main].tolist()
            has_hole = (
                len(cv2.findContours((labels == main).astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]) > 1
            )
            if has_hole and 0.6 < tall / height < 0.88 and boxes[line, 2] > max(0.5 * width, 2 * boxes[line, 3]):
                rows = slice(max(start - 1, 0), min(start + tall + 1, height))
                return replace(mark, box=(left, top + rows.start, width, rows.stop - rows.start), mask=mark.mask[rows])
    return mark


def _mark(face: Picture, box: tuple[int, int, int, int], mask: Array) -> Mark | None:
    size, padded = max(box[2:]), cv2.copyMakeBorder(mask, 4, 4, 4, 4, cv2.BORDER_CONSTANT)
    depth = cv2.distanceTransform(padded, cv2.DIST_L2, 3)
    stroke = 2 * float(depth.max()) - 1
    length = mask.sum() / stroke / size  # Of all its strokes together, in its own heights.
    if not (_STROKES[0] < stroke / size < _STROKES[1] and 0.7 < length < 4.5):
        return None
    patch, away = _around(face, box, 4), cv2.distanceTransform(1 - padded, cv2.DIST_L2, 3)
    inside, beside = _sample(patch, depth > stroke / 4), _sample(patch, (away > 1.5) & (away < 3.5))
    ink, ground = (np.sort(pixels, axis=0)[len(pixels) // 2] for pixels in (inside, beside))
    step = ink - ground
    contrast = float(np.linalg.norm(step))
    if contrast < _LEAST_CONTRAST:
        return None
    # Where the ground comes near the ink, the mark is only a part of something larger.
    leak = np.sort((beside - ground) @ step)[int(0.93 * len(beside))] / contrast**2
    mottle = np.linalg.norm(inside - ink, axis=1).mean() / contrast
    clarity = max(0.0, 1 - leak) * max(0.0, 1 - mottle) * contrast / (contrast + 40)
    return Mark(box, mask, ink, ground, stroke, float(clarity))


def _sample(patch: Picture, where: Array) -> Array:
    places = np.flatnonzero(where)
    return np.asarray(patch.reshape(-1, 3)[places[:: len(places) // 150 + 1]], np.float32)


def _around(face: Picture, box: tuple[int, int, int, int], margin: int) -> Picture:
    left, top, across, down = box
    size = (across + 2 * margin, down + 2 * margin)
    return np.asarray(cv2.getRectSubPix(face, size, (left + (across - 1) / 2, top + (down - 1) / 2)), np.uint8)


def _shared(one: Mark, other: Mark) -> float:
    (x, y, w, h), (u, v, a, b) = one.box, other.box
    both = max(0, min(x + w, u + a) - max(x, u)) * max(0, min(y + h, v + b) - max(y, v))
    return both / (w * h + a * b - both)
