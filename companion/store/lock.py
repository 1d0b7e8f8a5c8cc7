"""The locks: one kiosk to a data folder, and one writer at a time to each database in it."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.errors import BadInput
from companion.words import _

_held: set[tuple[int, int]] = set()


class WriteLock:
    """Makes one program the only writer of a file. Its holder may take it again, on the same thread.

    SQLite's own lock ends before the checkpoint that follows a commit. Up to its version 3.51.2, another connection's
    write at that moment can corrupt the file.
    """

    def __init__(self, file: Path) -> None:
        self._path, self._is_held = file.with_suffix(".lock"), False

    @contextmanager
    def held(self, patience: float) -> Iterator[None]:
        """Raises `BlockingIOError` when it has waited so many seconds."""
        if self._is_held:
            yield
            return
        descriptor, until = os.open(self._path, os.O_RDONLY | os.O_CREAT, 0o644), time.monotonic() + patience
        try:
            while not self._is_held:
                try:
                    fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    self._is_held = True
                except BlockingIOError:
                    if time.monotonic() >= until:
                        raise
                    time.sleep(0.005)
            yield
        finally:
            self._is_held = False
            os.close(descriptor)


def is_claimed(data: Path) -> bool:
    """By a kiosk in another process. The system's list of locks is read, since trying the lock could keep one out."""
    with suppress(OSError):
        status = data.stat()
        locks = (line.split() for line in Path("/proc/locks").read_text().splitlines())
        return (status.st_dev, status.st_ino) not in _held and any(
            lock[1] == "FLOCK" and lock[5].endswith(f":{status.st_ino}") for lock in locks
        )
    return False


def claim(data: Path) -> None:
    """Holds until this process ends, however it ends. Raises `BadInput` if another kiosk has the folder."""
    try:
        data.mkdir(parents=True, exist_ok=True)
        # The folder itself is locked, which works on a full or read-only disk and leaves no file behind.
        descriptor = os.open(data, os.O_RDONLY | os.O_DIRECTORY)
    except OSError:
        return  # Nothing can be saved there, as the store will say.
    status = os.fstat(descriptor)
    folder = (status.st_dev, status.st_ino)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        os.close(descriptor)
        if isinstance(error, BlockingIOError) and folder not in _held:
            raise BadInput(_("Table Companion is running already, with the data in {folder}.", folder=data)) from None
    else:
        _held.add(folder)
