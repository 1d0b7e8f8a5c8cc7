"""The parts of a view that a game makes itself. All are plain values, which JSON can hold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from msgspec import Struct

from companion.core.ending import Highlights
from companion.core.moments import OwnMoments
from companion.core.notes import NoteKey, Notes
from companion.core.prompt import Line, Position, Prompt
from companion.core.seats import Seat


class LineView(Struct, frozen=True):
    """An event, told in words."""

    key: str
    at: int
    who: Seat | None
    text: str
    correctable: bool

    @classmethod
    def of(cls, line: Line) -> Self:
        return cls(line.key, line.at, line.who, line.text, line.move is not None)


class Explanation(Struct, frozen=True):
    """Why something on the board is as it is, with the events that show it."""

    text: str
    lines: tuple[LineView, ...]


class ReplayStep(Struct, frozen=True):
    """One step of a game that is looked back on."""

    last: int  # The number of the last step. The first is 0.
    text: str
    board: Struct


@dataclass(frozen=True, slots=True)
class SeatNotes:
    """One seat's private notes. A game is never handed those of another, so no view can depend on them."""

    seat: Seat
    ids: Sequence[int]  # Of the events, which is what notes are tied to.
    notes: Notes


@dataclass(frozen=True, slots=True)
class GameViews:
    """How a game shows itself. A spot is the key of something on the board that can be touched."""

    board: Callable[[Position[Any], Prompt], Struct]  # What all may see.
    badge: Callable[[Any, Seat], str] = lambda header, seat: f"avatar:{seat}"  # The icon that stands for a player.
    secrets: Callable[[Position[Any], SeatNotes, str | None], Struct] | None = None  # With the spot that is held.
    # The note that touching a spot sets, or removes with None.
    note: Callable[[Position[Any], SeatNotes, str], tuple[NoteKey, Any] | None] | None = None
    explain: Callable[[Position[Any], str], Explanation | None] | None = None
    replay: Callable[[Position[Any], int, SeatNotes | None], ReplayStep] | None = None
    moments: OwnMoments = lambda position, at: ()
    story: Highlights | None = None
