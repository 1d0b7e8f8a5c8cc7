"""Picture files as a camera's frames."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.errors import BadInput
from companion.vision.pictures import TooLarge, check_header, is_heic, load_picture
from companion.vision.readings import Picture
from hardware.errors import Cause, DeviceError

PICTURE_SUFFIXES = frozenset({".jpg", ".jpeg", ".jfif", ".png", ".bmp", ".webp", ".tif", ".tiff", ".heic", ".heif"})
LONGEST_SIDE = 4608  # Pixels, as the largest camera gives. The kiosk holds several copies of a frame.
_one_at_a_time = threading.Lock()  # A source that is slow to open is opened again, which would double the memory.


def is_still(file: Path) -> bool:
    """FFmpeg would play one tile of a HEIC file as a video, whatever its name."""
    with file.open("rb") as opened:
        return file.suffix.lower() in PICTURE_SUFFIXES or is_heic(opened.read(12))


def check_still(file: Path) -> None:
    with _as_device_error(file):
        check_header(file)


def load_still(file: Path) -> Picture:
    with _one_at_a_time, _as_device_error(file):
        return load_picture(file, LONGEST_SIDE)


@contextmanager
def _as_device_error(file: Path) -> Iterator[None]:
    try:
        yield
    except (BadInput, OSError) as error:
        raise DeviceError(Cause.TOO_LARGE if isinstance(error, TooLarge) else Cause.UNREADABLE, file) from error
