"""Four-cornered shapes, clockwise from a face's top left, and the pictures within them."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.readings import Picture

Array = NDArray[Any]
UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


def length_of(vectors: Array) -> Array:
    return np.asarray(np.hypot(vectors[..., 0], vectors[..., 1]))


def axes(edges: Array) -> tuple[Array, Array, Array]:
    """Each edge's length, direction and normal."""
    run = edges[..., 1, :] - edges[..., 0, :]
    length = np.maximum(length_of(run), 1e-3)
    along = run / length[..., None]
    return length, along, along[..., ::-1] * np.array([-1, 1], np.float32)


def side_lengths(corners: Array) -> tuple[Array, Array]:
    """Widths and heights."""
    sides = length_of(corners.take((1, 2, 3, 0), -2) - corners)
    return (sides[..., 0] + sides[..., 2]) / 2, (sides[..., 1] + sides[..., 3]) / 2


def corners_of(picture: Picture) -> Array:
    height, width = picture.shape[:2]
    return np.roll(UNIT_SQUARE * (width, height) - 0.5, int(width > height), 0)


def area(corners: Array) -> float:
    return float(cv2.contourArea(corners.astype(np.float32)))


def shared_area(a: Array, b: Array) -> float:
    return float(cv2.intersectConvexConvex(a.astype(np.float32), b.astype(np.float32))[0])


def centred_in(rectangles: Array, corners: Array) -> Array:
    """For each rectangle, whether its centre lies within the corners."""
    sides = corners[[1, 2, 3, 0]] - corners
    inward = sides[:, ::-1] * (-1, 1)
    centres = (rectangles[:, 0] + rectangles[:, 2]) / 2
    return np.asarray((centres @ inward.T > (corners * inward).sum(1)).all(1))


def from_square(corners: Array) -> Array:
    return cv2.getPerspectiveTransform(UNIT_SQUARE, corners.astype(np.float32))


def grown(corners: Array, across: float, down: float) -> Array:
    """The corners moved outwards by shares of the width and of the height."""
    square = (UNIT_SQUARE - 0.5) * (1 + 2 * across, 1 + 2 * down) + 0.5
    return np.asarray(cv2.perspectiveTransform(square[None], from_square(corners))[0])


def straightened(picture: Picture, corners: Array, size: tuple[int, int], finest: int = 4) -> Picture:
    """The part within the corners. Each pixel is the mean of up to `finest` samples each way."""
    times = min(max(round(math.dist(corners[0], corners[3]) / size[1] + 0.1), 1), finest)
    large = (size[0] * times, size[1] * times)
    onto = cv2.getPerspectiveTransform(corners.astype(np.float32), (UNIT_SQUARE * large - 0.5).astype(np.float32))
    face = cv2.warpPerspective(picture, onto, large, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(face, size, interpolation=cv2.INTER_AREA) if times > 1 else face, np.uint8)


def shrunk(image: Array, size: tuple[int, int]) -> Array:
    """Averaged down to a size. OpenCV does that several times faster by a whole factor."""
    times = max(1, round(image.shape[0] / size[1] + 0.2))
    if times > 1:
        image = cv2.resize(image, (size[0] * times, size[1] * times))
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if times > 1 else cv2.INTER_LINEAR)
