"""Hands from above, each on its arm: spread, closed, pointing or gripping, bare or in a sleeve."""

import cv2
import numpy as np

from companion.demo_table.dice_materials import Floats, any_colour, hsv, noise
from companion.vision.readings import Picture
from training.art import pick
from training.grounds import ground, patterned
from training.shapes import Rng, ellipse, fill, spin

_SHADES = 4  # Nested strokes that make a limb look round.


def skin(table: Floats, rng: Rng) -> Floats:
    """Any skin, and at times a glove, or the colour of the table itself."""
    kind = rng.random()
    if kind < 0.14:
        return np.clip(table * rng.uniform(0.95, 1.15) + rng.normal(0, 0.02, 3), 0, 1)
    if kind < 0.22:
        return any_colour(rng)
    return hsv(rng.uniform(-0.01, 0.09), rng.uniform(0.18, 0.62), 0.98 - 0.75 * rng.random() ** 1.5)


def hand(side: int, knuckles: complex, palm: complex, colour: Floats, rng: Rng, only_thumb: bool = False) -> Picture:
    """A picture with alpha. `palm` is the hand's width in pixels, times the way that it points."""
    sprite, flip = np.zeros((side, side, 4), np.uint8), pick((1, -1), rng)
    lamp, relief = spin(rng) * rng.uniform(0, 0.45), rng.uniform(0.08, 0.5)

    def place(at: complex) -> complex:
        return knuckles + complex(at.real, flip * at.imag) * palm

    def limb(start: complex, end: complex, widths: tuple[float, float], ink: Floats, edge: float = relief) -> None:
        for step in np.linspace(0, 1, _SHADES) if edge else (1,):
            scale = abs(palm) * (1 - 0.7 * step * bool(edge)) / 2
            ends = [
                place(at) + (ellipse() + lamp * step) * w * scale for at, w in zip((start, end), widths, strict=True)
            ]
            points = np.concatenate(ends)
            hull = cv2.convexHull(np.column_stack([points.real, points.imag]).astype(np.float32))[:, 0] @ (1, 1j)
            fill(sprite, hull, np.append(ink * (1 - edge * (1 - step) ** 2), 1))

    def finger(root: complex, angle: float, length: float, width: float) -> None:
        joint = root + np.exp(1j * angle) * length / 2
        tip = joint + np.exp(1j * (angle + rng.normal(0, 0.15))) * length / 2
        limb(joint, tip, (width, 0.82 * width), colour * rng.uniform(0.88, 1.03))
        limb(root, joint, (1.1 * width, width), colour)
        if length > 0.6 and rng.random() < 0.5:
            limb(tip, tip, (0.5 * width,) * 2, colour * 0.7 + 0.28, 0)

    wrist, elbow = -rng.uniform(0.85, 1.1) + 0j, -np.exp(1j * rng.normal(0, 0.22))
    limb(wrist, wrist + 3 * elbow, (0.64, 1), colour * rng.uniform(0.85, 1.05))
    limb(wrist + 3 * elbow, wrist + 40 * elbow, (1, 1.4), colour)
    spread, width, pose = rng.normal(0.02, 0.06) + 0.28 * rng.random() ** 3, rng.uniform(0.2, 0.27), rng.random()
    finger(-0.65 - 0.3j, -rng.uniform(0.1, 1.1), rng.uniform(0.6, 1), 1.2 * width)
    curl = rng.uniform(0.5, 1) if pose < 0.6 else rng.uniform(0.15, 0.5)
    for at, length in enumerate(() if only_thumb else (0.9, 1, 0.93, 0.72)):
        shown = rng.uniform(0.8, 1.05) if pose > 0.75 and at < 1 + (pose > 0.93) else curl * rng.uniform(0.85, 1.1)
        finger(-0.08 * abs(at - 1.2) + 0.245j * (at - 1.5), spread * (at - 1.3), length * shown, width)
    limb(wrist, -0.4 + 0j, (0.66, 1), colour, relief / 2)
    for at in range(4):
        limb(wrist * 0.7, -0.08 * abs(at - 1.2) + 0.24j * (at - 1.5), (0.2, 0.26), colour * rng.uniform(0.93, 1.03), 0)
    if rng.random() < 0.7:
        _sleeve(sprite, place(wrist + elbow * 2 * rng.random() ** 2), place(elbow) - knuckles, rng)
    blotches = 1 + noise(rng, side / abs(palm) * rng.uniform(1, 6), side, side) * rng.uniform(0, 0.09)
    return cv2.multiply(sprite, cv2.merge([blotches] * 3 + [np.ones_like(blotches)]), dtype=cv2.CV_8U)


def _sleeve(sprite: Picture, cuff: complex, back: complex, rng: Rng) -> None:
    """`back` leads from the cuff towards the elbow, by one width of the hand."""
    side, along = len(sprite), np.array([0, 0.3, 0.7, 1.2, 2, 3, 4, 6, 40])
    widths = np.interp(along, (0, 3), (rng.uniform(0.38, 0.62), rng.uniform(0.6, 0.9)))
    edges = [along + way * 1j * (widths + rng.normal(0, 0.05, len(along)) * rng.random()) for way in (1, -1)]
    mask = np.zeros((side, side), np.uint8)
    fill(mask, cuff + np.concatenate([edges[0], edges[1][::-1]]) * back, np.ones(1))
    cloth = cv2.resize(pick((ground, ground, ground, patterned), rng)(side // 2, rng), (side, side))
    folds = 1 + noise(rng, side / abs(back) * rng.uniform(1, 4), side, side) * 0.25 * rng.random() ** 2
    cloth = cv2.multiply(cloth, cv2.merge([folds] * 3), dtype=cv2.CV_8U)
    cv2.copyTo(cv2.cvtColor(cloth, cv2.COLOR_BGR2BGRA), mask, sprite)
