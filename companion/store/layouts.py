"""The table layout that is stored for each game."""

import numpy as np
from msgspec import Struct

from companion.core.table import ONE_SPOT, Layout
from companion.store import Store
from companion.tracking.straightening import THUMBNAIL, thumbnail
from companion.tracking.streams import Frame, cheapest
from companion.vision.readings import Picture


class _Stored(Struct, frozen=True):
    layout: Layout
    thumbnail: bytes = b""


def save_layout(store: Store, game_id: str, layout: Layout, frame: Frame | None = None) -> None:
    """Of `frame`, as the camera gave it, only a grey thumbnail is kept, to notice later that the camera has moved."""
    kept = b"" if frame is None else thumbnail(cheapest(frame)).tobytes()
    store.documents.put(f"layout:{game_id}", _Stored(layout, kept))


def load_layout(store: Store, game_id: str) -> Layout:
    """`ONE_SPOT` where none is stored."""
    stored = store.documents.get(f"layout:{game_id}", _Stored)
    return stored.layout if stored and stored.layout.zones else ONE_SPOT


def load_thumbnail(store: Store, game_id: str) -> Picture | None:
    stored = store.documents.get(f"layout:{game_id}", _Stored)
    if stored is None or len(stored.thumbnail) != THUMBNAIL[0] * THUMBNAIL[1]:
        return None
    return np.frombuffer(stored.thumbnail, np.uint8).reshape(THUMBNAIL[::-1])
