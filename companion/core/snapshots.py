"""The things that lie in a zone. Each keeps its id for as long as it stays there."""

from dataclasses import dataclass, field
from itertools import count

import numpy as np
from numpy.typing import NDArray

from companion.vision.readings import Picture, Point

Corners = NDArray[np.float32]

BACK = "back"  # The label of a card that lies face down.
new_id = count(1).__next__


@dataclass(frozen=True, slots=True)
class TrackedCard:
    """A card."""

    id: int
    label: str | None
    sure: bool
    box: str | None
    corners: Corners = field(compare=False)
    face: Picture = field(compare=False, repr=False)
    since: float = 0
    stale: bool = False  # It was there at the first look.
    settled: bool = False  # It is sure, or a second look has not made it so.
    hidden: bool = False  # It cannot be seen, and was not seen to leave.
    nudges: int = 0

    @property
    def ready(self) -> bool:
        return self.settled and not self.hidden

    @property
    def centre(self) -> Corners:
        return np.asarray(self.corners.mean(0), np.float32)

    @property
    def height(self) -> float:
        return float(np.linalg.norm(self.corners - np.roll(self.corners, 1, 0), axis=1).max())


@dataclass(frozen=True, slots=True)
class TrackedDie:
    """A die as one roll left it."""

    id: int
    pips: int
    sure: bool
    centre: Point
    since: float = 0
    stale: bool = False
    settled: bool = False


@dataclass(frozen=True, slots=True)
class ZoneSnapshot:
    """All that lies in one zone."""

    cards: tuple[TrackedCard, ...] = ()
    die: TrackedDie | None = None
