"""Tells a card that has left from one that a hand, or anything else, is covering."""

from collections.abc import Iterable

import cv2
import numpy as np

from companion.tracking.change import Mask, grown
from companion.tracking.things import Corners

_SPECK = 14  # Cells. Less than a finger's outline.
_RIM = 2  # Cells round a card in which its own edge and shadow show.


def filled(shapes: Iterable[Corners], size: tuple[int, ...]) -> Mask:
    mask = np.zeros(size[:2], np.uint8)
    for shape in shapes:
        cv2.fillConvexPoly(mask, np.rint(shape).astype(np.int32), 1)
    return mask


class Covers:
    """The changes in a zone that its cards and its die, where they are and where they were, do not account for.

    An arm has to cross the zone's edge. Anything else counts only from a card's size, so the figure does not.
    """

    def __init__(self, change: Mask, explained: Iterable[Corners], card_cells: float) -> None:
        self._change = change
        unexplained = change & (1 - grown(filled(explained, change.shape), _RIM))
        count, parts = cv2.connectedComponents(grown(change, 1))
        sizes = np.bincount(parts[unexplained > 0], minlength=count)
        edge = np.ones(change.shape, bool)
        edge[2:-2, 2:-2] = False
        at_edge = np.bincount(parts[edge & (unexplained > 0)], minlength=count) > 0
        strays = ~at_edge & (sizes > 0.6 * card_cells)
        self.mask: Mask = ((at_edge & (sizes > _SPECK)) | strays)[parts].astype(np.uint8)
        self._stray = bool(strays.any())

    def touch(self, shape: Corners) -> bool:
        return bool((self.mask & filled([shape], self.mask.shape)).any())

    def may_hide(self, shape: Corners, newcomers: Iterable[Corners]) -> bool:
        """Whether a card that cannot be read may still be there: covered, moved, or looking much as it did."""
        place = filled([shape], self.mask.shape)
        rest = place & (1 - grown(filled(newcomers, place.shape), 1))
        unchanged = rest.sum() > 0.25 * place.sum() and (self._change & rest).sum() < 0.45 * rest.sum()
        return bool(self._stray or unchanged or self.touch(shape))
