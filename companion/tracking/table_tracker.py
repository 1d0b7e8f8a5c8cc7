"""Frames in, and what lies in each zone out. All of this runs on the camera's thread."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.core.snapshots import ZoneSnapshot
from companion.core.table import ELSEWHERE, ONE_SPOT, Layout, Zone, ZoneKind
from companion.tracking.alignment import CameraAlignment
from companion.tracking.area import Area
from companion.tracking.backs import Backs
from companion.tracking.change import Mask
from companion.tracking.frame import StraightenedFrame
from companion.tracking.motion import Steadier
from companion.tracking.readers import Readers
from companion.tracking.straightening import Matrix
from companion.tracking.streams import Frame
from companion.tracking.zone_tracker import ZoneTracker
from companion.vision.readings import Picture

_WITH_DIE = (ZoneKind.DIE, ZoneKind.SPOT, ZoneKind.BOARD)


class TableTracker:
    """Follows every zone of one layout, through any number of games."""

    def __init__(self, layout: Layout, calibrated: Picture | None, with_die: bool, readers: Readers) -> None:
        self._layout, self._calibrated, self._with_die, self._readers = layout, calibrated, with_die, readers
        self._shape: tuple[int, ...] | None = None
        self._zones: list[ZoneTracker] = []
        self._backs, self._snapshots = Backs(readers), dict[Zone, ZoneSnapshot]()
        self._alignment, self._steadier = CameraAlignment(layout, calibrated), Steadier()

    @property
    def snapshots(self) -> dict[Zone, ZoneSnapshot]:
        return self._snapshots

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
            tracker.mark_motion(motion, now)
        for tracker in self._zones:
            tracker.step(view if alignment.trusted(now) else None, self._zones, now)
        self._snapshots = self._backs.sifted(_merged(self._zones))

    def _start(self, frame: Frame, small: Picture, now: float) -> None:
        """With the first frame, or one of another size. What that one shows is news."""
        first, self._shape = self._shape is None, frame.shape
        self._alignment, self._steadier = CameraAlignment(self._layout, self._calibrated), Steadier()
        self._zones = list(self._trackers(small.shape, now))
        if first:
            self.begin(now)

    def _trackers(self, size: tuple[int, ...], now: float) -> Iterator[ZoneTracker]:
        """One for each zone, and then those for what lies anywhere else, unless all is one spot."""
        zones, tracker = self._layout.zones, partial(ZoneTracker, size=size, readers=self._readers, now=now)
        with_die = tuple(zone for zone in zones if self._with_die and zone.kind in _WITH_DIE)
        for zone in zones:
            is_board = zone.kind is ZoneKind.BOARD
            cards = zone.kind is not ZoneKind.DIE and not is_board  # The cards on a board are secret ones.
            yield tracker(Area(zone), cards=cards, die=zone in with_die, pieces=is_board)
        if self._layout != ONE_SPOT:
            yield tracker(Area(ELSEWHERE, tuple(zone for zone in zones if zone.kind is not ZoneKind.DIE)), cards=True)
            yield tracker(Area(ELSEWHERE, tuple(zone for zone in zones if zone.kind is ZoneKind.BOARD)), pieces=True)
        if self._layout != ONE_SPOT and with_die:
            yield tracker(Area(ELSEWHERE, with_die), die=True)


def _merged(trackers: list[ZoneTracker]) -> dict[Zone, ZoneSnapshot]:
    """A zone is as busy as its first tracker, which is that of its cards."""
    snapshots: dict[Zone, ZoneSnapshot] = {}
    for tracker in trackers:
        first, new = snapshots.get(tracker.zone, tracker.snapshot), tracker.snapshot
        snapshots[tracker.zone] = replace(first, die=first.die or new.die, pieces=first.pieces or new.pieces)
    return snapshots
