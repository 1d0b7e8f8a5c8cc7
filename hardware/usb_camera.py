"""A webcam, through OpenCV."""

import fcntl
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from hardware.errors import Cause, DeviceError
from hardware.live import PREVIEW_WIDTH, LiveCamera, LiveFrame, Region, Size, mains_hertz
from hardware.recordings import Picture

VIDEO_DEVICES = Path("/sys/class/video4linux")
DEVICE_FILES = Path("/dev")
USUAL_SIZE = (1920, 1080)  # The driver picks the nearest that the camera has, and the zones are of that view.
SCALES = (2, 4 / 3)  # To the larger sizes that are asked for: 3840 × 2160 and 2560 × 1440.
MOTION_JPEG = cv2.VideoWriter.fourcc(*"MJPG")
MOST_TORN = 10  # Frames in a row that are no JPEG. Many webcams begin with a few.
SETTLING_FRAMES = 30
MANUAL_EXPOSURE, AUTO_EXPOSURE = 1, 3  # V4L2's MANUAL and APERTURE_PRIORITY, the two that webcams offer.
SET_CONTROL, POWER_LINE_FREQUENCY, MAINS = 0xC008561C, 0x980918, {50: 1, 60: 2}  # From linux/videodev2.h.
BRIGHTNESS_JUMP = 20  # Of 255.
_REDUCTIONS = ((4, cv2.IMREAD_REDUCED_COLOR_4), (2, cv2.IMREAD_REDUCED_COLOR_2))


def usb_cameras() -> list[int]:
    """Device numbers. A Pi's codecs are video devices too, and each webcam has a second one for metadata."""
    numbers = []
    for device in VIDEO_DEVICES.glob("video*"):
        try:
            if (device / "device/driver").resolve().name == "uvcvideo" and int((device / "index").read_text()) == 0:
                numbers.append(int(device.name.removeprefix("video")))
        except OSError:  # Unplugged as we looked.
            continue
    return sorted(numbers)


class _Frame(LiveFrame):
    """A frame whose full picture is made when it is first asked for."""

    def __init__(self, size: Size, preview: Picture, full: Callable[[], Picture]) -> None:
        super().__init__(size, preview)
        self._full = cache(full)

    def __getitem__(self, region: Region, /) -> Picture:
        return self._full()[region]


class UsbCamera(LiveCamera):
    """A webcam."""

    def __init__(self, number: int) -> None:
        self._number = number
        self._on_linux = sys.platform == "linux"
        if self._on_linux and not (VIDEO_DEVICES / f"video{number}").exists():  # OpenCV would log a warning each time.
            raise DeviceError(Cause.MISSING, number)
        self._capture = cv2.VideoCapture(number, cv2.CAP_V4L2 if self._on_linux else cv2.CAP_ANY)
        if not self._capture.isOpened():
            raise DeviceError(Cause.MISSING, number)
        # USB 2 carries full-size frames at a useful rate only when they are compressed.
        self._capture.set(cv2.CAP_PROP_FOURCC, MOTION_JPEG)
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)  # A queue would hand us the past.
        width, height = usual = self._nearest(USUAL_SIZE)
        larger = {self._nearest((round(width * scale), round(height * scale))) for scale in SCALES}
        # A size of another shape shows another part of the table.
        alike = {size for size in larger if size > usual and abs(size[0] * height - size[1] * width) <= size[0]}
        super().__init__(sorted({usual, *alike}, reverse=True))
        self._start()
        self.unlock()  # A webcam remembers the last program's settings.
        self._tell_mains()

    def read(self) -> LiveFrame:
        for _try in range(MOST_TORN):
            found, data = self._capture.read()
            if not found:
                break
            if (frame := _frame_of(np.asarray(data, np.uint8), self.size)) is not None:
                return frame
        raise DeviceError(Cause.MISSING, self._number)

    def lock(self) -> bool:
        self.unlock()
        self._skip(SETTLING_FRAMES)
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
        return self.hold_exposure()

    def unlock(self) -> None:
        self.free_exposure()
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)

    def free_exposure(self) -> None:
        self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, AUTO_EXPOSURE)
        self._capture.set(cv2.CAP_PROP_AUTO_WB, 1)

    def hold_exposure(self) -> bool:
        before = self.read().preview.mean()
        self._capture.set(cv2.CAP_PROP_AUTO_WB, 0)
        if self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, MANUAL_EXPOSURE):
            # Some webcams jump to a stored exposure instead of keeping the one that they found.
            self._skip(SETTLING_FRAMES // 3)
            if abs(self.read().preview.mean() - before) <= BRIGHTNESS_JUMP:
                return True
            self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, AUTO_EXPOSURE)
            self._skip(SETTLING_FRAMES // 3)  # The jump is no change of light, so nobody is to see it.
        return False

    def close(self) -> None:
        self._capture.release()

    def _start(self) -> None:
        self._nearest(self.size)
        if self._on_linux and self._capture.get(cv2.CAP_PROP_FOURCC) == MOTION_JPEG:
            self._capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)  # V4L2 then hands over the JPEG itself.

    def _tell_mains(self) -> None:
        """Or bands roll over the picture. Logitech's go back to 60 Hz at each opening, and OpenCV cannot set it."""
        with suppress(OSError), (DEVICE_FILES / f"video{self._number}").open("rb", buffering=0) as device:
            fcntl.ioctl(device, SET_CONTROL, struct.pack("Ii", POWER_LINE_FREQUENCY, MAINS[mains_hertz()]))

    def _nearest(self, size: Size) -> Size:
        """Changes to the nearest size that the camera has."""
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
        return round(self._capture.get(cv2.CAP_PROP_FRAME_WIDTH)), round(self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT))

    def _skip(self, frames: int) -> None:
        for _frame in range(frames):
            self._capture.grab()


def _frame_of(data: Picture, size: Size) -> LiveFrame | None:
    """Of a picture, or of a JPEG's bytes, which are decoded small. None if they are torn."""
    if data.ndim == 3:
        return _Frame(data.shape[1::-1], data, lambda: data)
    reduction = next((flag for times, flag in _REDUCTIONS if size[0] >= times * PREVIEW_WIDTH), cv2.IMREAD_COLOR)
    preview = cv2.imdecode(data, reduction) if data.size else None
    if preview is None:
        return None
    return _Frame(
        size, np.asarray(preview, np.uint8), lambda: np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR), np.uint8)
    )
