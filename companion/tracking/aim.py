"""Notices that the camera has been bumped, and works out where the table has gone."""

import math

import cv2
import numpy as np

from companion.tracking.change import Mask, changed, outlines
from companion.vision.readings import Picture
from companion.zones import Layout, Matrix, thumbnail

PATIENCE = 6.0  # Seconds for which the table may be dark or unrecognisable before it counts as lost.

_SETTLE = 0.4
_LONGEST_WAIT = 2.0  # For the whole picture to come to rest.
_DARK = 24
_LANDMARK_SIDE = 640
_LEAST_MATCHES = 12
_RICH = 150  # A table with fewer landmarks may simply have been cleared.
_LEAST_MOVE = 0.002  # Of the picture.
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float64)


class Aim:
    def __init__(self, layout: Layout, calibrated: Picture | None) -> None:
        self._layout, self._calibrated = layout, calibrated
        self._back: Matrix | None = None  # From fractions of the frame now to those of the frame as calibrated.
        self._known: tuple[Picture, Picture] | None = None  # The last glimpse at rest, and that frame in grey.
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
                self._moved(_since_calibration(self._calibrated, thumbnail(frame)))
            self._rest(frame, small, now)
        assert self._known is not None
        if motion is not None:
            self._stirred_at = now
            if self._upset_at is None and self._astray_at == math.inf and _upset(small, self._known[0]):
                self._upset_at = now
        if self._stirred_at is None:
            return self._dark_at == math.inf
        overdue = self._upset_at is not None and now >= self._upset_at + _LONGEST_WAIT
        if now >= self._stirred_at + _SETTLE or overdue:
            self._stirred_at = self._upset_at = None
            self._rest(frame, small, now)
        return self._upset_at is None and self._dark_at == math.inf

    def _rest(self, frame: Picture, small: Picture, now: float) -> None:
        dark = small[::2, ::2].max() < _DARK
        self._dark_at = min(self._dark_at, now) if dark else math.inf
        if dark and self._known is not None:
            return
        scale = min(1, _LANDMARK_SIDE / max(frame.shape[:2]))
        size = (max(1, round(frame.shape[1] * scale)), max(1, round(frame.shape[0] * scale)))
        grey = np.asarray(cv2.resize(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), size, interpolation=cv2.INTER_AREA))
        if self._known is not None and _upset(small, self._known[0]):
            back, rich = _between(self._known[1], grey)
            if back is None and rich and self._calibrated is not None:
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


def _between(before: Picture, after: Picture) -> tuple[Matrix | None, bool]:
    """The way back from one picture to the other, if there is one, and whether there was enough to find it by."""
    finder = cv2.SIFT.create(600, contrastThreshold=0.02)
    (old, old_marks), (new, new_marks) = (
        finder.detectAndCompute(cv2.normalize(grey, grey.copy(), 0, 255, cv2.NORM_MINMAX), None)
        for grey in (before, after)
    )
    rich = len(old) >= _RICH and len(new) >= _RICH / 3
    if min(len(old), len(new)) < _LEAST_MATCHES:
        return None, rich
    pairs = [a for a, b in cv2.BFMatcher().knnMatch(new_marks, old_marks, 2) if a.distance < 0.75 * b.distance]
    if len(pairs) < _LEAST_MATCHES:
        return None, rich
    source = np.array([new[pair.queryIdx].pt for pair in pairs], np.float32)
    target = np.array([old[pair.trainIdx].pt for pair in pairs], np.float32)
    affine, agree = cv2.estimateAffinePartial2D(source, target, ransacReprojThreshold=2)
    if affine is None or agree.sum() < _LEAST_MATCHES:
        return None, rich
    # One card, or one row that was pushed along, also moves as a whole.
    spread = np.ptp(np.percentile(source[agree.ravel() > 0], (8, 92), axis=0), axis=0) / after.shape[::-1]
    whole = agree.mean() > 0.5 and spread.min() > 0.18 and spread.max() > 0.35
    return (_in_fractions(affine, after.shape) if whole else None), False


def _since_calibration(then: Picture, now: Picture) -> Matrix | None:
    """The way back, where the table itself has enough of a pattern to tell. Cards come and go, so they count little."""

    def pattern(grey: Picture) -> cv2.typing.MatLike:
        shades = cv2.GaussianBlur(np.log(grey.astype(np.float32) + 20), (0, 0), 0.8)
        detail = shades - cv2.GaussianBlur(shades, (0, 0), 3)
        return np.asarray(np.tanh(detail / (2 * np.median(np.abs(detail)) + 1e-3)), np.float32)

    old, new = pattern(then), pattern(now)
    (across, down), _ = cv2.phaseCorrelate(new.copy(), old.copy())
    try:
        fit, affine = cv2.findTransformECC(
            new, old, np.array([[1, 0, across], [0, 1, down]], np.float32), cv2.MOTION_AFFINE
        )
    except cv2.error:  # It found no likeness at all.
        return None
    back = _in_fractions(affine, now.shape)
    return back if fit > 0.7 and np.abs(_mapped(_CORNERS, back) - _CORNERS).max() > 0.015 else None


def _in_fractions(affine: cv2.typing.MatLike, shape: tuple[int, ...]) -> Matrix:
    to_pixels = np.array([[shape[1], 0, -0.5], [0, shape[0], -0.5], [0, 0, 1]])
    return np.asarray(np.linalg.inv(to_pixels) @ np.vstack([affine, (0, 0, 1)]) @ to_pixels, np.float64)


def _mapped(points: Matrix, homography: Matrix) -> Matrix:
    return np.asarray(cv2.perspectiveTransform(points[None], homography)[0], np.float64)


def _share_in_view(rect: tuple[float, float, float, float], warp: Matrix) -> float:
    grid = np.stack(np.meshgrid(np.linspace(rect[0], rect[2], 12)[1:-1], np.linspace(rect[1], rect[3], 12)[1:-1]), -1)
    points = _mapped(grid.reshape(-1, 2), np.asarray(np.linalg.inv(warp), np.float64))
    return float(((points >= 0) & (points <= 1)).all(1).mean())
