"""The spare: a second database that follows the first within seconds, row by row."""

import json
import logging
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection, IntegrityError

from companion.store import disk, schema
from companion.store.changes import ChangeLog, Touched, key_of
from companion.store.debounced_job import DebouncedJob
from companion.store.faults import FAULTS, Damaged, Newer, cause_of, is_damage
from companion.store.lock import WriteLock

FILE = "spare.sqlite3"
DELAY = 1.0  # Seconds. Five are promised, which leaves a slow card four for two runs.
PATIENCE = 2.0  # Seconds to wait for a command that is bringing the spare up to date.

# What tells one state of a row from another without reading its bulk. For any other table that is the whole row.
_MARKS = {
    "games": "id, stamp, recency, crc",
    "acts": "game, number, crc",
    "boxes": "name, rowid, crc",
    "pictures": "id, box, label, crc",
    "documents": "name, crc",
}
_PARTS_OF_A_GAME = ("acts", "notes")  # They change only with their game's row.

log = logging.getLogger(__name__)


class Spare:
    """The spare's file, and the thread that brings it up to date."""

    def __init__(self, database: Path, changes: ChangeLog) -> None:
        self.path = database.with_name(FILE)
        self._changes, self._write_lock = changes, WriteLock(self.path)
        self.found_damage = False  # In the database. A damaged spare is just made anew.
        self._database = database
        self._sql: Connection | None = None
        self._identity: list[int | None] = []
        self._doubted = self._bloated = False
        self._failed = False
        self._chore = DebouncedJob("spare", self._work, DELAY)
        self.begin, self.wait = self._chore.begin, self._chore.wait

    def check(self) -> None:
        """Have the thread read all of it."""
        self._doubted = True
        self.begin()

    def shrink(self) -> None:
        """Have the thread give the room of deleted rows back to the disk."""
        self._bloated = True
        self.begin()

    def close(self) -> None:
        self.wait()
        self._let_go()

    def _work(self) -> None:
        try:
            try:
                self._update()
            except FAULTS as error:
                if not is_damage(error) and not isinstance(error, IntegrityError | Newer):
                    raise
                with closing(disk.open_to_read(self._database)) as source:
                    schema.check(source)  # The spare is given up only while the database is sound.
                    if schema.writes_of(source) < disk.writes_in(self.path):
                        raise Damaged from None
                log.warning("The spare copy was damaged, and is made anew.")
                self._let_go()
                for part in disk.parts_of(self.path):
                    part.unlink()
                self._update()
            self._failed = False
        except FAULTS as error:
            self.found_damage |= is_damage(error)
            if not self._failed:
                log.warning("The spare copy is not up to date: %s.", cause_of(error))
            self._failed = True

    def _update(self) -> None:
        if disk.identity(self.path) != self._identity:
            self._let_go()
        if self._sql is None:
            if not self.path.exists():
                disk.check_room(self._database)
            self._sql, self._identity = disk.open_to_write(self.path, PATIENCE), disk.identity(self.path)
            self._sql.execute("PRAGMA foreign_keys = OFF")
        if self._doubted:
            self._doubted = False
            schema.check(self._sql)
        with self._write_lock.held(PATIENCE):  # First, so that no other program can put a later state here meanwhile.
            with self._sql as spare, closing(disk.open_to_read(self._database)) as source:
                spare.execute("BEGIN IMMEDIATE")
                source.execute("BEGIN")
                if (held := schema.writes_of(spare)) < (last := schema.writes_of(source)):
                    touched = self._changes.take(held, last)
                    _follow_all(source, spare) if touched is None else _follow(source, spare, touched)
                    schema.set_writes(spare, last)
                    schema.set_last_picture(spare, schema.last_picture(source))
            if self._bloated:
                self._bloated = False
                disk.shrink(self._sql)

    def _let_go(self) -> None:
        if self._sql is not None:
            self._sql.close()
            self._sql = None


def _follow(source: Connection, spare: Connection, touched: Touched) -> None:
    """Reads only the rows that are known to have changed."""
    for table, keys in touched.items():
        if table == "writes":
            continue
        where, listed = f"WHERE {key_of(table)} IN (SELECT value FROM json_each(?))", json.dumps(list(keys))
        _follow_rows(source, spare, table, where, listed)
        (count,) = spare.execute(f"SELECT count(*) FROM {table} {where}", (listed,)).fetchone()
        if table not in _PARTS_OF_A_GAME and count != sum(keys.values()):
            raise Damaged  # A row that damage has hidden must not pass for deleted.
    for game in touched.get("games", ()):
        schema.check_acts(spare, "id = ?", game)


def _follow_all(source: Connection, spare: Connection) -> None:
    for table in schema.tables():
        if table in (*_PARTS_OF_A_GAME, "writes"):
            continue
        if changed := _follow_rows(source, spare, table):
            schema.check_structure(source, table)  # Else a row that damage has hidden would pass for deleted.
        for game in {marks[0] for marks in changed} if table == "games" else ():
            for part in _PARTS_OF_A_GAME:
                _follow_rows(source, spare, part, "WHERE game = ?", game)
            schema.check_acts(spare, "id = ?", game)


def _follow_rows(
    source: Connection, spare: Connection, table: str, where: str = "", *values: object
) -> set[schema.Row]:
    """Gives the marks of the rows that came or went."""
    columns = schema.tables()[table]
    marks = _MARKS.get(table, columns)
    theirs, ours = (set(sql.execute(f"SELECT {marks} FROM {table} {where}", values)) for sql in (source, spare))
    marked = f"WHERE ({marks}) IS ({', '.join('?' * len(marks.split(',')))})"
    spare.executemany(f"DELETE FROM {table} {marked}", ours - theirs)
    for mark in theirs - ours:
        schema.insert(spare, table, schema.sound_rows(source, columns, table, marked, *mark))
    return theirs ^ ours
