"""Reads cards that were taught from one picture each."""

from dataclasses import replace
from pathlib import Path

from companion.vision.cards.identify import Identifier, Match, candidates
from companion.vision.cards.locate import SURELY_A_CARD, Locator, clash
from companion.vision.cards.locator_nets import Located
from companion.vision.cards.outlines import outline
from companion.vision.cards.pyramid import Pyramid
from companion.vision.network import MODELS
from companion.vision.readings import CardReading, Picture

# Chosen on renders with `python -m training.cards.validate`.
SURE = 0.95  # Odds.
_LEAST_SHOWN = 0.55  # Of a card that is sure.
_WORTH_A_GUESS = -9  # The judge's log odds. A card of an unrelated design gets far less.


class CardReader:
    """Locates every card in a picture, and names those that it was taught."""

    def __init__(self, models: Path = MODELS) -> None:
        self._locator, self._identifier = Locator(models), Identifier(models)

    def teach(self, label: str, face: Picture, box: str | None = None) -> None:
        """`face` is the card alone, as `only_card` or a reading gives it. A label may have several faces."""
        self._identifier.teach(label, face, box)

    def read(self, picture: Picture) -> list[CardReading]:
        """Every card in view. One that was not taught has no label, or is an unsure guess."""
        pyramid = Pyramid(picture)
        known: list[tuple[Located, list[Match]]] = []
        others: list[tuple[Located, list[Match]]] = []
        outlines = self._locator.outlines(pyramid)
        for card in outlines:
            if _has_room(card, known):
                card = card.among(outlines)
                matches = self._identifier.matches(pyramid, card)
                if not matches or matches[0].same <= 0:
                    others.append((card, matches))
                elif _has_room(fitted := replace(card, corners=matches[0].fit.corners), known):
                    known.append((fitted, matches))
        for card, matches in others:  # A card that is known by its print outweighs any other outline.
            if card.presence > SURELY_A_CARD and _has_room(card, known):
                known.append((card, matches))
        return [_reading(picture, card, matches) for card, matches in known]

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


def _has_room(card: Located, taken: list[tuple[Located, list[Match]]]) -> bool:
    return not any(clash(card, other) for other, _ in taken)


def _reading(picture: Picture, card: Located, matches: list[Match]) -> CardReading:
    ranked = candidates(matches)
    if not matches or matches[0].same < _WORTH_A_GUESS:
        unknown = outline(picture, card.corners)
        return CardReading(None, False, unknown.corners, unknown.face, None, ranked, card.share_shown())
    best, shown = ranked[0], float(matches[0].shown.mean())
    known = outline(picture, matches[0].fit.corners if matches[0].same > 0 else card.corners)
    sure = best.odds > SURE and shown > _LEAST_SHOWN
    return CardReading(best.label, sure, known.corners, known.face, best.box, ranked, shown)
