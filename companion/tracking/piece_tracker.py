"""Follows pieces: small things, neither cards nor dice, that are seen to move from one place to another."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.core.snapshots import Corners, TrackedPiece, new_id
from companion.core.table import Point, ZoneKind
from companion.tracking.area import Area
from companion.tracking.change import CELLS, Mask, grown
from companion.tracking.frame import StraightenedFrame
from companion.tracking.grounds import Grounds, colour_of, whitened
from companion.tracking.lifts import Lifts
from companion.tracking.motion import Stillness
from companion.tracking.piece_changes import Patch, changed_patches, moves_among, unlikeness
from companion.tracking.readers import Readers
from companion.tracking.reference import Reference, filled
from companion.tracking.straightening import Matrix, mapped
from companion.vision.changes import CellChange
from companion.vision.readings import Picture

LANDED_S = 0.59  # Of stillness. A pawn that is counted along rests for less on each stone.
_RESTLESS_S = 1.0  # Between looks at what is still, while something else goes on moving.
_IN_HAND_S = 3.0  # For which a piece that has been lifted is expected to land, before it is said to be away.
_BOARD_CELLS = 288  # Along a board's longer side, so that a pawn is about ten wide.
_NEAR_A_HAND = 5  # Cells within which a piece may not have been let go of.
_LARGEST = 0.14  # Of the picture's shorter side. A card is longer, in any picture in which it can be read.
_PAWN = 0.8  # Of that. On a board, anything longer is a part of a card.
_OTHER_WAY = 0.2  # `unlikeness`, by which a move must fit better backwards to be turned round.
_TWO_PAWNS = 1.9  # Widths of one.
_SAME_PIECE = 0.5  # `unlikeness`, up to which a piece that comes back is one that was taken away.
_KNOWN = 3  # Log odds that what is known of a place adds to how it looks.
_UNMOVED = 0.02  # Of a card's length: the error of its outline.
_MOST = 40  # Pieces that are remembered. Snacks add up.

Fractions = np.typing.NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class _Lifted:
    patch: Patch
    at: float


class PieceTracker:
    """Compares an area, whenever it has come to rest, with how it last lay."""

    def __init__(self, area: Area, readers: Readers, stillness: Stillness) -> None:
        self.pieces: tuple[TrackedPiece, ...] = ()
        self._area, self._readers, self._stillness = area, readers, stillness
        self._reference = Reference()
        self._known: Sequence[Corners] = ()  # The cards and dice in the reference.
        self._lifted: list[_Lifted] = []
        self._bare: list[Point] = []  # Where pieces have stood.
        self._looks: dict[int, Patch] = {}  # How each piece last looked, by its id.
        self._looked_at = -math.inf
        is_board = area.zone.kind is ZoneKind.BOARD
        self.lifts = Lifts(area.zone) if is_board else None
        self._grounds = Grounds() if is_board else None

    def begin(self) -> None:
        self.pieces, self._lifted, self._bare, self._looks = (), [], [], {}
        self._reference.picture, self._looked_at = None, -math.inf

    def rebase(self, _view: StraightenedFrame, jump: Matrix) -> None:
        def carried(point: Point | None) -> Point | None:
            return point and _point(mapped(np.array([point]), jump)[0])

        self.pieces = tuple(replace(one, origin=carried(one.origin), place=carried(one.place)) for one in self.pieces)
        self._reference.picture, self._lifted, self._bare = None, [], []
        if self._grounds:
            self._grounds.forget()

    def step(self, view: StraightenedFrame, known: Sequence[Corners], now: float) -> None:
        """`known` are the outlines of the cards and dice, in pixels."""
        stillness = self._stillness
        if self.lifts:
            self.lifts.step(now)
        if stillness.moved_since(self._looked_at - LANDED_S):
            is_still = not stillness.moved_since(now - LANDED_S)
            has_stopped = (stillness.since(self._looked_at - LANDED_S) > stillness.since(now - LANDED_S)).any()
            if is_still or self._reference.picture is None or (has_stopped and now >= self._looked_at + _RESTLESS_S):
                self._look(view, known, now)
        for lifted in [one for one in self._lifted if now >= one.at + _IN_HAND_S and stillness.at_rest(now)]:
            self._lifted.remove(lifted)
            self._moved(lifted.patch, None)

    def _look(self, view: StraightenedFrame, known: Sequence[Corners], now: float) -> None:
        picture, before = self._picture(view), self._reference.picture
        comparison, size = self._reference.compare(picture), picture.shape[1::-1]
        left, top, right, bottom = self._area.zone.rect
        extent = np.array((right - left, bottom - top))
        cell, origin = extent / size, np.array((left, top))
        moving = cv2.resize(self._stillness.since(now - LANDED_S), size, interpolation=cv2.INTER_NEAREST)
        unsettled = grown(np.asarray(moving, np.uint8) | comparison.where(CellChange.HAND), _NEAR_A_HAND)
        keep = np.full_like(unsettled, unsettled.any())  # Whoever reaches in casts shadows far from the hand.
        if before is not None and self._reference.picture is not None:
            others = [(one / view.frame.shape[1::-1] - origin) / cell for one in _differing(known, self._known)]
            explained: Mask = grown(filled([one.astype(np.float32) for one in others], picture.shape), 1)
            largest = _LARGEST * min(view.frame.shape[:2]) / (cell[0] * view.frame.shape[1])
            landed = np.zeros_like(explained)
            if self.lifts:
                explained |= self.lifts.look(comparison, (picture, before), unsettled, largest, now)
            patches = changed_patches(
                comparison, picture, before, explained, unsettled, largest * (_PAWN if self.lifts else 1)
            )
            placed = [replace(one, centre=_point(origin + np.add(one.centre, 0.5) * cell)) for one in patches]
            placed = [replace(one, reach=one.reach * cell[0]) for one in placed if self._area.holds(one.centre)]
            for one in self._take(placed, now, whole_only=bool(unsettled.any())):
                centre = np.rint((one.centre - origin) / cell - 0.5).astype(int).tolist()
                cv2.circle(keep, centre, round(one.reach / cell[0]), 0, cv2.FILLED)
                cv2.circle(landed, centre, round(one.reach / cell[0]), 1, cv2.FILLED)
            if self.lifts:
                self.lifts.settle(landed, largest)
        elif self.lifts:
            self.lifts.lost_sight()
        self._reference.update(picture, comparison, keep)
        if self._grounds and self._reference.picture is not None:
            self._describe(self._grounds, self._reference.picture, origin, cell)
        self._known = self._known if unsettled.any() and before is not None else known
        self._looked_at = now

    def _describe(self, grounds: Grounds, picture: Picture, origin: Fractions, cell: Fractions) -> None:
        """Gives each piece that has landed its width, its colour and that of the ground."""
        pieces, standing = [], []
        for piece in self.pieces:
            if piece.place is not None:
                centre, mask = _point(((piece.place - origin) / cell - 0.5).tolist()), self._looks[piece.id].mask
                standing.append((centre, width := 2 * math.sqrt(mask.sum() / math.pi)))
                if not piece.ground:
                    face = np.asarray(cv2.getRectSubPix(whitened(picture), mask.shape, centre), np.uint8)
                    ground, colour = grounds.under(centre, width), colour_of(face, mask)
                    piece = replace(piece, width=float(width * cell[0]), colour=colour, ground=ground)
            pieces.append(piece)
        self.pieces = tuple(pieces)
        grounds.update(picture, standing)

    def _picture(self, view: StraightenedFrame) -> Picture:
        if self._area.zone.kind is not ZoneKind.BOARD:
            return view.downscaled
        part = view.medium[self._area.zone.slices(view.medium.shape)]
        scale = min(1, max(_BOARD_CELLS / max(part.shape[:2]), CELLS / max(view.medium.shape[:2])))
        size = [max(1, round(side * scale)) for side in part.shape[1::-1]]
        return np.asarray(cv2.resize(part, size, interpolation=cv2.INTER_AREA), np.uint8)

    def _take(self, patches: list[Patch], now: float, whole_only: bool) -> list[Patch]:
        """The patches that it has explained. While a hand is about, the rest of half a move may lie under it."""
        taken: list[Patch] = []
        moves = moves_among(self._conserved(list(map(self._weighed, patches))), [one.patch for one in self._lifted])
        for source, target in self._with_no_pawn_lost(moves) if self.lifts else moves:
            if whole_only and not (source and target):
                continue
            taken += filter(None, (source, target))
            self._lifted = [one for one in self._lifted if one.patch is not source]
            if source is not None and target is None:
                self._lifted.append(_Lifted(source, now))
            else:
                self._moved(source, target)
        return taken

    def _conserved(self, patches: list[Patch]) -> list[Patch]:
        """Pawns stay on their board: of several places that have changed, one was left and one has been landed on."""
        if self.lifts is None:
            return patches
        whole: list[Patch] = []  # A pawn on its own colour may show as two bits.
        for one in sorted(patches, key=lambda one: -one.reach):
            if not any(_is_part(one, other) for other in whole):
                whole += self._parted(one)
        if len(whole) < 2:
            return whole
        left, *others, landed = sorted(whole, key=lambda one: one.came)
        # What stood on the one place stands on the other, which tells the way better than a crowded place does.
        if unlikeness(left, landed) > unlikeness(landed, left) + _OTHER_WAY and not self._standing_on(left, 0.5):
            left, landed = landed, left
        if not self._standing_on(landed, 0.5):
            landed = replace(landed, came=max(landed.came, _KNOWN))
        return [left if self._lifted else replace(left, came=min(left.came, -_KNOWN)), *others, landed]

    def _with_no_pawn_lost(
        self, moves: list[tuple[Patch | None, Patch | None]]
    ) -> list[tuple[Patch | None, Patch | None]]:
        """A known pawn that would have left the board has gone to whatever else has changed and is most like it."""
        lost = next(
            (source for source, target in moves if source and not target and self._standing_on(source, 0.5)), None
        )
        free = [move for move in moves if move[1] and not (move[0] and self._is_known(move[0], move[1]))]
        if lost is None or not free:
            return moves
        ends = [one for move in free for one in move if one and one not in [lifted.patch for lifted in self._lifted]]
        target = min(ends, key=lambda one: unlikeness(lost, one))
        return [(lost, target), *(move for move in moves if lost not in move and target not in move)]

    def _is_known(self, source: Patch, target: Patch) -> bool:
        """Whether the move is that of a known piece, which looks as it did."""
        piece = self._standing_on(source, 0.5)
        return piece is not None and unlikeness(self._looks[piece.id], target) < _SAME_PIECE

    def _parted(self, patch: Patch) -> list[Patch]:
        """A pawn that goes to the next stone may leave one long patch, with its old place at one end."""
        piece = self._standing_on(patch, 0.6)
        if piece is None or piece.place is None or patch.reach < _TWO_PAWNS * piece.width:
            return [patch]
        if math.dist(piece.place, patch.centre) < piece.width / 2:
            return [patch]
        pawn, (x, y) = self._looks[piece.id], np.multiply(patch.centre, 2) - piece.place
        return [replace(pawn, came=-_KNOWN), replace(pawn, centre=(float(x), float(y)), came=_KNOWN)]

    def _weighed(self, patch: Patch) -> Patch:
        """A piece mostly leaves a place where one is known to stand, and comes to one that it has left bare."""
        is_bare = any(math.dist(place, patch.centre) < patch.reach / 2 for place in self._bare)
        return replace(patch, came=patch.came + _KNOWN * (-1 if self._standing_on(patch, 0.5) else is_bare))

    def _moved(self, source: Patch | None, target: Patch | None) -> None:
        """A piece has gone from one patch to another, either of which may be out of the picture."""
        piece = self._standing_on(source) if source else self._come_back(target)
        latest = target or source
        assert latest is not None
        self._bare = [*self._bare, *([source.centre] if source else [])][-_MOST:]
        face = latest.now if target else latest.before
        if piece is None:
            piece = TrackedPiece(new_id(), source.centre if source else None, None, 0, face)
        came_from = source.centre if source else piece.came_from
        piece = replace(
            piece, place=target.centre if target else None, came_from=came_from, moves=piece.moves + 1, face=face
        )
        piece = replace(piece, ground=(), likeness=self._readers.figure_likeness(face, latest.mask))
        self.pieces = (*(one for one in self.pieces if one.id != piece.id), piece)[-_MOST:]
        self._looks = {
            one.id: replace(latest, before=face) if one is piece else self._looks[one.id] for one in self.pieces
        }

    def _standing_on(self, patch: Patch, reaches: float = 1) -> TrackedPiece | None:
        """The earlier one, if another has just been moved onto it."""
        near = (one for one in self.pieces if one.place and math.dist(one.place, patch.centre) < reaches * patch.reach)
        return next(near, None)

    def _come_back(self, patch: Patch | None) -> TrackedPiece | None:
        away = [(unlikeness(self._looks[one.id], patch), one) for one in self.pieces if patch and one.place is None]
        difference, piece = min(away, key=lambda one: one[0], default=(math.inf, None))
        return piece if difference < _SAME_PIECE else None


def _is_part(one: Patch, other: Patch) -> bool:
    return one.came * other.came > 0 and math.dist(one.centre, other.centre) < (one.reach + other.reach) / 2


def _differing(now: Sequence[Corners], before: Sequence[Corners]) -> list[Corners]:
    """The outlines that only one of the two has. A piece may stand on a card that lies still."""

    def same(one: Corners, other: Corners) -> bool:
        return bool(np.abs(one - other).max() < _UNMOVED * np.ptp(one, axis=0).max())

    def only(these: Sequence[Corners], those: Sequence[Corners]) -> list[Corners]:
        return [one for one in these if not any(same(one, other) for other in those)]

    return [*only(now, before), *only(before, now)]


def _point(place: Sequence[float]) -> Point:
    return float(place[0]), float(place[1])
