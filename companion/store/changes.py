"""Which rows each write has touched, so that the spare need not compare all that is stored."""

import threading
from sqlite3 import Connection

from companion.store import schema

Touched = dict[str, dict[object, bool]]  # By table and key: whether such a row is there afterwards.
_MOST_WRITES = 1000  # That wait for a spare which is not being made. It then compares everything.


def key_of(table: str) -> str:
    """A table's first column. That of an act or a note is its game."""
    return schema.tables()[table].partition(",")[0]


class ChangeLog:
    """This program's writes that the spare has yet to follow, by their numbers."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._writes: dict[int, Touched] = {}
        self._open: Touched = {}

    def watch(self, sql: Connection) -> None:
        """The triggers belong to this connection, and are not stored."""
        with self._lock:
            self._writes.clear()
        sql.create_function("touched", 3, self._touch)
        for table in schema.tables():
            old, new = (f"touched('{table}', {row}.{key_of(table)}, {int(row == 'NEW')})" for row in ("OLD", "NEW"))
            for event, calls in (("INSERT", new), ("UPDATE", f"{old}; SELECT {new}"), ("DELETE", old)):
                sql.execute(f"CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON {table} BEGIN SELECT {calls}; END")

    def begin(self) -> None:
        self._open = {}

    def commit(self, write: int) -> None:
        with self._lock:
            if len(self._writes) >= _MOST_WRITES:
                self._writes.clear()
            self._writes[write] = self._open

    def take(self, after: int, last: int) -> Touched | None:
        """All that those writes have touched. None if one of them was another program's, or has been taken."""
        with self._lock:
            taken = {number: self._writes.pop(number) for number in list(self._writes) if number <= last}
        merged: Touched = {}
        for number in range(after + 1, last + 1):
            if number not in taken:
                return None
            for table, keys in taken[number].items():
                merged.setdefault(table, {}).update(keys)
        return merged

    def _touch(self, table: str, key: object, is_there: int) -> None:
        self._open.setdefault(table, {})[key] = bool(is_there)
