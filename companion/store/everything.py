"""Everything as one file, to carry to a new card: a zip of `everything.json`, the database and the settings."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory
from typing import IO

import msgspec
from msgspec import Struct

from companion import settings
from companion.errors import BadInput
from companion.files import PARTIAL, check_replaceable, clear_partials, replacing, write_whole
from companion.store import Store, bin, disk, schema
from companion.store.database import FILE
from companion.store.documents import PHONES
from companion.store.faults import FAULTS, Newer, cause_of, is_damage
from companion.store.loading import Progress
from companion.store.settings_copy import copy_settings, settings_text
from companion.store.zips import ZIP_FAULTS, Parts
from companion.words import _

SUFFIX = ".tcsave"
KIND = "table-companion-everything"
FORMAT = 1
INDEX = "everything.json"
FOLDER = "replaced"  # In the data folder.
MOST_INDEX_BYTES = 10_000
MOST_PARTS = 100  # Three, and what a Mac adds.
CHUNK = 2**20

_SETTINGS_DUE = "restored settings"  # A document, from a restoring's commit until its settings are in their file.
_TABLES = [table for table in schema.tables() if table != "writes"]
# Neither saved nor restored: an old file would let a lost phone in again.
_OWN_ROWS = {"documents": f"name IN ('{PHONES}', '{_SETTINGS_DUE}')"}


class Summary(Struct, frozen=True):
    """What a file says that it holds."""

    kind: str
    format: int
    saved: str = ""  # The date by the Pi's clock, which may be wrong.
    games: int = 0
    boxes: int = 0


@dataclass(frozen=True)
class Restored:
    """What a restoring has brought, and where that which it replaced has gone."""

    summary: Summary
    former: Path | None


def save_everything(store: Store, path: Path, progress: Progress = float, with_bin: bool = False) -> Summary:
    """The file is whole, on the disk and read back when this returns, or else `path` is as it was."""
    try:
        check_replaceable(path, SUFFIX, INDEX)
        # Beside the target, since the card that the data are on may be full or read-only.
        with disk.nameless(path.parent) as (copy, source):
            with store.database.snapshot() as sql:
                summary = _fill(copy, sql, with_bin)
            with replacing(path) as partial:
                with zipfile.ZipFile(partial, "w") as archive:
                    archive.writestr(zipfile.ZipInfo(INDEX), msgspec.json.format(msgspec.json.encode(summary)))
                    archive.writestr(zipfile.ZipInfo(settings.FILE_NAME), _due(store) or settings_text(store.data))
                    part = zipfile.ZipInfo(FILE)
                    part.compress_type, part.file_size = zipfile.ZIP_DEFLATED, os.fstat(source.fileno()).st_size
                    with archive.open(part, "w") as target:
                        _copy(source, target, part.file_size, progress)
                with zipfile.ZipFile(partial) as archive:
                    if archive.testzip():
                        raise OSError(_("it reads back wrong"))
    except (*FAULTS, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise BadInput(_("Cannot write {file}: {cause}.", file=path, cause=cause_of(error, in_store=False))) from None
    return summary


def _fill(copy: Connection, sql: Connection, with_bin: bool) -> Summary:
    """Row by row, since a copy of the file would hold what was deleted in its free pages."""
    schema.check_structure(sql)
    copy.execute("BEGIN")
    for table in _TABLES:
        left_out = [_OWN_ROWS.get(table, "0"), "0" if with_bin else bin.ROWS.get(table, "0")]
        rows = sql.execute(f"SELECT {schema.tables()[table]} FROM {table} WHERE NOT ({' OR '.join(left_out)})")
        schema.insert(copy, table, rows)
    schema.set_writes(copy, schema.writes_of(sql))
    schema.set_last_picture(copy, schema.last_picture(sql))
    copy.execute("COMMIT")
    schema.check(copy)
    games, boxes = (_count(copy, f"{table} WHERE NOT {bin.ROWS[table]}") for table in ("games", "boxes"))
    return Summary(KIND, FORMAT, str(date.today()), games, boxes)


def summary_of(path: Path) -> Summary:
    with _opened(path) as (summary, _parts):
        return summary


def restore_everything(store: Store, path: Path, progress: Progress = float) -> Restored:
    """Checks all of the file, puts by what the store holds, and only then replaces it. Other writers wait meanwhile."""
    with _opened(path) as (summary, parts), store.database.alone():
        with suppress(OSError):
            clear_partials(store.data)
        with TemporaryDirectory(PARTIAL, ".", store.data) as name:
            folder, size = Path(name), parts.size(FILE)
            if shutil.disk_usage(folder).free < 3 * size:  # The unpacked file, the log and the database.
                raise BadInput(_("There is not room for it on the disk."))
            text = _with_own_phones(parts.read(settings.FILE_NAME, settings.MOST_BYTES + 1), store.data, folder)
            with parts.open(FILE) as source, (folder / FILE).open("wb") as target:
                _copy(source, target, size, lambda share: progress(share / 2))
            with closing(disk.open_to_write(folder / FILE, 0, least_writes=0)) as saved:
                schema.check(saved)
                former = _back_up_current(store)
                progress(0.75)
                with store.database.writing() as sql:
                    _replace_rows(saved, sql)
                    store.documents.put(_SETTINGS_DUE, text)
    finish_restoring(store)
    store.back_up()
    return Restored(summary, former)


def finish_restoring(store: Store) -> bool:
    """Puts restored settings in place, if any wait. They are stored with the games, so a kill cannot part the two."""
    if (text := _due(store)) is None:
        return False
    try:
        if text:
            write_whole(store.data / settings.FILE_NAME, text)
    except OSError as error:
        raise BadInput(_("The games are restored, but not the settings: {cause}.", cause=cause_of(error))) from None
    copy_settings(store.data)
    store.documents.delete(_SETTINGS_DUE)
    return True


def _due(store: Store) -> bytes | None:
    return store.documents.get(_SETTINGS_DUE, bytes)


def _with_own_phones(text: bytes, data: Path, scratch: Path) -> bytes:
    """The settings, but with phones as they are on this kiosk: only its owner opens a port."""
    (scratch / settings.FILE_NAME).write_bytes(text)
    own = settings.load_settings(data)[0].phones
    if text and settings.load_settings(scratch)[0].phones != own:
        settings.save_setting(scratch, "phones", own)
    return settings_text(scratch)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[Summary, Parts]]:
    try:
        with closing(Parts(path, INDEX, MOST_PARTS)) as parts:
            summary = None
            with suppress(msgspec.ValidationError):
                summary = parts.index(Summary, MOST_INDEX_BYTES) if parts.has_index else None
            if summary is None or summary.kind != KIND or summary.format < 1:
                raise BadInput(_("It is not a file of everything."))
            if summary.format > FORMAT:
                raise Newer
            yield summary, parts
        return
    except (BadInput, *FAULTS, *ZIP_FAULTS) as error:
        if isinstance(error, BadInput):
            cause = str(error)
        elif isinstance(error, Newer):
            cause = _("It comes from a newer version. Upgrade to open it.")
        elif isinstance(error, FAULTS) and not is_damage(error):
            cause = cause_of(error, in_store=False).capitalize() + "."
        else:
            cause = _("It is damaged.")
    raise BadInput(_("{file} cannot be restored. {cause}", file=path, cause=cause))


def _back_up_current(store: Store) -> Path | None:
    """None where there is nothing to keep."""
    if not store.database.read(lambda sql: any(_count(sql, table) for table in _TABLES)):
        return None
    (store.data / FOLDER).mkdir(exist_ok=True)
    file = next(file for n in count(1) if not (file := store.data / FOLDER / f"{n}{SUFFIX}").exists())
    save_everything(store, file, with_bin=True)
    return file


def _replace_rows(saved: Connection, sql: Connection) -> None:
    """The pictures get new ids, in their order, since no id may come back as another picture's."""
    leap = schema.last_picture(sql)
    for table in reversed(_TABLES):
        sql.execute(f"DELETE FROM {table} WHERE NOT {_OWN_ROWS.get(table, 0)}")
    for table in _TABLES:
        rows = saved.execute(f"SELECT {schema.tables()[table]} FROM {table} WHERE NOT {_OWN_ROWS.get(table, 0)}")
        schema.insert(sql, table, ((row[0] + leap, *row[1:]) for row in rows) if table == "pictures" else rows)


def _count(sql: Connection, table: str) -> int:
    return int(sql.execute(f"SELECT count(*) FROM {table}").fetchone()[0])


def _copy(source: IO[bytes], target: IO[bytes], size: int, progress: Progress) -> None:
    while chunk := source.read(CHUNK):
        target.write(chunk)
        progress(source.tell() / size)
