"""What a player may have done next, given the cards that came and went, and how far-fetched each thing is."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum, auto
from functools import lru_cache
from itertools import combinations, product
from typing import Any, NamedTuple

from companion.core.game import Event
from companion.core.seats import Seat
from companion.errors import Refusal
from companion.games.something_wild import rules, scores, scoring
from companion.games.something_wild.cards import DECK, Card, Colour
from companion.games.something_wild.differences import Arrival, Departure, Differences, NewTop
from companion.games.something_wild.events import (
    CardMove,
    Discard,
    End,
    NewPower,
    Place,
    Play,
    Reveal,
    Score,
    Turn,
    Use,
)
from companion.games.something_wild.places import Route
from companion.games.something_wild.playing import next_to_play
from companion.games.something_wild.power_kinds import Handling, PowerKind
from companion.games.something_wild.powers import Effect
from companion.games.something_wild.rules import TABLE_LIMIT, SomethingWild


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
    NOT_CLEARED = 3  # A card of a score has not been seen to leave.
    UNSEEN_PLAY = 3
    OUT_OF_TURN = 7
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


Next = Iterator[tuple[Step, Standing]]


def next_steps(standing: Standing, entered: Entered, last: Step | None) -> Next:
    game, found = standing
    if game.winner is not None:
        return
    ways = _reveals(game, found) if game.reveals_due else _ways(game, found, entered, last)
    for step, rest in ways:
        events = tuple(map(entered.same, step.events))
        try:
            after = game.after(*events)
        except Refusal:
            continue
        is_old_use = len(events) == 1 and isinstance(events[0], Use) and events[0] in entered
        yield replace(step, events=events, cost=0 if is_old_use else step.cost), Standing(after, rest)


Ways = Iterator[tuple[Step, Differences]]


def _ways(game: SomethingWild, found: Differences, entered: Entered, last: Step | None) -> Ways:
    if game.step is rules.Step.PLAYED:
        yield from _uses(game, found, manual=not entered)
        yield from _scores(game, found)
    too_many = game.step is not rules.Step.PLAY and len(game.table) > TABLE_LIMIT
    if too_many:
        yield from _discards(game, found, entered)
    else:
        yield from _plays(game, found, entered)
        yield from _unseen_plays(game, found)
    if not entered and (last is None or not isinstance(last.events[0], Turn)):
        playable = [one for one in found.arrivals if one.card is not None and not one.moved]
        firsts = [*playable[:1], *[one for one in playable if one.left is None][:1]]
        scorers = [seat for seat in game.playing if len(_gone(found, seat)) >= 2 and _collected_from(game, found)]
        for seat in dict.fromkeys([*(one.seat or next_to_play(game) for one in firsts), *scorers]):
            if too_many or seat != next_to_play(game):
                yield Step((Turn(seat),), Cost.OUT_OF_TURN, Needs.YES), found


def _reveals(game: SomethingWild, found: Differences) -> Ways:
    pile = next((top.pile for top in found.tops if top.pile in game.reveals_due), game.reveals_due[0])
    # The turns after an unknown power still tell what happened before it. A manual power allows any of them.
    unknown = Reveal(f"?{len(game.revealed)}", NewPower(Colour.RED, Effect(PowerKind.MANUAL, scores=False), pile))
    tops = [top for top in found.tops if top.pile == pile]
    for skipped, top in enumerate(tops):
        rest = replace(found, tops=tuple(one for one in found.tops if all(one is not t for t in tops[: skipped + 1])))
        needs = Needs.NOTHING if top.reveal else Needs.NAMING
        yield Step((top.reveal or unknown,), skipped * Cost.UNSEEN_PLAY, needs, top=top), rest
        if top.lies and top.named:
            break
    if not tops:
        yield Step((unknown,), 0, Needs.NAMING), found


def _ending(game: SomethingWild) -> tuple[Event, ...]:
    return () if game.step is rules.Step.PLAY else (End(game.player),)


def _with_figures(game: SomethingWild, seat: Seat, card: Card) -> list[Play]:
    offered = game.on_offer(seat, card)
    return [Play(seat, card, pile) for pile in offered] if len(offered) > 1 else [Play(seat, card)]


def _needs(arrival: Arrival) -> Needs:
    return Needs.NAMING if arrival.card is None else Needs.NOTHING if arrival.sure else Needs.CONFIRMING


def _card_of(game: SomethingWild, found: Differences, arrival: Arrival) -> Card:
    coming = {one.card for one in found.arrivals}
    return arrival.card or next((card for card in DECK if card not in coming and game.is_free(card)), DECK[0])


def _from_hand(found: Differences, seat: Seat) -> Iterator[tuple[Arrival, int, Differences]]:
    """The next card laid before a player, at a cost for those passed over: taken back, or no cards at all."""
    mine = [one for one in found.arrivals if one.seat in (None, seat) and not one.moved]
    others = [
        one for one in found.arrivals if one.seen is None and one.seat != seat
    ]  # Entered, so their order is known.
    cost = 0
    for at, arrival in enumerate(mine):
        if any(one.came < arrival.came for one in others) and not (at and _replaces(arrival, mine[at - 1])):
            return
        rest = tuple(one for one in found.arrivals if one not in mine[: at + 1] and not _was_too_early(one, arrival))
        yield (
            arrival,
            cost + (arrival.card is None) * Cost.UNREAD,
            _arrived(replace(found, arrivals=rest), arrival, seat),
        )
        # Only a player's last entered card can have been taken back.
        if arrival.counts or (arrival.seen is None and any(one.seen is None for one in mine[at + 1 :])):
            return
        cost += Cost.NO_CARD if arrival.card is None else Cost.TAKEN_BACK


def _was_too_early(card: Arrival, played: Arrival) -> bool:
    """Another player's card that came and went before this one came was laid out of turn, and taken back."""
    return card.seen is not None and card.seat != played.seat and card.left is not None and card.left <= played.came


def _replaces(new: Arrival, old: Arrival) -> bool:
    """Once others have played, a card was taken back only if it left before the new one came, and not as a discard."""
    return old.left is not None and 0 <= old.left <= new.came


def _arrived(found: Differences, arrival: Arrival, seat: Seat) -> Differences:
    if arrival.left is None or arrival.card is None:
        return found
    return replace(found, departures=(*found.departures, Departure(seat, arrival.card, arrival.left)))


def _plays(game: SomethingWild, found: Differences, entered: Entered) -> Ways:
    seat = next_to_play(game)
    for arrival, cost, rest in _from_hand(found, seat):
        cost += sum(one.seat == seat and one.left < arrival.came for one in found.departures) * Cost.OUT_OF_ORDER
        plays = _with_figures(game, seat, _card_of(game, found, arrival))
        for play in [play for play in plays if play in entered] or plays[: None if arrival.card else 1]:
            yield Step((*_ending(game), play), cost, _needs(arrival), ((arrival, seat),)), rest


def _leaving(found: Differences, seat: Seat, cards: Iterable[Card]) -> tuple[int, int, int, Differences]:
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


def _gone(found: Differences, seat: Seat) -> list[Card]:
    return sorted(one.card for one in found.departures if one.seat == seat)


def _collected_from(game: SomethingWild, found: Differences) -> list[str]:
    """The piles whose face-up power was seen to go, in that order."""
    times = [(top.came, top.pile) for top in found.tops if top.named and game.piles[top.pile]]
    times += [(found.lifted[power], pile) for pile, power in game.piles.items() if power and power in found.lifted]
    return list(dict.fromkeys(pile for _tick, pile in sorted(times)))


def _scores(game: SomethingWild, found: Differences) -> Ways:
    gone, piles = _gone(found, game.player), _collected_from(game, found)
    # Cards that still lie there may have been scored, if a power that is not entered yet has been turned up.
    if len(gone) < 2 and not any(top.named and top.seen for top in found.tops):
        return
    trios = dict.fromkeys(combinations(gone, 3)) if game.on_trust else [trio.cards for trio in game.scores]
    for cards in trios:
        seen, lying, cost, rest = _leaving(found, game.player, cards)
        for pile in scores.open_piles(game):
            if pile in piles or (seen >= 2 and not lying):
                needs = Needs.NOTHING if seen == 3 else Needs.REST
                late = Cost.OUT_OF_ORDER if piles and pile != piles[0] else 0
                yield Step(scores.score_events(game, cards, pile), cost + late, needs), rest


def _unseen_plays(game: SomethingWild, found: Differences) -> Ways:
    """A card that was played and scored in one movement. Any that gives the same figure will do for it."""
    seat = next_to_play(game)
    next_card = next((one.came for one in found.arrivals if one.seat == seat and not one.moved), math.inf)
    gone = sorted(one.card for one in found.departures if one.seat == seat and 0 <= one.left < next_card)
    if len(gone) < 2 or not (piles := _collected_from(game, found)):
        return
    at_hand = (*game.players[seat].powers, *game.piles.values())
    usable = [game.powers[power].effect for power in at_hand if power is not None and game.rules.powers]
    effects = tuple(effect for effect in usable if effect.names_cards)
    start, coming = game.after(*_ending(game)), {one.card for one in found.arrivals}
    for pair in dict.fromkeys(combinations(gone, 2)):
        _seen, _lying, cost, rest = _leaving(found, seat, pair)
        figures: set[str | None] = set()
        for card in (card for card in _completing(pair, effects) if card not in coming):
            for play in _with_figures(game, seat, card):
                figure = play.figure or next(iter(game.on_offer(seat, card)), None)
                if figure in figures or not game.is_free(card):
                    continue
                played, trio = start.after(play), (*pair, card)
                if any(Counter(one.cards) == Counter(trio) for one in played.scores):
                    figures.add(figure)
                    events = (*_ending(game), play, *scores.score_events(played, trio, piles[0]))
                    yield Step(events, cost + Cost.UNSEEN_PLAY, Needs.REST), rest


@lru_cache(maxsize=64)
def _completing(pair: tuple[Card, Card], effects: tuple[Effect, ...]) -> list[Card]:
    """The cards that may make a score with these two, first those that need no power."""
    cards = [card for card in DECK if scoring.scores((*pair, card), effects)]
    return sorted(cards, key=lambda card: not scoring.scores((*pair, card)))


def _discards(game: SomethingWild, found: Differences, entered: Entered) -> Ways:
    me, gone = game.player, _gone(found, game.player)
    count = min(len(game.table) - TABLE_LIMIT, len(gone))
    may_be_half = count and game.step is rules.Step.PLAYED and not entered and (game.usable or game.scores)
    one_by_one = [(card,) for card in gone if Discard(me, (card,)) in entered]
    for cards in dict.fromkeys([*one_by_one, *combinations(gone, count)] if count else []):
        _seen, _lying, cost, rest = _leaving(found, me, cards)
        yield Step((Discard(me, cards),), cost, Needs.REST if may_be_half else Needs.NOTHING), rest


class _Moved(NamedTuple):
    move: CardMove
    arrival: Arrival | None


def _uses(game: SomethingWild, found: Differences, manual: bool) -> Ways:
    if not (found.arrivals or found.departures):
        return
    powers = {game.powers[power].effect: power for power in game.usable}
    for power in powers.values():
        handling = game.behaviour(power).handling
        if handling is Handling.FREE:
            yield from _manual(game, found, power) if manual else ()
            continue
        for routes in game.routes(power):
            for moved in product(*(_along(game, found, route, handling) for route in routes)) if routes else ():
                # A card that only leaves, or moves, may be the first of a score or a swap.
                laid = all(one.move.source.seat is None for one in moved)
                needs = Needs.NOTHING if laid or len(moved) > 1 else Needs.REST
                # A card that comes once another has gone is more likely to replace it, or to be the next turn's.
                came = [one.arrival.came for one in moved if one.arrival and laid]
                left = [
                    one.left for one in found.departures if one.seat == game.player and came and one.left <= came[0]
                ]
                if min(left, default=0) >= 0:
                    yield _used(game, found, power, moved, Cost.POWER + bool(left) * Cost.NOT_REPLACED, needs)


def _along(game: SomethingWild, found: Differences, route: Route, handling: Handling) -> list[_Moved]:
    """The cards that may have gone that way."""
    source, to = route.source.seat, route.to.seat
    if source is None:
        # A card that was laid once the next player had begun is no part of this turn.
        first = next((one for one in found.arrivals if not one.moved and (one.card or one.seat == to)), None)
        if first is None or first.seat != to or not (first.sure or handling is Handling.FROM_HAND):
            return []
        return [_Moved(CardMove(_card_of(game, found, first), *route), first)]
    if to is None:
        return [_Moved(CardMove(card, *route), None) for card in dict.fromkeys(_gone(found, source))]
    left = {*_gone(found, source), *(card for seat, card in found.unsighted if seat == source)}
    return [_Moved(CardMove(one.card, *route), one) for one in found.arrivals if one.seat == to and one.card in left]


def _manual(game: SomethingWild, found: Differences, power: str) -> Ways:
    """All that moved before the next player began."""
    me = game.player
    others = (one.came for one in found.arrivals if one.seat != me and not one.moved)
    until = min(others, default=None)
    arrivals = [one for one in found.arrivals if one.card and one.seat and (until is None or one.came < until)]
    moved = []
    for gone in (one for one in found.departures if until is None or one.left <= until):
        if arrival := next((one for one in arrivals if one.card == gone.card and one.seat != gone.seat), None):
            arrivals.remove(arrival)
        to = Place.of(arrival.seat) if arrival and arrival.seat else Place.HAND
        moved.append(_Moved(CardMove(gone.card, Place.of(gone.seat), to), arrival))
    moved += [
        _Moved(CardMove(one.card, Place.HAND, Place.of(me)), one) for one in arrivals if one.card and not one.moved
    ]
    for some in dict.fromkeys([tuple(moved), *((one,) for one in moved)] if moved else []):
        yield _used(game, found, power, some, len(some) * Cost.MANUAL, Needs.YES)
    if game.powers[power].effect.trusts_score and len(_gone(found, me)) >= 3 and _collected_from(game, found):
        yield _used(game, found, power, (), 3 * Cost.MANUAL, Needs.YES)


def _used(
    game: SomethingWild, found: Differences, power: str, moved: Sequence[_Moved], cost: int, needs: Needs
) -> tuple[Step, Differences]:
    cards = []
    for move, arrival in moved:
        if move.source.seat is not None:
            found = _leaving(found, move.source.seat, [move.card])[-1]
        if arrival is not None and move.to.seat is not None:
            rest = tuple(one for one in found.arrivals if one is not arrival)
            found = _arrived(replace(found, arrivals=rest), arrival, move.to.seat)
            cards.append((arrival, move.to.seat))
            if not arrival.sure and move.source.seat is None and needs is not Needs.YES:
                needs = _needs(arrival)
    return Step((Use(game.player, power, tuple(one.move for one in moved)),), cost, needs, tuple(cards)), found
