"""Where the picture moves, and for how long each part of it has been still."""

import weakref
from dataclasses import replace

import cv2
import numpy as np

from companion.tracking.change import CELLS, LEAST_CHANGE, Mask, changed, grown
from companion.tracking.frame import StraightenedFrame
from companion.tracking.streams import Frame, reduced
from companion.vision.readings import Picture

REST = 0.29  # Seconds without motion, after which a thing lies still: three of a camera's frames.
_SPECK = 12  # Cells: what is left of a shake where the warp does not quite fit. The smallest die stirs more.
_CUT = 0.08  # Of the cells. A hand that comes into the picture stirs fewer in its first frame.
_CALM = 5  # Levels of 255. If no cell differs by more, no edge has come or gone, and none is looked for.
_DRIFT = 2.0  # Seconds. Light that changes more slowly than this is not motion.


class MotionDetector:
    """Finds where a frame moves. It compares each frame with the last one that moved, so that a slow hand adds up."""

    def __init__(self) -> None:
        self._last: tuple[weakref.ref[Frame], Picture] | None = None  # A frame that is kept costs a full copy.
        self._steady: Picture | None = None
        self._steady_at = 0.0

    def step(self, frame: Frame, now: float) -> tuple[Picture, Mask | None]:
        """The frame, downscaled, and where it moves, if it does."""
        if self._last is not None and frame is self._last[0]():
            return self._last[1], None
        small = reduced(frame, CELLS).copy()
        self._last = weakref.ref(frame), small
        return small, self.moved(small, now)

    def moved(self, small: Picture, now: float, shaky: bool = False) -> Mask | None:
        motion = None
        if self._steady is not None and self._steady.shape == small.shape:
            if cv2.norm(small, self._steady, cv2.NORM_INF) > _CALM:
                motion = changed(small, self._steady, shaky)
            if motion is None or motion.sum() < LEAST_CHANGE:
                motion = None
                if now < self._steady_at + _DRIFT:
                    return None
        self._steady, self._steady_at = small, now
        return motion


class Steadier:
    """Finds what moves on the table while the camera moves too."""

    def __init__(self) -> None:
        self._last: StraightenedFrame | None = None
        self._detector: MotionDetector | None = None

    def motion(self, view: StraightenedFrame, raw: Mask | None, now: float) -> Mask | None:
        """In the straightened picture. `raw` is what moves in the frame."""
        last, self._last = self._last, replace(view, frame=view.raw_downscaled)  # It lets go of the full picture.
        if not view.shaky or last is None:
            self._detector = None
            return None if raw is None else view.straightened(raw)
        if self._detector is None:
            self._detector = MotionDetector()
            self._detector.moved(last.downscaled, now)
        motion = None if raw is None else self._detector.moved(view.downscaled, now, shaky=True)
        if motion is None:
            return None
        rim = np.ones_like(motion)
        rim[1:-1, 1:-1] = 0
        # What lies beyond the frame is made up by the warp, and changes with it.
        motion &= 1 - grown(view.straightened(rim) | last.straightened(rim), 2)
        _count, parts, sizes, _centres = cv2.connectedComponentsWithStats(motion)
        return np.asarray(motion & (sizes[:, cv2.CC_STAT_AREA] > _SPECK)[np.asarray(parts, np.intp)], np.uint8)


class Stillness:
    """When each cell of a zone last moved."""

    def __init__(self, size: tuple[int, ...], now: float) -> None:
        self._times = np.full(size[:2], now)
        self._last = now
        self._was_cut = False

    def mark_motion(self, motion: Mask, now: float) -> None:
        self._was_cut = self.at_rest(now) and motion.mean() > _CUT
        self._times[motion > 0] = self._last = now

    @property
    def was_cut(self) -> bool:
        """Whether the last motion was one large change between still frames, as from one photo to the next."""
        return bool(self._was_cut)

    def at_rest(self, now: float) -> bool:
        return now >= self._last + REST

    def moves(self, now: float) -> bool:
        return self._last >= now

    def moved_since(self, time: float) -> bool:
        return self._last > time

    def since(self, time: float) -> Mask:
        """The cells that have moved after that time."""
        return np.asarray(self._times > time).view(np.uint8)

    def moving(self, now: float) -> Mask:
        return self.since(now - REST)
