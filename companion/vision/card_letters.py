"""Where a face has small letters, and how small they are. Nothing here reads them."""

import cv2
import numpy as np

from companion.vision.card_alignment import CLOSE, blurred, grey
from companion.vision.card_geometry import Array, shrunk

_FEWEST_LETTERS = 7


def lettering(shades: Array) -> Array | None:
    """1 where small marks of one size stand side by side, at size CLOSE; None for a face without such print."""
    height = min(len(shades), 256)
    shades = shrunk(shades, (max(1, shades.shape[1] * height // len(shades)), height))
    marks = shades - blurred(shades.astype(np.float32), max(2, height / 30))
    place = np.zeros(CLOSE[::-1], np.uint8)
    for ink in (marks < -0.12 * shades.mean() - 5, marks > 0.25 * shades.mean() + 5):
        _, _, boxes, centres = cv2.connectedComponentsWithStats(ink.astype(np.uint8))
        small = (boxes[:, 2:4].min(1) < 0.07 * height) & (boxes[:, 2:4].max(1) > 0.018 * height)
        boxes, centres = boxes[small][:400, :4], centres[small][:400]
        for along, across in ((0, 1), (1, 0)):
            long, tall = boxes[:, 2 + along], boxes[:, 2 + across]
            apart = np.abs(centres[:, None] - centres)
            in_line = (apart[..., across] < 0.35 * tall) & (apart[..., along] < (long + long[:, None]) / 2 + tall)
            in_line &= np.abs(np.log(tall / tall[:, None])) < 0.55
            letters = (tall > 0.018 * height) & (tall < 0.07 * height) & (in_line @ (long / tall) > 2.2)
            letters &= in_line.sum(1) > 1
            if (long / tall)[letters].sum() >= _FEWEST_LETTERS:
                for box in np.rint(boxes[letters] * np.tile(np.divide(CLOSE, shades.shape[::-1]), 2)).astype(int):
                    cv2.rectangle(place, box, 1, -1)
    return cv2.dilate(place, np.ones((15, 15), np.uint8)) if place.any() else None


def mark_size(face: Array, place: Array) -> float:
    """The size in pixels of the typical letter or other mark where `place`, a map of the face from 0 to 1, is high."""
    shades = grey(face)
    inside = cv2.resize(place, shades.shape[::-1]) > 0.2
    if not inside.any():
        return float(len(face))
    cut, _ = cv2.threshold(shades[inside], 0, 1, cv2.THRESH_OTSU)
    ink = shades <= cut if (shades[inside] <= cut).mean() < 0.5 else shades > cut
    count, marks, boxes, _ = cv2.connectedComponentsWithStats(ink.astype(np.uint8))
    width, height = boxes[:, cv2.CC_STAT_WIDTH], boxes[:, cv2.CC_STAT_HEIGHT]
    sizes = np.minimum(np.maximum(width, height), 2 * np.minimum(width, height))  # Letters may have run together.
    return float(np.median(sizes[marks[inside & ink]])) if count > 1 and (inside & ink).any() else float(len(face))
