"""The bin: deleted games, boxes and players, which can be brought back until newer ones push them out."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.core.box import Box
from companion.store.boxes import Boxes
from companion.store.database import Database
from companion.store.family import Family
from companion.store.games import Games, ListedGame

KEPT = 10  # Of each kind. A count, since a Pi's clock cannot be trusted.

_OF_A_GAME = "game IN (SELECT id FROM games WHERE recency < 0)"
ROWS = {  # Those of each table that are in the bin.
    "games": "recency < 0",
    "acts": _OF_A_GAME,
    "notes": _OF_A_GAME,
    "boxes": "unicode(name) = 9",
    "pictures": "unicode(box) = 9",
    "documents": "name = 'forgotten players'",
}


@dataclass(frozen=True, slots=True)
class Binned:
    """A deleted game, box or player. A player is their name."""

    thing: ListedGame | Box | str
    bring_back: Callable[[], None]


class Bin:
    """All deleting goes through here."""

    def __init__(self, database: Database, games: Games, boxes: Boxes, family: Family) -> None:
        self._database, self._games, self._boxes, self._family = database, games, boxes, family

    def contents(self) -> list[Binned]:
        """Of each kind, the last that was deleted first."""
        games = [Binned(game, partial(self._games.bring_back, game.id)) for game in self._games.listed(binned=True)]
        boxes = [Binned(box, partial(self._boxes.bring_back, key)) for key, box in self._boxes.binned().items()]
        forgotten = reversed(self._family.forgotten().items())
        players = [Binned(member.name or key, partial(self._family.bring_back, key)) for key, member in forgotten]
        return [*boxes, *games, *players]

    def empty(self) -> None:
        """For good, from the spare and the backups too, and the disk gets the room back. It may take seconds."""
        with self._database.writing() as sql:
            for table, binned in ROWS.items():
                sql.execute(f"DELETE FROM {table} WHERE {binned}")
        self._database.shrink()

    def delete_game(self, game: int) -> None:
        self._games.put_in_bin(game)
        for old in self._games.listed(binned=True)[KEPT:]:
            self._games.delete(old.id)

    def delete_box(self, name: str) -> None:
        self._boxes.put_in_bin(name)
        for key in list(self._boxes.binned())[KEPT:]:
            self._boxes.delete(key)

    def delete_player(self, key: str) -> None:
        self._family.forget(key, KEPT)
