"""Everything that is kept, in one SQLite file in the data folder."""

from pathlib import Path

from companion.store.boxes import Boxes
from companion.store.database import Database, NotSaved
from companion.store.documents import Documents
from companion.store.games import Games

__all__ = ["NotSaved", "Store"]


class Store:
    def __init__(self, data: Path) -> None:
        self.data = data
        self.database = Database(data)
        self.games = Games(self.database)
        self.boxes = Boxes(self.database)
        self.documents = Documents(self.database)

    def close(self) -> None:
        self.database.close()
