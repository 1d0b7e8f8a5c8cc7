"""Reads all the print of one straightened face."""

from functools import partial

import cv2
import numpy as np

from companion.core.printing import Print
from companion.vision.cards.geometry import Array
from companion.vision.printed.colours import Palette, read_colour
from companion.vision.printed.index import read_index
from companion.vision.printed.lines import read_lines, way_up
from companion.vision.readings import Picture

_HEIGHT = 288  # Of a face, while its index and its colour are read.
_LEAST_SIDE, _LONGEST = 24, 3  # In pixels, and in widths. Anything smaller or longer is no card.


def read_print(face: Picture, palette: Palette | None = None, covered: Array | None = None) -> Print:
    """With a palette its index and its colour are read too, but not where the mask `covered` is set."""
    if min(face.shape[:2]) < max(_LEAST_SIDE, max(face.shape[:2]) / _LONGEST):
        return Print()
    lines = read_lines(face)
    words = tuple(word for line in lines for word in line.words)
    if palette is None:
        return Print(words)
    size = (round(_HEIGHT * face.shape[1] / face.shape[0]), _HEIGHT)
    way = cv2.INTER_AREA if len(face) > _HEIGHT else cv2.INTER_CUBIC
    sized = np.asarray(cv2.resize(face, size, interpolation=way), np.uint8)
    mask = np.zeros(size[::-1], bool) if covered is None else cv2.resize(covered.astype(np.uint8), size) > 0
    if mask.mean() > 0.8:
        return Print(words)
    index, marks = read_index(sized, mask, partial(way_up, face, lines))
    return Print(words, index, read_colour(sized, mask, marks, palette))
