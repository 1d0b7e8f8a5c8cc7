"""Which of a picture's rectangles hold something like a taught face, and which of those lie on top."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.card_alignment import CLOSE, ROUGH, Fit, align, shown_part
from companion.vision.card_faces import GLANCE, RIM, Face, Faces
from companion.vision.card_rectangles import Array, side_lengths
from companion.vision.outlines import UNIT_SQUARE, area, centred_in, from_square, grown, shared_area
from companion.vision.readings import Picture

_MARGINS = (-0.08, -0.04, 0, 0.04, 0.08)  # An outline may be a sleeve's, or that of a frame printed on the card.
# Where a neighbour may lie, as left, top, right and bottom on the unit square.
_SIDES = ((-1, -1, 0.27, 2), (0.73, -1, 2, 2), (-1, -1, 2, 0.27), (-1, 0.73, 2, 2))
_GLANCE_POINTS = np.array(
    np.meshgrid(*(rim + (1 - 2 * rim) * (np.arange(n) + 0.5) / n for rim, n in zip(RIM, GLANCE, strict=True)), 1),
    np.float32,
).reshape(3, -1)

Side = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class Place:
    fit: Fit
    face: Face  # A face that fits there, which may be no more than one of the same layout.
    corners: Array
    unfitted: Array | None  # For a sparse face: where the outline alone puts it.


def with_rim(corners: Array) -> Array:
    return grown(corners, RIM[0] / (1 - 2 * RIM[0]), RIM[1] / (1 - 2 * RIM[1]))


def find_places(grey: Picture, outlines: Array, seen: Array, faces: Faces) -> list[Place]:
    """`seen` is how much of each outline shows as an edge."""
    if not len(outlines) or not faces.all:
        return []
    search = _Search(grey, outlines, seen, faces)
    search.run([None], 0.4)
    search.run(list(_SIDES), 0.55)
    return search.places


def covers_of(place: Place, places: list[Place], strangers: list[Array], picture: Picture) -> list[Array]:
    """What hides part of this card: other cards, and the picture's edge.

    Of two that overlap, the lower fits its face worse where they do."""

    def misfit(lower: Place, upper: Array) -> float:
        shown = shown_part(lower.fit.corners, [upper], (lower.fit.misfit.shape[1], lower.fit.misfit.shape[0]))
        return 1.0 if shown is None or shown.mean() > 0.98 else float(lower.fit.misfit[shown == 0].mean())

    own = place.corners
    unknown = [grown(corners, 0.1, 0.07) for corners in strangers]  # The outline may be a frame inside the card's edge.
    covers = [corners for corners in unknown if shared_area(corners, own) and misfit(place, corners) > 0.15]
    for other in places:
        meets = other is not place and shared_area(other.corners, own)
        if meets and misfit(place, other.corners) > min(0.5 * misfit(other, own), 0.5):
            covers.append(grown(other.corners, 0.05, 0.035))
    size = np.array(picture.shape[1::-1])
    if (place.fit.corners < -2).any() or (place.fit.corners > size + 1).any():
        covers += [(3 * UNIT_SQUARE - 1 + 2 * np.array(way)) * size for way in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    return covers


class _Search:
    def __init__(self, grey: Picture, outlines: Array, seen: Array, faces: Faces) -> None:
        self.places: list[Place] = []
        self._faces, self._outlines, self._seen = faces, outlines.astype(np.float32), seen
        self._levels: list[Array] = [grey]
        while min(self._levels[-1].shape) > 40:
            self._levels.append(cv2.pyrDown(self._levels[-1]))
        self._views = self._tiny_views(self._outlines)
        self._open = np.ones(len(outlines), bool)
        self._scores = faces.at_a_glance(self._views).max((1, 2))

    def run(self, sides: list[Side | None], least: float) -> None:
        """Tries the outlines that look most like a face, each with the one of `sides` left out that helps most."""
        left = np.flatnonzero(self._open & (self._scores > 0.25))
        left = left[np.argsort(-self._scores[left])]
        if sides == [None]:
            scores = self._scores[left][None]
        elif len(left := left[:300]):
            scores = np.array([self._faces.at_a_glance(self._views[left], _shown(side)).max((1, 2)) for side in sides])
        else:
            return
        best = scores.max(0)
        tries, failures = np.zeros(len(self._outlines), int), 0
        order = np.argsort(-best - 0.6 * self._seen[left])
        for rank in order[best[order] > least]:
            index = left[rank]
            if not self._open[index] or tries[index] >= 2 or self._is_taken(self._outlines[index]):
                continue
            place = self._try(self._outlines[index], self._seen[index], sides[scores[:, rank].argmax()])
            if place and not self._is_taken(place.corners):
                self.places.append(place)
                self._open &= ~centred_in(self._outlines, place.corners)
                continue
            tries += centred_in(self._outlines, grown(self._outlines[index], -0.35, -0.35))
            failures += 1
            if failures > 8 + len(self.places):
                return

    def _try(self, outline: Array, seen: float, side: Side | None) -> Place | None:
        framings = np.array([grown(outline, margin, margin / 1.5) for margin in _MARGINS])
        likeness = self._faces.at_a_glance(self._tiny_views(framings), _shown(side))
        framing, turned, which = np.unravel_index(likeness.argmax(), likeness.shape)
        face, inner = self._faces.all[which], grown(framings[framing], -RIM[0], -RIM[1])
        covers = []
        if side:
            square = np.array(side, np.float32).clip(-0.3, 1.3)[[(0, 1), (2, 1), (2, 3), (0, 3)],]
            covers.append(cv2.perspectiveTransform(square[None], from_square(inner))[0])
        least = 0.7 if side else 0.55
        fit = align(self._levels[0], np.roll(inner, 2 * turned, 0), face.grey, ROUGH, covers)
        if fit.likeness > least:
            fit = align(self._levels[0], fit.corners, face.grey, CLOSE, covers)
        plain = grown(outline, -RIM[0], -RIM[1]) if face.sparse and not side else None
        if plain is not None and seen > 0.9:  # A clear outline says more than a few words of another card do.
            return Place(fit, face, outline, plain)
        if fit.likeness <= least or (face.sparse and fit.likeness < 0.75):
            return None
        if side:  # What was left out may be a good part, and the misfit must say so.
            fit = Fit(fit.corners, fit.likeness, align(self._levels[0], fit.corners, face.grey, CLOSE, steps=1).misfit)
        return Place(fit, face, with_rim(fit.corners), plain)

    def _is_taken(self, corners: Array) -> bool:
        shared = ((shared_area(corners, place.corners), place.corners) for place in self.places)
        return any(both > 0.5 * min(area(corners), area(other)) for both, other in shared if both)

    def _tiny_views(self, outlines: Array) -> Array:
        """Each outline's face without its rim, from the level of the pyramid that suits its size."""
        depths = np.clip(np.log2(side_lengths(outlines)[1] / GLANCE[1] + 1e-3).astype(int), 0, len(self._levels) - 1)
        views = np.empty((len(outlines), GLANCE[0] * GLANCE[1]), np.uint8)
        for depth in np.unique(depths):
            onto = np.array([from_square(corners) for corners in outlines[depths == depth] / 2**depth], np.float32)
            x, y, scale = (onto @ _GLANCE_POINTS).swapaxes(0, 1)
            level = self._levels[depth]
            views[depths == depth] = cv2.remap(
                level, x / scale, y / scale, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
            )
        return views.reshape(-1, *GLANCE[::-1])


def _shown(side: Side | None) -> Array | None:
    if side is None:
        return None
    x, y = _GLANCE_POINTS[:2].reshape(2, *GLANCE[::-1])
    return np.asarray((x < side[0]) | (y < side[1]) | (x > side[2]) | (y > side[3]), np.float32)
