"""What a die lies on."""

import cv2
import numpy as np

from companion.demo_table.dice_materials import any_colour, hsv, noise
from companion.vision.readings import Picture
from training.shapes import Rng, any_outline, fill, spin


def ground(size: int, rng: Rng) -> Picture:
    """Paper, felt, wood, stone or checked cloth."""
    kind = rng.random()
    colour = hsv(rng.random(), rng.uniform(0, 0.12), rng.uniform(0.45, 0.97)) if kind < 0.3 else any_colour(rng)
    texture = noise(rng, size / rng.uniform(1, 4), size, size) * rng.uniform(0, 0.03 if kind < 0.3 else 0.1)
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), rng.uniform(0, 180), 1)
    if kind > 0.75:
        colour = hsv(rng.uniform(0.04, 0.11), rng.uniform(0.25, 0.75), rng.uniform(0.25, 0.9))
        rings = np.arange(size) * rng.uniform(0.1, 1) + noise(rng, 2, size, size) * rng.uniform(0.5, 4)
        fibres = cv2.resize(rng.standard_normal((5, size // 2), np.float32), (size, size))
        grain = (np.sin(rings) + fibres).astype(np.float32) * rng.uniform(0.03, 0.13)
        texture += cv2.warpAffine(grain, turn, (size, size), borderMode=cv2.BORDER_REFLECT)
    elif kind > 0.65:
        texture += noise(rng, size / rng.uniform(2, 25), size, size) * rng.uniform(0.05, 0.3)
    elif kind > 0.57:
        stripes = (np.arange(size) // rng.integers(3, 40) % 2).astype(np.float32) * rng.uniform(0.1, 0.4)
        texture -= cv2.warpAffine(stripes + stripes[:, None], turn, (size, size), borderMode=cv2.BORDER_REFLECT)
    return np.asarray(cv2.merge([np.clip((1 + texture) * (255 * c), 0, 255) for c in colour]), np.uint8)


def patterned(size: int, rng: Rng) -> Picture:
    """Cloth or printed paper: blots, contour lines or a repeated motif."""
    picture = ground(size, rng)
    if rng.random() < 0.35:
        step = int(rng.integers(10, 56))
        motif, inks = np.full((step, step, 3), any_colour(rng) * 255, np.uint8), [any_colour(rng) for _ in range(2)]
        for _ in range(rng.integers(1, 4)):
            at = complex(*rng.uniform(0.2, 0.8, 2))
            fill(motif, (at + any_outline(rng) * spin(rng) * rng.uniform(0.08, 0.35)) * step, inks[rng.integers(2)])
        turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 180), 1)
        return np.asarray(cv2.warpAffine(motif, turn, (size, size), borderMode=cv2.BORDER_WRAP))
    for _ in range(rng.integers(1, 5)):
        field = noise(rng, size / rng.uniform(5, 40), size, size) - rng.uniform(0, 1.2)
        field = rng.uniform(0.1, 0.5) - np.abs(field) if rng.random() < 0.4 else field
        cover = np.clip(field * rng.uniform(1, 12), 0, 1)[..., None]
        picture[:] = picture + (any_colour(rng) * 255 - picture) * cover
    return picture


def tray_edge(picture: Picture, at: complex, rng: Rng) -> None:
    along = spin(rng)
    for _ in range(rng.integers(1, 4)):
        breadth = rng.uniform(1, 30)
        strip = at + np.array([-400, 400, 400 + 1j * breadth, -400 + 1j * breadth]) * along
        fill(picture, strip, any_colour(rng) if rng.random() < 0.5 else hsv(0.1, 0.06, rng.uniform(0.1, 0.9)))
        at += 1j * breadth * along
