"""The tables, by version."""

import sqlite3

from companion.store.faults import Damaged, Newer

# One script for each version, to be run on a database of the version before. Never edit one that is released.
MIGRATIONS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,  -- Random, so that none comes back after a deletion or a restored backup.
        header TEXT NOT NULL, options TEXT NOT NULL, cursor INTEGER NOT NULL, draft TEXT NOT NULL,
        shelved TEXT NOT NULL, last_id INTEGER NOT NULL, winner TEXT, started TEXT NOT NULL,
        stamp INTEGER NOT NULL,  -- New with each write.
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
    CREATE TABLE former_boxes (name TEXT PRIMARY KEY);  -- Gone, and once named by a stored game.
    CREATE TABLE pictures (
        id INTEGER PRIMARY KEY AUTOINCREMENT, box TEXT NOT NULL REFERENCES boxes ON DELETE CASCADE ON UPDATE CASCADE,
        label TEXT NOT NULL, crc INTEGER NOT NULL, data BLOB NOT NULL
    );
    CREATE INDEX pictures_by_box ON pictures (box, label);
    CREATE TABLE documents (name TEXT PRIMARY KEY, version INTEGER NOT NULL, body TEXT NOT NULL);
    """,
)

# What holds for each row that is as it was written.
SOUND = {
    "games": "json_valid(header) AND json_valid(options) AND json_valid(draft) AND json_valid(shelved)",
    "acts": "json_valid(entries) AND json_valid(draft_before) AND json_valid(draft_after)",
    "notes": "json_valid(note)",
    "boxes": "json_valid(contents)",
    "pictures": "crc = crc32(CAST(data AS BLOB))",
}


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
    for table, sound in SOUND.items():
        if sql.execute(f"SELECT 1 FROM {table} WHERE ({sound}) IS NOT 1 LIMIT 1").fetchall():
            raise Damaged
