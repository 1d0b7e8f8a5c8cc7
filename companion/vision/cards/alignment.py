"""Lays a taught face exactly over a card in view."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from companion.vision.cards.geometry import UNIT_SQUARE, Array, grown, is_convex, placed
from companion.vision.cards.pyramid import Pyramid

ROUGH, CLOSE = (32, 48), (64, 96)
RIM = 1 / 32  # Left out of a face on each side, since its edge against a dark table would outweigh the print.
_BEND = 4  # Pixels of a compared face. Bending any finer could turn one letter into another.
_FURTHEST = 0.3  # Of the card's size. A fit that strays further has lost the card.
_EYE3, _EYE8 = np.eye(3), np.eye(8)
_THIRDS = np.full(3, 1 / 3, np.float32)


@dataclass(frozen=True, slots=True)
class Fit:
    """Where a taught face lies in a picture."""

    corners: Array
    likeness: float  # The correlation of the two prints, up to 1.


@dataclass(frozen=True, slots=True)
class Stencil:
    """A taught face without its rim, ready to be aligned at one size."""

    shades: Array
    marks: Array  # As they are when all of it shows.

    @staticmethod
    def of(shades: Array, size: tuple[int, int]) -> "Stencil":
        shades = cv2.resize(shades, size, interpolation=cv2.INTER_AREA)
        return Stencil(np.rint(shades).astype(np.uint8), _marks(shades, None))


def grey(picture: Array) -> Array:
    """All channels count the same, so that yellow print on white is not lost."""
    return np.asarray(picture.reshape(-1, 3).astype(np.float32) @ _THIRDS).reshape(picture.shape[:2])


def align(picture: Pyramid, corners: Array, face: Stencil, shown: Array | None, steps: int, least: float) -> Fit:
    """Gauss-Newton steps on a homography. Parts that disagree count for little.

    It gives up if the likeness is under `least` after the first step.
    """
    size = (face.marks.shape[1], len(face.marks))
    cover = None if shown is None else (shown, 1 / (_blurred(shown, 9) + 1e-3))
    wanted = face.marks if cover is None else _marks(face.shades.astype(np.float32), cover)
    slopes, strength = _slopes(wanted), cv2.norm(wanted)
    patch = grey(picture.cut(grown(corners, 0.25, 0.25), (size[0] * 3 // 2, size[1] * 3 // 2)))
    to_patch, from_pixels = _frames(size)
    warp, flags = _EYE3, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    for taken in range(steps):
        moved = cv2.warpPerspective(patch, to_patch @ warp @ from_pixels, size, None, flags, cv2.BORDER_REPLICATE)
        seen = _marks(moved, cover)
        likeness = float(np.vdot(seen, wanted)) / (cv2.norm(seen) * strength + 1e-6)
        if taken and likeness < least:
            break
        error = seen - wanted
        misfit = _blurred(error * error, 9)
        misfit *= 1 / (1.5 * cv2.mean(misfit)[0] + 0.01)
        weights = (1 / (1 + misfit * misfit)).ravel()
        if taken % 2 == 0:  # It changes little from one step to the next.
            curvature = (slopes * weights) @ slopes.T
            # Where the print leaves the fit open, the outline holds it.
            stiffness = 2e-3 * float(curvature.trace()) / 8 + 1
            solver = 1.25 * cv2.invert(curvature + stiffness * _EYE8, flags=cv2.DECOMP_CHOLESKY)[1]
        pull = slopes @ (weights * error.ravel()) + stiffness * (warp / warp[2, 2] - _EYE3).ravel()[:8]
        step = [min(max(term, -0.1), 0.1) for term in (solver @ pull).tolist()]
        warp = warp @ cv2.invert(_EYE3 + np.array([*step, 0]).reshape(3, 3))[1]
        if max(map(abs, step)) * size[1] < 0.4:
            break
    square = cv2.perspectiveTransform(UNIT_SQUARE[None] - 0.5, warp) + 0.5
    fitted = placed(square[0], corners)
    if not (np.abs(square - UNIT_SQUARE).max() < _FURTHEST and is_convex(fitted)):
        return Fit(corners, 0)
    return Fit(fitted, likeness)


def unbent(view: Array, seen: Array, taught: Array) -> Array:
    """An aligned view, bent smoothly so that its marks, `seen`, lie on the `taught` ones. Lucas-Kanade flow."""

    def nearby(values: Array) -> Array:
        return cv2.GaussianBlur(values, (0, 0), _BEND)

    seen, taught = (cv2.GaussianBlur(marks, (0, 0), 1.2) for marks in (seen, taught))
    dx, dy = (cv2.Sobel(taught, cv2.CV_32F, *order, ksize=1, scale=0.5) for order in ((1, 0), (0, 1)))
    xx, xy, yy = nearby(dx * dx) + 0.01, nearby(dx * dy), nearby(dy * dy) + 0.01
    grid = np.indices(seen.shape, np.float32)[::-1].transpose(1, 2, 0)
    flow = np.zeros(grid.shape, np.float32)

    def moved(image: Array, by: Array, interpolation: int) -> Array:
        where = grid + by
        return cv2.remap(image, where[..., 0], where[..., 1], interpolation, borderMode=cv2.BORDER_REPLICATE)

    for _ in range(5):
        error = taught - moved(seen, flow, cv2.INTER_LINEAR)
        x, y = nearby(error * dx), nearby(error * dy)
        flow += np.dstack([yy * x - xy * y, xx * y - xy * x]) / (xx * yy - xy * xy)[..., None]
    return moved(view, nearby(flow), cv2.INTER_CUBIC)


def _blurred(image: Array, box: int) -> Array:
    return cv2.blur(image, (box, box), borderType=cv2.BORDER_REFLECT)


def _marks(face: Array, cover: tuple[Array, Array] | None) -> Array:
    """A grey face's print, of even strength whatever the light and the inks; 0 where it does not show.

    `cover` is how much shows of each pixel, and 1 over how much shows nearby.
    """
    sharp = cv2.GaussianBlur(face, (5, 5), 0.7, borderType=cv2.BORDER_REFLECT)
    if cover is None:
        marks = sharp - _blurred(sharp, 9)
    else:
        shown, scale = cover
        marks = (sharp - _blurred(sharp * shown, 9) * scale) * shown
    energy = _blurred(marks * marks, 19)
    floor = 0.2 * float(np.vdot(energy, energy)) / (cv2.sumElems(energy)[0] + 1) + 1
    return np.asarray(marks / np.sqrt(energy + floor))


def _slopes(marks: Array) -> Array:
    """8 × pixels: how the marks change with each term of a small change of perspective."""
    height, width = marks.shape
    (x, y), inner = _grid(width, height), _inner((width, height))
    dx = cv2.Sobel(marks, cv2.CV_32F, 1, 0, ksize=1, scale=width / 2).ravel() * inner
    dy = cv2.Sobel(marks, cv2.CV_32F, 0, 1, ksize=1, scale=height / 2).ravel() * inner
    outward = -(dx * x + dy * y)
    return np.array([dx * x, dx * y, dx, dy * x, dy * y, dy, outward * x, outward * y])


@cache
def _frames(size: tuple[int, int]) -> tuple[Array, Array]:
    """From a face's centred unit square to a patch half as large again, and from its pixels to that square."""
    to_pixels = np.array([[size[0], 0, (size[0] - 1) / 2], [0, size[1], (size[1] - 1) / 2], [0, 0, 1]])
    return to_pixels + np.array([[0, 0, size[0] / 4], [0, 0, size[1] / 4], [0, 0, 0]]), cv2.invert(to_pixels)[1]


@cache
def _grid(width: int, height: int) -> tuple[Array, Array]:
    y, x = np.mgrid[:height, :width].reshape(2, -1).astype(np.float32) + 0.5
    return x / width - 0.5, y / height - 0.5


@cache
def _inner(size: tuple[int, int]) -> Array:
    """A face's outermost pixels are mixed with whatever lay beside the card."""
    rim = size[0] // 32
    return np.pad(np.ones((size[1] - 2 * rim, size[0] - 2 * rim), np.float32), rim).ravel()
