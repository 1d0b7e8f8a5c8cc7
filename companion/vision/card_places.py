"""Which of a picture's rectangles hold something like a taught face, and which of those lie on top."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.card_alignment import CLOSE, ROUGH, Fit, align, shown_part
from companion.vision.card_faces import GLANCE, RIM, TURNED, Face, Faces
from companion.vision.card_geometry import (
    UNIT_SQUARE,
    Array,
    area,
    centred_in,
    from_square,
    grown,
    shared_area,
    side_lengths,
)
from companion.vision.readings import Picture

_MARGINS = (-0.08, -0.04, 0, 0.04, 0.08)  # An outline may be a sleeve's, or that of a frame printed on the card.
_FRAMINGS = np.array([grown(UNIT_SQUARE, margin, margin / 1.5) for margin in _MARGINS])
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


class Search:
    def __init__(self, shades: Picture, faces: Faces) -> None:
        self.places: list[Place] = []
        self._faces = faces
        self._levels: list[Array] = [shades]
        while min(self._levels[-1].shape) > 40:
            self._levels.append(cv2.pyrDown(self._levels[-1]))

    @property
    def taken(self) -> list[Array]:
        return [place.corners for place in self.places]

    def among_lone(self, outlines: Array) -> None:
        """Keeps only what plainly fits, since these outlines are rough and may hold more than one card."""
        for outline in outlines[:60] if self._faces.all else ():
            place = self._try(outline, 0, None, 0.8)
            if place and not place.face.sparse and not self._is_taken(place.corners):
                self.places.append(place)

    def among(self, outlines: Array, seen: Array) -> None:
        """`seen` is how much of each outline shows as an edge. What does not fit whole is tried without a side."""
        left = self._untaken(outlines)
        if not left.any() or not self._faces.all:
            return
        outlines, seen = outlines[left], seen[left]
        views = self._tiny_views(outlines)
        scores = self._faces.at_a_glance(views).max((1, 2))
        self._run(outlines, seen, scores[None], [None], 0.4)
        order = np.argsort(-scores)
        order = order[(self._untaken(outlines) & (scores > 0.25))[order]][:300]
        if len(order):
            partly = np.array([self._faces.at_a_glance(views[order], _shown(side)).max((1, 2)) for side in _SIDES])
            self._run(outlines[order], seen[order], partly, _SIDES, 0.55)

    def _untaken(self, outlines: Array) -> Array:
        free = np.ones(len(outlines), bool)
        for corners in self.taken:
            free &= ~centred_in(outlines, corners)
        return free

    def _run(self, outlines: Array, seen: Array, scores: Array, sides: Sequence[Side | None], least: float) -> None:
        """Tries the outlines that look most like a face. `scores` has a row for each of the `sides`."""
        best = scores.max(0)
        order = np.argsort(-best - 0.6 * seen)
        tries_left, failures = np.full(len(outlines), 2), 0
        for index in order[best[order] > least]:
            outline, side = outlines[index], sides[int(scores[:, index].argmax())]
            if tries_left[index] <= 0 or self._is_taken(outline):
                continue
            place = self._try(outline, seen[index], side, 0.7 if side else 0.55)
            if place and not self._is_taken(place.corners):
                self.places.append(place)
                tries_left[centred_in(outlines, place.corners)] = 0
                continue
            tries_left -= centred_in(outlines, grown(outline, -0.35, -0.35))
            failures += 1
            if failures > 8 + len(self.places):
                return

    def _try(self, outline: Array, seen: float, side: Side | None, least: float) -> Place | None:
        framings = cv2.perspectiveTransform(_FRAMINGS, from_square(outline))
        likeness = self._faces.at_a_glance(self._tiny_views(framings), _shown(side))
        likeness[_MARGINS.index(0)] += 0.04  # A thin frame near the edge hardly shows at a glance.
        framing, turned, which = np.unravel_index(likeness.argmax(), likeness.shape)
        face, inner = self._faces.all[which], grown(framings[framing], -RIM[0], -RIM[1])
        covers = []
        if side:
            square = np.array(side, np.float32).clip(-0.3, 1.3)[[(0, 1), (2, 1), (2, 3), (0, 3)],]
            covers.append(cv2.perspectiveTransform(square[None], from_square(inner))[0])
        start = inner[TURNED] if turned else inner
        fit = self._aligned(start, face, ROUGH, covers)
        if fit.likeness > least - 0.05:
            fit = self._aligned(fit.corners, face, CLOSE, covers)
        plain = grown(outline, -RIM[0], -RIM[1]) if face.sparse and not side else None
        if plain is not None and seen > 0.9:  # A clear outline says more than a few words of another card do.
            return Place(fit, face, outline, plain)
        if fit.likeness <= least or (face.sparse and fit.likeness < 0.75):
            return None
        if side:  # What was left out may be a good part, and the misfit must say so.
            fit = Fit(fit.corners, fit.likeness, align(self._levels[0], fit.corners, face.grey, CLOSE, steps=1).misfit)
        return Place(fit, face, with_rim(fit.corners), plain)

    def _aligned(self, corners: Array, face: Face, size: tuple[int, int], covers: list[Array]) -> Fit:
        depth = min(max(int(side_lengths(corners)[1] / size[1] / 1.15).bit_length() - 1, 0), len(self._levels) - 1)
        fit = align(self._levels[depth], corners / 2**depth, face.grey, size, [cover / 2**depth for cover in covers])
        return Fit(fit.corners * 2**depth, fit.likeness, fit.misfit)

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
