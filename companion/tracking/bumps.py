"""How the camera has moved between two small grey pictures of one table, whatever lies on it and in any light."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.tracking.straightening import Matrix
from companion.vision.readings import Picture

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

# Set on thumbnails of real and drawn tables, which were moved, relit and laid anew.
_SQUARES = (8, 5)
_COARSE = 100  # Pixels along the longer side.
_FAINT = 0.003  # Detail, as a share of the brightness, that noise alone does not reach.
_FAINT_POWER = 0.25  # Of a pattern that is that faint. A fainter square is never much like anything.
_PATTERNED = 0.6  # Of the squares. A plainer table that looks different may simply have other things on it.
_TURNS, _ZOOMS = (0, -2, 2, -4, 4, -6, 6, -8, 8), (1, 0.96, 1.04)  # Degrees, and times. More needs a new set-up.
# Correlations, of one square.
_ALIKE = 0.6
_IN_PLACE = 0.85  # Planks or stripes that have moved along themselves are less alike than this.
# The same, of the whole picture.
_CHANCE = 0.12  # Unrelated views reach this.
_BETTER = 0.15  # A move must fit by this much better than none.

_NO_MOVE = np.eye(2, 3, dtype=np.float32)


class Bump(NamedTuple):
    """How the camera has moved, or that the table cannot be found."""

    back: Matrix | None = None  # From fractions of the later picture to those of the earlier. None if it did not move.
    astray: bool = False  # Both pictures have a pattern, and it is not the same one.


def bump_between(before: Picture, after: Picture) -> Bump:
    (old, was_patterned), (new, is_patterned) = _pattern(before), _pattern(after)
    still = _likeness(old, new, _NO_MOVE)
    if _spans(still > _IN_PLACE):  # An arm hides a part of the table, but a bump moves all of it.
        return Bump()
    best, to_beat = None, max(still.mean(), 0) + _BETTER
    for fitted in _fits(before, after):
        likeness = _likeness(old, new, fitted)
        if likeness.mean() > to_beat and _spans(likeness > np.maximum(_ALIKE, still + _BETTER)) and _is_rigid(fitted):
            best, to_beat = fitted, likeness.mean()
    if best is None:
        return Bump(astray=was_patterned and is_patterned and bool(still.mean() < _CHANCE))
    to_pixels = np.array([[old.shape[1], 0, -0.5], [0, old.shape[0], -0.5], [0, 0, 1]])
    return Bump(np.linalg.inv(np.vstack([best, (0, 0, 1)]) @ to_pixels) @ to_pixels)


def _fits(before: Picture, after: Picture) -> Iterator[Floats]:
    """The likeliest moves. They are sought in coarse pictures, where a degree hardly matters, and then refined."""
    old, new = _pattern(before)[0], _pattern(after)[0]
    if max(before.shape) <= _COARSE:
        guesses = _guesses(old, new)
    else:
        smaller = (np.asarray(cv2.pyrDown(one), np.uint8) for one in (before, after))
        guesses = (move * np.array((1, 1, 2), np.float32) for move in _fits(*smaller))
    for guess in guesses:
        with suppress(cv2.error):  # It found no likeness at all.
            criteria, everywhere = (3, 40, 1e-4), np.ones(old.shape, np.uint8)
            fitted = cv2.findTransformECC(old, new, guess, cv2.MOTION_AFFINE, criteria, everywhere, 1)[1]
            yield np.asarray(fitted, np.float32)


def _pattern(grey: Picture) -> tuple[Floats, bool]:
    """The picture's detail, and whether most of it has some.

    Faint grain counts as much as bold print, since the cards come and go and the table stays.
    """
    shades = cv2.GaussianBlur(np.log(grey.astype(np.float32) + 20), (0, 0), 0.7)
    detail = shades - cv2.GaussianBlur(shades, (0, 0), 1.5)
    strength = np.sqrt(cv2.GaussianBlur(detail * detail, (0, 0), 1.5))
    patterned = _squares((strength > _FAINT).astype(np.float32)) > 0.8
    return np.asarray(detail / (strength + _FAINT), np.float32), bool(patterned.mean() >= _PATTERNED)


def _squares(values: cv2.typing.MatLike) -> Floats:
    return np.asarray(cv2.resize(values, _SQUARES, interpolation=cv2.INTER_AREA), np.float32)


def _spans(squares: Flags) -> bool:
    """Whether they cover more than a card or a row, which may have been pushed along as a whole."""
    return bool(squares.sum() >= 8 and squares.any(0).sum() >= 4 and squares.any(1).sum() >= 3)


def _is_rigid(move: cv2.typing.MatLike) -> bool:
    """Whether it keeps shapes, as a small move of a camera does. A fit to a few straight edges need not."""
    most, least = np.linalg.svd(move[:, :2], compute_uv=False)
    return bool(most < 1.06 * least)


def _likeness(old: Floats, new: Floats, move: cv2.typing.MatLike) -> Floats:
    back = cv2.warpAffine(new, move, old.shape[::-1], flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    power = np.sqrt(_squares(old * old) * _squares(back * back))
    return np.asarray(_squares(old * back) / np.maximum(power, _FAINT_POWER), np.float32)


def _guesses(old: Floats, new: Floats) -> Iterator[Floats]:
    """For each of a few turns and zooms, the shift that fits best. Only the likeliest two are given."""
    height, width = old.shape
    found, spectrum = [], cv2.dft(new)
    for degrees, zoom in product(_TURNS, _ZOOMS):
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, zoom)
        # Plain correlation: phase correlation would lock on to the sensor's own noise, which does not move.
        cross = cv2.mulSpectrums(spectrum, cv2.dft(cv2.warpAffine(old, turn, (width, height))), 0, conjB=True)
        _least, strength, _worst, peak = cv2.minMaxLoc(cv2.idft(cross, flags=cv2.DFT_REAL_OUTPUT))
        turn[:, 2] += [(at + side // 2) % side - side // 2 for at, side in zip(peak, (width, height), strict=True)]
        found.append((strength, turn.astype(np.float32)))
    yield from (turn for _strength, turn in sorted(found, key=lambda one: -one[0])[:2])
