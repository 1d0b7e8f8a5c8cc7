"""Every legal use of a power, and the scores that such a use would give."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

from companion.games.something_wild.cards import DECK, Card
from companion.games.something_wild.events import CardMove, Use
from companion.games.something_wild.rules import SomethingWild
from companion.games.something_wild.scoring import Trio


def legal_uses(game: SomethingWild, unseen: Iterable[Card] = DECK) -> list[Use]:
    """The `power` events that may come next.

    `unseen` are the cards that may come from a hand or the discard pile. A `manual` power allows any moves, and is
    listed once, with none.
    """
    free = [card for card in dict.fromkeys(unseen) if game.is_free(card)]
    return [use for power in game.usable for use in _uses_of(game, power, free) if game.refusal(use) is None]


def _uses_of(game: SomethingWild, power: str, unseen: list[Card]) -> Iterator[Use]:
    for routes in game.routes(power):
        heaps = [dict.fromkeys(game.players[seat].table) if (seat := way.source.seat) else unseen for way in routes]
        for cards in product(*heaps):
            moves = (CardMove(card, *route) for card, route in zip(cards, routes, strict=True))
            yield Use(game.player, power, tuple(moves))


@dataclass(frozen=True, slots=True)
class Reach:
    """A score that lacks one card, which a power can fetch from another player."""

    trio: Trio
    fetched: CardMove
    uses: tuple[Use, ...]  # Of one power. A swap has one for each card that can be spared.


def within_reach(game: SomethingWild) -> list[Reach]:
    """The scores that a swap or a move would give, each trio once. What hands and discards hold is not known."""
    known = {trio.cards for trio in game.scores}
    found: dict[tuple[Card, ...], Reach] = {}
    for use in legal_uses(game, ()):
        fetched = next((move for move in use.moves if move.to.seat == game.player), None)
        if fetched is None:
            continue
        for trio in game.after(use).scores:
            if trio.cards not in known:
                first = found.setdefault(trio.cards, Reach(trio, fetched, ()))
                if first.fetched == fetched and all(other.power == use.power for other in first.uses):
                    found[trio.cards] = Reach(trio, fetched, (*first.uses, use))
    return list(found.values())
