"""Teaching a set of Something Wild."""

from calibration.teaching.own_box import OwnBox
from companion.games.something_wild.art.cards import card_art
from companion.games.something_wild.box import Contents
from companion.games.something_wild.cards import DECK, Card, Colour
from companion.games.something_wild.ruleset import SOMETHING_WILD


def cards_of(colour: Colour) -> list[Card]:
    return [card for card in DECK if card.colour is colour]


class WildSet(OwnBox[Contents]):
    """A set of Something Wild: its 45 cards, its powers and its figure icons."""

    ruleset, stem = SOMETHING_WILD, "power"
    card_art = staticmethod(card_art)

    @property
    def known(self) -> set[str]:
        """Those of the 45 that have a picture."""
        return {picture.label for picture in self.pictures()} & set(DECK)

    @property
    def colours_left(self) -> list[Colour]:
        known = self.known
        return [colour for colour in Colour if not known >= set(cards_of(colour))]

    def toggle_figure(self, number: int) -> None:
        self.change(figure_numbers=tuple(sorted(set(self.contents.figure_numbers) ^ {number})))
