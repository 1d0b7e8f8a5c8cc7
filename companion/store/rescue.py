"""After damage: add to a backup what the damaged file still holds whole, and set that file aside."""

from contextlib import suppress
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from companion.store import disk
from companion.store.faults import READ_FAULTS, Damaged
from companion.store.files import PARTIAL, replacing, sync
from companion.store.schema import sound_rows

FOLDER = "damaged"
ID_LEAP = 1_000_000  # Past every picture's id that was given out since the backup.


def salvage(damaged: Connection, into: Connection) -> None:
    """Each game, box and document is taken whole or not at all."""
    with suppress(*READ_FAULTS):
        damaged.execute("PRAGMA writable_schema = ON")  # Else nothing is read from a file that is cut short.
    for table, key, orders, take in (
        ("games", "id", ("rowid", "rowid DESC", "recency DESC"), _take_game),
        ("boxes", "name", ("rowid", "rowid DESC", "name"), _take_box),
        ("former_boxes", "name", ("rowid",), _take_row),
        ("documents", "name", ("rowid", "name"), _take_row),
    ):
        keys: dict[Any, None] = {}
        for order in orders:  # Each scan ends at the first damaged page that it meets.
            with suppress(*READ_FAULTS):
                for (found,) in damaged.execute(f"SELECT {key} FROM {table} ORDER BY {order}"):
                    keys[found] = None
        for found in keys:
            with suppress(*READ_FAULTS, TypeError, IndexError), into:
                into.execute("BEGIN")
                take(damaged, into, table, found)
    newest = into.execute("DELETE FROM sqlite_sequence WHERE name = 'pictures' RETURNING seq").fetchall() or [(0,)]
    into.execute("INSERT INTO sqlite_sequence VALUES ('pictures', ?)", (newest[0][0] + ID_LEAP,))


def put_in_place(rescued: Connection, path: Path) -> None:
    """The damaged file moves only once its successor is written, and with it all that SQLite keeps beside it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for left in path.parent.glob(f".*{PARTIAL}*"):
        left.unlink()
    with replacing(path) as partial:
        disk.copy_to_file(rescued, partial)
        sync(partial)
        parts = [part for end in ("", "-wal", "-shm", "-journal") if (part := Path(f"{path}{end}")).exists()]
        if parts:
            aside = next(folder for n in count(1) if not (folder := path.parent / FOLDER / str(n)).exists())
            aside.mkdir(parents=True)
            for part in parts:
                part.rename(aside / part.name)
            for folder in (aside, aside.parent, path.parent):
                sync(folder)


def _take_game(damaged: Connection, into: Connection, table: str, game: int) -> None:
    stamp, cursor = sound_rows(damaged, "stamp, cursor", table, "WHERE id = ?", game)[0]
    if into.execute("SELECT 1 FROM games WHERE id = ? AND stamp = ?", (game, stamp)).fetchall():
        return
    acts = _rows(damaged, "acts", "game", game)
    if [act[1] for act in acts] != list(range(len(acts))) or cursor > len(acts):
        raise Damaged
    notes = _rows(into, "notes", "game", game)
    with suppress(*READ_FAULTS):  # A game with the backup's notes is still the game.
        notes = _rows(damaged, "notes", "game", game)
    into.execute("DELETE FROM games WHERE id = ?", (game,))
    _insert(into, table, _rows(damaged, table, "id", game))
    _insert(into, "acts", acts)
    _insert(into, "notes", notes)


def _take_box(damaged: Connection, into: Connection, table: str, name: str) -> None:
    """Of its pictures, each that either copy has whole."""
    for row in _rows(damaged, table, "name", name):
        into.execute(
            "INSERT INTO boxes VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET game = ?2, contents = ?3, crc = ?4",
            row,
        )
    ids = set()
    for way in ("INDEXED BY pictures_by_box", "NOT INDEXED"):
        with suppress(*READ_FAULTS):
            for (picture,) in damaged.execute(f"SELECT id FROM pictures {way} WHERE box = ?", (name,)):
                ids.add(picture)
            held = {picture for (picture,) in into.execute("SELECT id FROM pictures WHERE box = ?", (name,))}
            into.executemany("DELETE FROM pictures WHERE id = ?", [(removed,) for removed in held - ids])
            break
    for picture in ids:
        with suppress(*READ_FAULTS):
            _insert(into, "pictures", _rows(damaged, "pictures", "id", picture))


def _take_row(damaged: Connection, into: Connection, table: str, name: str) -> None:
    _insert(into, table, _rows(damaged, table, "name", name))


def _rows(damaged: Connection, table: str, column: str, value: object) -> list[Any]:
    return sound_rows(damaged, "*", table, f"WHERE {column} = ?", value)


def _insert(into: Connection, table: str, rows: list[Any]) -> None:
    for row in rows:
        into.execute(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
