"""Every legal use of a power, and the scores that such a use would give."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations, product

from companion.errors import Refusal
from companion.games.something_wild.rules.cards import Card
from companion.games.something_wild.rules.events import CardMove, Use
from companion.games.something_wild.rules.game import SomethingWild
from companion.games.something_wild.rules.scoring import Trio, scores


def legal_uses(game: SomethingWild, wanted: Callable[[Use], bool] = bool) -> dict[Use, SomethingWild]:
    """The `power` events that may come next and move only face-up cards, each with the game after it.

    A `manual` power is listed with no moves.
    """
    legal = {}
    for use in filter(wanted, (use for power in game.usable for use in _uses_of(game, power))):
        with suppress(Refusal):
            legal[use] = game.after(use)
    return legal


def _uses_of(game: SomethingWild, power: str) -> Iterator[Use]:
    for routes in game.routes(power):
        heaps = [dict.fromkeys(game.players[seat].table) if (seat := way.source.seat) else {} for way in routes]
        for cards in product(*heaps):
            moves = (CardMove(card, *route) for card, route in zip(cards, routes, strict=True))
            yield Use(game.player, power, tuple(moves))


@dataclass(frozen=True, slots=True)
class Reach:
    """A score that lacks one card, which a power can fetch from another player."""

    trio: Trio
    fetched: CardMove
    uses: tuple[Use, ...]  # Of one power. A swap has one for each card that can be spared.


def _may_complete_a_score(game: SomethingWild, card: Card) -> bool:
    powers = (*game.used, *game.usable) if game.rules.several_powers else ()
    effects = [game.powers[power].effect for power in powers]
    return any(scores((*two, card), effects) for two in combinations(game.table, 2))


def within_reach(game: SomethingWild) -> list[Reach]:
    """The scores that a swap or a move would give, each trio once. What hands and discards hold is not known."""
    known = {trio.cards for trio in game.scores}
    found: dict[tuple[Card, ...], Reach] = {}
    completes = cache(partial(_may_complete_a_score, game))  # Refereeing every swap would take longer than a redraw.
    uses = legal_uses(game, lambda use: any(completes(m.card) for m in use.moves if m.to.seat == game.player))
    for use, after in uses.items():
        fetched = next(move for move in use.moves if move.to.seat == game.player)
        for trio in after.scores:
            if trio.cards not in known:
                first = found.setdefault(trio.cards, Reach(trio, fetched, ()))
                if first.fetched == fetched and all(other.power == use.power for other in first.uses):
                    found[trio.cards] = Reach(trio, fetched, (*first.uses, use))
    return list(found.values())
