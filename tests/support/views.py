"""Cards as a camera would see them: on some ground, turned and tilted, under some light."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.vision.readings import Picture, Point

GROUNDS = ("wood", "felt", "pale", "dark")
Scene = NDArray[np.float32]  # A picture before the camera has blurred it and added noise.


@dataclass(frozen=True, slots=True)
class Laid:
    face: Picture
    centre: Point
    height: float
    turn: float = 0  # Degrees, clockwise.
    tilt: float = 0  # Degrees between the card and the camera's plane.
    tilt_axis: float = 0
    sleeve: bool = False

    def corners(self, margin: float = 0) -> NDArray[np.float32]:
        """Clockwise from the face's top left. `margin` is in card heights."""
        half = np.array([self.face.shape[1] / self.face.shape[0] / 2 + margin, 0.5 + margin])
        flat = (half * [(-1, -1), (1, -1), (1, 1), (-1, 1)]) @ _turning(self.turn - self.tilt_axis)
        tilt = np.radians(self.tilt)
        depth = 1 + flat[:, 1:] * np.sin(tilt) / 3  # The camera is three card heights away.
        seen = (flat * (1, np.cos(tilt)) / depth) @ _turning(self.tilt_axis)
        return np.asarray(seen * self.height + self.centre, np.float32)


def view(face: Picture, height: float, rng: Generator, sleeve: bool = False) -> Picture:
    """One card at any rotation, tilted up to 20°, on any ground and under any light."""
    side = round(height * 1.6)
    x, y = side / 2 + rng.uniform(-0.12, 0.12, 2) * height
    card = Laid(face, (x, y), height, rng.uniform(0, 360), rng.uniform(0, 20), rng.uniform(0, 360), sleeve)
    return table_view([card], (side, side), str(rng.choice(GROUNDS)), rng)


def table_view(cards: Sequence[Laid], size: tuple[int, int], ground: str, rng: Generator) -> Picture:
    """Later cards lie on top. Blur is up to σ 1 px, noise up to σ 5, and each channel at 60 to 110 %."""
    scene = _ground(ground, size, rng)
    for card in cards:
        _lay(scene, card)
    lit = cv2.GaussianBlur(scene, (0, 0), rng.uniform(0.2, 1)) * rng.uniform(0.6, 1.1, 3).astype(np.float32)
    noisy = lit + rng.standard_normal(lit.shape, np.float32) * rng.uniform(0, 5)
    return np.clip(noisy + 0.5, 0, 255).astype(np.uint8)


def roughened(picture: Picture, rng: Generator) -> Picture:
    """What a cheap camera adds: a bent picture, uneven light, its own tone curve, sharpening and JPEG."""
    size = picture.shape[1::-1]

    def swell(layers: int) -> Scene:
        coarse = rng.uniform(-1, 1, (size[1] // 200 + 2, size[0] // 200 + 2, layers)).astype(np.float32)
        return np.atleast_3d(np.asarray(cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC), np.float32))

    where = np.dstack(np.meshgrid(*map(np.arange, size))).astype(np.float32) + 1.2 * swell(2)
    bent = cv2.remap(picture, where[..., 0], where[..., 1], cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    toned = 255 * (bent * (1 + 0.2 * swell(1)) / 255) ** rng.uniform(0.75, 1.35)
    sharp = toned + rng.uniform(0, 0.8) * (toned - cv2.GaussianBlur(toned, (0, 0), 1.5))
    data = cv2.imencode(".jpg", np.clip(sharp, 0, 255).astype(np.uint8), (cv2.IMWRITE_JPEG_QUALITY, 80))[1]
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR), np.uint8)


def overexposed(picture: Picture, gain: float) -> Picture:
    """Under a warm lamp that raises the levels so many times, with the exposure held."""
    return np.asarray((picture * (gain * np.array([0.6, 0.9, 1]))).clip(0, 255), np.uint8)


def _turning(degrees: float) -> NDArray[np.float64]:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, sin], [-sin, cos]])


def _ground(kind: str, size: tuple[int, int], rng: Generator) -> Scene:
    def mottle(across: int, down: int) -> Scene:
        coarse = rng.standard_normal((size[1] // down + 2, size[0] // across + 2), np.float32)
        return np.asarray(cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC), np.float32)

    colour, grain = {
        "wood": ((85, 130, 175), 0.08),
        "felt": ((60, 105, 40), 0.07),
        "pale": ((215, 220, 222), 0.01),
        "dark": ((35, 32, 32), 0.05),
    }[kind]
    texture = mottle(160, 5) if kind == "wood" else mottle(2, 2)
    return np.asarray((1 + grain * texture + 0.04 * mottle(250, 250))[..., None] * colour, np.float32)


def _lay(scene: Scene, card: Laid) -> None:
    reach = card.corners(0.08)
    left, top = np.maximum(reach.min(0), 0).astype(int)
    right, bottom = np.maximum(reach.max(0), 0).astype(int)
    patch = scene[top:bottom, left:right]
    if not patch.size:
        return
    size = (patch.shape[1], patch.shape[0])
    scale = 2 * card.height / card.face.shape[0]  # Drawn twice as large and then averaged, as a sensor would.
    face = cv2.resize(card.face, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    height, width = face.shape[:2]
    radius = max(1, round(height * 0.04))
    shape = np.zeros((height, width), np.uint8)
    shape[radius:-radius, radius:-radius] = 255
    rounded = cv2.dilate(shape, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2))

    def placed(layer: cv2.typing.MatLike, margin: float, border: int) -> Scene:
        source = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5
        target = ((card.corners(margin) - (left, top)) * 2 + 0.5).astype(np.float32)
        onto = cv2.getPerspectiveTransform(source, target)
        large = cv2.warpPerspective(layer, onto, (2 * size[0], 2 * size[1]), borderMode=border)
        return np.atleast_3d(cv2.resize(large, size, interpolation=cv2.INTER_AREA)).astype(np.float32)

    cover = placed(rounded, 0, cv2.BORDER_CONSTANT) / 255
    patch *= 1 - 0.3 * np.atleast_3d(cv2.GaussianBlur(cover, (0, 0), 0.5 + card.height / 150))
    patch += cover * (placed(face, 0, cv2.BORDER_REPLICATE) - patch)
    if card.sleeve:
        film = placed(np.full_like(shape, 255), 0.025, cv2.BORDER_CONSTANT) / 255
        sheen = np.linspace(0.08, 0.22, size[0], dtype=np.float32)[None, :, None]
        patch += film * sheen * (255 - patch)
