"""Who the players are. Each has an id that lasts through games, seats and names.

A remembered player's id is their key among the members. Their wins are counted from the stored games.
"""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from itertools import count
from secrets import token_hex

from msgspec import Struct

from companion.core.game import Header
from companion.core.journal import Journal
from companion.core.late_join import Join
from companion.core.prompt import Options
from companion.core.seats import Seat
from companion.store import NotSaved, Store
from companion.store.games import ListedGame

_DOCUMENT, _FORGOTTEN = "family", "forgotten players"


class Member(Struct, frozen=True):
    """A remembered player."""

    levels: dict[str, str] = {}  # By game.
    name: str = ""  # What they are called. With none, it is an older player whose key is their name.


def members(store: Store) -> dict[str, Member]:
    return store.documents.get(_DOCUMENT, dict[str, Member]) or {}


def new_id() -> str:
    return token_hex(8)


def member_called(family: Mapping[str, Member], name: str, taken: Container[str]) -> str | None:
    """The first player of that name who is not among `taken`."""
    return next((key for key, member in family.items() if (member.name or key) == name and key not in taken), None)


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


def seated(header: Header, options: Options, family: Mapping[str, Member] | None = None) -> dict[Seat, str]:
    """The key of the player at each named seat of a game. Where the game did not store one, the name tells."""
    family = family or {}
    found: dict[Seat, str] = {}
    for seat, name in header.names.items():
        taken = {*options.members.values(), *found.values()}
        by_name = name if name in family and name not in taken else member_called(family, name, taken)
        found[seat] = options.members.get(seat) or by_name or ("" if name in family else name)
    return {seat: key for seat, key in found.items() if key}


def guest_id(game: int | None, seat: Seat, joined: int = 0) -> str:
    """Of a player who is known only from that game. `joined` is the id of the event by which they sat down."""
    return f"{game}:{seat}:{joined}"


def players_of(store: Store, journal: Journal) -> dict[Seat, str]:
    """The id of the player at each seat of a stored game."""
    family, header = members(store), journal.game.header
    entries = zip(journal.ids, journal.events, strict=True)
    joined = {event.player: entry for entry, event in entries if isinstance(event, Join)}
    known = {seat: key for seat, key in seated(header, journal.options, family).items() if key in family}
    known |= journal.options.members
    return {seat: known.get(seat) or guest_id(journal.id, seat, joined.get(seat, 0)) for seat in header.players}


def remember_level(store: Store, key: str, game: str, level: str, called: str = "") -> None:
    """Adds the player, if new. `called` is their name, if that is not their key.

    A full disk does not keep anyone from playing.
    """
    family = members(store)
    known = family.get(key, Member(name=called))
    if key not in family or known.levels.get(game) != level:
        with suppress(NotSaved):
            store.documents.put(_DOCUMENT, family | {key: Member(known.levels | {game: level}, known.name)})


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


def games_of(store: Store, key: str, binned: bool = False) -> list[tuple[ListedGame, Seat]]:
    """The latest first, each with the player's seat."""
    family, games = members(store), store.games.listed(binned=binned)
    seats = ((game, seated(game.header, game.options, family)) for game in games)
    return [(game, seat) for game, keys in seats for seat, one in keys.items() if one == key]


def tally(store: Store) -> tuple[Counter[str], Counter[str]]:
    """By key, the finished games that each has played and has won."""
    family, games = members(store), store.games.listed()
    finished = [(seated(game.header, game.options, family), game.winner) for game in games if game.winner]
    played = Counter(name for names, _winner in finished for name in names.values())
    return played, Counter(names[winner] for names, winner in finished if winner in names)
