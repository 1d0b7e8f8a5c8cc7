"""A card's corners, more exactly than it takes to find the card."""

import cv2
import numpy as np

from companion.tracking.straightening import Matrix


def sharpened(grey: cv2.typing.MatLike, corners: Matrix) -> Matrix:
    """The corners to a fraction of a pixel, from a line fitted to each side. `grey` is of floats."""
    offsets, lines = np.arange(-4, 4.01, 0.5), []
    for start, end in zip(corners, np.roll(corners, -1, 0), strict=True):
        outward = (end - start)[::-1] * (1, -1) / (np.linalg.norm(end - start) + 1e-9)
        along = start + np.linspace(0.12, 0.88, 60)[:, None] * (end - start)
        spots = (along[:, None] + offsets[:, None] * outward).astype(np.float32)
        slopes = np.gradient(cv2.remap(grey, spots[..., 0], spots[..., 1], cv2.INTER_LINEAR), axis=1)
        usual = slopes.mean(0)
        slopes = slopes * np.sign(usual[np.abs(usual).argmax()])
        weights = np.maximum(slopes - 0.4 * slopes.max(1, keepdims=True), 0) + 1e-6
        edge = along + (weights @ offsets / weights.sum(1))[:, None] * outward
        dx, dy, x, y = cv2.fitLine(edge.astype(np.float32), cv2.DIST_HUBER, 0.3, 0.001, 0.0001).ravel()
        lines.append(np.cross((x, y, 1.0), (float(x) + dx * 100.0, float(y) + dy * 100.0, 1.0)))
    crossings = np.cross(np.roll(lines, 1, 0), lines)
    sharp = crossings[:, :2] / (crossings[:, 2:] + 1e-12)
    return np.asarray(sharp if np.abs(sharp - corners).max() < 8 else corners, np.float64)
