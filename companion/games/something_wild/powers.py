"""Power cards: a colour and an effect."""

from typing import Annotated

from msgspec import Meta, Struct

from companion.core.seats import AnyCase, colour_word
from companion.games.something_wild.cards import Card, Colour
from companion.words import _

PILE_SIZE = 10


class PowerKind(AnyCase):
    ANY_NUMBER = "any-number"
    ANY_COLOUR = "any-colour"
    EXTRA_PLAY = "extra-play"
    SWAP = "swap"
    MANUAL = "manual"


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
    kind: PowerKind
    cards: NamedCards | None = None
    text: str = ""

    def __post_init__(self) -> None:
        if self.is_wild and self.cards is None:
            raise ValueError(f"an {self.kind} power needs `cards`")

    @property
    def is_wild(self) -> bool:
        """Whether it changes what cards count as, and moves none."""
        return self.kind in (PowerKind.ANY_NUMBER, PowerKind.ANY_COLOUR)

    def frees(self, card: Card, kind: PowerKind) -> bool:
        return self.kind is kind and self.cards is not None and self.cards.include(card)

    @property
    def spoken(self) -> str:
        if self.cards is not None and self.kind is PowerKind.ANY_NUMBER:
            return _("{cards} counts as any number", cards=self.cards.spoken)
        if self.cards is not None and self.kind is PowerKind.ANY_COLOUR:
            return _("{cards} counts as any colour", cards=self.cards.spoken)
        if self.kind is PowerKind.EXTRA_PLAY:
            return _("Play one more card")
        if self.kind is PowerKind.SWAP:
            return _("Swap a card with someone")
        return self.text or _("Do what the card says")


class Power(Struct, frozen=True):
    colour: Colour
    effect: Effect
