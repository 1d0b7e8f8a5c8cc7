"""Cards that are spread on the table to be taught, in the order in which their owner reads them."""

from collections.abc import Sequence

import numpy as np

from calibration.advice import height_of
from companion.vision.cards.outlines import Outline


def in_reading_order(cards: Sequence[Outline]) -> list[Outline]:
    """Row by row from the left, with all faces the same way up, however the camera is turned.

    The cards' long sides say which way the rows run. They cannot say which end is the top: see `turned_round`.
    """
    if not cards:
        return []
    corners = np.array([card.corners for card in cards]) @ (1, 1j)
    ups = corners[:, 0] + corners[:, 1] - corners[:, 2] - corners[:, 3]
    up = np.exp(0.5j * np.angle(((ups / np.abs(ups)) ** 2).sum()))
    up *= 1 if up.imag + 0.6 * up.real < 0 else -1  # Undecided only at an angle at which nobody mounts a camera.
    places = corners.mean(1) * -1j / up  # Rightwards is real, and downwards imaginary.
    reach = 0.5 * np.median([height_of(card) for card in cards])
    rows: list[list[int]] = []
    for index in np.argsort(places.real):
        steps = [abs((places[index] - places[row[-1]]).imag) for row in rows]
        if steps and min(steps) < reach:
            rows[int(np.argmin(steps))].append(int(index))
        else:
            rows.append([int(index)])
    rows.sort(key=lambda row: places[row].imag.mean())
    return [cards[at] if (ups[at] / up).real > 0 else _upside_down(cards[at]) for row in rows for at in row]


def turned_round(cards: Sequence[Outline]) -> list[Outline]:
    """As someone on the other side of the table reads them."""
    return [_upside_down(card) for card in reversed(cards)]


def _upside_down(card: Outline) -> Outline:
    return Outline((*card.corners[2:], *card.corners[:2]), np.ascontiguousarray(card.face[::-1, ::-1]))
