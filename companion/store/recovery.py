"""Where the data are: on the disk, or in memory while the disk fails.

    OnDisk ── a full, locked or read-only disk ──→ Waiting ── the writes that wait are stored ──→ OnDisk
       └──── damage ──→ Rescued ── the copy takes the damaged file's place ──→ Waiting

Damage that is found while Waiting leads to Rescued too.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection

Write = Callable[[Connection], object]  # May be run more than once, on a database that has changed meanwhile.


@dataclass(frozen=True)
class OnDisk:
    """The usual state, in which `sql` is the file."""

    sql: Connection
    identity: list[int | None]  # To notice that the file has been moved away or replaced.


@dataclass
class Waiting:
    """The state while a sound file cannot be written. `sql` is a copy in memory, and the writes wait in order."""

    sql: Connection
    fault: Exception
    pending: dict[Hashable, Write] = field(default_factory=dict)


@dataclass
class Rescued:
    """The state after damage. `sql` holds what was saved and all writes since, and is to take the file's place."""

    sql: Connection
    fault: Exception
    damaged: Connection | None  # Stays open until its file has moved: closing would write to it.
    kept: list[Path]  # Backups that may hold something that is lost.


State = OnDisk | Waiting | Rescued
