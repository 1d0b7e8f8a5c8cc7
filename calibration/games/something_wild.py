"""Teaching a set of Something Wild."""

from calibration.teaching.own_box import OwnBox
from companion.games.something_wild.art.cards import card_art
from companion.games.something_wild.prompts.figures import PHOTO
from companion.games.something_wild.rules.box import Contents, Toy
from companion.games.something_wild.rules.cards import DECK, Card, Colour
from companion.games.something_wild.ruleset import SOMETHING_WILD


def cards_of(colour: Colour) -> list[Card]:
    return [card for card in DECK if card.colour is colour]


class WildSet(OwnBox[Contents]):
    """A set of Something Wild: its 45 cards, its powers, its figure and its figure icons."""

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

    @property
    def figure_photo(self) -> bytes | None:
        return next((picture.data for picture in self.pictures(PHOTO)), None)

    @property
    def figures_of_others(self) -> dict[Toy, str]:
        """The pictures that the owner's other sets have chosen, each with such a set's name."""
        others = [box for box in self._store.boxes.all().values() if box.name != self.name]
        return {toy: box.name for toy in Toy for box in others if box.contents.get("figure") == toy}

    def choose_figure(self, toy: Toy) -> None:
        self.change(figure=toy)
        if photo := self.figure_photo:
            self.remove_face(PHOTO, photo)

    def photograph_figure(self, photo: bytes) -> None:
        self.photograph({PHOTO: photo})

    def toggle_figure(self, number: int) -> None:
        self.change(figure_numbers=tuple(sorted(set(self.contents.figure_numbers) ^ {number})))
