"""Notices that the camera has been bumped, or shakes, and works out where the table has gone."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.core.table import ONE_SPOT, THUMBNAIL, Layout
from companion.tracking.bumps import Bump, bump_between
from companion.tracking.change import Mask, changed, outlines
from companion.tracking.shake import Shake
from companion.tracking.straightening import Matrix, mapped, thumbnail
from companion.tracking.streams import Frame, cheapest
from companion.vision.readings import Picture

PATIENCE = 6.0  # Seconds for which the table may be dark or unrecognisable before it counts as lost.

_SETTLE = 0.4  # Seconds without motion, after which a frame shows the table as it is.
_RETRY = 0.19  # Seconds between searches for the table: less than it takes to read anything.
_WAKING, _WAKING_RETRY = 10.0, 1.0  # Seconds for which, and between which, the first frames are held to the set-up's.
_DARK = 24
_GREY_SIDE = 320
_LEAST_MOVE = 0.002  # Of the picture.
_MOST_SWAY = 0.04  # Of the picture. Less than things may stick out of a zone.
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float64)


@dataclass(frozen=True)
class _Sight:
    """A frame to find the table in."""

    frame: Picture
    small: Picture

    @cached_property
    def edges(self) -> Mask:
        return outlines(self.small)

    @cached_property
    def grey(self) -> Picture:
        scale = min(1, _GREY_SIDE / max(self.frame.shape[:2]))
        size = (max(1, round(self.frame.shape[1] * scale)), max(1, round(self.frame.shape[0] * scale)))
        grey = cv2.cvtColor(self.frame, cv2.COLOR_BGR2GRAY)
        return np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), np.uint8)

    def bump_since(self, calibrated: Picture) -> Bump:
        """Against the set-up's thumbnail, whose shape is the same for every camera, and is first put right."""
        scale = max(THUMBNAIL) / max(self.frame.shape[:2])
        size = (max(1, round(self.frame.shape[1] * scale)), max(1, round(self.frame.shape[0] * scale)))
        before, after = (
            np.asarray(cv2.resize(one, size, interpolation=cv2.INTER_CUBIC), np.uint8)
            for one in (calibrated, thumbnail(self.frame))
        )
        return bump_between(before, after)


class CameraAlignment:
    """The warp from the camera's present aim to the table as it was set up."""

    def __init__(self, layout: Layout, calibrated: Picture | None) -> None:
        self._layout, self._calibrated = layout, calibrated
        self._has_aim = layout != ONE_SPOT  # With no zones there is none to lose, and the table may be another.
        self._back = np.eye(3)  # From fractions of the frame now to those of the frame as calibrated.
        self._sway = np.eye(3)  # What is undone before that to steady the picture, and which the zones do not follow.
        self._shake = Shake()
        self._known: _Sight | None = None  # The last frame that the warp is known to fit.
        self._stirred_at: float | None = None
        self._tried_at = -math.inf
        self._suspect = False  # At the last check, most edges were not where they had been.
        self._astray_at = self._dark_at = math.inf
        self._out_of_view = False
        self._comparisons = round(_WAKING / _WAKING_RETRY)  # With the set-up's thumbnail, that are left.
        self._compared_at = -math.inf
        self._elsewhere_at = math.inf  # Since when the camera has shown another view than at the set-up.
        self.warp = self._warp()
        self.jump: Matrix | None = None  # Where the last step has taken the straightened picture's points, if it has.

    def lost(self, now: float) -> bool:
        return self._out_of_view or now >= min(self._astray_at, self._elsewhere_at, self._dark_at) + PATIENCE

    def shaky(self, now: float) -> bool:
        return self._shake.shaky(now)

    def trusted(self, now: float) -> bool:
        """False while the table is dark or nowhere to be found. Once it has said so, it reads what it can."""
        missed_at = min(self._astray_at, self._elsewhere_at)
        return self._dark_at == math.inf and not missed_at <= now < missed_at + PATIENCE

    def step(self, frame: Frame, small: Picture, motion: Mask | None, now: float) -> None:
        frame = cheapest(frame)
        self.jump, sight = None, _Sight(frame, small)
        if self._known is None:
            self._known = sight
        jolt = self._shake.step(small, motion, now)
        if jolt is not None and self._astray_at == math.inf:
            self._known = sight
            if jolt.wide and self._has_aim:
                self._aim(self._back @ self._sway @ jolt.back)
            else:
                self._swayed(jolt.back)
        if motion is not None:
            self._stirred_at = now
        if not self._has_aim:
            return
        self._dark_at = min(self._dark_at, now) if small[::4, ::4].max() < _DARK else math.inf
        if self._comparisons and self._dark_at == math.inf and now >= self._compared_at + _WAKING_RETRY:
            self._compare_with_set_up(sight, now)
        if self._stirred_at is not None and self._dark_at == math.inf and now >= self._tried_at + _RETRY:
            at_rest = now >= self._stirred_at + _SETTLE
            self._stirred_at = None if at_rest else self._stirred_at
            if at_rest or motion is not None or self._suspect:
                self._find_the_table(sight, at_rest, now)

    def _compare_with_set_up(self, sight: _Sight, now: float) -> None:
        """Finds a move that was made while the kiosk was off. The first frames may be unsettled, or full of arms."""
        was_elsewhere, self._compared_at = self._elsewhere_at < math.inf, now
        if self._calibrated is None or not (was_elsewhere or np.array_equal(self._back, np.eye(3))):
            self._comparisons = 0  # A move has been followed, from this thumbnail or from a sharper picture.
            return
        back, astray = sight.bump_since(self._calibrated)
        if astray:  # It goes on comparing, in case the camera is put back.
            self._elsewhere_at = min(self._elsewhere_at, now)
            return
        self._elsewhere_at, self._comparisons = math.inf, self._comparisons - 1
        if back is not None or was_elsewhere:
            self._aim(np.eye(3) if back is None else back)
            self._known, self._astray_at, self.jump = sight, math.inf, np.eye(3)

    def _find_the_table(self, sight: _Sight, at_rest: bool, now: float) -> None:
        assert self._known is not None
        back, astray = None, False
        self._suspect = self._astray_at < math.inf or _upset(sight.small, self._known)
        if self._suspect:
            back, astray = bump_between(self._known.grey, sight.grey)
            self._tried_at = now
        if astray and self._calibrated is not None:
            self._astray_at = min(self._astray_at, now)
            return  # The old picture is kept, in case the camera is put back.
        self._astray_at = math.inf
        if at_rest or back is not None:
            self._known = sight
        self._bumped(back)

    def _bumped(self, back: Matrix | None) -> None:
        if back is not None and _reach(back) >= _LEAST_MOVE:
            self._aim(self._back @ self._sway @ back)
            self.jump = np.eye(3)

    def _aim(self, back: Matrix) -> None:
        self._back, self._sway = back, np.eye(3)
        self.warp = warp = self._warp()
        self._out_of_view = warp is not None and any(_share_in_view(z.rect, warp) < 0.6 for z in self._layout.zones)

    def _swayed(self, back: Matrix) -> None:
        self._sway = self._sway @ back
        if _reach(self._sway) > _MOST_SWAY:
            steadied, self._sway = self._warp(), np.eye(3)
            assert steadied is not None
            plain = self._warp()
            self.jump = (np.eye(3) if plain is None else plain) @ np.linalg.inv(steadied)
        self.warp = self._warp()

    def _warp(self) -> Matrix | None:
        straighten = np.eye(3) if self._layout.straighten is None else np.reshape(self._layout.straighten, (3, 3))
        warp = np.asarray(straighten @ self._back @ self._sway, np.float64)
        return None if np.array_equal(warp, np.eye(3)) else warp


def _upset(small: Picture, before: _Sight) -> bool:
    """Whether most of the edges that there were have changed."""
    return bool((changed(small, before.small) & before.edges).sum() > max(20, 0.55 * before.edges.sum()))


def _reach(move: Matrix) -> float:
    return float(np.abs(mapped(_CORNERS, move) - _CORNERS).max())


def _share_in_view(rect: tuple[float, float, float, float], warp: Matrix) -> float:
    grid = np.stack(np.meshgrid(np.linspace(rect[0], rect[2], 12)[1:-1], np.linspace(rect[1], rect[3], 12)[1:-1]), -1)
    points = mapped(grid.reshape(-1, 2), np.asarray(np.linalg.inv(warp), np.float64))
    return float(((points >= 0) & (points <= 1)).all(1).mean())
