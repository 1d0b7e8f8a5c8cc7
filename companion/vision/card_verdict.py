"""Which taught face a card shows, and whether that is sure."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.vision.card_alignment import CLOSE, align, shown_part
from companion.vision.card_colours import SWATCH, colour_gaps, colours_of, whitest
from companion.vision.card_faces import DETAIL, TURNED, Face, Faces
from companion.vision.card_places import Place
from companion.vision.card_print import CELL, Difference, difference
from companion.vision.card_rectangles import Array, side_lengths
from companion.vision.outlines import shrunk, straightened
from companion.vision.readings import Picture

_MOST_TRIED = 4
_FINE, _BOLD = 400, 132  # The greatest height at which faces are compared, with and without small print at stake.


@dataclass(frozen=True, slots=True)
class Match:
    face: Face
    corners: Array  # Of the face without its rim, the right way up.
    print: Difference
    colour: float
    colour_patch: float
    fine: bool

    @property
    def strain(self) -> float:
        """Below 1, the card is this one for all that can be seen.

        The better the rest of the print agrees, the less any one spot may differ.
        """
        allowed = min(0.05 + 12 * self.print.usual, 0.25) if self.fine else min(0.12 + 25 * self.print.usual, 0.6)
        return max(self.print.worst / allowed, self.colour / 0.62, self.colour_patch / 0.85)

    @property
    def cost(self) -> float:
        return float(np.log(self.print.worst + 0.02) + 3 * self.colour + self.colour_patch)


@dataclass(frozen=True, slots=True)
class Verdict:
    best: Match
    rivals: list[Match]  # Other labels that cannot be ruled out.
    sure: bool
    near: bool  # Worth offering as a guess.


def judge(picture: Picture, grey: Picture, place: Place, faces: Faces, covers: Sequence[Array]) -> Verdict:
    fitted = place.face
    fit = align(grey, place.fit.corners, fitted.grey, CLOSE, covers) if covers else place.fit
    layout = fitted.to_layout(fit.corners)
    shown, swatch_shown = shown_part(layout, covers, CLOSE), shown_part(layout, covers, SWATCH)
    ranking = faces.ranked(straightened(grey, layout, CLOSE), shown)
    colours = colours_of(straightened(picture, layout, SWATCH), whitest(fitted.swatch, swatch_shown))
    gaps, patches = colour_gaps(colours, faces.colours(ranking), swatch_shown)
    colour_doubts = 1.5 * np.maximum(gaps, 0.25) + 0.5 * np.maximum(patches, 0.3)
    doubts = np.log(ranking.distances + 0.03) + colour_doubts
    first = doubts.argmin()
    labels = np.array([faces.all[index].label for index in ranking.indices], object)
    kin = (labels != labels[first]) & (gaps < gaps[first] + 0.3)
    lead = np.min(ranking.distances[kin] - ranking.distances[first], initial=1)
    fine = bool(lead < 0.04)
    if fine and ranking.telling is not None:
        weight = ranking.telling if shown is None else ranking.telling * shown
        closely = faces.closely(straightened(grey, layout, DETAIL), ranking, weight)
        doubts = np.log(closely + 0.3 * ranking.distances + 0.05) + colour_doubts

    matches: list[Match] = []
    limit = doubts.min() + 0.6
    for rank in np.argsort(doubts):
        face = faces.all[ranking.indices[rank]]
        if len(matches) == _MOST_TRIED or doubts[rank] > limit:
            break
        if any(match.strain < 1 and match.face.label == face.label for match in matches):
            continue
        corners = face.from_layout(layout[TURNED] if ranking.turned[rank] else layout)
        if ranking.shifts[rank] > 0.004 + 0.25 * ranking.distances[rank]:
            corners = align(grey, corners, face.grey, CLOSE, covers).corners
        matches.append(_match(picture, corners, face, covers, fine))
        if not fine and matches[-1].print.usual < 0.004 and side_lengths(corners)[1] > 1.25 * _BOLD:
            matches[-1] = _match(picture, corners, face, covers, fine=True)  # Clear enough to show a small letter.
        if matches[-1].strain < 1:
            limit = min(limit, doubts[rank] + 0.2)

    best = min(matches, key=lambda match: match.cost)
    rivals = [match for match in matches if match.face.label != best.face.label and not _beats(best, match)]
    sure = best.strain < 1 and not rivals and not (shown is not None and _hides(shown, ranking.telling))
    return Verdict(best, rivals, sure, best.print.usual < 0.25 and best.colour < 0.9)


def _hides(shown: Array, telling: Array | None) -> bool:
    """Whether a cover takes too much of the card, or of the place where such cards differ."""
    return bool(shown.mean() < 0.6 or (telling is not None and np.vdot(telling, shown) < 0.5 * telling.sum()))


def _match(picture: Picture, corners: Array, face: Face, covers: Sequence[Array], fine: bool) -> Match:
    height = min(float(side_lengths(corners)[1]), face.size[1], _FINE if fine else _BOLD)
    size = (max(8, round(height * face.size[0] / face.size[1] / CELL)) * CELL, max(8, round(height / CELL)) * CELL)
    seen, taught = straightened(picture, corners, size), shrunk(face.picture(), size)
    swatch, shown = shrunk(seen, SWATCH), shown_part(corners, covers, SWATCH)
    white = whitest(face.swatch, shown)
    colour, patch = colour_gaps(colours_of(swatch, white), colours_of(face.swatch, white), shown)
    marks = difference(seen, taught, shown_part(corners, covers, size))
    return Match(face, corners, marks, float(colour), float(patch), fine)


def _beats(best: Match, rival: Match) -> bool:
    return (
        rival.print.worst > 1.6 * best.print.worst + 0.015
        or rival.colour > 1.3 * best.colour + 0.1
        or rival.colour_patch > 1.3 * best.colour_patch + 0.25
    )
