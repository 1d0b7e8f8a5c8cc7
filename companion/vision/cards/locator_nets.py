"""The two networks that locate cards: one finds things that may be cards, and one outlines each exactly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from companion.vision.cards.geometry import (
    UNIT_SQUARE,
    Array,
    corners_of,
    grown,
    onto,
    placed,
    portrait,
    shared_area,
    upright,
)
from companion.vision.cards.pyramid import Pyramid
from companion.vision.network import Floats, network, sigmoid
from companion.vision.readings import Picture

OUTSIDE = 120  # The grey that both networks take for "beyond the picture's edge".
CELL = 8  # Both answer once for each square of this many pixels.
FOUND_SIZES = (32, 84)  # The long sides, in pixels, that the finder is trained to find.
USUAL_REACH = 32  # The finder gives half a diagonal as a logarithm of its ratio to this.
CROP = (96, 128)  # The outliner's picture.
CROP_MARGINS = (0.25, 0.25)  # Round the outline, in shares of its width and height.
_SAME_CARD = 0.3  # Cells whose centres are this near, in half diagonals, have found one card.


@dataclass(frozen=True, slots=True)
class Located:
    """Where a card lies, and the part of it that shows."""

    corners: Array  # Clockwise, from the left end of a short side.
    presence: float  # The probability that this is a card, from 0 to 1.
    cropped_at: Array  # The corners of `showing` in the picture.
    showing: Array  # A coarse map: 1 where the card shows.

    @staticmethod
    def filling(picture: Picture) -> "Located":
        """A card that is the whole picture."""
        return Located(corners_of(picture), 1, corners_of(picture), np.ones((48, 32), np.float32))

    def shown(self, corners: Array, size: tuple[int, int], beyond: float | None = None) -> Floats:
        """How much shows of each cell of a face that lies at these corners. Off the map that is `beyond`, if given."""
        rows, columns = self.showing.shape
        to_map = onto(self.cropped_at, (columns, rows))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        cells = to_map @ cv2.invert(onto(corners, size))[1]
        border = cv2.BORDER_REPLICATE if beyond is None else cv2.BORDER_CONSTANT
        return np.asarray(
            cv2.warpPerspective(self.showing, cells, size, None, flags, border, (beyond or 0,)), np.float32
        )

    def among(self, others: Sequence["Located"]) -> "Located":
        """The same, with nothing showing where a neighbour lies beside it.

        In a tidy row, a partly covered card passes for a narrower one until its print says otherwise.
        """
        near = [one.corners for one in others if one is not self and shared_area(one.corners, self.cropped_at)]
        return self._painted([*((corners, 0) for corners in near), (self.corners, 1)]) if near else self

    def under(self, other: "Located") -> "Located":
        """The same, with nothing showing where the other lies."""
        return self._painted([(other.corners, 0)])

    def _painted(self, shapes: list[tuple[Array, int]]) -> "Located":
        to_map, free = onto(self.cropped_at, CROP), np.ones(CROP[::-1], np.uint8)
        for corners, value in shapes:
            on_map = cv2.perspectiveTransform(corners[None].astype(np.float64), to_map)[0].clip(-500, 500)
            cv2.fillConvexPoly(free, np.rint(on_map).astype(np.int32), (value,))
        return replace(self, showing=cv2.blur(cv2.resize(self.showing, CROP) * free, (3, 3)))

    def share_within(self, corners: Array) -> float:
        """How much shows of a face that lies at these corners."""
        return float(cv2.mean(self.shown(corners, (8, 12)))[0])

    def share_shown(self) -> float:
        return self.share_within(self.corners)


def planes(picture: Picture) -> Array:
    levels = np.array(cv2.split(picture), np.float32)
    levels -= OUTSIDE
    levels *= 1 / 64
    return levels


def shape_code(corners: Array) -> Array:
    """Five numbers for the parallelogram nearest to a card, the same whichever corner is called the first."""
    one, other = (corners[:2] - corners[2:]) @ (0.5, 0.5j)
    reach = np.sqrt(abs(one * other))
    total, product = (one**2 + other**2) / reach**2, (one * other) ** 2 / reach**4
    return np.array([np.log(reach / USUAL_REACH), total.real, total.imag, product.real, product.imag])


def shape_of(centre: complex, code: Array) -> Array:
    """The inverse of `shape_code`: the squares of the half diagonals are the roots of a quadratic."""
    total, product = complex(*code[1:3]), np.exp(1j * np.arctan2(code[4], code[3]))
    one, other = np.sqrt((total + np.array([1, -1]) * np.sqrt(total**2 - 4 * product)) / 2)
    other *= 1 if (other * one.conjugate()).imag > 0 else -1
    points = centre + np.array([one, other, -one, -other]) * USUAL_REACH * np.exp(code[0])
    return portrait(np.column_stack([points.real, points.imag]))


class CardFinder:
    """Finds cards of FOUND_SIZES roughly, and some things that only resemble them."""

    def __init__(self, models: Path) -> None:
        self._net = network(models, "card_finder")

    def find(self, picture: Picture, least_probability: float) -> list[tuple[float, Array]]:
        """Odds and corners, the likeliest first. Each cell where a card shows votes for where all of it lies."""
        (cells,) = self._net(planes(picture))
        rows, columns = np.nonzero(cells[0] > np.log(least_probability / (1 - least_probability)))
        votes = cells[:, rows, columns].T
        weights, reach = 1 / (1 + np.exp(-votes[:, 0])), USUAL_REACH * np.exp(votes[:, 3].clip(-2, 2))
        centres = (columns + 1j * rows + 0.5 + 0.5j) * CELL - 0.5 - 0.5j + (votes[:, 1] + 1j * votes[:, 2]) * 2 * CELL
        found, free = [], np.ones(len(votes), bool)
        for index in np.argsort(-weights):
            if free[index]:
                apart = np.abs(centres - centres[index]) / reach[index] + 0.12 * np.abs(
                    votes[:, 4:] - votes[index, 4:]
                ).sum(1)
                say = weights**2 * (free & (apart < _SAME_CARD))
                say /= say.sum()
                found.append((float(weights[index]), shape_of(complex(say @ centres), say @ votes[:, 3:])))
                free &= apart > 1.3 * _SAME_CARD
        return found


def crop(picture: Pyramid, corners: Array) -> Floats:
    """The outliner's input: an outline with what lies round it, its contrast stretched."""
    cropped = picture.cut(grown(corners, *CROP_MARGINS), CROP, OUTSIDE)
    mean, deviation = cv2.meanStdDev(cropped[12:-12, 8:-8])
    levelled = np.subtract(cropped.transpose(2, 0, 1), mean.astype(np.float32)[:, None], dtype=np.float32, order="C")
    levelled *= np.float32(1 / (deviation.mean() + 10))
    return levelled


class Outliner:
    """Moves a rough outline onto the card's corners."""

    def __init__(self, models: Path) -> None:
        self._net = network(models, "card_outliner")

    def outline(self, picture: Pyramid, corners: Array) -> Located:
        presence, moves, showing = self._net(crop(picture, corners))
        square = UNIT_SQUARE + moves.clip(-0.3, 0.3)
        better = placed(square.astype(np.float64), corners)
        return Located(
            upright(portrait(better)),
            sigmoid(presence[0]),
            grown(corners, *CROP_MARGINS),
            0.5 + 0.5 * np.tanh(showing / 2),
        )
