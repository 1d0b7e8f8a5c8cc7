"""Which taught face a card shows, and whether that is sure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.vision.card_alignment import CLOSE, align, grey, shown_part
from companion.vision.card_colours import SWATCH, colour_gaps, colours_of
from companion.vision.card_faces import BOLD, DETAIL, TURNED, Face, Faces, Ranking
from companion.vision.card_geometry import Array, shrunk, side_lengths, straightened
from companion.vision.card_letters import mark_size
from companion.vision.card_places import Place
from companion.vision.card_print import Difference, difference, in_cells
from companion.vision.readings import Picture

_MOST_TRIED = 4
_FINE = 400  # The greatest height at which faces are compared when small print is at stake.
_SMALLEST_LETTER, _CLEAR_LETTER = 5.5, 7.5  # Pixels, for an x. Below the first, one word may pass for another.


@dataclass(frozen=True, slots=True)
class Match:
    face: Face
    corners: Array  # Of the face without its rim, the right way up.
    print: Difference
    colour: float
    colour_patch: float
    fine: bool

    @property
    def allowed(self) -> float:
        """The better the rest of the print agrees, the less any one spot may differ."""
        usual = self.print.usual
        return min(0.07 + 7 * usual, 0.2) if self.fine else min(0.12 + 25 * usual, 0.6)

    @property
    def strain(self) -> float:
        """Below 1, the card is this one for all that can be seen."""
        return max(self.print.worst / self.allowed, self.colour / 0.68, self.colour_patch / 0.85)

    @property
    def cost(self) -> float:
        return float(np.log(self.print.worst + 0.02) + 3 * max(self.colour, 0.15) + self.colour_patch)

    def beats(self, rival: "Match") -> bool:
        return (
            rival.print.worst > 1.6 * self.print.worst + 0.015
            or rival.colour > 1.3 * self.colour + 0.1
            or rival.colour_patch > 1.3 * self.colour_patch + 0.25
        )


@dataclass(frozen=True, slots=True)
class Verdict:
    best: Match
    rivals: list[Match]  # Other labels that cannot be ruled out.
    sure: bool

    @property
    def near(self) -> bool:
        """Whether the best match is worth offering as a guess."""
        return self.best.print.usual < 0.2 and self.best.colour < 0.9


def judge(picture: Picture, shades: Picture, place: Place, faces: Faces, covers: Sequence[Array]) -> Verdict:
    trial = _Trial(picture, shades, faces, covers)
    first = None if place.unfitted is None else trial.verdict(place.unfitted, place.face)
    if first and (first.best.strain < 1 or place.fit.likeness < 0.75):
        return first
    fit = align(shades, place.fit.corners, place.face.grey, CLOSE, covers) if covers else place.fit
    second = trial.verdict(place.face.to_layout(fit.corners), place.face)
    return first if first and first.best.cost <= second.best.cost else second


@dataclass(frozen=True, slots=True)
class _Trial:
    picture: Picture
    shades: Picture
    faces: Faces
    covers: Sequence[Array]

    def verdict(self, layout: Array, fitted: Face) -> Verdict:
        shown = shown_part(layout, self.covers, CLOSE)
        ranking = self.faces.ranked(straightened(self.shades, layout, CLOSE), shown)
        doubts, fine = self._doubts(layout, fitted, ranking, shown)

        matches: list[tuple[Match, bool]] = []
        limit = doubts.min() + (1.2 if fine else 0.6)
        for rank in np.argsort(doubts):
            face, turned = self.faces.all[ranking.indices[rank]], ranking.turned[rank]
            if len(matches) == _MOST_TRIED or doubts[rank] > limit:
                break
            if any(match.strain < 1 and match.face.label == face.label for match, _ in matches):
                continue
            corners = face.from_layout(layout[TURNED] if turned else layout)
            if face.sparse or ranking.shifts[rank] > 0.004 + 0.4 * ranking.distances[rank]:
                corners = align(self.shades, corners, face.grey, CLOSE, self.covers).corners
            matches.append((self._best_match(corners, face, fine), turned))
            if matches[-1][0].strain < 1:
                limit = min(limit, doubts[rank] + 0.2)

        best, turned = min(matches, key=lambda tried: tried[0].cost)
        rivals = [match for match, _ in matches if match.face.label != best.face.label and not best.beats(match)]
        sure = best.strain < 1 and not rivals and (shown is None or bool(shown.mean() > 0.6))
        if sure and fine and ranking.telling is not None:
            telling = ranking.telling
            in_view = shown is None or bool(np.vdot(telling, shown) > 0.7 * telling.sum())
            scale = min(1, float(side_lengths(best.corners)[1]) / best.face.size[1])
            letters = scale * mark_size(best.face.picture(), telling[::-1, ::-1].copy() if turned else telling)
            allowed = best.allowed * min(1, letters / _CLEAR_LETTER) ** 2  # A smaller letter leaves a fainter trace.
            sure = in_view and letters >= _SMALLEST_LETTER and best.print.worst < allowed
        return Verdict(best, rivals, sure)

    def _doubts(self, layout: Array, fitted: Face, ranking: Ranking, shown: Array | None) -> tuple[Array, bool]:
        """How unlikely each ranked face is, and whether small print may be all that tells them apart."""
        in_view = shown_part(layout, self.covers, SWATCH)
        colours = colours_of(straightened(self.picture, layout, SWATCH, 2), fitted.swatch, in_view)
        gaps, patches = colour_gaps(colours, self.faces.colours(ranking), in_view)
        by_colour = 1.5 * np.maximum(gaps, 0.25) + 0.5 * np.maximum(patches, 0.3)
        doubts = np.log(ranking.distances + 0.03) + by_colour
        first = doubts.argmin()
        likeliest = self.faces.all[ranking.indices[first]]
        reach = 0.04 if likeliest.lettering is None else 0.15
        alike = (gaps < gaps[first] + 0.3) & (ranking.distances < ranking.distances[first] + reach)
        fine = likeliest.sparse or any(self.faces.all[i].label != likeliest.label for i in ranking.indices[alike])
        if fine and ranking.telling is not None:
            weight = ranking.telling if shown is None else ranking.telling * shown
            closely = self.faces.closely(straightened(self.shades, layout, DETAIL), ranking, weight)
            doubts = np.log(closely + 0.15 * ranking.distances + 0.05) + by_colour
        return doubts, fine

    def _best_match(self, corners: Array, face: Face, fine: bool) -> Match:
        match = self._match(corners, face, fine)
        if not fine and match.print.usual < 0.003 and side_lengths(corners)[1] > 1.35 * BOLD:
            match = self._match(corners, face, fine=True)  # Clear enough to show a small letter.
        elif not fine and match.strain < 1 and face.lettering is not None:
            words = self._match(corners, face, fine=True)  # No taught card is like it, but an untaught one may be.
            match = max(match, replace(words, print=words.print.within(face.lettering)), key=lambda tried: tried.strain)
        if match.fine and match.strain >= 1 and match.print.worst < 0.4:
            polished = align(self.shades, corners, grey(face.picture()), DETAIL, self.covers).corners
            match = min(match, self._match(polished, face, fine=True), key=lambda tried: tried.strain)
        return match

    def _match(self, corners: Array, face: Face, fine: bool) -> Match:
        height = min(float(side_lengths(corners)[1]), face.size[1], _FINE if fine else BOLD)
        size = in_cells(face.size, height)
        seen, shown = (
            straightened(self.picture, corners, size, 4 if fine else 2),
            shown_part(corners, self.covers, SWATCH),
        )
        ours, theirs = (colours_of(swatch, face.swatch, shown) for swatch in (shrunk(seen, SWATCH), face.swatch))
        colour, patch = colour_gaps(ours, theirs, shown)
        marks = difference(
            seen, shrunk(face.picture() if fine else face.small, size), shown_part(corners, self.covers, size)
        )
        return Match(face, corners, marks, float(colour), float(patch), fine)
