"""When the kiosk backs up, and how it keeps trying a disk that has failed."""

import math
from collections.abc import Callable

from companion.errors import BadInput
from companion.host.host import Change, Host
from companion.store import Store
from companion.store.everything import finish_restoring
from companion.words import _
from ui.parts.notices import Notices, Trouble
from ui.toolkit.mailbox import Mailbox

RETRY = 5.0  # Seconds. A try at a locked or broken disk may hold the screen up.


class BackupSchedule:
    """Has the store back up at quiet moments, and store what waits for the disk."""

    def __init__(self, store: Store, notices: Notices, mailbox: Mailbox, clock: Callable[[], float]) -> None:
        self._store, self._notices, self._mailbox, self._clock = store, notices, mailbox, clock
        self._host: Host | None = None
        self._retried_at, self._measured_at, self._lacking = clock(), -math.inf, 0
        notices.reminders.append(self._little_room)

    def finish_restoring(self) -> bool:
        """True if a restoring that was cut off has now brought its settings."""
        try:
            return finish_restoring(self._store)
        except BadInput as error:
            self._notices.add(str(error))
            return False

    def follow(self, host: Host | None) -> None:
        """Backs up when a game is begun, won or left. Not on resuming, which would slow down every start."""
        self._host = host
        if host is not None:
            host.listeners.append(self._heard)
        if host is None or not host.journal.events:
            self.back_up()

    def back_up(self) -> None:
        self._mailbox.post(self._store.back_up)  # After the screen has shown the change.

    def tick(self) -> None:
        self._store.database.heed_damage()
        if self._unsaved and self._clock() - self._retried_at > RETRY:
            self._retried_at = self._clock()
            if self._store.catch_up() and self._host is not None:
                self._host.save()
        if self._clock() - self._measured_at > RETRY:
            self._measured_at, self._lacking = self._clock(), self._store.room_lacking
        while self._store.notices:
            self._notices.add(self._store.notices.pop(0))

    def trouble(self) -> Trouble | None:
        if not (unsaved := self._unsaved):
            return None
        return Trouble(_("Not saved"), unsaved + " " + _("You can play on, but a restart loses what is not saved."))

    def _little_room(self) -> Trouble | None:
        if not self._lacking:
            return None
        size = _("There is no room for a backup: {count} MB more is needed.", count=math.ceil(self._lacking / 1e6))
        return Trouble(_("No backup"), size + " " + _("Delete old games or boxes, and then empty “Deleted”."))

    @property
    def _unsaved(self) -> str | None:
        return self._store.unsaved or (self._host.unsaved if self._host else None)

    def _heard(self, change: Change) -> None:
        if change in (Change.ENTERED, Change.SEEN) and self._host and self._host.game.winner:
            self.back_up()
