"""Where things lie on the table, and what a game asks of the camera."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from msgspec import Struct

from companion.core.box import Box
from companion.core.card_print import PrintSpec
from companion.words import N_, _

THUMBNAIL = (96, 54)  # Pixels, of the picture that is kept with a layout. A card is a smudge in it.

Point = tuple[float, float]  # Across and down, in fractions of the straightened picture.
ZoneRect = tuple[float, float, float, float]  # Left, top, right and bottom, in fractions of the straightened picture.
Homography = tuple[float, float, float, float, float, float, float, float, float]  # Row by row.


class ZoneKind(StrEnum):
    """What a zone is for, which decides how the camera follows it."""

    DIE = "die"
    QUESTION = "question"  # Where drawn cards are laid, one on another.
    PILE = "pile"  # A pile whose top card lies face up. `index` counts the game's boxes.
    PLAYER = "player"  # `index` runs round the table. Which seat it is, is learnt in play.
    SPOT = "spot"  # One small place where everything is shown.
    BOARD = "board"  # Pieces move on it, and a die may lie on it.
    ELSEWHERE = "elsewhere"  # All that no other zone has. Nobody lays it out.


LAID_OUT = tuple(kind for kind in ZoneKind if kind is not ZoneKind.ELSEWHERE)


class Zone(Struct, frozen=True):
    """A rectangle of the picture in which one kind of thing lies."""

    kind: ZoneKind
    index: int
    rect: ZoneRect

    def slices(self, shape: tuple[int, ...]) -> tuple[slice, slice]:
        """Its rows and columns in a picture of that shape: at least one of each, wherever it was dragged."""
        left, top, right, bottom = self.rect
        return _span(top, bottom, shape[0]), _span(left, right, shape[1])

    def holds(self, point: Point) -> bool:
        left, top, right, bottom = self.rect
        return left <= point[0] < right and top <= point[1] < bottom


class Layout(Struct, frozen=True):
    """The zones of one table, and how the camera's slant is corrected."""

    zones: tuple[Zone, ...]
    straighten: Homography | None = None  # From fractions of the frame to fractions of the straightened picture.

    def count(self, kind: ZoneKind) -> int:
        return sum(zone.kind is kind for zone in self.zones)


ONE_SPOT = Layout((Zone(ZoneKind.SPOT, 0, (0, 0, 1, 1)),))
ELSEWHERE = Zone(ZoneKind.ELSEWHERE, 0, (0, 0, 1, 1))


class LayoutPreset(NamedTuple):
    """Zones that one touch lays out while the table is set up."""

    key: str
    label: str
    picture: str
    zones: tuple[Zone, ...]


_USUAL_NAMES = {
    ZoneKind.DIE: (N_("Die"), "die:5"),
    ZoneKind.PLAYER: (N_("A player’s cards"), "hand"),
    ZoneKind.BOARD: (N_("Board"), "marker"),
    ZoneKind.SPOT: (N_("Show it here"), "marker"),
}


@dataclass(frozen=True, slots=True)
class TableSpec:
    """What a game has on the table: its zones, its die and its secret faces."""

    layout: Callable[[int, int], Layout]  # To start from, for so many players and boxes.
    presets: Callable[[Layout], Sequence[LayoutPreset]] = lambda layout: ()  # Other zones than the present ones.
    zone_names: Mapping[ZoneKind, tuple[str, str]] = field(default_factory=dict)  # Its own words, with their icons.
    set_up: Layout | None = None  # To start from at a real table, where that has more on it than the drawn one.
    die: bool = False
    printed_words: bool = False  # Its cards differ by their words, so the camera must be close enough for those.
    aiming_text: str = N_("Lay one card in the middle")
    secret_faces: Callable[[Any], Sequence[str]] = lambda header: ()  # Labels that go no further than the reader.
    printing: PrintSpec | None = None  # How its cards are read with nothing taught.
    pile_icons: Callable[[Sequence[Box | None]], Sequence[str]] = lambda boxes: ()  # One for each box's pile.
    figure_photo: str = ""  # The label of a box's photo of the piece that is followed, if it has one.

    def name_of(self, zone: Zone, boxes: Sequence[Box | None] = ()) -> tuple[str, str]:
        """The zone's name in the players' language, and its icon in a game with these boxes."""
        name, icon = {**_USUAL_NAMES, **self.zone_names}[zone.kind]
        piles = self.pile_icons([*boxes, *[None] * (zone.index + 1 - len(boxes))]) if zone.kind is ZoneKind.PILE else ()
        return _(name), piles[zone.index] if piles else icon


def _span(one: float, other: float, size: int) -> slice:
    start = min(max(round(min(one, other) * size), 0), size - 1)
    return slice(start, min(max(round(max(one, other) * size), start + 1), size))
