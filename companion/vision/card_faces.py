"""The taught faces, kept so that all of them can be compared with a view at once."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.vision.card_alignment import CLOSE, ROUGH, align, blurred, grey, print_of, tangents
from companion.vision.card_colours import PATCHES, SWATCH, Colours, colours_of
from companion.vision.card_geometry import UNIT_SQUARE, Array, from_square, shrunk, straightened
from companion.vision.card_letters import lettering
from companion.vision.card_print import in_cells
from companion.vision.outlines import FACE_HEIGHT
from companion.vision.pictures import encode
from companion.vision.readings import Picture

GLANCE, DETAIL = (16, 24), (128, 192)
RIM = (0.04, 0.03)  # Shares of width and height that are never compared: round corners, wear and bits of table.
BOLD = 120  # The height at which faces are compared when no small print is at stake.
TURNED = [2, 3, 0, 1]
_CLOSE_CORNERS = UNIT_SQUARE * CLOSE - 0.5
_SHORTLIST = 128


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    """A taught face without its rim."""

    label: str
    box: str | None
    size: tuple[int, int]
    grey: Array
    swatch: Array
    small: Array  # At most BOLD pixels tall.
    packed: bytes  # A tenth of the memory, and only the few likeliest faces are ever unpacked.
    sparse: bool  # Its print is too far from the edges to say where the card lies, as with a few words alone.
    lettering: Array | None
    layout: Array  # Maps the unit square to the part of this face that faces of the same layout agree on.

    def picture(self) -> Array:
        return np.asarray(cv2.imdecode(np.frombuffer(self.packed, np.uint8), cv2.IMREAD_COLOR))

    def to_layout(self, corners: Array) -> Array:
        return np.asarray(cv2.perspectiveTransform(UNIT_SQUARE[None], from_square(corners) @ self.layout)[0])

    def from_layout(self, corners: Array) -> Array:
        onto = from_square(corners) @ np.linalg.inv(self.layout)
        return np.asarray(cv2.perspectiveTransform(UNIT_SQUARE[None], onto)[0])


@dataclass(frozen=True)
class Ranking:
    """The likeliest faces for one view, nearest first."""

    indices: Array
    turned: Array  # Whether the view is upside down.
    distances: Array  # 0 for the same print, 2 for unrelated ones.
    shifts: Array  # The further distance that a slight shift explained.
    alike: Array  # The prints of the nearest few, the way up that they lie in the view.

    @cached_property
    def telling(self) -> Array | None:
        """From 0 to 1, where the nearest faces differ, if there are several."""
        return _where_they_differ(self.alike) if len(self.alike) > 1 else None


class Faces:
    def __init__(self) -> None:
        self.all: list[Face] = []
        self.aspects: list[float] = []  # The few shapes that the cards come in.
        self._glances = np.empty((0, GLANCE[0] * GLANCE[1]), np.float32)
        self._prints = np.empty((0, CLOSE[0] * CLOSE[1]), np.float32)
        self._details = np.empty((0, DETAIL[0] * DETAIL[1]), np.int8)
        self._names = np.empty((0, *PATCHES[::-1]), np.complex64)
        self._lightness = np.empty((0, *PATCHES[::-1]), np.float32)

    def add(self, label: str, picture: Picture, box: str | None) -> None:
        if picture.shape[1] > picture.shape[0]:
            picture = np.rot90(picture, -1)
        inner = _without_rim(picture)
        self._add(label, inner, box)
        if inner.shape[0] < 1.15 * inner.shape[1]:  # A square card may lie any of four ways.
            self._add(label, _without_rim(np.rot90(picture)), box)

    def _add(self, label: str, inner: Array, box: str | None) -> None:
        small = shrunk(inner, CLOSE)
        shades = grey(small)
        glance = _glances(cv2.resize(shades, GLANCE, interpolation=cv2.INTER_AREA)[None])[0]
        sparse = _is_sparse(shades)
        corners = _CLOSE_CORNERS if sparse else self._common_corners(shades)
        layout = from_square((corners + 0.5) / CLOSE)
        size = (inner.shape[1], inner.shape[0])
        full = grey(inner)
        large = straightened(full, (corners + 0.5) / CLOSE * size - 0.5, DETAIL)
        marks = print_of(shrunk(large, CLOSE), 2.5).ravel()
        common = straightened(small, corners, SWATCH)
        colours = colours_of(common, common)

        row = len(self.all)
        self._glances, self._prints = _put(self._glances, row, glance), _put(self._prints, row, marks)
        self._names, self._lightness = (
            _put(self._names, row, colours.names),
            _put(self._lightness, row, colours.lightness),
        )
        self._details = _put(self._details, row, np.clip(30 * print_of(large, 2.5), -127, 127).ravel())
        bold = shrunk(inner, in_cells(size, min(size[1], BOLD)))
        self.all.append(
            Face(label, box, size, shades, shrunk(small, SWATCH), bold, encode(inner), sparse, lettering(full), layout)
        )
        shapes = np.sort([f.size[1] / f.size[0] for f in self.all]) * (1 - 2 * RIM[0]) / (1 - 2 * RIM[1])
        groups = np.split(shapes, np.flatnonzero(np.diff(shapes) > 0.04) + 1)
        self.aspects = [float(group[len(group) // 2]) for group in sorted(groups, key=len)[-3:]]

    def at_a_glance(self, views: Array, shown: Array | None = None) -> Array:
        """views × 2 × faces: the correlation of tiny grey views with each face, upright and upside down."""
        seen, taught = _glances(views, shown), self._glances[: len(self.all)]
        both = np.stack([seen, seen[:, ::-1]], 1).reshape(-1, seen.shape[1])
        likeness = np.asarray(both @ taught.T).reshape(len(views), 2, -1)
        if shown is not None:
            likeness /= np.sqrt(np.stack([shown.ravel(), shown.ravel()[::-1]]) @ np.square(taught).T + 0.05)
        return likeness

    def ranked(self, view: Array, shown: Array | None) -> Ranking:
        """For a well aligned grey view. What a slight shift would explain does not count as distance."""
        marks = print_of(view, 2.5, shown)
        taught = self._prints[: len(self.all)]
        plain = np.concatenate([taught @ marks.ravel(), taught @ marks.ravel()[::-1].copy()])
        likeliest = np.argsort(-plain)[:_SHORTLIST]
        turned, indices = np.divmod(likeliest[plain[likeliest] >= plain.max() - 0.33 * abs(plain.max())], len(taught))
        prints = taught[indices]
        prints[turned == 1] = prints[turned == 1, ::-1]
        distances, shifts = _distances(marks.ravel(), tangents(marks), prints, None if shown is None else shown.ravel())
        best = np.argsort(distances)
        alike = prints[distances < distances.min() + 0.15]
        return Ranking(indices[best], turned[best] == 1, distances[best], shifts[best], alike)

    def closely(self, view: Array, ranking: Ranking, weight: Array) -> Array:
        """Distances within the weighted place alone, from a view of size DETAIL.

        Among faces of one layout, light and focus change the whole more than a word does.
        """
        weight = cv2.resize(weight, DETAIL)
        weight[:3] = weight[-3:] = weight[:, :3] = weight[:, -3:] = 0
        spots = np.flatnonzero(weight > 0.1)
        weight = weight.ravel()[spots]
        where = np.where(ranking.turned[:, None], DETAIL[0] * DETAIL[1] - 1 - spots, spots)
        taught = self._details[ranking.indices[:, None], where] * weight
        marks = print_of(view, 2.5)
        shifts = (np.arange(-2, 3)[:, None] * DETAIL[0] + np.arange(-2, 3)).reshape(-1, 1)
        layers = (marks, cv2.Sobel(marks, cv2.CV_32F, 1, 0, ksize=1), cv2.Sobel(marks, cv2.CV_32F, 0, 1, ksize=1))
        # The slopes make up for the fraction of a pixel that whole shifts leave.
        whole, across, down = (_unit(taught) @ _unit(layer.ravel()[spots + shifts] * weight).T for layer in layers)
        return np.asarray(np.maximum(1 - (whole * np.abs(whole) + across**2 + down**2).max(1), 0))

    def colours(self, ranking: Ranking) -> Colours:
        names, lightness, turned = self._names[ranking.indices], self._lightness[ranking.indices], ranking.turned
        names[turned], lightness[turned] = names[turned, ::-1, ::-1], lightness[turned, ::-1, ::-1]
        return Colours(names, lightness)

    def _common_corners(self, shades: Array) -> Array:
        """Where an earlier face of the same layout has its corners on this one.

        No two teaching pictures are cut alike, and one word counts for less than that difference.
        """
        if not self.all:
            return _CLOSE_CORNERS
        likeness = self.at_a_glance(cv2.resize(shades, GLANCE, interpolation=cv2.INTER_AREA)[None])[0]
        turned, index = np.unravel_index(likeness.argmax(), likeness.shape)
        if likeness.max() < 0.45:
            return _CLOSE_CORNERS
        other = self.all[index]
        corners = _CLOSE_CORNERS[TURNED] if turned else _CLOSE_CORNERS
        if likeness.max() < 0.95:
            corners = align(shades, corners, other.grey, ROUGH).corners
        fit = align(shades, corners, other.grey, CLOSE)
        common = other.to_layout(fit.corners)[TURNED if turned else slice(None)]
        return common if fit.likeness > 0.7 and np.abs(common - _CLOSE_CORNERS).max() < 12 else _CLOSE_CORNERS


def _distances(seen: Array, slopes: Array, prints: Array, weight: Array | None) -> tuple[Array, Array]:
    """The distance to each print that no slight shift explains, and the further distance that one does."""
    if weight is not None:
        seen, slopes, prints = seen * weight, slopes * weight, prints * weight
    seen = seen / (np.linalg.norm(seen) + 1e-6)
    moments = (slopes @ slopes.T).astype(np.float64)
    steady = moments + np.eye(8) * (1e-3 * moments.trace() / 8 + 1)
    lengths = np.sqrt(np.vecdot(prints, prints)) + 1e-6
    along = prints @ slopes.T / lengths[:, None] - slopes @ seen
    shifts = np.vecdot(along @ cv2.invert(steady)[1], along)
    return np.maximum(2 - 2 * (prints @ seen) / lengths - shifts, 0), shifts


def _where_they_differ(prints: Array) -> Array:
    energy = (np.einsum("ij,ij->j", prints, prints) / len(prints)).reshape(CLOSE[::-1])
    spread = blurred(energy - np.square(prints.mean(0)).reshape(CLOSE[::-1]), 2) / (blurred(energy, 2) + 0.3)
    spread[:5] = spread[-5:] = spread[:, :5] = spread[:, -5:] = 0  # Faces that were cut differently differ here.
    # Words differ most at their ends, where only some have letters, but what lies between tells too.
    whole = cv2.morphologyEx(np.pad(spread, 12), cv2.MORPH_CLOSE, np.ones((23, 23), np.uint8))[12:-12, 12:-12]
    return np.asarray(np.clip(2.2 * whole / (whole.max() + 1e-6) - 0.6, 0, 1))


def _unit(rows: Array) -> Array:
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6))


def _put(rows: Array, index: int, row: Array) -> Array:
    if index == len(rows):
        rows = np.concatenate([rows, np.empty((32 + index // 4, *rows.shape[1:]), rows.dtype)])
    rows[index] = row
    return rows


def _is_sparse(shades: Array) -> bool:
    energy = np.square(print_of(shades, 2.5))
    for profile in (energy.sum(0), energy.sum(1)):
        low, high = np.searchsorted(profile.cumsum(), np.array([0.04, 0.96]) * profile.sum())
        if high - low < 0.62 * len(profile):
            return True
    return False


def _without_rim(upright: Picture) -> Array:
    height, width = upright.shape[:2]
    across, down = round(width * RIM[0]), round(height * RIM[1])
    inner = np.ascontiguousarray(upright[down : height - down, across : width - across])
    if len(inner) <= FACE_HEIGHT:
        return inner
    return shrunk(inner, (max(1, round(inner.shape[1] * FACE_HEIGHT / len(inner))), FACE_HEIGHT))


def _glances(views: Array, shown: Array | None = None) -> Array:
    """Tiny grey faces as unit vectors, without shading, and with faint marks raised towards strong ones."""
    faces = views.astype(np.float32)
    soft = _SOFT[1] @ faces @ _SOFT[0].T
    if shown is None:
        marks = soft - _WIDE[1] @ faces @ _WIDE[0].T
    else:
        marks = (soft - _WIDE[1] @ (faces * shown) @ _WIDE[0].T / (_WIDE[1] @ shown @ _WIDE[0].T + 1e-4)) * shown
    marks = marks.reshape(len(views), -1)
    marks /= np.sqrt(np.abs(marks) + 2)
    return np.asarray(marks / (np.linalg.norm(marks, axis=1, keepdims=True) + 1))


def _blurs(sigma: float) -> list[Array]:
    """Matrices that blur the rows and the columns of many glances in one product."""
    bells = [np.exp(-0.5 * np.square((np.arange(n) - np.arange(n)[:, None]) / sigma)) for n in GLANCE]
    return [(bell / bell.sum(1, keepdims=True)).astype(np.float32) for bell in bells]


_SOFT, _WIDE = _blurs(0.6), _blurs(2.5)
