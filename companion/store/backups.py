"""Automatic backups: whole, checked copies of the database, made off the screen's thread."""

import logging
from contextlib import closing, suppress
from pathlib import Path

from companion.store import disk, rescue, schema
from companion.store.chore import Chore
from companion.store.faults import FAULTS, cause_of, is_damage
from companion.store.files import clear_partials, replacing

FOLDER = "backups"
KEPT = 3

log = logging.getLogger(__name__)


class Backups:
    """The newest few backups, and the threads that make another and that check the database."""

    def __init__(self, database: Path) -> None:
        self.found_damage = False
        self._database = database
        self._folder = database.parent / FOLDER
        self._making, self._checking = Chore("backup", self._make), Chore("check", self._check)
        self.begin, self.check = self._making.begin, self._checking.begin

    def files(self) -> list[Path]:
        """The newest first, by their numbers: a Pi's clock cannot be trusted."""
        try:
            found = [file for file in self._folder.glob("*.sqlite3") if file.stem.isdecimal()]
        except OSError:
            return []
        return sorted(found, key=lambda file: int(file.stem), reverse=True)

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
            self._copy()
        except FAULTS as error:
            self.found_damage |= is_damage(error)
            log.warning("No backup was made: %s.", cause_of(error))

    def _copy(self) -> None:
        self._folder.mkdir(exist_ok=True)
        clear_partials(self._folder)
        disk.check_room(self._database)
        older = self.files()
        least = disk.writes_in(older[0]) if older else None
        newest = self._folder / f"{int(older[0].stem) + 1 if older else 1:06}.sqlite3"
        with replacing(newest) as partial:
            with closing(disk.open_to_read(self._database)) as source:
                disk.copy_to_file(source, partial)
            disk.check_writes(partial, 0, least)
            with closing(disk.open_to_read(partial)) as copy:
                schema.check(copy)
        for file in older[KEPT - 1 :]:
            if _may_hold_lost_games(file, newest):
                rescue.set_aside(self._database.parent, moved=[file])
            else:
                file.unlink()


def _may_hold_lost_games(old: Path, newest: Path) -> bool:
    """Format 1 did not count its writes, so a game that only such a backup has was either deleted or lost."""
    with suppress(*FAULTS), closing(disk.open_to_read(old)) as then, closing(disk.open_to_read(newest)) as now:
        games = "SELECT id FROM games"
        return schema.version_of(then) == 1 and not set(then.execute(games)) <= set(now.execute(games))
    return False
