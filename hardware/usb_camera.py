"""A webcam, through OpenCV."""

import sys
from pathlib import Path

import cv2
import numpy as np

from hardware.errors import Cause, DeviceError
from hardware.recordings import Picture

VIDEO_DEVICES = Path("/sys/class/video4linux")
SIZE = (1920, 1080)  # The driver picks the nearest that the camera has.
SETTLING_FRAMES = 30
MANUAL_EXPOSURE, AUTO_EXPOSURE = 1, 3  # V4L2's MANUAL and APERTURE_PRIORITY, the two that webcams offer.
BRIGHTNESS_JUMP = 20  # Of 255.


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


class UsbCamera:
    """A webcam."""

    def __init__(self, number: int) -> None:
        self._number = number
        on_linux = sys.platform == "linux"
        if on_linux and not (VIDEO_DEVICES / f"video{number}").exists():  # OpenCV would log a warning at each try.
            raise DeviceError(Cause.MISSING, number)
        self._capture = cv2.VideoCapture(number, cv2.CAP_V4L2 if on_linux else cv2.CAP_ANY)
        if not self._capture.isOpened():
            raise DeviceError(Cause.MISSING, number)
        # USB 2 carries full-size frames at a useful rate only when they are compressed.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)  # A queue would hand us the past.
        self.unlock()  # A webcam remembers the last program's settings.

    def read(self) -> Picture:
        found, frame = self._capture.read()
        if not found:
            raise DeviceError(Cause.MISSING, self._number)
        return np.asarray(frame, np.uint8)

    def lock(self) -> bool:
        self.unlock()
        before = self._brightness_after(SETTLING_FRAMES)
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
        self._capture.set(cv2.CAP_PROP_AUTO_WB, 0)
        held = self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, MANUAL_EXPOSURE)
        # Some webcams jump to a stored exposure instead of keeping the one that they found.
        if held and abs(self._brightness_after(SETTLING_FRAMES // 3) - before) <= BRIGHTNESS_JUMP:
            return True
        self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, AUTO_EXPOSURE)
        return False

    def unlock(self) -> None:
        self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, AUTO_EXPOSURE)
        self._capture.set(cv2.CAP_PROP_AUTO_WB, 1)
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)

    def close(self) -> None:
        self._capture.release()

    def _brightness_after(self, frames: int) -> float:
        for _ in range(frames):
            self._capture.grab()
        return float(self.read().mean())
