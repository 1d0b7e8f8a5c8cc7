"""The players whom the kiosk remembers. Their wins are counted from the stored games."""

from collections import Counter
from collections.abc import Container
from contextlib import suppress
from itertools import count

from msgspec import Struct

from companion.core.game import Header
from companion.core.prompt import Options
from companion.core.seats import Seat
from companion.store import NotSaved, Store

_DOCUMENT = "family"


class Member(Struct, frozen=True):
    """A remembered player."""

    levels: dict[str, str] = {}  # By game.
    name: str = ""  # What they are called, where a namesake has that as their key.


def members(store: Store) -> dict[str, Member]:
    return store.documents.get(_DOCUMENT, dict[str, Member]) or {}


def member_called(store: Store, name: str, taken: Container[str]) -> str:
    """The key of the first player of that name who is not among `taken`. It is a new one if there is none."""
    family = members(store)
    keys = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(key for key in keys if key not in taken and (key not in family or (family[key].name or key) == name))


def seated(header: Header, options: Options) -> dict[Seat, str]:
    """The key of the player at each named seat of a game."""
    return {seat: options.members.get(seat, name) for seat, name in header.names.items()}


def remember_level(store: Store, name: str, game: str, level: str, called: str = "") -> None:
    """Adds the player, if new. `called` is their name, if that is not their key.

    A full disk does not keep anyone from playing.
    """
    family = members(store)
    known = family.get(name, Member(name="" if called == name else called))
    if name not in family or known.levels.get(game) != level:
        with suppress(NotSaved):
            store.documents.put(_DOCUMENT, family | {name: Member(known.levels | {game: level}, known.name)})


def forget(store: Store, name: str) -> None:
    store.documents.put(_DOCUMENT, {key: member for key, member in members(store).items() if key != name})


def tally(store: Store) -> tuple[Counter[str], Counter[str]]:
    """By key, the finished games that each has played and has won."""
    finished = [(seated(game.header, game.options), game.winner) for game in store.games.listed() if game.winner]
    played = Counter(name for names, _winner in finished for name in names.values())
    return played, Counter(names[winner] for names, winner in finished if winner in names)
