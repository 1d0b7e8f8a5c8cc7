"""The uses of a power that may have moved the cards that came and went."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from companion.core.seats import Seat
from companion.games.something_wild.differences import Arrival, Differences
from companion.games.something_wild.events import (
    CardMove,
    Place,
    Use,
)
from companion.games.something_wild.places import Route
from companion.games.something_wild.power_kinds import Handling
from companion.games.something_wild.rules import SomethingWild
from companion.games.something_wild.steps import (
    Cost,
    Needs,
    Step,
    Ways,
    arrived,
    card_of,
    collected_from,
    gone_from,
    leaving,
    needs_of,
)


class _Moved(NamedTuple):
    move: CardMove
    arrival: Arrival | None


def power_steps(game: SomethingWild, found: Differences, manual: bool) -> Ways:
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
                if min(left := _left_first(found, game.player, moved), default=0) >= 0:
                    yield _used(game, found, power, moved, Cost.POWER + bool(left) * Cost.NOT_REPLACED, needs)


def _left_first(found: Differences, me: Seat, moved: Sequence[_Moved]) -> list[int]:
    """When cards of mine left before this one was laid. It more likely replaces them, or is the next turn's."""
    came = [one.arrival.came for one in moved if one.arrival]
    if not came or any(one.move.source.seat is not None for one in moved):
        return []
    return [one.left for one in found.departures if one.seat == me and one.left <= came[0]]


def _along(game: SomethingWild, found: Differences, route: Route, handling: Handling) -> list[_Moved]:
    """The cards that may have gone that way."""
    source, to = route.source.seat, route.to.seat
    if source is None:
        # A card that was laid once the next player had begun is no part of this turn.
        first = next((one for one in found.arrivals if not one.moved and (one.card or one.seat == to)), None)
        if first is None or first.seat != to or not (first.sure or handling is Handling.FROM_HAND):
            return []
        return [_Moved(CardMove(card_of(game, found, first), *route), first)]
    if to is None:
        return [_Moved(CardMove(card, *route), None) for card in dict.fromkeys(gone_from(found, source))]
    left = {*gone_from(found, source), *(card for seat, card in found.unsighted if seat == source)}
    earlier = {one.card for one in found.departures if one.left < 0}  # Scored or discarded, and since drawn again.
    come = (one for one in found.arrivals if one.seat == to and (one.moved or not one.seen or one.card not in earlier))
    return [_Moved(CardMove(one.card, *route), one) for one in come if one.card in left]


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
        cost = len(some) * Cost.MANUAL + bool(_left_first(found, me, some)) * Cost.NOT_REPLACED
        yield _used(game, found, power, some, cost, Needs.YES)
    if game.powers[power].effect.trusts_score and len(gone_from(found, me)) >= 3 and collected_from(game, found):
        yield _used(game, found, power, (), 3 * Cost.MANUAL, Needs.YES)


def _used(
    game: SomethingWild, found: Differences, power: str, moved: Sequence[_Moved], cost: int, needs: Needs
) -> tuple[Step, Differences]:
    cards = []
    for move, arrival in moved:
        if move.source.seat is not None:
            found = leaving(found, move.source.seat, [move.card])[-1]
        if arrival is not None and move.to.seat is not None:
            rest = tuple(one for one in found.arrivals if one is not arrival)
            found = arrived(replace(found, arrivals=rest), arrival, move.to.seat)
            cards.append((arrival, move.to.seat))
            if not arrival.sure and move.source.seat is None and needs is not Needs.YES:
                needs = needs_of(arrival)
    return Step((Use(game.player, power, tuple(one.move for one in moved)),), cost, needs, tuple(cards)), found
