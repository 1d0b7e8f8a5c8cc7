"""Has a camera whose exposure is held expose anew when the light changes."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware.live import LiveCamera
from hardware.recordings import Picture

Cells = NDArray[np.float32]

_GRID = (32, 18)
_OFFSET = 16  # Levels of 255, added so that noise in the dark does not count.
_OTHER_LIGHT = math.log(1.15)  # Of one channel in most cells. A well exposed white card clips at about this much more.
_BURNT, _MORE_BURNT = 250, 0.1  # A level, and a share of the cells: more than a white card or a hand covers.
_STIRRED, _MOST_STIRRED = math.log(1.1), 3  # A cell's change, and the cells that may change in a picture at rest.
# In seconds.
LASTS = 2.5  # Longer than someone leans over the table to lay a card. A camera settles in this time too.
_REST = 1.0
_RESTLESS = 15.0  # After this long it does not wait for the table to be at rest.


class LightMeter:
    """Compares each frame with the one that the exposure was held for. Frames keep coming while the camera settles.

    An arm changes a part of the picture, and light changes most of it. Each step waits for a table at rest, so that
    the camera does not expose for a sleeve.
    """

    def __init__(self, camera: LiveCamera) -> None:
        self._camera = camera
        self._held_for: Cells | None = None
        self._free = False
        self._due_since = math.inf  # When the light began to differ, or the exposure was freed.
        self._steady: Cells | None = None
        self._moved_at = -math.inf

    def step(self, preview: Picture, now: float) -> None:
        cells = np.asarray(cv2.resize(preview[::4, ::4], _GRID, interpolation=cv2.INTER_AREA), np.float32)
        if self._steady is None or (np.abs(_change(cells, self._steady)).max(2) > _STIRRED).sum() > _MOST_STIRRED:
            self._steady, self._moved_at = cells, now
        if not self._free:
            self._held_for = cells if self._held_for is None else self._held_for
            self._due_since = min(self._due_since, now) if _is_other_light(cells, self._held_for) else math.inf
        if now < self._due_since + (LASTS if now >= self._moved_at + _REST else _RESTLESS):
            return
        if self._free:
            self._camera.hold_exposure()
        else:
            self._camera.free_exposure()
        self._free, self._held_for, self._due_since = not self._free, None, math.inf if self._free else now


def _change(cells: Cells, before: Cells) -> Cells:
    return np.asarray(np.log((cells + _OFFSET) / (before + _OFFSET)), np.float32)


def _is_other_light(cells: Cells, before: Cells) -> bool:
    """Whether most of the picture is brighter, darker or of another colour, or a good part of it has burnt out."""
    burnt = [(one.max(2) >= _BURNT).mean() for one in (cells, before)]
    usual = np.median(_change(cells, before), (0, 1))
    return bool(np.abs(usual).max() > _OTHER_LIGHT or burnt[0] > burnt[1] + _MORE_BURNT)
