"""Taught pictures that have been read. A box is read anew after every change, and few of its pictures are new."""

import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection

from cachetools import LRUCache

from companion.store import disk
from companion.store.faults import FAULTS, Damaged
from companion.store.loading import Progress
from companion.store.schema import sound_rows

MOST_BYTES = 136 * 2**20  # The largest box that a file can hold, and some more.

Key = tuple[int, int]  # A picture's id and its checksum.


class PictureCache:
    """The bytes of the pictures that were last used, each checked once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held: LRUCache[Key, bytes] = LRUCache(MOST_BYTES, len)

    def __contains__(self, key: Key) -> bool:
        with self._lock:
            return key in self._held

    def data(self, sql: Connection, key: Key) -> bytes:
        with self._lock:
            if (held := self._held.get(key)) is not None:
                return held
        match sound_rows(sql, "data", "pictures", "WHERE id = ? AND crc = ?", *key):
            case [(bytes(data),)]:
                with self._lock, suppress(ValueError):  # For one that is larger than all the room.
                    self._held[key] = data
                return data
        raise Damaged

    def fill(self, database: Path, keys: Sequence[Key], progress: Progress) -> None:
        """Through a connection of its own. A fault is left for the store's own reading to meet."""
        with suppress(*FAULTS), closing(disk.open_to_read(database)) as sql:
            for done, key in enumerate(keys, 1):
                self.data(sql, key)
                progress(done / len(keys))
