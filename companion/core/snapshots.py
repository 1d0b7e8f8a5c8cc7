"""What the camera finds lying in each zone. A card or a die keeps its id for as long as it stays there."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING

from companion.core.sightings import Colour, Ground, LiftObservation
from companion.core.table import Point, Zone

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
    probabilities: tuple[
        tuple[str, float], ...
    ] = ()  # What it may be, by the vote of all looks so far, the likeliest first.
    text: str = ""  # The words printed on it, where they were read.
    printed: bool = False  # Its label comes from its print, and not from a taught face.
    colour: str = ""  # The colour of its print, where that was read.
    outline: tuple[Point, ...] = field(default=(), compare=False)
    clear: bool = True  # All of it showed in `face`, with no hand, card or glare on it.
    is_face: bool = False  # Its print has what no back has.
    new_back: bool = False  # It is a back that the reader does not know, and may be learnt as one.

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
    outline: tuple[Point, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class TrackedPiece:
    """A small thing, neither card nor die, that has been seen to move: a pawn, a figure, or a snack."""

    id: int
    origin: Point | None  # Where it first stood. None if it was brought into the picture.
    place: Point | None  # None while it is out of the picture, or in a hand.
    moves: int
    face: Face = field(compare=False, repr=False)  # With a little of what it stands on.
    likeness: Mapping[str, float] = field(default_factory=dict)  # To each box's photo of its figure, from 0 to 1.
    came_from: Point | None = None  # Where it stood before its last move.
    width: float = 0  # As a fraction of the picture's.
    colour: Colour = (0, 0, 0)  # Only on a board, as is
    ground: Ground = ()  # what lay at its place before it came.


@dataclass(frozen=True, slots=True)
class ZoneSnapshot:
    """All that lies in one zone."""

    cards: tuple[TrackedCard, ...] = ()
    die: TrackedDie | None = None
    busy: bool = False  # Something moves in the zone, or a reading is still to come, so this may be out of date.
    pieces: tuple[TrackedPiece, ...] = ()  # A board has its own. `ELSEWHERE` has all others, also those in a zone.
    lifts: tuple[
        tuple[int, LiftObservation], ...
    ] = ()  # The latest of a board's cards that were picked up, each with an id.


Snapshots = Mapping[Zone, ZoneSnapshot]
