"""One frame, as the zones see it: straightened, and moved back to where the camera was aimed."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.core.snapshots import Corners
from companion.core.table import Point, Zone
from companion.tracking.straightening import Matrix, in_pixels, mapped
from companion.tracking.streams import Frame, reduced
from companion.vision.readings import Picture

Region = tuple[slice, slice]  # Rows and columns.

_MARGIN = 0.06  # Of the frame's shorter side: things may stick out of their zone by this much.


@dataclass(frozen=True)
class StraightenedFrame:
    """A frame with its warp. Only the parts that are asked for are ever warped."""

    frame: Frame
    raw_downscaled: Picture
    warp: Matrix | None  # From fractions of the frame to fractions of the straightened picture.
    shaky: bool = False  # The camera is held in a hand, or wobbles.

    @cached_property
    def downscaled(self) -> Picture:
        return self.straightened(self.raw_downscaled)

    @cached_property
    def medium(self) -> Picture:
        """A copy in which a die still shows its shape."""
        return self.straightened(reduced(self.frame)).copy()

    def straightened(self, small: Picture) -> Picture:
        return self._part(small, extent(small))

    @property
    def cell(self) -> float:
        """The side of a downscaled frame's cell, in pixels."""
        return float(max(self.frame.shape[:2]) / max(self.raw_downscaled.shape[:2]))

    def window(self, zone: Zone) -> Region:
        """The zone, with room for what sticks out of it."""
        return widened(zone.slices(self.frame.shape), round(_MARGIN * min(self.frame.shape[:2])), extent(self.frame))

    def point(self, x: float, y: float) -> Point:
        """A pixel's place, in fractions of the picture."""
        return float(x) / self.frame.shape[1], float(y) / self.frame.shape[0]

    def outline(self, corners: Corners) -> tuple[Point, ...]:
        return tuple(self.point(x, y) for x, y in corners)

    def crop(self, window: Region) -> Picture:
        return self._part(self.frame, window)

    def cut(self, corners: Corners) -> Picture:
        """What lies within these corners, as an upright rectangle."""
        width, height = (max(1, round(float(np.linalg.norm(corners[at] - corners[0])))) for at in (1, 3))
        square = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5
        onto: Matrix = np.asarray(cv2.getPerspectiveTransform(corners, square), np.float64)
        if self.warp is not None:
            onto = onto @ in_pixels(self.warp, self.frame.shape)
        return _warped(self.frame, onto, (width, height))

    def jumped(self, part: Picture, zone: Zone, jump: Matrix) -> Picture:
        """A zone's part of an earlier downscaled frame, after a homography between fractions of the picture."""
        rows, columns = zone.slices(self.raw_downscaled.shape)
        out = np.array([[1, 0, columns.start], [0, 1, rows.start], [0, 0, 1]])
        move = np.linalg.inv(out) @ in_pixels(jump, self.raw_downscaled.shape) @ out
        return np.asarray(cv2.warpPerspective(part, move, part.shape[1::-1], borderMode=cv2.BORDER_REPLICATE), np.uint8)

    def _part(self, picture: Frame, window: Region) -> Picture:
        if self.warp is None:
            return np.ascontiguousarray(picture[window])
        rows, columns = window
        onto = np.array([[1, 0, -columns.start], [0, 1, -rows.start], [0, 0, 1]]) @ in_pixels(self.warp, picture.shape)
        return _warped(picture, onto, (columns.stop - columns.start, rows.stop - rows.start))


def _warped(frame: Frame, onto: Matrix, size: tuple[int, int]) -> Picture:
    """A picture of that width and height. Only the part of the frame that shows in it is fetched."""
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
    source = mapped(corners, np.asarray(np.linalg.pinv(onto), np.float64))
    (left, top), (right, bottom) = source.min(0).astype(int).tolist(), source.max(0).astype(int).tolist()
    rows, columns = widened((slice(top, bottom), slice(left, right)), 2, extent(frame))
    onto = onto @ np.array([[1, 0, columns.start], [0, 1, rows.start], [0, 0, 1]])
    return np.asarray(cv2.warpPerspective(frame[rows, columns], onto, size, borderMode=cv2.BORDER_REPLICATE), np.uint8)


def extent(picture: Frame) -> Region:
    return slice(0, picture.shape[0]), slice(0, picture.shape[1])


def widened(region: Region, margin: int, limits: Region) -> Region:
    """With a margin all round, as far as the limits go. It is never empty."""
    return within(region[0], margin, limits[0]), within(region[1], margin, limits[1])


def within(span: slice, margin: int, limits: slice) -> slice:
    start = min(max(span.start - margin, limits.start), limits.stop - 1)
    return slice(start, max(min(span.stop + margin, limits.stop), start + 1))
