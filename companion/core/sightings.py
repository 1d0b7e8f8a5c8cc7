"""What the camera proposes to a game."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from companion.core.seats import Seat


@dataclass(frozen=True, slots=True)
class Rolled:
    """A die that has come to rest."""

    pips: int
    sure: bool = True
    stale: bool = False  # It lay there already when the camera began to look, so it may have been entered.
    others: tuple[int, ...] = ()  # The pips of other dice that came with it.


@dataclass(frozen=True, slots=True)
class Shown:
    """A card that has come to rest in a public zone."""

    label: str | None  # None for one that was never taught.
    sure: bool = True
    box: str | None = None
    seat: Seat | None = None  # Whose zone it lies in, where zones tell.
    pile: int | None = None  # Or on which pile, counted from 0.
    stale: bool = False
    face: Any = field(default=None, compare=False, repr=False)
    again: bool = False  # It is either the card that lay there, nudged, or another of the same face.
    text: str = ""  # The words printed on it, where they were read.
    printed: bool = False  # Its label comes from its print, and not from a taught face.


@dataclass(frozen=True, slots=True)
class Left:
    """Face-up cards that have left a player's zone, and were not only covered."""

    seat: Seat
    labels: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Passed:
    """Face-up cards that have gone from one player's zone to another's."""

    moves: tuple[tuple[str, Seat, Seat], ...]  # Label, from and to.


@dataclass(frozen=True, slots=True)
class Collected:
    """The face-up card has left a pile, counted from 0."""

    pile: int


Sighting = Rolled | Shown | Left | Passed | Collected


class Wait(Enum):
    """A game's answer to a sighting that it cannot take yet."""

    HOLD = auto()  # It belongs to the next turn, and something in this one is still to be settled.
