"""Power cards: a colour and an effect."""

from typing import Annotated

from msgspec import Meta, Struct

from companion.core.seats import colour_word
from companion.games.something_wild.cards import Card, Colour
from companion.games.something_wild.power_kinds import PowerKind
from companion.words import _

PILE_SIZE = 10


class NamedCards(Struct, frozen=True, omit_defaults=True):
    """The cards that a power names."""

    number: Annotated[int, Meta(ge=1, le=9)] | None = None
    colour: Colour | None = None

    def __post_init__(self) -> None:
        if self.number is None and self.colour is None:
            raise ValueError("a power names its cards by `number` or by `colour`")

    def include(self, card: Card) -> bool:
        return self.number in (None, card.number) and self.colour in (None, card.colour)

    @property
    def spoken(self) -> str:
        if self.colour is None:
            return _("Each {number}", number=self.number)
        if self.number is None:
            return _("Each {colour} card", colour=colour_word(self.colour))
        return _("Each {colour} {number}", colour=colour_word(self.colour), number=self.number)


class Effect(Struct, frozen=True, omit_defaults=True):
    """What a power does: its kind, with the cards that it names or its own text."""

    kind: PowerKind
    cards: NamedCards | None = None
    text: str = ""

    def __post_init__(self) -> None:
        if self.is_wild and self.cards is None:
            raise ValueError(f"an {self.kind} power needs `cards`")

    @property
    def is_wild(self) -> bool:
        """Whether it changes what cards count as."""
        return self.kind.does.names_cards

    def names(self, card: Card) -> bool:
        return self.is_wild and self.cards is not None and self.cards.include(card)

    @property
    def spoken(self) -> str:
        return self.kind.does.spoken(self.cards.spoken if self.cards else "", self.text)


class Power(Struct, frozen=True):
    """A power card."""

    colour: Colour
    effect: Effect


def example_power(colour: Colour, kind: PowerKind) -> Power:
    """One that shows what the kind looks like."""
    return Power(colour, Effect(kind, NamedCards(number=5)))
