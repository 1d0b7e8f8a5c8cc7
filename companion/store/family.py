"""The players whom the kiosk remembers. Their wins are counted from the stored games."""

from collections import Counter
from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import chain, count

from msgspec import Struct

from companion.core.game import Header
from companion.core.prompt import Options
from companion.core.seats import Seat
from companion.store import NotSaved, Store
from companion.store.games import ListedGame

_DOCUMENT, _FORGOTTEN = "family", "forgotten players"


class Member(Struct, frozen=True):
    """A remembered player."""

    levels: dict[str, str] = {}  # By game.
    name: str = ""  # What they are called, if that is not their key: they have been renamed, or have a namesake.


def members(store: Store) -> dict[str, Member]:
    return store.documents.get(_DOCUMENT, dict[str, Member]) or {}


def member_called(store: Store, name: str, taken: Container[str]) -> str:
    """The key of the first player of that name who is not among `taken`. It is a new one if there is none."""
    family = members(store)
    known = (key for key, member in family.items() if (member.name or key) == name)
    new = (key for key in _numbered(name) if key not in family)
    return next(key for key in chain(known, new) if key not in taken)


def _numbered(name: str) -> Iterator[str]:
    return (f"{name} ({number})" if number > 1 else name for number in count(1))


def names(store: Store) -> dict[str, str]:
    """By key, what each is listed as. Namesakes are numbered."""
    found: dict[str, str] = {}
    for key, member in members(store).items():
        found[key] = next(name for name in _numbered(member.name or key) if name not in found.values())
    return found


def rename(store: Store, key: str, name: str) -> None:
    """The key stays, and with it the wins. Stored games keep the names that they were played under."""
    family = members(store)
    if name and key in family:
        store.documents.put(_DOCUMENT, family | {key: Member(family[key].levels, "" if name == key else name)})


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


def forgotten(store: Store) -> dict[str, Member]:
    """Those in the bin, in the order in which they were put there."""
    there = members(store)
    binned = store.documents.get(_FORGOTTEN, dict[str, Member]) or {}
    return {key: member for key, member in binned.items() if key not in there}


def forget(store: Store, key: str, kept: int) -> None:
    """Into the bin, which holds the last `kept`."""
    family = members(store)
    if key in family:
        store.documents.put(_FORGOTTEN, dict([*forgotten(store).items(), (key, family.pop(key))][-kept:]))
        store.documents.put(_DOCUMENT, family)


def bring_back(store: Store, key: str) -> None:
    if member := forgotten(store).get(key):
        store.documents.put(_DOCUMENT, members(store) | {key: member})


def games_of(store: Store, key: str) -> list[tuple[ListedGame, Seat]]:
    """The latest first, each with the player's seat."""
    games = store.games.listed()
    return [(game, seat) for game in games for seat, one in seated(game.header, game.options).items() if one == key]


def tally(store: Store) -> tuple[Counter[str], Counter[str]]:
    """By key, the finished games that each has played and has won."""
    finished = [(seated(game.header, game.options), game.winner) for game in store.games.listed() if game.winner]
    played = Counter(name for names, _winner in finished for name in names.values())
    return played, Counter(names[winner] for names, winner in finished if winner in names)
