"""What has changed between two frames, judged on small copies and regardless of the light."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.readings import Picture

Mask = NDArray[np.uint8]  # 1 or 0 for each cell of a downscaled frame.

CELLS = 240  # Along a downscaled frame's longer side.
_EDGE = 20  # A step of about a fifth in brightness from one cell to the next. A soft shadow has none.
_LEVELS = np.arange(256, dtype=np.float32)
_SQUARE = np.ones((3, 3), np.uint8)


def _logarithm(levels: NDArray[np.float32]) -> NDArray[np.int16]:
    """In hundredths. The offset keeps noise in the dark from counting."""
    return np.asarray(100 * np.log(levels + 48), np.int16)


_LOG = _logarithm(_LEVELS)


def downscaled(frame: Picture) -> Picture:
    """A small copy. It averages a quarter of a 1080p frame's pixels, which is enough to quieten noise."""
    height, width = frame.shape[:2]
    scale = CELLS / max(height, width)
    if scale >= 1:
        return frame
    across, down = max(1, round(width * scale)), max(1, round(height * scale))
    double = cv2.resize(frame, (2 * across, 2 * down))
    return np.asarray(cv2.resize(double, (across, down), interpolation=cv2.INTER_AREA), np.uint8)


def changed(now: Picture, before: Picture) -> Mask:
    """The cells where an edge has come or gone."""
    samples = [np.asarray(one[::7, ::7], np.float32).reshape(-1, 3) + 1 for one in (now, before)]
    gain = np.sort(samples[0] / samples[1], 0)[len(samples[0]) // 2].clip(0.2, 5)
    relit = _logarithm(np.minimum(_LEVELS[:, None] * gain, 255))[None]
    return _edges(cv2.subtract(cv2.LUT(now, _LOG), cv2.LUT(before, relit)))


def outlines(picture: Picture) -> Mask:
    """The cells that have an edge."""
    return _edges(cv2.LUT(picture, _LOG))


def _edges(logarithms: cv2.typing.MatLike) -> Mask:
    blue, green, red = cv2.split(cv2.morphologyEx(logarithms, cv2.MORPH_GRADIENT, _SQUARE))
    return np.asarray(cv2.max(cv2.max(blue, green), red) > _EDGE).view(np.uint8)


def grown(mask: Mask, cells: int) -> Mask:
    return np.asarray(cv2.dilate(mask, _SQUARE, iterations=cells), np.uint8)
