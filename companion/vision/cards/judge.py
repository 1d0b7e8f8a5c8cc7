"""The two networks that tell cards apart: one describes a straightened face, and one compares two of them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from companion.vision.cards.geometry import Array
from companion.vision.network import Floats, network
from companion.vision.readings import Picture

FACE = (128, 192)  # Every face is compared at this width and height.
FEATURES = (32, 48)  # The grid of a face's features, and of the part that shows.
SKETCH = (8, 12)  # The grid of a face's sketch.
SKETCH_SHARPNESS = 30  # Sketches are trained so that this times their cosine is a log likelihood.
_STRONGEST_CAST = 0.55  # No lamp is taken to have less of one primary than this share of another.
_OPPONENTS = np.array([(2 / 3, 2 / 3, 2 / 3), (0, -2.5, 2.5), (-2, 1, 1)], np.float32)  # Light, red-green, yellow-blue.


@dataclass(frozen=True)
class Description:
    """A face as the describer sees it."""

    marks: Floats  # Its print, of even strength whatever the light.
    features: Floats  # What the judge compares.
    sketch: Floats  # Cells × values. Faces of one print have nearly parallel sketches, even if cut a little apart.

    @cached_property
    def variations(self) -> "Variations":
        return Variations(self.marks)


class Judge:
    """Describes faces, and says whether two are of the same print."""

    def __init__(self, models: Path) -> None:
        self._describer, self._judge = network(models, "card_describer"), network(models, "card_judge")

    def describe(self, face: Picture, shown: Array | None = None) -> Description:
        planes = levelled(face, shown)
        features, sketch = self._describer(planes)
        return Description(planes[-1].copy(), features, sketch.reshape(len(sketch), -1).T)

    def same(self, seen: Description, taught: Description, shown: Array, left: Floats) -> float:
        """The log odds that two aligned faces are one print, and not twins that differ by one small thing.

        `left` is what the taught face's variations leave unexplained.
        """
        (same,) = self._judge(seen.features, taught.features, shown[None], left)
        return float(same[0])


class Variations:
    """How a face's marks change with the light, the focus and a slight shift."""

    def __init__(self, marks: Floats) -> None:
        marks = np.asarray(cv2.GaussianBlur(marks, (5, 5), 0.7), np.float32)
        slopes = [cv2.Sobel(marks, cv2.CV_32F, *order, ksize=1, scale=0.5) for order in ((1, 0), (0, 1))]
        softening = _without(cv2.GaussianBlur(marks, (7, 7), 1.2) - marks, marks, _strength(marks))
        self._ways = [(way, _strength(way)) for way in (marks, softening, *slopes)]

    def unexplained(self, seen: Floats) -> Floats:
        """What is left of another face's marks, once each of these is fitted to them nearby.

        A network is slow to learn this, and it is what shows that one small letter differs.
        """
        left = cv2.GaussianBlur(seen, (5, 5), 0.7)
        for way, strength in self._ways:
            left = _without(left, way, strength)
        squares = left * left
        energy = _in_cells(cv2.blur(squares, (3, 3)))
        return np.array([4 * np.sqrt(np.maximum(energy, 0)), np.log((energy + 0.004) / (_nearby(squares) + 0.004)) / 2])


def _without(marks: Array, way: Array, strength: Array) -> Array:
    return np.asarray(marks - way * cv2.resize(_nearby(marks * way) / strength, FACE))


def _strength(way: Array) -> Array:
    return _nearby(way * way) + np.float32(0.003)


def _nearby(values: Array) -> Array:
    return cv2.blur(_in_cells(values), (7, 7))


def _in_cells(values: Array) -> Array:
    """OpenCV halves twice in less time than it quarters."""
    for _ in range(2):
        values = cv2.resize(values, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return values


def levelled(face: Picture, shown: Array | None = None) -> Floats:
    """The describer's input: lightness and two colour axes against the card's own white, and its marks alone."""
    primaries = np.array(cv2.split(face), np.float32)
    cells = _in_cells(primaries.reshape(-1, FACE[0])).reshape(3, -1)
    if shown is not None and (share := cv2.mean(shown)[0]) > 0.1:
        cells = cells.compress(shown.ravel() > share / 2, 1)
    brightest = cells.shape[1] - 1 - cells.shape[1] // 40
    white = np.partition(cells, brightest)[:, brightest] + np.float32(4)
    mixing = _OPPONENTS / np.maximum(white, _STRONGEST_CAST * white.max())
    planes = np.empty((4, *face.shape[:2]), np.float32)
    np.matmul(mixing, primaries.reshape(3, -1), out=planes[:3].reshape(3, -1))
    light, marks = planes[0], planes[3]
    np.subtract(light, cv2.blur(light, (9, 9)), out=marks)
    marks /= cv2.sqrt(cv2.blur(marks * marks, (21, 21)) + np.float32(0.004))
    light -= np.float32(1.2)
    return planes
