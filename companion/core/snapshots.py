"""What the camera finds lying in each zone. A card or a die keeps its id for as long as it stays there."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING

from companion.core.table import Zone

if TYPE_CHECKING:  # Rules and records do without numpy, which is slow to load.
    import numpy as np
    from numpy.typing import NDArray

    Corners = NDArray[np.float32]
    Face = NDArray[np.uint8]
else:
    Corners = Face = object

BACK = "back"  # The label of a card that lies face down.
new_id = count(1).__next__


@dataclass(frozen=True, slots=True)
class TrackedCard:
    """A card that lies in a zone."""

    id: int
    label: str | None
    sure: bool
    box: str | None
    corners: Corners = field(compare=False)
    face: Face = field(compare=False, repr=False)
    since: float = 0
    stale: bool = False  # It was there at the first look.
    settled: bool = False  # It is sure, or a second look has not made it so.
    hidden: bool = False  # It cannot be seen, and was not seen to leave.
    nudges: int = 0
    odds: tuple[tuple[str, float], ...] = ()  # What it may be, by the vote of all looks so far, the likeliest first.
    text: str = ""  # The words printed on it, where they were read.
    printed: bool = False  # Its label comes from its print, and not from a taught face.
    colour: str = ""  # The colour of its print, where that was read.

    @property
    def ready(self) -> bool:
        return self.settled and not self.hidden

    @property
    def centre(self) -> Corners:
        centre: Corners = self.corners.mean(0)
        return centre

    @property
    def height(self) -> float:
        sides = self.corners - self.corners[[3, 0, 1, 2]]
        return float((sides**2).sum(1).max() ** 0.5)


@dataclass(frozen=True, slots=True)
class TrackedDie:
    """A die as one roll left it."""

    id: int
    pips: int
    sure: bool
    centre: tuple[float, float]
    since: float = 0
    stale: bool = False
    settled: bool = False
    others: tuple[int, ...] = ()  # The pips of other dice that came with it. It is then not sure.
    lifted: bool = False  # Its place has been seen bare since.


@dataclass(frozen=True, slots=True)
class ZoneSnapshot:
    """All that lies in one zone."""

    cards: tuple[TrackedCard, ...] = ()
    die: TrackedDie | None = None
    busy: bool = False  # Something moves in the zone, or a reading is still to come, so this may be out of date.


Snapshots = Mapping[Zone, ZoneSnapshot]
