"""The taught faces, kept so that all of them can be compared with a view at once."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.card_alignment import CLOSE, grey, print_of, tangents
from companion.vision.card_colours import SWATCH, Colours, colours_of, whitest
from companion.vision.card_rectangles import Array
from companion.vision.outlines import FACE_HEIGHT
from companion.vision.pictures import encode
from companion.vision.readings import Picture

GLANCE = (16, 24)
RIM = (0.04, 0.03)  # Shares of width and height that are never compared: round corners, wear and bits of table.


@dataclass(frozen=True, slots=True)
class Face:
    """A taught face without its rim."""

    label: str
    box: str | None
    size: tuple[int, int]
    grey: Array
    swatch: Array
    packed: bytes  # A tenth of the memory, and only the few likeliest faces are ever unpacked.

    def picture(self) -> Array:
        return np.asarray(cv2.imdecode(np.frombuffer(self.packed, np.uint8), cv2.IMREAD_COLOR))


def learn(label: str, picture: Picture, box: str | None) -> Face:
    upright = np.rot90(picture, -1) if picture.shape[1] > picture.shape[0] else picture
    across, down = round(upright.shape[1] * RIM[0]), round(upright.shape[0] * RIM[1])
    inner: Array = np.ascontiguousarray(upright[down : upright.shape[0] - down, across : upright.shape[1] - across])
    if len(inner) > FACE_HEIGHT:
        size = (max(1, round(inner.shape[1] * FACE_HEIGHT / len(inner))), FACE_HEIGHT)
        inner = cv2.resize(inner, size, interpolation=cv2.INTER_AREA)
    small = cv2.resize(inner, CLOSE, interpolation=cv2.INTER_AREA)
    colours = cv2.resize(small, SWATCH, interpolation=cv2.INTER_AREA)
    return Face(label, box, (inner.shape[1], inner.shape[0]), grey(small), colours, encode(inner))


class Faces:
    def __init__(self, faces: list[Face]) -> None:
        self.all = faces
        self._glances = _glances(np.stack([cv2.resize(f.grey, GLANCE, interpolation=cv2.INTER_AREA) for f in faces]))
        self._prints = np.stack([print_of(face.grey, 2.5).ravel() for face in faces])
        colours = [colours_of(face.swatch, whitest(face.swatch)) for face in faces]
        self._colours = Colours(np.stack([c.names for c in colours]), np.stack([c.lightness for c in colours]))
        shapes = np.sort([f.size[1] / f.size[0] * (1 - 2 * RIM[0]) / (1 - 2 * RIM[1]) for f in faces])
        groups = np.split(shapes, np.flatnonzero(np.diff(shapes) > 0.04) + 1)
        self.aspects = [float(np.median(group)) for group in sorted(groups, key=len)[-3:]]

    def at_a_glance(self, views: Array) -> Array:
        """views × 2 × faces: the correlation of tiny grey views with each face, upright and upside down."""
        seen = _glances(views)
        return np.asarray(np.stack([seen, seen[:, ::-1]], 1).reshape(-1, seen.shape[1]) @ self._glances.T).reshape(
            len(views), 2, -1
        )

    def ranked(self, view: Array, shown: Array | None) -> list[tuple[float, int, bool]]:
        """The likeliest faces for a well aligned grey view, as (distance, index, upside down), nearest first.

        Two teaching pictures are never cut quite alike, so what a slight shift would explain is not counted.
        """
        glance = self.at_a_glance(cv2.resize(view, GLANCE, interpolation=cv2.INTER_AREA)[None])[0]
        marks = print_of(view, 2.5, shown)
        seen = marks.ravel() / (np.linalg.norm(marks) + 1e-6)
        slopes = tangents(marks) if shown is None else tangents(marks) * shown.ravel()
        moments = (slopes @ slopes.T).astype(np.float64)
        basis = (
            np.linalg.inv(np.linalg.cholesky(moments + np.eye(8) * (1e-3 * moments.trace() / 8 + 1))).astype(np.float32)
            @ slopes
        )
        probes = np.vstack([seen, basis])
        likeliest = np.argsort(-glance.ravel())[:128]
        likeliest = likeliest[glance.ravel()[likeliest] > glance.max() - 0.3]
        ranking = []
        for turned in (False, True):
            indices = likeliest[likeliest // len(self.all) == turned] % len(self.all)
            way = slice(None, None, -1 if turned else 1)
            prints = self._prints[indices]
            if shown is not None:
                prints *= shown.ravel()[way]
            dots = (
                prints
                @ np.ascontiguousarray(probes[:, way]).T
                / (np.sqrt(np.einsum("ij,ij->i", prints, prints))[:, None] + 1e-6)
            )
            distances = 2 - 2 * dots[:, 0] - np.square(dots[:, 1:] - basis @ seen).sum(1)
            ranking += [(float(d), int(i), turned) for d, i in zip(distances, indices, strict=True)]
        return sorted(ranking)

    def colours(self, indices: Array, turned: Array) -> Colours:
        names, lightness = self._colours.names[indices], self._colours.lightness[indices]
        names[turned], lightness[turned] = names[turned, ::-1, ::-1], lightness[turned, ::-1, ::-1]
        return Colours(names, lightness)

    def hidden_share(self, a: int, b: int, shown: Array) -> float:
        """How much of what tells two faces apart is covered."""
        apart = np.square(self._prints[a] - self._prints[b])
        return 1 - float(apart @ shown.ravel() / (apart.sum() + 1e-6))


def _glances(views: Array) -> Array:
    """Tiny grey faces as unit vectors, without shading, and with faint marks raised towards strong ones."""
    faces = views.astype(np.float32)
    marks = _SOFT[1] @ faces @ _SOFT[0].T - _WIDE[1] @ faces @ _WIDE[0].T
    marks = marks.reshape(len(views), -1)
    marks /= np.sqrt(np.abs(marks) + 2)
    return np.asarray(marks / (np.linalg.norm(marks, axis=1, keepdims=True) + 1))


def _blurs(sigma: float) -> list[Array]:
    """Matrices that blur the rows and the columns of many glances in one product."""
    bells = [np.exp(-0.5 * np.square((np.arange(n) - np.arange(n)[:, None]) / sigma)) for n in GLANCE]
    return [(bell / bell.sum(1, keepdims=True)).astype(np.float32) for bell in bells]


_SOFT, _WIDE = _blurs(0.6), _blurs(2.5)
