"""Retellings: the same events with another card or power, once it is known what really lay there."""

from collections.abc import Callable
from typing import cast

from msgspec.structs import replace

from companion.core.game import Event, Game
from companion.core.prompt import Move, Position
from companion.core.revision import on_refereed
from companion.core.seats import Seat
from companion.errors import Refusal
from companion.games.something_wild.rules.cards import Card
from companion.games.something_wild.rules.events import (
    CardMove,
    Discard,
    Fix,
    Icon,
    Play,
    PowerPlace,
    Put,
    Reveal,
    Score,
    Unseen,
    Use,
)
from companion.games.something_wild.rules.game import SomethingWild

Retelling = Callable[[Game, Event], Event]  # Gives each event anew, from the game as it now is before it.


def plays(game: SomethingWild, seat: Seat, card: Card, unseen: tuple[Unseen, ...] = ()) -> list[Play]:
    """One for each figure that the player could choose."""
    offered = game.on_offer(seat, card)
    return [Play(seat, card, pile, unseen) for pile in (offered if len(offered) > 1 else [None])]


def lays(event: Event, card: Card) -> bool:
    """Whether it brings the card to the table."""
    if isinstance(event, Use):
        return any(move.card == card and move.source.seat is None for move in event.moves)
    return isinstance(event, Play) and event.card == card


def refigured(game: Game, event: Event) -> Event:
    """A play with the choice of figure that it needs, now that something before it has changed."""
    if not isinstance(event, Play):
        return event
    ways = plays(cast(SomethingWild, game), event.player, event.card, event.unseen)
    return event if event in ways else ways[0]


def with_card(old: Card, new: Card, unseen: tuple[Unseen, ...] = ()) -> Retelling:
    def moved(move: CardMove) -> CardMove:
        return replace(move, card=new, unseen=() if move.source.seat else unseen) if move.card == old else move

    def retell(game: Game, event: Event) -> Event:
        if isinstance(event, Play) and event.card == old:
            event = replace(event, card=new, unseen=unseen)
        elif isinstance(event, Score | Discard) and old in event.cards:
            event = replace(event, cards=tuple(new if card == old else card for card in event.cards))
        elif isinstance(event, Fix) and old in event.table:
            event = replace(event, table=tuple(new if card == old else card for card in event.table))
        elif isinstance(event, Use) and any(move.card == old for move in event.moves):
            event = replace(event, moves=tuple(map(moved, event.moves)))
        return refigured(game, event)

    return retell


def with_power(old: str, new: Reveal) -> Retelling:
    def retell(game: Game, event: Event) -> Event:
        if isinstance(event, Reveal | Use) and event.power == old:
            return new if isinstance(event, Reveal) else replace(event, power=new.power)
        return refigured(game, event)

    return retell


def renamed(position: Position[SomethingWild], old: Card, new: Card) -> Move:
    """For a card that lies face up. Where what followed would not fit, only its row is fixed."""
    seat, table = next((seat, one.table) for seat, one in position.game.players.items() if old in one.table)
    fix = Fix(seat, tuple(new if at == table.index(old) else card for at, card in enumerate(table)))
    return _retold(position, lambda event: lays(event, old), with_card(old, new)) or Move((fix,))


def replaced(position: Position[SomethingWild], old: str, new: Reveal) -> Move:
    """The same for a power."""
    retold = _retold(position, lambda event: isinstance(event, Reveal) and event.power == old, with_power(old, new))
    return retold or Move((Put(new.power, PowerPlace.FACE_UP, new.card),))


def with_icon(position: Position[SomethingWild], play: Play, pile: str) -> Move | None:
    """The same game, had it been known that the number of this card takes the figure."""

    def retell(game: Game, event: Event) -> Event:
        return refigured(game, replace(play, figure=pile) if event is play else event)

    return _retold(position, lambda event: event is play, retell, Icon(play.card.number))


def _retold(
    position: Position[SomethingWild], starts: Callable[[Event], bool], retell: Retelling, *first: Event
) -> Move | None:
    """From the last event that `starts` on. None if there is none, or the referee refuses what follows."""
    start = next((at for at in reversed(range(len(position.events))) if starts(position.events[at])), None)
    if start is None:
        return None
    game, events = position.games[start].after(*first), list(first)
    try:
        for event in position.events[start:]:
            events.append(retell(game, event))
            game = game.after(events[-1])
            on_refereed.get()()
    except Refusal:
        return None
    return Move(tuple(events), keep=start)
