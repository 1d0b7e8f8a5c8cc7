"""Which taught face a located card shows: a shortlist, then alignment, then the judge."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from companion.vision.cards.alignment import CLOSE, RIM, ROUGH, Fit, align, unbent
from companion.vision.cards.details import by_detail, is_spread, worst_spot
from companion.vision.cards.geometry import UNIT_SQUARE, Array, carried, grown, placed, side_lengths, turned
from companion.vision.cards.judge import FACE, FEATURES, Description, Judge, unexplained
from companion.vision.cards.locate import SURELY_A_CARD
from companion.vision.cards.locator_nets import Located
from companion.vision.cards.pyramid import Pyramid
from companion.vision.cards.shortlist import Face, Listed, Shortlist
from companion.vision.readings import Candidate, Picture

# How many faces are tried.
_MOST_LAID = 2  # In search of the layout.
_MOST_RIVALS, _MOST_WHEN_CONVINCED = 6, 2
_MOST_KEPT = 64  # Descriptions of taught faces, at 0.6 MB each.
_HIDDEN = 0.2  # A guess at how much of a card its neighbour hides.
_CUTS = (-0.08, 0.08)  # A face may have been taught without its border, or with it, or with a sleeve.
_SQUEEZED = 1.08  # An outline this much off a face's shape may be only a part of it.
_COVERED = 0.7  # A cell that shows less than this.

# The likeness of two aligned prints.
_RESEMBLES = 0.35  # Less is another design.
_ALIGNED = 0.6  # Near enough to rank the other faces from.
_SAME_LAYOUT = 0.7  # No other cut of the card is tried.
_WELL_ALIGNED = 0.85  # No other start would give a better fit.
_HAS_THE_DETAIL = 0.85  # The same, round one spot.

# The shortlist's log likelihoods.
_NEARLY_AS_NEAR = 1.5
_WORD_APART = 2.5

# The judge's log odds. These were set on the rendered question cards and with `training.cards.validate`.
_CONVINCED = 3  # After such a match, only a face that is nearly as near can matter.
_TIE, _TIE_BREAK = 3, 3  # The second is for each factor of e between what two faces leave unexplained.
_NOISE = 0.3  # What a clean view of the very print leaves unexplained.
_BENT = 0.85  # If unbending leaves more of the misfit than this, a bend was not its cause.
_LETTERS_SHOW, _DOUBT_BY_PIXEL = 170, 0.07  # A card's height, and what each pixel less costs.


@dataclass(frozen=True, slots=True)
class Match:
    """One taught face, laid over a card and judged."""

    face: Face
    fit: Fit
    view: Picture  # The card, cut as the face was.
    seen: Description
    shown: Array
    same: float  # The judge's log odds.
    worst: float  # How much the prints differ where they differ most.
    worst_at: Array


class Identifier:
    """Knows the taught faces, and ranks them for a card in view."""

    def __init__(self, models: Path) -> None:
        self._judge = Judge(models)
        self._shortlist = Shortlist(judge := self._judge)
        self._described = lru_cache(_MOST_KEPT)(lambda face: judge.describe(face.picture))

    def teach(self, label: str, face: Picture, box: str | None) -> None:
        self._shortlist.add(label, face, box)

    def matches(self, picture: Pyramid, card: Located) -> list[Match]:
        """The best match of each label that the card resembles, the likeliest first."""
        matches: list[Match] = []
        for corners in _cuts(card) if self._shortlist else ():
            shown = card.shown(corners, FEATURES)
            listed = self._listed(self._judge.describe(picture.cut(corners, FACE), shown), shown, corners)
            matches += self._matches_among(picture, card, corners, listed)
            if card.presence <= SURELY_A_CARD or any(map(_ends_the_search, matches)):
                break
        by_label = {match.face.label: match for match in sorted(_compared(matches), key=lambda match: match.same)}
        return sorted(by_label.values(), key=lambda match: -match.same)

    def _matches_among(self, picture: Pyramid, card: Located, corners: Array, listed: list[Listed]) -> list[Match]:
        matches: list[Match] = []
        for one in listed[:_MOST_LAID]:
            if one.nearness < listed[0].nearness - _WORD_APART:
                break
            fit = _laid_over(picture, card, one.face, turned(corners, one.quarters))
            if fit.likeness > _RESEMBLES:
                matches.append(self._judged(picture, card, one.face, fit))
                if fit.likeness > _ALIGNED or matches[-1].same > _CONVINCED:
                    matches += self._rivals(picture, card, matches[-1])
                    break
        return [_doubted_if_small(match, listed) for match in matches]

    def _rivals(self, picture: Pyramid, card: Located, first: Match) -> list[Match]:
        """The other faces of a layout that has been found. Twins are ranked far better from an aligned view."""
        listed, matches = self._listed(first.seen, first.shown, first.fit.corners), [first]
        left = [one for one in listed if (one.face, one.quarters) != (first.face, 0)]
        for tried in range(_MOST_RIVALS):
            best = max(matches, key=lambda match: match.same)
            if best.same > _CONVINCED:  # Only a second copy, or a twin whose difference is hidden, can matter now.
                near = [one for one in left if one.nearness > listed[0].nearness - _NEARLY_AS_NEAR]
                left = [one for one in near if one.face.label != best.face.label and tried < _MOST_WHEN_CONVINCED]
            elif len(left) > 2:
                ranked = by_detail(left, first.view, carried(best.worst_at, best.fit.corners, first.fit.corners))
                # If no other face has what this card has at that spot, it was not taught.
                left = [one for _, one in ranked] if not tried or ranked[0][0] > _HAS_THE_DETAIL else []
            if not left:
                break
            one = left.pop(0)
            fit = _fitted(picture, card, one.face, turned(first.fit.corners, one.quarters), CLOSE, steps=3)
            if fit.likeness > _RESEMBLES:
                matches.append(self._judged(picture, card, one.face, fit))
        return matches[1:]

    def _listed(self, seen: Description, shown: Array, corners: Array) -> list[Listed]:
        width, height = side_lengths(corners)
        return self._shortlist.nearest(seen, shown, height / width)

    def _judged(self, picture: Pyramid, card: Located, face: Face, fit: Fit) -> Match:
        view, shown = picture.cut(fit.corners, FACE), card.shown(fit.corners, FEATURES)
        seen, taught = self._judge.describe(view, shown), self._described(face)
        left = unexplained(seen.marks, taught.marks)
        same = self._judge.same(seen, taught, shown, left)
        match = Match(face, fit, view, seen, shown, same, *worst_spot(left, shown))
        if same < _CONVINCED and shown.min() < _COVERED:  # What looks just like the print is no cover.
            whole = _within(picture, fit.corners)
            if (uncovered := self._judge.same(seen, taught, whole, left)) > max(same, 0):
                match = replace(match, shown=whole, same=uncovered)
        if -_CONVINCED < match.same < _CONVINCED and fit.likeness > _WELL_ALIGNED and is_spread(left, match.shown):
            return self._second_look(match, taught, left)
        return match

    def _second_look(self, match: Match, taught: Description, left: Array) -> Match:
        """With the view unbent, if that explains much, and each face in turn taken as the taught one."""
        seen, shown = self._judge.describe(unbent(match.view, match.seen.marks, taught.marks), match.shown), match.shown
        still = unexplained(seen.marks, taught.marks)
        if np.vdot(still[0] ** 2, shown) > _BENT * np.vdot(left[0] ** 2, shown):
            return match
        back = self._judge.same(taught, seen, shown, unexplained(taught.marks, seen.marks))
        return replace(match, same=(self._judge.same(seen, taught, shown, still) + back) / 2)


def _cuts(card: Located) -> Iterator[Array]:
    """The outline, and then others in which the card may be easier to recognise."""
    yield card.corners
    for shift in (0, _HIDDEN):
        wider = placed(UNIT_SQUARE * (1 + _HIDDEN, 1) - (shift, 0), card.corners)
        if card.shown(wider, (8, 12)).mean() < card.share_shown() - _HIDDEN / 2:
            yield wider
    yield from (grown(card.corners, cut, 0.75 * cut) for cut in _CUTS)


def _ends_the_search(match: Match) -> bool:
    """Whether the card's print, or at least its layout, has been found."""
    return match.same > _CONVINCED or match.fit.likeness > _SAME_LAYOUT


def _doubted_if_small(match: Match, listed: list[Listed]) -> Match:
    """Where taught cards differ by a word, an untaught one may differ by a letter that is too small to show."""
    twins = {one.face.label for one in listed if one.nearness > listed[0].nearness - _WORD_APART}
    too_small = max(0, _LETTERS_SHOW - side_lengths(match.fit.corners)[1]) if len(twins) > 2 else 0
    return replace(match, same=min(match.same, max(1, match.same - too_small * _DOUBT_BY_PIXEL)))


def _compared(matches: list[Match]) -> list[Match]:
    """Where the judge cannot choose, the face that leaves more unexplained loses. Both were laid over the same wear."""
    best = max((match.same for match in matches), default=0)
    least = min((match.worst for match in matches if match.same > best - _TIE), default=0) + _NOISE
    return [
        replace(match, same=match.same - _TIE_BREAK * max(0, math.log((match.worst + _NOISE) / least)))
        for match in matches
    ]


def _within(picture: Pyramid, corners: Array) -> Array:
    """Which of a face's cells are in the picture."""
    frame = picture.level(0)
    return Located.filling(frame).shown(corners, FEATURES, beyond=0)


def _laid_over(picture: Pyramid, card: Located, face: Face, corners: Array) -> Fit:
    """The outline is mostly near enough. If not, the fit starts coarser, and from other guesses at the card's edges."""
    fit = _fitted(picture, card, face, corners, CLOSE, steps=4)
    for start in _starts(card, face, corners):
        if fit.likeness > _WELL_ALIGNED:
            break
        rough = _fitted(picture, card, face, start, ROUGH, steps=6)
        if rough.likeness > max(fit.likeness, _RESEMBLES) and not _agree(rough, fit):
            fit = max(fit, _fitted(picture, card, face, rough.corners, CLOSE, steps=5), key=lambda one: one.likeness)
    return fit


def _agree(one: Fit, other: Fit) -> bool:
    return bool(np.abs(one.corners - other.corners).max() < 0.02 * side_lengths(one.corners)[1])


def _starts(card: Located, face: Face, corners: Array) -> Iterator[Array]:
    """Where the face may lie."""
    width, height = side_lengths(corners)
    narrowness = height / width / face.shape
    stretch = np.maximum([narrowness, 1 / narrowness], 1)
    for shift in (0, 1) if stretch.max() > _SQUEEZED else ():  # The rest of the card may be under a neighbour.
        whole = placed(UNIT_SQUARE * stretch - shift * (stretch - 1), corners)
        if card.shown(whole, (8, 12)).mean() < 1 - (1 - 1 / stretch.max()) / 2:
            yield whole
    yield corners


def _fitted(picture: Pyramid, card: Located, face: Face, corners: Array, size: tuple[int, int], steps: int) -> Fit:
    inner = grown(corners, -RIM, -RIM)
    shown, shades = card.shown(inner, size), cv2.resize(face.shades, size, interpolation=cv2.INTER_AREA)
    fit = align(picture, inner, shades, shown * shown if shown.min() < _COVERED else None, steps)
    return replace(fit, corners=grown(fit.corners, *[RIM / (1 - 2 * RIM)] * 2))


def candidates(matches: list[Match]) -> tuple[Candidate, ...]:
    """Each match is weighed against the others, and against a twin that was never taught."""
    weights = np.exp(np.clip([match.same for match in matches], -30, 30))
    odds = (weights / (1 + weights.sum())).tolist()
    return tuple(Candidate(match.face.label, one, match.face.box) for match, one in zip(matches, odds, strict=True))
