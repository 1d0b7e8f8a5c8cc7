"""Where pictures of the table come from."""

from pathlib import Path
from typing import Protocol

from hardware.errors import Cause, DeviceError
from hardware.live import Frame
from hardware.pi_camera import PiCamera, load_picamera2, pi_camera_present
from hardware.recordings import Slides, Video, pictures_in
from hardware.stills import is_still
from hardware.usb_camera import UsbCamera, usb_cameras

DEVICE_NUMBERS = {str(number): number for number in range(256)}  # All that Linux hands out.


class Camera(Protocol):
    """Any source of pictures of the table."""

    def read(self) -> Frame:
        """The table now, in BGR. Not to be drawn on. Raises DeviceError when there is no picture."""

    def lock(self) -> bool:
        """Let exposure, white balance and focus settle, then hold them. False if exposure or focus may drift."""

    def unlock(self) -> None: ...

    def close(self) -> None: ...


def open_camera(source: str) -> Camera:
    """Open `pi`, a device number, a video, a picture or a folder of pictures."""
    if source == "pi":
        return PiCamera()
    if source in DEVICE_NUMBERS:
        return UsbCamera(DEVICE_NUMBERS[source])
    path = Path(source)
    try:
        if source and path.is_dir():
            return Slides(pictures_in(path))
        if not path.is_file():
            raise DeviceError(Cause.NO_SUCH_SOURCE, source)
        return Slides([path]) if is_still(path) else Video(path)
    except OSError as error:
        raise DeviceError(Cause.UNREADABLE, source) from error


def check_source(source: str) -> None:
    """Raise DeviceError if `source` can never work. A camera that is merely unplugged may come back."""
    if source == "pi":
        load_picamera2()
    elif source not in DEVICE_NUMBERS:
        open_camera(source).close()


def find_camera() -> str | None:
    """The source that `auto` stands for now: the Pi's own camera, else the first USB camera."""
    return "pi" if pi_camera_present() else next(map(str, usb_cameras()), None)
