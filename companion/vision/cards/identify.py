"""Which taught face a located card shows: a shortlist, then alignment, then the judge."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from companion.vision.cards.alignment import CLOSE, ROUGH, Fit, align
from companion.vision.cards.geometry import Array, grown, side_lengths, turned
from companion.vision.cards.judge import FACE, FEATURES, Description, Judge
from companion.vision.cards.locate import SURELY_A_CARD
from companion.vision.cards.locator_nets import Located
from companion.vision.cards.pyramid import Pyramid
from companion.vision.cards.shortlist import Face, Listed, Shortlist
from companion.vision.readings import Candidate, Picture

_MOST_LAID = 3  # Faces that are tried in search of the layout.
_MOST_JUDGED = 4
_COVERED = 0.7  # A cell that shows less than this.
_RESEMBLES = 0.35  # A fit with less likeness is of another design.
_CONVINCED = 4  # Log odds. After such a match, only a face that is nearly as near can matter.
_NEARLY_AS_NEAR, _NEAR = 3.5, 8  # How far behind the nearest a face may be, after a convincing match and without one.
_ALIGNED = 0.6  # A fit with this likeness has found the layout, if not the very print.
_OTHER_CUTS = (-0.09, 0.07)  # A face may have been taught without its border, or with its sleeve.


@dataclass(frozen=True, slots=True)
class Match:
    """One taught face, laid over a card and judged."""

    face: Face
    fit: Fit
    seen: Description
    shown: Array
    same: float  # The judge's log odds.


class Identifier:
    """Knows the taught faces, and ranks them for a card in view."""

    def __init__(self, models: Path) -> None:
        self._judge = Judge(models)
        self._shortlist = Shortlist(self._judge)

    def teach(self, label: str, face: Picture, box: str | None) -> None:
        self._shortlist.add(label, face, box)

    def matches(self, picture: Pyramid, card: Located) -> list[Match]:
        """The best match of each label that the card resembles, the likeliest first."""
        if not self._shortlist:
            return []
        shown = card.shown(card.corners, FEATURES)
        listed = self._listed(self._judge.describe(picture.cut(card.corners, FACE), shown), shown, card.corners)
        matches: list[Match] = []
        for one in listed[: _MOST_LAID if card.presence > SURELY_A_CARD else 1]:
            if one.nearness < listed[0].nearness - _NEAR:
                break
            fit = _laid_over(picture, card, one.face, turned(card.corners, one.quarters))
            if fit.likeness > _RESEMBLES:
                matches.append(self._judged(picture, card, one.face, fit))
                if fit.likeness > _ALIGNED or matches[-1].same > _CONVINCED:
                    matches += self._rivals(picture, card, matches[-1])
                    break
        by_label = {match.face.label: match for match in sorted(matches, key=lambda match: match.same)}
        return sorted(by_label.values(), key=lambda match: -match.same)

    def _rivals(self, picture: Pyramid, card: Located, first: Match) -> list[Match]:
        """The other faces of a layout that has been found. Twins are ranked far better from an aligned view."""
        listed, matches = self._listed(first.seen, first.shown, first.fit.corners), [first]
        for one in listed:
            best = max(matches, key=lambda match: match.same)
            is_convinced = best.same > _CONVINCED
            reach = _NEARLY_AS_NEAR if is_convinced else _NEAR
            if len(matches) == _MOST_JUDGED or one.nearness < listed[0].nearness - reach:
                break
            if (one.face is first.face and one.quarters == 0) or (is_convinced and one.face.label == best.face.label):
                continue
            fit = _fitted(picture, card, one.face, turned(first.fit.corners, one.quarters), CLOSE, steps=4)
            if fit.likeness > _RESEMBLES:
                matches.append(self._judged(picture, card, one.face, fit))
        return matches[1:]

    def _listed(self, seen: Description, shown: Array, corners: Array) -> list[Listed]:
        width, height = side_lengths(corners)
        return self._shortlist.nearest(seen, shown, height / width)

    def _judged(self, picture: Pyramid, card: Located, face: Face, fit: Fit) -> Match:
        shown = card.shown(fit.corners, FEATURES)
        seen, taught = self._judge.describe(picture.cut(fit.corners, FACE), shown), self._judge.describe(face.picture)
        match = Match(face, fit, seen, shown, self._judge.same(seen, taught, shown))
        if match.same < _CONVINCED and shown.min() < _COVERED:  # What looks just like the print is no cover.
            whole = _within(picture, fit.corners)
            uncovered = Match(face, fit, seen, whole, self._judge.same(seen, taught, whole))
            return uncovered if uncovered.same > max(match.same, 0) else match
        return match


def _within(picture: Pyramid, corners: Array) -> Array:
    """Which of a face's cells are in the picture."""
    frame = picture.level(0)
    return Located.filling(frame).shown(corners, FEATURES, beyond=0)


def _laid_over(picture: Pyramid, card: Located, face: Face, corners: Array) -> Fit:
    rough = _fitted(picture, card, face, corners, ROUGH)
    for cut in _OTHER_CUTS:
        if rough.likeness < _ALIGNED:
            other = _fitted(picture, card, face, grown(corners, cut, 0.75 * cut), ROUGH)
            rough = max(rough, other, key=lambda fit: fit.likeness)
    return _fitted(picture, card, face, rough.corners, CLOSE, steps=5) if rough.likeness > _RESEMBLES else rough


def _fitted(picture: Pyramid, card: Located, face: Face, corners: Array, size: tuple[int, int], steps: int = 8) -> Fit:
    shown = card.shown(corners, size)
    shades = cv2.resize(face.shades, size, interpolation=cv2.INTER_AREA)
    return align(picture, corners, shades, shown * shown if shown.min() < _COVERED else None, steps)


def candidates(matches: list[Match]) -> tuple[Candidate, ...]:
    """Each match is weighed against the others, and against a twin that was never taught."""
    weights = np.exp(np.clip([match.same for match in matches], -30, 30))
    odds = (weights / (1 + weights.sum())).tolist()
    return tuple(Candidate(match.face.label, one, match.face.box) for match, one in zip(matches, odds, strict=True))
