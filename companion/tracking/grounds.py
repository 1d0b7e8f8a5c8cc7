"""A board with no pieces on it, and the colours that a piece has landed on."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.core.sightings import Colour, Ground
from companion.tracking.change import Mask
from companion.vision.readings import Picture

_WHITE = 98  # The percentile of each channel that counts as white. A board has some of every colour.
_MOST_CAST = 2.0  # Of one channel's white to another's. More than that is the board's own colour.
_ROUND = 0.36  # Of a piece's width: the spread of the ground that is sampled. A stone shows round its pawn.
_ONE_COLOUR = 34  # Levels within which pixels are of one patch.
_PATCHES = 4
_SHADE = 1.35  # Times as bright as one part of a board may be lit beside another.
_BACKGROUND = 0.25  # Of a board. A colour that covers more is what the stones lie on.


def whitened(picture: Picture) -> Picture:
    """As it would look in white light."""
    white = np.percentile(picture[::3, ::3].reshape(-1, 3), _WHITE, axis=0) + 1
    gains = 245 / np.maximum(white, white.max() / _MOST_CAST)
    return np.asarray(cv2.multiply(picture, (*gains.tolist(), 0)), np.uint8)


class Grounds:
    """Keeps what lay under each piece before it came, so that one which takes its place is not read by it."""

    def __init__(self) -> None:
        self._bare: Picture | None = None

    def forget(self) -> None:
        self._bare = None

    def update(self, picture: Picture, pieces: Sequence[tuple[tuple[float, float], float]]) -> None:
        """`pieces` has the centre and the width of each that stands there, in the picture's pixels."""
        new, covered = whitened(picture), np.zeros(picture.shape[:2], np.uint8)
        for (x, y), width in pieces:
            cv2.circle(covered, (round(x), round(y)), round(width), (1,), -1)
        self._bare = new if self._bare is None else np.where(covered[..., None] > 0, self._bare, new)

    def under(self, centre: tuple[float, float], width: float) -> Ground:
        """Without the board's background, so the shares may leave some of 1."""
        if self._bare is None:
            return ()
        reach = max(round(width), 2)
        pixels = cv2.getRectSubPix(self._bare, (2 * reach + 1,) * 2, centre).reshape(-1, 3).astype(np.float32)
        down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1]
        weights = np.exp(-0.5 * (down**2 + across**2) / (_ROUND * width) ** 2).ravel()
        step = 1 + len(pixels) // 400
        patches = _patches(pixels[::step], weights[::step] / weights[::step].sum())
        everywhere = self._bare[::5, ::5, ::-1].reshape(-1, 3).astype(np.float32)
        shares = [_share_of(colour, everywhere) for colour, _share in patches]
        own = tuple(patch for patch, share in zip(patches, shares, strict=True) if share < _BACKGROUND)
        return own or patches


def colour_of(picture: Picture, mask: Mask) -> Colour:
    """The main colour of the masked part of a whitened picture."""
    pixels = picture[mask > 0].astype(np.float32)
    return _patches(pixels, np.full(len(pixels), 1 / len(pixels)))[0][0]


def _share_of(colour: Colour, pixels: NDArray[np.float32]) -> float:
    """In light or in shade."""
    light = (pixels @ colour / (np.dot(colour, colour) + 1)).clip(1 / _SHADE, _SHADE)
    return float((np.linalg.norm(pixels - light[:, None] * colour, axis=1) < _ONE_COLOUR).mean())


def _patches(pixels: NDArray[np.float32], weights: NDArray[np.float64]) -> Ground:
    """The commonest colours, each with its share."""
    alike, found = np.linalg.norm(pixels[:, None] - pixels, axis=2) < _ONE_COLOUR, []
    for _patch in range(_PATCHES):
        own = weights * alike[np.argmax((alike @ weights) * (weights > 0))]
        if own.sum() > 0:
            blue, green, red = (round(float(level)) for level in own @ pixels / own.sum())
            found.append(((red, green, blue), round(float(own.sum()), 3)))
        weights = weights - own
    return tuple(found)
