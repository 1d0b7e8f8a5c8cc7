"""Power cards: a colour and an effect."""

from typing import Annotated

from msgspec import Meta, Struct, field

from companion.core.seats import colour_word
from companion.games.something_wild.rules.cards import Card, Colour
from companion.games.something_wild.rules.places import WAYS, Side, Way
from companion.games.something_wild.rules.power_kinds import Details, PowerKind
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
    """What a power does: its kind, with the cards that it names, the way that its card goes, or its own text."""

    kind: PowerKind
    cards: NamedCards | None = None
    text: str = ""
    source: Side | None = field(default=None, name="from")
    to: Side | None = None
    scores: bool = True  # Whether a `manual` power changes what scores.

    def __post_init__(self) -> None:
        if self.names_cards and self.cards is None:
            raise ValueError(f"a power of the kind {self.kind} needs `cards`")
        if self.kind.does.takes_way and self.way not in WAYS:
            raise ValueError(f"a power of the kind {self.kind} needs `from` and `to`, which are two different places")

    @property
    def names_cards(self) -> bool:
        """Whether it changes what cards count as."""
        return self.kind.does.names_cards

    def names(self, card: Card) -> bool:
        return self.names_cards and self.cards is not None and self.cards.include(card)

    @property
    def way(self) -> Way | None:
        return Way(self.source, self.to) if self.source and self.to else None

    @property
    def trusts_score(self) -> bool:
        """Whether any three cards may be scored after it."""
        return self.kind.does.trusts_score and self.scores

    @property
    def details(self) -> Details:
        return Details(self.cards.spoken if self.cards else "", self.text, self.way)

    @property
    def spoken(self) -> str:
        return self.text or self.kind.does.spoken(self.details)


class Power(Struct, frozen=True):
    """A power card."""

    colour: Colour
    effect: Effect
