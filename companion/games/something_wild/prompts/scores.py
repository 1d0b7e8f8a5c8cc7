"""Prompts for a score: offered, hinted at, or tried by the player."""

from collections.abc import Sequence
from enum import StrEnum

from companion.core.game import Event
from companion.core.prompt import Choice, Move, Position, Prompt, back, begin, enter, no, yes
from companion.core.seats import Seat
from companion.games.something_wild.prompts import power_use, wording
from companion.games.something_wild.prompts.drafts import Collecting, Declined, Offering, Selecting, Sparing
from companion.games.something_wild.prompts.figures import figure_of
from companion.games.something_wild.rules.cards import Card
from companion.games.something_wild.rules.events import End, Score, Use
from companion.games.something_wild.rules.game import TABLE_LIMIT, SomethingWild
from companion.games.something_wild.rules.scoring import Trio
from companion.games.something_wild.rules.uses import Reach, within_reach
from companion.words import N_, _


class Level(StrEnum):
    """How much a player is told of their scores, the least first."""

    SILENT = "silent"
    HINT = "hint"
    SHOW = "show"


LEVELS = {
    Level.SILENT: (N_("Stay silent"), "eye-shut"),
    Level.HINT: (N_("Hint"), "bulb"),
    Level.SHOW: (N_("Show scores"), "eye"),
}


def level_of(position: Position[SomethingWild], seat: Seat) -> Level:
    return next((level for level in Level if level == position.options.levels.get(seat)), Level.SHOW)


def open_piles(game: SomethingWild) -> list[str]:
    return [pile for pile, power in game.piles.items() if power is not None]


def score_events(game: SomethingWild, cards: Sequence[Card], pile: str | None) -> tuple[Event, ...]:
    """The score, after the powers that it needs."""
    needed = next((trio.powers for trio in game.scores if sorted(trio.cards) == sorted(cards)), ())
    uses = [Use(game.player, power) for power in needed if power not in game.used and not game.on_trust]
    return *uses, Score(game.player, tuple(cards), pile if len(game.piles) > 1 else None)


def scored(game: SomethingWild, cards: Sequence[Card]) -> Move:
    piles = open_piles(game)
    events = score_events(game, cards, piles[0])
    wins = len(game.players[game.player].powers) + 1 >= game.rules.powers_to_win
    if len(piles) > 1 and not wins and game.refusal(*events) is None:
        return begin(Collecting(tuple(cards)))
    return enter(*events)


def selections(game: SomethingWild, draft: Selecting) -> dict[str, Move]:
    spots = {}
    for key, _seat, index, _card in power_use.cards_of(game, game.player):
        chosen = tuple(sorted(set(draft.indices) ^ {index}))
        spots[key] = (
            scored(game, [game.table[at] for at in chosen])
            if len(chosen) == 3
            else begin(Selecting(chosen, draft.power, draft.held))
        )
    return spots


def _declined(game: SomethingWild) -> Move:
    more_to_decide = len(game.table) > TABLE_LIMIT or power_use.that_move_cards(game)
    return begin(Declined()) if more_to_decide else enter(End(game.player))


def _keys(game: SomethingWild, seat: Seat, cards: Sequence[Card]) -> set[str]:
    """The spots of those of the cards that lie before the seat, one for each copy."""
    left, keys = list(cards), set()
    for key, _seat, _index, card in power_use.cards_of(game, seat):
        if card in left:
            left.remove(card)
            keys.add(key)
    return keys


def _keys_of_reach(game: SomethingWild, reach: Reach) -> set[str]:
    own, fetched = list(reach.trio.cards), reach.fetched
    own.remove(fetched.card)
    return _keys(game, game.player, own) | _keys(game, Seat(fetched.source), [fetched.card])


def offers(game: SomethingWild) -> list[Trio | Reach]:
    """The scores that lie there, and then those that a swap or a move would give. None rests on a stand-in."""
    found: list[Trio | Reach] = [*game.scores, *within_reach(game)]
    return [one for one in found if game.unseen.keys().isdisjoint((one.trio if isinstance(one, Reach) else one).cards)]


def offer(position: Position[SomethingWild], found: Sequence[Trio | Reach], index: int) -> Prompt:
    game = position.game
    me, one = game.player, found[index]
    if isinstance(one, Reach):
        powers, lit = (one.uses[0].power, *one.trio.powers), _keys_of_reach(game, one)
        text, move = wording.reach(game, one), begin(Sparing(index)) if len(one.uses) > 1 else enter(*one.uses)
    else:
        powers, lit = one.powers, _keys(game, me, one.cards)
        text, move = wording.offer(game, one), scored(game, one.cards)
    effects = [game.powers[power].effect.spoken for power in powers]
    why = _("With the power: {effect}.", effect="; ".join(effects)) if effects else wording.news(position)
    other = Choice("other", _("Other"), begin(Offering((index + 1) % len(found))), "next")
    choices = [other, *power_use.choices(game, 1)] if len(found) > 1 else power_use.choices(game)
    accept, decline = yes(_("Yes"), move), no(_("No"), _declined(game))
    spots = selections(game, Selecting())
    return Prompt(me, text, why, None, accept, decline, choices, spots=spots, lit=frozenset(lit))


def spare(position: Position[SomethingWild], draft: Sparing) -> Prompt:
    """Only the cards that the score does not need can be touched."""
    game = position.game
    me, reach = game.player, offers(game)[draft.offer]
    assert isinstance(reach, Reach)
    uses = {move.card: use for use in reach.uses for move in use.moves if move.source.seat == me}
    spots = {key: enter(uses[card]) for key, _seat, _at, card in power_use.cards_of(game, me) if card in uses}
    text, why = _("{name}, touch the card to give", name=game.name(me)), wording.moved(game, reach.fetched)
    return Prompt(me, text, why, reach.fetched.card, no=back(Offering(draft.offer)), spots=spots, lit=frozenset(spots))


def hint(position: Position[SomethingWild]) -> Prompt:
    game = position.game
    text = _("{name}, you can score!", name=game.name(game.player))
    why = _("Find the three cards and touch them.") if game.scores else _("Another player has a card that you need.")
    show, decline = yes(_("Show me"), begin(Offering(0)), "bulb"), no(_("Not now"), _declined(game))
    return Prompt(
        game.player, text, why, None, show, decline, power_use.choices(game), spots=selections(game, Selecting())
    )


def select(position: Position[SomethingWild], draft: Selecting) -> Prompt:
    game = position.game
    me, power = game.player, game.powers[draft.power] if draft.power else None
    lit = {f"card:{me}:{index}" for index in draft.indices}
    why = _("Three of one number, or three in a row of one colour.")
    if power is not None:
        named = [(key, card) for key, _seat, _at, card in power_use.cards_of(game, me) if power.effect.names(card)]
        lit = lit or {key for key, _card in named}
        why = _(
            "{effect}. You have {cards}.",
            effect=power.effect.spoken,
            cards=wording.spoken(card for _key, card in named),
        )
    text = _("{name}, touch three cards to score", name=game.name(me))
    return Prompt(me, text, why, power or "score", no=back(), spots=selections(game, draft), lit=frozenset(lit))


def pile_sheet(position: Position[SomethingWild], game: SomethingWild, moves: dict[str, Move]) -> list[Choice]:
    """The powers that lie face up in `game`, each beside its figure."""
    powers = {pile: game.powers[power] for pile, power in game.piles.items() if power is not None}
    return [
        Choice(f"pile:{pile}", power.effect.spoken, moves[pile], (power, figure_of(position, pile)))
        for pile, power in powers.items()
    ]


def collect(position: Position[SomethingWild], draft: Collecting) -> Prompt:
    game = position.game
    sheet = pile_sheet(
        position, game, {pile: enter(*score_events(game, draft.cards, pile)) for pile in open_piles(game)}
    )
    text = _("{name}, which power do you collect?", name=game.name(game.player))
    return Prompt(game.player, text, _("A power works only with its own figure."), "power", no=back(), sheet=sheet)
