"""The big moments of a game as plain values: what happened to whom, and who hands what to whom."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.core.prompt import Position
from companion.core.seats import Seat
from companion.words import _


class MomentKind(StrEnum):
    """What a moment is. Each has its scene and its sound."""

    RIGHT = "right"
    WRONG = "wrong"
    FIGURE = "figure"
    POWER = "power"
    SCORE = "score"
    OUT = "out"
    WIN = "win"


class Handover(Struct, frozen=True):
    """One thing that goes from one place to another. A place is a seat, or else the name of its icon."""

    thing: Any  # A picture, as a prompt has them.
    giver: str
    taker: str


class Moment(Struct, frozen=True):
    """Something that the whole table should see. It is made from a position, so it holds nothing private."""

    kind: MomentKind
    who: Seat
    title: str
    text: str = ""
    other: Seat | None = None  # To whom it was done.
    picture: Any = None  # What it is about.
    handovers: tuple[Handover, ...] = ()
    id: int = 0  # Of its event. One that is no higher than an id seen before is old news.


OwnMoments = Callable[[Position[Any], int], Iterable[Moment]]  # A game's moments of the event at that place.


def moments_of(position: Position[Any], ids: Sequence[int], own: OwnMoments) -> tuple[Moment, ...]:
    """Those of the last act, in the order of play. Going out and winning are the same in every game."""
    found: list[Moment] = []
    for at in position.fresh:
        before, after = position.games[at : at + 2]
        out = [
            Moment(MomentKind.OUT, seat, _("{name} is out", name=after.name(seat)), _("Thank you for playing!"))
            for seat in before.playing
            if after.is_out(seat)
        ]
        found += [replace(moment, id=ids[at]) for moment in (*own(position, at), *out)]
    if position.fresh and (winner := position.game.winner):
        title = _("{name} wins!", name=position.game.name(winner))
        found.append(Moment(MomentKind.WIN, winner, title, id=ids[position.fresh[-1]]))
    return tuple(found)
