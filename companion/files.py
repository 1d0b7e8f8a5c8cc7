"""Plain files that a power cut leaves either as they were or whole."""

import errno
import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from companion.errors import BadInput
from companion.words import _

PARTIAL = ".partial"
_STEM_LETTERS = 58  # Of up to four bytes each, so that a name stays within 255.


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which then takes the place of `path` on the disk. Raises `OSError`.

    It is not hidden, so that what a kill leaves on a stick can be seen. The next try removes that.
    """
    stem = path.name[:_STEM_LETTERS]
    partial = path.parent / f"{stem}.{token_hex(4)}{PARTIAL}"
    try:
        for left in path.parent.glob(f"{glob.escape(stem)}.{'[0-9a-f]' * 8}{PARTIAL}"):
            left.unlink(missing_ok=True)
        yield partial
        sync(partial)
        partial.replace(path)
        sync(path.parent)
    finally:
        with suppress(OSError):
            partial.unlink()


def clear_partials(folder: Path) -> None:
    """Remove what a power cut has left half written."""
    for left in (*folder.glob(f"*{PARTIAL}"), *folder.glob(f"*{PARTIAL}-*")):  # SQLite adds "-wal" and the like.
        if left.is_dir():
            shutil.rmtree(left)
        else:
            left.unlink()


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(data)


def check_replaceable(path: Path, suffix: str, first_part: str) -> None:
    """A zip of ours replaces only an empty file, or one of its own kind."""
    if not path.exists():
        return
    if not path.is_file():
        raise BadInput(_("{file} is not an ordinary file.", file=path))
    with path.open("rb") as file:
        start = file.read(64)  # A zip begins with the name of its first part.
    if start and path.suffix.lower() != suffix and not (start.startswith(b"PK") and first_part.encode() in start):
        raise BadInput(_("{file} is there already, and is another kind of file. Use another name.", file=path))


def sync(path: Path) -> None:
    """Never on a database that is open: closing any descriptor of a file drops SQLite's locks on it."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno != errno.EINVAL:  # Some file systems have no way to sync a folder.
            raise
    finally:
        os.close(descriptor)
