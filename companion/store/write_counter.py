"""The count of writes, kept outside the database. SQLite drops a damaged end of its log without a word."""

import os
import re
import zlib
from contextlib import suppress
from pathlib import Path

from companion.files import sync
from companion.store.debounced_job import DebouncedJob

FILE = "writes.txt"
_LINE = re.compile(rb"(format 1, writes ([0-9]{19})), crc ([0-9a-f]{8})\n")


class WriteCounter:
    """The file that says how many writes the database must hold. It can lag, but is never ahead."""

    def __init__(self, data: Path) -> None:
        self.path = data / FILE
        self._syncing = DebouncedJob("write counter", self._sync)
        self.wait = self._syncing.wait

    def writes(self) -> int | None:
        """None where the file is gone or damaged."""
        with suppress(OSError), self.path.open("rb") as file:
            if (line := _LINE.match(file.read(100))) and zlib.crc32(line[1]) == int(line[3], 16):
                return int(line[2])
        return None

    def note(self, writes: int) -> None:
        """In place and of one length, so that it needs no room on a full disk."""
        said = f"format 1, writes {writes:019}".encode()
        with suppress(OSError), os.fdopen(os.open(self.path, os.O_WRONLY | os.O_CREAT, 0o644), "wb", 0) as file:
            file.write(b"%s, crc %08x\n" % (said, zlib.crc32(said)))
        self._syncing.begin()

    def _sync(self) -> None:
        with suppress(OSError):
            sync(self.path)
