"""What has changed between two frames, judged on small copies and regardless of the light."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.readings import Picture

Mask = NDArray[np.uint8]  # 1 or 0 for each cell of a downscaled frame.

CELLS = 240  # Along a downscaled frame's longer side.
_EDGE = 20  # A step of about a fifth in brightness from one cell to the next. A soft shadow has none.
LEAST_CHANGE = 4  # Cells that must change for anything to have changed.
_NOISE, _MOST_NOISE = 3, 45  # Noise stays under this many times the steps of the calmest quarter of a picture.
_LEVELS = np.arange(256, dtype=np.float32)
_SQUARE = np.ones((3, 3), np.uint8)


def _logarithm(levels: NDArray[np.float32]) -> NDArray[np.int16]:
    """In hundredths. The offset keeps noise in the dark from counting."""
    return np.asarray(100 * np.log(levels + 48), np.int16)


_LOG = _logarithm(_LEVELS)


def downscaled(frame: Picture, cells: int = CELLS) -> Picture:
    """A small copy. It averages a quarter of a 1080p frame's pixels, which is enough to quieten noise."""
    height, width = frame.shape[:2]
    scale = cells / max(height, width)
    if scale >= 1:
        return frame
    across, down = max(1, round(width * scale)), max(1, round(height * scale))
    double = cv2.resize(frame, (2 * across, 2 * down))
    return np.asarray(cv2.resize(double, (across, down), interpolation=cv2.INTER_AREA), np.uint8)


def gain(now: Picture, before: Picture) -> NDArray[np.float32]:
    """How much brighter most of the picture has become, in each channel."""
    samples = [np.asarray(one[::7, ::7], np.float32).reshape(-1, 3) + 1 for one in (now, before)]
    return np.asarray(np.sort(samples[0] / samples[1], 0)[len(samples[0]) // 2].clip(0.2, 5), np.float32)


def changed(now: Picture, before: Picture, shaky: bool = False) -> Mask:
    """The cells where an edge has come or gone. With a `shaky` camera, one that has moved by a cell has not."""
    relit = _logarithm(np.minimum(_LEVELS[:, None] * gain(now, before), 255))[None]
    new, old = cv2.LUT(now, _LOG), cv2.LUT(before, relit)
    steps = _steps(cv2.subtract(beyond(new, old), beyond(old, new)) if shaky else cv2.subtract(new, old))
    calm = np.sort(steps[::5, ::5], None)
    noise = min(_NOISE * int(calm[len(calm) // 4]), _MOST_NOISE)
    return np.asarray(steps > max(_EDGE, noise)).view(np.uint8)


def beyond(one: cv2.typing.MatLike, other: cv2.typing.MatLike) -> cv2.typing.MatLike:
    """By how much each value lies above, or below, all of those round the same place in the other."""
    return cv2.subtract(one, cv2.min(cv2.max(one, cv2.erode(other, _SQUARE)), cv2.dilate(other, _SQUARE)))


def outlines(picture: Picture) -> Mask:
    """The cells that have an edge."""
    return np.asarray(_steps(cv2.LUT(picture, _LOG)) > _EDGE).view(np.uint8)


def _steps(logarithms: cv2.typing.MatLike) -> cv2.typing.MatLike:
    blue, green, red = cv2.split(cv2.morphologyEx(logarithms, cv2.MORPH_GRADIENT, _SQUARE))
    return cv2.max(cv2.max(blue, green), red)


def grown(mask: Mask, cells: int) -> Mask:
    return np.asarray(cv2.dilate(mask, _SQUARE, iterations=cells), np.uint8)
