"""Ranks the faces of one layout by the spot where they differ, which is too small to count in a whole sketch."""

import cv2
import numpy as np

from companion.vision.cards.alignment import grey
from companion.vision.cards.geometry import Array
from companion.vision.cards.judge import FACE, FEATURES
from companion.vision.cards.shortlist import Listed
from companion.vision.readings import Picture

_HALF = 13  # Of the compared square: a few letters of a question.
_SHIFT = 6  # No two teaching pictures are cut alike.
_RIM = 3  # Cells in which the table may show.
_ONE_SPOT = 2.5  # On renders, a changed letter stands out at least this much.
_KEPT = 20
_WEIGHT = 100  # Turns a correlation into the shortlist's log likelihoods.


def worst_spot(unexplained: Array, shown: Array) -> tuple[float, Array]:
    """How much two aligned faces differ where they differ most, and that spot in shares of the width and height."""
    misfit = cv2.blur(np.square(unexplained[0]) * shown, (2, 2))
    _, most, _, at = cv2.minMaxLoc(misfit[_RIM:-_RIM, _RIM:-_RIM])
    return most, (np.array(at) + _RIM) / FEATURES


def is_spread(unexplained: Array, shown: Array) -> bool:
    """Whether two faces differ a little everywhere, as a bent card or another printing does, and not at one spot."""
    inner = (unexplained[0] * shown)[_RIM:-_RIM, _RIM:-_RIM]
    return bool(inner.max() < _ONE_SPOT * np.percentile(inner, 95))


def by_detail(listed: list[Listed], view: Picture, spot: Array) -> list[tuple[float, Listed]]:
    """The likeliest few, each with its correlation with the view round that spot."""
    reach = _HALF + _SHIFT
    x, y = np.clip(spot * FACE, reach, np.subtract(FACE, reach)).astype(int).tolist()
    detail = _smoothed(view[y - _HALF : y + _HALF, x - _HALF : x + _HALF])

    def likeness(one: Listed) -> float:
        face = np.rot90(one.face.picture, -one.quarters)
        face = np.asarray(cv2.resize(np.ascontiguousarray(face), FACE), np.uint8) if one.quarters % 2 else face
        around = _smoothed(np.ascontiguousarray(face[y - reach : y + reach, x - reach : x + reach]))
        return float(cv2.matchTemplate(around, detail, cv2.TM_CCOEFF_NORMED).max())

    ranked = [(likeness(one), one) for one in listed]
    return sorted(ranked, key=lambda each: -each[1].nearness - _WEIGHT * each[0])[:_KEPT]


def _smoothed(part: Picture) -> Array:
    """So that a sharp teaching picture has no edge over a soft one."""
    return cv2.GaussianBlur(grey(part).astype(np.float32), (5, 5), 0.8)
