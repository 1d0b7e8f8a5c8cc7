"""Finds colours on a face that too much light may have made out of others.

A channel that is clipped stops rising while the others go on, so red turns yellow, and blue or green turns cyan. Bright
ink in a good exposure may be clipped too. The two differ at the colour's darker fringes, which keep the ink's true hue.
"""

from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.readings import Picture

# Chosen on the photos of cards and on rendered ones, each with up to twenty times its light.
CLIPPED = 244  # Level. Video coding and JPEG leave a clipped channel up to about ten short of 255.
_HEIGHT_PX = 144  # Of a face, while it is searched.
_LEAST_CHROMA = 50  # Levels between a colour's strongest and weakest channel.
_MIXED_HUES = (60, 180, 300)  # Degrees: yellow, cyan and magenta, in which two channels are full.
_MIXED_DEG = 36  # From one of those. A hue that is nearer to a primary cannot have come far.
_LEAST_AREA = 0.004  # Of the face: a small index.
_FRINGE_PX = 5  # The width of what is searched round each pixel of a colour.
_FRINGE_LIGHT = 0.7  # Of the colour's lightness. JPEG and video smear the colour's own hue over any fainter line.
_SAME_HUE_DEG = 7  # About twice what noise does to the hue of a dark pixel.
_MOVED_DEG = (15, 75)  # How far clipping moves a hue that it changes. A fringe that is farther off is other print.
_CONFIRMS = 0.3  # Of the fringe: with this much in the colour's own hue, that hue is the ink's.
_LEAST_FRINGE_PX = 8  # Fewer may be noise.
_BLACK = 60  # Level. Light that changes a hue makes any ink paler than this.
_LEAST_BLACK = 0.002  # Of the face: the outline of an index.


class ClippedColour(NamedTuple):
    """A clipped colour whose hue nothing on the face confirms. Hues are in degrees, and as the camera gave them."""

    hue: float
    fringe_hue: float | None  # The likeliest true hue, if its darker fringe has another.


def clipped_colours(face: Picture) -> list[ClippedColour]:
    """None in a face with no clipped white, since white is the first to go."""
    size = (max(1, round(_HEIGHT_PX * face.shape[1] / face.shape[0])), _HEIGHT_PX)
    small = cv2.resize(face, size, interpolation=cv2.INTER_NEAREST)
    if cv2.countNonZero(cv2.inRange(small, (CLIPPED,) * 3, (255,) * 3)) < _LEAST_AREA * size[0] * size[1]:
        return []
    hue, saturation, level = cv2.split(cv2.cvtColor(small.astype(np.float32), cv2.COLOR_BGR2HSV))
    is_coloured, lightness = saturation * level > _LEAST_CHROMA, cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    found = []
    for mixed in _MIXED_HUES:
        area = is_coloured & (level >= CLIPPED) & (np.abs(hue - mixed) < _MIXED_DEG)
        if area.mean() < _LEAST_AREA:
            continue
        own = float(np.median(hue[area]))
        near = cv2.dilate(area.astype(np.uint8), np.ones((_FRINGE_PX, _FRINGE_PX), np.uint8)) > 0
        is_darker = lightness < _FRINGE_LIGHT * np.median(lightness[area])
        off = (hue[near & is_coloured & is_darker] - own + 180) % 360 - 180
        if (np.abs(off) < _SAME_HUE_DEG).sum() >= max(_LEAST_FRINGE_PX, _CONFIRMS * len(off)):
            continue
        moved = off[(np.abs(off) > _MOVED_DEG[0]) & (np.abs(off) < _MOVED_DEG[1])]
        if len(moved) >= max(_LEAST_FRINGE_PX, len(off) / 2):
            found.append(ClippedColour(own, (own + float(np.median(moved))) % 360))
        elif (level < _BLACK).mean() < _LEAST_BLACK:
            found.append(ClippedColour(own, None))
    return found
