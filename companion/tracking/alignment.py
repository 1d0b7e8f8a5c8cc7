"""Notices that the camera has been bumped, and works out where the table has gone."""

import math

import cv2
import numpy as np

from companion.core.table import Layout
from companion.tracking.bumps import bump_between
from companion.tracking.change import Mask, changed, outlines
from companion.tracking.straightening import Matrix, thumbnail
from companion.vision.readings import Picture

PATIENCE = 6.0  # Seconds for which the table may be dark or unrecognisable before it counts as lost.

_SETTLE = 0.4
_LONGEST_WAIT = 2.0  # For the whole picture to come to rest.
_DARK = 24
_GREY_SIDE = 320
_LEAST_MOVE = 0.002  # Of the picture.
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float64)


class CameraAlignment:
    """The warp from the camera's present aim to the table as it was set up."""

    def __init__(self, layout: Layout, calibrated: Picture | None) -> None:
        self._layout, self._calibrated = layout, calibrated
        self._back: Matrix | None = None  # From fractions of the frame now to those of the frame as calibrated.
        self._known: tuple[Picture, Picture] | None = None  # The last downscaled frame at rest, and that frame in grey.
        self._stirred_at: float | None = None
        self._upset_at: float | None = None
        self._astray_at = self._dark_at = math.inf
        self._out_of_view = False
        self.warp = self._warp()
        self.bumps = 0

    def lost(self, now: float) -> bool:
        return self._out_of_view or now >= min(self._astray_at, self._dark_at) + PATIENCE

    def steady(self, frame: Picture, small: Picture, motion: Mask | None, now: float) -> bool:
        """False while the whole picture is upset, and no zone can be trusted."""
        if self._known is None:
            if self._calibrated is not None:
                self._moved(bump_between(self._calibrated, thumbnail(frame)).back)
            self._rest(frame, small, now)
        assert self._known is not None
        if motion is not None:
            self._stirred_at = now
            if self._upset_at is None and self._astray_at == math.inf and _upset(small, self._known[0]):
                self._upset_at = now
        if self._stirred_at is None:
            return self._trusted(now)
        overdue = self._upset_at is not None and now >= self._upset_at + _LONGEST_WAIT
        if now >= self._stirred_at + _SETTLE or overdue:
            self._stirred_at = self._upset_at = None
            self._rest(frame, small, now)
        return self._upset_at is None and self._trusted(now)

    def _trusted(self, now: float) -> bool:
        """Once it has said that it is lost, it reads what it can."""
        return self._dark_at == math.inf and not self._astray_at <= now < self._astray_at + PATIENCE

    def _rest(self, frame: Picture, small: Picture, now: float) -> None:
        dark = small[::2, ::2].max() < _DARK
        self._dark_at = min(self._dark_at, now) if dark else math.inf
        if dark and self._known is not None:
            return
        scale = min(1, _GREY_SIDE / max(frame.shape[:2]))
        size = (max(1, round(frame.shape[1] * scale)), max(1, round(frame.shape[0] * scale)))
        grey = np.asarray(
            cv2.resize(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), size, interpolation=cv2.INTER_AREA), np.uint8
        )
        if self._known is not None and (self._astray_at < math.inf or _upset(small, self._known[0])):
            back, astray = bump_between(self._known[1], grey)
            if astray and self._calibrated is not None:
                self._astray_at = min(self._astray_at, now)
                return  # The old picture is kept, in case the camera is put back.
            self._moved(back)
        self._known, self._astray_at = (small, grey), math.inf

    def _moved(self, back: Matrix | None) -> None:
        if back is None or np.abs(_mapped(_CORNERS, back) - _CORNERS).max() < _LEAST_MOVE:
            return
        self._back = back if self._back is None else self._back @ back
        self.warp, self.bumps = self._warp(), self.bumps + 1
        assert self.warp is not None
        self._out_of_view = any(_share_in_view(zone.rect, self.warp) < 0.6 for zone in self._layout.zones)

    def _warp(self) -> Matrix | None:
        if self._layout.straighten is None:
            return self._back
        straighten = np.array(self._layout.straighten, np.float64).reshape(3, 3)
        return straighten if self._back is None else straighten @ self._back


def _upset(small: Picture, before: Picture) -> bool:
    """Whether most of the edges that there were have changed."""
    edges = outlines(before)
    return bool((changed(small, before) & edges).sum() > max(20, 0.55 * edges.sum()))


def _mapped(points: Matrix, homography: Matrix) -> Matrix:
    return np.asarray(cv2.perspectiveTransform(points[None], homography)[0], np.float64)


def _share_in_view(rect: tuple[float, float, float, float], warp: Matrix) -> float:
    grid = np.stack(np.meshgrid(np.linspace(rect[0], rect[2], 12)[1:-1], np.linspace(rect[1], rect[3], 12)[1:-1]), -1)
    points = _mapped(grid.reshape(-1, 2), np.asarray(np.linalg.inv(warp), np.float64))
    return float(((points >= 0) & (points <= 1)).all(1).mean())
