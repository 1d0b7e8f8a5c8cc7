"""The tables, by version."""

import sqlite3
from typing import Any

from companion.store.faults import Damaged, Newer

# One script for each version, to be run on a database of the version before. Never edit one that is released.
MIGRATIONS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,  -- Random, so that none comes back after a deletion or a restored backup.
        header TEXT NOT NULL, options TEXT NOT NULL, cursor INTEGER NOT NULL, draft TEXT NOT NULL,
        shelved TEXT NOT NULL, last_id INTEGER NOT NULL, winner TEXT, started TEXT NOT NULL,
        stamp INTEGER NOT NULL,  -- New with each write.
        recency INTEGER NOT NULL,  -- A count, since a Pi's clock cannot be trusted.
        crc INTEGER
    );
    CREATE INDEX games_by_recency ON games (recency);
    CREATE TABLE acts (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL, keep INTEGER NOT NULL,
        entries TEXT NOT NULL, draft_before TEXT NOT NULL, draft_after TEXT NOT NULL, crc INTEGER,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE notes (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, owner TEXT NOT NULL, kind TEXT NOT NULL,
        event INTEGER NOT NULL, target TEXT NOT NULL, note TEXT NOT NULL, crc INTEGER,
        PRIMARY KEY (game, owner, kind, event, target)
    ) WITHOUT ROWID;
    CREATE TABLE boxes (name TEXT PRIMARY KEY, game TEXT, contents TEXT NOT NULL, crc INTEGER);
    CREATE TABLE former_boxes (name TEXT PRIMARY KEY);  -- Gone, and once named by a stored game.
    CREATE TABLE pictures (
        id INTEGER PRIMARY KEY AUTOINCREMENT, box TEXT NOT NULL REFERENCES boxes ON DELETE CASCADE ON UPDATE CASCADE,
        label TEXT NOT NULL, crc INTEGER, data BLOB NOT NULL
    );
    CREATE INDEX pictures_by_box ON pictures (box, label);
    CREATE TABLE documents (name TEXT PRIMARY KEY, version INTEGER NOT NULL, body TEXT NOT NULL, crc INTEGER);
    """,
)

# What each row's `crc` covers. SQLite notices damage to its own structure, but not a wrong byte in a value.
_COVERED = {
    "games": "header || options || cursor || draft || shelved || last_id",
    "acts": "number || keep || entries || draft_before || draft_after",
    "notes": "owner || kind || event || target || note",
    "boxes": "name || ifnull(game, '') || contents",
    "pictures": "data",
    "documents": "name || version || body",
}
_CRC = {table: f"crc32(CAST({covered} AS BLOB))" for table, covered in _COVERED.items()}


def seal(sql: sqlite3.Connection, table: str, where: str, *values: object) -> None:
    """Give rows that have just been written their checksums."""
    sql.execute(f"UPDATE {table} SET crc = {_CRC[table]} WHERE {where}", values)


def sound_rows(sql: sqlite3.Connection, columns: str, table: str, rest: str, *values: object) -> list[Any]:
    """Raises `Damaged` unless each is as it was written."""
    sound = f"crc = {_CRC[table]}" if table in _CRC else "1"
    rows = sql.execute(f"SELECT {columns}, {sound} FROM {table} {rest}", values).fetchall()
    if not all(row[-1] for row in rows):
        raise Damaged
    return [row[:-1] for row in rows]


def version_of(sql: sqlite3.Connection) -> int:
    version: int = sql.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise Newer
    if version < 0:
        raise Damaged
    return version


def migrate(sql: sqlite3.Connection) -> None:
    while (version := version_of(sql)) < len(MIGRATIONS):
        try:
            sql.executescript(f"BEGIN IMMEDIATE; {MIGRATIONS[version]}; PRAGMA user_version = {version + 1}; COMMIT")
        except sqlite3.Error:
            sql.rollback()
            if version_of(sql) == version:  # Else another program was first.
                raise


def check(sql: sqlite3.Connection) -> None:
    """Reads the whole file, and raises where it is damaged."""
    if sql.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise Damaged
    for table, crc in _CRC.items():
        if sql.execute(f"SELECT 1 FROM {table} WHERE crc IS NOT {crc} LIMIT 1").fetchall():
            raise Damaged
