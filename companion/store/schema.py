"""The tables, by version."""

import sqlite3
import zlib
from collections.abc import Iterable
from contextlib import closing
from functools import cache
from typing import Any

from companion.store.faults import Damaged, Newer

Row = tuple[Any, ...]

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
    """
    CREATE TABLE writes (count INTEGER NOT NULL, crc INTEGER);  -- One row. It tells which of two copies is the later.
    INSERT INTO writes SELECT ifnull(max(seq), 0), crc32(CAST(ifnull(max(seq), 0) AS BLOB)) FROM sqlite_sequence;
    """,
)

# What each row's `crc` covers. SQLite notices damage to its own structure, but not a wrong byte in a value.
_COVERED = {
    "games": "header || options || cursor || draft || shelved || last_id || ifnull(winner, '') || started",
    "acts": "number || keep || entries || draft_before || draft_after",
    "notes": "owner || kind || event || target || note",
    "boxes": "name || ifnull(game, '') || contents",
    "pictures": "data",
    "documents": "name || version || body",
    "writes": "count",
}
_CRC = {table: f"crc32(CAST({covered} AS BLOB))" for table, covered in _COVERED.items()}
_SOUND = {table: f"crc IS {crc}" for table, crc in _CRC.items()}
# A game that was last written in format 1 keeps that format's checksum.
_SOUND["games"] += " OR crc IS crc32(CAST(header || options || cursor || draft || shelved || last_id AS BLOB))"
_LAYOUT = "SELECT type, name, tbl_name, sql FROM sqlite_schema"


def prepare(sql: sqlite3.Connection) -> None:
    """Give a new connection what the tables rely on."""
    sql.text_factory = lambda data: data.decode(errors="replace")
    sql.create_function("crc32", 1, lambda data: zlib.crc32(data or b""), deterministic=True)
    sql.execute("PRAGMA foreign_keys = ON")


def seal(sql: sqlite3.Connection, table: str, where: str, *values: object) -> None:
    """Give rows that have just been written their checksums."""
    sql.execute(f"UPDATE {table} SET crc = {_CRC[table]} WHERE {where}", values)


def sound_rows(sql: sqlite3.Connection, columns: str, table: str, rest: str, *values: object) -> list[Any]:
    """Raises `Damaged` unless each is as it was written."""
    rows = sql.execute(f"SELECT {columns}, {_SOUND.get(table, 1)} FROM {table} {rest}", values).fetchall()
    if not all(row[-1] for row in rows):
        raise Damaged
    return [row[:-1] for row in rows]


def insert(sql: sqlite3.Connection, table: str, rows: Iterable[Row], on_conflict: str = "ABORT") -> None:
    """Rows with the columns that `tables` gives."""
    columns = tables()[table]
    places = ", ".join("?" * len(columns.split(",")))
    sql.executemany(f"INSERT OR {on_conflict} INTO {table} ({columns}) VALUES ({places})", rows)


@cache
def tables() -> dict[str, str]:
    """Each table's columns, parents before children. A box's `rowid` is its place in the list."""
    with closing(_empty()) as sql:
        query = """SELECT one.name, group_concat(part.name, ', ')
            FROM sqlite_schema one, pragma_table_info(one.name) part
            WHERE one.type = 'table' AND one.name NOT LIKE 'sqlite%' GROUP BY one.rowid ORDER BY one.rowid"""
        return {table: columns + ", rowid" * (table == "boxes") for table, columns in sql.execute(query)}


def writes_of(sql: sqlite3.Connection) -> int:
    """Format 1 counted only its pictures."""
    if (version := version_of(sql)) < 2:
        return version and last_picture(sql)
    match sound_rows(sql, "count", "writes", ""):
        case [(int(count),)]:
            return count
    raise Damaged


def set_writes(sql: sqlite3.Connection, count: int) -> int:
    sql.execute("UPDATE writes SET count = ?1, crc = crc32(CAST(?1 AS BLOB))", (count,))
    return count


def last_picture(sql: sqlite3.Connection) -> int:
    """The highest id that a picture has had."""
    query = "SELECT ifnull(max(CAST(seq AS INTEGER)), 0) FROM sqlite_sequence WHERE name = 'pictures'"
    return int(sql.execute(query).fetchone()[0])


def set_last_picture(sql: sqlite3.Connection, id: int) -> None:
    if id != last_picture(sql):
        sql.execute("DELETE FROM sqlite_sequence WHERE name = 'pictures'")
        sql.execute("INSERT INTO sqlite_sequence VALUES ('pictures', ?)", (id,))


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
    if not _layout() <= set(sql.execute(_LAYOUT)):
        raise Damaged
    check_structure(sql)
    if sql.execute("PRAGMA foreign_key_check").fetchall():
        raise Damaged
    for table, sound in _SOUND.items():
        if sql.execute(f"SELECT 1 FROM {table} WHERE NOT ({sound}) LIMIT 1").fetchall():
            raise Damaged
    check_acts(sql, "1")
    writes_of(sql)


def check_structure(sql: sqlite3.Connection, table: str = "1") -> None:
    """Of one table with its indexes, or of all up to the first fault."""
    if sql.execute(f"PRAGMA integrity_check({table})").fetchall() != [("ok",)]:
        raise Damaged


def check_acts(sql: sqlite3.Connection, where: str, *values: object) -> None:
    """Raises where one of these games lacks an act."""
    lacking = "SELECT count(*) < max(cursor, ifnull(max(number), -1) + 1) FROM acts WHERE game = id"
    if sql.execute(f"SELECT 1 FROM games WHERE {where} AND ({lacking})", values).fetchall():
        raise Damaged


@cache
def _layout() -> set[Row]:
    with closing(_empty()) as sql:
        return set(sql.execute(_LAYOUT))


def _empty() -> sqlite3.Connection:
    sql = sqlite3.connect(":memory:", isolation_level=None)
    prepare(sql)
    migrate(sql)
    return sql
