"""Picture files as a camera's frames."""

import re
import threading
import warnings
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hardware.errors import Cause, DeviceError

PICTURE_SUFFIXES = frozenset({".jpg", ".jpeg", ".jfif", ".png", ".bmp", ".webp", ".tif", ".tiff", ".heic", ".heif"})
MOST_PIXELS = 64_000_000
HALVED_PAST = 16_000_000  # Pixels. The kiosk holds several copies of a frame, and no camera gives one as large.
_one_at_a_time = threading.Lock()  # A source that is slow to open is opened again, which would double the memory.
_FAULTS = (OSError, ValueError, EOFError, SyntaxError, RuntimeError, cv2.error)


def is_still(file: Path) -> bool:
    """FFmpeg would play one tile of a HEIC file as a video, whatever its name."""
    return file.suffix.lower() in PICTURE_SUFFIXES or _is_heic(file)


def pixels_in(file: Path) -> int:
    """By the header alone. Raises `DeviceError` for a file that will not do."""
    try:
        if _is_heic(file):
            width, height = _heic(file).size
        else:
            with warnings.catch_warnings(action="ignore"), Image.open(file) as image:
                width, height = image.size
    except Image.DecompressionBombError:
        raise DeviceError(Cause.TOO_LARGE, file) from None
    except _FAULTS as error:
        raise DeviceError(Cause.UNREADABLE, file) from error
    if width * height > MOST_PIXELS:
        raise DeviceError(Cause.TOO_LARGE, file)
    return int(width * height)


def load_still(file: Path) -> NDArray[np.uint8]:
    """Upright and in 8-bit BGR."""
    with _one_at_a_time:
        return _decoded(file)


def _decoded(file: Path) -> NDArray[np.uint8]:
    is_halved = pixels_in(file) > HALVED_PAST
    try:
        if _is_heic(file):
            picture = np.asarray(_heic(file))
            if is_halved:
                picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            return np.asarray(cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR if picture.ndim == 2 else cv2.COLOR_RGB2BGR))
        read = cv2.imdecode(np.fromfile(file, np.uint8), _reduction(file) if is_halved else cv2.IMREAD_COLOR)
    except _FAULTS as error:
        raise DeviceError(Cause.UNREADABLE, file) from error
    if read is None:
        raise DeviceError(Cause.UNREADABLE, file)
    return np.asarray(read, np.uint8)


def _reduction(file: Path) -> int:
    """A progressive JPEG's coefficients are all held at once, and with four inks leave little room for pixels."""
    with warnings.catch_warnings(action="ignore"), Image.open(file) as image:
        is_crowded = image.mode == "CMYK" and image.info.get("progressive")
    return cv2.IMREAD_REDUCED_COLOR_8 if is_crowded else cv2.IMREAD_REDUCED_COLOR_2


def _is_heic(file: Path) -> bool:
    with file.open("rb") as opened:
        return bool(re.fullmatch(rb"ftyp(he..|mif1|msf1)", opened.read(12)[4:]))


def _heic(file: Path) -> Any:
    from pillow_heif import open_heif  # Only now: it is slow to load.

    return open_heif(file)
