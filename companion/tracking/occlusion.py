"""Tells a card that has left from one that a hand, or anything else, is covering."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.core.snapshots import Corners
from companion.tracking.change import Mask, changed, grown, outlines
from companion.vision.readings import Picture

_SPECK = 14  # Cells. Less than a finger's outline.
_RIM = 2  # Cells round a card in which its own edge and shadow show.


def filled(shapes: Iterable[Corners], size: tuple[int, ...]) -> Mask:
    mask = np.zeros(size[:2], np.uint8)
    for shape in shapes:
        cv2.fillConvexPoly(mask, np.rint(shape).astype(np.int32), 1)
    return mask


class Occlusions:
    """What is new in a zone and is none of its cards, nor its die. All lengths are in cells.

    An arm has to cross the zone's edge. Anything else counts only from a card's size, so the figure does not.
    """

    def __init__(
        self,
        small: Picture,
        clear: Sequence[Picture],
        seen: Sequence[Corners],
        former: Iterable[Corners],
        height: float,
    ) -> None:
        """`clear` are earlier downscaled frames without a cover, and `former` the places of the things in them."""
        self._small, self._seen = small, filled(seen, small.shape)
        self._edges = outlines(small)
        new = self._edges.copy() if clear else np.zeros_like(self._seen)
        for earlier in clear:
            new &= changed(small, earlier)
        unexplained = new & (1 - grown(self._seen | filled(former, small.shape), _RIM))
        count, labels = cv2.connectedComponents(grown(new, 2))
        parts = np.asarray(labels, np.intp)
        sizes = np.bincount(parts[unexplained > 0], minlength=count)
        edge = np.ones(new.shape, bool)
        edge[2:-2, 2:-2] = False
        at_edge = np.bincount(parts[edge & (unexplained > 0)], minlength=count) > 0
        strays = ~at_edge & (sizes > 0.4 * height * height)
        self._mask = ((at_edge & (sizes > _SPECK)) | strays)[parts].astype(np.uint8)
        self._stray = bool(strays.any())

    def __bool__(self) -> bool:
        return bool(self._mask.any())

    def touch(self, shape: Corners) -> bool:
        return bool((self._mask & filled([shape], self._mask.shape)).any())

    def may_hide(self, shape: Corners, face: Picture) -> bool:
        """Whether a card that cannot be read may still be there: covered, moved, or looking much as it did."""
        return self._stray or self.touch(shape) or self._is_cluttered(shape) or self._shows(shape, face)

    def _is_cluttered(self, shape: Corners) -> bool:
        """A hand of the table's own colour has no outline on the table, but it has one on the card."""
        place, free = filled([shape], self._seen.shape) > 0, grown(self._seen, _RIM) == 0
        if (place & free).sum() < 0.4 * max(1, place.sum()) or not (free & ~place).any():
            return False
        return bool(self._edges[place & free].mean() > self._edges[free & ~place].mean() + 0.15)

    def _shows(self, shape: Corners, face: Picture) -> bool:
        width, height = (max(4, round(float(np.linalg.norm(shape[at] - shape[0])))) for at in (1, 3))
        square = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5
        onto = cv2.getPerspectiveTransform(shape, square)
        bare = cv2.warpPerspective(1 - grown(self._seen, 1), onto, (width, height), flags=cv2.INTER_NEAREST) > 0
        if bare.mean() < 0.2:
            return False
        there = cv2.warpPerspective(self._small, onto, (width, height), borderMode=cv2.BORDER_REPLICATE)
        expected = cv2.resize(face, (width, height), interpolation=cv2.INTER_AREA)
        one, other = (_print_of(part, bare) for part in (there, expected))
        sizes = float(np.linalg.norm(one)), float(np.linalg.norm(other))
        return sizes[0] > 0.3 * sizes[1] and float((one * other).sum()) > 0.4 * sizes[0] * sizes[1]


def _print_of(picture: cv2.typing.MatLike, where: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Its cells there, less their smooth light. A glare is the same on a card and on the table that it has left."""
    cells = cv2.blur(picture, (2, 2))[where].astype(np.float64)
    y, x = np.nonzero(where)
    smooth = np.stack([np.ones(len(x)), x, y, x * x, x * y, y * y], 1)
    return np.asarray(cells - smooth @ np.linalg.lstsq(smooth, cells, rcond=None)[0], np.float64)
