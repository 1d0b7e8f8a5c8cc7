"""What a rendered die is made of, and how it lies. Lengths are in half edges; colours are blue, green, red, 0 to 1."""

import colorsys
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
LUMA = np.array([0.114, 0.587, 0.299], np.float32)


@dataclass(frozen=True, slots=True)
class Material:
    """How one make of die looks: its body, its pips and its surface."""

    body: Floats
    vein: Floats  # The second colour of a marbled body; otherwise the same as `body`.
    grain: float  # Cells of marbling across the die.
    ink: Floats
    red_faces: tuple[int, ...]  # Dice from East Asia have a red one, and often a red four.
    pip_radius: float
    one_radius: float
    pip_spacing: float
    pip_depth: float
    wear: float  # How much of the pips' paint is rubbed off.
    edge_radius: float
    corner_reach: float  # The corners are cut off by a sphere of this radius.
    gloss: float
    glare: bool  # A lamp is mirrored in the top face.
    clear: float  # How much of the far side shows through.


@dataclass(frozen=True, slots=True)
class DiePose:
    """How a die lies, and from where it is seen."""

    turn: float  # Radians, as are the others.
    lean: float  # Between the line of sight and the top face's normal.
    towards: float  # Where in the picture the side faces show.
    squash: float  # 0 off the axis of an overhead camera, where the top stays square; 1 for a tilted camera or die.


def hsv(hue: float, saturation: float, value: float) -> Floats:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32)


def any_colour(rng: np.random.Generator) -> Floats:
    kind = rng.random()
    if kind < 0.22:
        return hsv(rng.normal(0.12, 0.15), rng.uniform(0, 0.22), rng.uniform(0.72, 1))
    if kind < 0.38:
        return hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.03, 0.22))
    if kind < 0.47:
        return hsv(rng.random(), rng.uniform(0, 0.25), rng.uniform(0.2, 0.72))
    hue = rng.normal(0, 0.03) if kind < 0.58 else rng.random()
    return hsv(hue, 1 - 0.8 * rng.random() ** 2, rng.uniform(0.25, 1))


def noise(rng: np.random.Generator, cells: float, width: int, height: int) -> Floats:
    """Smooth noise about 0, with a deviation near 1 and `cells` bumps across."""
    coarse = rng.standard_normal((int(cells * height / width) + 2, int(cells) + 2), np.float32)
    return np.asarray(cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC), np.float32)


def contrast(a: Floats, b: Floats) -> float:
    """Colour counts for less than brightness, since cameras keep less of it."""
    return abs(float((a - b) @ LUMA)) + 0.3 * float(np.abs(a - b).max())


def _colours(rng: np.random.Generator, least_contrast: float, marbled: bool) -> tuple[Floats, Floats, Floats]:
    while True:
        body = vein = any_colour(rng)
        if marbled:
            vein = any_colour(rng) if rng.random() < 0.6 else np.clip(body * rng.uniform(0.3, 1.6) + 0.08, 0, 1)
        inks = (
            hsv(0.12, rng.uniform(0, 0.12), rng.uniform(0.75, 1)),
            hsv(0, 0, rng.uniform(0.02, 0.18)),
            hsv(rng.uniform(0.08, 0.16), rng.uniform(0.55, 0.95), rng.uniform(0.55, 0.95)),
            hsv(rng.normal(0, 0.015), rng.uniform(0.65, 0.95), rng.uniform(0.4, 0.9)),
            any_colour(rng),
        )
        ink = inks[rng.choice(5, p=(0.25, 0.25, 0.14, 0.2, 0.16))]
        if min(contrast(ink, body), contrast(ink, vein), contrast(ink, (body + vein) / 2)) > least_contrast:
            return body, vein, ink


def any_look(rng: np.random.Generator, *, ordinary: bool = False) -> Material:
    """An ordinary die is of one opaque colour with clear pips. The others include faint, marbled and glaring ones."""
    body, vein, ink = _colours(rng, 0.65 if ordinary else 0.14, not ordinary and rng.random() < 0.4)
    spacing = rng.uniform(0.42 if ordinary else 0.35, 0.61)
    radius = min(rng.uniform(0.13, 0.27), spacing * 0.5)
    eastern = min(body.min(), vein.min()) > 0.6 and rng.random() < 0.25
    return Material(
        body=body,
        vein=vein,
        grain=float(np.exp(rng.uniform(0.5, 3))),
        ink=ink,
        red_faces=((1,), (1, 4))[rng.integers(2)] if eastern else (),
        pip_radius=radius,
        one_radius=rng.uniform(0.27, 0.46) if eastern or rng.random() < 0.08 else radius,
        pip_spacing=spacing,
        pip_depth=rng.uniform(0, 0.9),
        wear=rng.uniform(0, 0.6) if not ordinary and contrast(ink, body) > 0.4 and rng.random() < 0.25 else 0,
        edge_radius=rng.uniform(0.04, min(0.42, 1.08 - spacing - radius)),
        corner_reach=max(1.36 + 0.36 * rng.random() ** 1.6, float(np.hypot(1, spacing * 1.414 + radius))),
        gloss=rng.uniform(0, 0.4 if ordinary else 1.1),
        glare=not ordinary and rng.random() < 0.4,
        clear=rng.uniform(0.1, 0.45) if not ordinary and body.min() < 0.3 and rng.random() < 0.2 else 0,
    )


def resting_pose(rng: np.random.Generator, most_lean: float = 38) -> DiePose:
    lean = most_lean * rng.random() ** 1.3
    squash = rng.random() if lean < 33 else rng.uniform(0, 0.5)
    return DiePose(rng.uniform(0, 2 * np.pi), np.radians(lean), rng.uniform(0, 2 * np.pi), squash)
