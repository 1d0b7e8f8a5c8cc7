"""What a real camera has and a file has not: two streams, several sizes, and an exposure."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from hardware.errors import DeviceError
from hardware.recordings import Picture

Size = tuple[int, int]  # Width and height.
Region = tuple[slice, slice]  # Rows and columns.

PREVIEW_WIDTH = 640  # Pixels. 128 divides it, so a Pi's small stream has no padding.
LEAST_RATE = 7  # Frames a second. With fewer, a die is not seen thrice before a quick hand has taken it.
MOST_FETCH = 0.25  # Seconds to fetch a whole full picture: half of what reading a card may take.
_TRIAL_FRAMES = 10


def mains_hertz() -> int:
    """By the time zone: 60 in North America and the north of South America, and 50 as in most other places."""
    return 60 if time.timezone >= 3.5 * 3600 else 50


class LiveFrame(ABC):
    """One frame: a small picture of all of it, and a full one that is fetched only where it is sliced."""

    def __init__(self, size: Size, preview: Picture) -> None:
        self.shape: tuple[int, ...] = (size[1], size[0], 3)
        self.preview = preview

    @abstractmethod
    def __getitem__(self, region: Region, /) -> Picture:
        """That part of the full picture, in BGR. Not to be drawn on. Any thread may ask, at any time."""


Frame = Picture | LiveFrame


class LiveCamera(ABC):
    """A real camera. It opens at its largest size. All its sizes show the same view, so that zones fit each."""

    def __init__(self, sizes: list[Size]) -> None:
        self.sizes = sizes  # The largest first.
        self.size = sizes[0]

    def step_down(self) -> bool:
        """Changes to the next smaller size. False if there is none."""
        if self.size == self.sizes[-1]:
            return False
        self.size = self.sizes[self.sizes.index(self.size) + 1]
        self._start()
        return True

    @abstractmethod
    def _start(self) -> None:
        """Has frames come at `size`."""

    @abstractmethod
    def read(self) -> LiveFrame: ...

    @abstractmethod
    def free_exposure(self) -> None:
        """Lets exposure and white balance follow the light. The focus stays as it is."""

    @abstractmethod
    def hold_exposure(self) -> bool:
        """Holds exposure and white balance where they are. False if the exposure may drift."""


def choose_size(camera: LiveCamera, earlier: Size | None, clock: Callable[[], float] = time.monotonic) -> None:
    """Steps down to the largest size that keeps up. Raises `DeviceError` if even that one sends nothing.

    An `earlier` choice stands, since a new size starts the tracking anew.
    """
    while camera.size != camera.sizes[-1]:
        with suppress(DeviceError):  # A cable may be too slow for a size to come at all.
            if (camera.size == earlier) if earlier in camera.sizes else _keeps_up(camera, clock):
                return
        camera.step_down()
    camera.read()


def _keeps_up(camera: LiveCamera, clock: Callable[[], float]) -> bool:
    """By the clock, so that the sensor, the cable and this machine all count."""
    camera.read()  # The first frame waits for the stream to start.
    deadline = clock() + _TRIAL_FRAMES / LEAST_RATE
    for _frame in range(_TRIAL_FRAMES):
        frame = camera.read()
        if clock() > deadline:
            return False
    deadline = clock() + MOST_FETCH
    frame[:, :]
    return clock() <= deadline
