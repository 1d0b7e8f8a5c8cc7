"""Small named values, such as the table's zones, each stored as JSON with the version of its format."""

import json
from sqlite3 import Connection
from typing import TypeVar

import msgspec

from companion.core.serialization import from_plain, to_json
from companion.store.database import Database
from companion.store.schema import seal, sound_rows

T = TypeVar("T")

PHONES = "phones"  # Where the devices that were let in used to be kept. It never leaves this kiosk.


class Documents:
    """The stored documents, by name."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str, kind: type[T], version: int = 1) -> T | None:
        """None where there is none of this version that can be read."""
        rows = self._database.read(
            lambda sql: sound_rows(sql, "body", "documents", "WHERE name = ? AND version = ?", name, version)
        )
        try:
            value: T | None = from_plain(json.loads(rows[0][0]), kind) if rows else None
        except (ValueError, TypeError, msgspec.ValidationError):
            return None
        return value

    def put(self, name: str, value: object, version: int = 1) -> None:
        row = (name, version, to_json(value))

        def change(sql: Connection) -> None:
            sql.execute("REPLACE INTO documents VALUES (?, ?, ?, NULL)", row)
            seal(sql, "documents", "name = ?", name)

        self._database.write(change, ("document", name))

    def delete(self, name: str) -> None:
        self._database.write(
            lambda sql: sql.execute("DELETE FROM documents WHERE name = ?", (name,)), ("document", name)
        )
