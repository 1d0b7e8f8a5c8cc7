"""What the readers report. `sure` means that the kiosk may act without asking."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]  # Height × width × 3, in OpenCV's order: blue, green, red.
Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class DieReading:
    """The dice in view."""

    pips: tuple[int, ...]  # The top face of each die seen.
    sure: bool
    centres: tuple[Point, ...] = ()


@dataclass(frozen=True, slots=True)
class Candidate:
    """A taught card that a card in view may be."""

    label: str
    odds: float  # From 0 to 1. What a reading's candidates leave of 1 is the odds of a card that was not taught.
    box: str | None = None


@dataclass(frozen=True, slots=True)
class CardReading:
    """One card in view."""

    label: str | None  # The best guess, or None for a card that was not taught.
    sure: bool
    corners: tuple[Point, ...]
    face: Picture = field(compare=False, repr=False)  # The card alone, straightened: what teaching keeps.
    box: str | None = None  # Which box taught it.
    candidates: tuple[Candidate, ...] = ()  # The likeliest first.
    shown: float = 1  # The share of the card that is neither covered nor out of the picture.
    text: str = ""  # The words printed on it, where they were read.
    printed: bool = False  # Its label comes from its print, and not from a taught face.
    colour: str = ""  # One of the game's colours, where it is sure, or is likely and stands with words.
    is_face: bool = False  # Its print was read, and has something that no card's back has.
