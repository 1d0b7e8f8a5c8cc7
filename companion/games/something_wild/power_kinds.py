"""The kinds of power, each with all that sets it apart. The rules, the prompts and the camera only ask the kind."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from companion.core.seats import AnyCase
from companion.errors import Refusal
from companion.words import N_, _


class Handling(Enum):
    """What a player does with the cards to use a power. It decides what is asked, and what the camera looks for."""

    NONE = auto()  # It comes with the score that needs it.
    FROM_HAND = auto()
    TRADE = auto()
    FREE = auto()  # The table moves any cards, and says when it is done.


class Moves(NamedTuple):
    """The cards that one use of a power moves. A place is a seat, `hand` or `discard`."""

    ways: Sequence[tuple[str, str]]  # From and to.
    user: str
    opponents: Sequence[str]


class Behaviour:
    """What the powers of one kind do. A kind overrides what differs from this."""

    name: str  # For the list of kinds to pick from.
    handling: Handling
    frees_number = False  # The cards that it names count as any number,
    frees_colour = False  # or as any colour.
    takes_text = False  # The owner types what it does.
    trusts_score = False  # After it, the table's word is taken for the score.
    simultaneous = False  # Each card must lie there before any of them moves.

    @property
    def names_cards(self) -> bool:
        return self.frees_number or self.frees_colour

    def spoken(self, cards: str, text: str) -> str:
        """What one such power does, from the cards that it names and its own text."""
        return _(self.name)

    def why_not(self, has_cards: bool, others_have_cards: bool) -> Refusal | None:
        """What the face-up cards lack for it to be used."""
        return None

    def check(self, moves: Moves) -> None:
        """Raises `Refusal` if these are not its moves."""


class _Wild(Behaviour):
    handling = Handling.NONE

    def check(self, moves: Moves) -> None:
        if moves.ways:
            raise Refusal("no-moves", _("This power moves no cards. It changes what they count as."))


class _AnyNumber(_Wild):
    name, frees_number = N_("Counts as any number"), True

    def spoken(self, cards: str, text: str) -> str:
        return _("{cards} counts as any number", cards=cards)


class _AnyColour(_Wild):
    name, frees_colour = N_("Counts as any colour"), True

    def spoken(self, cards: str, text: str) -> str:
        return _("{cards} counts as any colour", cards=cards)


class _ExtraPlay(Behaviour):
    name, handling = N_("Play one more card"), Handling.FROM_HAND

    def check(self, moves: Moves) -> None:
        if list(moves.ways) != [("hand", moves.user)]:
            raise Refusal("extra-play", _("This power lets you play one more card from your hand."))


class _Swap(Behaviour):
    name, handling, simultaneous = N_("Swap a card with someone"), Handling.TRADE, True

    def why_not(self, has_cards: bool, others_have_cards: bool) -> Refusal | None:
        if has_cards and others_have_cards:
            return None
        return Refusal("nothing-to-swap", _("A swap needs a face-up card of yours and one of someone else’s."))

    def check(self, moves: Moves) -> None:
        trades = (sorted([(moves.user, other), (other, moves.user)]) for other in moves.opponents)
        if sorted(moves.ways) not in trades:
            raise Refusal("swap", _("This power trades one of your face-up cards for one of another player’s."))


class _Manual(Behaviour):
    name, handling = N_("Something else"), Handling.FREE
    takes_text = trusts_score = True

    def spoken(self, cards: str, text: str) -> str:
        return text or _("Do what the card says")


class PowerKind(AnyCase):
    """A kind of power, by its name in records and boxes."""

    ANY_NUMBER = "any-number"
    ANY_COLOUR = "any-colour"
    EXTRA_PLAY = "extra-play"
    SWAP = "swap"
    MANUAL = "manual"

    @property
    def does(self) -> Behaviour:
        return _BEHAVIOURS[self]


_BEHAVIOURS = {
    PowerKind.ANY_NUMBER: _AnyNumber(),
    PowerKind.ANY_COLOUR: _AnyColour(),
    PowerKind.EXTRA_PLAY: _ExtraPlay(),
    PowerKind.SWAP: _Swap(),
    PowerKind.MANUAL: _Manual(),
}
