"""Where cards lie, and the ways that a power moves them."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from companion.core.seats import AnyCase, Seat
from companion.words import N_, _


class Place(AnyCase):
    """Where a card may be: face up at a seat, anywhere unseen, or discarded."""

    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    RED = "red"
    PURPLE = "purple"
    ORANGE = "orange"
    HAND = "hand"
    DISCARD = "discard"

    @classmethod
    def of(cls, seat: Seat) -> Self:
        return cls(seat.value)

    @property
    def seat(self) -> Seat | None:
        return None if self in (Place.HAND, Place.DISCARD) else Seat(self.value)


class Route(NamedTuple):
    """The two places between which one card moves."""

    source: Place
    to: Place


class Side(AnyCase):
    """A place as a power card names it, seen from whoever uses the power."""

    OWN = "own"
    OPPONENT = "opponent"
    HAND = "hand"
    DISCARD = "discard"

    def places(self, user: Seat, opponents: Sequence[Seat]) -> list[Place]:
        if self is Side.OPPONENT:
            return [Place.of(seat) for seat in opponents]
        return [Place.of(user) if self is Side.OWN else Place(self.value)]


class Way(NamedTuple):
    """From which side to which a `move` power takes its card."""

    source: Side
    to: Side

    def routes(self, user: Seat, opponents: Sequence[Seat]) -> list[Route]:
        sources, ends = self.source.places(user, opponents), self.to.places(user, opponents)
        return [Route(source, to) for source in sources for to in ends if source != to or source is Place.HAND]

    @property
    def spoken(self) -> str:
        return _(WAYS[self])


# Every way that moves a card, the likeliest first.
WAYS = {
    Way(Side.OPPONENT, Side.OWN): N_("Take another player’s card"),
    Way(Side.OWN, Side.OPPONENT): N_("Give one of your cards away"),
    Way(Side.DISCARD, Side.OWN): N_("Play a card from the discards"),
    Way(Side.OPPONENT, Side.DISCARD): N_("Discard another player’s card"),
    Way(Side.OWN, Side.HAND): N_("Take one of your cards back in hand"),
    Way(Side.OPPONENT, Side.HAND): N_("Another player’s card goes to a hand"),
    Way(Side.OWN, Side.DISCARD): N_("Discard one of your cards"),
    Way(Side.HAND, Side.OWN): N_("Lay down a card from a hand"),
    Way(Side.HAND, Side.OPPONENT): N_("Play a card to another player"),
    Way(Side.DISCARD, Side.OPPONENT): N_("Give another player a discard"),
    Way(Side.OPPONENT, Side.OPPONENT): N_("Move a card between two others"),
    Way(Side.DISCARD, Side.HAND): N_("Take a discard in hand"),
    Way(Side.HAND, Side.DISCARD): N_("Discard from a hand"),
    Way(Side.HAND, Side.HAND): N_("A card changes hands"),
}
