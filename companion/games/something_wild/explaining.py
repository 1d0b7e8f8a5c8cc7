"""The search for the shortest events that explain how a table of Something Wild differs from its game."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.core.game import Event
from companion.core.prompt import Position
from companion.core.refit import on_refereed
from companion.core.seats import Seat
from companion.errors import Refusal
from companion.games.something_wild import scoring
from companion.games.something_wild.cards import Card
from companion.games.something_wild.differences import Arrival, Departure, Differences, Held, NewTop
from companion.games.something_wild.events import Discard, End, Play, Reveal, Score, Use
from companion.games.something_wild.playing import next_to_play
from companion.games.something_wild.power_kinds import Handling
from companion.games.something_wild.rules import SomethingWild
from companion.games.something_wild.steps import Cost, Entered, Needs, Standing, Step
from companion.games.something_wild.turn_steps import next_steps

_MOST_STANDINGS = 60  # That one search looks at. It bounds the time, and a longer backlog is taken in parts.

_Trio = tuple[Seat, frozenset[Card]]


@dataclass(frozen=True, slots=True)
class Explanation:
    """Steps that go in the place of the events from `keep` on, and what they leave unexplained."""

    keep: int
    steps: tuple[Step, ...]
    end: Standing
    cost: int

    @property
    def complete(self) -> bool:
        return _unexplained(self.end) < Cost.UNEXPLAINED


def explanations(position: Position[SomethingWild], found: Differences, unseen: Sequence[Held]) -> list[Explanation]:
    """The shortest, one for each standing that they end in.

    The last round is revised only if that is shorter, explains all, and breaks no rule.
    """
    end, cleared = len(position.events), _cleared_scores(found)
    search = _Search(Standing(position.game, found), end, (), cleared)
    going_on = search.with_open_rivals(search.shortest(0, math.inf))
    keep = _revisable_from(position, unseen)
    if going_on[0].cost <= 2 * Cost.REVISION or keep == end:
        return going_on
    old = position.events[keep:]
    search = _Search(Standing(position.games[keep], _before(position, keep, found)), keep, old, cleared)
    revised = search.shortest(Cost.REVISION, min(going_on[0].cost, Cost.UNEXPLAINED) - 1)
    return [_from_first_change(one, old, revised) for one in revised] or going_on


class _Search:
    """Depth first, the likeliest step first, and never further than the best so far."""

    def __init__(self, start: Standing, keep: int, old: Sequence[Event], cleared: set[_Trio]) -> None:
        self._start, self._keep, self._entered, self._cleared = start, keep, Entered(old), cleared
        self._best: dict[Any, Explanation] = {}
        self._limit = math.inf
        self._room = _MOST_STANDINGS
        self._firsts: dict[Step, Differences] = {}  # With what each leaves to explain.
        self._tried: set[Step] = set()  # Those of them that were followed to their ends.

    def shortest(self, cost: int, limit: float) -> list[Explanation]:
        self._limit = limit
        self._visit(self._start, (), cost)
        return list(self._best.values())

    def with_open_rivals(self, ways: list[Explanation]) -> list[Explanation]:
        """And the first steps that explain the same as the best one's, and have not been ruled out.

        A search that was cut short rules out none that it did not reach, and what may be half a move no figure.
        """
        if not (steps := ways[0].steps):
            return ways
        game, first = self._start.game, steps[0]
        is_shaky = not ways[0].complete or any(step.needs in (Needs.YES, Needs.REST) for step in steps[1:])
        ruled_out = set() if is_shaky and isinstance(first.events[-1], Play) else self._tried
        gist = first.cost, first.needs, self._firsts[first]
        alike = [step for step, rest in self._firsts.items() if (step.cost, step.needs, rest) == gist]
        alike = [step for step in alike if step != first and step not in ruled_out and not game.refusal(*step.events)]
        outcomes = {_outcome(game.after(*way.steps[0].events)) for way in ways if alike and way.steps}
        for step in alike:
            end = Standing(game.after(*step.events), gist[2])
            ways += [] if _outcome(end.game) in outcomes else [replace(ways[0], steps=(step,), end=end)]
            outcomes.add(_outcome(end.game))
        return ways

    def _visit(self, standing: Standing, steps: tuple[Step, ...], cost: int) -> None:
        self._room -= 1
        on_refereed.get()()
        events = [event for step in steps for event in step.events]
        unscored = self._cleared - {(one.player, frozenset(one.cards)) for one in events if isinstance(one, Score)}
        odd = self._entered.dropped(events) * Cost.REVISION + len(unscored) * Cost.NO_SCORE
        self._offer(Explanation(self._keep, steps, standing, cost + _unexplained(standing) + odd))
        if self._room <= 0:
            return
        options = next_steps(standing, self._entered, steps[-1] if steps else None, self._limit - cost)
        self._firsts = self._firsts if steps else dict(reversed(options))
        for step, rest in options:
            if self._room <= 0 or cost + step.cost > self._limit:
                break
            try:
                after = standing.game.after(*step.events)
            except Refusal:
                continue
            self._visit(Standing(after, rest), (*steps, step), cost + step.cost)
            if not steps and self._room > 0:
                self._tried.add(step)

    def _offer(self, explanation: Explanation) -> None:
        if explanation.cost < self._limit:
            self._limit, self._best = explanation.cost, {}
        if explanation.cost == self._limit:
            self._best.setdefault(_outcome(explanation.end.game), explanation)


def _cleared_scores(found: Differences) -> set[_Trio]:
    """Three cards that left a row in one movement, and make a score."""
    together: dict[tuple[Seat, int], list[Card]] = defaultdict(list)
    cards_seen: list[Departure | Arrival] = [*found.departures, *found.arrivals]
    for one in cards_seen:
        if one.seat is not None and one.card is not None and one.left is not None:
            together[one.seat, one.left].append(one.card)
    trios = ((seat, cards) for (seat, _tick), cards in together.items() if len(cards) == 3)
    return {(seat, frozenset(cards)) for seat, cards in trios if scoring.scores(cards)}


def _unexplained(standing: Standing) -> int:
    found = standing.differences
    over = standing.game.winner is not None  # The next player may have laid a card before the win was cleared.
    cards = sum(one.counts and not over for one in found.arrivals) + len(found.departures)
    powers = sum(top.named and top.lies for top in found.tops)
    odd = sum(one.left is not None for one in found.arrivals) * Cost.NOT_REPLACED
    odd += sum(one.card is None for one in found.arrivals) * Cost.NO_CARD
    odd += sum(power in found.lifted for power in standing.game.piles.values()) * Cost.LIFTED
    return (cards + powers) * Cost.UNEXPLAINED + min(odd, Cost.UNEXPLAINED - 1)


def _outcome(game: SomethingWild) -> Any:
    if game.winner is not None:
        return game.winner
    players = tuple((tuple(sorted(player.table)), frozenset(player.powers)) for player in game.players.values())
    return players, tuple(game.piles.values()), tuple(game.figures.values()), next_to_play(game)


def _revisable_from(position: Position[SomethingWild], unseen: Sequence[Held]) -> int:
    """The start of the last round. What the table has said, and the camera cannot bear out, is never revised."""
    turns = len(position.game.playing) + 1
    for at in range(len(position.events) - 1, -1, -1):
        match position.events[at]:
            case Play(player, card) if (player, card) not in unseen:
                if (turns := turns - 1) == 0:
                    return at
            case Use(power=power, moves=moves):
                free = position.game.behaviour(power).handling in (Handling.FREE, Handling.UNSEEN)
                if free or any((move.to.seat, move.card) in unseen for move in moves):
                    return at + 1
            case Reveal() if not any(isinstance(event, Score) for event in position.events[max(at - 2, 0) : at]):
                return at + 1
            case Reveal() | Score() | Discard() | End():
                pass
            case _:
                return at + 1
    return 0


def _before(position: Position[SomethingWild], keep: int, found: Differences) -> Differences:
    """The differences from the game as it was then. Its later events are timed by their order, before every tick."""
    arrivals, departures, tops = list(found.arrivals), list(found.departures), found.tops

    def came(held: Held, tick: int, moved: bool = False) -> None:
        left = next((one for one in departures if (one.seat, one.card) == held), None)
        if left is not None:
            departures.remove(left)
        arrivals.insert(0, Arrival(held[1], held[0], tick, left.left if left else None, moved=moved))

    def went(held: Held, tick: int) -> None:
        back = (one for one in arrivals if one.seen and one.card == held[1] and one.seat in (None, held[0]))
        later_plays = sum(isinstance(event, Play) for event in position.events[tick:])
        if (put_back := next(back, None)) is None or later_plays > 1:  # After that, it has been drawn again.
            departures.append(Departure(*held, tick))
            return
        arrivals.remove(put_back)
        departures.extend([] if put_back.left is None else [Departure(*held, put_back.left)])

    for at in range(len(position.events) - 1, keep - 1, -1):
        event, tick = position.events[at], at - len(position.events)
        match event:
            case Play():
                came((event.player, event.card), tick)
            case Use():
                for move in reversed(event.moves):
                    if move.to.seat is not None:
                        came((move.to.seat, move.card), tick, move.source.seat is not None)
                    if move.source.seat is not None:
                        went((move.source.seat, move.card), tick)
            case Score() | Discard():
                for card in event.cards:
                    went((event.player, card), tick)
            case Reveal():
                tops = (NewTop(position.game.set_of[event.power], event, tick, named=True), *tops)
    return replace(found, arrivals=tuple(arrivals), departures=tuple(departures), tops=tops)


def _from_first_change(explanation: Explanation, old: Sequence[Event], rivals: list[Explanation]) -> Explanation:
    """Without the first steps, which are entered already, and which all its rivals have too."""
    same = steps = 0
    for step in explanation.steps:
        if step.events != tuple(old[same : same + len(step.events)]):
            break
        if any(rival.steps[steps : steps + 1] != (step,) for rival in rivals):
            break
        same, steps = same + len(step.events), steps + 1
    return replace(explanation, keep=explanation.keep + same, steps=explanation.steps[steps:])
