"""A step of an explanation: one act of a player, how far-fetched it is, and the differences that it uses up."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum, auto
from typing import Any, NamedTuple

from companion.core.game import Event
from companion.core.seats import Seat
from companion.games.something_wild.cards import DECK, Card
from companion.games.something_wild.differences import Arrival, Departure, Differences, NewTop
from companion.games.something_wild.events import (
    Discard,
    End,
    Reveal,
    Score,
    Use,
)
from companion.games.something_wild.rules import SomethingWild


class Cost(IntEnum):
    """The length of an explanation is the sum of these. An ordinary event is free. Only their order matters."""

    POWER = 1
    OUT_OF_ORDER = 1  # A card left before it should have, or after.
    TAKEN_BACK = 1
    REVISION = 1  # And again for each entered event that is dropped.
    UNREAD = 1  # A card that could not be read is taken for a card,
    NO_CARD = 2  # or for a bit of the table.
    LIFTED = 2  # A power has left its pile, and nobody has scored.
    MANUAL = 2  # For each card that it moves.
    NOT_REPLACED = 3  # A card came and went, and no other has taken its place.
    NOT_CLEARED = 3  # A card of a score has not been seen to leave, or left two turns late.
    UNSEEN_PLAY = 3
    OUT_OF_TURN = 7
    NO_SCORE = 8  # Three cards that make a score left in one movement, each for a reason of its own.
    MADE_UP_LATE = 8  # A skipped turn is played after two others.
    UNEXPLAINED = 10  # A card or a power that has to be fixed.


class Needs(Enum):
    """What it takes to enter a step."""

    NOTHING = auto()
    REST = auto()  # It may be half of something else.
    YES = auto()  # It breaks a rule, or the table's word is needed.
    CONFIRMING = auto()  # Its card is in doubt.
    NAMING = auto()  # Its card or its power is not known, and its events only stand in.


@dataclass(frozen=True, slots=True)
class Step:
    """One act of a player."""

    events: tuple[Event, ...]
    cost: int = field(default=0, compare=False)
    needs: Needs = Needs.NOTHING
    cards: tuple[tuple[Arrival, Seat], ...] = ()  # Those that it brings, with who gets them.
    top: NewTop | None = None  # The power that it turns up.


class Standing(NamedTuple):
    """A game, and how the table differs from it."""

    game: SomethingWild
    differences: Differences


class Entered:
    """The events that are being revised. One that is found again is the same object, and so keeps its id."""

    def __init__(self, events: Sequence[Event]) -> None:
        self._any = bool(events)
        self._events = {_gist(event): event for event in events if not isinstance(event, End)}

    def __contains__(self, event: Event) -> bool:
        return _gist(event) in self._events

    def __bool__(self) -> bool:
        return self._any

    def same(self, event: Event) -> Event:
        return self._events.get(_gist(event), event)

    def dropped(self, events: Iterable[Event]) -> int:
        return len(self._events.keys() - map(_gist, events)) if self._events else 0


def _gist(event: Event) -> Any:
    match event:
        case Score():
            return Score, event.player, tuple(sorted(event.cards)), event.set
        case Discard():
            return Discard, event.player, tuple(sorted(event.cards))
        case Use():
            return Use, event.player, event.power, frozenset(event.moves)
        case Reveal():
            return Reveal, event.power
    return event


Ways = Iterator[tuple[Step, Differences]]


def needs_of(arrival: Arrival) -> Needs:
    return Needs.NAMING if arrival.card is None else Needs.NOTHING if arrival.sure else Needs.CONFIRMING


def card_of(game: SomethingWild, found: Differences, arrival: Arrival) -> Card:
    coming = {one.card for one in found.arrivals}
    return arrival.card or next((card for card in DECK if card not in coming and game.is_free(card)), DECK[0])


def arrived(found: Differences, arrival: Arrival, seat: Seat) -> Differences:
    if arrival.left is None or arrival.card is None:
        return found
    return replace(found, departures=(*found.departures, Departure(seat, arrival.card, arrival.left)))


def leaving(found: Differences, seat: Seat, cards: Iterable[Card]) -> tuple[int, int, int, Differences]:
    """How many of them were seen to leave, how many still lie there, the cost, and the differences once they go."""
    departures, unsighted = list(found.departures), list(found.unsighted)
    next_card = next((one.came for one in found.arrivals if one.seat == seat and not one.moved), None)
    seen = lying = cost = 0
    for card in cards:
        if gone := next((one for one in departures if (one.seat, one.card) == (seat, card)), None):
            departures.remove(gone)
            seen += 1
            cost += Cost.OUT_OF_ORDER if next_card is not None and gone.left >= next_card else 0
        elif (seat, card) in unsighted:
            unsighted.remove((seat, card))
            cost += Cost.OUT_OF_ORDER
        else:
            lying += 1
            cost += Cost.NOT_CLEARED
    return seen, lying, cost, replace(found, departures=tuple(departures), unsighted=tuple(unsighted))


def gone_from(found: Differences, seat: Seat) -> list[Card]:
    return sorted(one.card for one in found.departures if one.seat == seat)


def collected_from(game: SomethingWild, found: Differences) -> list[str]:
    """The piles whose face-up power was seen to go, in that order."""
    times = [(top.came, top.pile) for top in found.tops if top.named and game.piles[top.pile]]
    times += [(found.lifted[power], pile) for pile, power in game.piles.items() if power and power in found.lifted]
    return list(dict.fromkeys(pile for _tick, pile in sorted(times)))
