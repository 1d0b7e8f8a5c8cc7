"""Automatic backups: whole, checked copies of the database, made off the screen's thread."""

import logging
import shutil
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from companion.store import disk, schema
from companion.store.faults import FAULTS, cause_of, is_damage
from companion.store.files import PARTIAL, replacing

FOLDER = "backups"
KEPT = 3
SPARE_BYTES = 16 * 2**20  # A backup leaves this much of the disk for play.

log = logging.getLogger(__name__)


class Backups:
    """The newest few backups, and the thread that makes another."""

    def __init__(self, database: Path) -> None:
        self.found_damage = False
        self._database = database
        self._folder = database.parent / FOLDER
        self._lock = threading.Lock()
        self._wanted = False
        self._worker: threading.Thread | None = None

    def files(self) -> list[Path]:
        """The newest first, by their numbers: a Pi's clock cannot be trusted."""
        try:
            found = [file for file in self._folder.glob("*.sqlite3") if file.stem.isdecimal()]
        except OSError:
            return []
        return sorted(found, key=lambda file: int(file.stem), reverse=True)

    def newest_sound(self) -> sqlite3.Connection | None:
        """A copy in memory."""
        for file in self.files():
            with suppress(*FAULTS), closing(disk.open_to_read(file)) as backup:
                if schema.version_of(backup):
                    copy = disk.open_in_memory(backup)
                    schema.check(copy)
                    return copy
        return None

    def begin(self) -> None:
        """If one is being made, another follows it."""
        with self._lock:
            self._wanted = True
            if self._worker is None:
                self._worker = threading.Thread(target=self._work, name="backup", daemon=True)
                self._worker.start()

    def wait(self) -> None:
        if worker := self._worker:
            worker.join()

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._wanted:
                    self._worker = None
                    return
                self._wanted = False
            try:
                self._make()
            except FAULTS as error:
                self.found_damage |= is_damage(error)
                log.warning("No backup was made: %s.", cause_of(error))

    def _make(self) -> None:
        self._folder.mkdir(exist_ok=True)
        for left in self._folder.glob(f".*{PARTIAL}*"):
            left.unlink()
        size = sum(file.stat().st_size for file in (self._database, disk.log_of(self._database)) if file.exists())
        if shutil.disk_usage(self._folder).free < size + SPARE_BYTES:
            raise OSError("the disk is nearly full")
        older = self.files()
        number = int(older[0].stem) + 1 if older else 1
        with replacing(self._folder / f"{number:06}.sqlite3") as partial:
            with closing(disk.open_to_read(self._database)) as source:
                disk.copy_to_file(source, partial)
            with closing(disk.open_to_read(partial)) as copy:
                schema.check(copy)
        for file in older[KEPT - 1 :]:
            file.unlink()
