"""Everything that is kept, in one SQLite file in the data folder."""

from pathlib import Path

from companion.store.boxes import Boxes
from companion.store.database import Database
from companion.store.documents import Documents
from companion.store.faults import NotSaved
from companion.store.games import Games

__all__ = ["NotSaved", "Store"]


class Store:
    """The data folder: games, boxes and documents.

    Strict for commands: a fault raises `BadInput` and changes nothing.

    Forgiving for the kiosk: it always opens, and mends a damaged database. A write that misses the disk raises
    `NotSaved`, can be read back all the same, and is stored once the disk works.
    """

    def __init__(self, data: Path, forgiving: bool = False) -> None:
        self.data = data
        self.database = Database(data, forgiving)
        self.games = Games(self.database)
        self.boxes = Boxes(self.database)
        self.documents = Documents(self.database)
        self.notices = self.database.notices  # To be shown once: whoever shows one removes it from this list.

    @property
    def unsaved(self) -> str | None:
        """Why nothing is being saved, if so."""
        return self.database.unsaved

    def catch_up(self) -> bool:
        """Try the disk again, as every write does. True when all is on it."""
        return self.database.catch_up()

    def back_up(self) -> None:
        """Returns at once. `close` waits for the backup."""
        if self.catch_up():
            self.database.backups.begin()

    def close(self) -> None:
        self.database.close()
