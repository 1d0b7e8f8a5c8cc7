"""The taught faces, kept so that a view is compared with all of them at once."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.cards.alignment import CLOSE, RIM, ROUGH, Stencil, grey
from companion.vision.cards.geometry import Array, corners_of, grown, shrunk, straightened, turned
from companion.vision.cards.judge import FACE, SKETCH, SKETCH_SHARPNESS, Description, Judge
from companion.vision.readings import Picture

_LENGTH = 64  # A box may hold fifty questions of one layout.
_NEAR = 12  # How far behind the nearest a listed face may be. Coloured light alone can cost a face 8.
_BORDER = 0.085  # A face may have been taught without its border, or with it, or with a sleeve.
# Quarter turns and borders. A face seldom lies sideways in its outline, so those turns have one cut.
_WAYS = (*((quarters, 0.0) for quarters in range(4)), *((q, border) for q in (0, 2) for border in (-_BORDER, _BORDER)))
_IS_OTHER_CUT = np.array([border != 0 for _, border in _WAYS])
_CUTS_OF = np.array([np.resize([at for at, way in enumerate(_WAYS) if way[0] == turn], 3) for turn in range(4)])
_OTHER_CUT = 2  # How much nearer a face must be in another cut than in its own, which is the usual one.
_STEEPEST = 1.75  # A slant of 55° changes a card's shape by this factor.


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    """A taught face."""

    label: str
    box: str | None
    picture: Picture = field(repr=False)  # Upright, at the size that faces are compared at.
    stencils: dict[tuple[int, int], Stencil] = field(repr=False)  # At each size that it is aligned at.
    fine_print: Array = field(repr=False)
    shape: float  # Its height over its width.
    key: Hashable = field(repr=False)  # What it is forgotten by.


class Listed(NamedTuple):
    """A face that a view resembles."""

    face: Face
    quarters: int  # The view's corner at which the face has its top left.
    border: float  # What the view has more than the face on each side, in the face's widths.
    nearness: float  # A log likelihood, for comparing one view's faces.

    def within(self, view: Array) -> Array:
        """Where the face lies, if the view has these corners."""
        across, down = (-border / (1 + 2 * border) for border in (self.border, self.border / self.face.shape))
        return grown(turned(view, self.quarters), across, down)


def fine_print(marks: Array) -> Array:
    """A face's marks in a byte each, and smoothed so that a sharp picture has no edge over a soft one."""
    return np.asarray(cv2.GaussianBlur(marks, (5, 5), 0.8) * 32).clip(-127, 127).astype(np.int8)


class Shortlist:
    """Finds the few taught faces that are worth a close look."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._faces: list[Face] = []
        self._sketches: list[Array] = []  # For each face, one for each of its ways: turned, and cut otherwise.
        self._stacked: tuple[Array, Array, Array] | None = None

    def __len__(self) -> int:
        return len(self._faces)

    def add(self, label: str, picture: Picture, box: str | None, key: Hashable) -> None:
        upright = np.ascontiguousarray(np.rot90(picture, -1) if picture.shape[1] > len(picture) else picture)
        compared = shrunk(upright, FACE)
        across, down = (round(side * RIM) for side in FACE)
        shades = grey(shrunk(compared[down:-down, across:-across], CLOSE))
        stencils = {size: Stencil.of(shades, size) for size in (ROUGH, CLOSE)}
        shape = len(upright) / upright.shape[1]

        def seen(quarters: int, border: float) -> Description:
            view = shrunk(np.ascontiguousarray(np.rot90(upright, -1)), FACE) if quarters % 2 else compared
            view = straightened(view, grown(corners_of(view), border, border / shape), FACE) if border else view
            return self._judge.describe(np.asarray(cv2.flip(view, -1), np.uint8) if quarters > 1 else view)

        described = [seen(*way) for way in _WAYS]
        self._sketches.append(np.array([way.sketch for way in described]))
        self._faces.append(Face(label, box, compared, stencils, fine_print(described[0].marks), shape, key))
        self._stacked = None

    def remove(self, key: Hashable) -> None:
        self._sketches = [own for own, face in zip(self._sketches, self._faces, strict=True) if face.key != key]
        self._faces = [face for face in self._faces if face.key != key]
        self._stacked = None

    def nearest(self, view: Description, shown: Array, shape: float, any_cut: bool) -> list[Listed]:
        """The nearest first. `shape` is the view's height over its width in the picture.

        With `any_cut`, a face is compared with more of a border and with less, too.
        """
        sketches, energies, shapes = self._stacked = self._stacked or self._stack()
        weight = cv2.resize(shown, SKETCH, interpolation=cv2.INTER_AREA).ravel()
        weighted = view.sketch * weight[:, None]
        lengths = np.sqrt((energies @ weight) * np.vdot(weighted, view.sketch) + 1e-6)
        nearness = SKETCH_SHARPNESS * (sketches @ weighted.ravel()) / lengths
        nearness[np.abs(np.log(shapes / shape)) >= np.log(_STEEPEST)] = -np.inf
        nearness = nearness.reshape(-1, len(_WAYS)) - np.where(_IS_OTHER_CUT, _OTHER_CUT if any_cut else np.inf, 0)
        by_cut = nearness[:, _CUTS_OF].reshape(-1, _CUTS_OF.shape[1])  # A row for each face and turn.
        best = by_cut.max(1)
        rows = np.argsort(-best)[:_LENGTH]
        rows = rows[best[rows] > best[rows[0]] - _NEAR]
        ways = _CUTS_OF[rows % 4, by_cut[rows].argmax(1)]
        return [
            Listed(self._faces[row // 4], _WAYS[way][0], _WAYS[way][1], near)
            for row, way, near in zip(rows.tolist(), ways.tolist(), best[rows].tolist(), strict=True)
        ]

    def _stack(self) -> tuple[Array, Array, Array]:
        sketches = np.concatenate(self._sketches)
        self._sketches = np.split(sketches, len(self._faces))  # Views, so that no sketch is held twice.
        shapes = np.array([face.shape ** (-1) ** quarters for face in self._faces for quarters, _ in _WAYS])
        return sketches.reshape(len(sketches), -1), np.vecdot(sketches, sketches), shapes
