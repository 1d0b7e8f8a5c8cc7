"""The observation model: how likely one look at the table is, given what a story has lying there.

A cost is minus the natural logarithm of a probability, so 3 is one chance in 20. The camera's rates are those of the
readers on real photos. The others were tuned on simulated games (benchmarks/unruly.py).
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from companion.core.observations import UNREAD, Table, Thing, ZoneKey

MISSED = -math.log(0.02)  # A card lies there, and one look does not find it.
MISREAD = -math.log(0.003)  # One look is sure of another card.
DISPLACED = 0.5  # For a stray card that is missing in another place, and is paid for there.
RIVAL = -math.log(0.05)  # A reading that costs more than this above the best is ruled out, as the reader has it.
OVERRULED = 3.5  # The camera is right after all about a card that the table has called another.
LOOSE = 5.0  # A card that fits so badly may as well be another.
EXPLAINED = 2.5  # What the rest of the reader's doubt is worth less, once its likely cause is ruled out.
_BY_ELIMINATION = 0.1  # What cannot be read is the card that is missing there.
_NO_PROBABILITY = 0.5  # The probability of a doubtful reading that comes with none.

Costs = dict[str, float]  # Of each label that a thing may have, the best first. `UNREAD` stands for any other.


class Noise(NamedTuple):
    """What differences cost in one kind of place."""

    stray: float  # A card lies there that the story does not have.
    unread: float  # The same, if it cannot be read. It may be a bit of the table, so it stays there for free.
    leftover: float  # A card still lies there that has left the game.
    missing: float
    idle: float  # More for a miss, if the hand that caused the look has then done nothing at all.
    lasting: float  # Each further look at which a difference has stayed. With 0, it is none that matters.


class Expected(NamedTuple):
    """What a story has in one place."""

    zones: tuple[ZoneKey, ...]  # No zone, if it is not known where a player sits.
    labels: tuple[str, ...]  # As the camera would read them.
    noise: Noise


@dataclass(frozen=True, slots=True)
class Match:
    """What a story has in one place, paired with what lies there."""

    place: Expected
    pairs: list[tuple[Thing, str, float]]  # With the cost of reading the thing so.
    strays: list[Thing]
    missing: list[str]
    arrived: list[Thing]  # What may have come, the oldest first: the strays, and what fits only loosely.
    gone: list[str]  # What may have left, likewise.
    covered: list[str]


def reading_costs(thing: Thing, whole_set: bool, is_possible: Callable[[str], bool]) -> Costs:
    card = thing.card
    if thing.said is not None:
        return {thing.said: 0} | ({card.label: OVERRULED} if card.sure and card.label not in (None, thing.said) else {})
    if card.sure and card.label is not None:
        costs = {card.label: 0, UNREAD: MISREAD * thing.sure_looks + RIVAL}
        if thing.was_looks and thing.was is not None:
            costs[thing.was] = MISREAD * thing.sure_looks
    else:
        probabilities = dict(card.probabilities) or ({card.label: _NO_PROBABILITY} if card.label else {})
        costs = {label: -math.log(one) for label, one in probabilities.items() if one > 0}
        # The print's doubt is about the rivals that it names, and a face's about cards that were never taught.
        explained = not all(map(is_possible, probabilities)) if card.printed else whole_set
        other = -math.log(max(1 - sum(probabilities.values()), 0.003)) + EXPLAINED * explained
        costs[UNREAD] = max(other, min(costs.values(), default=0) + 0.1)  # It is any of many, so never the likeliest.
    ranked = sorted((cost, label) for label, cost in costs.items() if label == UNREAD or is_possible(label))
    return {label: cost - ranked[0][0] for cost, label in ranked}


class Evidence:
    """The table after one entry of the log, as all stories see it. A thing with no `costs` is none of the game's."""

    def __init__(self, table: Table, before: Table, looked: frozenset[ZoneKey], costs: Mapping[int, Costs]) -> None:
        self.table, self.looked, self.costs = table, looked, costs
        self.is_first = bool(looked) and not before.things
        self.things = {zone: [one for one in table.lying(zone) if one.id in costs] for zone in table.things}
        self._matches: dict[Expected, Match] = {}
        self.went_from: dict[int, ZoneKey] = {}  # The things that have just left a zone where nothing else happened.
        for zone in looked if table.pieces == before.pieces else ():
            now, then = ({(thing.track, thing.hidden): thing for thing in one.lying(zone)} for one in (table, before))
            if now.keys() <= then.keys():
                self.went_from |= {thing.id: zone for key, thing in then.items() if key not in now}

    def readings(self, thing: Thing) -> list[str]:
        """What it is likely enough to be, the likeliest first."""
        return [
            label for label, cost in self.costs[thing.id].items() if cost < RIVAL and not (cost and label == UNREAD)
        ]

    def is_unread(self, thing: Thing) -> bool:
        return next(iter(self.costs[thing.id])) == UNREAD

    def match(self, place: Expected) -> Match:
        if (match := self._matches.get(place)) is None:
            match = self._matches[place] = self._paired(place)
        return match

    def _paired(self, place: Expected) -> Match:
        things, missing = [thing for zone in place.zones for thing in self.things.get(zone, ())], list(place.labels)
        fits, paired = [], {}
        for at, thing in enumerate(things):
            costs, other = self.costs[thing.id], _BY_ELIMINATION if thing.label == UNREAD else math.inf
            labels = [label for label in missing if not thing.dismissed or (thing.sure and label == thing.label)]
            fits += [(costs.get(label, other), thing.hidden, at, label) for label in labels]
        for cost, _hidden, at, label in sorted(fit for fit in fits if fit[0] <= MISREAD):
            if at not in paired and label in missing:
                paired[at] = things[at], label, cost
                missing.remove(label)
        pairs = list(paired.values())
        strays = [thing for at, thing in enumerate(things) if at not in paired and not thing.hidden]
        loose = [pair for pair in pairs if pair[2] > (0 if pair[1] == UNREAD else LOOSE)]
        arrived = [thing for thing in (*strays, *(pair[0] for pair in loose)) if not thing.dismissed]
        covered = [label for thing, label, _cost in pairs if thing.hidden]
        return Match(place, pairs, strays, missing, arrived, missing + [pair[1] for pair in loose], covered)
