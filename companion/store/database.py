"""The SQLite file, with writes that are on the disk when they return, and a copy in memory for when it fails."""

import logging
import os
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar

from companion.errors import BadInput
from companion.store import disk, rescue, schema
from companion.store.backups import Backups
from companion.store.changes import ChangeLog
from companion.store.faults import FAULTS, Damaged, Newer, NotSaved, cause_of, is_damage
from companion.store.lock import WriteLock
from companion.store.recovery import OnDisk, Rescued, State, Waiting, Write
from companion.store.spare import Spare
from companion.store.write_counter import WriteCounter
from companion.words import _

FILE = "companion.sqlite3"
# Seconds to wait for another program's write. The kiosk would rather go on in memory than freeze.
COMMAND_PATIENCE = 10.0
KIOSK_PATIENCE = 0.5

T = TypeVar("T")

log = logging.getLogger(__name__)


class Database:
    """The connection to the file. A strict one raises at every fault, and a forgiving one goes on in memory."""

    def __init__(self, data: Path, forgiving: bool = False) -> None:
        self.path = data / FILE
        self.forgiving = forgiving
        self._changes, self._write_lock = ChangeLog(), WriteLock(self.path)
        self.backups, self.spare, self.witness = Backups(self.path), Spare(self.path, self._changes), WriteCounter(data)
        self.notices: list[str] = []
        self.in_hand: Write | None = None  # Is made again after damage.
        self._lock = threading.RLock()
        self._told = False  # The table has been told that nothing is being saved.
        self._switches = 0
        self.state: State
        try:
            self.state = self._open(self._patience)
        except FAULTS as error:
            if not forgiving:
                raise BadInput(_("Cannot open {file}: {cause}.", file=self.path, cause=self._why(error))) from None
            self.state = self._in_memory(error, None)
            self.catch_up()
        if forgiving and isinstance(self.state, OnDisk) and self._copies():
            self.backups.check()
            self.spare.check()

    @property
    def _sql(self) -> Connection:
        return self.state.sql

    @property
    def _patience(self) -> float:
        return KIOSK_PATIENCE if self.forgiving else COMMAND_PATIENCE

    @property
    def unsaved(self) -> str | None:
        """Why nothing is being saved."""
        return None if isinstance(self.state, OnDisk) else _("Not saved: {cause}.", cause=cause_of(self.state.fault))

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
            self.heed_damage()
            tries = 3 if self.forgiving else 1  # The disk, a copy of it, and a backup.
            while True:
                try:
                    with self._transaction(self._sql, "BEGIN"):
                        return reader(self._sql)
                except FAULTS as error:
                    if not (tries := tries - 1):
                        message = _("Cannot read {file}: {cause}.", file=self.path, cause=self._why(error))
                        raise BadInput(message) from None
                    self._leave_disk(error)
                    self.catch_up()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """To read all of it at one moment. A fault is the caller's to word, since it may be another file's."""
        with self._lock, self._transaction(self._sql, "BEGIN"):
            yield self._sql

    def write(self, change: Write, replaces: Hashable = None) -> None:
        """All or nothing. Raises `NotSaved`. Of the changes that wait with the same `replaces`, the last counts."""
        with self._lock:
            if self._sql.in_transaction or not self.forgiving:
                with self.writing() as sql:
                    change(sql)
                return
            self.heed_damage()
            for _try in range(3):
                try:
                    self._check_in_place()
                    with self._write_lock.held(self._patience) if isinstance(self.state, OnDisk) else nullcontext():
                        writes = self._commit(self._sql, [change])
                    break
                except FAULTS as error:
                    self._leave_disk(error)
            else:
                raise NotSaved(self.unsaved)
            if isinstance(self.state, OnDisk):
                self._stored(writes)
            elif isinstance(self.state, Waiting):
                key = object() if replaces is None else replaces
                self.state.pending.pop(key, None)
                self.state.pending[key] = change
            if not self.catch_up():
                raise NotSaved(self.unsaved)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Several reads and writes as one, on the disk now or never. Raises `NotSaved`."""
        with self._lock:
            if self._sql.in_transaction:
                yield self._sql
                return
            self.heed_damage()
            if not self.catch_up():
                raise NotSaved(self.unsaved)
            try:
                self._check_in_place()
                with self._write_lock.held(self._patience), self._transaction(self._sql, "BEGIN IMMEDIATE"):
                    yield self._sql
                    writes = self._count_write(self._sql)
                self._stored(writes)
            except FAULTS as error:
                if self.forgiving:
                    self._leave_disk(error)
                    self.catch_up()
                raise NotSaved(_("Not saved: {cause}.", cause=self._why(error))) from None

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Other programs' writes wait until this ends. Raises `NotSaved`."""
        with self._lock, ExitStack() as held:
            try:
                held.enter_context(self._write_lock.held(COMMAND_PATIENCE))
            except OSError as error:
                raise NotSaved(_("Not saved: {cause}.", cause=cause_of(error))) from None
            yield

    def shrink(self) -> None:
        """Gives the room of deleted rows back to the disk, with that of their copies. It may take seconds."""
        self.backups.start_afresh()  # First, since making a file smaller takes room.
        try:
            with self.alone():
                disk.shrink(self._sql)
        except FAULTS as error:
            log.warning("The database was not made smaller: %s.", cause_of(error))
        self.spare.shrink()
        self.spare.wait()
        self.backups.begin()

    def catch_up(self) -> bool:
        """Store all that waits for the disk. True when nothing does."""
        with self._lock:
            for _try in range(2):  # The second is for a file that the first finds damaged.
                try:
                    self._return_to_disk()
                    break
                except FAULTS as error:
                    assert not isinstance(self.state, OnDisk)
                    self.state.fault = error
                    if isinstance(self.state, Rescued) or not is_damage(error):
                        break
                    self._leave_disk(error)
            fault = None if isinstance(self.state, OnDisk) else self.state.fault
            if fault is not None and not self._told:
                self._tell(_("You can play, but nothing is being saved: {cause}.", cause=cause_of(fault)))
            elif fault is None and self._told:
                self._tell(_("Saving works again, and everything is saved."))
            self._told = fault is not None
            return fault is None

    def heed_damage(self) -> None:
        """Mend what the threads have found damaged."""
        if self.forgiving and (self.backups.found_damage or self.spare.found_damage):
            with self._lock:
                self._leave_disk(Damaged())
                self.catch_up()

    def close(self) -> None:
        self.backups.wait()
        with self._lock:
            self.heed_damage()
            self.catch_up()
            self.spare.close()
            self.witness.wait()
            self._sql.close()

    def _open(self, patience: float) -> OnDisk:
        with disk.closed_on_error(disk.open_to_write(self.path, patience, self._least_writes())) as sql:
            self._changes.watch(sql)
        return OnDisk(sql, disk.identity(self.path))

    def _copies(self) -> list[Path]:
        return ([self.spare.path] if os.path.isfile(self.spare.path) else []) + self.backups.files()  # noqa: PTH113

    def _least_writes(self) -> int | None:
        """How many the database is known to have held. None in a new folder."""
        known = [self.witness.writes(), *map(disk.writes_in, self._copies()[:2])]
        return max((writes for writes in known if writes is not None), default=None)

    def _stored(self, writes: int) -> None:
        self._changes.commit(writes)
        self.witness.note(writes)
        self.spare.begin()

    def _check_in_place(self) -> None:
        if isinstance(self.state, OnDisk) and disk.identity(self.path) != self.state.identity:
            raise Damaged

    def _leave_disk(self, error: Exception) -> None:
        self.state = self._in_memory(error, self.state)
        self._switches += 1

    def _in_memory(self, error: Exception, before: State | None) -> Waiting | Rescued:
        """The state that a fault leads to. `before` is None for a file that could not be opened."""
        log.warning("%s: %r", self.path, error)
        sql, copy = before.sql if before else None, None
        if not is_damage(error) and not isinstance(error, Newer):
            try:
                with closing(sql or disk.open_to_read(self.path)) as source:
                    copy = disk.open_in_memory(source)
            except FAULTS as second:
                error, sql = second if is_damage(second) else error, None
                copy = None if is_damage(error) else rescue.mend(self.path, None, self._copies(), None).sql
        if is_damage(error):
            return self._rescued(error, before, sql)
        copy = copy or disk.open_in_memory()
        return replace(before, sql=copy, fault=error) if isinstance(before, Waiting | Rescued) else Waiting(copy, error)

    def _rescued(self, error: Exception, before: State | None, sql: Connection | None) -> Rescued:
        """`sql` is the connection that was in use, if it is still open."""
        self.backups.wait()
        self.spare.close()
        self.backups.found_damage = self.spare.found_damage = False
        in_use = None if isinstance(before, Waiting) else sql
        rescued, had_backup, is_whole = rescue.mend(self.path, in_use, self._copies(), self.witness.writes())
        pending = before.pending.values() if isinstance(before, Waiting) else ()
        for change in (*pending, *filter(None, [self.in_hand])):
            with suppress(*FAULTS):
                self._commit(rescued, [change])
        if is_whole:
            self._tell(_("The saved games were damaged, and are mended from a backup. Nothing is lost."))
        elif had_backup:
            self._tell(_("The saved games were damaged, and are mended from a backup. Check the last moves."))
        else:
            self._tell(_("The saved games were damaged, and there was no backup. All that could be read is kept."))
        if isinstance(before, Rescued):
            return replace(before, sql=rescued, fault=error)
        kept = [] if is_whole else self.backups.files()
        return Rescued(rescued, error, sql if isinstance(before, OnDisk) else None, kept)

    def _return_to_disk(self) -> None:
        if isinstance(state := self.state, Rescued):
            rescue.put_in_place(state.sql, self.path, state.kept)
            self.state = Waiting(state.sql, state.fault)
            if state.damaged is not None:
                state.damaged.close()
        if isinstance(state := self.state, Waiting):
            on_disk = self._open(patience=0)
            with disk.closed_on_error(on_disk.sql), self._write_lock.held(patience=0):
                writes = self._commit(on_disk.sql, state.pending.values())
            on_disk.sql.execute(f"PRAGMA busy_timeout = {KIOSK_PATIENCE * 1000:.0f}")
            state.sql.close()
            self.state = on_disk
            self._stored(writes)
            self._switches += 1

    def _commit(self, sql: Connection, changes: Iterable[Write]) -> int:
        """Gives the count of writes."""
        with self._transaction(sql, "BEGIN IMMEDIATE"):
            for change in changes:
                change(sql)
            return self._count_write(sql)

    @staticmethod
    def _count_write(sql: Connection) -> int:
        return schema.set_writes(sql, schema.writes_of(sql) + 1)

    def _transaction(self, sql: Connection, begin: str) -> Connection:
        sql.execute(begin)
        self._changes.begin()
        return sql

    def _why(self, error: Exception) -> str:
        if is_damage(error) and not self.forgiving:
            return _("{cause}. Start the kiosk, which mends them from a backup", cause=cause_of(error))
        return cause_of(error)

    def _tell(self, notice: str) -> None:
        log.warning(notice)
        self.notices.append(notice)
