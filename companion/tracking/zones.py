"""Where on the table things lie, as the camera sees it."""

from enum import StrEnum

import cv2
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from companion.store import Store
from companion.vision.readings import Picture

Rect = tuple[float, float, float, float]  # Left, top, right and bottom, in fractions of the straightened picture.
Homography = tuple[float, float, float, float, float, float, float, float, float]  # Row by row.
Matrix = NDArray[np.float64]

THUMBNAIL = (96, 54)  # A card is a smudge in it.


class ZoneKind(StrEnum):
    DIE = "die"
    QUESTION = "question"
    PILE = "pile"  # `index` counts the game's sets.
    PLAYER = "player"  # `index` runs round the table. Which seat it is, is learnt in play.
    SPOT = "spot"  # One small place where everything is shown.


class Zone(Struct, frozen=True):
    kind: ZoneKind
    index: int
    rect: Rect

    def slices(self, shape: tuple[int, ...]) -> tuple[slice, slice]:
        """Its rows and columns in a picture of that shape: at least one of each, wherever it was dragged."""
        left, top, right, bottom = self.rect
        return _span(top, bottom, shape[0]), _span(left, right, shape[1])


class Layout(Struct, frozen=True):
    zones: tuple[Zone, ...]
    straighten: Homography | None = None  # From fractions of the frame to fractions of the straightened picture.


class _Stored(Struct, frozen=True):
    layout: Layout
    thumbnail: bytes = b""


ONE_SPOT = Layout((Zone(ZoneKind.SPOT, 0, (0, 0, 1, 1)),))

_TOP, _BOTTOM = 0.36, 0.64  # The piles lie between.
_PLAYERS: dict[int, tuple[Rect, ...]] = {
    2: ((0, _BOTTOM, 1, 1), (0, 0, 1, _TOP)),
    3: ((0, _BOTTOM, 1, 1), (0, 0, 0.5, _TOP), (0.5, 0, 1, _TOP)),
    4: ((0, _BOTTOM, 0.5, 1), (0, 0, 0.5, _TOP), (0.5, 0, 1, _TOP), (0.5, _BOTTOM, 1, 1)),
}


def ready_layout(game_id: str, players: int = 4, piles: int = 1) -> Layout:
    """A layout to start from. One for more players or piles than a game has serves that game too."""
    if game_id == "magicians":
        return Layout(
            (Zone(ZoneKind.DIE, 0, (0.08, 0.25, 0.42, 0.8)), Zone(ZoneKind.QUESTION, 0, (0.56, 0.15, 0.92, 0.85)))
        )
    seats = [Zone(ZoneKind.PLAYER, index, rect) for index, rect in enumerate(_PLAYERS[min(max(players, 2), 4)])]
    edges = [round(0.5 + 0.16 * (index - piles / 2), 3) for index in range(piles + 1)]
    heaps = [Zone(ZoneKind.PILE, index, (edges[index], _TOP, edges[index + 1], _BOTTOM)) for index in range(piles)]
    return Layout((*seats, *heaps))


def in_pixels(homography: Homography | Matrix, shape: tuple[int, ...]) -> Matrix:
    """A homography between fractions, as one between the pixels of a picture of that shape."""
    height, width = shape[:2]
    to_pixels = np.array([[width, 0, -0.5], [0, height, -0.5], [0, 0, 1]])
    return np.asarray(to_pixels @ np.reshape(homography, (3, 3)) @ np.linalg.inv(to_pixels), np.float64)


def straightened(frame: Picture, layout: Layout) -> Picture:
    """The frame as from straight above, at its own size."""
    if layout.straighten is None:
        return frame
    warp = in_pixels(layout.straighten, frame.shape)
    return np.asarray(cv2.warpPerspective(frame, warp, frame.shape[1::-1], borderMode=cv2.BORDER_REPLICATE), np.uint8)


def thumbnail(frame: Picture) -> Picture:
    small = cv2.resize(frame, THUMBNAIL, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), np.uint8)


def save_layout(store: Store, game_id: str, layout: Layout, frame: Picture | None = None) -> None:
    """Of `frame`, as the camera gave it, only a grey thumbnail is kept, to notice later that the camera has moved."""
    store.documents.put(f"layout:{game_id}", _Stored(layout, b"" if frame is None else thumbnail(frame).tobytes()))


def load_layout(store: Store, game_id: str) -> Layout:
    """`ONE_SPOT` where none is stored."""
    stored = store.documents.get(f"layout:{game_id}", _Stored)
    return stored.layout if stored and stored.layout.zones else ONE_SPOT


def load_thumbnail(store: Store, game_id: str) -> Picture | None:
    stored = store.documents.get(f"layout:{game_id}", _Stored)
    if stored is None or len(stored.thumbnail) != THUMBNAIL[0] * THUMBNAIL[1]:
        return None
    return np.frombuffer(stored.thumbnail, np.uint8).reshape(THUMBNAIL[::-1])


def _span(one: float, other: float, size: int) -> slice:
    start = min(max(round(min(one, other) * size), 0), size - 1)
    return slice(start, min(max(round(max(one, other) * size), start + 1), size))
