"""Decodes a HEIC photo a row of tiles at a time, which the libheif in pillow-heif can do and pillow-heif cannot."""

import ctypes
from collections.abc import Iterator
from contextlib import ExitStack
from ctypes import byref, c_int, c_size_t, c_void_p
from importlib import import_module
from typing import IO

import numpy as np
from PIL import Image

from companion.vision.readings import Picture

_RGB, _INTERLEAVED = 1, 10  # From heif_image.h: a colour space, and both a chroma and a channel.


class _Error(ctypes.Structure):
    _fields_ = (("code", c_int), ("subcode", c_int), ("message", ctypes.c_char_p))


class HeicStrips:
    """The rows of a HEIC file, upright and from the top. `cleanup` frees what libheif holds."""

    def __init__(self, file: IO[bytes], cleanup: ExitStack) -> None:
        self._library = library = ctypes.CDLL(import_module("_pillow_heif").__file__)
        library.heif_context_alloc.restype = library.heif_image_get_plane_readonly.restype = c_void_p
        context, self._handle, tiling = c_void_p(library.heif_context_alloc()), c_void_p(), (ctypes.c_uint32 * 32)()
        cleanup.callback(library.heif_context_free, context)
        file.seek(0)
        self._data = file.read()
        self._call("heif_context_read_from_memory_without_copy", context, self._data, c_size_t(len(self._data)), None)
        self._call("heif_context_get_primary_image_handle", context, byref(self._handle))
        cleanup.callback(library.heif_image_handle_release, self._handle)
        self._call("heif_image_handle_get_image_tiling", self._handle, 1, tiling)
        self._columns, self._rows, tile_width, tile_height, self._width, height, top, left = tiling[1:9]
        # Where the tiles stick out at the top or the left, libheif 1.23 gives the part within the picture instead.
        sides = ((top, height, tile_height), (left, self._width, tile_width))
        top, self._left = (-size % max(tile, 1) if offset else 0 for offset, size, tile in sides)
        is_cropped = any(offset not in (0, size % max(tile, 1), -size % max(tile, 1)) for offset, size, tile in sides)
        has_alpha = library.heif_image_handle_has_alpha_channel(self._handle)
        self.are_possible = self._rows > 1 and not is_cropped and not has_alpha
        self._bands, self._waiting = self._each_band(top), np.empty((0, self._width, 3), np.uint8)

    def next(self, rows: int) -> Image.Image:
        while len(self._waiting) < rows:
            self._waiting = np.vstack([self._waiting, next(self._bands)])
        strip, self._waiting = self._waiting[:rows], self._waiting[rows:]
        return Image.fromarray(strip)

    def _each_band(self, top: int) -> Iterator[Picture]:
        """The tiles stick out of the picture, at the top or the left too if it is turned."""
        for row in range(self._rows):
            band = np.hstack([self._tile(column, row) for column in range(self._columns)])
            yield band[0 if row else top :, self._left : self._left + self._width]
        raise EOFError("it ends too soon")

    def _tile(self, column: int, row: int) -> Picture:
        library, image, stride = self._library, c_void_p(), c_int()
        self._call(
            "heif_image_handle_decode_image_tile", self._handle, byref(image), _RGB, _INTERLEAVED, None, column, row
        )
        try:
            width, height = (
                getattr(library, f"heif_image_get_{side}")(image, _INTERLEAVED) for side in ("width", "height")
            )
            plane = library.heif_image_get_plane_readonly(image, _INTERLEAVED, byref(stride))
            if not plane:
                raise ValueError("a tile has no pixels")
            pixels = np.frombuffer(ctypes.string_at(plane, height * stride.value), np.uint8)
            return pixels.reshape(height, -1)[:, : 3 * width].reshape(height, width, 3)
        finally:
            library.heif_image_release(image)

    def _call(self, name: str, *arguments: object) -> None:
        function = self._library[name]
        function.restype = _Error
        if (error := function(*arguments)).code:
            raise ValueError(error.message.decode(errors="replace"))
