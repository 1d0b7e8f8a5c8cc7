"""Follows a camera that is held in a hand, or wobbles on its stand, from one frame to the next."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from companion.tracking.change import Mask, changed, outlines
from companion.tracking.straightening import Matrix
from companion.vision.readings import Picture

_LEAST_EDGES = 0.1  # Of all edges. Even a slight shake stirs the boldest ones.
_LEAST_POINTS = 6
_FIT = 0.5  # Cells by which a point may miss the common move.
_GRID = (8, 5)
_WIDE = 16  # Squares of the grid. A hand or a row of cards covers fewer.
_MOST_LEFT_BEHIND = 2  # Points that stay put. With more, it is a thing that moves, and not the camera.
_AGAIN, _LASTS = 1.0, 2.0  # Seconds within which a second jolt makes the camera shaky, and for which it stays so.


class Jolt(NamedTuple):
    """How all of the picture has moved."""

    back: Matrix  # From fractions of the later picture to those of the earlier.
    wide: bool  # It shows all over the picture. If not, the only things on a plain table may have been pushed.


class Shake:
    """Tells the camera's own small moves from those of things on the table."""

    def __init__(self) -> None:
        self._last: Picture | None = None
        self._felt_at = self._shaky_until = -math.inf

    def shaky(self, now: float) -> bool:
        return now < self._shaky_until

    def step(self, small: Picture, motion: Mask | None, now: float) -> Jolt | None:
        """The camera's move since the last frame that had motion, if it has made one."""
        before = self._last
        if before is None or motion is not None:
            self._last = small
        if before is None or motion is None:
            return None
        edges = outlines(before)
        if (motion & edges).sum() < max(20, _LEAST_EDGES * edges.sum()):
            return None
        jolt = _jolt_between(before, small)
        if jolt is None and 3 * changed(small, before, shaky=True).sum() > motion.sum():
            return None
        again, self._felt_at = now < self._felt_at + _AGAIN, now
        if not again and not (jolt and jolt.wide):
            return None
        self._shaky_until = now + _LASTS
        return jolt


def _jolt_between(before: Picture, after: Picture) -> Jolt | None:
    old, new = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (before, after))
    corners = cv2.goodFeaturesToTrack(old, 150, 0.01, 6)
    if corners is None or len(corners) < _LEAST_POINTS:
        return None
    new = cv2.convertScaleAbs(new, alpha=(old.mean() + 1) / (new.mean() + 1))  # The exposure may have changed too.
    found, followed, _errors = cv2.calcOpticalFlowPyrLK(old, new, corners, corners.copy(), winSize=(13, 13))
    starts, ends = (points.reshape(-1, 2)[followed.ravel() > 0] for points in (corners, found))
    if len(starts) < _LEAST_POINTS:
        return None
    move, fits = cv2.estimateAffinePartial2D(ends, starts, ransacReprojThreshold=_FIT)
    if move is None or fits.sum() < max(_LEAST_POINTS, 0.4 * len(corners)):
        return None
    fitting, gone = fits.ravel() > 0, np.linalg.norm(ends - starts, axis=1)
    height, width = old.shape
    wide = len(np.unique((starts[fitting] / (width, height) * _GRID).astype(int), axis=0)) >= _WIDE
    if np.median(gone[fitting]) < _FIT / 4 or (not wide and (gone[~fitting] < _FIT / 4).sum() > _MOST_LEFT_BEHIND):
        return None
    to_pixels = np.array([[width, 0, -0.5], [0, height, -0.5], [0, 0, 1]])
    return Jolt(np.linalg.inv(to_pixels) @ np.vstack([move, (0, 0, 1)]) @ to_pixels, wide)
