"""The character cards: five colours, each 1 to 9."""

import re
from typing import Self

from companion.core.seats import AnyCase, colour_word


class Colour(AnyCase):
    """The colour of a card or a power."""

    GREEN = "green"
    BLUE = "blue"
    PURPLE = "purple"
    RED = "red"
    YELLOW = "yellow"


NUMBERS = range(1, 10)
_WRITTEN = re.compile(f"({'|'.join(Colour)})-([1-9])")


class Card(str):
    """A card, which is also its written form: `red-5`."""

    colour: Colour
    number: int

    def __new__(cls, written: str) -> Self:
        parts = _WRITTEN.fullmatch(written.lower())
        if parts is None:
            raise ValueError(
                f"{written[:40]!r} is not a card: write a colour ({', '.join(Colour)}) and 1 to 9, as red-5"
            )
        card = super().__new__(cls, parts[0])
        card.colour, card.number = Colour(parts[1]), int(parts[2])
        return card

    @property
    def spoken(self) -> str:
        return f"{colour_word(self.colour)} {self.number}"


def is_card(label: str) -> bool:
    return _WRITTEN.fullmatch(label.lower()) is not None


DECK = tuple(Card(f"{colour}-{number}") for colour in Colour for number in NUMBERS)
