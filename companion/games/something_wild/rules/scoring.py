"""Sets and runs, as the cards lie or through powers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from companion.games.something_wild.rules.cards import DECK, Card
from companion.games.something_wild.rules.powers import Effect


@dataclass(frozen=True, slots=True)
class Trio:
    """Three cards that score."""

    cards: tuple[Card, ...]
    powers: tuple[str, ...] = ()  # Those that make it score.


def is_set(cards: Sequence[Card], effects: Sequence[Effect] = ()) -> bool:
    return len(set(_numbers(cards, effects))) <= 1


def is_run(cards: Sequence[Card], effects: Sequence[Effect] = ()) -> bool:
    colours = {card.colour for card in _bound(cards, (one for one in effects if one.kind.does.frees_colour))}
    numbers = _numbers(cards, effects)
    apart = max(numbers, default=0) - min(numbers, default=0)
    return len(colours) <= 1 and len(set(numbers)) == len(numbers) and apart < len(cards)


def scores(cards: Sequence[Card], effects: Sequence[Effect] = ()) -> bool:
    return is_set(cards, effects) or is_run(cards, effects)


@lru_cache(maxsize=64)
def completing(pair: tuple[Card, ...], effects: tuple[Effect, ...]) -> list[Card]:
    """The cards that may make a score with these two, first those that need no power."""
    cards = [card for card in DECK if scores((*pair, card), effects)]
    return sorted(cards, key=lambda card: not scores((*pair, card)))


def _bound(cards: Sequence[Card], freeing: Iterable[Effect]) -> Sequence[Card]:
    for effect in freeing:
        cards = [card for card in cards if not effect.names(card)]
    return cards


def _numbers(cards: Sequence[Card], effects: Sequence[Effect]) -> list[int]:
    """Of the cards that keep theirs."""
    return [card.number for card in _bound(cards, (one for one in effects if one.kind.does.frees_number))]


def trios(table: Iterable[Card], wilds: Mapping[str, Effect], at_once: int) -> list[Trio]:
    """Each trio that scores with at most `at_once` of the powers, with the fewest that it needs. Plain ones first."""
    threes = dict.fromkeys(combinations(sorted(table, key=lambda card: (card.number, card)), 3))
    powers = tuple(wilds.items())
    return sorted(filter(None, (_trio(cards, powers, at_once) for cards in threes)), key=lambda trio: len(trio.powers))


@lru_cache(maxsize=2048)  # The search for what happened on the table asks about the same cards again and again.
def _trio(cards: tuple[Card, ...], powers: tuple[tuple[str, Effect], ...], at_once: int) -> Trio | None:
    wilds = dict(powers)
    if not scores(cards, list(wilds.values())):
        return None
    # Of the powers that do the same for these cards, the first will do.
    unlike: dict[object, str] = {}
    for key, effect in powers:
        unlike.setdefault((effect.kind, *map(effect.names, cards)), key)
    # A run needs at most two cards freed of their colour and two of their number.
    helpers = (keys for count in range(min(at_once, 4) + 1) for keys in combinations(unlike.values(), count))
    return next((Trio(cards, keys) for keys in helpers if scores(cards, [wilds[key] for key in keys])), None)
