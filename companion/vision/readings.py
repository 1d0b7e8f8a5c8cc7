"""What the readers report. `sure` means that the kiosk may act without asking."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]  # Height × width × 3, in OpenCV's order: blue, green, red.
Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class DieReading:
    pips: tuple[int, ...]  # The top face of each die seen.
    sure: bool
    centres: tuple[Point, ...] = ()


@dataclass(frozen=True, slots=True)
class CardReading:
    label: str | None  # The best guess, or None for a card that was not taught.
    sure: bool
    corners: tuple[Point, ...]
    face: Picture = field(compare=False, repr=False)  # The card alone, straightened: what teaching keeps.
    box: str | None = None  # Which box taught it.
