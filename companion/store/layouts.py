"""The camera's calibration: a table layout for each game, and which way up it sees."""

import numpy as np
from msgspec import Struct

from companion.core.table import ONE_SPOT, THUMBNAIL, Layout
from companion.store.documents import Documents
from companion.vision.readings import Picture

_TURNED = "camera-turned"


class _Stored(Struct, frozen=True):
    layout: Layout
    thumbnail: bytes = b""


class Layouts:
    """The stored layouts, by game."""

    def __init__(self, documents: Documents) -> None:
        self._documents = documents

    def save(self, game_id: str, layout: Layout, thumbnail: Picture | None = None) -> None:
        """The grey `thumbnail` of the camera's picture is to notice later that the camera has moved."""
        kept = b"" if thumbnail is None else thumbnail.tobytes()
        self._documents.put(f"layout:{game_id}", _Stored(layout, kept))

    def load(self, game_id: str) -> Layout:
        """`ONE_SPOT` where none is stored."""
        stored = self._documents.get(f"layout:{game_id}", _Stored)
        return stored.layout if stored and stored.layout.zones else ONE_SPOT

    def thumbnail(self, game_id: str) -> Picture | None:
        stored = self._documents.get(f"layout:{game_id}", _Stored)
        if stored is None or len(stored.thumbnail) != THUMBNAIL[0] * THUMBNAIL[1]:
            return None
        return np.frombuffer(stored.thumbnail, np.uint8).reshape(THUMBNAIL[::-1])

    @property
    def turned(self) -> bool:
        """Whether the camera sees upside down what its owner lays out."""
        return bool(self._documents.get(_TURNED, bool))

    @turned.setter
    def turned(self, turned: bool) -> None:
        self._documents.put(_TURNED, turned)
