"""Notices when a card is lifted off a board. Those are secret, so none is read, and no picture leaves here."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from companion.core.sightings import Lift, LiftObservation
from companion.core.snapshots import new_id
from companion.core.table import Zone
from companion.tracking.change import Mask, changed, grown
from companion.tracking.grounds import whitened
from companion.tracking.reference import Comparison
from companion.vision.changes import CellChange
from companion.vision.readings import Picture

# In lengths of the smallest card, unless another unit is named. They were set on filmed boards.
_LENGTH, _BROAD, _CORE = 0.85, 0.6, 0.2  # A change must be as long, as broad and as solid to be a whole card.
_ROUND_IT = 0.2  # How far round a changed card its rim and its shadow may have changed.
_TOUCHED = 0.1  # Of a change. If more is beside a hand or moves, it has not come to rest.
_HOLLOW = 0.15  # Of a small outline. If more is new within it, it is a pawn that has gone to the next stone.
_PLAINLY = 1.3  # Squared: no two pawns fill as much.
_GAP = 3  # Pixels over which the bits of one edge are joined.
_OTHER_COLOUR = 22  # Levels by which a place differs once its card is gone.
_HIDDEN = 1.0  # Squared: a hand that is as large can hide a card.
_WINDOW, _SAME_PATTERN = (5, 5), 0.75  # In pixels; and the correlation of an edge that is where it was.
BLIND_S = 2.0  # In which a card can be swapped unseen.
_STILL_S = 0.6  # For which a hand has been gone when that is seen.
_PATIENCE_S = 6.0  # For which a hand may stay before it is told of, since its leaving may make all plain.
_KEPT = 8


@dataclass(frozen=True, slots=True)
class _Home:
    """A place that a card has once left, and the mean colour of its back."""

    centre: tuple[float, float]
    reach: float
    colour: tuple[float, ...]


class Lifts:
    """The latest lifts on one board, each with an id. A card that is laid back is no new one."""

    def __init__(self, zone: Zone) -> None:
        self.seen: tuple[tuple[int, LiftObservation], ...] = ()
        self._zone = zone
        self._homes: list[_Home] = []
        self._calm: tuple[Picture, Mask] | None = None  # The board when it last lay still, and what was hidden then.
        self._edges: Mask | None = None  # Those that have moved since then, and are not explained yet.
        self._stepped_at, self._hidden_at = -math.inf, math.inf

    def step(self, now: float) -> None:
        """With every frame in which the table can be seen."""
        if now > self._hidden_at + _PATIENCE_S:
            self._hidden_at = math.inf
            self.lost_sight()
        elif now > self._stepped_at + BLIND_S:
            self.lost_sight()
        self._stepped_at = now

    def lost_sight(self) -> None:
        left, top, right, bottom = self._zone.rect
        self._tell(LiftObservation(((left + right) / 2, (top + bottom) / 2), right - left, how=Lift.UNSEEN))

    def look(
        self, comparison: Comparison, pictures: tuple[Picture, Picture], unsettled: Mask, card: float, now: float
    ) -> Mask:
        """Gives where cards have changed, which is no place for a piece.

        `pictures` are the new one and the earlier, and `card` is the least length of one, in their pixels.
        """
        picture, hands = pictures[0], comparison.where(CellChange.HAND)
        is_hidden = hands.sum() > _HIDDEN * card**2
        if not is_hidden and now > self._hidden_at + BLIND_S + _STILL_S:
            self.lost_sight()
        self._hidden_at = min(self._hidden_at, now) if is_hidden else math.inf
        is_new = np.asarray(comparison.probabilities[..., [CellChange.CAME, CellChange.LEFT]].sum(2) > 0.5).view(
            np.uint8
        )
        solid = cv2.morphologyEx(is_new, cv2.MORPH_OPEN, np.ones((max(3, round(_CORE * card)),) * 2, np.uint8))
        cards, blind = np.zeros_like(is_new), unsettled.copy()
        for part in _parts(np.asarray(solid, np.uint8), card, _BROAD * card):
            if (part & unsettled).sum() > _TOUCHED * part.sum():  # It is held, or is a part of the hand.
                blind |= grown(part, _GAP)
            else:
                self._changed(part, *map(whitened, pictures))
                cards |= grown(part, round(_ROUND_IT * card))
        self._edges = None
        if not is_hidden:
            if self._calm is not None and self._calm[0].shape == picture.shape:
                self._edges = _displaced(picture, self._calm[0]) & (1 - (blind | cards | self._calm[1]))
                cards |= self._shifted(card, _BROAD * card + 2 * _GAP, is_new)
            self._calm = picture, blind
        return cards

    def settle(self, pieces: Mask, card: float) -> None:
        """After a look, with where pieces have come or left. Any other long edge that has moved is a card's."""
        if pieces.any():  # Whatever hid the board until now was moving a pawn.
            self._hidden_at = math.inf
        if self._edges is not None:
            self._edges &= 1 - pieces
            self._shifted(card, 0, np.zeros_like(pieces))

    def _shifted(self, length: float, width: float, is_new: Mask) -> Mask:
        """A card that was lifted and laid between two looks never lies just as it did."""
        assert self._edges is not None
        cards = np.zeros_like(self._edges)
        for part in _parts(grown(self._edges, _GAP), length + 2 * _GAP, width):
            whole = np.zeros_like(part)
            cv2.fillConvexPoly(whole, cv2.convexHull(cv2.findNonZero(part)), (1,))
            if is_new[whole > 0].mean() < _HOLLOW or whole.sum() > _PLAINLY * length**2:
                self._tell(self._lifted(part, Lift.SHIFTED))
                cards |= whole
        self._edges &= 1 - cards
        return cards

    def _changed(self, part: Mask, now: Picture, before: Picture) -> None:
        new, old = (cv2.mean(one, part)[:3] for one in (now, before))
        left, top, width, height = cv2.boundingRect(part)
        centre = left + width / 2, top + height / 2
        if home := next((one for one in self._homes if math.dist(one.centre, centre) < one.reach), None):
            was, now_is = (math.dist(colour, home.colour) for colour in (old, new))
            if now_is > max(was, _OTHER_COLOUR) and was < 2 * _OTHER_COLOUR:
                self._tell(self._lifted(part, Lift.GONE))
            elif now_is >= min(was, 2 * _OTHER_COLOUR) or was < _OTHER_COLOUR:  # It is not plainly being laid back.
                self._tell(self._lifted(part, Lift.SHIFTED))
        elif math.dist(new, old) > _OTHER_COLOUR:
            self._homes = [*self._homes[1 - _KEPT :], _Home(centre, min(width, height) / 2, tuple(old))]
            self._tell(self._lifted(part, Lift.GONE))
        else:
            self._tell(self._lifted(part, Lift.SHIFTED))

    def _lifted(self, part: Mask, how: Lift) -> LiftObservation:
        (left, top, right, bottom), (x, y, width, height) = self._zone.rect, cv2.boundingRect(part)
        across, down = (right - left) / part.shape[1], (bottom - top) / part.shape[0]
        place = round(left + (x + width / 2) * across, 3), round(top + (y + height / 2) * down, 3)
        return LiftObservation(place, min(width, height) * across, how=how)

    def _tell(self, lifted: LiftObservation) -> None:
        self.seen = (*self.seen[1 - _KEPT :], (new_id(), lifted))


def _displaced(now: Picture, before: Picture) -> Mask:
    """The edges that have come or gone. Those that a glare or a shadow has only made fainter have not."""
    new, old = (one - cv2.blur(one, _WINDOW) for one in (now.astype(np.float32), before.astype(np.float32)))
    both, *each = (cv2.blur((one * other).sum(2), _WINDOW) for one, other in ((new, old), (new, new), (old, old)))
    return np.asarray(changed(now, before) & (both < _SAME_PATTERN * np.sqrt(abs(each[0] * each[1]))), np.uint8)


def _parts(mask: Mask, length: float, width: float) -> list[Mask]:
    """Those of at least that size, whichever way they lie."""
    parts = []
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        across, along = sorted(cv2.minAreaRect(contour)[1])
        if along > _LENGTH * length and across >= width:
            parts.append(np.asarray(cv2.fillPoly(np.zeros_like(mask), [contour], (1,)), np.uint8))
    return parts
