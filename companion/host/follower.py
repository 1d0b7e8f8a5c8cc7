"""Joins a game's reconciler to its host."""

import math
from collections.abc import Sequence

from companion.core.reconciler import ReferenceFaces, TableStart
from companion.core.snapshots import Face, Snapshots
from companion.core.table import ONE_SPOT, Layout
from companion.host.host import Change, Host
from companion.tracking.matching import likeness


class Follower:
    """Passes the table's snapshots and the game's changes to the reconciler, until it is closed."""

    def __init__(self, host: Host, layout: Layout, leftovers: Snapshots) -> None:
        self.host = host
        # On a calibrated table, what lies about at the start of a game is left from the try-out. What was undone
        # before a restart stays undone.
        begun = layout == ONE_SPOT or bool(host.journal.events)
        start = TableStart(leftovers, begun and not host.can_redo, likeness)
        self._reconciler = host.ruleset.reconciler(host, start)
        self._cursor = host.journal.cursor
        self.due = -math.inf  # When to be updated again, even if the table is unchanged.
        host.listeners.append(self._heard)

    @property
    def backs(self) -> Sequence[Face]:
        return self._reconciler.backs

    def taught(self, faces: ReferenceFaces) -> None:
        self._reconciler.taught(faces)

    def close(self) -> None:
        self.host.listeners.remove(self._heard)

    def update(self, snapshots: Snapshots, now: float) -> None:
        try:
            self._reconciler.update(snapshots, now)
        finally:
            self.due = self._reconciler.due

    def _heard(self, change: Change) -> None:
        if change.moves_the_game:
            undone, self._cursor = self.host.journal.cursor < self._cursor, self.host.journal.cursor
            self.due = -math.inf
            self._reconciler.game_changed(undone)
