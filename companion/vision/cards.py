"""Reads cards that were taught from one picture each."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.card_alignment import CLOSE, ROUGH, Fit, align, grey, shown_part
from companion.vision.card_faces import GLANCE, RIM, Face, Faces
from companion.vision.card_rectangles import Array, find_rectangles, side_lengths
from companion.vision.card_verdict import Verdict, judge
from companion.vision.outlines import UNIT_SQUARE, card_shaped, from_square, grown, outline, shared_area, whole_picture
from companion.vision.readings import CardReading, Picture

_MARGINS = (-0.08, -0.04, 0, 0.04, 0.08)  # An outline may be a sleeve's, or that of a frame printed on the card.
_GLANCE_POINTS = np.array(
    np.meshgrid(*(rim + (1 - 2 * rim) * (np.arange(n) + 0.5) / n for rim, n in zip(RIM, GLANCE, strict=True)), 1),
    np.float32,
).reshape(3, -1)


@dataclass(frozen=True, slots=True)
class _Found:
    fit: Fit
    face: Face

    @property
    def corners(self) -> Array:
        return _with_rim(self.fit.corners)


class CardReader:
    def __init__(self) -> None:
        self._faces = Faces()

    def teach(self, label: str, face: Picture, box: str | None = None) -> None:
        """`face` is the card alone, as `only_card` or a reading gives it. A label may have several faces."""
        self._faces.add(label, face, box)

    def read(self, picture: Picture) -> list[CardReading]:
        """Every card in view."""
        faces, greys = self._faces, grey(picture)
        for coarser in (1, 3):
            rectangles = find_rectangles(picture, faces.aspects, coarser)
            whole = whole_picture(picture)
            outlines = [*rectangles.corners, *([] if whole is None else [whole])]
            found = _locate(greys, outlines, faces)
            strangers = card_shaped(picture, rectangles, [card.corners for card in found])
            if found or strangers:
                break
        readings = [_reading(picture, corners, None) for corners in strangers]
        for card in found:
            covers = _covers(card, found, strangers, picture)
            readings.append(_reading(picture, card.corners, _judge(picture, greys, card, faces, covers)))
        return readings

    def read_face(self, face: Picture) -> CardReading:
        """A card that is already cut out."""
        return _reading(face, _corners_of(face), self._judge_face(face))

    def lookalikes(self, face: Picture) -> list[str]:
        """The taught labels that this face could be taken for."""
        verdict = self._judge_face(face)
        matches = [verdict.best, *verdict.rivals] if verdict else []
        return list(dict.fromkeys(match.face.label for match in matches if match.strain < 1))

    def _judge_face(self, face: Picture) -> Verdict | None:
        faces, greys = self._faces, grey(face)
        found = _locate(greys, [_corners_of(face)], faces)
        return _judge(face, greys, found[0], faces, []) if found else None


def _corners_of(face: Picture) -> Array:
    height, width = face.shape[:2]
    return np.roll(UNIT_SQUARE * (width, height) - 0.5, int(width > height), 0)


def _with_rim(corners: Array) -> Array:
    return grown(corners, RIM[0] / (1 - 2 * RIM[0]), RIM[1] / (1 - 2 * RIM[1]))


def _locate(greys: Picture, outlines: list[Array], faces: Faces) -> list[_Found]:
    """The outlines over which some taught face fits, the clearest first."""
    if not outlines or not faces.all:
        return []
    levels = [greys]
    while min(levels[-1].shape) > 40:
        levels.append(np.asarray(cv2.pyrDown(levels[-1]), np.uint8))

    def glance(quads: list[Array]) -> Array:
        return faces.at_a_glance(_tiny_views(levels, np.array(quads, np.float32)))

    found: list[_Found] = []
    placed: list[Array] = []
    failed: list[Array] = []
    scores = glance(outlines).max((1, 2))
    for index in np.argsort(-scores)[: int((scores > 0.4).sum())]:
        corners = outlines[index]
        if _overlaps(corners, placed, 0.5) or sum(_alike(corners, other) for other in failed) >= 2:
            continue
        if len(failed) > 12 + 2 * len(found):
            break
        framings = [grown(corners, margin, margin / 1.5) for margin in _MARGINS]
        likeness = glance(framings)
        framing, turned, which = np.unravel_index(likeness.argmax(), likeness.shape)
        face = faces.all[which]
        fit = align(greys, np.roll(grown(framings[framing], -RIM[0], -RIM[1]), 2 * turned, 0), face.grey, ROUGH)
        if fit.likeness > 0.55:
            fit = align(greys, fit.corners, face.grey, CLOSE)
        if fit.likeness > 0.55 and not _overlaps(fit.corners, placed, 0.5):
            found.append(_Found(fit, face))
            placed.append(found[-1].corners)
        else:
            failed.append(corners)
    return found


def _tiny_views(levels: list[Picture], quads: Array) -> Array:
    """Each outline's face without its rim, from the level of the pyramid that suits its size."""
    depths = np.clip(np.log2(side_lengths(quads)[1] / GLANCE[1] + 1e-3).astype(int), 0, len(levels) - 1)
    views = np.empty((len(quads), GLANCE[0] * GLANCE[1]), np.uint8)
    for depth in np.unique(depths):
        onto = np.array([from_square(corners) for corners in quads[depths == depth] / 2**depth], np.float32)
        x, y, scale = (onto @ _GLANCE_POINTS).swapaxes(0, 1)
        views[depths == depth] = cv2.remap(
            levels[depth], x / scale, y / scale, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
        )
    return views.reshape(-1, *GLANCE[::-1])


def _area(corners: Array) -> float:
    return float(cv2.contourArea(corners.astype(np.float32)))


def _overlaps(corners: Array, others: list[Array], share: float) -> bool:
    return any(shared_area(corners, other) > share * min(_area(corners), _area(other)) for other in others)


def _alike(a: Array, b: Array) -> bool:
    return shared_area(a, b) > 0.7 * max(_area(a), _area(b))


def _covers(card: _Found, found: list[_Found], strangers: list[Array], picture: Picture) -> list[Array]:
    """The cards that lie on this one. Of two that overlap, the lower fits its face worse where they do."""

    def misfit(lower: _Found, upper: Array) -> float:
        shown = shown_part(lower.fit.corners, [upper], CLOSE)
        return 1.0 if shown is None or shown.mean() > 0.98 else float(lower.fit.misfit[shown == 0].mean())

    own = card.corners
    covers = [corners for corners in strangers if shared_area(corners, own) and misfit(card, corners) > 0.2]
    for other in found:
        meets = other is not card and shared_area(other.corners, own)
        if meets and misfit(card, other.corners) > min(0.5 * misfit(other, own), 0.5):
            covers.append(other.corners)
    return [grown(corners, 0.05, 0.035) for corners in covers]


def _judge(picture: Picture, greys: Picture, card: _Found, faces: Faces, covers: list[Array]) -> Verdict:
    fit = align(greys, card.fit.corners, card.face.grey, CLOSE, covers) if covers else card.fit
    return judge(picture, greys, fit, card.face, faces, covers)


def _reading(picture: Picture, corners: Array, verdict: Verdict | None) -> CardReading:
    if verdict is None or not verdict.near:
        card = outline(picture, corners)
        return CardReading(None, False, card.corners, card.face)
    card = outline(picture, _with_rim(verdict.best.corners))
    return CardReading(verdict.best.face.label, verdict.sure, card.corners, card.face, verdict.best.face.box)
