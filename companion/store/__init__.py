"""Everything that is kept, in one SQLite file in the data folder."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.store import disk
from companion.store.bin import Bin
from companion.store.boxes import Boxes
from companion.store.database import Database
from companion.store.documents import Documents
from companion.store.family import Family
from companion.store.faults import NotSaved
from companion.store.games import Games
from companion.store.layouts import Layouts
from companion.store.planned_game import PlannedGames
from companion.store.read_only import ReadOnlyDatabase


class Store:
    """The data folder: games, boxes, players, layouts and the bin.

    Strict for commands: a fault raises `BadInput` and changes nothing.

    Forgiving for the kiosk: it always opens, and mends a damaged database. A write that misses the disk raises
    `NotSaved`, can be read back all the same, and is stored once the disk works.

    Read-only for commands that store nothing: it needs no room, and reads around damage where a backup lets it.
    """

    def __init__(self, data: Path, forgiving: bool = False, *, read_only: bool = False) -> None:
        self.data = data
        self.database = ReadOnlyDatabase(data) if read_only else Database(data, forgiving)
        self.games = Games(self.database)
        self.boxes = Boxes(self.database)
        self.documents = Documents(self.database)
        self.layouts = Layouts(self.documents)
        self.planned = PlannedGames(self.documents, self.boxes)
        self.family = Family(self.documents, self.games)
        self.bin = Bin(self.database, self.games, self.boxes, self.family)
        self.notices = self.database.notices  # To be shown once: whoever shows one removes it from this list.

    @property
    def unsaved(self) -> str | None:
        """Why nothing is being saved, if so."""
        return self.database.unsaved

    @property
    def room_lacking(self) -> int:
        """The bytes that must be freed before a backup or a spare can be made."""
        with suppress(OSError):
            return disk.room_lacking(self.database.path)
        return 0

    def catch_up(self) -> bool:
        """Try the disk again, as every write does. True when all is on it."""
        return self.database.catch_up()

    def back_up(self) -> None:
        """Returns at once. `close` waits for the backup."""
        if self.catch_up():
            self.database.backups.begin()

    @contextmanager
    def reader(self) -> Iterator["Store"]:
        """For long reading on another thread. While something waits for the disk, only this store has it all."""
        if self.unsaved:
            yield self
        else:
            with closing(Store(self.data, read_only=True)) as store:
                yield store

    def writer(self) -> "closing[Store]":
        """For long writing on another thread. To this store it is another program."""
        if self.unsaved:
            raise NotSaved(self.unsaved)
        return closing(Store(self.data))

    def close(self) -> None:
        self.database.close()
