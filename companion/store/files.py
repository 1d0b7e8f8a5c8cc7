"""Plain files that a power cut leaves either as they were or whole."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex

PARTIAL = ".partial"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which then takes the place of `path` on the disk. Raises `OSError`."""
    partial = path.parent / f".{token_hex(4)}{PARTIAL}"
    try:
        yield partial
        sync(partial)
        partial.replace(path)
        sync(path.parent)
    finally:
        with suppress(OSError):
            partial.unlink()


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
