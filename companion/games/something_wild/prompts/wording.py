"""Something Wild in words."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from companion.core import playing_order
from companion.core.late_join import Join
from companion.core.prompt import Line, Position
from companion.core.seats import colour_word
from companion.games.something_wild.rules import scoring
from companion.games.something_wild.rules.cards import Card
from companion.games.something_wild.rules.events import (
    CardMove,
    Discard,
    End,
    Figure,
    Fix,
    Icon,
    Leave,
    Place,
    Play,
    PowerPlace,
    Put,
    Reveal,
    Score,
    Turn,
    Unseen,
    Use,
)
from companion.games.something_wild.rules.game import SomethingWild
from companion.games.something_wild.rules.uses import Reach
from companion.words import _, capital, listed


def spoken(cards: Iterable[Card]) -> str:
    words = [card.spoken for card in cards]
    return listed(words) if words else _("no cards")


def some(cards: Sequence[Card], most: int) -> str:
    """Named if they are so few, and else counted."""
    return spoken(cards) if len(cards) <= most else _("{count} cards", count=len(cards))


def known_of(card: Card, unseen: Collection[Unseen]) -> str:
    """A card in words, but for what nobody saw of it."""
    if Unseen.NUMBER not in unseen:
        number = _("an 8") if card.number == 8 else _("a {number}", number=card.number)
        return number if unseen else card.spoken
    return _("a card") if Unseen.COLOUR in unseen else _("a {colour} card", colour=colour_word(card.colour))


def spoken_in(game: SomethingWild, cards: Iterable[Card]) -> str:
    """Cards that lie face up in that game."""
    words = [known_of(card, game.unseen.get(card, ())) for card in cards]
    return listed(words) if words else _("no cards")


def offer(game: SomethingWild, trio: scoring.Trio) -> str:
    numbers, name = " · ".join(str(card.number) for card in trio.cards), game.name(game.player)
    if scoring.is_set(trio.cards, [game.powers[power].effect for power in trio.powers]):
        return _("{name}, score {numbers} as a set?", name=name, numbers=numbers)
    return _("{name}, score {numbers} as a run?", name=name, numbers=numbers)


def reach(game: SomethingWild, found: Reach) -> str:
    numbers = " · ".join(str(card.number) for card in found.trio.cards)
    name, card = game.name(game.player), found.fetched.card.spoken
    if len(found.uses[0].moves) > 1:
        return _("{name}, swap for {card} and score {numbers}?", name=name, card=card, numbers=numbers)
    return _("{name}, take {card} and score {numbers}?", name=name, card=card, numbers=numbers)


def moved(game: SomethingWild, move: CardMove) -> str:
    card = known_of(move.card, move.unseen or game.unseen.get(move.card, ()))
    if move.to.seat is not None:
        return capital(_("{card} goes to {name}.", card=card, name=game.name(move.to.seat)))
    if move.to is Place.HAND:
        return capital(_("{card} goes to a hand.", card=card))
    return capital(_("{card} is discarded.", card=card))


def _put(game: SomethingWild, put: Put) -> str:
    effect = game.powers[put.power].effect.spoken
    if put.to.seat is not None:
        return _("Fixed: {name} has a power: {effect}.", name=game.name(put.to.seat), effect=effect)
    if put.to is PowerPlace.FACE_UP:
        return _("Fixed: a power lies face up: {effect}.", effect=effect)
    return _("Fixed: a power is back in its pile: {effect}.", effect=effect)


def told(position: Position[SomethingWild], at: int) -> str:
    event, before, game = position.events[at], position.games[at], position.games[at + 1]
    name = game.name
    match event:
        case Reveal(unseen=True):
            return _("A power is turned up.")
        case Reveal():
            power = game.powers[event.power]
            return _(
                "A {colour} power is turned up: {effect}.", colour=colour_word(power.colour), effect=power.effect.spoken
            )
        case Play():
            card = known_of(event.card, event.unseen)
            if game.figures != before.figures:
                return _("{name} plays {card} and takes the figure.", name=name(event.player), card=card)
            return _("{name} plays {card}.", name=name(event.player), card=card)
        case Use():
            used = _(
                "{name} uses a power: {effect}.", name=name(event.player), effect=game.powers[event.power].effect.spoken
            )
            return " ".join([used, *(moved(before, move) for move in event.moves)])
        case Score():
            return _("{name} scores {cards}.", name=name(event.player), cards=spoken_in(before, event.cards))
        case Discard():
            return _("{name} discards {cards}.", name=name(event.player), cards=spoken_in(before, event.cards))
        case End():
            return _("{name}’s turn ends.", name=name(event.player))
        case Join():
            return _("{name} joined the game.", name=name(event.player))
        case playing_order.Order():
            return playing_order.told(game)
        case Fix():
            return _("Fixed: {name} has {cards}.", name=name(event.player), cards=spoken_in(game, event.table))
        case Figure(player=None):
            return _("Fixed: the figure stands in the middle.")
        case Figure(player=seat) if seat is not None:
            return _("Fixed: {name} has the figure.", name=name(seat))
        case Icon():
            return _("Fixed: each {number} shows the figure, and takes it.", number=event.number)
        case Put():
            return _put(game, event)
        case Turn():
            return _("Fixed: it is {name}’s turn.", name=name(event.player))
    assert isinstance(event, Leave)
    return _("{name} left the game.", name=name(event.player))


def line(position: Position[SomethingWild], at: int) -> Line:
    return Line(at, getattr(position.events[at], "player", None), told(position, at))


def history(position: Position[SomethingWild]) -> list[int]:
    return [at for at, event in enumerate(position.events) if not isinstance(event, End)]


def news(position: Position[SomethingWild]) -> str:
    """The last thing that was entered, wherever it went in. A score comes before all that follows from it."""
    scores = [at for at in position.fresh if isinstance(position.events[at], Score)]
    latest = (*reversed(scores), *reversed(position.fresh), *reversed(range(len(position.events))))
    return next((told(position, at) for at in latest if not isinstance(position.events[at], End)), "")


def report(game: SomethingWild, summary: dict[str, Any]) -> list[str]:
    lines = []
    for seat, player in summary["players"].items():
        shown = {key: " ".join(player[key]) or "-" for key in ("table", "powers", "figures")}
        lines.append(
            _("{name}: table {table}; powers {powers}; figures {figures}", name=game.header.labelled(seat), **shown)
        )
    lines.append(
        _("Face up: {powers}", powers=", ".join(f"{pile}: {power or '-'}" for pile, power in game.piles.items()))
    )
    if game.usable:
        lines.append(_("Usable: {powers}", powers=" ".join(game.usable)))
    lines += [_("Can score: {cards}", cards=" ".join((*trio.cards, *trio.powers))) for trio in game.scores]
    return lines
