"""Frames in, and what lies in each zone out. All of this runs on the camera's thread."""

from companion.core.snapshots import ZoneSnapshot
from companion.core.table import Layout, Zone, ZoneKind
from companion.tracking.alignment import CameraAlignment
from companion.tracking.change import Mask
from companion.tracking.frame import StraightenedFrame
from companion.tracking.motion import Steadier
from companion.tracking.readers import Readers
from companion.tracking.straightening import Matrix
from companion.tracking.streams import Frame
from companion.tracking.zone_tracker import ZoneTracker
from companion.vision.readings import Picture


class TableTracker:
    """Follows every zone of one layout, through any number of games."""

    def __init__(self, layout: Layout, calibrated: Picture | None, with_die: bool, readers: Readers) -> None:
        self._layout, self._calibrated, self._with_die, self._readers = layout, calibrated, with_die, readers
        self._shape: tuple[int, ...] | None = None
        self._zones: list[ZoneTracker] = []
        self._alignment, self._steadier = CameraAlignment(layout, calibrated), Steadier()

    @property
    def snapshots(self) -> dict[Zone, ZoneSnapshot]:
        return {tracker.zone: tracker.snapshot for tracker in self._zones}

    @property
    def warp(self) -> Matrix | None:
        return self._alignment.warp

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

    def step(self, frame: Frame, small: Picture, motion: Mask | None, now: float) -> None:
        if frame.shape != self._shape:
            self._start(frame, small, now)
        alignment = self._alignment
        alignment.step(frame, small, motion, now)
        view = StraightenedFrame(frame, small, alignment.warp, alignment.shaky(now))
        motion = self._steadier.motion(view, motion, now)
        for tracker in self._zones:
            if alignment.jump is not None:
                tracker.rebase(view, alignment.jump, now)
            tracker.stir(motion, now)
        for tracker in self._zones:
            tracker.step(view if alignment.trusted(now) else None, now)

    def _start(self, frame: Frame, small: Picture, now: float) -> None:
        """With the first frame, or one of another size. What that one shows is news."""
        first, self._shape = self._shape is None, frame.shape
        self._alignment, self._steadier = CameraAlignment(self._layout, self._calibrated), Steadier()
        self._zones = [
            ZoneTracker(zone, small.shape, self._readers, self._with_die, now) for zone in self._layout.zones
        ]
        if first:
            self.begin(now)
