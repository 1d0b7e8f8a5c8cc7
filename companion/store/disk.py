"""Ways to open and to copy an SQLite file."""

import errno
import os
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.store.faults import Damaged, is_damage
from companion.store.files import sync
from companion.store.schema import migrate, version_of


def open_to_write(path: Path, patience: float, expected: bool) -> sqlite3.Connection:
    """`patience` is the seconds to wait for another writer. An `expected` file counts as damaged if it is gone."""
    if not path.parent.is_dir():
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):
            sync(path.parent.parent)
    try:
        version = _peek_version(path, patience)
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        version = _peek_version(path, patience)  # Another program may have begun to write just then.
    if expected and not version:
        raise Damaged
    if os.statvfs(path.parent).f_flag & os.ST_RDONLY:
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))
    with _closed_on_error(_connect(path, "mode=rwc", patience)) as sql:
        _use_log(sql, patience)
        sql.execute("PRAGMA synchronous = FULL")
        migrate(sql)
    return sql


def open_to_read(path: Path, patience: float = 1) -> sqlite3.Connection:
    """Changes neither the file nor its log, and works on a full or read-only disk too."""
    if not log_of(path).exists():
        return _connect(path, "immutable=1")
    try:
        with _closed_on_error(_connect(path, "mode=ro", patience)) as sql:
            sql.execute("PRAGMA user_version")
    except sqlite3.OperationalError as error:
        if is_damage(error) or error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise
        # The log's index cannot be made on the disk. In this mode SQLite keeps it in memory.
        sql = _connect(path, "mode=ro&vfs=unix-none")
        sql.execute("PRAGMA locking_mode = EXCLUSIVE")
    return sql


def open_in_memory(source: sqlite3.Connection | None = None) -> sqlite3.Connection:
    with _closed_on_error(_connect(None)) as sql:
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


def log_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def identity(path: Path) -> list[int | None]:
    """Changes when the file or its log is removed or replaced, after which an open connection writes to nowhere."""
    return [file.stat().st_ino if file.exists() else None for file in (path, log_of(path))]


def _peek_version(path: Path, patience: float) -> int:
    """A connection that can write would move the log into a newer or damaged file when it is closed."""
    if not path.exists() or not path.stat().st_size:
        return 0
    if not log_of(path).exists():  # Then no connection has locks that closing the file would drop.
        with path.open("rb") as file:
            if file.read(19)[18:] > b"\2":  # Else SQLite would take the file for read-only, for good.
                raise Damaged
    with closing(open_to_read(path, patience)) as reader:
        return version_of(reader)


def _connect(path: Path | None, options: str = "", patience: float = 0) -> sqlite3.Connection:
    address = ":memory:" if path is None else f"{path.absolute().as_uri()}?{options}"
    sql = sqlite3.connect(address, patience, isolation_level=None, check_same_thread=False, uri=True)
    sql.text_factory = _text
    sql.create_function("crc32", 1, lambda data: zlib.crc32(data or b""), deterministic=True)
    sql.execute("PRAGMA foreign_keys = ON")
    return sql


def _text(data: bytes) -> str:
    return data.decode(errors="replace")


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
def _closed_on_error(sql: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        yield sql
    except BaseException:
        sql.close()
        raise
