"""What the camera proposes to a game."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import Annotated, Any, Self

from msgspec import Meta

from companion.core.table import Point, Zone

SURE = 0.95  # The probability at which the card reader is sure, too.
WIDE = 16 / 9  # About the shape of any camera's picture.


def distance(one: Point, other: Point) -> float:
    """As a fraction of the picture's width."""
    return math.hypot(one[0] - other[0], (one[1] - other[1]) / WIDE)


@dataclass(frozen=True, slots=True)
class DieObservation:
    """A die that has come to rest."""

    pips: int
    sure: bool = True
    stale: bool = False  # It lay there already when the camera began to look, so it may have been entered.
    others: tuple[int, ...] = ()  # The pips of other dice that came with it.
    again: bool = False  # It came too soon after the last roll to be another player's.
    outline: tuple[Point, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class CardObservation:
    """A card that has come to rest in a public zone."""

    label: str | None  # None for one that was never taught.
    sure: bool = True
    box: str | None = None
    stale: bool = False
    face: Any = field(default=None, compare=False, repr=False)
    again: bool = False  # It is either the card that lay there, nudged, or another of the same face.
    text: str = ""  # The words printed on it, where they were read.
    printed: bool = False  # Its label comes from its print, and not from a taught face.
    colour: str = ""  # That of its print, where that was read.
    probabilities: tuple[tuple[str, float], ...] = field(
        default=(), compare=False
    )  # What it may be, the likeliest first.
    outline: tuple[Point, ...] = field(default=(), compare=False)
    clear: bool = field(default=True, compare=False)  # It lay whole and clear, so its face may be learnt.
    is_face: bool = field(default=False, compare=False)  # Its print has what no back has.

    def among(self, possible: Callable[[str], bool]) -> Self:
        """The reading, once the rules have ruled out what cannot lie there."""
        if self.label is None or (self.sure and possible(self.label)):
            return self
        left = [(label, probabilities) for label, probabilities in self.probabilities if possible(label)]
        if not left:
            return self if possible(self.label) else replace(self, label=None, sure=False)
        label, probabilities = left[0]
        # The chance of a card that was never taught stays in the whole. A reader that was sure of the impossible is
        # not believed a second time.
        ruled_out = sum(probabilities for other, probabilities in self.probabilities if not possible(other))
        sure = not self.sure and 0 < ruled_out < SURE and probabilities > SURE * (1 - ruled_out)
        return replace(self, label=label, sure=sure, box=self.box if label == self.label else None)


_Level = Annotated[int, Meta(ge=0, le=255)]
Colour = tuple[_Level, _Level, _Level]  # Red, green and blue, as in white light.
Ground = tuple[tuple[Colour, float], ...]  # The commonest colours of a place, each with its share.


@dataclass(frozen=True, slots=True)
class _OnBoard:
    place: Point
    width: float  # As a fraction of the picture's.
    stale: bool = field(default=False, kw_only=True)
    again: bool = field(default=False, kw_only=True)

    @property
    def outline(self) -> tuple[Point, ...]:
        (x, y), half = self.place, self.width / 2
        return tuple(
            (x + across * half, y + down * half * WIDE) for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        )


@dataclass(frozen=True, slots=True)
class PieceObservation(_OnBoard):
    """A piece that has come to rest on a board."""

    came_from: Point | None
    colour: Colour
    ground: Ground  # What lay there before it came.
    sure: bool = True

    @property
    def stride(self) -> float:
        """How far it has gone, in its own widths."""
        return distance(self.place, self.came_from) / self.width if self.came_from else math.inf


class Lift(StrEnum):
    """What was seen of a card on a board."""

    GONE = "gone"
    SHIFTED = "shifted"  # It does not lie as it did, and was not seen to be away.
    UNSEEN = "unseen"  # The board was out of sight for long enough for any card to be lifted.


@dataclass(frozen=True, slots=True)
class LiftObservation(_OnBoard):
    """A card that has been picked up from a board, or may have been."""

    how: Lift = Lift.GONE

    @property
    def sure(self) -> bool:
        return self.how is Lift.GONE


Sighting = DieObservation | CardObservation | PieceObservation | LiftObservation


@dataclass(frozen=True, slots=True, eq=False)
class Subject:
    """The thing on the table that a question or a remark is about."""

    crop: Any  # Its picture. None for a die, for what may be a secret face, and after a restart.
    outline: tuple[Point, ...]
    zones: tuple[Zone, ...]  # For a plan of the table.


class Wait(Enum):
    """A game's answer to a sighting that it cannot take yet."""

    HOLD = auto()  # It belongs to the next turn, and something in this one is still to be settled.
