"""The two networks that tell cards apart: one describes a straightened face, and one compares two of them."""

from dataclasses import dataclass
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


@dataclass(frozen=True, slots=True)
class Description:
    """A face as the describer sees it."""

    marks: Floats  # Its print, of even strength whatever the light.
    features: Floats  # What the judge compares.
    sketch: Floats  # Cells × values. Faces of one print have nearly parallel sketches, even if cut a little apart.


class Judge:
    """Describes faces, and says whether two are of the same print."""

    def __init__(self, models: Path) -> None:
        self._describer, self._judge = network(models, "card_describer"), network(models, "card_judge")

    def describe(self, face: Picture, shown: Array | None = None) -> Description:
        planes = levelled(face, shown)
        features, sketch = self._describer(planes)
        return Description(planes[-1], features, sketch.reshape(len(sketch), -1).T)

    def same(self, seen: Description, taught: Description, shown: Array, left: Floats) -> float:
        """The log odds that two aligned faces are one print, and not twins that differ by one small thing.

        `left` is what `unexplained` gives for them.
        """
        (same,) = self._judge(seen.features, taught.features, shown[None], left)
        return float(same[0])


def unexplained(seen: Floats, taught: Floats) -> Floats:
    """How much of one face's marks the other's cannot explain, once light, focus and a slight shift are fitted nearby.

    A network is slow to learn this, and it is what shows that one small letter differs.
    """
    left, marks = (cv2.GaussianBlur(one, (5, 5), 0.7) for one in (seen, taught))
    slopes = [cv2.Sobel(marks, cv2.CV_32F, *order, ksize=1, scale=0.5) for order in ((1, 0), (0, 1))]
    softening = cv2.GaussianBlur(marks, (7, 7), 1.2) - marks

    def nearby(values: Array) -> Array:
        return cv2.blur(cv2.resize(values, FEATURES, interpolation=cv2.INTER_AREA), (7, 7))

    softening -= marks * cv2.resize(nearby(softening * marks) / (nearby(marks * marks) + np.float32(0.003)), FACE)
    for way in (marks, softening, *slopes):
        left = left - way * cv2.resize(nearby(left * way) / (nearby(way * way) + np.float32(0.003)), FACE)
    energy = cv2.resize(cv2.blur(left * left, (3, 3)), FEATURES, interpolation=cv2.INTER_AREA)
    return np.array([4 * np.sqrt(np.maximum(energy, 0)), np.log((energy + 0.004) / (nearby(left * left) + 0.004)) / 2])


def levelled(face: Picture, shown: Array | None = None) -> Floats:
    """The describer's input: lightness and two colour axes against the card's own white, and its marks alone."""
    small = cv2.resize(face, FEATURES, interpolation=cv2.INTER_AREA).reshape(-1, 3)
    if shown is not None and shown.mean() > 0.1:
        small = small[shown.ravel() > shown.mean() / 2]
    brightest = len(small) - 1 - len(small) // 40
    white = np.partition(small, brightest, 0)[brightest] + np.float32(4)
    mixing = _OPPONENTS / np.maximum(white, _STRONGEST_CAST * white.max())
    light, red, yellow = cv2.split(cv2.transform(face.astype(np.float32), mixing))
    marks = light - cv2.blur(light, (9, 9))
    marks /= cv2.sqrt(cv2.blur(marks * marks, (21, 21)) + np.float32(0.004))
    return np.array([light - np.float32(1.2), red, yellow, marks])
