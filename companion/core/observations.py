"""The log of what the camera saw lying on the table, and of what the table answered. It is stored with the game.

Entries are only ever appended. Those that can no longer change the game are folded into the log's start.
"""

from dataclasses import dataclass, field, replace
from typing import Self

from companion.core.seats import Seat
from companion.core.sightings import CardObservation
from companion.core.table import Point, ZoneKind

UNREAD = "?"  # The label of a card that lies there and is not known.

ZoneKey = str
Seats = tuple[tuple[ZoneKey, Seat], ...]  # Whose each zone is, as far as that is known.


def zone_key(kind: ZoneKind, index: int) -> ZoneKey:
    return f"{kind}:{index}"


OUTSIDE = zone_key(ZoneKind.ELSEWHERE, 0)  # All that lies in no zone.


@dataclass(frozen=True, slots=True)
class Detection:
    """One card in one look. `track` is the same for as long as the camera does not lose it."""

    track: int
    card: CardObservation
    hidden: bool = False
    leftover: bool = False  # It lay there in an earlier game.


@dataclass(frozen=True, slots=True)
class Piece:
    """A small thing that has been seen to move."""

    track: int
    origin: Point | None
    place: Point | None
    likeness: dict[str, float] = field(default_factory=dict)  # To each box's photo of its figure.
    moved_at: int = 0  # How many events the game had when it came to its place.
    dismissed: bool = False  # The table has said that it is no part of the game.


@dataclass(frozen=True, slots=True)
class LoggedLook:
    """All that lies in the zones that were looked at, and the pieces that have moved."""

    zones: dict[ZoneKey, tuple[Detection, ...]] = field(default_factory=dict)
    pieces: tuple[Piece, ...] = ()


@dataclass(frozen=True, slots=True)
class TableAnswer:
    """The table's word on what lies there."""

    at: int  # How many events the game had before it.
    labels: dict[int, str] = field(default_factory=dict)  # What things are, by their ids.
    dismissed: tuple[int, ...] = ()  # The things and pieces that are no move.
    unseen: tuple[tuple[ZoneKey, str], ...] = ()  # Cards that lie there, although the camera does not find them.
    seats: Seats | None = None  # If given, the screen is right as it stands, with these seats, and has no rivals.
    undo: bool = False  # What was said of things from `at` on is taken back.


@dataclass(frozen=True, slots=True)
class LogEntry:
    """One line of the log."""

    look: LoggedLook | None = None
    answer: TableAnswer | None = None


@dataclass(frozen=True, slots=True)
class Thing:
    """One card in one zone, through all the looks at it."""

    id: int
    zone: ZoneKey
    track: int  # 0 for a card that only the table has seen.
    card: CardObservation  # Its best reading.
    came: int  # The number of the log's entry.
    sure_looks: int = 0
    was: str | None = None  # What the camera read in its place before,
    was_looks: int = 0  # and in how many sure looks.
    hidden: bool = False
    absent: int = 0  # Looks at its zone since it was last found.
    leftover: bool = False
    said: str | None = None  # What the table has called it,
    dismissed: bool = False  # or that it is no move,
    said_at: int = -1  # and how many events the game had then.

    @property
    def label(self) -> str:
        return self.said or self.card.label or UNREAD

    @property
    def sure(self) -> bool:
        return self.said is not None or self.card.sure


@dataclass(frozen=True, slots=True)
class Table:
    """What the first `entries` of a log say of the table, before any game is thought of."""

    entries: int = 0
    things: dict[ZoneKey, tuple[Thing, ...]] = field(default_factory=dict)  # With those that have lately gone.
    pieces: tuple[Piece, ...] = ()

    def lying(self, zone: ZoneKey) -> list[Thing]:
        return [thing for thing in self.things.get(zone, ()) if not thing.absent]


@dataclass(frozen=True, slots=True)
class Start:
    """How things stood before an entry."""

    table: Table = field(default_factory=Table)
    seats: Seats = ()
    claimed: frozenset[int] = frozenset()  # The things that had been in the game.


@dataclass(frozen=True, slots=True)
class Log:
    """How things stood after the game's first `events`, and all that was seen and answered since."""

    start: Start = field(default_factory=Start)
    events: int = 0
    entries: tuple[LogEntry, ...] = ()

    def seen(self, look: LoggedLook) -> Self:
        return replace(self, entries=(*self.entries, LogEntry(look=look)))

    def answered(self, answer: TableAnswer) -> Self:
        return replace(self, entries=(*self.entries, LogEntry(answer=answer)))

    @property
    def last_track(self) -> int:
        table, looks = self.start.table, [entry.look for entry in self.entries if entry.look]
        tracks = [one.track for look in looks for cards in look.zones.values() for one in cards]
        tracks += [max(thing.id, thing.track) for things in table.things.values() for thing in things]
        pieces = [*table.pieces, *(piece for look in looks for piece in look.pieces)]
        return max(tracks + [piece.track for piece in pieces], default=0)
