"""The two small networks of the die reader: one finds things that may be dice, the other looks closely at one."""

import cmath
import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from companion.vision.network import MODELS, Floats, network, sigmoid
from companion.vision.readings import Picture

CELL = 8  # The finder answers once for each square of this many pixels.
USUAL_WIDTH = 28  # The finder gives widths as a logarithm of their ratio to this.
CROP = 48  # The side of the counter's picture, in which a face is FACE pixels wide.
FACE = 23
_BAND = 256  # Rows given to the finder at once, which bounds its memory.
_BAND_MARGIN = 32


@dataclass(frozen=True, slots=True)
class Spot:
    """Where a die's top face lies."""

    centre: complex  # x + iy
    width: float
    turn: float  # Radians; a quarter turn more is the same spot.

    def scaled(self, factor: float) -> "Spot":
        half = 0.5 + 0.5j  # A pixel's coordinates are those of its middle.
        return Spot((self.centre + half) * factor - half, self.width * factor, self.turn)


@dataclass(frozen=True, slots=True)
class Glance:
    """What the counter made of one crop."""

    presence: float  # The probability that this is a die, from 0 to 1.
    askew: float  # The probability that it is cocked or partly covered.
    faces: tuple[float, ...]  # The probability of one to six.
    spot: Spot  # A better fit than the one that it was given.


def crop(picture: Picture, spot: Spot) -> Picture:
    step = cmath.rect(spot.width / FACE, spot.turn)
    corner = spot.centre - step * (1 + 1j) * (CROP - 1) / 2
    place = np.array([[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(picture, place, (CROP, CROP), flags=flags, borderMode=cv2.BORDER_REPLICATE))


def levelled(cropped: Picture) -> Floats:
    """The counter's input. Contrast is stretched by the middle of the crop, so faint pips look like clear ones."""
    rim = (CROP - FACE) // 2 + 2
    mean, deviation = cv2.meanStdDev(cropped[rim:-rim, rim:-rim])
    planes = cropped.transpose(2, 0, 1).astype(np.float32, order="C")
    planes -= mean.astype(np.float32)[:, None]
    planes *= 1 / (sum(deviation.ravel().tolist()) / 3 + 6)
    return np.maximum(np.minimum(planes, 4, out=planes), -4, out=planes)


def _moved(origin: complex, step: complex, width: float, turn: float, fit: list[float]) -> Spot:
    x, y, growth, cosine, sine = fit
    growth = min(max(growth, -0.8), 0.8)
    return Spot(origin + complex(x, y) * step, width * math.exp(growth), turn + math.atan2(sine, cosine) / 4)


class DieFinder:
    """Finds dice from about 16 to 46 px wide, and some things that only resemble them."""

    def __init__(self, folder: Path = MODELS) -> None:
        self._net = network(folder, "die_finder")

    def find(self, picture: Picture, least_probability: float) -> list[tuple[float, Spot]]:
        least = math.log(least_probability / (1 - least_probability))
        cells = self._cells(picture)
        heat = cells[0]
        found = []
        # Few cells are warm, so testing each alone is quicker than any pass over them all.
        for index in np.flatnonzero(heat > least).tolist():
            row, column = divmod(index, heat.shape[1])
            logit, *fit = cells[:, row, column].tolist()
            around = heat[max(0, row - 1) : row + 2, max(0, column - 1) : column + 2].tolist()
            if logit >= max(map(max, around)):
                found.append((sigmoid(logit), _moved(complex(column, row) * CELL, CELL, USUAL_WIDTH, 0, fit)))
        return found

    def _cells(self, picture: Picture) -> Floats:
        bands: list[Floats] = []
        for top in range(0, len(picture), _BAND):
            start = max(0, top - _BAND_MARGIN)
            band = picture[start : top + _BAND + _BAND_MARGIN]
            (cells,) = self._net(band.transpose(2, 0, 1).astype(np.float32, order="C"))
            first = (top - start) // CELL
            bands.append(cells[:, first : first + _BAND // CELL])
        return bands[0] if len(bands) == 1 else np.concatenate(bands, 1)


class PipCounter:
    """Says whether one spot holds a die, how it lies and what it shows."""

    def __init__(self, folder: Path = MODELS) -> None:
        self._net = network(folder, "die_counter")

    def glance(self, picture: Picture, spot: Spot) -> Glance:
        answer = self._net(levelled(crop(picture, spot)))[0].tolist()
        likeliest = max(answer[2:8])
        faces = [math.exp(logit - likeliest) for logit in answer[2:8]]
        total = sum(faces)
        step = cmath.rect(spot.width / 4, spot.turn)
        better = _moved(spot.centre, step, spot.width, spot.turn, answer[8:])
        return Glance(sigmoid(answer[0]), sigmoid(answer[1]), tuple(face / total for face in faces), better)
