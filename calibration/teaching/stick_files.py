"""Our files on a USB stick."""

import os
import re
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

_MOST_ENTRIES = 2_000  # Of one folder. A stick full of holiday pictures must not hold the screen up.


def files_on(stick: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """Those at the top of the stick and one folder down."""
    found = [path for entry in _entries(stick) for path in (entry, *_entries(entry))]
    return sorted(path for path in found if path.suffix.lower() in suffixes)


def free_file(stick: Path, name: str, suffix: str) -> Path:
    """A file name that any stick can hold, and that this one does not have."""
    stem = re.sub(r"[^\w -]", "_", name).strip()[:50] or "box"
    files = (stick / f"{stem}{f' ({number})' if number > 1 else ''}{suffix}" for number in count(1))
    taken = {entry.name.lower() for entry in _entries(stick)}
    return next(file for file in files if file.name.lower() not in taken and not os.path.lexists(file))


def _entries(folder: Path) -> list[Path]:
    """Hidden ones are what a Mac or a waste bin has left."""
    with suppress(OSError):
        return [entry for entry in islice(folder.iterdir(), _MOST_ENTRIES) if not entry.name.startswith((".", "$"))]
    return []
