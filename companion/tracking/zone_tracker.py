"""Follows what lies in one zone: its cards, its die, its pieces, and whether it is at rest."""

from collections.abc import Sequence
from dataclasses import replace

from companion.core.snapshots import Corners, TrackedCard, ZoneSnapshot
from companion.tracking.area import Area
from companion.tracking.card_tracker import CardTracker
from companion.tracking.change import LEAST_CHANGE, Mask
from companion.tracking.die_looks import square_round
from companion.tracking.die_tracker import DieTracker
from companion.tracking.frame import StraightenedFrame
from companion.tracking.motion import Stillness
from companion.tracking.piece_tracker import PieceTracker
from companion.tracking.readers import Readers
from companion.tracking.straightening import Matrix, in_pixels
from companion.vision.die import DieSighting


class ZoneTracker:
    """The trackers of one area, and its motion. `size` is that of a downscaled frame."""

    def __init__(
        self,
        area: Area,
        size: tuple[int, ...],
        readers: Readers,
        now: float,
        *,
        cards: bool = False,
        die: bool = False,
        pieces: bool = False,
    ) -> None:
        self.zone, self.snapshot = area.zone, ZoneSnapshot(busy=True)
        self.unread = False  # The last reading raised.
        self._cells, self._all = area.zone.slices(size), area.cells(size)
        self._stillness = Stillness(self._all.shape, now)
        self._cards = CardTracker(area, readers, self._stillness, now) if cards else None
        self._die = DieTracker(area, readers, self._stillness) if die else None
        self._pieces = PieceTracker(area, readers, self._stillness) if pieces else None

    @property
    def begun(self) -> bool:
        return self._cards is None or self._cards.begun

    @property
    def cards(self) -> tuple[TrackedCard, ...]:
        return self._cards.cards if self._cards else ()

    @property
    def dice(self) -> list[DieSighting]:
        return self._die.dice if self._die else []

    def read_again(self, now: float) -> None:
        """The reader has learnt or forgotten a face."""
        if self._cards:
            self._cards.read_again(now)

    def begin(self, now: float) -> None:
        """A game starts, so what the next look finds was not played in it."""
        self._stillness.mark_motion(self._all, now)
        for tracker in (self._cards, self._die, self._pieces):
            if tracker:
                tracker.begin()

    def rebase(self, view: StraightenedFrame, jump: Matrix, now: float) -> None:
        """The warp has changed at a stroke. `jump` takes old places to new, in fractions of the picture."""
        self._stillness.mark_motion(self._all, now)
        for tracker in (self._cards, self._pieces):
            if tracker:
                tracker.rebase(view, jump)
        if self._die:
            self._die.rebase(in_pixels(jump, view.frame.shape), now)

    def mark_motion(self, motion: Mask | None, now: float) -> None:
        if motion is not None and (own := motion[self._cells] & self._all).sum() >= LEAST_CHANGE:
            self._stillness.mark_motion(own, now)

    def step(self, view: StraightenedFrame | None, table: Sequence["ZoneTracker"], now: float) -> None:
        """With no view, the table cannot be seen, and nothing is read. `table` has all its trackers."""
        cards, die, pieces = self._cards, self._die, self._pieces
        if view is not None:
            self.unread = True
            if cards:
                cards.step(view, _dice(table), now)
            if die:
                # A die is looked for outside its frame only while it is not in it.
                is_home = any(one.dice for one in table if one.zone in die.area.holes)
                die.step(view, _cards(table), now, searching=not is_home)
            if pieces:
                pieces.step(view, _outlines(table), now)
            self.unread = False
        reading = view is not None and any(tracker and tracker.busy for tracker in (cards, die))
        busy = reading or not self._stillness.at_rest(now)
        self.snapshot = ZoneSnapshot(self.cards, die.last_roll if die else None, busy, pieces.pieces if pieces else ())
        if pieces and pieces.lifts:
            self.snapshot = replace(self.snapshot, lifts=pieces.lifts.seen)


def _cards(table: Sequence[ZoneTracker]) -> list[TrackedCard]:
    return [card for tracker in table for card in tracker.cards]


def _dice(table: Sequence[ZoneTracker]) -> list[DieSighting]:
    return [die for tracker in table for die in tracker.dice]


def _outlines(table: Sequence[ZoneTracker]) -> list[Corners]:
    return [*(card.corners for card in _cards(table)), *map(square_round, _dice(table))]
