"""What a die lies on and beside: grounds, print, game pieces and hands. None of it is a die."""

import string
from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.simulated.dice import draw_die, paste
from calibration.simulated.dice_looks import Floats, any_colour, hsv, noise
from companion.vision.readings import Picture, Point

Rng = np.random.Generator
Outline = NDArray[np.complex128]  # Corners as x + iy, within a unit circle or square.
_GLYPHS = list(string.digits * 3 + string.ascii_letters + "?!+*:%&@#")
_SPRITE = 64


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
    elif kind > 0.67:
        texture += noise(rng, rng.uniform(5, 50), size, size) * rng.uniform(0.05, 0.25)
    elif kind > 0.62:
        stripes = (np.arange(size) // rng.integers(3, 40) % 2).astype(np.float32) * rng.uniform(0.1, 0.4)
        texture -= cv2.warpAffine(stripes + stripes[:, None], turn, (size, size), borderMode=cv2.BORDER_REFLECT)
    return np.asarray(cv2.merge([np.clip((1 + texture) * (255 * c), 0, 255) for c in colour]), np.uint8)


def _ellipse(squash: float = 1) -> Outline:
    angles = np.linspace(0, 2 * np.pi, 28, endpoint=False)
    return np.asarray(np.cos(angles) + 1j * squash * np.sin(angles))


def _oblong(height: float, rounding: float) -> Outline:
    circle = _ellipse() * np.exp(0.1j)
    return circle * rounding + np.sign(circle.real) * (1 - rounding) + 1j * np.sign(circle.imag) * (height - rounding)


def _any_outline(rng: Rng) -> Outline:
    kind = rng.integers(5)
    if kind == 0:
        return _ellipse(min(1, rng.uniform(0.5, 1.5)))
    if kind == 1:
        return _oblong(max(1, rng.uniform(0.6, 1.5)), rng.uniform(0, 0.5)) * 0.8
    if kind == 2:
        return _ellipse() * (1 + 0.08 * sum(np.real(_ellipse() ** n * np.exp(7j * rng.random())) for n in (2, 3, 4)))
    corners = rng.integers(3, 8) * (2 if kind == 3 else 1)
    polygon = np.exp(2j * np.pi * np.arange(corners) / corners)
    if kind == 3:
        polygon[::2] *= 0.45
    return polygon


def _fill(picture: Picture, outline: Outline, colour: Floats, line: Floats | None = None, thickness: int = 1) -> None:
    corners = [(np.column_stack([outline.real, outline.imag]) * 16).astype(np.int32)]
    cv2.fillPoly(picture, corners, (colour * 255).tolist(), cv2.LINE_AA, 4)
    if line is not None:
        cv2.polylines(picture, corners, True, (line * 255).tolist(), thickness, cv2.LINE_AA, 4)


def _spin(rng: Rng) -> complex:
    return complex(np.exp(2j * np.pi * rng.random()))


def _write(picture: Picture, at: complex, height: float, letters: int, rng: Rng) -> None:
    text = "".join(rng.choice(_GLYPHS, letters))
    lines = [text] if letters < 4 else [text, text[::-1], text[2:]][: rng.integers(1, 4)]
    mask = np.zeros((56 * len(lines), 30 * letters + 24), np.uint8)
    font, weight = int(rng.choice([0, 2, 3, 4])), int(rng.integers(1, 4))
    for row, line in enumerate(lines):
        cv2.putText(mask, line, (12, 44 + 50 * row), font, 1.4, 255, weight, cv2.LINE_AA)
    middle = complex(mask.shape[1], mask.shape[0]) / 2
    place = cv2.getRotationMatrix2D((middle.real, middle.imag), rng.uniform(0, 360), height / 32)
    place[:, 2] += ((at - middle).real, (at - middle).imag)
    bold = int(rng.integers(1, 6))
    for grow in (bold + 5, bold) if rng.random() < 0.35 else (bold,):
        shape = cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (grow, grow)))
        cover = cv2.warpAffine(cv2.blur(shape, (max(1, int(32 / height)),) * 2), place, picture.shape[1::-1])
        x, y, width, tall = cv2.boundingRect(cover)
        part = np.s_[y : y + tall, x : x + width]
        picture[part] = picture[part] + (any_colour(rng) * 255 - picture[part]) * (cover[part][..., None] / 255)


def _emblem(picture: Picture, at: complex, radius: float, rng: Rng, *, round_ground: bool = False) -> None:
    """Print for the middle of a stone, tile or token. Only a round one may get a plain dot."""
    kind, ink = rng.random(), any_colour(rng)
    if kind < 0.4:
        _write(picture, at, radius * rng.uniform(0.7, 1.3), int(rng.integers(1, 3)), rng)
    elif kind < 0.55:
        _fill(picture, at + _any_outline(rng) * radius * rng.uniform(0.55, 0.8) * _spin(rng), ink)
    elif kind < 0.65:  # A face: two eyes and a mouth.
        up = _spin(rng) * radius
        for eye in (-0.3 - 0.2j, 0.3 - 0.2j):
            _fill(picture, at + (eye + _ellipse() * rng.uniform(0.1, 0.18)) * up, ink)
        _fill(picture, at + (0.3j + _ellipse(0.3) * 0.45) * up, ink)
    elif kind < 0.85 and round_ground:
        _fill(picture, at + _ellipse() * radius * rng.uniform(0.1, 0.6), ink)


def print_stone(picture: Picture, at: complex, rng: Rng) -> None:
    radius, is_round = rng.uniform(7, 36), rng.random() < 0.3
    outline = _ellipse() if is_round else _any_outline(rng)
    line = any_colour(rng) if rng.random() < 0.5 else None
    _fill(picture, at + outline * radius * _spin(rng), any_colour(rng), line, int(rng.integers(1, 4)))
    _emblem(picture, at, radius, rng, round_ground=is_round)


def print_words(picture: Picture, at: complex, rng: Rng) -> None:
    if rng.random() < 0.5:
        _write(picture, at, rng.uniform(14, 80), 1, rng)
    else:
        _write(picture, at, rng.uniform(5, 26), int(rng.integers(2, 10)), rng)


def print_dots(picture: Picture, at: complex, rng: Rng) -> None:
    """Spots with no die around them: polka dots, crumbs, or the suit marks of a card."""
    ink, step = any_colour(rng), rng.uniform(6, 24) * _spin(rng)
    spot = (_ellipse() if rng.random() < 0.7 else _any_outline(rng)) * step * rng.uniform(0.08, 0.38)
    across, kept = rng.integers(2, 6), rng.uniform(0.3, 1.3)
    for x, y in np.ndindex(across, across):
        if rng.random() < kept:
            _fill(picture, at + complex(x - 1, y - 1) * step + spot, ink)


def print_drawing(picture: Picture, at: complex, rng: Rng) -> None:
    size, inks = rng.uniform(8, 36), [any_colour(rng) for _ in range(4)]
    for part in range(rng.integers(4, 14)):
        outline = _any_outline(rng) * _spin(rng) * size * rng.uniform(0.4, 1) / (1 + part * 0.3)
        line = inks[0] if rng.random() < 0.3 else None
        _fill(picture, at + size * rng.random() * _spin(rng) + outline, inks[rng.integers(4)], line)


def print_marker(picture: Picture, at: complex, rng: Rng) -> None:
    """A square of black and white cells, as on a calibration sheet."""
    cell, square = rng.uniform(3, 8) * _spin(rng), _oblong(1, 0) / 2
    _fill(picture, at + square * cell * 6, hsv(0, 0, 0.08), hsv(0, 0, 0.9), 2)
    for x, y in np.argwhere(rng.random((4, 4)) < 0.5):
        _fill(picture, at + (complex(x - 1.5, y - 1.5) + square) * cell, hsv(0, 0, 0.9))


def print_card(picture: Picture, at: complex, rng: Rng) -> None:
    half = float(np.exp(rng.uniform(2.2, 4.4))) * _spin(rng)
    tall, margin = rng.uniform(1.3, 1.6), hsv(0.1, 0.05, rng.uniform(0.7, 1))
    _fill(picture, at + _oblong(tall, 0.15) * half, margin if rng.random() < 0.7 else any_colour(rng))
    _fill(picture, at + _oblong(tall * 1.04, 0.1) * half * 0.86, any_colour(rng))
    if rng.random() < 0.5:
        _fill(picture, at + _any_outline(rng) * half * 0.8 * _spin(rng), margin)
    _write(picture, at, abs(half) * rng.uniform(0.4, 1.1), 1, rng)
    for corner in (-1, 1):
        _write(picture, at + corner * (0.6 + 1j) * half, abs(half) * 0.35, 1, rng)


def _suit(kind: int) -> list[Outline]:
    angles = np.linspace(0, 2 * np.pi, 28, endpoint=False)
    heart = np.sin(angles) ** 3 - 1j * (0.8 * np.cos(angles) - 0.3 * np.cos(2 * angles) - 0.12 * np.cos(3 * angles))
    stem = np.array([0, 0.35 + 1.1j, -0.35 + 1.1j])
    club = [_ellipse() * 0.48 + leaf for leaf in (-0.55j, 0.5 + 0.2j, -0.5 + 0.2j)]
    return ([heart], [-heart, stem], [*club, stem], [np.array([0.85, 1.2j, -0.85, -1.2j])], [_ellipse()])[kind]


def print_pip_card(picture: Picture, at: complex, rng: Rng) -> None:
    """A card that counts with hearts, spades, clubs, diamonds, dots or other symbols, much as a die does."""
    half, tall = float(np.exp(rng.uniform(2, 4))) * _spin(rng), rng.uniform(1.35, 1.6)
    paper = hsv(0.1, 0.05, rng.uniform(0.7, 1)) if rng.random() < 0.7 else any_colour(rng)
    ink = (hsv(0, 0.9, 0.8), hsv(0, 0, 0.1), any_colour(rng))[rng.integers(3)]
    symbol = _suit(int(rng.integers(5))) if rng.random() < 0.8 else [_any_outline(rng)]
    _fill(picture, at + _oblong(tall, 0.15) * half, paper, paper * rng.uniform(0.5, 1))
    count, size = int(rng.integers(1, 10)), rng.uniform(0.15, 0.26)
    rows = np.linspace(-0.6, 0.6, count // 2) * tall * 1j
    places = [row + side for row in rows for side in (-0.42, 0.42)] if count > 3 else [-0.6j * tall, 0.6j * tall]
    for place in (places if count > 1 else []) + [0j] * (count % 2):
        for part in symbol:
            _fill(picture, at + (place + part * size * (1.5 if count == 1 else 1)) * half, ink)
    for corner in (-1, 1) if rng.random() < 0.8 else ():
        _write(picture, at + corner * (0.8 + 0.84j * tall) * half, abs(half) * 0.26, 1, rng)


def tray(picture: Picture, at: complex, rng: Rng) -> None:
    """A mat or tray seen from afar. The dice on it are too small for this scale, and are not its pips."""
    half = rng.uniform(12, 26) * _spin(rng)
    outline = _oblong(max(1, rng.uniform(0.7, 1.4)), rng.uniform(0, 0.3))
    _fill(picture, at + outline * half, any_colour(rng), any_colour(rng) if rng.random() < 0.5 else None, 2)
    for _ in range(rng.choice([1, 1, 1, 2])):
        centre = at + half * complex(*rng.uniform(-0.6, 0.6, 2)) * rng.random()
        draw_die(picture, (centre.real, centre.imag), rng.uniform(6, 11), int(rng.integers(1, 7)), rng)


def tray_edge(picture: Picture, at: complex, rng: Rng) -> None:
    along = _spin(rng)
    for _ in range(rng.integers(1, 4)):
        breadth = rng.uniform(1, 30)
        strip = at + np.array([-400, 400, 400 + 1j * breadth, -400 + 1j * breadth]) * along
        _fill(picture, strip, any_colour(rng) if rng.random() < 0.5 else hsv(0.1, 0.06, rng.uniform(0.1, 0.9)))
        at += 1j * breadth * along


def _ball(sprite: Picture, at: complex, radius: float, colour: Floats, lamp: complex) -> None:
    for step in np.linspace(0, 0.7, 5):
        _fill(sprite, at + (lamp * step * 0.5 + _ellipse() * (1 - step)) * radius, colour * (0.6 + step * 0.55))


def piece(picture: Picture, at: complex, rng: Rng) -> None:
    """A pawn, a glass bead or a round token, with its shadow."""
    sprite, cover = np.zeros((2, _SPRITE, _SPRITE, 3), np.uint8)
    middle, colour, lamp, kind = _SPRITE / 2 * (1 + 1j), any_colour(rng), _spin(rng), rng.random()
    base, white = 15, np.ones(3, np.float32)
    if kind < 0.55:
        height, head = (rng.uniform(0, 24) * _spin(rng), rng.uniform(5, 10)) if kind < 0.42 else (0j, base)
        foot = middle - height * 0.3
        levels = [(0.0, base), *((level, base * (1 - level * 0.8)) for level in np.linspace(0.2, 0.8, 5)), (1.0, head)]
        for level, radius in levels:
            _fill(cover, foot + height * level + _ellipse() * radius, white)
        for level, radius in levels[:-1]:
            _fill(sprite, foot + height * level + _ellipse() * radius, colour * (0.9 - 0.3 * level))
        _ball(sprite, foot + height, head, colour, lamp)
        glint = foot + height + lamp * head * rng.uniform(0, 0.5) + _ellipse() * rng.uniform(0.5, 3)
        _fill(sprite, glint, colour + (1 - colour) * rng.random())
    else:
        disc = _ellipse(rng.uniform(0.85, 1)) * lamp
        for centre, shade in ((middle + rng.uniform(0, 3) * _spin(rng), 0.6), (middle, 1)):
            _fill(cover, centre + disc * base, white)
            _fill(sprite, centre + disc * base, colour * shade)
        if rng.random() < 0.4:
            _fill(sprite, middle + disc * rng.uniform(9, 13), colour, any_colour(rng))
        _emblem(sprite, middle, base * 0.9, rng, round_ground=True)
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
    along = _spin(rng) * breadth / 2
    for finger in range(count):
        end = complex(*tip) + (finger * rng.uniform(1.9, 2.3) + 1j * rng.uniform(0, 2) * bool(finger)) * along
        for step in np.linspace(0, 0.6, 4):
            _fill(
                picture,
                end + (_oblong(5 / (1 - step), 1) * (1 - step) + 4.2j + step * 1j) * along,
                skin * (0.7 + step / 2),
            )
        if rng.random() < 0.7:
            nail = any_colour(rng) if rng.random() < 0.2 else skin * 0.6 + 0.35
            _fill(picture, end + (_oblong(1.2, 0.8) * 0.55 + 0.2j) * along, nail)
    if count > 2:
        _fill(picture, complex(*tip) + (count - 1 + 9j + _ellipse() * (count + 0.6)) * along, skin * 0.93)


PRINTS: tuple[Callable[[Picture, complex, Rng], None], ...] = (
    *(print_stone,) * 5,
    *(print_words, print_drawing, print_card, print_pip_card, print_dots) * 2,
    print_marker,
)
