"""How the camera has moved between two small grey pictures of one table."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.tracking.straightening import Matrix
from companion.vision.readings import Picture

Floats = NDArray[np.float32]

_SQUARES = (8, 5)
_FAINT = 0.004  # Detail, as a share of the brightness, that noise alone does not reach.
_ALIKE = 0.72
_IN_PLACE = 0.85  # Planks or stripes that have moved along themselves are less alike than this.
_PATTERNED = 0.75  # Of the squares. A plainer table that looks different may simply have been cleared.


class Bump(NamedTuple):
    """How the camera has moved, or that the table cannot be found."""

    back: Matrix | None = None  # From fractions of the later picture to those of the earlier. None if it did not move.
    astray: bool = False  # The table has a pattern, and it is nowhere to be found.


def bump_between(before: Picture, after: Picture) -> Bump:
    old, new = _detail(before), _detail(after)
    marked = _squares(old * old) > _FAINT**2
    if not _spans(marked):
        return Bump()
    # Faint grain counts as much as bold print, since the cards come and go and the table stays.
    old, new = np.tanh(old / (4 * _FAINT)), np.tanh(new / (4 * _FAINT))
    still = _likeness(old, new, np.eye(2, 3, dtype=np.float32))
    if _spans(marked & (still > _IN_PLACE)):  # An arm hides a part of the table, but a bump moves all of it.
        return Bump()
    best, to_beat = None, still[marked].mean() + 0.1
    for guess in _guesses(old, new):
        try:
            fitted = cv2.findTransformECC(
                old, new, guess, cv2.MOTION_AFFINE, (3, 40, 1e-4), np.ones(old.shape, np.uint8), 3
            )[1]
        except cv2.error:  # It found no likeness at all.
            continue
        likeness = _likeness(old, new, fitted)
        agree = marked & (likeness > _ALIKE)
        better = agree & (likeness > still + 0.15)
        if likeness[marked].mean() > to_beat and _spans(better) and agree.sum() > 0.4 * marked.sum():
            best, to_beat = fitted, likeness[marked].mean()
    if best is None:
        return Bump(astray=bool(marked.mean() >= _PATTERNED and (still > _ALIKE).mean() < 0.15))
    to_pixels = np.array([[old.shape[1], 0, -0.5], [0, old.shape[0], -0.5], [0, 0, 1]])
    return Bump(np.linalg.inv(np.vstack([best, (0, 0, 1)]) @ to_pixels) @ to_pixels)


def _detail(grey: Picture) -> Floats:
    shades = cv2.GaussianBlur(np.log(grey.astype(np.float32) + 20), (0, 0), 0.9)
    return np.asarray(shades - cv2.GaussianBlur(shades, (0, 0), 3.5), np.float32)


def _squares(values: cv2.typing.MatLike) -> Floats:
    return np.asarray(cv2.resize(values, _SQUARES, interpolation=cv2.INTER_AREA), np.float32)


def _spans(squares: NDArray[np.bool_]) -> bool:
    """Whether they cover more than a card or a row, which may have been pushed along as a whole."""
    return bool(squares.sum() >= 8 and squares.any(0).sum() >= 4 and squares.any(1).sum() >= 3)


def _likeness(old: Floats, new: Floats, move: cv2.typing.MatLike) -> Floats:
    back = cv2.warpAffine(new, move, old.shape[::-1], flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    return np.asarray(_squares(old * back) / np.sqrt(_squares(old * old) * _squares(back * back) + 1e-6), np.float32)


def _guesses(old: Floats, new: Floats) -> Iterator[Floats]:
    """For each of a few turns, the shift that fits best. Only the likeliest two are given."""
    height, width = old.shape
    found, spectrum = [], cv2.dft(new)
    for degrees in (0, -2, 2, -4, 4, -6, 6, -9, 9):
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
        # Plain correlation: phase correlation would lock on to the sensor's own noise, which does not move.
        product = cv2.mulSpectrums(spectrum, cv2.dft(cv2.warpAffine(old, turn, (width, height))), 0, conjB=True)
        _least, strength, _worst, peak = cv2.minMaxLoc(cv2.idft(product, flags=cv2.DFT_REAL_OUTPUT))
        turn[:, 2] += [(at + side // 2) % side - side // 2 for at, side in zip(peak, (width, height), strict=True)]
        found.append((strength, turn.astype(np.float32)))
    yield from (turn for _strength, turn in sorted(found, key=lambda one: -one[0])[:2])
