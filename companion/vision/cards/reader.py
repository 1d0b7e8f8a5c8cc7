"""Reads cards that were taught from one picture each."""

import math
from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path

from companion.vision.cards.geometry import area, corners_of, shared_area
from companion.vision.cards.identify import FaceMatch, Identifier, candidates
from companion.vision.cards.locate import Locator, clash
from companion.vision.cards.locator_nets import Located
from companion.vision.cards.outlines import outline
from companion.vision.cards.pyramid import Pyramid
from companion.vision.network import MODELS, sigmoid
from companion.vision.readings import CardReading, Picture

# Chosen on renders with `python -m training.cards.validate`.
SURE = 0.95  # Odds.
_LEAST_SHOWN = 0.55  # Of a card that is sure.
_WORTH_A_GUESS = -9  # The judge's log odds. A card of an unrelated design gets far less.
_WELL_INSIDE = 0.65  # Of a card. The outliner guesses too short a card from a strip, and so up to 0.56 of it inside.
OVERLAP = 0.04  # Of a card. Less is only the outlines' error.

_Matched = tuple[Located, list[FaceMatch]]


class CardReader:
    """Locates every card in a picture, and names those that it was taught."""

    def __init__(self, models: Path = MODELS) -> None:
        self._locator, self._identifier = Locator(models), Identifier(models)

    def teach(self, label: str, face: Picture, box: str | None = None, key: Hashable = None) -> None:
        """`face` is the card alone, as `only_card` or a reading gives it. A label may have several faces."""
        self._identifier.teach(label, face, box, key)

    def forget(self, key: Hashable) -> None:
        """Forgets the faces that were taught with this key."""
        self._identifier.forget(key)

    def read(self, picture: Picture) -> list[CardReading]:
        """Every card in view. One that was not taught has no label, or is an unsure guess."""
        pyramid = Pyramid(picture)
        known: list[_Matched] = []
        others: list[_Matched] = []
        outlines = self._locator.outlines(pyramid)
        for card in outlines:
            if _is_in_view(card, picture) and _has_room(card, known):
                card, matches = self._matched(pyramid, card.among(outlines))
                (known if _same(matches) > 0 and _has_room(card, known) else others).append((card, matches))
        for card, matches in others:  # A card that is known by its print outweighs any other outline.
            if _has_room(card, known) and self._locator.confirms(pyramid, card):
                known.append((card, matches))
        for at in reversed(range(len(known))):
            known[at] = self._under_a_neighbour(pyramid, known[at], known)
        return [_reading(picture, card, matches) for card, matches in known]

    def _matched(self, pyramid: Pyramid, card: Located) -> _Matched:
        matches = self._identifier.matches(pyramid, card)
        return (replace(card, corners=matches[0].fit.corners) if _same(matches) > 0 else card), matches

    def _under_a_neighbour(self, pyramid: Pyramid, matched: _Matched, cards: list[_Matched]) -> _Matched:
        """A card in doubt is read again as if each card that overlaps it lay on top, which the outliner may miss."""
        card = matched[0]
        for other, _ in cards:
            if sigmoid(_same(matched[1])) > SURE:
                break
            if other is not card and shared_area(card.corners, other.corners) > OVERLAP * area(card.corners):
                matched = max(matched, self._matched(pyramid, card.under(other)), key=lambda one: _same(one[1]))
        return matched

    def read_face(self, face: Picture) -> CardReading:
        """A card that is already cut out."""
        card = Located.filling(face)
        return _reading(face, card, self._identifier.matches(Pyramid(face), card))

    def lookalikes(self, face: Picture) -> list[str]:
        """The taught labels that this face could be taken for, the likeliest first."""
        return [
            match.face.label
            for match in self._identifier.matches(Pyramid(face), Located.filling(face))
            if match.same > 0
        ]


def _same(matches: list[FaceMatch]) -> float:
    return matches[0].same if matches else -math.inf


def _is_in_view(card: Located, picture: Picture) -> bool:
    """One that lies mostly outside could never be sure, and the search for it costs several whole cards."""
    inside = shared_area(card.corners, corners_of(picture)) / area(card.corners)
    return inside > _WELL_INSIDE or card.share_shown() > _LEAST_SHOWN


def _has_room(card: Located, taken: list[_Matched]) -> bool:
    return not any(clash(card, other) for other, _ in taken)


def _reading(picture: Picture, card: Located, matches: list[FaceMatch]) -> CardReading:
    ranked = candidates(matches)
    if _same(matches) < _WORTH_A_GUESS:
        unknown = outline(picture, card.corners)
        return CardReading(None, False, unknown.corners, unknown.face, None, ranked, card.share_shown())
    best, shown = ranked[0], float(matches[0].shown.mean())
    known = outline(picture, matches[0].fit.corners if matches[0].same > 0 else card.corners)
    sure = best.odds > SURE and shown > _LEAST_SHOWN
    return CardReading(best.label, sure, known.corners, known.face, best.box, ranked, shown)
