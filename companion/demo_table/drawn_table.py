"""A table top with cards and a die on it, drawn anew only where something has moved."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cache

import cv2
import numpy as np

from companion.demo_table.dice import draw_cube
from companion.demo_table.dice_materials import any_look, resting_pose
from companion.vision.readings import Picture, Point

SIZE = (1920, 1080)
GROUNDS = {"felt": ((72, 98, 44), 0.03), "wood": ((88, 132, 178), 0.05), "pale": ((196, 204, 208), 0.015)}
Bounds = tuple[int, int, int, int]  # Left, top, right and bottom.


@dataclass(frozen=True, slots=True, eq=False)
class CardPiece:
    """A card on the table."""

    face: Picture = field(repr=False)
    centre: Point
    height: float
    turn: float = 0  # Degrees.

    @property
    def reach(self) -> float:
        return 0.7 * self.height

    def draw(self, patch: Picture, centre: Point) -> None:
        scale = 1.5 * self.height / self.face.shape[0]
        face = cv2.resize(self.face, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        middle = (np.array(face.shape[1::-1]) - 1) / 2
        onto = cv2.getRotationMatrix2D(tuple(middle), self.turn, 1 / 1.5)
        onto[:, 2] += centre - middle
        size = patch.shape[1::-1]
        cover = cv2.warpAffine(_rounded(*face.shape[:2]), onto, size)
        shaded = patch * (1 - 0.35 * cv2.blur(cover, (5, 5)))[..., None]
        printed = cv2.warpAffine(face, onto, size, borderMode=cv2.BORDER_REPLICATE)
        patch[:] = shaded + cover[..., None] * (printed - shaded)


@dataclass(frozen=True, slots=True, eq=False)
class DiePiece:
    """A die on the table."""

    pips: int
    centre: Point
    width: float
    make: int  # Seeds how it looks.
    throw: int  # Seeds how it lies.

    @property
    def reach(self) -> float:
        return 1.4 * self.width

    def draw(self, patch: Picture, centre: Point) -> None:
        look, rng = any_look(np.random.default_rng(self.make), ordinary=True), np.random.default_rng(self.throw)
        draw_cube(patch, centre, self.width, self.pips, look, resting_pose(rng, 20), rng)


Piece = CardPiece | DiePiece


class DrawnTable:
    """A table top with pieces on it. `pieces` may be changed at will. Later ones lie on top."""

    def __init__(self, ground: str = "felt", size: tuple[int, int] = SIZE) -> None:
        self.size = size
        self.pieces: dict[Hashable, Piece] = {}
        self._ground = ground
        self._drawn: list[Piece] = []
        self._picture: Picture | None = None

    def picture(self) -> Picture:
        """The very same array for as long as nothing moves. Not to be drawn on."""
        pieces = list(self.pieces.values())
        if self._picture is not None and pieces == self._drawn:
            return self._picture
        bare = _bare(self._ground, self.size)
        picture = (bare if self._picture is None else self._picture).copy()
        for left, top, right, bottom in map(self._bounds, set(pieces) ^ set(self._drawn)):
            patch = bare[top:bottom, left:right].copy()
            for piece in pieces:
                a, b, c, d = self._bounds(piece)
                if a < right and b < bottom and c > left and d > top:
                    piece.draw(patch, (piece.centre[0] - left, piece.centre[1] - top))
            picture[top:bottom, left:right] = patch
        picture.flags.writeable = False
        self._picture, self._drawn = picture, pieces
        return picture

    def _bounds(self, piece: Piece) -> Bounds:
        low = np.clip(np.subtract(piece.centre, piece.reach), 0, np.subtract(self.size, 1))
        high = np.clip(np.add(piece.centre, piece.reach), low + 1, self.size)
        return int(low[0]), int(low[1]), int(high[0]), int(high[1])


@cache
def _rounded(height: int, width: int) -> cv2.typing.MatLike:
    radius = max(1, round(0.05 * height))
    shape = np.zeros((height, width), np.float32)
    shape[radius:-radius, radius:-radius] = 1
    return cv2.dilate(shape, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2))


@cache
def _bare(ground: str, size: tuple[int, int]) -> Picture:
    rng = np.random.default_rng(0)

    def mottle(across: int, down: int) -> cv2.typing.MatLike:
        coarse = rng.standard_normal((size[1] // down + 2, size[0] // across + 2), np.float32)
        return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)

    colour, grain = GROUNDS[ground]
    shade = 1 + grain * (mottle(160, 6) if ground == "wood" else mottle(3, 3)) + 0.025 * mottle(200, 200)
    return np.asarray(cv2.merge([cv2.convertScaleAbs(shade, alpha=level) for level in colour]), np.uint8)
