"""The database for a command that only reads."""

from contextlib import closing, suppress
from pathlib import Path

from companion.store import disk, rescue, schema
from companion.store.database import Database
from companion.store.faults import FAULTS, Damaged, is_damage
from companion.store.recovery import OnDisk
from companion.words import _


class ReadOnlyDatabase(Database):
    """Writes nothing, so it works on a full or read-only disk. What is damaged, it mends in memory and tells of."""

    def _open(self, patience: float) -> OnDisk:
        least = self._least_writes()
        if least is None and not (self.path.exists() and self.path.stat().st_size):
            return OnDisk(disk.open_in_memory(), [])
        try:
            disk.check_writes(self.path, patience, least)
            with disk.closed_on_error(disk.open_to_read(self.path, patience)) as sql:
                if schema.version_of(sql) < len(schema.MIGRATIONS):
                    with closing(sql):
                        sql = disk.open_in_memory(sql)
                schema.check(sql)
        except FAULTS as error:
            if not is_damage(error):
                raise
            if not _is_a_database(self.path):
                raise Damaged from None
            mended = rescue.mend(self.path, None, self._copies(), self.witness.writes())
            sql = mended.sql
            self.notices.append(
                _("The saved games are damaged, and were read with a backup’s help. Start the kiosk to mend them.")
                + ("" if mended.is_whole else " " + _("The last moves may be missing."))
            )
        sql.execute("PRAGMA query_only = ON")
        return OnDisk(sql, [])


def _is_a_database(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"
    return False
