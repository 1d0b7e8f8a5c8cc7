"""The header and the events of a magician game."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from companion.core import game
from companion.core.game import Event
from companion.core.late_join import Join
from companion.core.playing_order import Order
from companion.core.seats import Seat
from companion.core.sightings import Colour
from companion.core.table import Point
from companion.games.magicians.rules.box import Stone


class HouseRules(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The rules that a table may change."""

    turns: bool = True  # False keeps just the trays: no die, stones, tokens or turns.


class Header(game.Header, frozen=True, kw_only=True):
    """The start of a game: its eight magicians, and its path if known."""

    magicians: tuple[str, ...]
    rules: HouseRules | None = None
    path: Annotated[tuple[Stone, ...], Meta(max_length=200)] = ()
    starts: tuple[int, ...] = ()

    @property
    def has_turns(self) -> bool:
        return self.rules is None or self.rules.turns


class Roll(Event, frozen=True):
    """A roll of the die."""

    player: Seat
    pips: Annotated[int, Meta(ge=1, le=6)]


class Sight(Struct, frozen=True):
    """What the camera saw of a landing. Whose each pawn is, and how each stone looks, is learnt from these."""

    at: Point
    pawn: Colour
    stone: Colour


class Land(Event, frozen=True):
    """The stone that a pawn came to."""

    player: Seat
    stone: Stone
    implied: bool = False  # Taken for yellow from one question card: a second card makes it green.
    sight: Sight | None = None


class Answer(Event, frozen=True):
    """A question, with what `target` said to it."""

    player: Seat
    target: Seat
    yes_for: tuple[str, ...]
    yes: bool
    about: str | None = None
    card_label: str | None = None  # The question card in the box, so that it can be corrected.
    facing: Annotated[int, Meta(ge=0, lt=360)] | None = None  # How the camera saw the card lie, in degrees.


class Unsure(Event, frozen=True):
    """A question that was answered "not sure"."""

    player: Seat
    target: Seat
    yes_for: tuple[str, ...]
    about: str | None = None
    card_label: str | None = None


class Heard(Event, frozen=True):
    """`player` said this of their own magician. It belongs to no turn."""

    player: Seat
    yes_for: tuple[str, ...]
    yes: bool
    about: str | None = None
    card_label: str | None = None


class Take(Event, frozen=True):
    """`player` takes a card from `target`."""

    private: ClassVar[str | None] = "card"

    player: Seat
    target: Seat
    card: Any = None  # Unchecked, since no refusal may depend on a note.


class Guess(Event, frozen=True):
    """A guess at `target`'s magician, with its result."""

    player: Seat
    target: Seat
    magician: str
    right: bool


class Token(Event, frozen=True):
    """A token is taken on pink."""

    player: Seat


class Swap(Event, frozen=True):
    """The board card is picked up on blue, and one is laid."""

    player: Seat
    at: Point | None = None  # Where the camera saw it.


class Pass(Event, frozen=True):
    """Nothing is done where something could have been."""

    player: Seat


class Skip(Event, frozen=True):
    """A turn that nobody entered. `lost` names a player once for each hand card taken from them."""

    player: Seat
    swapped: bool = False
    lost: tuple[Seat, ...] = ()


class Fix(Event, frozen=True):
    """The table says how many cards and tokens `player` has."""

    player: Seat
    hand: Annotated[int, Meta(ge=0, le=7)]
    tokens: Annotated[int, Meta(ge=0)]


class Turn(Event, frozen=True):
    """The table says that `player` starts a turn now."""

    player: Seat


class Leave(Event, frozen=True):
    """`player` leaves the game."""

    player: Seat


class Afresh(Event, frozen=True):
    """Forget what `player` has answered. What everyone saw still counts."""

    player: Seat


Events = (
    Roll | Land | Answer | Unsure | Heard | Take | Guess | Token | Swap | Pass | Skip | Fix | Turn | Leave | Afresh
    | Join | Order
)  # fmt: skip
Reply = Answer | Unsure | Heard  # What is said to a question.


def speaker(event: Reply | Guess) -> Seat:
    """Whose magician it tells of."""
    return event.player if isinstance(event, Heard) else event.target
