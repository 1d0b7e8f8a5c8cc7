"""The SQLite file: its schema, and writes that are durable when they return."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from companion.errors import BadInput
from companion.words import _

FILE = "companion.sqlite3"

# One script for each version, to be run on a database of the version before. Never edit one that is released.
MIGRATIONS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, header TEXT NOT NULL, options TEXT NOT NULL, cursor INTEGER NOT NULL,
        draft TEXT NOT NULL, shelved TEXT NOT NULL, last_id INTEGER NOT NULL, winner TEXT, started TEXT NOT NULL,
        recency INTEGER NOT NULL  -- A count, since a Pi's clock cannot be trusted.
    );
    CREATE INDEX games_by_recency ON games (recency);
    CREATE TABLE acts (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL, keep INTEGER NOT NULL,
        entries TEXT NOT NULL, draft_before TEXT NOT NULL, draft_after TEXT NOT NULL, PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE notes (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, owner TEXT NOT NULL, kind TEXT NOT NULL,
        event INTEGER NOT NULL, target TEXT NOT NULL, note TEXT NOT NULL, PRIMARY KEY (game, owner, kind, event, target)
    ) WITHOUT ROWID;
    CREATE TABLE boxes (name TEXT PRIMARY KEY, game TEXT, contents TEXT NOT NULL);
    CREATE TABLE former_boxes (name TEXT PRIMARY KEY);  -- Gone, and still named by a stored game.
    CREATE TABLE pictures (
        id INTEGER PRIMARY KEY AUTOINCREMENT, box TEXT NOT NULL REFERENCES boxes ON DELETE CASCADE ON UPDATE CASCADE,
        label TEXT NOT NULL, data BLOB NOT NULL
    );
    CREATE INDEX pictures_by_box ON pictures (box, label);
    CREATE TABLE documents (name TEXT PRIMARY KEY, version INTEGER NOT NULL, body TEXT NOT NULL);
    """,
)


class NotSaved(BadInput):
    """A write did not reach the disk, and nothing of it is stored."""


class Database:
    def __init__(self, data: Path) -> None:
        self.path = data / FILE
        try:
            data.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self.path, isolation_level=None)
            self._prepare()
        except (OSError, sqlite3.Error) as error:
            raise BadInput(_("Cannot open {file}: {cause}.", file=self.path, cause=error)) from None

    def _prepare(self) -> None:
        version = self._connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise BadInput(_("{file} was written by a newer version. Upgrade to open it.", file=self.path))
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            self._connection.execute(f"PRAGMA {pragma}")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")

    def rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise BadInput(_("Cannot read {file}: {cause}.", file=self.path, cause=error)) from None

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. A write inside another is part of the outer one."""
        if self._connection.in_transaction:
            yield self._connection
            return
        try:
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                yield self._connection
        except sqlite3.Error as error:
            raise NotSaved(_("Not saved: {cause}.", cause=error)) from None

    def write(self, change: Callable[[sqlite3.Connection], object]) -> None:
        with self.writing() as sql:
            change(sql)

    def close(self) -> None:
        self._connection.close()
