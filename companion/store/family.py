"""The players whom the kiosk remembers. Their wins are counted from the stored games."""

from collections import Counter
from contextlib import suppress

from msgspec import Struct

from companion.store import NotSaved, Store

_DOCUMENT = "family"


class Member(Struct, frozen=True):
    """A remembered player."""

    levels: dict[str, str] = {}  # By game.


def members(store: Store) -> dict[str, Member]:
    return store.documents.get(_DOCUMENT, dict[str, Member]) or {}


def remember_level(store: Store, name: str, game: str, level: str) -> None:
    """Adds the player, if new. A full disk does not keep anyone from playing."""
    family = members(store)
    known = family.get(name, Member())
    if name not in family or known.levels.get(game) != level:
        with suppress(NotSaved):
            store.documents.put(_DOCUMENT, family | {name: Member(known.levels | {game: level})})


def forget(store: Store, name: str) -> None:
    store.documents.put(_DOCUMENT, {key: member for key, member in members(store).items() if key != name})


def tally(store: Store) -> tuple[Counter[str], Counter[str]]:
    """By name, the finished games that each has played and has won."""
    finished = [(game.header.names, game.winner) for game in store.games.listed() if game.winner]
    played = Counter(name for names, _winner in finished for name in names.values())
    return played, Counter(names[winner] for names, winner in finished if winner in names)
