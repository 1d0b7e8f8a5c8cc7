"""The kinds of power, each with all that sets it apart. The rules, the prompts and the camera only ask the kind."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from companion.core.seats import AnyCase, Seat
from companion.errors import Refusal
from companion.games.something_wild.rules.places import Place, Route, Way
from companion.words import N_, _


class Handling(Enum):
    """What a player does with the cards to use a power. It decides what is asked, and what the camera looks for."""

    NONE = auto()  # It comes with the score that needs it.
    FROM_HAND = auto()
    TRADE = auto()
    CARRY = auto()  # One card goes the way that the power names.
    UNSEEN = auto()  # Nothing face up changes.
    FREE = auto()  # The table moves any cards, and says when it is done.


class Details(NamedTuple):
    """What sets one power apart from the others of its kind."""

    cards: str  # Those that it names, in words.
    text: str
    way: Way | None


class Behaviour:
    """What the powers of one kind do. A kind overrides what differs from this."""

    name: str  # For the list of kinds to pick from.
    handling: Handling
    frees_number = False  # The cards that it names count as any number,
    frees_colour = False  # or as any colour.
    takes_text = False  # The owner types what it does.
    takes_way = False  # The owner says from where to where its card goes.
    trusts_score = False  # After it, the table's word is taken for the score, unless the power says otherwise.
    simultaneous = False  # Each card must lie there before any of them moves.

    @property
    def names_cards(self) -> bool:
        return self.frees_number or self.frees_colour

    def spoken(self, details: Details) -> str:
        """What one such power does."""
        return _(self.name)

    def routes(self, details: Details, user: Seat, opponents: Sequence[Seat]) -> list[tuple[Route, ...]]:
        """The ways to use it, each with the route of every card that moves."""
        return [()]

    def other_moves(self, details: Details) -> Refusal | None:
        """Why moves off its routes are refused. None if it allows any."""
        return Refusal("no-moves", _("This power moves no cards. It changes what they count as."))

    def no_cards(self) -> Refusal:
        """Why it cannot be used while none of its routes has a card to move."""
        return Refusal("nothing-to-move", _("There is no card that this power can move."))


class _AnyNumber(Behaviour):
    name, handling, frees_number = N_("Counts as any number"), Handling.NONE, True

    def spoken(self, details: Details) -> str:
        return _("{cards} counts as any number", cards=details.cards)


class _AnyColour(Behaviour):
    name, handling, frees_colour = N_("Counts as any colour"), Handling.NONE, True

    def spoken(self, details: Details) -> str:
        return _("{cards} counts as any colour", cards=details.cards)


class _Wild(Behaviour):
    name, handling = N_("Counts as any card"), Handling.NONE
    frees_number = frees_colour = True

    def spoken(self, details: Details) -> str:
        return _("{cards} counts as any card", cards=details.cards)


class _ExtraPlay(Behaviour):
    name, handling = N_("Play one more card"), Handling.FROM_HAND

    def routes(self, details: Details, user: Seat, opponents: Sequence[Seat]) -> list[tuple[Route, ...]]:
        return [(Route(Place.HAND, Place.of(user)),)]

    def other_moves(self, details: Details) -> Refusal:
        return Refusal("extra-play", _("This power lets you play one more card from your hand."))


class _Swap(Behaviour):
    name, handling, simultaneous = N_("Swap a card with someone"), Handling.TRADE, True

    def routes(self, details: Details, user: Seat, opponents: Sequence[Seat]) -> list[tuple[Route, ...]]:
        me = Place.of(user)
        return [(Route(me, other), Route(other, me)) for other in map(Place.of, opponents)]

    def other_moves(self, details: Details) -> Refusal:
        return Refusal("swap", _("This power trades one of your face-up cards for one of another player’s."))

    def no_cards(self) -> Refusal:
        return Refusal("nothing-to-swap", _("A swap needs a face-up card of yours and one of someone else’s."))


class _Move(Behaviour):
    name, handling, takes_way = N_("Move one card"), Handling.CARRY, True

    def spoken(self, details: Details) -> str:
        return details.way.spoken if details.way else _(self.name)

    def routes(self, details: Details, user: Seat, opponents: Sequence[Seat]) -> list[tuple[Route, ...]]:
        return [(route,) for route in details.way.routes(user, opponents)] if details.way else []

    def other_moves(self, details: Details) -> Refusal:
        return Refusal("move", _("This power moves one card: {effect}.", effect=self.spoken(details)))


class _Hidden(Behaviour):
    name, handling, takes_text = N_("Changes hands or the draw pile"), Handling.UNSEEN, True

    def spoken(self, details: Details) -> str:
        return details.text or _(self.name)

    def other_moves(self, details: Details) -> Refusal:
        return Refusal("no-moves", _("This power moves no face-up cards."))


class _Manual(Behaviour):
    name, handling = N_("Something else"), Handling.FREE
    takes_text = trusts_score = True

    def spoken(self, details: Details) -> str:
        return details.text or _("Do what the card says")

    def other_moves(self, details: Details) -> None:
        return None


class PowerKind(AnyCase):
    """A kind of power, by its name in records and boxes."""

    ANY_NUMBER = "any-number"
    ANY_COLOUR = "any-colour"
    WILD = "wild"
    EXTRA_PLAY = "extra-play"
    SWAP = "swap"
    MOVE = "move"
    HIDDEN = "hidden"
    MANUAL = "manual"

    @property
    def does(self) -> Behaviour:
        return _BEHAVIOURS[self]


_BEHAVIOURS = {
    PowerKind.ANY_NUMBER: _AnyNumber(),
    PowerKind.ANY_COLOUR: _AnyColour(),
    PowerKind.WILD: _Wild(),
    PowerKind.EXTRA_PLAY: _ExtraPlay(),
    PowerKind.SWAP: _Swap(),
    PowerKind.MOVE: _Move(),
    PowerKind.HIDDEN: _Hidden(),
    PowerKind.MANUAL: _Manual(),
}
