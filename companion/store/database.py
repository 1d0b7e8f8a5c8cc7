"""The SQLite file, with writes that are on the disk when they return, and a copy in memory for when it fails."""

import logging
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar

from companion.errors import BadInput
from companion.store import disk, rescue
from companion.store.backups import Backups
from companion.store.faults import FAULTS, Damaged, Newer, NotSaved, cause_of, is_damage
from companion.words import _

__all__ = ["FILE", "Database", "NotSaved", "Write"]

FILE = "companion.sqlite3"
# Seconds to wait for another program's write. The kiosk would rather go on in memory than freeze.
COMMAND_PATIENCE = 10.0
KIOSK_PATIENCE = 0.5

T = TypeVar("T")
Write = Callable[[Connection], object]  # May be run more than once, on a database that has changed meanwhile.

log = logging.getLogger(__name__)


class Database:
    """A strict one raises at every fault. A forgiving one goes on in memory, and keeps its writes for the disk."""

    def __init__(self, data: Path, forgiving: bool = False) -> None:
        self.path = data / FILE
        self.forgiving = forgiving
        self.backups = Backups(self.path)
        self.notices: list[str] = []
        self.in_hand: Write | None = None  # Is made again after damage.
        self._lock = threading.RLock()
        self._fault: Exception | None = None  # While there is one, `_sql` is the copy in memory.
        self._pending: dict[Hashable, Write] = {}
        self._told = False  # That nothing is being saved.
        self._mending = False  # The copy in memory is to take the place of a damaged file.
        self._damaged: Connection | None = None  # Stays open until its file has moved: closing would write to it.
        self._identity: list[int | None] = []
        self._switches = 0
        try:
            self._sql = self._open()
        except FAULTS as error:
            if not forgiving:
                raise BadInput(_("Cannot open {file}: {cause}.", file=self.path, cause=self._why(error))) from None
            self._leave_disk(error, None)
            self.catch_up()

    @property
    def unsaved(self) -> str | None:
        """Why nothing is being saved."""
        return None if self._fault is None else _("Not saved: {cause}.", cause=cause_of(self._fault))

    @property
    def outside_changes(self) -> int:
        """Grows when another program has written, or another copy of the data has come into use."""
        version: int = self.rows("PRAGMA data_version")[0][0]
        return (self._switches << 32) + version

    def rows(self, query: str, *values: object) -> list[Any]:
        return self.read(lambda sql: sql.execute(query, values).fetchall())

    def read(self, reader: Callable[[Connection], T]) -> T:
        """All that `reader` reads is of one moment."""
        with self._lock:
            if self._sql.in_transaction:
                return reader(self._sql)
            self._heed_backups()
            tries = 3 if self.forgiving else 1  # The disk, a copy of it, and a backup.
            while True:
                try:
                    with self._transaction(self._sql, "BEGIN"):
                        return reader(self._sql)
                except FAULTS as error:
                    if not (tries := tries - 1):
                        message = _("Cannot read {file}: {cause}.", file=self.path, cause=self._why(error))
                        raise BadInput(message) from None
                    self._leave_disk(error, self._sql)
                    self.catch_up()

    def write(self, change: Write, replaces: Hashable = None) -> None:
        """All or nothing. Raises `NotSaved`. Of the changes that wait with the same `replaces`, the last counts."""
        with self._lock:
            if self._sql.in_transaction or not self.forgiving:
                with self.writing() as sql:
                    change(sql)
                return
            self._heed_backups()
            for _try in range(3):
                try:
                    self._check_in_place()
                    self._commit(self._sql, [change])
                    break
                except FAULTS as error:
                    self._leave_disk(error, self._sql)
            else:
                raise NotSaved(self.unsaved)
            if self._fault is not None:
                key = object() if replaces is None else replaces
                self._pending.pop(key, None)
                self._pending[key] = change
                if not self.catch_up():
                    raise NotSaved(self.unsaved)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Several reads and writes as one, on the disk now or never. Raises `NotSaved`."""
        with self._lock:
            if self._sql.in_transaction:
                yield self._sql
                return
            self._heed_backups()
            if not self.catch_up():
                raise NotSaved(self.unsaved)
            try:
                self._check_in_place()
                with self._transaction(self._sql, "BEGIN IMMEDIATE"):
                    yield self._sql
            except FAULTS as error:
                if self.forgiving:
                    self._leave_disk(error, self._sql)
                    self.catch_up()
                raise NotSaved(_("Not saved: {cause}.", cause=self._why(error))) from None

    def catch_up(self) -> bool:
        """Store all that waits for the disk. True when nothing does."""
        with self._lock:
            if self._fault is None:
                return True
            for _try in range(2):
                try:
                    self._return_to_disk()
                    break
                except FAULTS as error:
                    self._fault = error
                    if self._mending or not is_damage(error):
                        break
                    self._leave_disk(error, self._sql)
            if self._fault is not None and not self._told:
                self._tell(_("You can play, but nothing is being saved: {cause}.", cause=cause_of(self._fault)))
            elif self._fault is None and self._told:
                self._tell(_("Saving works again, and everything is saved."))
            self._told = self._fault is not None
            return self._fault is None

    def close(self) -> None:
        self.backups.wait()
        with self._lock:
            self._heed_backups()
            self.catch_up()
            self._sql.close()

    def _open(self) -> Connection:
        patience = KIOSK_PATIENCE if self.forgiving else COMMAND_PATIENCE
        # Else a new, empty database would push the good backups out.
        expected = bool(self.backups.files())
        sql = disk.open_to_write(self.path, patience if self._fault is None else 0, expected)
        self._identity = disk.identity(self.path)
        return sql

    def _check_in_place(self) -> None:
        if self._fault is None and disk.identity(self.path) != self._identity:
            raise Damaged

    def _heed_backups(self) -> None:
        if self.forgiving and self.backups.found_damage:
            self._leave_disk(Damaged(), self._sql)
            self.catch_up()

    def _leave_disk(self, error: Exception, sql: Connection | None) -> None:
        log.warning("%s: %r", self.path, error)
        self.backups.wait()
        self.backups.found_damage = False
        copy = None
        if not is_damage(error) and not isinstance(error, Newer):
            try:
                with closing(sql or disk.open_to_read(self.path)) as source:
                    copy = disk.open_in_memory(source)
            except FAULTS as second:
                error, sql = second if is_damage(second) else error, None
                copy = None if is_damage(error) else self.backups.newest_sound()
        self._sql = self._rescued(sql) if is_damage(error) else copy or disk.open_in_memory()
        self._fault = error
        self._switches += 1

    def _rescued(self, sql: Connection | None) -> Connection:
        backup = self.backups.newest_sound()
        rescued = backup or disk.open_in_memory()
        if self._fault is None:
            self._damaged = sql
        with suppress(*FAULTS):
            if sql is not None and (self._fault is None or self._mending):
                rescue.salvage(sql, rescued)
            else:
                with closing(disk.open_to_read(self.path)) as damaged:
                    rescue.salvage(damaged, rescued)
        for change in (*(() if self._mending else self._pending.values()), *filter(None, [self.in_hand])):
            with suppress(*FAULTS):
                self._commit(rescued, [change])
        self._mending = True
        if backup is None:
            self._tell(_("The saved games were damaged, and there was no backup. All that could be read is kept."))
        else:
            self._tell(_("The saved games were damaged, and are mended from a backup. Check the last moves."))
        return rescued

    def _return_to_disk(self) -> None:
        if self._mending:
            rescue.put_in_place(self._sql, self.path)
            self._mending = False
            self._pending.clear()
            if self._damaged is not None:
                self._damaged.close()
                self._damaged = None
        sql = self._open()
        try:
            self._commit(sql, self._pending.values())
        except BaseException:
            sql.close()
            raise
        sql.execute(f"PRAGMA busy_timeout = {KIOSK_PATIENCE * 1000:.0f}")
        self._sql.close()
        self._sql, self._fault, self._pending = sql, None, {}
        self._switches += 1

    def _commit(self, sql: Connection, changes: Iterable[Write]) -> None:
        with self._transaction(sql, "BEGIN IMMEDIATE"):
            for change in changes:
                change(sql)

    @staticmethod
    def _transaction(sql: Connection, begin: str) -> Connection:
        sql.execute(begin)
        return sql

    def _why(self, error: Exception) -> str:
        if is_damage(error) and not self.forgiving:
            return _("{cause}. Start the kiosk, which mends them from a backup", cause=cause_of(error))
        return cause_of(error)

    def _tell(self, notice: str) -> None:
        log.warning(notice)
        self.notices.append(notice)
