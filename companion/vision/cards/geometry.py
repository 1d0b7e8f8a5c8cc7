"""Four-cornered shapes, clockwise from a face's top left, and the pictures within them."""

import math
from functools import lru_cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.readings import Picture

Array = NDArray[Any]
UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


def side_lengths(corners: Array) -> tuple[float, float]:
    """The width and the height."""
    a, b, c, d = corners.tolist()
    return (math.dist(a, b) + math.dist(c, d)) / 2, (math.dist(b, c) + math.dist(d, a)) / 2


def turned(corners: Array, quarters: int) -> Array:
    """The same shape, counted from a later corner."""
    return corners[(np.arange(4) + quarters) % 4]


def portrait(corners: Array) -> Array:
    width, height = side_lengths(corners)
    return turned(corners, -1) if width > height else corners


def upright(corners: Array) -> Array:
    """A portrait shape, counted from the short side that is uppermost, or leftmost if it lies sideways."""
    across, down = (corners[2:] - corners[:2]).sum(0)
    return corners if down + 0.4 * across > 0 else turned(corners, 2)


def corners_of(picture: Picture) -> Array:
    return portrait(UNIT_SQUARE * picture.shape[1::-1] - 0.5)


def area(corners: Array) -> float:
    return float(cv2.contourArea(np.asarray(corners, np.float32)))


def shared_area(a: Array, b: Array) -> float:
    return float(cv2.intersectConvexConvex(np.asarray(a, np.float32), np.asarray(b, np.float32))[0])


def is_convex(corners: Array) -> bool:
    return bool(np.isfinite(corners).all() and cv2.isContourConvex(corners.astype(np.float32)))


def from_square(corners: Array) -> Array:
    return cv2.getPerspectiveTransform(UNIT_SQUARE, corners.astype(np.float32))


def onto(corners: Array, size: tuple[int, int]) -> Array:
    """The homography that takes a shape to the pixels of a picture of that width and height."""
    return cv2.getPerspectiveTransform(corners.astype(np.float32), _edges(size))


@lru_cache(64)
def _edges(size: tuple[int, int]) -> Array:
    return (UNIT_SQUARE * size - 0.5).astype(np.float32)


def placed(shares: Array, corners: Array) -> Array:
    """Points that are given in shares of a shape's width and height, in the picture."""
    return np.asarray(cv2.perspectiveTransform(shares[None], from_square(corners))[0])


def grown(corners: Array, across: float, down: float) -> Array:
    """The corners moved outwards by shares of the width and of the height."""
    left, top, right, bottom = -across, -down, 1 + across, 1 + down
    return placed(np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float32), corners)


def carried(spot: Array, one: Array, other: Array) -> Array:
    """A spot in shares of one shape's width and height, in shares of the other's."""
    across = np.linalg.inv(from_square(other)) @ from_square(one)
    return np.asarray(cv2.perspectiveTransform(spot.reshape(1, 1, 2), across).ravel())


def straightened(
    picture: Picture, corners: Array, size: tuple[int, int], finest: int = 4, outside: int | None = None
) -> Picture:
    """The part within the corners. Each pixel is the mean of up to `finest` samples each way.

    Beyond the picture's edge is the grey `outside`, or else that edge drawn out.
    """
    times = min(max(round(math.dist(corners[0], corners[3]) / size[1] + 0.1), 1), finest)
    large = (size[0] * times, size[1] * times)
    border = cv2.BORDER_REPLICATE if outside is None else cv2.BORDER_CONSTANT
    face = cv2.warpPerspective(picture, onto(corners, large), large, borderMode=border, borderValue=(outside or 0,) * 3)
    return np.asarray(cv2.resize(face, size, interpolation=cv2.INTER_AREA) if times > 1 else face, np.uint8)


def shrunk(image: Array, size: tuple[int, int]) -> Array:
    """Averaged down to a size. OpenCV does that several times faster by a whole factor."""
    times = max(1, round(image.shape[0] / size[1] + 0.2))
    if times > 1:
        image = cv2.resize(image, (size[0] * times, size[1] * times))
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if times > 1 else cv2.INTER_LINEAR)
