"""A camera's frame as it would be from straight above."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.core.table import THUMBNAIL, Homography, Layout
from companion.vision.readings import Picture

Matrix = NDArray[np.float64]


def in_pixels(homography: Homography | Matrix, shape: tuple[int, ...]) -> Matrix:
    """A homography between fractions, as one between the pixels of a picture of that shape."""
    height, width = shape[:2]
    to_pixels = np.array([[width, 0, -0.5], [0, height, -0.5], [0, 0, 1]])
    return np.asarray(to_pixels @ np.reshape(homography, (3, 3)) @ np.linalg.inv(to_pixels), np.float64)


def mapped(points: NDArray[np.floating], homography: Matrix) -> Matrix:
    return np.asarray(cv2.perspectiveTransform(np.asarray(points, np.float64)[None], homography)[0], np.float64)


def straightened(frame: Picture, layout: Layout) -> Picture:
    """The frame as from straight above, at its own size."""
    if layout.straighten is None:
        return frame
    warp = in_pixels(layout.straighten, frame.shape)
    return np.asarray(cv2.warpPerspective(frame, warp, frame.shape[1::-1], borderMode=cv2.BORDER_REPLICATE), np.uint8)


def thumbnail(frame: Picture) -> Picture:
    small = cv2.resize(frame, THUMBNAIL, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), np.uint8)
