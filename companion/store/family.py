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
from companion.store.documents import Documents
from companion.store.faults import NotSaved
from companion.store.games import Games, ListedGame

_DOCUMENT, _FORGOTTEN = "family", "forgotten players"


class Member(Struct, frozen=True):
    """A remembered player."""

    levels: dict[str, str] = {}  # By game.
    name: str = ""  # What they are called. With none, it is an older player whose key is their name.


def new_id() -> str:
    return token_hex(8)


def member_called(family: Mapping[str, Member], name: str, taken: Container[str]) -> str | None:
    """The first player of that name who is not among `taken`."""
    return next((key for key, member in family.items() if (member.name or key) == name and key not in taken), None)


def _numbered(name: str) -> Iterator[str]:
    return (f"{name} ({number})" if number > 1 else name for number in count(1))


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


class Family:
    """The remembered players."""

    def __init__(self, documents: Documents, games: Games) -> None:
        self._documents, self._games = documents, games

    def members(self) -> dict[str, Member]:
        return self._documents.get(_DOCUMENT, dict[str, Member]) or {}

    def names(self) -> dict[str, str]:
        """By key, what each is listed as. Namesakes are numbered."""
        found: dict[str, str] = {}
        for key, member in self.members().items():
            found[key] = next(name for name in _numbered(member.name or key) if name not in found.values())
        return found

    def rename(self, key: str, name: str) -> None:
        """The key stays, and with it the wins. Stored games keep the names that they were played under."""
        family = self.members()
        if name and key in family:
            self._documents.put(_DOCUMENT, family | {key: Member(family[key].levels, "" if name == key else name)})

    def players_of(self, journal: Journal) -> dict[Seat, str]:
        """The id of the player at each seat of a stored game."""
        family, header = self.members(), journal.game.header
        entries = zip(journal.ids, journal.events, strict=True)
        joined = {event.player: entry for entry, event in entries if isinstance(event, Join)}
        known = {seat: key for seat, key in seated(header, journal.options, family).items() if key in family}
        known |= journal.options.members
        return {seat: known.get(seat) or guest_id(journal.id, seat, joined.get(seat, 0)) for seat in header.players}

    def remember_level(self, key: str, game: str, level: str, called: str = "") -> None:
        """Adds the player, if new. `called` is their name, if that is not their key.

        A full disk does not keep anyone from playing.
        """
        family = self.members()
        known = family.get(key, Member(name=called))
        if key not in family or known.levels.get(game) != level:
            with suppress(NotSaved):
                self._documents.put(_DOCUMENT, family | {key: Member(known.levels | {game: level}, known.name)})

    def forgotten(self) -> dict[str, Member]:
        """Those in the bin, in the order in which they were put there."""
        there = self.members()
        binned = self._documents.get(_FORGOTTEN, dict[str, Member]) or {}
        return {key: member for key, member in binned.items() if key not in there}

    def forget(self, key: str, kept: int) -> None:
        """Into the bin, which holds the last `kept`."""
        family = self.members()
        if key in family:
            self._documents.put(_FORGOTTEN, dict([*self.forgotten().items(), (key, family.pop(key))][-kept:]))
            self._documents.put(_DOCUMENT, family)

    def bring_back(self, key: str) -> None:
        if member := self.forgotten().get(key):
            self._documents.put(_DOCUMENT, self.members() | {key: member})

    def games_of(self, key: str, binned: bool = False) -> list[tuple[ListedGame, Seat]]:
        """The latest first, each with the player's seat."""
        family, games = self.members(), self._games.listed(binned=binned)
        seats = ((game, seated(game.header, game.options, family)) for game in games)
        return [(game, seat) for game, keys in seats for seat, one in keys.items() if one == key]

    def tally(self) -> tuple[Counter[str], Counter[str]]:
        """By key, the finished games that each has played and has won."""
        family, games = self.members(), self._games.listed()
        finished = [(seated(game.header, game.options, family), game.winner) for game in games if game.winner]
        played = Counter(name for names, _winner in finished for name in names.values())
        return played, Counter(names[winner] for names, winner in finished if winner in names)
