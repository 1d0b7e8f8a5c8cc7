"""Finds what is printed right beside a mark, in its ink: another sign, as in 12, or the line under a 6."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.printed.glyphs import Mark
from companion.vision.printed.ocr import spelt
from companion.vision.readings import Picture

# Lengths are in the mark's heights, and a pair is a least and a most. Chosen on rendered cards and photos of UNO cards.
_REACH = 0.8  # Round the mark: about one more sign.
_INKED, _INKED_LEVELS = 0.55, (0.3, 0.55, 0.8)  # From ground to ink. Blur pales a thin line, and joins a near one.
_SPECK_PX = 3  # An area that is only noise.
# Another sign.
_SIGN_HEIGHT = (0.35, 1.5)  # From a plus to a capital.
_SAME_ROW = 0.4  # Between the two centres.
_SIGN_GAP = (-0.15, 0.45)  # Slanted signs overlap, and a 1 is set as wide as any digit.
_SIGN_STROKE = (0.45, 1.7)  # In the mark's own strokes. A solid symbol has more.
_ROW_MARGIN = 0.2  # Above and below the row, as it is read.
_LEGIBLE = 0.5  # Odds of what is read there.
# A line, a dot or a full stop.
_TALLEST_OWN = 1.25  # A taller mark has run together with its ground.
_UNDER_CENTRE, _UNDER_GAP = 0.2, (-0.02, 0.3)
_LINE_WIDTH = (0.5, 1.8)  # In the mark's widths.
_LINE_HEIGHT, _LINE_LENGTH = 0.27, 1.8  # The second is the least, in the line's own heights.
_DOT_SHAPE = (0.7, 1.4)  # Width over height.
_DOT_SIZE, _DOT_SLACK = (0.1, 0.36), 0.05  # The second is about a pixel.
_STOP_DOWN, _STOP_GAP = (0.3, 0.52), (0, 0.35)  # From the mark's centre, and from its side.


class _Part(NamedTuple):
    """A patch of a mark's ink near it. Places are from the mark's centre, and all is in the mark's heights."""

    x: float
    y: float
    width: float
    height: float
    stroke: float


def has_neighbour(face: Picture, mark: Mark, quarters: int) -> bool:
    """Whether something that may be another sign stands right beside it, on the face turned by `quarters`."""
    return any(
        _within(part.height, _SIGN_HEIGHT)
        and abs(part.y) < _SAME_ROW
        and _within(abs(part.x - own.x) - (part.width + own.width) / 2, _SIGN_GAP)
        and _within(part.stroke / own.stroke, _SIGN_STROKE)
        for own, part in _parts(face, mark, quarters, _INKED)
    )


def is_in_a_word(face: Picture, mark: Mark, quarters: int) -> bool:
    """Whether what stands beside it reads as another sign, as in 10 or +2."""
    patch, spare = np.rot90(mark.around(face, mark.size)[0], quarters), round((1 - _ROW_MARGIN) * mark.size)
    words = (word for way in (0, 2) for word in spelt(np.ascontiguousarray(np.rot90(patch[spare:-spare], way))))
    return any(
        word.probability > _LEGIBLE and sum(sign.isalnum() or sign == "+" for sign in word.text) > 1 for word in words
    )


def is_underlined(face: Picture, mark: Mark, quarters: int) -> bool | None:
    """True by a line or a dot under it or a full stop after it, and False if that is so upside down."""
    sides = set()
    for level in _INKED_LEVELS:
        for own, part in _parts(face, mark, quarters, level):
            x, y = part.x - own.x, part.y - own.y
            is_under = abs(x) < _UNDER_CENTRE and _within(abs(y) - (part.height + own.height) / 2, _UNDER_GAP)
            is_after = x * y > 0 and _within(abs(y), _STOP_DOWN) and _within(abs(x) - own.width / 2, _STOP_GAP)
            is_flat = part.height < min(_LINE_HEIGHT, part.width / _LINE_LENGTH)
            is_line = is_flat and _within(part.width / own.width, _LINE_WIDTH)
            if own.height < _TALLEST_OWN and ((is_under and is_line) or ((is_under or is_after) and _is_a_dot(part))):
                sides.add(bool(y > 0))
    return sides.pop() if len(sides) == 1 else None


def _is_a_dot(part: _Part) -> bool:
    is_sized = _DOT_SIZE[0] < part.stroke < part.height + _DOT_SLACK < _DOT_SIZE[1]
    return is_sized and _within(part.width / part.height, _DOT_SHAPE)


def _within(value: float, limits: tuple[float, float]) -> bool:
    return limits[0] < value < limits[1]


def _parts(face: Picture, mark: Mark, quarters: int, level: float) -> Iterator[tuple[_Part, _Part]]:
    """The mark itself, with each other patch that is inked above `level`, on the turned face."""
    patch, mask = mark.around(face, round(_REACH * mark.size))
    inked = np.ascontiguousarray(np.rot90(mark.inked(patch) > level, quarters), np.uint8)
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(inked)
    if count <= 2:  # The ground, and the mark.
        return
    # Without the padding, a part that the patch cuts would look twice as thick.
    depth = cv2.distanceTransform(np.pad(inked, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    own = int(np.bincount(labels[np.rot90(mask, quarters) > 0], minlength=2)[1:].argmax()) + 1

    def part(label: int) -> _Part:
        left, top, width, height, _area = boxes[label].tolist()
        x, y = left + (width - inked.shape[1]) / 2, top + (height - inked.shape[0]) / 2
        box = np.s_[top : top + height, left : left + width]
        stroke = 2 * float(depth[box][labels[box] == label].max()) - 1
        return _Part(*(length / mark.size for length in (x, y, width, height, stroke)))

    itself = part(own)
    for label in range(1, count):
        if label != own and boxes[label, cv2.CC_STAT_AREA] > _SPECK_PX:
            yield itself, part(label)
