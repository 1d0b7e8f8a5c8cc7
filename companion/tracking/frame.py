"""One frame, as the zones see it: straightened, and moved back to where the camera was aimed."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.tracking.straightening import Matrix, in_pixels
from companion.vision.readings import Picture

Region = tuple[slice, slice]  # Rows and columns.


@dataclass(frozen=True)
class StraightenedFrame:
    """A frame with its warp. Only the parts that are asked for are ever warped."""

    frame: Picture
    raw_downscaled: Picture
    warp: Matrix | None  # From fractions of the frame to fractions of the straightened picture.

    @cached_property
    def downscaled(self) -> Picture:
        return self.straightened(self.raw_downscaled)

    def straightened(self, small: Picture) -> Picture:
        return self._part(small, (slice(0, small.shape[0]), slice(0, small.shape[1])))

    @property
    def cell(self) -> float:
        """The side of a downscaled frame's cell, in pixels."""
        return float(max(self.frame.shape[:2]) / max(self.raw_downscaled.shape[:2]))

    def crop(self, window: Region) -> Picture:
        return self._part(self.frame, window)

    def _part(self, picture: Picture, window: Region) -> Picture:
        if self.warp is None:
            return np.ascontiguousarray(picture[window])
        rows, columns = window
        onto = np.array([[1, 0, -columns.start], [0, 1, -rows.start], [0, 0, 1]]) @ in_pixels(self.warp, picture.shape)
        size = (columns.stop - columns.start, rows.stop - rows.start)
        return np.asarray(cv2.warpPerspective(picture, onto, size, borderMode=cv2.BORDER_REPLICATE), np.uint8)
