"""Which of the cards that are read now are the ones that lay there before."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.core.snapshots import Face, TrackedCard

_UNMOVED = 0.025  # Of a card's height.
_SHARED = 0.45  # Of the smaller card. Neighbours in a row overlap less.
_PART, _WITHIN = 0.8, 0.85  # Of a whole card's height, and of the part's area. An outline errs by less.
_A_CHANCE = 0.05  # A probability.
_DIE_SIZED = 2.2  # In a die's widths.


def shift(a: TrackedCard, b: TrackedCard) -> float:
    """How far a corner has moved at most, in card heights. An unknown card's corners start anywhere."""
    apart = np.linalg.norm(a.corners[:, None] - b.corners, axis=2)
    return float(apart.min(1).max()) / a.height


def overlap(a: TrackedCard, b: TrackedCard) -> float:
    """The share of the smaller card that the two have in common."""
    shared = cv2.intersectConvexConvex(a.corners, b.corners)[0]
    return float(shared / max(1, min(cv2.contourArea(a.corners), cv2.contourArea(b.corners))))


def lies_on(card: TrackedCard, others: Sequence[TrackedCard]) -> bool:
    """Whether it shares its place with one of them, and may be that card or a part of it."""
    return any(overlap(card, other) > _SHARED for other in others)


def is_part(card: TrackedCard, others: Sequence[TrackedCard]) -> bool:
    """Whether it is only a piece of a whole card, such as what showed above the fingers."""
    wholes = (one for one in others if one.clear and not one.hidden and card.height < _PART * one.height)
    return not card.sure and any(overlap(card, whole) > _WITHIN for whole in wholes)


def holds(card: TrackedCard, point: complex) -> bool:
    return bool(cv2.pointPolygonTest(card.corners, (point.real, point.imag), False) >= 0)


def is_die_sized(card: TrackedCard, width: float) -> bool:
    """Whether this "card" may be a die of that width, with its sides and its shadow."""
    return card.height < _DIE_SIZED * width


def likeness(a: TrackedCard, b: TrackedCard) -> float:
    return picture_likeness(a.face, b.face)


def picture_likeness(a: Face, b: Face) -> float:
    """From -1 to 1, whichever way up."""
    one, other = (cv2.resize(face, (12, 18), interpolation=cv2.INTER_AREA).astype(np.float32) for face in (a, b))
    one, other = one - one.mean(), other - other.mean()
    size = float(np.linalg.norm(one) * np.linalg.norm(other)) + 1
    return max(float((one * other).sum()), float((one * other[::-1, ::-1]).sum())) / size


def unmoved(a: TrackedCard, b: TrackedCard) -> bool:
    return shift(a, b) < _UNMOVED


def paired(
    before: Sequence[TrackedCard], seen: Sequence[TrackedCard], *, stacked: bool, untouched: Sequence[TrackedCard]
) -> tuple[list[tuple[TrackedCard, TrackedCard]], list[TrackedCard], list[TrackedCard]]:
    """The cards that stayed, each with its new reading; those that are new; and those that are missing.

    Where cards are `stacked`, one that looks much like the last may well be the next. Of the `untouched` ones, only
    the reading can have changed.
    """

    def in_doubt(old: TrackedCard, new: TrackedCard) -> bool:
        if old.sure and new.sure:
            return False
        if not stacked:
            return likeness(old, new) > (0.6 if overlap(old, new) > 0.5 or _may_be(old, new) else 0.85)
        return (unmoved(old, new) or old.label is new.label is None) and likeness(old, new) > 0.9

    tests: list[Callable[[TrackedCard, TrackedCard], bool]] = [
        lambda old, new: old.sure and _is_named_alike(old, new) and overlap(old, new) > 0.7,
        lambda old, new: old in untouched and overlap(old, new) > 0.7 and _alike_in_size(old, new),
        _is_named_alike,
        in_doubt,
    ]
    missing, new, stayed = {card.id: card for card in before}, {card.id: card for card in seen}, []
    pairs = sorted(((old, one) for old in before for one in seen), key=lambda pair: shift(*pair))
    for same in tests:
        for old, one in pairs:
            if old.id in missing and one.id in new and same(old, one):
                stayed.append((missing.pop(old.id), new.pop(one.id)))
    return stayed, list(new.values()), list(missing.values())


def _alike_in_size(old: TrackedCard, new: TrackedCard) -> bool:
    return 0.5 < old.height / new.height < 2


def _is_named_alike(old: TrackedCard, new: TrackedCard) -> bool:
    """A card that is known by its print has no box."""
    return new.label is not None and old.label == new.label and (old.box == new.box or old.printed or new.printed)


def _may_be(old: TrackedCard, new: TrackedCard) -> bool:
    """Whether either reading gives the other's label a chance."""
    return any(dict(one.probabilities).get(other.label or "", 0) > _A_CHANCE for one, other in ((old, new), (new, old)))


def moved_to(old: TrackedCard, new: TrackedCard, untouched: bool, restacked: bool) -> TrackedCard:
    """The card in the place where it has been read again. If its pile is `restacked`, a poor reading counts too."""
    as_good = restacked or (new.sure, new.label is not None) >= (old.sure, old.label is not None)
    moved = as_good and not untouched and not unmoved(old, new)
    # A poor reading may have found only a frame printed on the card.
    place = new if as_good or overlap(old, new) < 0.9 else old
    old = replace(old, corners=place.corners, outline=place.outline, face=place.face, clear=place.clear)
    return replace(old, nudges=old.nudges + moved, hidden=False)
