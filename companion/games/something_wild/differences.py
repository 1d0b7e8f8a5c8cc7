"""How a table of Something Wild differs from its game, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.core.inbox import Seen
from companion.core.seats import Seat
from companion.games.something_wild.cards import Card
from companion.games.something_wild.events import Reveal

Held = tuple[Seat, Card]  # A card, and the player before whom it lies.


@dataclass(frozen=True, slots=True)
class Arrival:
    """A card that came to a row, and that the game does not have. Times are ticks of the inbox."""

    card: Card | None  # None for one that could not be read.
    seat: Seat | None  # None where there are fewer zones than players.
    came: int
    left: int | None = None
    sure: bool = True
    moved: bool = False  # It has just left another row, so it was not played from a hand.
    seen: Seen | None = field(default=None, compare=False)  # None for an entered card whose turn is being revised.

    @property
    def counts(self) -> bool:
        """Whether the table differs for as long as it is unexplained."""
        return self.left is None and self.card is not None


@dataclass(frozen=True, slots=True)
class Departure:
    """A card that the game has face up, and that was seen to leave."""

    seat: Seat
    card: Card
    left: int


@dataclass(frozen=True, slots=True)
class NewTop:
    """A power that lay on top of a pile, and that the game has not turned up."""

    pile: str
    reveal: Reveal | None  # None for one that has to be asked about.
    came: int
    named: bool  # It is surely a power, and not the pile's back.
    lies: bool = True
    seen: Seen | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Differences:
    """All that events have to explain, each kind in the order in which it was seen."""

    arrivals: tuple[Arrival, ...] = ()
    departures: tuple[Departure, ...] = ()
    tops: tuple[NewTop, ...] = ()
    lifted: Mapping[str, int] = field(default_factory=dict)  # The powers that have left their piles, and when.
    unsighted: tuple[Held, ...] = ()  # Covered, or never seen: they may lie there or not.
