"""Which taught face a card shows, and whether that is sure."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.card_alignment import CLOSE, Fit, align, shown_part
from companion.vision.card_colours import SWATCH, colour_gaps, colours_of, whitest
from companion.vision.card_faces import Face, Faces
from companion.vision.card_print import CELL, Difference, difference
from companion.vision.card_rectangles import Array, side_lengths
from companion.vision.outlines import straightened
from companion.vision.readings import Picture

_MOST_TRIED = 5
_FINEST = 400


@dataclass(frozen=True, slots=True)
class Match:
    face: Face
    corners: Array  # Of the face without its rim, the right way up.
    print: Difference
    colour: float
    colour_patch: float

    @property
    def strain(self) -> float:
        """Below 1, the card is this one for all that can be seen."""
        allowed = min(0.03 + 8 * self.print.usual, 0.55)
        return max(self.print.worst / allowed, self.colour / 0.55, self.colour_patch / 0.95)

    @property
    def cost(self) -> float:
        return float(np.log(self.print.worst + 0.02) + 3 * self.colour + self.colour_patch)


@dataclass(frozen=True, slots=True)
class Verdict:
    best: Match
    rivals: list[Match]  # Other labels that cannot be ruled out.
    sure: bool
    near: bool  # Worth offering as a guess.


def judge(picture: Picture, grey: Picture, fit: Fit, fitted: Face, faces: Faces, covers: Sequence[Array]) -> Verdict:
    """`fit` lays the face `fitted` over the card. That may be any face of the same layout."""
    shown = shown_part(fit.corners, covers, CLOSE)
    ranking = faces.ranked(straightened(grey, fit.corners, CLOSE), shown)
    distances, indices, turned = (np.array(column) for column in zip(*ranking[:40], strict=True))
    swatch_shown = shown_part(fit.corners, covers, SWATCH)
    colours = colours_of(straightened(picture, fit.corners, SWATCH), whitest(fitted.swatch, swatch_shown))
    gaps, patches = colour_gaps(colours, faces.colours(indices, turned), swatch_shown)
    doubts = np.log(np.maximum(distances, 0) + 0.015) + 1.5 * gaps + 0.5 * patches

    matches: list[Match] = []
    passed: float | None = None  # The doubt about the first face that fits.
    for place in np.argsort(doubts):
        face = faces.all[indices[place]]
        if len(matches) == _MOST_TRIED or doubts[place] > (doubts.min() + 0.5 if passed is None else passed + 0.2):
            break
        if any(match.strain < 1 and match.face.label == face.label for match in matches):
            continue
        corners = fit.corners[[2, 3, 0, 1]] if turned[place] else fit.corners
        if turned[place] or face is not fitted:
            corners = align(grey, corners, face.grey, CLOSE, covers).corners
        matches.append(_match(picture, corners, face, covers))
        if passed is None and matches[-1].strain < 1:
            passed = doubts[place]

    best = min(matches, key=lambda match: match.cost)
    rivals = [match for match in matches if match.face.label != best.face.label and not _beats(best, match)]
    clear = shown is None or shown.mean() > 0.62
    return Verdict(
        best, rivals, best.strain < 1 and not rivals and bool(clear), best.print.usual < 0.25 and best.colour < 0.9
    )


def _match(picture: Picture, corners: Array, face: Face, covers: Sequence[Array]) -> Match:
    height = min(float(side_lengths(corners)[1]), face.size[1], _FINEST)
    size = (max(8, round(height * face.size[0] / face.size[1] / CELL)) * CELL, max(8, round(height / CELL)) * CELL)
    taught = cv2.resize(face.picture(), size, interpolation=cv2.INTER_AREA)
    seen = straightened(picture, corners, size)
    swatch, shown = cv2.resize(seen, SWATCH, interpolation=cv2.INTER_AREA), shown_part(corners, covers, SWATCH)
    white = whitest(face.swatch, shown)
    colour, patch = colour_gaps(colours_of(swatch, white), colours_of(face.swatch, white), shown)
    marks = difference(seen, taught, shown_part(corners, covers, size))
    return Match(face, corners, marks, float(colour), float(patch))


def _beats(best: Match, rival: Match) -> bool:
    return (
        rival.print.worst > 1.6 * best.print.worst + 0.015
        or rival.colour > 1.3 * best.colour + 0.1
        or rival.colour_patch > 1.3 * best.colour_patch + 0.25
    )
