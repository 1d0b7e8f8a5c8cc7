"""A picture and its halvings, so that a large card is cut out as quickly as a small one."""

import math

import cv2
import numpy as np

from companion.vision.cards.geometry import Array, straightened
from companion.vision.readings import Picture

_MOST_SKIPPED = 1.5  # Sampling any more sparsely makes thin lines flicker.


class Pyramid:
    """Level 0 is the picture itself, and each further level is half as wide."""

    def __init__(self, picture: Picture) -> None:
        self._levels = [np.ascontiguousarray(picture)]

    def level(self, number: int) -> Picture:
        while len(self._levels) <= number:
            last = self._levels[-1]
            if min(last.shape[:2]) > 1:
                even = last[: len(last) // 2 * 2, : last.shape[1] // 2 * 2]
                last = np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
            self._levels.append(last)
        return self._levels[number]

    def cut(self, corners: Array, size: tuple[int, int], outside: int | None = None) -> Picture:
        """The part within the corners, straightened to that width and height."""
        step = min(math.dist(corners[0], corners[1]) / size[0], math.dist(corners[0], corners[3]) / size[1])
        number = max(0, math.ceil(math.log2(step / _MOST_SKIPPED + 1e-6)))
        return straightened(self.level(number), (corners + 0.5) / 2**number - 0.5, size, 1, outside)
