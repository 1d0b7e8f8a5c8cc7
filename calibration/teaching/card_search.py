"""Finds a tableful of untaught cards, knowing that they are of one size."""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.advice import height_of
from companion.vision.cards.outlines import Outline, find_cards
from companion.vision.readings import Picture

_GLANCE = 32, 48  # A face's size while it is compared.
_BARE = 4.0  # Levels, from one cell of a glance to the next. An empty square has less, and a card with one word more.
_COPY = 0.93  # The correlation of two glances at one picture. Magicians in the same pose stay below it.


def spread_cards(picture: Picture) -> list[Outline]:
    """The cards that show whole, without the lid, the rule sheet and the like. Of two sizes, the smaller stays."""
    cards = [card for card in find_cards(picture) if card.is_whole]
    heights = sorted(map(height_of, cards))
    usual = heights[(len(heights) - 1) // 2] if heights else 0
    return [card for card in cards if 0.72 * usual < height_of(card) < 1.38 * usual]


def oddness(cards: Sequence[Outline]) -> list[float]:
    """For each, how unlike it is to one of a set of different cards: by being bare, a copy, or of another size.

    The squares and the face-down cards on a board are all of those.
    """
    glances = [cv2.resize(card.face, _GLANCE, interpolation=cv2.INTER_AREA)[5:-5, 4:-4] for card in cards]
    greys = [np.asarray(one.mean(2), np.float32) for one in glances]
    sizes, found = np.log([height_of(card) for card in cards]), []
    for at, grey in enumerate(greys):
        detail = sum(float(np.abs(np.diff(grey, axis=axis)).mean()) for axis in (0, 1))
        copies = sum(_likeness(grey, other) > _COPY for other in (*greys[:at], *greys[at + 1 :]))
        others = int((np.abs(sizes - sizes[at]) > 0.06).sum())
        found.append(2 * max(0.0, 1 - detail / _BARE) + min(copies, 2) / 2 + others / len(cards))
    return found


def _likeness(one: cv2.typing.MatLike, other: cv2.typing.MatLike) -> float:
    ways = (other, cv2.rotate(other, cv2.ROTATE_180))
    return max(abs(float(cv2.matchTemplate(one, way, cv2.TM_CCOEFF_NORMED)[0, 0])) for way in ways)
