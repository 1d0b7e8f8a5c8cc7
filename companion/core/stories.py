"""A multiple-hypothesis filter that knows no game. Each story is a legal game that may have led to what was seen."""

import heapq
import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count
from typing import Generic, NamedTuple, Protocol, TypeVar, cast

from companion.core.game import Event, Game
from companion.core.likelihood import DISPLACED, MISREAD, Costs, Evidence, Expected, Match
from companion.core.observations import Seats, Table, Thing, ZoneKey
from companion.core.revision import on_refereed
from companion.errors import Refusal

G = TypeVar("G", bound=Game)

WIDTH = 8  # Stories that are kept.
GATE = 8.5  # The cost above the best at which a story is given up: enough for one to be a card behind.
MOST_TRIED = 300  # Stories in one look. A backlog that needs more is gone on with at the next.
HASTE = 1.0  # For each further act between two looks.
OPEN = 0.8  # For each card that has come, or plainly gone, and that a story has yet to explain.
PLAINLY_GONE = 3  # Looks without a card, after which it is not taken to be missed. Two in a row happen in a game in 8.

Mismatch = int | tuple[tuple[ZoneKey, ...], str]  # A stray thing's id, or a missing card with its zones.


class Needs(Enum):
    """What it takes for a story's last act to be shown."""

    NOTHING = auto()
    REST = auto()  # It may be half of something else.
    SEQUEL = auto()  # It stands in for what is being asked, and is shown only if the table plays on.


class Transition(NamedTuple):
    """What may have happened next, with its prior cost."""

    events: tuple[Event, ...] = ()
    cost: float = 0
    needs: Needs = Needs.NOTHING
    thing: Thing | None = None  # The card that it brings.
    seats: Seats | None = None  # As they are after it, if it changes them.
    retold: tuple[int, Callable[[Game, Event], Event]] | None = None  # It changes each event from that act on.
    withdraws: bool = False  # It takes the last act back.


class StoryAct(NamedTuple):
    """A step that a story has taken."""

    events: tuple[Event, ...]
    before: Game
    entry: int = -1  # The number of the log's entry that showed it.
    needs: Needs = Needs.NOTHING
    thing: Thing | None = None


@dataclass(frozen=True, slots=True)
class Story(Generic[G]):
    """One account of the game. Its acts follow the journal's first `base` events."""

    game: G
    seats: Seats
    base: int
    acts: tuple[StoryAct, ...]
    cost: float = 0  # Of all that is past.
    misfit: float = 0  # The cost of how the table lies now, which the next look replaces.
    mismatch_looks: Mapping[Mismatch, int] = field(
        default_factory=dict
    )  # For how many looks each difference has lasted.
    paired: Mapping[int, tuple[str, float]] = field(default_factory=dict)  # What each thing is, and at what cost.
    claimed: frozenset[int] = frozenset()  # The things that lie there and have been in the game.

    @property
    def total(self) -> float:
        return self.cost + self.misfit

    @property
    def events(self) -> list[Event]:
        return [event for act in self.acts for event in act.events]

    def after(self, step: Transition, entry: int, cost: float) -> "Story[G]":
        """Raises `Refusal`."""
        game, acts = cast(Game, self.game), self.acts
        if step.withdraws:
            game, acts = acts[-1].before, acts[:-1]
        if step.retold is not None:
            start, retell = step.retold
            game, acts, first = acts[start].before, acts[:start], acts[start]._replace(needs=step.needs)
            for act in (first, *self.acts[start + 1 :]):
                before, events = game, []
                for event in act.events:
                    events.append(retell(game, event))
                    game = game.after(events[-1])
                acts += (act._replace(events=tuple(events), before=before),)
        if step.events:
            acts, game = (*acts, StoryAct(step.events, game, entry, step.needs, step.thing)), game.after(*step.events)
        seats = self.seats if step.seats is None else step.seats
        return Story(cast(G, game), seats, self.base, acts, cost, 0, self.mismatch_looks, self.paired, self.claimed)


class Model(Protocol[G]):
    """What a game tells the filter."""

    def readings(self, table: Table) -> Mapping[int, Costs]:
        """What each thing that belongs to the game may be, by its id."""

    def expected(self, story: Story[G]) -> Sequence[Expected]:
        """What its state would look like on the table."""

    def misfit(self, story: Story[G], evidence: Evidence) -> float:
        """The cost of any other evidence, as the table lies now."""

    def steps(self, story: Story[G], evidence: Evidence, matches: Sequence[Match]) -> Iterable[Transition]:
        """The legal moves and usual slips that the table suggests. The referee refuses the rest."""

    def key(self, game: G) -> Hashable:
        """Stories with the same key and seats have the same future, so only the likeliest is kept."""

    def is_implied(self, event: Event) -> bool:
        """Whether it only closes what went before. A story enters it with its next act, and the screen at once."""


def advanced(model: Model[G], stories: Sequence[Story[G]], evidence: Evidence) -> list[Story[G]]:
    """The likeliest stories after one more entry of the log, the best first. One best-first search extends them all."""
    order, entry = count(), evidence.table.entries - 1
    queue = []
    for story in stories:  # How a thing was read stays paid for once it has left.
        paid = sum(cost for key, (_label, cost) in story.paired.items() if key not in evidence.costs)
        queue.append((story.cost + paid, next(order), story, Transition(), False))
    heapq.heapify(queue)
    best: dict[Hashable, Story[G]] = {}
    floor = math.inf
    for _tried in range(MOST_TRIED):
        if not queue or queue[0][0] > floor + GATE:
            break
        cost, _order, parent, step, acted = heapq.heappop(queue)
        on_refereed.get()()
        try:
            story = parent.after(step, entry, cost)
        except Refusal:
            continue
        matches = [evidence.match(place) for place in model.expected(story)]
        key = model.key(story.game), story.seats
        judged, rival = _judged(story, evidence, matches, model.misfit(story, evidence)), best.get(key)
        if rival is not None and rival.total <= judged.total:
            continue
        best[key], floor = judged, min(floor, judged.total)
        for step in model.steps(story, evidence, matches) if story.game.winner is None else ():
            on_refereed.get()()
            has_waited = step.thing is not None and step.thing.id in story.mismatch_looks
            price = cost + step.cost + HASTE * bool(acted and step.events and evidence.looked and not has_waited)
            heapq.heappush(queue, (price, next(order), story, step, acted or bool(step.events)))
    return sorted((story for story in best.values() if story.total <= floor + GATE), key=lambda one: one.total)[:WIDTH]


def _judged(story: Story[G], evidence: Evidence, matches: Sequence[Match], misfit: float) -> Story[G]:
    """A difference is paid for when it appears, and a little more at each look that finds it still there."""
    cost, mismatch_looks, paired = story.cost, {}, {}
    for match in matches:
        for thing, label, misread in match.pairs:
            paired[thing.id] = label, misread
            misfit += misread
        again = not evidence.looked.isdisjoint(match.place.zones)
        for key, first, lasting, looks in _mismatches(story, evidence, match, matches):
            before = story.mismatch_looks.get(key)
            cost += first if before is None else again * min(first, lasting)
            mismatch_looks[key] = max(looks, 0 if before is None else before + again)
            misfit += OPEN * bool(
                match.place.noise.lasting and (isinstance(key, int) or mismatch_looks[key] >= PLAINLY_GONE)
            )
    claimed = frozenset(paired).union(key for key in story.claimed if key in evidence.costs)
    return Story(story.game, story.seats, story.base, story.acts, cost, misfit, mismatch_looks, paired, claimed)


def _mismatches(
    story: Story[G], evidence: Evidence, match: Match, matches: Sequence[Match]
) -> Iterator[tuple[Mismatch, float, float, int]]:
    """Each difference in one place, with its cost if it is new and if it is not, and how many looks it is worth."""
    zones, _labels, noise = match.place
    for thing in (thing for thing in match.strays if not thing.dismissed):
        if thing.leftover or thing.id in story.claimed:
            yield thing.id, noise.leftover, noise.lasting, 1
        elif evidence.is_unread(thing):
            yield thing.id, noise.unread, 0, 1
        else:
            displaced = any(thing.label in other.missing for other in matches if other.place.noise.lasting)
            # A card that has left a row for the discards was not missed there, unless it is misread here.
            yield thing.id, (DISPLACED if noise.lasting else MISREAD) if displaced else noise.stray, noise.lasting, 1
    if not (match.missing and noise.missing):
        return
    # A hand has been there and cards have gone, and the story has no use for that.
    lay_there = {label for thing, (label, _cost) in story.paired.items() if evidence.went_from.get(thing) in zones}
    new = [label for label in match.missing if (zones, label) not in story.mismatch_looks and label in lay_there]
    idle = 0 < min(sum(zone in zones for zone in evidence.went_from.values()), 2) <= len(new)
    elsewhere = {thing.label for other in matches if other.place.noise.lasting for thing in other.strays}
    for label in match.missing:
        first = noise.missing + noise.idle * (idle and label == new[0] and label not in elsewhere)
        plain = evidence.is_first or label in elsewhere or (idle and label in new)
        yield (zones, label), first, noise.lasting, PLAINLY_GONE if plain else 1
