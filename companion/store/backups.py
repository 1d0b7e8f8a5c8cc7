"""Automatic backups: whole, checked copies of the database, made off the screen's thread."""

import logging
from contextlib import closing, suppress
from itertools import zip_longest
from pathlib import Path

from companion.files import clear_partials, replacing
from companion.store import disk, rescue, schema
from companion.store.debounced_job import DebouncedJob
from companion.store.faults import FAULTS, cause_of, is_damage
from companion.store.lock import WriteLock

FOLDER = "backups"
KEPT = 3
PATIENCE = 60.0  # Seconds to wait for another program's backup.

# What a backup is for, in each table. Opening a game changes only its rank, its stamp and what the camera has seen.
_SUBSTANCE = {
    "games": "id, header, json_remove(options, '$.inbox'), cursor, draft, shelved, last_id, recency > 0",
    "acts": "game, number, crc",
    "pictures": "id, box, label, crc",
    "writes": "1",
}

log = logging.getLogger(__name__)


class Backups:
    """The newest few backups, and the threads that make another and that check the database."""

    def __init__(self, database: Path) -> None:
        self.found_damage = False
        self._database = database
        self._folder = database.parent / FOLDER
        self._kept = KEPT  # After the next one is made.
        self._making, self._checking = DebouncedJob("backup", self._make), DebouncedJob("check", self._check)
        self.begin, self.check = self._making.begin, self._checking.begin

    def files(self) -> list[Path]:
        """The newest first, by their numbers: a Pi's clock cannot be trusted."""
        try:
            found = [file for file in self._folder.glob("*.sqlite3") if file.stem.isdecimal()]
        except OSError:
            return []
        return sorted(found, key=lambda file: int(file.stem), reverse=True)

    def start_afresh(self) -> None:
        """Drops all but the newest now, and that one when the next is made."""
        self._making.wait()
        self._kept = 1
        with suppress(OSError):
            self._drop(self.files()[1:])

    def wait(self) -> None:
        self._making.wait()
        self._checking.wait()

    def _check(self) -> None:
        try:
            with closing(disk.open_to_read(self._database)) as sql:
                schema.check(sql)
        except FAULTS as error:
            self.found_damage |= is_damage(error)

    def _make(self) -> None:
        try:
            self._folder.mkdir(exist_ok=True)
            with WriteLock(self._folder).held(PATIENCE):
                self._copy()
        except FAULTS as error:
            self.found_damage |= is_damage(error)
            log.warning("No backup was made: %s.", cause_of(error))

    def _copy(self) -> None:
        clear_partials(self._folder)
        if (older := self.files()) and _stands_for(older[0], self._database):
            return
        disk.check_room(self._database)
        least = disk.writes_in(older[0]) if older else None
        newest = self._folder / f"{int(older[0].stem) + 1 if older else 1:06}.sqlite3"
        with replacing(newest) as partial:
            with closing(disk.open_to_read(self._database)) as source:
                disk.copy_to_file(source, partial)
            disk.check_writes(partial, 0, least)
            with closing(disk.open_to_read(partial)) as copy:
                schema.check(copy)
        self._drop(older[self._kept - 1 :])
        self._kept = KEPT

    def _drop(self, files: list[Path]) -> None:
        for file in files:
            if _may_hold_lost_games(file, self.files()[0]):
                rescue.set_aside(self._database.parent, moved=[file])
            else:
                file.unlink()


def _stands_for(backup: Path, database: Path) -> bool:
    """Whether it is sound, and holds all that the database does."""
    with suppress(*FAULTS), closing(disk.open_to_read(backup)) as then, closing(disk.open_to_read(database)) as now:
        now.execute("BEGIN")
        for table, columns in schema.tables().items():
            query = f"SELECT {_SUBSTANCE.get(table, columns)} FROM {table} NOT INDEXED"
            if any(one != other for one, other in zip_longest(then.execute(query), now.execute(query))):
                return False
        schema.check(then)
        return True
    return False


def _may_hold_lost_games(old: Path, newest: Path) -> bool:
    """Format 1 did not count its writes, so a game that only such a backup has was either deleted or lost."""
    with suppress(*FAULTS), closing(disk.open_to_read(old)) as then, closing(disk.open_to_read(newest)) as now:
        games = "SELECT id FROM games"
        return schema.version_of(then) == 1 and not set(then.execute(games)) <= set(now.execute(games))
    return False
