"""Frames in, and what lies in each zone out. All of this runs on the camera's thread."""

from companion.core.snapshots import ZoneSnapshot
from companion.core.table import ONE_SPOT, Layout, Zone, ZoneKind
from companion.tracking.alignment import CameraAlignment
from companion.tracking.change import Mask, changed, downscaled
from companion.tracking.frame import StraightenedFrame
from companion.tracking.readers import Readers
from companion.tracking.zone_tracker import LEAST_CHANGE, ZoneTracker
from companion.vision.readings import Picture

_DRIFT = 2.0  # Seconds. Light that changes more slowly than this is not motion.


class MotionDetector:
    """Finds where a frame moves. It compares each frame with the last one that moved, so that a slow hand adds up."""

    def __init__(self) -> None:
        self._last: tuple[Picture, Picture] | None = None
        self._steady: Picture | None = None
        self._steady_at = 0.0

    def step(self, frame: Picture, now: float) -> tuple[Picture, Mask | None]:
        """The frame, downscaled, and where it moves, if it does."""
        if self._last is not None and frame is self._last[0] and not frame.flags.writeable:
            return self._last[1], None
        small, motion = downscaled(frame).copy(), None
        self._last = frame, small
        if self._steady is not None and self._steady.shape == small.shape:
            motion = changed(small, self._steady)
            if motion.sum() < LEAST_CHANGE:
                motion = None
                if now < self._steady_at + _DRIFT:
                    return small, None
        self._steady, self._steady_at = small, now
        return small, motion


class TableTracker:
    """Follows every zone of one layout, through any number of games."""

    def __init__(self, layout: Layout, calibrated: Picture | None, with_die: bool, readers: Readers) -> None:
        self._layout, self._calibrated, self._with_die, self._readers = layout, calibrated, with_die, readers
        self._shape: tuple[int, ...] | None = None
        self._zones: list[ZoneTracker] = []
        self._alignment = CameraAlignment(layout, calibrated)

    @property
    def snapshots(self) -> dict[Zone, ZoneSnapshot]:
        return {tracker.zone: tracker.snapshot for tracker in self._zones}

    def lost(self, now: float) -> bool:
        return self._alignment.lost(now)

    @property
    def piles_are_fresh(self) -> bool:
        """Whether no pile still shows the card that it had in the last game."""
        return all(tracker.begun for tracker in self._zones if tracker.zone.kind is ZoneKind.PILE)

    @property
    def unread(self) -> bool:
        """Whether some zone's last reading raised."""
        return any(tracker.unread for tracker in self._zones)

    def begin(self, now: float) -> None:
        for tracker in self._zones:
            tracker.begin(now)

    def read_again(self, now: float) -> None:
        for tracker in self._zones:
            tracker.read_again(now)

    def step(self, frame: Picture, small: Picture, motion: Mask | None, now: float) -> None:
        if frame.shape != self._shape:
            first, self._shape = self._shape is None, frame.shape
            self._alignment = CameraAlignment(self._layout, self._calibrated)
            self._zones = [ZoneTracker(zone, self._readers, self._with_die, now, first) for zone in self._layout.zones]
        bumps = self._alignment.bumps
        # With no zones there is no aim to lose, and the next picture may be of another table.
        steady = self._layout == ONE_SPOT or self._alignment.steady(frame, small, motion, now)
        view = StraightenedFrame(frame, small, self._alignment.warp)
        motion = None if motion is None else view.straightened(motion)
        for tracker in self._zones:
            if self._alignment.bumps != bumps:
                tracker.rebase(now)
            tracker.stir(motion, now)
            if steady:
                tracker.step(view, now)
