"""How far apart two faces' colours are, once the light is allowed for."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.card_geometry import Array

SWATCH, PATCHES = (32, 48), (16, 24)

# Hue in degrees, and the same in steps of one colour name: red, yellow, green, blue, purple, red. Cameras and lamps
# move a green by 60° and still leave it green, while 30° takes yellow to another colour.
_DEGREES = (0, 15, 40, 60, 82, 155, 195, 230, 262, 300, 340, 360)
_NAMES = (0, 0.12, 0.88, 1.12, 1.86, 2.14, 2.86, 3.12, 3.86, 4.14, 4.88, 5)
_ANGLE = np.interp(np.arange(361), _DEGREES, _NAMES) * 2 * np.pi / 5
_WHEEL = np.stack([np.cos(_ANGLE), np.sin(_ANGLE)], 1).astype(np.float32)
_STRONGEST_CAST = 0.5  # No lamp leaves one channel with less than this share of another.


@dataclass(frozen=True, slots=True)
class Colours:
    names: Array  # For each patch of the face, a point on the wheel of colour names. Greys lie in the middle.
    lightness: Array


def _whitest(face: Array, shown: Array | None) -> Array:
    """A mask of the spots that best show the colour of the light."""
    lowest = np.minimum(np.minimum(face[..., 0], face[..., 1]), face[..., 2]).astype(np.float32)
    if shown is not None:
        lowest *= shown
    few = lowest.size // 25
    return np.asarray(lowest >= np.partition(lowest.ravel(), -few)[-few], np.uint8)


def colours_of(face: Array, taught: Array, shown: Array | None = None) -> Colours:
    """A face's colours, balanced on the spots where the `taught` face is whitest."""
    spots = _whitest(taught, shown)
    white, paper = (np.array(cv2.mean(picture, spots)[:3]) + 1 for picture in (face, taught))
    tint = paper / paper.max()
    least = _STRONGEST_CAST * white.max() * (tint if tint.min() > _STRONGEST_CAST else 1)  # Tinted paper is white too.
    balanced = cv2.transform(face.astype(np.float32), np.diag(1 / np.maximum(white, least)))
    hue, saturation, value = cv2.split(cv2.cvtColor(balanced, cv2.COLOR_BGR2HSV))
    strength = np.clip((saturation * value / np.maximum(value, 0.4) - 0.1) / 0.4, 0, 1)
    names = cv2.resize(_WHEEL.take(hue.astype(np.intp), 0) * strength[..., None], PATCHES, interpolation=cv2.INTER_AREA)
    return Colours(
        names.view(np.complex64)[..., 0], cv2.resize(np.minimum(value, 1), PATCHES, interpolation=cv2.INTER_AREA)
    )


def colour_gaps(a: Colours, b: Colours, shown: Array | None) -> tuple[Array, Array]:
    """The gap over the whole face and in its worst patch, where 1 is about one colour name. `b` may be many faces."""
    weight = 1 if shown is None else cv2.resize(shown, PATCHES, interpolation=cv2.INTER_AREA) > 0.99
    face = (-2, -1)
    gap = np.abs(a.names - b.names) * weight
    coloured = ((np.abs(a.names) + np.abs(b.names)) * weight).mean(face) / 2
    shade = (np.abs(a.lightness - b.lightness) * weight).mean(face)
    rows = gap[..., 1:, :] + gap[..., :-1, :]
    return gap.mean(face) / np.maximum(coloured, 0.3) + 0.2 * shade, (rows[..., 1:] + rows[..., :-1]).max(face) / 4
