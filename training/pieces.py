"""What stands or reaches beside a die: pawns, tokens and fingers."""

import numpy as np

from companion.demo_table.dice import paste
from companion.demo_table.dice_materials import Floats, any_colour, hsv
from companion.vision.readings import Picture, Point
from training.prints import emblem
from training.shapes import Rng, ellipse, fill, oblong, spin

_SPRITE = 64


def _ball(sprite: Picture, at: complex, radius: float, colour: Floats, lamp: complex) -> None:
    for step in np.linspace(0, 0.7, 5):
        fill(sprite, at + (lamp * step * 0.5 + ellipse() * (1 - step)) * radius, colour * (0.6 + step * 0.55))


def piece(picture: Picture, at: complex, rng: Rng) -> None:
    """A pawn, a glass bead or a round token, with its shadow."""
    sprite, cover = np.zeros((2, _SPRITE, _SPRITE, 3), np.uint8)
    middle, colour, lamp, kind = _SPRITE / 2 * (1 + 1j), any_colour(rng), spin(rng), rng.random()
    base, white = 15, np.ones(3, np.float32)
    if kind < 0.55:
        height, head = (rng.uniform(0, 24) * spin(rng), rng.uniform(5, 10)) if kind < 0.42 else (0j, base)
        foot = middle - height * 0.3
        levels = [(0.0, base), *((level, base * (1 - level * 0.8)) for level in np.linspace(0.2, 0.8, 5)), (1.0, head)]
        for level, radius in levels:
            fill(cover, foot + height * level + ellipse() * radius, white)
        for level, radius in levels[:-1]:
            fill(sprite, foot + height * level + ellipse() * radius, colour * (0.9 - 0.3 * level))
        _ball(sprite, foot + height, head, colour, lamp)
        glint = foot + height + lamp * head * rng.uniform(0, 0.5) + ellipse() * rng.uniform(0.5, 3)
        fill(sprite, glint, colour + (1 - colour) * rng.random())
    else:
        disc = ellipse(rng.uniform(0.85, 1)) * lamp
        for centre, shade in ((middle + rng.uniform(0, 3) * spin(rng), 0.6), (middle, 1)):
            fill(cover, centre + disc * base, white)
            fill(sprite, centre + disc * base, colour * shade)
        if rng.random() < 0.4:
            fill(sprite, middle + disc * rng.uniform(9, 13), colour, any_colour(rng))
        emblem(sprite, middle, base * 0.9, rng, round_ground=True)
    shape = cover.astype(np.float32) / 255
    paste(
        picture,
        np.minimum(sprite / np.float32(255), shape),
        shape[..., 0].copy(),
        (at.real, at.imag),
        rng.uniform(36, 105),
        rng,
    )


def fingers(picture: Picture, tip: Point, breadth: float, count: int, rng: Rng) -> None:
    """Fingers side by side, the first of which ends on `tip`."""
    skin = hsv(rng.uniform(0.02, 0.08), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.98))
    along = spin(rng) * breadth / 2
    for finger in range(count):
        end = complex(*tip) + (finger * rng.uniform(1.9, 2.3) + 1j * rng.uniform(0, 2) * bool(finger)) * along
        for step in np.linspace(0, 0.6, 4):
            fill(
                picture,
                end + (oblong(5 / (1 - step), 1) * (1 - step) + 4.2j + step * 1j) * along,
                skin * (0.7 + step / 2),
            )
        if rng.random() < 0.7:
            nail = any_colour(rng) if rng.random() < 0.2 else skin * 0.6 + 0.35
            fill(picture, end + (oblong(1.2, 0.8) * 0.55 + 0.2j) * along, nail)
    if count > 2:
        fill(picture, complex(*tip) + (count - 1 + 9j + ellipse() * (count + 0.6)) * along, skin * 0.93)
