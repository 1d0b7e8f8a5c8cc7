"""Follows a camera that is held in a hand, or wobbles on its stand, from one frame to the next."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from companion.tracking.change import Mask, changed, grown, outlines
from companion.tracking.straightening import Matrix
from companion.vision.readings import Picture

_LEAST_EDGES = 0.1  # Of all edges. Even a slight shake stirs the boldest ones.
_TREMOR = 0.3  # If no more of the motion is by over a cell, it is the picture that trembles.
_LEAST_POINTS = 4
_FIT = 0.5  # Cells by which a point may miss the common move.
_STILL = 0.12  # Cells. Noise moves a point by less.
_MOST_STEP = 5  # Cells from one frame to the next. A die that slides on a plain table does more.
_GRID = (8, 5)
_WIDE = 16  # Squares of the grid. A hand or a row of cards covers fewer.
_ONE_THING = 60  # Cells across.
_RIM = 6  # Cells at the picture's edge, which a step may have brought into view.
_MOST_LEFT_BEHIND = 15  # Cells of edges that stay put: less than a die has. With more, it is not the camera that moves.
_AGAIN, _LASTS = 1.0, 5.0  # Seconds within which a second jolt makes the camera shaky, and for which it stays so.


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
        stirs_edges = (motion & edges).sum() > max(20, _LEAST_EDGES * edges.sum())
        jolt = _jolt_between(before, small, motion) if stirs_edges else None
        if jolt is None and changed(small, before, shaky=True).sum() > _TREMOR * motion.sum():
            return None
        again, self._felt_at = now < self._felt_at + _AGAIN or self.shaky(now), now
        if not again and not (jolt and jolt.wide):
            return None
        self._shaky_until = now + _LASTS
        return jolt


def _jolt_between(before: Picture, after: Picture, motion: Mask) -> Jolt | None:
    old, new = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (before, after))
    corners = cv2.goodFeaturesToTrack(old, 200, 0.01, 4)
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
    starts, ends, (height, width) = starts[fits.ravel() > 0], ends[fits.ravel() > 0], old.shape
    step = np.median(np.linalg.norm(ends - starts, axis=1))
    wide = len(np.unique((starts / (width, height) * _GRID).astype(int), axis=0)) >= _WIDE
    if np.ptp(starts, axis=0).max() < _ONE_THING:  # Too short a lever to measure a turn by.
        move = np.column_stack([np.eye(2), np.median(starts - ends, axis=0)])
    if step < _STILL:
        return None
    if not wide:
        steadied = np.asarray(cv2.warpAffine(after, move, (width, height), borderMode=cv2.BORDER_REPLICATE), np.uint8)
        left_behind = (changed(steadied, before) & (1 - grown(motion, 1)))[_RIM:-_RIM, _RIM:-_RIM]
        if step > _MOST_STEP or left_behind.sum() > _MOST_LEFT_BEHIND:
            return None
    to_pixels = np.array([[width, 0, -0.5], [0, height, -0.5], [0, 0, 1]])
    return Jolt(np.linalg.inv(to_pixels) @ np.vstack([move, (0, 0, 1)]) @ to_pixels, wide)
