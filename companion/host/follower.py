"""What lies on the table in, and sightings for one host out. All of this runs on the host's thread."""

import math
from collections.abc import Mapping

from companion.core.arrivals import ArrivalReconciler
from companion.core.snapshots import ZoneSnapshot
from companion.games.something_wild.rows import RowReconciler
from companion.games.something_wild.rules import SomethingWild
from companion.host.host import Change, Host
from companion.tracking.readers import ReferenceFaces
from companion.tracking.zones import ONE_SPOT, Layout, Zone
from companion.vision.readings import Picture


class Follower:
    def __init__(self, host: Host, layout: Layout, old: Mapping[Zone, ZoneSnapshot]) -> None:
        """What lies in `old` belongs to an earlier game."""
        self.host = host
        # On a calibrated table, what lies about at the start of a game is left from the try-out. What was undone
        # before a restart stays undone.
        begun = layout == ONE_SPOT or bool(host.journal.events)
        self._arrivals = ArrivalReconciler(host, old, trust_stale=begun and not host.journal.can_redo)
        self._rows = RowReconciler(host, old) if isinstance(host.game, SomethingWild) else None
        self._cursor = host.journal.cursor
        self.due = -math.inf  # When to be called again, even if the table is unchanged.
        host.listeners.append(self._heard)

    @property
    def backs(self) -> list[Picture]:
        return self._rows.piles.backs if self._rows else []

    def taught(self, faces: ReferenceFaces) -> None:
        if self._rows is not None:
            self._rows.piles.taught(self.host.game.header.boxes, faces)

    def close(self) -> None:
        self.host.listeners.remove(self._heard)

    def update(self, snapshots: Mapping[Zone, ZoneSnapshot], now: float) -> None:
        try:
            self._arrivals.update(snapshots)
            if self._rows is not None:
                self._rows.update(snapshots, now)
        finally:
            self.due = self._rows.due if self._rows else math.inf

    def _heard(self, change: Change) -> None:
        """The host is in mid-move, so it is told nothing from here."""
        if change in (Change.HELD, Change.REFUSED, Change.NOTED):
            return
        undone, self._cursor = self.host.journal.cursor < self._cursor, self.host.journal.cursor
        self.due = -math.inf
        if undone:
            self._arrivals.undone()
        if self._rows is not None:
            (self._rows.undone if undone else self._rows.entered)()
