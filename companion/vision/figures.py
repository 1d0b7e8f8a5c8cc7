"""Matches a figure on the table with a photo of it by their colours, since the two are seen from different sides."""

import cv2
import numpy as np

from companion.errors import BadInput
from companion.vision.network import Floats
from companion.vision.pictures import decode
from companion.vision.readings import Picture

_BINS, _RANGES = (4, 12, 12), (0, 256, 64, 192, 64, 192)  # Of L, a and b. Lightness is coarse, since the lamps differ.
_SIDE, _RIM = 64, 4  # Pixels of a photo as it is compared, and of its edge, which shows what the figure stands before.


def colours(picture: Picture, mask: Picture) -> Floats:
    """A histogram of what lies within the mask, which sums to 1."""
    counts = cv2.calcHist([cv2.cvtColor(picture, cv2.COLOR_BGR2Lab)], (0, 1, 2), mask, _BINS, _RANGES)
    smooth = cv2.GaussianBlur(np.ascontiguousarray(counts.transpose(1, 2, 0)), (3, 3), 0.7)
    return np.asarray(smooth / max(1, smooth.sum()), np.float32)


def colours_of_photo(data: bytes) -> Floats | None:
    """Those of its middle, less those of its edge. None for a picture that cannot be read."""
    try:
        photo = np.asarray(cv2.resize(decode(data), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA), np.uint8)
    except BadInput:
        return None
    middle = np.pad(np.ones((_SIDE - 2 * _RIM,) * 2, np.uint8), _RIM)
    own = np.maximum(colours(photo, middle) - colours(photo, 1 - middle), 0)
    return np.asarray(own / max(1e-6, own.sum()), np.float32)


def likeness(one: Floats, other: Floats) -> float:
    """The Bhattacharyya coefficient, from 0 to 1."""
    return float(np.sqrt(one * other).sum())
