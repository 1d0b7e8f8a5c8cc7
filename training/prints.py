"""What is printed on boards and cards. None of it is a die."""

import string
from collections.abc import Callable

import cv2
import numpy as np

from companion.demo_table.dice_materials import any_colour, hsv
from companion.vision.readings import Picture
from training.shapes import Outline, Rng, any_outline, ellipse, fill, oblong, spin

_GLYPHS = list(string.digits * 6 + "04689" * 4 + string.ascii_letters + "?!+*:%&@#")


def _write(picture: Picture, at: complex, height: float, letters: int, rng: Rng) -> None:
    text = "".join(rng.choice(_GLYPHS, letters))
    lines = [text] if letters < 4 else [text, text[::-1], text[2:]][: rng.integers(1, 4)]
    mask = np.zeros((56 * len(lines), 30 * letters + 24), np.uint8)
    font, weight = int(rng.choice([0, 2, 3, 4])), int(rng.integers(1, 4))
    for row, line in enumerate(lines):
        cv2.putText(mask, line, (12, 44 + 50 * row), font, 1.4, 255, weight, cv2.LINE_AA)
    middle = complex(mask.shape[1], mask.shape[0]) / 2
    place = cv2.getRotationMatrix2D((middle.real, middle.imag), rng.uniform(0, 360), height / 32)
    place[:, 0] *= rng.uniform(0.75, 1.25)
    place[:, 2] = -place[:, :2] @ (middle.real, middle.imag)
    place[:, 2] += (at.real, at.imag)
    bold = int(rng.integers(1, 9 if letters == 1 else 5))
    outlined = rng.random() < 0.45
    for grow in (bold + int(rng.integers(2, 7)), bold) if outlined else (bold,):
        shape = cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (grow, grow)))
        cover = cv2.warpAffine(cv2.blur(shape, (max(1, int(32 / height)),) * 2), place, picture.shape[1::-1])
        x, y, width, tall = cv2.boundingRect(cover)
        part = np.s_[y : y + tall, x : x + width]
        picture[part] = picture[part] + (any_colour(rng) * 255 - picture[part]) * (cover[part][..., None] / 255)
        place[:, 2] += rng.normal(0, height * 0.03, 2) * rng.integers(2)  # An outline may be a drop shadow.


def emblem(picture: Picture, at: complex, radius: float, rng: Rng, *, round_ground: bool = False) -> None:
    """Print for the middle of a stone, tile or token. Only a round one may get a plain dot."""
    kind, ink = rng.random(), any_colour(rng)
    if kind < 0.4:
        _write(picture, at, radius * rng.uniform(0.7, 1.3), int(rng.integers(1, 3)), rng)
    elif kind < 0.55:
        fill(picture, at + any_outline(rng) * radius * rng.uniform(0.55, 0.8) * spin(rng), ink)
    elif kind < 0.65:  # A face: two eyes and a mouth.
        up = spin(rng) * radius
        for eye in (-0.3 - 0.2j, 0.3 - 0.2j):
            fill(picture, at + (eye + ellipse() * rng.uniform(0.1, 0.18)) * up, ink)
        fill(picture, at + (0.3j + ellipse(0.3) * 0.45) * up, ink)
    elif kind < 0.85 and round_ground:
        fill(picture, at + ellipse() * radius * rng.uniform(0.1, 0.6), ink)


def print_stone(picture: Picture, at: complex, rng: Rng) -> None:
    radius, is_round = rng.uniform(7, 36), rng.random() < 0.3
    outline = ellipse() if is_round else any_outline(rng)
    line = any_colour(rng) if rng.random() < 0.5 else None
    fill(picture, at + outline * radius * spin(rng), any_colour(rng), line, int(rng.integers(1, 4)))
    emblem(picture, at, radius, rng, round_ground=is_round)


def print_words(picture: Picture, at: complex, rng: Rng) -> None:
    if rng.random() < 0.7:
        _write(picture, at, float(np.exp(rng.uniform(2.7, 4.8))), 1, rng)
    else:
        _write(picture, at, rng.uniform(5, 26), int(rng.integers(2, 10)), rng)


def print_dots(picture: Picture, at: complex, rng: Rng) -> None:
    """Spots with no die around them: polka dots, crumbs, or the suit marks of a card."""
    ink, step = any_colour(rng), rng.uniform(6, 24) * spin(rng)
    spot = (ellipse() if rng.random() < 0.7 else any_outline(rng)) * step * rng.uniform(0.08, 0.38)
    across, kept = rng.integers(2, 6), rng.uniform(0.3, 1.3)
    for x, y in np.ndindex(across, across):
        if rng.random() < kept:
            fill(picture, at + complex(x - 1, y - 1) * step + spot, ink)


def print_drawing(picture: Picture, at: complex, rng: Rng) -> None:
    size, inks = rng.uniform(8, 36), [any_colour(rng) for _ in range(4)]
    for part in range(rng.integers(4, 14)):
        outline = any_outline(rng) * spin(rng) * size * rng.uniform(0.4, 1) / (1 + part * 0.3)
        line = inks[0] if rng.random() < 0.3 else None
        fill(picture, at + size * rng.random() * spin(rng) + outline, inks[rng.integers(4)], line)


def print_lines(picture: Picture, at: complex, rng: Rng) -> None:
    """Rings, frames and arcs."""
    ink = (any_colour(rng) * 255).tolist()
    for _ in range(rng.integers(1, 4)):
        outline = at + (any_outline(rng) * spin(rng) + rng.random() * spin(rng)) * np.exp(rng.uniform(1.5, 4.2))
        corners = (np.column_stack([outline.real, outline.imag]) * 16).astype(np.int32)
        kept = corners[: rng.integers(2, len(corners) * 2)]
        cv2.polylines(picture, [kept], len(kept) == len(corners), ink, int(rng.integers(1, 8)), cv2.LINE_AA, 4)


def print_marker(picture: Picture, at: complex, rng: Rng) -> None:
    """A square of black and white cells, as on a calibration sheet."""
    cell, square = rng.uniform(3, 8) * spin(rng), oblong(1, 0) / 2
    fill(picture, at + square * cell * 6, hsv(0, 0, 0.08), hsv(0, 0, 0.9), 2)
    for x, y in np.argwhere(rng.random((4, 4)) < 0.5):
        fill(picture, at + (complex(x - 1.5, y - 1.5) + square) * cell, hsv(0, 0, 0.9))


def print_card(picture: Picture, at: complex, rng: Rng, width: float | None = None) -> None:
    half = (width / 2 if width else float(np.exp(rng.uniform(2.2, 4.4)))) * spin(rng)
    tall, margin = rng.uniform(1.3, 1.6), hsv(0.1, 0.05, rng.uniform(0.7, 1))
    fill(picture, at + oblong(tall, 0.15) * half, margin if rng.random() < 0.7 else any_colour(rng))
    fill(picture, at + oblong(tall * 1.04, 0.1) * half * 0.86, any_colour(rng))
    if rng.random() < 0.5:
        fill(picture, at + any_outline(rng) * half * 0.8 * spin(rng), margin)
    _write(picture, at, abs(half) * rng.uniform(0.4, 1.1), 1, rng)
    for corner in (-1, 1):
        _write(picture, at + corner * (0.6 + 1j) * half, abs(half) * 0.35, 1, rng)


def suit(kind: int) -> list[Outline]:
    """The parts of a heart, a spade, a club, a diamond or a dot."""
    angles = np.linspace(0, 2 * np.pi, 28, endpoint=False)
    heart = np.sin(angles) ** 3 - 1j * (0.8 * np.cos(angles) - 0.3 * np.cos(2 * angles) - 0.12 * np.cos(3 * angles))
    stem = np.array([0, 0.35 + 1.1j, -0.35 + 1.1j])
    club = [ellipse() * 0.48 + leaf for leaf in (-0.55j, 0.5 + 0.2j, -0.5 + 0.2j)]
    return ([heart], [-heart, stem], [*club, stem], [np.array([0.85, 1.2j, -0.85, -1.2j])], [ellipse()])[kind]


def print_pip_card(picture: Picture, at: complex, rng: Rng, width: float | None = None) -> None:
    """A card that counts with hearts, spades, clubs, diamonds, dots or other symbols, much as a die does."""
    half = (width / 2 if width else float(np.exp(rng.uniform(2, 4)))) * spin(rng)
    tall = rng.uniform(1.35, 1.6)
    paper = hsv(0.1, 0.05, rng.uniform(0.7, 1)) if rng.random() < 0.7 else any_colour(rng)
    ink = (hsv(0, 0.9, 0.8), hsv(0, 0, 0.1), any_colour(rng))[rng.integers(3)]
    symbol = suit(int(rng.integers(5))) if rng.random() < 0.8 else [any_outline(rng)]
    fill(picture, at + oblong(tall, 0.15) * half, paper, paper * rng.uniform(0.5, 1))
    count, size = int(rng.integers(1, 10)), rng.uniform(0.15, 0.26)
    rows = np.linspace(-0.6, 0.6, count // 2) * tall * 1j
    places = [row + side for row in rows for side in (-0.42, 0.42)] if count > 3 else [-0.6j * tall, 0.6j * tall]
    for place in (places if count > 1 else []) + [0j] * (count % 2):
        for part in symbol:
            fill(picture, at + (place + part * size * (1.5 if count == 1 else 1)) * half, ink)
    for corner in (-1, 1) if rng.random() < 0.8 else ():
        _write(picture, at + corner * (0.8 + 0.84j * tall) * half, abs(half) * 0.26, 1, rng)


PRINTS: tuple[Callable[[Picture, complex, Rng], None], ...] = (
    *(print_stone, print_words) * 5,
    *(print_drawing, print_card, print_pip_card, print_dots, print_lines) * 2,
    print_marker,
)
