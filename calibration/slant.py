"""Works out how the camera leans from cards that lie flat, and how to straighten its picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np

from calibration.corners import sharpened
from companion.core.table import Homography
from companion.tracking.straightening import Matrix
from companion.vision.cards.outlines import Outline
from companion.vision.readings import Picture

LEAST_DEGREES = 10  # The readers cope with a smaller lean, and straightening costs sharpness.
_MOST_DEGREES = 45
_FOCUS = (
    0.8  # The focal length, in the picture's longer side: a view of 64°, as the Pi's cameras and most webcams have.
)
_SHAPE, _SHAPE_DOUBT = 1.46, 0.08  # Cards are about this much higher than wide.
_CORNER_DOUBT = 0.15  # Pixels.


@dataclass(frozen=True, slots=True)
class Slant:
    """How far the camera leans, and the correction for it."""

    degrees: float
    straighten: Homography | None  # None for a camera that is straight enough.


def slant_of(frame: Picture, cards: Sequence[Outline]) -> Slant:
    """The lean that makes rectangles of the cards. One is enough."""
    size = np.array(frame.shape[1::-1], np.float64)
    focus, grey = _FOCUS * size.max(), cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY).astype(np.float32)
    rays = np.array([_rays(sharpened(grey, np.array(card.corners)) + 0.5, size) for card in cards])
    lean, reach = np.zeros(2), np.radians(_MOST_DEGREES)
    for _finer in range(4):
        steps = np.linspace(-reach, reach, 15)
        leans = lean + np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)
        leans = leans[np.linalg.norm(leans, axis=1) <= np.radians(_MOST_DEGREES)]
        lean, reach = leans[_misfit(rays, leans, focus).argmin()], reach / 4
    degrees = float(np.degrees(np.linalg.norm(lean)))
    return Slant(degrees, _homography(lean, size) if degrees >= LEAST_DEGREES else None)


def _rays(points: Matrix, size: Matrix) -> Matrix:
    return np.column_stack([(points - size / 2) / (_FOCUS * size.max()), np.ones(len(points))])


def _turning(lean: Matrix) -> Matrix:
    return np.asarray(cv2.Rodrigues(np.append(lean, 0.0))[0], np.float64)


def _misfit(rays: Matrix, leans: Matrix, focus: float) -> Matrix:
    """For each lean, how unlikely the cards' corners are, in squared doubts."""
    turned = np.einsum("lij,ckj->lcki", np.array([_turning(lean) for lean in leans]), rays)
    flat = (turned[..., 0] + 1j * turned[..., 1]) / np.maximum(turned[..., 2], 1e-3)
    a, b, c, d = np.moveaxis(flat, -1, 0)
    across, down = (b - a + c - d) / 2, (d - a + c - b) / 2
    seen = rays[..., 0] + 1j * rays[..., 1]
    pixels = focus * np.abs(seen - np.roll(seen, 1, 1)).mean(1) / ((np.abs(across) + np.abs(down)) / 2 + 1e-9)
    taper = np.abs(a - b + c - d) / 2
    skew = (across * down.conj()).real / (np.hypot(np.abs(across), np.abs(down)) + 1e-9)
    shape = (np.abs(down) / (np.abs(across) + 1e-9) - _SHAPE) / _SHAPE_DOUBT
    corners = ((taper**2 + skew**2) * (pixels / _CORNER_DOUBT) ** 2).sum(1)
    return np.asarray(corners + (shape**2).mean(1) + (leans**2).sum(1) / np.radians(20) ** 2)


def _homography(lean: Matrix, size: Matrix) -> Homography:
    """It keeps the middle of each of the frame's sides in view."""
    middles = np.array([(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)])
    turned = _rays(middles * size, size) @ _turning(lean).T
    flat = turned[:, :2] / turned[:, 2:]
    fitted = (flat - (flat.min(0) + flat.max(0)) / 2) * (size / np.ptp(flat, axis=0)).min() / size + 0.5
    onto = cv2.getPerspectiveTransform(middles.astype(np.float32), fitted.astype(np.float32))
    return cast(Homography, tuple(onto.ravel().tolist()))
