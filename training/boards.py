"""Illustrated boards and mats, and the things that lie about on a table. None of it is a die or a card."""

import cv2
import numpy as np

from companion.demo_table.dice import paste
from companion.demo_table.dice_materials import Floats, any_colour, hsv, noise
from companion.vision.readings import Picture
from training.art import Art, pick, plain, stamp, write
from training.grounds import ground
from training.shapes import Rng, any_outline, ellipse, fill, oblong, spin


def board(size: int, art: Art, rng: Rng) -> Picture:
    """A square of a painted mat, a map, a track or a grille."""
    return pick((_painted, _painted, _map, _map, _map, _track, _track, _grille), rng)(size, art, rng)


def _anywhere(size: int, rng: Rng) -> complex:
    return complex(*rng.uniform(0, size, 2))


def _painted(size: int, art: Art, rng: Rng) -> Picture:
    picture = np.ascontiguousarray(np.rot90(art.painting((size, size), rng), rng.integers(4)))
    for _ in range(rng.integers(3)):
        figure = pick(art.figures, rng)
        stamp(picture, figure, _anywhere(size, rng), spin(rng) * size / len(figure) * rng.uniform(0.5, 1.8))
    return picture


def _map(size: int, art: Art, rng: Rng) -> Picture:
    """Painted terrain, often in tiles with pale borders."""
    picture = plain((size, size), any_colour(rng)) if rng.random() < 0.6 else art.painting((size, size), rng)
    scale, up, kinds = rng.uniform(0.35, 1.3) * (size / 128) ** 0.5, spin(rng), rng.integers(len(art.terrain), size=4)
    for _ in range(min(40, rng.poisson((size / 72 / scale) ** 2 * rng.uniform(0.3, 2.5)) + 1)):
        stamp(picture, art.terrain[pick(kinds, rng)], _anywhere(size, rng), up * scale * np.exp(rng.normal(0, 0.2)))
    if rng.random() < 0.5:
        radius, corners, border = size * rng.uniform(0.15, 0.8), pick((4, 6), rng), hsv(0.13, rng.uniform(0, 0.4), 0.85)
        tile, origin = np.exp(2j * np.pi * np.arange(corners) / corners) * up * radius, _anywhere(size, rng)
        steps = tile[:2] + tile[1:3]
        tiles = [tile + origin + steps @ (np.array(place) - 3) for place in np.ndindex(7, 7)]
        lines = [np.column_stack([one.real, one.imag]).astype(np.int32) for one in tiles]
        cv2.polylines(picture, lines, True, (border * 255).tolist(), max(2, round(radius * 0.13)), cv2.LINE_AA)
        cv2.polylines(picture, lines, True, (border * 70).tolist(), 1, cv2.LINE_AA)
    return picture


def _track(size: int, art: Art, rng: Rng) -> Picture:
    """Rows of round or square fields to move along, and the round homes that pawns start from."""
    picture, inks = ground(size, rng), [any_colour(rng) for _ in range(3)]
    picture = plain((size, size), hsv(0.12, rng.uniform(0, 0.4), 0.85)) if rng.random() < 0.5 else picture
    step, line = np.exp(rng.uniform(1.9, 3.7)) * spin(rng), hsv(0, 0, 0.1) if rng.random() < 0.7 else None
    field, bare = ellipse() if rng.random() < 0.7 else oblong(1, 0.2), picture[0, 0] / 255
    for _ in range(rng.integers(1, 4)):
        origin, ink = _anywhere(size, rng), pick(inks, rng)
        if rng.random() < 0.45:
            apart, radius = rng.uniform(0.8, 1.3), rng.uniform(0.25, 0.5)
            fill(picture, origin + ellipse() * step * rng.uniform(1.9, 2.8), ink, line, int(rng.integers(1, 4)))
            for corner in range(4):
                fill(picture, origin + (1j**corner * apart + ellipse() * radius) * step, bare)
                if rng.random() < 0.4:
                    _wooden(picture, origin + 1j**corner * apart * step, abs(step), art, rng, ink)
            continue
        for along, across in np.ndindex(rng.integers(3, 12), rng.integers(1, 4)):
            at = origin + complex(along - 4, across) * step
            fill(picture, at + field * step * 0.45, ink if across == 1 or rng.random() < 0.15 else bare, line)
        step *= 1j
    return picture


def _grille(size: int, art: Art, rng: Rng) -> Picture:
    """Hard contrasts, as of a wire tray, a basket or polished metal."""
    y, x = np.indices((size, size), np.float32)
    z = (x + 1j * y - _anywhere(size, rng)) * spin(rng) / np.exp(rng.uniform(0.2, 1.8))
    waves = pick((np.maximum(np.sin(z.real), np.sin(z.imag * rng.uniform(0.2, 1))), np.sin(np.abs(z))), rng)
    waves = waves + noise(rng, size / 20, size, size) * rng.uniform(0, 0.8) - rng.uniform(-0.3, 0.7)
    share = np.clip(waves * rng.uniform(1, 5) + 0.5, 0, 1).astype(np.float32)
    return cv2.blendLinear(*(plain((size, size), any_colour(rng)) for _ in range(2)), share, 1 - share)


def thing(picture: Picture, at: complex, width: float, art: Art, rng: Rng) -> None:
    """Something about that wide: a picture, a printed tile or token, or a wooden piece."""
    pick((_cutout, _cutout, _tile, _tile, _tile, _wooden), rng)(picture, at, width, art, rng)


def _cutout(picture: Picture, at: complex, width: float, art: Art, rng: Rng) -> None:
    cutout = art.cutout(rng) if rng.random() < 0.7 else pick(art.terrain, rng)
    stamp(picture, cutout, at, spin(rng) * width * rng.uniform(0.8, 2) / max(cutout.shape[:2]))


def _tile(picture: Picture, at: complex, width: float, art: Art, rng: Rng) -> None:
    """A square or round label, with a numeral, a few letters or a small picture on it."""
    up, is_round, font = spin(rng) * width / 2, rng.random() < 0.4, pick(art.fonts, rng)
    paper = hsv(rng.random(), rng.uniform(0, 0.2), rng.uniform(0.6, 1)) if rng.random() < 0.7 else any_colour(rng)
    ink = hsv(0, rng.integers(2) * 0.8, rng.uniform(0.05, 0.5)) if paper.mean() > 0.45 else hsv(0, 0, 0.92)
    if rng.random() < 0.5:
        _cutout(picture, at + up * rng.random() * spin(rng), width, art, rng)
    outline = ellipse() if is_round else oblong(rng.uniform(0.85, 1.2), rng.uniform(0, 0.3))
    fill(picture, at + outline * up + spin(rng) * width * rng.uniform(0, 0.1), paper * rng.uniform(0.2, 0.8))
    fill(picture, at + outline * up, paper)
    numeral = pick((str(rng.integers(13)), f"{rng.integers(1, 5)}{pick(':+/x', rng)}{rng.integers(1, 4)}"), rng)
    kind = rng.random()
    if kind < 0.45:
        write(picture, numeral, font, at - 0.12j * up, up * rng.uniform(0.6, 1.3) / len(numeral) ** 0.4, ink)
        for dot in (dots := np.arange(rng.integers(6) * is_round)):
            fill(picture, at + ((dot - dots.mean()) * 0.19 + 0.62j + ellipse() * 0.06) * up, ink)
        return
    cutout = art.cutout(rng)
    stamp(picture, cutout, at - 0.35j * up * (kind < 0.8), up * rng.uniform(0.9, 1.6) / max(cutout.shape[:2]))
    if kind < 0.8:
        write(picture, numeral, font, at + 0.5j * up, up * rng.uniform(0.4, 0.65), ink)


def _wooden(picture: Picture, at: complex, width: float, art: Art, rng: Rng, ink: Floats | None = None) -> None:
    """A thick piece of one colour, such as a house, a road or a little figure."""
    sprite, cover = np.zeros((2, 64, 64, 3), np.uint8)
    parts = [any_outline(rng) * spin(rng) * rng.uniform(5, 13) + spin(rng) * rng.uniform(0, 7) for _ in range(3)]
    colour, height = any_colour(rng) if ink is None else ink, spin(rng) * rng.uniform(0, 9)
    for level in np.linspace(0, 1, 4):
        for part in parts:
            fill(cover, 32 + 32j + part + height * level, np.ones(3))
            fill(sprite, 32 + 32j + part + height * level, colour * (1 if level == 1 else rng.uniform(0.45, 0.9)))
    shape = cover.astype(np.float32) / 255
    colours = np.minimum(sprite / np.float32(255), shape)
    paste(picture, colours, shape[..., 0].copy(), (at.real, at.imag), width * 2.2, rng)
