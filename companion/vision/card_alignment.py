"""Laying a taught face exactly over a card in view."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from companion.vision.card_geometry import UNIT_SQUARE, Array, from_square, grown, shrunk, side_lengths, straightened
from companion.vision.readings import Picture

ROUGH, CLOSE = (28, 42), (64, 96)
_EYE3, _EYE9 = np.eye(3), np.eye(9)


@dataclass(frozen=True, slots=True)
class Fit:
    corners: Array
    likeness: float  # The correlation of the two prints, up to 1.
    misfit: Array  # Over the face: near 0 where they agree, near 1 or more where they do not.


def grey(picture: Array) -> Array:
    """All channels count the same, so that yellow print on white is not lost."""
    blue, green, red = cv2.split(picture)
    return cv2.addWeighted(cv2.addWeighted(blue, 0.5, red, 0.5, 0), 2 / 3, green, 1 / 3, 0)


def blurred(image: Array, sigma: float) -> Array:
    """A Gaussian blur, or for a wide one two box blurs, which cost far less."""
    if sigma < 2:
        return cv2.GaussianBlur(image, (2 * int(2.5 * sigma + 0.7) + 1,) * 2, sigma, borderType=cv2.BORDER_REFLECT)
    box = (2 * round(1.2 * sigma - 0.4) + 1,) * 2
    return cv2.blur(cv2.blur(image, box, borderType=cv2.BORDER_REFLECT), box, borderType=cv2.BORDER_REFLECT)


def print_of(face: Array, sigma: float, shown: Array | None = None) -> Array:
    """A grey face's marks, of even strength whatever the light and the inks; 0 where it is not `shown`."""
    sharp = blurred(face.astype(np.float32), 0.7)
    if shown is None:
        marks = sharp - blurred(sharp, sigma)
    else:
        marks = (sharp - blurred(sharp * shown, sigma) / (blurred(shown, sigma) + 1e-3)) * shown
    energy = blurred(marks * marks, 2 * sigma)
    return np.asarray(
        marks / np.sqrt(energy + (0.2 * float(np.vdot(energy, energy)) / (cv2.sumElems(energy)[0] + 1) + 1))
    )


def tangents(marks: Array) -> Array:
    """8 × pixels: how the marks change with each term of a small change of perspective."""
    height, width = marks.shape
    x, y = _grid(width, height)
    dx = cv2.Sobel(marks, cv2.CV_32F, 1, 0, ksize=1, scale=width / 2).ravel()
    dy = cv2.Sobel(marks, cv2.CV_32F, 0, 1, ksize=1, scale=height / 2).ravel()
    outward = -(dx * x + dy * y)
    return np.array([dx * x, dx * y, dx, dy * x, dy * y, dy, outward * x, outward * y])


def shown_part(corners: Array, covers: Sequence[Array], size: tuple[int, int]) -> Array | None:
    """1 where the face is under none of the covers, or None if it all is."""
    if not covers:
        return None
    shown = np.ones(size[::-1], np.uint8)
    onto = np.linalg.inv(from_square(corners))
    for cover in covers:
        _, shared = cv2.intersectConvexConvex(grown(corners, 0.1, 0.1).astype(np.float32), cover.astype(np.float32))
        if shared is not None and len(shared) > 2:
            spot = cv2.perspectiveTransform(shared.reshape(1, -1, 2), onto)[0] * size - 0.5
            cv2.fillConvexPoly(shown, np.rint(spot).astype(np.int32), 0)
    return None if shown.all() else shown.astype(np.float32)


def align(
    picture: Picture, corners: Array, face: Array, size: tuple[int, int], covers: Sequence[Array] = (), steps: int = 8
) -> Fit:
    """Gauss-Newton steps on a homography between two grey pictures. Parts that disagree count for little."""
    sigma = 2.0 if size == ROUGH else 2.5
    shown = shown_part(corners, covers, size)
    wanted = print_of(shrunk(face, size), sigma, shown)
    slopes = tangents(wanted)
    if size != ROUGH:  # The view's outermost pixels are mixed with what lies beyond them, and the face's are not.
        slopes *= _inner(size)
    around = grown(corners, 0.25, 0.25)
    patch = straightened(picture, around, (size[0] * 3 // 2, size[1] * 3 // 2)).astype(np.float32)
    to_pixels = np.array([[size[0], 0, (size[0] - 1) / 2], [0, size[1], (size[1] - 1) / 2], [0, 0, 1]])
    to_patch = to_pixels + np.array([[0, 0, size[0] / 4], [0, 0, size[1] / 4], [0, 0, 0]])
    from_pixels = cv2.invert(to_pixels)[1]
    warp = np.eye(3)
    for _ in range(steps):
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        moved = cv2.warpPerspective(patch, to_patch @ warp @ from_pixels, size, None, flags, cv2.BORDER_REPLICATE)
        seen = print_of(moved, sigma, shown)
        error = seen - wanted
        misfit = blurred(error * error, sigma)
        weighted = slopes / (1 + np.square(misfit / (1.5 * cv2.mean(misfit)[0] + 0.01))).ravel()
        curvature = weighted @ slopes.T
        stiffness = 2e-3 * curvature.trace() / 8 + 1  # Where the print leaves the fit open, the outline holds it.
        pull = weighted @ error.ravel() + stiffness * (warp / warp[2, 2] - _EYE3).ravel()[:8]
        step = cv2.solve(curvature + stiffness * _EYE9[:8, :8], pull[:, None], flags=cv2.DECOMP_CHOLESKY)[1]
        step = (1.25 * step).clip(-0.1, 0.1)
        warp = warp @ cv2.invert(_EYE3 + (_EYE9[:, :8] @ step).reshape(3, 3))[1]
        if np.abs(step).max() * size[1] < 0.3:
            break
    square = cv2.perspectiveTransform(UNIT_SQUARE[None] - 0.5, warp) + 0.5
    fitted = cv2.perspectiveTransform(square, from_square(corners))[0]
    if not np.abs(square - UNIT_SQUARE).max() < 0.25 or min(side_lengths(fitted)) < 8:
        return Fit(corners, 0, misfit)
    return Fit(fitted, float(np.vdot(seen, wanted) / (np.linalg.norm(seen) * np.linalg.norm(wanted) + 1e-6)), misfit)


@cache
def _grid(width: int, height: int) -> tuple[Array, Array]:
    y, x = np.mgrid[:height, :width].reshape(2, -1).astype(np.float32) + 0.5
    return x / width - 0.5, y / height - 0.5


@cache
def _inner(size: tuple[int, int]) -> Array:
    return np.pad(np.ones((size[1] - 4, size[0] - 4), np.float32), 2).ravel()
