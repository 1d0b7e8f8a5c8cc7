"""Outlines, and how to paint them."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.demo_table.dice_materials import Floats
from companion.vision.readings import Picture

Rng = np.random.Generator
Outline = NDArray[np.complex128]  # Corners as x + iy, within a unit circle or square.


def ellipse(squash: float = 1) -> Outline:
    angles = np.linspace(0, 2 * np.pi, 28, endpoint=False)
    return np.asarray(np.cos(angles) + 1j * squash * np.sin(angles))


def oblong(height: float, rounding: float) -> Outline:
    circle = ellipse() * np.exp(0.1j)
    return circle * rounding + np.sign(circle.real) * (1 - rounding) + 1j * np.sign(circle.imag) * (height - rounding)


def any_outline(rng: Rng) -> Outline:
    kind = rng.integers(5)
    if kind == 0:
        return ellipse(min(1, rng.uniform(0.5, 1.5)))
    if kind == 1:
        return oblong(max(1, rng.uniform(0.6, 1.5)), rng.uniform(0, 0.5)) * 0.8
    if kind == 2:
        return ellipse() * (1 + 0.08 * sum(np.real(ellipse() ** n * np.exp(7j * rng.random())) for n in (2, 3, 4)))
    corners = rng.integers(3, 8) * (2 if kind == 3 else 1)
    polygon = np.exp(2j * np.pi * np.arange(corners) / corners)
    if kind == 3:
        polygon[::2] *= 0.45
    return polygon


def fill(picture: Picture, outline: Outline, colour: Floats, line: Floats | None = None, thickness: int = 1) -> None:
    corners = [(np.column_stack([outline.real, outline.imag]) * 16).astype(np.int32)]
    cv2.fillPoly(picture, corners, (colour * 255).tolist(), cv2.LINE_AA, 4)
    if line is not None:
        cv2.polylines(picture, corners, True, (line * 255).tolist(), thickness, cv2.LINE_AA, 4)


def spin(rng: Rng) -> complex:
    return complex(np.exp(2j * np.pi * rng.random()))
