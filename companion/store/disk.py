"""Ways to open and to copy an SQLite file."""

import errno
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from companion.files import PARTIAL, sync
from companion.store.faults import FAULTS, Damaged, is_damage
from companion.store.schema import migrate, prepare, version_of, writes_of

ROOM_FOR_PLAY = 16 * 2**20  # A copy of the database leaves this much of the disk free.
LOG_BYTES = 4 * 2**20  # SQLite's own size for a log. One that a large write has grown is cut back to it.


def open_to_write(path: Path, patience: float, least_writes: int | None = None) -> sqlite3.Connection:
    """`patience` is the seconds to wait for another writer."""
    if not path.parent.is_dir():
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):
            sync(path.parent.parent)
    check_writes(path, patience, least_writes)
    if os.statvfs(path.parent).f_flag & os.ST_RDONLY:
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))
    with closed_on_error(_connect(path, "mode=rwc", patience)) as sql:
        if not path.stat().st_size:
            sql.execute("PRAGMA auto_vacuum = INCREMENTAL")
        _use_log(sql, patience)
        sql.execute("PRAGMA secure_delete = ON")
        sql.execute("PRAGMA synchronous = FULL")
        sql.execute(f"PRAGMA journal_size_limit = {LOG_BYTES}")
        migrate(sql)
    return sql


def open_to_read(path: Path, patience: float = 1) -> sqlite3.Connection:
    """Changes neither the file nor its log, and works on a full or read-only disk too."""
    if not log_of(path).exists():
        return _connect(path, "immutable=1")
    try:
        with closed_on_error(_connect(path, "mode=ro", patience)) as sql:
            sql.execute("PRAGMA user_version")
    except sqlite3.OperationalError as error:
        if is_damage(error) or error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise
        # The log's index cannot be made on the disk. In this mode SQLite keeps it in memory.
        sql = _connect(path, "mode=ro&vfs=unix-none")
        sql.execute("PRAGMA locking_mode = EXCLUSIVE")
    return sql


def open_in_memory(source: sqlite3.Connection | None = None) -> sqlite3.Connection:
    with closed_on_error(_connect(None)) as sql:
        if source is not None:
            _copy(source, sql)
        migrate(sql)
    return sql


def copy_to_file(source: sqlite3.Connection, path: Path) -> None:
    """One file with no log, not yet synced."""
    with closing(_connect(path, "mode=rwc")) as target:
        target.execute("PRAGMA journal_mode = OFF")
        _copy(source, target)
        target.execute("PRAGMA journal_mode = DELETE")


@contextmanager
def nameless(beside: Path) -> Iterator[tuple[sqlite3.Connection, IO[bytes]]]:
    """An empty database in that folder, and its file. It has no name, so even a kill leaves nothing of it."""
    with NamedTemporaryFile(suffix=PARTIAL, dir=beside, delete=False) as file:
        try:
            sql = _connect(Path(file.name), "mode=rw&vfs=unix-none")
        finally:
            Path(file.name).unlink()
        with closing(sql):
            sql.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            migrate(sql)
            yield sql, file.file


def shrink(sql: sqlite3.Connection) -> None:
    """A file that an older version has made must be written anew, once."""
    (is_ready,) = sql.execute("PRAGMA auto_vacuum").fetchone()
    sql.executescript("PRAGMA incremental_vacuum" if is_ready else "PRAGMA auto_vacuum = INCREMENTAL; VACUUM")
    sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def check_writes(path: Path, patience: float, least: int | None) -> None:
    """A file that should hold `least` writes counts as damaged if it has fewer, or is gone."""
    for last_try in (False, True):  # Another program may have begun to write just then.
        try:
            writes = _peek_writes(path, patience)
            if least is not None and (writes is None or writes < least):
                raise Damaged
            return
        except sqlite3.DatabaseError as error:
            if last_try or not is_damage(error):
                raise


def writes_in(path: Path) -> int:
    """0 for a file that cannot be read."""
    with suppress(*FAULTS):
        return _peek_writes(path, 1) or 0
    return 0


def room_lacking(path: Path) -> int:
    """The bytes that must be freed before there is room for one more copy of a database."""
    needed = sum(part.stat().st_size for part in parts_of(path)) + ROOM_FOR_PLAY
    return max(0, needed - shutil.disk_usage(path.parent).free)


def check_room(path: Path) -> None:
    if room_lacking(path):
        raise OSError("the disk is nearly full")


def parts_of(path: Path) -> list[Path]:
    """A database's file, and those that SQLite has beside it."""
    return [part for end in ("", "-wal", "-shm", "-journal") if (part := Path(f"{path}{end}")).exists()]


def log_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def identity(path: Path) -> list[int | None]:
    """Changes when the file or its log is removed or replaced, after which an open connection writes to nowhere."""
    return [file.stat().st_ino if file.exists() else None for file in (path, log_of(path))]


def _peek_writes(path: Path, patience: float) -> int | None:
    """A connection that can write would move the log into a newer or damaged file when it is closed."""
    if not path.exists() or not path.stat().st_size:
        return None
    if not log_of(path).exists():  # Then no connection has locks that closing the file would drop.
        with path.open("rb") as file:
            if file.read(19)[18:] > b"\2":  # Else SQLite would take the file for read-only, for good.
                raise Damaged
    with closing(open_to_read(path, patience)) as reader:
        return writes_of(reader) if version_of(reader) else None


def _connect(path: Path | None, options: str = "", patience: float = 0) -> sqlite3.Connection:
    address = ":memory:" if path is None else f"{path.absolute().as_uri()}?{options}"
    sql = sqlite3.connect(address, patience, isolation_level=None, check_same_thread=False, uri=True)
    prepare(sql)
    return sql


def _use_log(sql: sqlite3.Connection, patience: float) -> None:
    """SQLite does not wait here by itself when two programs make the file at once."""
    until = time.monotonic() + patience
    while True:
        try:
            sql.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > until:
                raise
            time.sleep(0.01)


def _copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    source.execute("BEGIN")
    try:
        source.execute("SELECT count(*) FROM sqlite_schema").fetchall()  # `backup` would wait for a lock for ever.
        source.backup(target)
    finally:
        source.rollback()


@contextmanager
def closed_on_error(sql: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        yield sql
    except BaseException:
        sql.close()
        raise
