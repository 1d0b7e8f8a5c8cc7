"""Decodes a PNG a strip at a time. Pillow would hold all of it, at four bytes a pixel."""

import struct
import zlib
from collections.abc import Iterator
from typing import IO

import numpy as np
from PIL import Image

_MODES = {2: "RGB", 4: "LA", 6: "RGBA"}  # By the colour type. Pillow holds the others in one or two bytes a pixel.
_PIECE = 2**16  # Bytes that are read at a time.


class PngStrips:
    """The rows of a PNG file, from the top."""

    def __init__(self, file: IO[bytes]) -> None:
        file.seek(16)
        self._width, _height, self._bits, kind, _packing, _filters, interlaced = struct.unpack(">2I5B", file.read(13))
        self._mode, self._pieces, self._inflater = _MODES.get(kind, ""), _pixel_data(file), zlib.decompressobj()
        self._above = bytes(self._width * len(self._mode))
        self.are_possible = bool(self._mode) and not interlaced

    def next(self, rows: int) -> Image.Image:
        """Each row is stored as its difference from the one above, so that one is put before the strip."""
        depth = self._bits // 8
        stored = np.frombuffer(self._inflated(rows * (1 + len(self._above) * depth)), np.uint8).reshape(rows, -1)
        # A row begins with the kind of difference. That is taken byte by byte, so the low bytes can be left out.
        lines = b"\0" + self._above + np.hstack([stored[:, :1], stored[:, 1::depth]]).tobytes()
        strip = Image.frombytes(self._mode, (self._width, rows + 1), zlib.compress(lines, 0), "zip", self._mode)
        self._above = strip.crop((0, rows, self._width, rows + 1)).tobytes()
        return strip.crop((0, 1, self._width, rows + 1))

    def _inflated(self, size: int) -> bytearray:
        data = bytearray()
        while len(data) < size:
            piece = self._inflater.unconsumed_tail or next(self._pieces, None)
            data += (more := self._inflater.decompress(piece or b"", size - len(data)))
            if piece is None and not more:
                raise EOFError("it ends too soon")
        return data


def _pixel_data(file: IO[bytes]) -> Iterator[bytes]:
    at = file.seek(8)
    while len(head := file.read(8)) == 8:
        length = int.from_bytes(head[:4])
        for done in range(0, length if head[4:] == b"IDAT" else 0, _PIECE):
            yield file.read(min(_PIECE, length - done))
        at = file.seek(at + 12 + length)
