"""After damage: add to a backup what the damaged file still holds whole, and set that file aside."""

import os
import shutil
from collections.abc import Iterable, Sequence
from contextlib import closing, nullcontext, suppress
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from companion.files import clear_partials, replacing, sync
from companion.store import disk, schema
from companion.store.faults import FAULTS, READ_FAULTS
from companion.store.schema import Row, insert, sound_rows

FOLDER = "damaged"
ID_LEAP = 1_000_000  # Past every picture's id that was given out since the backup.


class Salvaged(NamedTuple):
    """All that could be saved, in memory."""

    sql: Connection
    had_backup: bool
    is_whole: bool  # It is known to hold every write.


def mend(path: Path, in_use: Connection | None, copies: Sequence[Path], witnessed: int | None) -> Salvaged:
    """`in_use` is a connection to the damaged file, if one is open. Of `copies`, the likeliest come first."""
    writes = {copy: disk.writes_in(copy) for copy in copies}
    base = None
    unsound: list[Path] = []
    for copy in sorted(copies, key=lambda copy: -writes[copy]):
        if (base := _if_sound(copy)) is not None:
            break
        unsound.insert(0, copy)
    into = base or disk.open_in_memory()
    held = schema.writes_of(into)
    known = [witnessed or 0, *writes.values()]
    for file, sql in (*((copy, None) for copy in unsound), (path, in_use)):
        with suppress(*FAULTS), nullcontext(sql) if sql else closing(disk.open_to_read(file)) as damaged:
            theirs = witnessed
            with suppress(*READ_FAULTS):
                known.append(theirs := schema.writes_of(damaged))
                if schema.version_of(damaged) == 1:
                    theirs = witnessed = None  # Format 1 does not say how late it is.
            if base is None or theirs is None or theirs > held:
                salvage(damaged, into)
    schema.set_last_picture(into, schema.last_picture(into) + ID_LEAP)
    schema.set_writes(into, max(known) + 1)
    return Salvaged(into, base is not None, base is not None and witnessed is not None and held >= max(known))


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


def put_in_place(rescued: Connection, path: Path, kept: Iterable[Path]) -> None:
    """The damaged file moves only once its successor is written. A copy of each of `kept` goes with it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    clear_partials(path.parent)
    with replacing(path) as partial:
        disk.copy_to_file(rescued, partial)
        sync(partial)
        set_aside(path.parent, disk.parts_of(path), [file for file in kept if file.exists()])


def set_aside(data: Path, moved: Sequence[Path], copied: Sequence[Path] = ()) -> None:
    """Into a new folder, where nothing is ever changed or removed."""
    if not moved and not copied:
        return
    aside = next(folder for n in count(1) if not (folder := data / FOLDER / str(n)).exists())
    aside.mkdir(parents=True)
    for file in copied:
        try:
            os.link(file, aside / file.name)  # A backup never changes, so it need take no more room.
        except OSError:
            sync(shutil.copyfile(file, aside / file.name))
    for file in moved:
        file.rename(aside / file.name)
    for folder in (aside, aside.parent, data):
        sync(folder)


def _if_sound(file: Path) -> Connection | None:
    with suppress(*FAULTS), closing(disk.open_to_read(file)) as backup:
        if schema.version_of(backup):
            with disk.closed_on_error(disk.open_in_memory(backup)) as copy:
                schema.check(copy)
            return copy
    return None


def _take_game(damaged: Connection, into: Connection, table: str, game: int) -> None:
    marks = sound_rows(damaged, "stamp, recency, last_id", table, "WHERE id = ?", game)[0]
    as_late = "SELECT 1 FROM games WHERE id = ? AND ((stamp, recency) = (?, ?) OR last_id > ?)"
    if into.execute(as_late, (game, *marks)).fetchall():
        return
    acts, notes = _rows(damaged, "acts", "game", game), _rows(into, "notes", "game", game)
    with suppress(*READ_FAULTS):  # A game with the backup's notes is still the game.
        notes = _rows(damaged, "notes", "game", game)
    into.execute("DELETE FROM games WHERE id = ?", (game,))
    insert(into, table, _rows(damaged, table, "id", game))
    insert(into, "acts", acts)
    insert(into, "notes", notes)
    schema.check_acts(into, "id = ?", game)


def _take_box(damaged: Connection, into: Connection, table: str, name: str) -> None:
    """Of its pictures, each that either copy has whole. No checksum covers a label, but the index repeats it."""
    into.executemany(
        "INSERT INTO boxes VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET game = ?2, contents = ?3, crc = ?4",
        sound_rows(damaged, "*", table, "WHERE name = ?", name),
    )
    by_index: set[Row] = set()
    by_table: set[Row] = set()
    whole_scans = 0
    for way, found in (("INDEXED BY pictures_by_box", by_index), ("NOT INDEXED", by_table)):
        with suppress(*READ_FAULTS):
            found.update(damaged.execute(f"SELECT id, label FROM pictures {way} WHERE box = ?", (name,)))
            whole_scans += 1
    ids = {picture for picture, _label in by_index | by_table}
    if whole_scans == 2:
        held = {picture for (picture,) in into.execute("SELECT id FROM pictures WHERE box = ?", (name,))}
        into.executemany("DELETE FROM pictures WHERE id = ?", [(removed,) for removed in held - ids])
    agreed = {picture for picture, _label in by_index & by_table}
    for picture in ids:
        with suppress(*READ_FAULTS):
            rows = _rows(damaged, "pictures", "id", picture)
            insert(into, "pictures", rows, "REPLACE" if picture in agreed else "IGNORE")


def _take_row(damaged: Connection, into: Connection, table: str, name: str) -> None:
    insert(into, table, _rows(damaged, table, "name", name), "REPLACE")


def _rows(damaged: Connection, table: str, column: str, value: object) -> list[Any]:
    return sound_rows(damaged, schema.tables()[table], table, f"WHERE {column} = ?", value)
