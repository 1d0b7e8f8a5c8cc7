"""Frames in, and what lies in each zone out. All of this runs on the camera's thread."""

from companion.core.snapshots import Look
from companion.tracking.alignment import Aim
from companion.tracking.change import Mask, changed, glimpse
from companion.tracking.frame import View
from companion.tracking.readers import Readers
from companion.tracking.zone_tracker import STIR, ZoneWatch
from companion.tracking.zones import ONE_SPOT, Kind, Layout, Zone
from companion.vision.readings import Picture

_DRIFT = 2.0  # Seconds. Light that changes more slowly than this is not motion.


class Motion:
    """Compares each frame with the last one that moved, so that a slow hand adds up."""

    def __init__(self) -> None:
        self._last: tuple[Picture, Picture] | None = None
        self._steady: Picture | None = None
        self._steady_at = 0.0

    def step(self, frame: Picture, now: float) -> tuple[Picture, Mask | None]:
        """The frame's glimpse, and where it moves, if it does."""
        if self._last is not None and frame is self._last[0] and not frame.flags.writeable:
            return self._last[1], None
        small, motion = glimpse(frame).copy(), None
        self._last = frame, small
        if self._steady is not None and self._steady.shape == small.shape:
            motion = changed(small, self._steady)
            if motion.sum() < STIR:
                motion = None
                if now < self._steady_at + _DRIFT:
                    return small, None
        self._steady, self._steady_at = small, now
        return small, motion


class Eyes:
    """Watches one layout, through any number of games."""

    def __init__(self, layout: Layout, calibrated: Picture | None, with_die: bool, readers: Readers) -> None:
        self._layout, self._calibrated, self._with_die, self._readers = layout, calibrated, with_die, readers
        self._shape: tuple[int, ...] | None = None
        self._zones: list[ZoneWatch] = []
        self._aim = Aim(layout, calibrated)

    @property
    def looks(self) -> dict[Zone, Look]:
        return {watch.zone: watch.look for watch in self._zones}

    def lost(self, now: float) -> bool:
        return self._aim.lost(now)

    @property
    def piles_are_fresh(self) -> bool:
        """Whether no pile still shows the power that it had in the last game."""
        return all(watch.begun for watch in self._zones if watch.zone.kind is Kind.PILE)

    def begin(self, now: float) -> None:
        for watch in self._zones:
            watch.begin(now)

    def read_again(self, now: float) -> None:
        for watch in self._zones:
            watch.read_again(now)

    def step(self, frame: Picture, small: Picture, motion: Mask | None, now: float) -> None:
        if frame.shape != self._shape:
            first, self._shape = self._shape is None, frame.shape
            self._aim = Aim(self._layout, self._calibrated)
            self._zones = [ZoneWatch(zone, self._readers, self._with_die, now, first) for zone in self._layout.zones]
        bumps = self._aim.bumps
        # With no zones there is no aim to lose, and the next picture may be of another table.
        steady = self._layout == ONE_SPOT or self._aim.steady(frame, small, motion, now)
        view = View(frame, small, self._aim.warp)
        motion = None if motion is None else view.straightened(motion)
        for watch in self._zones:
            if self._aim.bumps != bumps:
                watch.rebase(now)
            watch.stir(motion, now)
            if steady:
                watch.step(view, now)
