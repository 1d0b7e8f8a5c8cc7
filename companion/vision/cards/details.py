"""Ranks the faces of one layout by the spot where they differ, which is too small to count in a whole sketch."""

from collections import defaultdict
from statistics import fmean

import cv2
import numpy as np

from companion.vision.cards.geometry import Array, carried, corners_of, onto
from companion.vision.cards.judge import FACE, FEATURES
from companion.vision.cards.shortlist import Listed, fine_print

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


class DetailRanker:
    """Compares an aligned view with many faces, at each spot where one of them was found to differ from it."""

    def __init__(self, marks: Array) -> None:
        self._marks = marks
        self._correlations: defaultdict[Listed, list[float]] = defaultdict(list)

    def ranked(self, listed: list[Listed], spot: Array) -> list[Listed]:
        """The likeliest few, once this spot is taken in too."""
        for way in {(one.quarters, one.border) for one in listed}:
            alike = [one for one in listed if (one.quarters, one.border) == way]
            for one, correlation in zip(alike, self._at(spot, alike), strict=True):
                self._correlations[one].append(correlation)
        return sorted(listed, key=lambda one: -one.nearness - _WEIGHT * self.likeness(one))[:_KEPT]

    def likeness(self, one: Listed) -> float:
        """Of a ranked face, up to 1."""
        return fmean(self._correlations[one])

    def _at(self, spot: Array, alike: list[Listed]) -> list[float]:
        view = corners_of(self._marks)
        laid = alike[0].within(view)
        reach = _HALF + _SHIFT
        x, y = np.clip(carried(spot, view, laid) * FACE, reach, np.subtract(FACE, reach)).astype(int).tolist()
        to_detail = np.array([(1, 0, _HALF - x), (0, 1, _HALF - y), (0, 0, 1)]) @ onto(laid, FACE)
        detail = fine_print(cv2.warpPerspective(self._marks, to_detail, (2 * _HALF,) * 2)).astype(np.float32)
        strip = np.concatenate([one.face.fine_print[y - reach : y + reach, x - reach : x + reach] for one in alike])
        found = cv2.matchTemplate(strip.astype(np.float32), detail, cv2.TM_CCOEFF_NORMED).max(1)
        return list(np.resize(found, (len(alike), 2 * reach))[:, : 2 * _SHIFT + 1].max(1).tolist())
