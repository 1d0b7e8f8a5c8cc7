"""Turns the snapshots of a board into sightings: pieces that have moved, and cards that were lifted."""

from companion.core.sightings import Lift, LiftObservation, PieceObservation
from companion.core.snapshots import Snapshots, TrackedPiece
from companion.core.table import ZoneKind


class BoardSightings:
    """Tells each of them once. What is in `leftovers` belongs to an earlier game."""

    def __init__(self, leftovers: Snapshots) -> None:
        self._moves: dict[int, int] = {}  # By the piece's id.
        self._lift = 0  # The id of the last that was told.
        self.new(leftovers)

    def new(self, snapshots: Snapshots) -> list[PieceObservation | LiftObservation]:
        """Of pieces that moved together, the one that went furthest is first: the others were only in its way."""
        boards = [snapshot for zone, snapshot in snapshots.items() if zone.kind is ZoneKind.BOARD]
        pieces = [piece for board in boards for piece in board.pieces]
        moved = [move for one in pieces if self._moves.get(one.id) != one.moves and (move := _moved(one))]
        lifts = sorted((one for board in boards for one in board.lifts if one[0] > self._lift), key=lambda one: one[0])
        self._moves, self._lift = {one.id: one.moves for one in pieces}, lifts[-1][0] if lifts else self._lift
        unseen = [one for _id, one in lifts if one.how is Lift.UNSEEN]  # That was while the pawn was being moved.
        seen = [one for _id, one in lifts if one.how is not Lift.UNSEEN]
        return [*unseen, *sorted(moved, key=lambda one: -one.stride), *seen]


def _moved(piece: TrackedPiece) -> PieceObservation | None:
    if piece.place is None or not piece.ground:
        return None
    return PieceObservation(piece.place, piece.width, piece.came_from, piece.colour, piece.ground)
