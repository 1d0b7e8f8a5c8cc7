"""Which taught face a located card shows: a shortlist, then alignment, then the judge."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from companion.vision.cards.alignment import CLOSE, RIM, ROUGH, Fit, align, unbent
from companion.vision.cards.details import DetailRanker, is_spread, worst_spot
from companion.vision.cards.geometry import UNIT_SQUARE, Array, carried, grown, placed, side_lengths
from companion.vision.cards.judge import FACE, FEATURES, Description, Judge
from companion.vision.cards.locate import SURELY_A_CARD
from companion.vision.cards.locator_nets import Located
from companion.vision.cards.pyramid import Pyramid
from companion.vision.cards.shortlist import Face, Listed, Shortlist
from companion.vision.readings import Candidate, Picture

# How many faces are tried.
_MOST_LAID = 2  # In search of the layout.
_MOST_RIVALS, _MOST_WHEN_CONVINCED = 6, 2
_MOST_KEPT = 64  # Descriptions of taught faces, at 0.7 MB each.
_HIDDEN = 0.2  # A guess at how much of a card its neighbour hides.
_CUTS = (-0.08, 0.08)  # A bold border, on the card alone or on the face alone, can outweigh the print in a sketch.
_SQUEEZED = 1.08  # An outline this much off a face's shape may be only a part of it.
_COVERED = 0.7  # A cell that shows less than this.

# The likeness of two aligned prints.
_RESEMBLES = 0.35  # Less is another design.
_PROMISING = 0.55  # No rough fit of less came to be aligned, of 343 on the photos.
_ALIGNED = 0.6  # Near enough to rank the other faces from.
_SAME_LAYOUT = 0.7  # No other cut of the card is tried.
_WELL_ALIGNED = 0.85  # No other start would give a better fit.
_CLOSER = 0.005  # A smaller gain is only noise.
_HAS_THE_DETAIL = 0.8  # Round the spots where twins differ.

# The shortlist's log likelihoods.
_NEARLY_AS_NEAR = 1.5
_WORD_APART = 2.5

# The judge's log odds. These were set on the rendered question cards and with `training.cards.validate`.
_CONVINCED = 3  # After such a match, only a face that is nearly as near can matter.
_NEAR_THE_LIMIT = 1.5  # A verdict this near to that one is worth a second.
_TIE, _TIE_BREAK = 3, 3  # The second is for each factor of e between what two faces leave unexplained.
_NOISE = 0.3  # What a clean view of the very print leaves unexplained.
_BENT = 0.85  # If unbending leaves more of the misfit than this, a bend was not its cause.
_LETTERS_SHOW, _SYMBOLS_SHOW = (170, 0.07), (125, 0.03)  # A card's height, and what each pixel less costs.


@dataclass(frozen=True, slots=True)
class FaceMatch:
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

    def teach(self, label: str, face: Picture, box: str | None, key: Hashable) -> None:
        self._shortlist.add(label, face, box, key)

    def forget(self, key: Hashable) -> None:
        self._shortlist.remove(key)

    def matches(self, picture: Pyramid, card: Located) -> list[FaceMatch]:
        """The best match of each label that the card resembles, the likeliest first."""
        matches: list[FaceMatch] = []
        loose: list[tuple[Fit, Face, list[Listed]]] = []
        for corners in _cuts(card) if self._shortlist else ():
            shown, is_outline = card.shown(corners, FEATURES), corners is card.corners
            listed = self._listed(self._judge.describe(picture.cut(corners, FACE), shown), shown, corners, is_outline)
            for one in listed[:_MOST_LAID]:
                if one.nearness < listed[0].nearness - _WORD_APART:
                    break
                is_likeliest = is_outline and one is listed[0]
                fit = _laid_over(picture, card, one.face, one.within(corners), is_likeliest)
                if fit.likeness > _ALIGNED:
                    matches += self._of_layout(picture, card, one.face, fit, listed)
                    break
                if fit.likeness > _RESEMBLES:
                    loose.append((fit, one.face, listed))
            if card.presence <= SURELY_A_CARD or any(map(_ends_the_search, matches)):
                break
        if loose and not matches:  # Nearly always another design, so only the best is worth the judge's time.
            fit, face, listed = max(loose, key=lambda laid: laid[0].likeness)
            matches = self._of_layout(picture, card, face, fit, listed)
        by_label = {match.face.label: match for match in sorted(_compared(matches), key=lambda match: match.same)}
        return sorted(by_label.values(), key=lambda match: -match.same)

    def _of_layout(
        self, picture: Pyramid, card: Located, face: Face, fit: Fit, listed: list[Listed]
    ) -> list[FaceMatch]:
        """A face that has been laid over the card, and its twins if it fits."""
        first = self._judged(picture, card, face, fit)
        if abs(first.same) < _CONVINCED and fit.likeness > _SAME_LAYOUT:  # The fit may only have stopped short.
            closer = _fitted(picture, card, face, fit.corners, CLOSE, steps=4)
            if closer.likeness > fit.likeness + _CLOSER:
                first = self._judged(picture, card, face, closer)
        matches = [first]
        if fit.likeness > _ALIGNED or first.same > _CONVINCED:
            matches += self._rivals(picture, card, first)
        return [_doubted_if_small(match, card, listed) for match in matches]

    def _rivals(self, picture: Pyramid, card: Located, first: FaceMatch) -> list[FaceMatch]:
        """The other faces of a layout that has been found. Twins are ranked far better from an aligned view."""
        listed, matches = self._listed(first.seen, first.shown, first.fit.corners), [first]
        left = [one for one in listed if (one.face, one.quarters) != (first.face, 0)]
        details = DetailRanker(first.seen.marks)
        for tried in range(_MOST_RIVALS):
            best, last = max(matches, key=lambda match: match.same), matches[-1]
            if best.same > _CONVINCED:  # Only a second copy, or a twin whose difference is hidden, can matter now.
                near = [one for one in left if one.nearness > listed[0].nearness - _NEARLY_AS_NEAR]
                left = [one for one in near if one.face.label != best.face.label and tried < _MOST_WHEN_CONVINCED]
            elif len(left) > 2:
                left = details.ranked(left, carried(last.worst_at, last.fit.corners, first.fit.corners))
                was_turned = left[0].face is last.face  # Many cards look much the same upside down.
                if tried and not was_turned and details.likeness(left[0]) < _HAS_THE_DETAIL:
                    break  # No other face has what this card has at those spots, so it was not taught.
            if not left:
                break
            one = left.pop(0)
            fit = _fitted(picture, card, one.face, one.within(first.fit.corners), CLOSE, steps=3)
            if fit.likeness > _RESEMBLES:
                matches.append(self._judged(picture, card, one.face, fit))
        return matches[1:]

    def _listed(self, seen: Description, shown: Array, corners: Array, any_cut: bool = True) -> list[Listed]:
        width, height = side_lengths(corners)
        return self._shortlist.nearest(seen, shown, height / width, any_cut)

    def _judged(self, picture: Pyramid, card: Located, face: Face, fit: Fit) -> FaceMatch:
        view, shown = picture.cut(fit.corners, FACE), card.shown(fit.corners, FEATURES)
        seen, taught = self._judge.describe(view, shown), self._described(face)
        left = taught.variations.unexplained(seen.marks)
        same = self._judge.same(seen, taught, shown, left)
        match = FaceMatch(face, fit, view, seen, shown, same, *worst_spot(left, shown))
        if same < _CONVINCED and shown.min() < _COVERED:  # What looks just like the print is no cover.
            whole = _within(picture, fit.corners)
            if (uncovered := self._judge.same(seen, taught, whole, left)) > max(same, 0):
                match = replace(match, shown=whole, same=uncovered)
        if abs(match.same - _CONVINCED) < _NEAR_THE_LIMIT:
            match = self._upside_down_too(match)
        if -_CONVINCED < match.same < _CONVINCED and fit.likeness > _WELL_ALIGNED:
            return self._second_look(match, taught, left)
        return match

    def _upside_down_too(self, match: FaceMatch) -> FaceMatch:
        """The judge errs in other ways on a pair that is turned round, so the mean of both verdicts errs less."""
        shown = np.asarray(cv2.flip(match.shown, -1))
        seen = self._judge.describe(np.asarray(cv2.flip(match.view, -1), np.uint8), shown)
        taught = self._judge.describe(np.asarray(cv2.flip(match.face.picture, -1), np.uint8))
        again = self._judge.same(seen, taught, shown, taught.variations.unexplained(seen.marks))
        return replace(match, same=(match.same + again) / 2)

    def _second_look(self, match: FaceMatch, taught: Description, left: Array) -> FaceMatch:
        """With the view unbent, if that explains much, and each face in turn taken as the taught one."""
        seen, shown = self._judge.describe(unbent(match.view, match.seen.marks, taught.marks), match.shown), match.shown
        still = taught.variations.unexplained(seen.marks)
        if np.vdot(still[0] ** 2, shown) > _BENT * np.vdot(left[0] ** 2, shown):
            return match
        if not (is_spread(left, shown) or is_spread(still, shown)):  # A curled corner mends, and another letter stays.
            return match
        back = self._judge.same(taught, seen, shown, seen.variations.unexplained(taught.marks))
        return replace(match, same=(self._judge.same(seen, taught, shown, still) + back) / 2)


def _cuts(card: Located) -> Iterator[Array]:
    """The outline, and then others in which the card may be easier to recognise."""
    yield card.corners
    for shift in (0, _HIDDEN):
        wider = placed(UNIT_SQUARE * (1 + _HIDDEN, 1) - (shift, 0), card.corners)
        if card.share_within(wider) < card.share_shown() - _HIDDEN / 2:
            yield wider
    yield from (grown(card.corners, cut, 0.75 * cut) for cut in _CUTS)


def _ends_the_search(match: FaceMatch) -> bool:
    """Whether the card's print, or at least its layout, has been found."""
    return match.same > _CONVINCED or match.fit.likeness > _SAME_LAYOUT


def _doubted_if_small(match: FaceMatch, card: Located, listed: list[Listed]) -> FaceMatch:
    """An untaught twin may differ by something too small to show, and sooner where taught cards differ by a word."""
    twins = {one.face.label for one in listed if one.nearness > listed[0].nearness - _WORD_APART}
    least, by_pixel = _LETTERS_SHOW if len(twins) > 2 else _SYMBOLS_SHOW
    doubt = by_pixel * max(0, least - side_lengths(card.corners)[1])
    return replace(match, same=min(match.same, max(1, match.same - doubt)))


def _compared(matches: list[FaceMatch]) -> list[FaceMatch]:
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


def _laid_over(picture: Pyramid, card: Located, face: Face, corners: Array, is_likeliest: bool) -> Fit:
    """For the likeliest face the outline is mostly near enough. Else the fit starts coarser, from several guesses."""
    fit, least = Fit(corners, 0), _RESEMBLES if is_likeliest else _PROMISING
    if is_likeliest:
        fit = _fitted(picture, card, face, corners, CLOSE, steps=4, least=_RESEMBLES)
    for start in _starts(card, face, corners):
        if fit.likeness > _WELL_ALIGNED:
            break
        rough = _fitted(picture, card, face, start, ROUGH, steps=6)
        if rough.likeness > max(fit.likeness, least) and not (fit.likeness > _RESEMBLES and _agree(rough, fit)):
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
        if card.share_within(whole) < 1 - (1 - 1 / stretch.max()) / 2:
            yield whole
    yield corners


def _fitted(
    picture: Pyramid, card: Located, face: Face, corners: Array, size: tuple[int, int], steps: int, least: float = -1
) -> Fit:
    inner = grown(corners, -RIM, -RIM)
    shown = card.shown(inner, size)
    fit = align(picture, inner, face.stencils[size], shown * shown if shown.min() < _COVERED else None, steps, least)
    return replace(fit, corners=grown(fit.corners, *[RIM / (1 - 2 * RIM)] * 2))


def candidates(matches: list[FaceMatch]) -> tuple[Candidate, ...]:
    """Each match is weighed against the others, and against a twin that was never taught."""
    weights = np.exp(np.clip([match.same for match in matches], -30, 30))
    probabilities = (weights / (1 + weights.sum())).tolist()
    return tuple(
        Candidate(match.face.label, one, match.face.box) for match, one in zip(matches, probabilities, strict=True)
    )
