"""Reads all the print of one straightened face."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from companion.core.card_print import Print
from companion.vision.cards.geometry import Array
from companion.vision.printed.colours import Palette, read_colour
from companion.vision.printed.index import read_index
from companion.vision.printed.lines import MOST_LINES, TextLine, read_lines, way_up, words_only
from companion.vision.readings import Picture

_HEIGHT_PX = 288  # Of a face, while its index and its colour are read. A small index is then about 20 px tall.
_LEAST_SIDE_PX, _LONGEST = 24, 3  # The second is in widths. Both are well beyond any card that the locator finds.
_MOST_COVERED = 0.8  # Of a face. What is left of one with more is no wider than a card's margin.


def read_print(
    face: Picture,
    palette: Palette | None = None,
    covered: Array | None = None,
    has_no_index: Callable[[Print], bool] = lambda read: False,
    most_lines: int = MOST_LINES,
) -> Print:
    """With a palette its index and its colour are read too, but not where the mask `covered` is set.

    The index costs most, so it is not sought where `has_no_index` says so of the words.
    """
    if min(face.shape[:2]) < max(_LEAST_SIDE_PX, max(face.shape[:2]) / _LONGEST):
        return Print()
    lines = read_lines(face, most_lines)
    read = _words(lines)
    size = (round(_HEIGHT_PX * face.shape[1] / face.shape[0]), _HEIGHT_PX)
    mask = np.zeros(size[::-1], bool) if covered is None else cv2.resize(covered.astype(np.uint8), size) > 0
    if palette is not None and mask.mean() <= _MOST_COVERED:
        way = cv2.INTER_AREA if len(face) > _HEIGHT_PX else cv2.INTER_CUBIC
        sized = np.asarray(cv2.resize(face, size, interpolation=way), np.uint8)
        worded = [corners * _HEIGHT_PX / len(face) for corners in words_only(lines)]
        index, marks = (
            (None, []) if has_no_index(read) else read_index(sized, mask, worded, partial(way_up, face, lines))
        )
        read = replace(read, index=index, colour=read_colour(sized, mask, marks, palette))
    if not (lines or (read.index and read.index.sure)):
        read = replace(_words(read_lines(face, most_lines, closely=True)), index=read.index, colour=read.colour)
    return read


def _words(lines: list[TextLine]) -> Print:
    return Print(tuple(word for line in lines for word in line.words), quarters=lines[0].quarters if lines else None)
