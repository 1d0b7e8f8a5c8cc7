"""The table as it last lay, with no hand on it, and what a new picture shows beside that."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np

from companion.core.snapshots import Corners
from companion.tracking.change import Mask, gain, grown
from companion.tracking.frame import Region
from companion.vision.changes import CellChange, compare
from companion.vision.network import Floats
from companion.vision.readings import Picture

# Shares of a card's place, unless another unit is named. They were set on renders and on the tests' tables.
_ANOTHER_TABLE = 0.6  # Of the picture. If more has changed, the earlier one says nothing.
_LEAST_SAME = 0.15  # Of the picture. Nor does it if less than this is as it was.
_HELD = 0.1
_LEAST_SKIN = 12  # Cells of a hand that are no card: a fingertip.
_BARE = 0.15  # A card that lies there hides all of its place, so it takes little to show that it has gone.
_UNTOUCHED = 0.8
_LEAST_IN_VIEW = 0.12  # Less is within the error of the outlines of the cards on it.


class Presence(Enum):
    """What a card's place says of it, when the reader has not found it."""

    SEEN = auto()
    COVERED = auto()
    GONE = auto()


def filled(shapes: Iterable[Corners], size: tuple[int, ...]) -> Mask:
    mask = np.zeros(size[:2], np.uint8)
    for shape in shapes:
        cv2.fillConvexPoly(mask, np.rint(shape).astype(np.int32), 1)
    return mask


@dataclass(frozen=True, slots=True)
class Comparison:
    """For each cell of a picture, the probability of each `CellChange`. Shapes are in cells."""

    probabilities: Floats

    def where(self, change: CellChange) -> Mask:
        return np.asarray(self.probabilities.argmax(2) == change).view(np.uint8)

    def share(self, change: CellChange, place: Mask) -> float:
        return float(self.probabilities[place > 0, change].sum() / max(1, place.sum()))

    def held(self, cards: Sequence[Corners]) -> list[bool]:
        """For each card, whether it is in a hand, or a part of one. A hand shows beside it, or at the picture's rim."""
        hands, places = self.where(CellChange.HAND), [filled([card], self.probabilities.shape) for card in cards]
        if not hands.any():
            return [False] * len(cards)
        count, labels = cv2.connectedComponents(grown(hands, 1))
        parts, skin = np.asarray(labels, np.intp), hands > grown(filled(cards, hands.shape), 1)
        skin[[0, -1]], skin[:, [0, -1]] = hands[[0, -1]], hands[:, [0, -1]]
        holding = hands & (np.bincount(parts[skin], minlength=count) >= _LEAST_SKIN)[parts]
        return [bool((holding & place).sum() > _HELD * place.sum()) for place in places]

    def presence(self, card: Corners, others: Sequence[Corners]) -> Presence | None:
        """Judged by what the other cards leave in view of its place. None if that is too little."""
        place = filled([card], self.probabilities.shape)
        in_view = place & (1 - grown(filled(others, place.shape), 1))
        if in_view.sum() <= _LEAST_IN_VIEW * place.sum():
            return None
        same, bare = (self.share(change, in_view) for change in (CellChange.SAME, CellChange.LEFT))
        if bare > same and bare * in_view.sum() > min(_BARE * place.sum(), in_view.sum() / 2):
            return Presence.GONE
        return Presence.SEEN if same > _UNTOUCHED else Presence.COVERED


class Reference:
    """A small picture of the table, each part of it as it last lay still and uncovered."""

    def __init__(self) -> None:
        self.picture: Picture | None = None

    def compare(self, now: Picture) -> Comparison:
        if self.picture is not None:
            probabilities = compare(now, self.picture)
            same, hand = probabilities[..., [CellChange.SAME, CellChange.HAND]].mean((0, 1))
            if same > _LEAST_SAME and same + hand > 1 - _ANOTHER_TABLE:  # People may lean over most of it.
                return Comparison(probabilities)
            self.picture = None
            return Comparison(_all(CellChange.LEFT, now))
        return Comparison(_all(CellChange.SAME, now))

    def update(
        self, now: Picture, comparison: Comparison, keep: Mask, within: Region | None = None, take: Mask | None = None
    ) -> None:
        """Takes in the picture, but for its hands and the cells to `keep`. Those to `take` it takes in any case.

        Both are cells of a part `within` it.
        """
        old = grown(comparison.where(CellChange.HAND), 3)
        old[within or ...] |= keep
        if take is not None:
            old[within or ...] &= 1 - take
        if self.picture is None or not old.any():
            self.picture = now
            return
        # What is taken in is lit as the rest was, or its rim would pass for a thing.
        relit = np.clip(now / gain(now, self.picture) + 0.5, 0, 255).astype(np.uint8)
        self.picture = np.where(old[..., None] > 0, self.picture, relit)


def _all(change: CellChange, picture: Picture) -> Floats:
    return np.broadcast_to(np.eye(len(CellChange), dtype=np.float32)[change], (*picture.shape[:2], len(CellChange)))
