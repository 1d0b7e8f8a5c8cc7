"""Pictures as people save them, and as the project stores them."""

import ctypes
import io
import math
import re
import warnings
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import IO, TypeVar

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from companion.errors import BadInput
from companion.vision.heic_strips import HeicStrips
from companion.vision.png_strips import PngStrips
from companion.vision.readings import Picture

MAX_PIXELS = 64_000_000  # A phone's largest photo is about 50 million.
MAX_STORED_PIXELS = 4_000_000  # A taught face has far fewer than one million.
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")
DECODED_SIDE = 960  # Twice a taught face's height. A larger stored picture is shrunk to this as it is decoded.

_LARGE = 24_000_000  # Pixels. Past this, the decoders that hold many copies of a picture could fill a small Pi.
_STRIP = 250_000  # Pixels that are converted at a time, so that no step needs a further copy of it all.
# For each EXIF orientation, an upright picture as the file has it. `exif_transpose` would make a second copy.
_AS_STORED: dict[object, Callable[[Picture], Picture]] = {
    2: lambda upright: upright[:, ::-1],
    3: lambda upright: upright[::-1, ::-1],
    4: lambda upright: upright[::-1],
    5: lambda upright: upright.swapaxes(0, 1),
    6: lambda upright: np.rot90(upright),
    7: lambda upright: upright.swapaxes(0, 1)[::-1, ::-1],
    8: lambda upright: np.rot90(upright, -1),
}

T = TypeVar("T")


class TooLarge(BadInput):
    """A picture with more pixels than a Pi has room for."""


def load_picture(path: Path, longest_side: int | None = None) -> Picture:
    """The picture in a file, upright and in colour, and shrunk to `longest_side`. Transparent parts become white."""
    try:
        with path.open("rb") as file:
            return _read(file, str(path), MAX_PIXELS, partial(_within, longest_side) if longest_side else _whole)
    except FileNotFoundError:
        raise BadInput(f"{path} does not exist.") from None
    except IsADirectoryError:
        raise BadInput(f"{path} is a folder, not a picture.") from None
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from None
    except ValueError:
        raise BadInput(f"{str(path)!r} is not a possible file name.") from None


def encode(picture: Picture) -> bytes:
    """A JPEG with colour at full resolution, since small coloured print is what tells cards apart."""
    options = (cv2.IMWRITE_JPEG_QUALITY, 92, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444)
    return cv2.imencode(".jpg", picture, options)[1].tobytes()


def decode(data: bytes) -> Picture:
    """What `encode` stored. The data may come from a stranger's box file."""
    return _read(io.BytesIO(data), "A stored picture", MAX_STORED_PIXELS, partial(_within, DECODED_SIDE))


def stored_pixels(data: bytes) -> int:
    """How many a stored picture has in full. Raises `BadInput` unless `decode` can read it."""
    decode(data)
    return _read(io.BytesIO(data), "A stored picture", MAX_STORED_PIXELS, _pixels)


def check_header(path: Path) -> None:
    """Raises what `load_picture` would, as far as that is known without decoding. It may raise `OSError` too."""
    with path.open("rb") as file:
        _read(file, str(path), MAX_PIXELS, _pixels)


def is_heic(start: bytes) -> bool:
    return re.match(rb"(?s)....ftyp(he..|mif1|msf1)", start) is not None


def _pixels(image: Image.Image, _file: IO[bytes]) -> int:
    return image.width * image.height


def _read(file: IO[bytes], name: str, max_pixels: int, pixels: Callable[[Image.Image, IO[bytes]], T]) -> T:
    file = file if file.seekable() else io.BytesIO(file.read())
    too_large = TooLarge(f"{name} is too large: the limit is {max_pixels // 1_000_000} million pixels.")
    try:
        with warnings.catch_warnings(action="ignore"), _opened(file) as image:
            if image.width * image.height > max_pixels:
                raise too_large
            if image.width * image.height > _LARGE:
                with suppress(AttributeError):  # Only glibc has it. It gives back what the readers have freed.
                    ctypes.CDLL(None).malloc_trim(0)
            return pixels(image, file)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise BadInput(f"{name} is not a picture in a known format ({', '.join(FORMATS)}, HEIC).") from None
    except BadInput:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds of error on damaged data.
        raise BadInput(f"{name} is damaged: {str(error).strip()}.") from None


def _opened(file: IO[bytes]) -> Image.Image:
    start = file.read(12)
    file.seek(0)
    if not is_heic(start):
        return Image.open(file, formats=FORMATS)
    _check_heic_length(file)
    from pillow_heif import HeifImageFile  # Only now: it is slow to load.

    return HeifImageFile(file)  # type: ignore[no-untyped-call]


def _check_heic_length(file: IO[bytes]) -> None:
    """libheif leaves the tiles that a file has lost blank. Each of its parts begins with its length."""
    end, at = file.seek(0, io.SEEK_END), 0
    while at + 8 <= end:
        file.seek(at)
        head = file.read(16)
        length = int.from_bytes(head[8:] if head[:4] == b"\0\0\0\1" else head[:4])
        if head[4:8] == b"mdat" and at + length > end:
            raise EOFError("it ends too soon")
        at += length if length >= 8 else end
    file.seek(0)


def _within(side: int, image: Image.Image, file: IO[bytes]) -> Picture:
    """What phones send, a JPEG, a PNG or a HEIC in tiles, is never held at its full size if it is large."""
    is_large = image.width * image.height > _LARGE
    if image.format == "HEIF":
        with ExitStack() as cleanup:
            if is_large and (tiles := HeicStrips(file, cleanup)).are_possible:
                return _shrunk(_reduced(image, tiles, side, None), side)
        return _upright_array(_shrunk(_heic_array(file), side), None)
    if (
        is_large
        and image.format == "PNG"
        and "transparency" not in image.info
        and (rows := PngStrips(file)).are_possible
    ):
        orientation = Image.Image.getexif(image).get(ExifTags.Base.Orientation)  # A PNG's own method decodes all of it.
        return _shrunk(_reduced(image, rows, side, orientation), side)
    scale = side / max(image.size)
    image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    return _shrunk(_whole(image, file), side)


def _reduced(image: Image.Image, strips: HeicStrips | PngStrips, side: int, orientation: object) -> Picture:
    step = max(1, max(image.size) // side)

    def strip(top: int, end: int) -> Picture:
        return _in_colour(strips.next(min(end * step, image.height) - top * step).reduce(step), None)

    return _assembled((math.ceil(image.width / step), math.ceil(image.height / step)), strip, orientation)


def _shrunk(picture: Picture, side: int) -> Picture:
    if (scale := side / max(picture.shape[:2])) >= 1:
        return picture
    size = [max(1, round(length * scale)) for length in picture.shape[1::-1]]
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)


def _heic_array(file: IO[bytes]) -> Picture:
    from pillow_heif import open_heif

    file.seek(0)
    return np.asarray(open_heif(file))


def _whole(image: Image.Image, file: IO[bytes]) -> Picture:
    if image.width * image.height <= _LARGE:
        return _upright(image)
    # For these two, Pillow's way round their decoders takes twice the memory.
    if image.format == "HEIF":
        return _upright_array(_heic_array(file), None)
    if image.format == "WEBP":
        file.seek(0)
        array = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_UNCHANGED)
        if array is None:
            raise ValueError("it cannot be decoded")
        cv2.cvtColor(array, cv2.COLOR_BGRA2RGBA if array.shape[2] == 4 else cv2.COLOR_BGR2RGB, array)
        return _upright_array(np.asarray(array), image.getexif().get(ExifTags.Base.Orientation))
    if image.info.get("progressive"):  # All its coefficients are held at once, so there is no room for every pixel.
        size, step = image.size, 4 if image.mode == "CMYK" else 2
        image.draft(None, (image.width // step, image.height // step))
        is_turned = (small := _upright(image)).shape[:2] != image.size[::-1]
        return np.asarray(cv2.resize(small, size[::-1] if is_turned else size, interpolation=cv2.INTER_CUBIC))
    return _upright(image)


def _upright(image: Image.Image) -> Picture:
    orientation = image.getexif().pop(ExifTags.Base.Orientation, None)  # Else a TIFF turns itself, in a second copy.
    image.load()
    width, height = image.im.size  # As it is stored.
    white = None
    if image.mode.startswith(("I", "F")):
        tops = range(0, height, rows := max(1, _STRIP // width))
        brightest = (_deep(image.crop((0, top, width, top + rows))).max() for top in tops)
        white = 65535 if image.mode.startswith("I;16") else max(float(max(brightest)), 1e-6)
    return _assembled(
        (width, height), lambda top, end: _in_colour(image.crop((0, top, width, end)), white), orientation
    )


def _upright_array(rgb: Picture, orientation: object) -> Picture:
    size = rgb.shape[1], len(rgb)
    return _assembled(size, lambda top, end: _in_colour(Image.fromarray(rgb[top:end]), None), orientation)


def _assembled(size: tuple[int, int], strip: Callable[[int, int], Picture], orientation: object) -> Picture:
    width, height = size
    upright = np.empty((width, height, 3) if orientation in (5, 6, 7, 8) else (height, width, 3), np.uint8)
    stored = _AS_STORED[orientation](upright) if orientation in _AS_STORED else upright
    for top in range(0, height, rows := max(1, _STRIP // width)):
        stored[top : top + rows] = strip(top, min(height, top + rows))
    return upright


def _deep(image: Image.Image) -> np.typing.NDArray[np.float32]:
    return np.nan_to_num(np.asarray(image, np.float32))


def _in_colour(image: Image.Image, white: float | None) -> Picture:
    """`white` is for deep greys, which Pillow would clip to 255 instead of scaling them."""
    if white is not None:
        image = Image.fromarray(np.clip(_deep(image) * (255 / white) + 0.5, 0, 255).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR), np.uint8)
