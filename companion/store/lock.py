"""One kiosk to a data folder. Commands need no lock: SQLite orders their writes and the kiosk's."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path

from companion.errors import BadInput
from companion.words import _

_held: set[tuple[int, int]] = set()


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
