"""The bin: deleted games, boxes and players, which can be brought back until newer ones push them out."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.core.box import Box
from companion.store import Store, family
from companion.store.games import ListedGame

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


def contents(store: Store) -> list[Binned]:
    """Of each kind, the last that was deleted first."""
    games = [Binned(game, partial(store.games.bring_back, game.id)) for game in store.games.listed(binned=True)]
    boxes = [Binned(box, partial(store.boxes.bring_back, key)) for key, box in store.boxes.binned().items()]
    forgotten = reversed(family.forgotten(store).items())
    players = [Binned(member.name or key, partial(family.bring_back, store, key)) for key, member in forgotten]
    return [*boxes, *games, *players]


def empty(store: Store) -> None:
    """For good, from the spare and the backups too, and the disk gets the room back. It may take seconds."""
    with store.database.writing() as sql:
        for table, binned in ROWS.items():
            sql.execute(f"DELETE FROM {table} WHERE {binned}")
    store.database.shrink()


def delete_game(store: Store, game: int) -> None:
    store.games.put_in_bin(game)
    for old in store.games.listed(binned=True)[KEPT:]:
        store.games.delete(old.id)


def delete_box(store: Store, name: str) -> None:
    store.boxes.put_in_bin(name)
    for key in list(store.boxes.binned())[KEPT:]:
        store.boxes.delete(key)


def delete_player(store: Store, key: str) -> None:
    family.forget(store, key, KEPT)
