"""The real figures: which piece is which, where it stands, and whether it stands there by right."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.core.observations import Piece, Table, zone_key
from companion.core.prompt import Position
from companion.core.seats import Seat
from companion.core.stories import Story
from companion.core.table import Point, Zone, ZoneKind
from companion.games.something_wild.prompts.figures import box_of
from companion.games.something_wild.rules.game import SomethingWild

TAKEN_WRONGLY = 4.0  # Costs, as in core/likelihood.py.
FORGOTTEN = 1.6
ALIKE = 0.7  # A piece that matches the box's photo so well is its figure, wherever it began.
BESIDE = 0.15  # Of the picture, about two cards' widths: how far from its pile's zone a figure may begin.

WildStory = Story[SomethingWild]


class Misplaced(NamedTuple):
    """A figure that does not stand before its holder."""

    pile: str
    piece: Piece
    taker: Seat | None  # Who has it with no right. None if it only has not been taken.


class Figures:
    """A figure that has never moved, or is out of view, is never misplaced."""

    def __init__(self, position: Position[SomethingWild], zones: Sequence[Zone]) -> None:
        self._position, piles = position, list(position.game.piles)
        self._rows = [zone for zone in zones if zone.kind is ZoneKind.PLAYER]
        self._piles = {piles[z.index]: z for z in zones if z.kind is ZoneKind.PILE and z.index < len(piles)}
        self._found: tuple[tuple[Piece, ...], list[tuple[str, Piece, str | None]]] = (), []

    def misfit(self, story: WildStory, table: Table) -> float:
        """At a table that moves one figure, another that has never moved is likely still in the middle."""
        cost = sum(TAKEN_WRONGLY if one.taker else FORGOTTEN for one in self.misplaced(story, table))
        moved = [pile for pile, _piece, _zone in self._found[1]]
        return cost + FORGOTTEN * sum(
            bool(moved and held) for pile, held in story.game.figures.items() if pile not in moved
        )

    def misplaced(self, story: WildStory, table: Table) -> Iterator[Misplaced]:
        if self._found[0] is not table.pieces:
            self._found = table.pieces, self._identified(table.pieces)
        game = story.game
        for pile, piece, zone in self._found[1]:
            seat = next((seat for key, seat in story.seats if key == zone), None)
            if seat != game.figures[pile]:
                yield Misplaced(pile, piece, None if seat is None or _has_held(story, pile, seat, piece) else seat)

    def _identified(self, pieces: Sequence[Piece]) -> list[tuple[str, Piece, str | None]]:
        """Each figure that is in view, with its pile and the row that it stands in."""
        fits = [
            (fit, at, pile)
            for at, piece in enumerate(pieces)
            for pile in self._position.game.piles
            if self._rows and not piece.dismissed and (fit := self._unlikeness(piece, pile)) < BESIDE
        ]
        found: dict[str, Piece] = {}
        for _fit, at, pile in sorted(fits):
            if pile not in found and pieces[at] not in found.values():
                found[pile] = pieces[at]
        return [(pile, piece, self._row_at(piece.place)) for pile, piece in found.items() if piece.place]

    def _unlikeness(self, piece: Piece, pile: str) -> float:
        """Below zero by the photo, and else how far from the pile it began."""
        likeness = piece.likeness.get(box_of(self._position, pile) or "", 0)
        if likeness >= ALIKE:
            return -likeness
        if piece.origin is None or pile not in self._piles or self._row_at(piece.origin):
            return math.inf
        (x, y), (left, top, right, bottom) = piece.origin, self._piles[pile].rect
        return math.hypot(max(left - x, x - right, 0), max(top - y, y - bottom, 0))

    def _row_at(self, point: Point) -> str | None:
        return next((zone_key(zone.kind, zone.index) for zone in self._rows if zone.holds(point)), None)


def _has_held(story: WildStory, pile: str, seat: Seat, piece: Piece) -> bool:
    """Whether the figure has been the seat's at any time since it came to stand there."""
    at = story.base + sum(len(act.events) for act in story.acts)
    for act in reversed(story.acts):
        if at <= piece.moved_at:
            return False
        at -= len(act.events)
        if isinstance(act.before, SomethingWild) and act.before.figures[pile] == seat:
            return True
    return at > piece.moved_at
