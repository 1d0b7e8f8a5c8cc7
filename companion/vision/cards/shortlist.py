"""The taught faces, kept so that a view is compared with all of them at once."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from companion.vision.cards.alignment import CLOSE, RIM, grey
from companion.vision.cards.geometry import Array, shrunk
from companion.vision.cards.judge import FACE, SKETCH, SKETCH_SHARPNESS, Description, Judge
from companion.vision.readings import Picture

_LENGTH = 64  # A box may hold fifty questions of one layout.
_NEAR = 8  # How far behind the nearest a listed face may be.
_STEEPEST = 1.75  # A slant of 55° changes a card's shape by this factor.


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    """A taught face."""

    label: str
    box: str | None
    picture: Picture = field(repr=False)  # Upright, at the size that faces are compared at.
    shades: Array = field(repr=False)  # The same in grey and without its rim, at the size that it is aligned at.
    shape: float  # Its height over its width.


@dataclass(frozen=True, slots=True)
class Listed:
    """A face that a view resembles."""

    face: Face
    quarters: int  # The view's corner at which the face has its top left.
    nearness: float  # A log likelihood, for comparing one view's faces.


class Shortlist:
    """Finds the few taught faces that are worth a close look."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._faces: list[Face] = []
        self._sketches: list[Array] = []  # For each face, one for each way that it can lie.
        self._stacked: tuple[Array, Array, Array] | None = None

    def __len__(self) -> int:
        return len(self._faces)

    def add(self, label: str, picture: Picture, box: str | None) -> None:
        upright = np.ascontiguousarray(np.rot90(picture, -1) if picture.shape[1] > len(picture) else picture)
        compared = shrunk(upright, FACE)
        across, down = (round(side * RIM) for side in FACE)
        inner = compared[down:-down, across:-across]
        face = Face(label, box, compared, grey(shrunk(inner, CLOSE)), len(upright) / upright.shape[1])
        sideways = shrunk(np.ascontiguousarray(np.rot90(upright, -1)), FACE)
        ways = (face.picture, sideways, cv2.flip(face.picture, -1), cv2.flip(sideways, -1))
        self._sketches.append(np.array([self._judge.describe(np.asarray(way)).sketch for way in ways]))
        self._faces.append(face)
        self._stacked = None

    def nearest(self, view: Description, shown: Array, shape: float) -> list[Listed]:
        """The nearest first. `shape` is the view's height over its width in the picture."""
        sketches, energies, shapes = self._stacked = self._stacked or self._stack()
        weight = cv2.resize(shown, SKETCH, interpolation=cv2.INTER_AREA).ravel()
        weighted = view.sketch * weight[:, None]
        lengths = np.sqrt((energies @ weight) * np.vdot(weighted, view.sketch) + 1e-6)
        nearness = SKETCH_SHARPNESS * (sketches @ weighted.ravel()) / lengths
        possible = np.flatnonzero(np.abs(np.log(shapes / shape)) < np.log(_STEEPEST))
        rows = possible[np.argsort(-nearness[possible])[:_LENGTH]].tolist()
        return [
            Listed(self._faces[row // 4], row % 4, float(nearness[row]))
            for row in rows
            if nearness[row] > nearness[rows[0]] - _NEAR
        ]

    def _stack(self) -> tuple[Array, Array, Array]:
        sketches = np.concatenate(self._sketches)
        self._sketches = [sketches]
        shapes = np.array([(face.shape, 1 / face.shape) * 2 for face in self._faces]).ravel()
        return sketches.reshape(len(sketches), -1), np.vecdot(sketches, sketches), shapes
