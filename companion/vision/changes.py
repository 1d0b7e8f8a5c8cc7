"""Compares two small pictures of one table, and says where there is a hand, and where a thing has come or left.

A network does it, since it takes shape to tell a hand from a card, and a shadow or a lamp from either.
"""

from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from companion.vision.network import MODELS, Floats, network
from companion.vision.readings import Picture

STRIDE = 2  # The network answers once for each square of this many pixels,
MULTIPLE = 16  # and takes sides that this divides.
_LOG = np.log(np.arange(256, dtype=np.float32) + 24)  # The offset keeps noise in the dark from counting.
_CLIPPED = 250  # A level that may have been any brighter one.


class CellChange(IntEnum):
    """What a pixel shows, beside the earlier picture."""

    SAME = 0
    HAND = 1  # With its arm, and the cards that it has brought and still holds.
    CAME = 2  # A thing that was not there.
    LEFT = 3  # What lay under a thing that has gone.


def compare(now: Picture, before: Picture, models: Path = MODELS) -> Floats:
    """For each pixel, the probability of each `CellChange`. Cards may be 14 to 100 pixels tall, pieces 4 to 22."""
    height, width = now.shape[:2]
    size = [max(MULTIPLE, round(side / MULTIPLE) * MULTIPLE) for side in (width, height)]
    (logits,) = network(models, "changes")(
        planes(*(np.asarray(cv2.resize(one, size), np.uint8) for one in (now, before)))
    )
    weights = np.exp(logits - logits.max(0)).transpose(1, 2, 0)
    return np.asarray(cv2.resize(weights / weights.sum(2, keepdims=True), (width, height)), np.float32)


def planes(now: Picture, before: Picture) -> Floats:
    """The network's input: the picture, how it differs once the light is matched, and a plane that shows its edge."""
    new, old = (np.asarray(cv2.LUT(one, _LOG), np.float32) for one in (now, before))
    steps = (new - old)[::3, ::3].reshape(-1, 3)
    unclipped = np.maximum(now[::3, ::3], before[::3, ::3]).reshape(-1, 3).max(1) < _CLIPPED
    gain = np.median(steps[unclipped] if unclipped.sum() > len(steps) / 50 else steps, 0)
    difference = np.minimum(new - np.minimum(gain, 0), _LOG[-1]) - np.minimum(old + np.maximum(gain, 0), _LOG[-1])
    shades = new - new[::3, ::3].mean()
    stacked = np.concatenate([2 * shades, np.tanh(3 * difference), np.ones_like(new[..., :1])], 2)
    return np.asarray(stacked.transpose(2, 0, 1), np.float32)
