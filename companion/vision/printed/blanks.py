"""Remembers faces that had no more than a title on them, such as backs, so that they are not read again and again."""

from collections import deque

import cv2
import numpy as np

from companion.core.card_print import Print
from companion.vision.cards.geometry import Array, shrunk
from companion.vision.readings import Picture

_GLANCE_PX = (64, 96)  # Coarse enough to average noise away, and fine enough that a line of words shows.
_JITTER = np.ones((3, 3), np.uint8)  # Two outlines of one card differ by up to a pixel of that size.
_NOISE_LEVELS = 24  # More than a camera's noise, and less than the faintest ink that `glyphs` finds.
_KEPT = 16  # Faces: each back and phantom of a table, twice and both ways up.


class Blanks:
    """The latest such faces, and what was read on them."""

    def __init__(self) -> None:
        self._seen: deque[tuple[Array, Print]] = deque(maxlen=_KEPT)

    def add(self, face: Picture, read: Print) -> None:
        self._seen.append((shrunk(face, _GLANCE_PX), read))

    def recall(self, face: Picture) -> Print | None:
        """None until a face like this one has been read twice, since one reading may have been a poor one."""
        glance = shrunk(face, _GLANCE_PX)
        alike = [read for other, read in self._seen if _explains(other, glance) and _explains(glance, other)]
        return alike[-1] if len(alike) > 1 else None


def _explains(one: Array, other: Array) -> bool:
    """Whether each level of the other lies between those that this one has nearby. The table may show in the rim."""
    beyond = cv2.max(cv2.subtract(other, cv2.dilate(one, _JITTER)), cv2.subtract(cv2.erode(one, _JITTER), other))
    rim = len(_JITTER)
    return bool(beyond[rim:-rim, rim:-rim].max() < _NOISE_LEVELS)
