"""Pictures as people save them, and as the project stores them."""

import io
import warnings
from pathlib import Path
from typing import IO

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from companion.errors import BadInput
from companion.vision.readings import Picture

MAX_PIXELS = 64_000_000  # A phone's largest photo is about 50 million.
MAX_STORED_PIXELS = 4_000_000  # A taught face has far fewer than one million.
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")


def load_picture(path: Path) -> Picture:
    """The picture in a file, upright and in colour. Transparent parts become white."""
    try:
        with path.open("rb") as file:
            return _read(file, str(path), MAX_PIXELS)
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
    return _read(io.BytesIO(data), "A stored picture", MAX_STORED_PIXELS)


def _read(file: IO[bytes], name: str, max_pixels: int) -> Picture:
    too_large = BadInput(f"{name} is too large: the limit is {max_pixels // 1_000_000} million pixels.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as image:
            if image.width * image.height > max_pixels:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
            return _in_colour(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise BadInput(f"{name} is not a picture in a known format ({', '.join(FORMATS)}).") from None
    except BadInput:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds of error on damaged data.
        raise BadInput(f"{name} is damaged: {error}.") from None


def _in_colour(image: Image.Image) -> Picture:
    if image.mode.startswith(("I", "F")):  # Pillow would clip deep greys to 255 instead of scaling them.
        deep = np.nan_to_num(np.asarray(image, np.float32))
        white = 65535 if image.mode.startswith("I;16") else max(float(deep.max()), 1e-6)
        image = Image.fromarray(np.clip(deep * (255 / white) + 0.5, 0, 255).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.ascontiguousarray(np.asarray(image.convert("RGB"))[..., ::-1])
