"""Prompts that guide the use of a power, or say why it cannot be used."""

from companion.core.prompt import Choice, Move, Position, Prompt, back, begin, enter, no, yes
from companion.core.seats import Seat
from companion.games.something_wild.prompts import card_play, wording
from companion.games.something_wild.prompts.drafts import (
    Carrying,
    Explaining,
    Following,
    Looking,
    Moving,
    Picking,
    Selecting,
    Swapping,
)
from companion.games.something_wild.rules.cards import Card
from companion.games.something_wild.rules.events import CardMove, Place, Use
from companion.games.something_wild.rules.game import SomethingWild
from companion.games.something_wild.rules.places import Route
from companion.games.something_wild.rules.power_kinds import Handling
from companion.words import _, capital

_IN_THE_BAR = 2


def touched(game: SomethingWild, power: str) -> Move:
    if power not in game.usable:
        return begin(Explaining(power))
    match game.behaviour(power).handling:
        case Handling.FROM_HAND:
            return begin(Picking(power))
        case Handling.TRADE:
            return begin(Swapping(power))
        case Handling.CARRY:
            return begin(Carrying(power))
        case Handling.UNSEEN:
            return begin(Following(power))
        case Handling.FREE:
            return begin(Moving(power))
        case Handling.NONE:
            return begin(Selecting(power=power))


def that_move_cards(game: SomethingWild) -> list[str]:
    """The usable powers that are a decision of their own. The others come with the score that needs them."""
    return [power for power in game.usable if game.behaviour(power).handling is not Handling.NONE]


def choices(game: SomethingWild, room: int = _IN_THE_BAR) -> list[Choice]:
    powers = that_move_cards(game)
    if len(powers) > room:
        return [Choice("powers", _("Powers"), begin(Looking(game.player)), "power")]
    return [Choice(f"power:{power}", _("Use"), touched(game, power), game.powers[power]) for power in powers]


def spots(game: SomethingWild) -> dict[str, Move]:
    piles = {f"pile:{pile}": touched(game, power) for pile, power in game.piles.items() if power is not None}
    return piles | {f"row:{seat}": begin(Looking(seat)) for seat in game.playing if game.players[seat].powers}


def look(position: Position[SomethingWild], draft: Looking) -> Prompt:
    game = position.game
    powers = list(game.players[draft.seat].powers)
    powers += [power for power in game.usable if power not in powers] if draft.seat == game.turn else []
    sheet = [
        Choice(f"power:{key}", game.powers[key].effect.spoken, touched(game, key), game.powers[key]) for key in powers
    ]
    text, why = _("{name}’s powers", name=game.name(draft.seat)), _("Touch one to use it, or to learn why not.")
    return Prompt(draft.seat, text, why, no=back(), sheet=sheet, lit=frozenset(f"power:{key}" for key in game.usable))


def explain(position: Position[SomethingWild], draft: Explaining) -> Prompt:
    game = position.game
    refusal = game.why_not(draft.power)
    why = refusal.message if refusal else _("First turn up the next power.")
    power = game.powers[draft.power]
    return Prompt(game.turn, power.effect.spoken, why, power, yes(_("OK"), begin(None)), back())


def cards_of(game: SomethingWild, *seats: Seat) -> list[tuple[str, Seat, int, Card]]:
    """Each face-up card, after the key of its spot."""
    return [(f"card:{seat}:{at}", seat, at, card) for seat in seats for at, card in enumerate(game.players[seat].table)]


def swap(position: Position[SomethingWild], draft: Swapping) -> Prompt:
    game = position.game
    me, power = game.player, game.powers[draft.power]
    mine = {key: begin(Swapping(draft.power, index)) for key, _seat, index, _card in cards_of(game, me)}
    if draft.index is None:
        text = _("{name}, touch the card to give", name=game.name(me))
        return Prompt(me, text, power.effect.spoken, power, no=back(), spots=mine, lit=frozenset(mine))
    given, theirs = game.table[draft.index], {}
    for key, seat, _index, card in cards_of(game, *game.opponents(me)):
        moves = CardMove(given, Place.of(me), Place.of(seat)), CardMove(card, Place.of(seat), Place.of(me))
        theirs[key] = enter(Use(me, draft.power, moves))
    text = _("Touch the card to get for {card}", card=given.spoken)
    return Prompt(me, text, power.effect.spoken, power, no=back(), spots=mine | theirs, lit=frozenset(theirs))


def carry(position: Position[SomethingWild], draft: Carrying) -> Prompt:
    """A `move` power: its card is touched or picked, and then the row that gets it, if there are several."""
    game = position.game
    me, power = game.player, game.powers[draft.power]
    routes, why = [route for (route,) in game.routes(draft.power)], power.effect.spoken

    def used(card: Card, route: Route) -> Move:
        return enter(Use(me, draft.power, (CardMove(card, *route),)))

    def lifted(card: Card, source: Place) -> Move:
        first, *others = (route for route in routes if route.source == source)
        return begin(Carrying(draft.power, card, source)) if others else used(card, first)

    if draft.card is not None:
        rows = {f"row:{route.to}": used(draft.card, route) for route in routes if route.source == draft.source}
        text = _("Touch the player who gets {card}", card=draft.card.spoken)
        return Prompt(me, text, why, draft.card, no=back(Carrying(draft.power)), spots=rows, lit=frozenset(rows))
    if seats := [seat for route in routes if (seat := route.source.seat)]:
        cards = {key: lifted(card, Place.of(seat)) for key, seat, _at, card in cards_of(game, *seats)}
        text = _("{name}, touch the card that moves", name=game.name(me))
        return Prompt(me, text, why, power, no=back(), spots=cards, lit=frozenset(cards))
    sheet = card_play.deck(game, lambda card: lifted(card, routes[0].source))
    return Prompt(me, _("{name}, which card is it?", name=game.name(me)), why, power, no=back(), sheet=sheet)


def follow(position: Position[SomethingWild], draft: Following) -> Prompt:
    """A `hidden` power: the screen says what to do, and has nothing to check."""
    me, power = position.game.player, position.game.powers[draft.power]
    why = _("Do it now. The face-up cards stay as they are.")
    return Prompt(me, power.effect.spoken, why, power, yes(_("Done"), enter(Use(me, draft.power))), back())


def move_cards(position: Position[SomethingWild], draft: Moving) -> Prompt:
    """A manual power: the table moves any cards, and the screen shows them moved."""
    me, power = position.game.player, position.game.powers[draft.power]
    game, still = position.game.moved(draft.moves), Moving(draft.power, draft.moves)

    def then(card: Card, source: Place, to: Place) -> Move:
        moves = (*draft.moves, CardMove(card, source, to))
        use = Use(me, draft.power, moves)
        return enter(use) if position.game.refusal(use) else begin(Moving(draft.power, moves))

    if (adding := draft.adding) is not None:
        text = _("Which card does {name} get?", name=game.name(adding))
        sheet = card_play.deck(game, lambda card: then(card, Place.HAND, Place.of(adding)))
        return Prompt(me, text, power.effect.spoken, no=back(still), sheet=sheet)
    if draft.lifted is not None:
        seat, index = draft.lifted
        card, source = game.players[seat].table[index], Place.of(seat)
        rows = {f"row:{other}": then(card, source, Place.of(other)) for other in game.opponents(seat)}
        away = [
            Choice("hand", _("To hand"), then(card, source, Place.HAND), "hand"),
            Choice("discard", _("Discard"), then(card, source, Place.DISCARD), "discard"),
        ]
        text, why = capital(_("{card} goes where?", card=card.spoken)), _("Touch a player’s row, or:")
        return Prompt(
            me, text, why, card, no=back(still), choices=away, spots=rows, lit=frozenset({f"card:{seat}:{index}"})
        )
    lifts = {
        key: begin(Moving(draft.power, draft.moves, (seat, at)))
        for key, seat, at, _card in cards_of(game, *game.playing)
    }
    adds = {f"add:{seat}": begin(Moving(draft.power, draft.moves, adding=seat)) for seat in game.playing}
    why = wording.moved(game, draft.moves[-1]) if draft.moves else _("Touch each card that moves, or + for a new one.")
    done, give_up = yes(_("Done"), enter(Use(me, draft.power, draft.moves))), no(_("Back"), begin(None), "back")
    return Prompt(me, power.effect.spoken, why, power, done, give_up, spots=lifts | adds)


def shown(position: Position[SomethingWild]) -> SomethingWild:
    """The game as the screen draws it, with a manual power's moves so far."""
    return position.game.moved(position.draft.moves) if isinstance(position.draft, Moving) else position.game
