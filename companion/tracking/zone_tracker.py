"""Follows what lies in one zone: its cards, its die, and whether it is at rest."""

import numpy as np

from companion.core.snapshots import ZoneSnapshot
from companion.core.table import Zone, ZoneKind
from companion.tracking.card_tracker import CardTracker
from companion.tracking.change import LEAST_CHANGE, Mask
from companion.tracking.die_tracker import DieTracker
from companion.tracking.frame import StraightenedFrame
from companion.tracking.motion import Stillness
from companion.tracking.readers import Readers
from companion.tracking.straightening import Matrix, in_pixels


class ZoneTracker:
    """Keeps the snapshot of one zone up to date. `size` is that of a downscaled frame."""

    def __init__(self, zone: Zone, size: tuple[int, ...], readers: Readers, with_die: bool, now: float) -> None:
        self.zone, self.snapshot = zone, ZoneSnapshot(busy=True)
        self.unread = False  # The last reading raised.
        self._cells = zone.slices(size)
        self._all = np.ones(size[:2], np.uint8)[self._cells]
        self._stillness = Stillness(self._all.shape, now)
        self._cards = CardTracker(zone, readers, self._stillness, now)
        reads_die = with_die and zone.kind in (ZoneKind.DIE, ZoneKind.SPOT)
        self._die = DieTracker(zone, readers, self._stillness) if reads_die else None

    @property
    def begun(self) -> bool:
        return self._cards.begun

    def read_again(self, now: float) -> None:
        """The reader has learnt or forgotten a face."""
        self._cards.read_again(now)

    def begin(self, now: float) -> None:
        """A game starts, so what the next look finds was not played in it."""
        self._stillness.stir(self._all, now)
        self._cards.begin()
        if self._die:
            self._die.begin()

    def rebase(self, view: StraightenedFrame, jump: Matrix, now: float) -> None:
        """The warp has changed at a stroke. `jump` takes old places to new, in fractions of the picture."""
        self._stillness.stir(self._all, now)
        self._cards.rebase(view, jump)
        if self._die:
            self._die.rebase(in_pixels(jump, view.frame.shape), now)

    def stir(self, motion: Mask | None, now: float) -> None:
        if motion is not None and motion[self._cells].sum() >= LEAST_CHANGE:
            self._stillness.stir(motion[self._cells], now)

    def step(self, view: StraightenedFrame | None, now: float) -> None:
        """With no view, the table cannot be seen, and nothing is read."""
        cards, die = self._cards, self._die
        if view is not None:
            self.unread = True
            if self.zone.kind is not ZoneKind.DIE:
                cards.step(view, die.dice if die else [], now)
            if die:
                die.step(view, cards.cards, now)
            self.unread = False
        reading = view is not None and (cards.busy or bool(die and die.busy))
        self.snapshot = ZoneSnapshot(
            cards.cards, die.last_roll if die else None, reading or not self._stillness.at_rest(now)
        )
