"""The header and the events of a game of Something Wild."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from companion.core import game
from companion.core.game import Event
from companion.core.late_join import Join
from companion.core.playing_order import Order
from companion.core.seats import AnyCase, Seat
from companion.games.something_wild.rules.cards import Card, Colour
from companion.games.something_wild.rules.places import Place as Place
from companion.games.something_wild.rules.powers import Effect, Power
from companion.words import N_, _

# Colours belong to the cards, so a player with no name goes by their avatar.
ANIMALS = dict(zip(Seat, (N_("Lion"), N_("Panda"), N_("Elephant"), N_("Pig"), N_("Owl"), N_("Rabbit")), strict=True))


class HouseRules(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The rules that a table may change."""

    powers: bool = True
    several_powers: bool = False
    powers_to_win: Annotated[int, Meta(ge=1)] = 3


class Set(Struct, frozen=True):
    """The powers that one set is known to have."""

    powers: dict[str, Power] = {}


class Header(game.Header, frozen=True, kw_only=True):
    """The start of a game: its sets, figure icons and house rules."""

    sets: dict[str, Set]
    figure_numbers: tuple[Annotated[int, Meta(ge=1, le=9)], ...] = ()
    rules: HouseRules | None = None

    def mark(self, seat: Seat) -> str:
        return _(ANIMALS[seat])


class Unseen(AnyCase):
    """What nobody saw of a card. The card that an event names then only stands in for the real one."""

    COLOUR = "colour"
    NUMBER = "number"


class CardMove(Struct, frozen=True, omit_defaults=True):
    """One card that a power moves."""

    card: Card
    source: Place = msgspec.field(name="from")
    to: Place
    unseen: tuple[Unseen, ...] = ()


class NewPower(Struct, frozen=True, omit_defaults=True):
    """A power that the header does not list."""

    colour: Colour
    effect: Effect
    set: str | None = None


class Reveal(Event, frozen=True):
    """A power is turned up."""

    power: str
    card: NewPower | None = None
    unseen: bool = False  # It only stands in for a power that nobody saw, and no colour takes its figure.


class Play(Event, frozen=True):
    """A card is played face up."""

    player: Seat
    card: Card
    figure: str | None = None
    unseen: tuple[Unseen, ...] = ()


class Use(Event, frozen=True, tag="power"):
    """A power is used."""

    player: Seat
    power: str
    moves: Annotated[tuple[CardMove, ...], Meta(max_length=100)] = ()


class Score(Event, frozen=True):
    """Three cards are scored, and a power is collected."""

    player: Seat
    cards: tuple[Card, ...]
    set: str | None = None


class Discard(Event, frozen=True):
    """Cards over five are discarded."""

    player: Seat
    cards: tuple[Card, ...]


class End(Event, frozen=True):
    """A turn ends."""

    player: Seat


class Fix(Event, frozen=True):
    """The table says which cards lie face up before `player`."""

    player: Seat
    table: tuple[Card, ...]


class Figure(Event, frozen=True):
    """The table says who holds a set's figure. With no player, it stands in the middle."""

    set: str
    player: Seat | None = None


class Icon(Event, frozen=True):
    """The table says that the cards of this number show the figure, and so take it."""

    number: Annotated[int, Meta(ge=1, le=9)]


class PowerPlace(AnyCase):
    """Where a power may be: collected by a seat, or on its pile."""

    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    RED = "red"
    PURPLE = "purple"
    ORANGE = "orange"
    FACE_UP = "face-up"
    FACE_DOWN = "face-down"

    @property
    def seat(self) -> Seat | None:
        return None if self in (PowerPlace.FACE_UP, PowerPlace.FACE_DOWN) else Seat(self.value)


class Put(Event, frozen=True):
    """The table says where a power lies. One that lay face up in its place goes back into the pile."""

    power: str
    to: PowerPlace
    card: NewPower | None = None


class Turn(Event, frozen=True):
    """The table says that `player` starts a turn now."""

    player: Seat


class Leave(Event, frozen=True):
    """`player` leaves the game."""

    player: Seat


Events = Reveal | Play | Use | Score | Discard | End | Fix | Figure | Icon | Put | Turn | Leave | Join | Order
