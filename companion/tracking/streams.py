"""A camera's frame, which may come as two streams: a small one to follow motion on, and a full one to read crops of."""

from typing import Protocol

import numpy as np

from companion.tracking.change import downscaled
from companion.vision.readings import Picture

PREVIEW_SIDE = 640  # Pixels along the longer side, at which a die still shows its shape.


class TwoStreams(Protocol):
    """A frame whose full picture is fetched only where it is sliced. It never changes."""

    @property
    def shape(self) -> tuple[int, ...]:
        """Of the full picture."""

    @property
    def preview(self) -> Picture:
        """All of it, small but no smaller than `PREVIEW_SIDE`."""

    def __getitem__(self, region: tuple[slice, slice], /) -> Picture: ...


Frame = Picture | TwoStreams


def whole(frame: Frame) -> Picture:
    """The full picture. It may take tens of megabytes and a tenth of a second, so it is not for every frame."""
    return frame[:, :]


def cheapest(frame: Frame) -> Picture:
    """All of it, at whatever size is already at hand."""
    return frame if isinstance(frame, np.ndarray) else frame.preview


def reduced(frame: Frame, side: int = PREVIEW_SIDE) -> Picture:
    """All of it, with at most so many pixels along its longer side. It does not touch a full stream."""
    return downscaled(cheapest(frame), side)
