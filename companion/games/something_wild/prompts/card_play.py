"""Prompts for the card that is played: which it is, whose it is, and which figure it takes."""

from collections.abc import Callable
from dataclasses import replace

from companion.core.game import Event
from companion.core.prompt import Choice, Lesson, Move, Position, Prompt, back, begin, enter, no, yes
from companion.core.seats import Seat
from companion.games.something_wild.prompts.drafts import Declined, Doubt, Naming, Picking, Taking, Whose
from companion.games.something_wild.prompts.figures import figure_of, name_of
from companion.games.something_wild.rules import substitutions
from companion.games.something_wild.rules.cards import DECK, Card
from companion.games.something_wild.rules.events import CardMove, End, Place, Play, Use
from companion.games.something_wild.rules.game import SomethingWild, TurnStep
from companion.games.something_wild.rules.power_kinds import Handling
from companion.words import _, capital


def next_to_play(game: SomethingWild) -> Seat:
    return game.player if game.step is TurnStep.PLAY else game.opponents(game.player)[0]


def played(game: SomethingWild, card: Card, *first: Event) -> Move:
    """The next card. It ends the turn before it, so an optional power holds nobody up."""
    seat = next_to_play(game)
    first += () if game.step is TurnStep.PLAY else (End(game.player),)
    if len(game.on_offer(seat, card)) > 1 and game.is_free(card):
        return Move(first, Taking(card))
    return enter(*first, Play(seat, card))


def extra_power(game: SomethingWild) -> str | None:
    return game.usable_by(Handling.FROM_HAND)


def played_extra(game: SomethingWild, power: str, card: Card) -> Move:
    return enter(Use(game.player, power, (CardMove(card, Place.HAND, Place.of(game.player)),)))


def laid(game: SomethingWild, card: Card, seat: Seat | None) -> Move:
    """A card that has turned up on the table, in `seat`'s zone if zones tell."""
    power = extra_power(game)
    if power is not None and seat is None and game.is_free(card):
        return begin(Whose(card))
    if power is not None and seat == game.player:
        return played_extra(game, power, card)
    if seat not in (None, next_to_play(game)):
        assert seat is not None
        return enter(Play(seat, card))  # For the referee to say why not.
    return _next_players(game, card)


def _next_players(game: SomethingWild, card: Card) -> Move:
    return begin(Declined(card)) if game.discard_is_due else played(game, card)


def deck(game: SomethingWild, move: Callable[[Card], Move]) -> list[Choice]:
    """All 45 cards in their places. One that cannot be played is refused with the reason."""
    return [Choice(f"pick:{card}", "", move(card), card) for card in DECK]


def _learning(position: Position[SomethingWild], card: Card, move: Move) -> Move:
    own = [box.name for box in position.boxes_in_play if not box.demo]
    return replace(move, lesson=Lesson(own[0], card, face=True)) if own else move


def pick(position: Position[SomethingWild], draft: Picking) -> Prompt:
    game = position.game
    seat = draft.seat or (game.player if draft.power else next_to_play(game))

    def move(card: Card) -> Move:
        if draft.power is not None:
            return played_extra(game, draft.power, card)
        return _learning(position, card, laid(game, card, draft.seat)) if draft.teach else played(game, card)

    if draft.teach:
        text, why = _("Which card is this?"), _("The kiosk will remember it.")
    else:
        text, why = _("{name}, which card do you play?", name=game.name(seat)), ""
        why = game.powers[draft.power].effect.spoken if draft.power else why
    return Prompt(seat, text, why, no=back(), sheet=deck(game, move))


def name(position: Position[SomethingWild], draft: Naming) -> Prompt:
    seat = next(seat for seat, player in position.game.players.items() if draft.card in player.table)
    sheet = deck(
        position.game, lambda card: _learning(position, card, substitutions.renamed(position, draft.card, card))
    )
    return Prompt(seat, _("Which card is this?"), _("The kiosk will remember it."), no=back(), sheet=sheet)


def doubt(position: Position[SomethingWild], draft: Doubt) -> Prompt:
    game = position.game
    return Prompt(
        draft.seat or next_to_play(game),
        capital(_("{card}?", card=draft.card.spoken)),
        _("The camera is not sure."),
        draft.card,
        yes(_("Yes"), _learning(position, draft.card, laid(game, draft.card, draft.seat))),
        no(_("No"), begin(Picking(teach=True, seat=draft.seat))),
    )


def whose(position: Position[SomethingWild], draft: Whose) -> Prompt:
    game, power = position.game, extra_power(position.game)
    assert power is not None
    me, other = game.player, next_to_play(game)
    return Prompt(
        me,
        _("Whose card is {card}?", card=draft.card.spoken),
        _("{name} may play one more card.", name=game.name(me)),
        draft.card,
        yes(game.name(me), played_extra(game, power, draft.card), f"avatar:{me}"),
        no(game.name(other), _next_players(game, draft.card), f"avatar:{other}"),
    )


def figure_choice(position: Position[SomethingWild], pile: str, move: Move) -> Choice:
    holder = position.game.figures[pile]
    where = _("From the middle") if holder is None else _("From {name}", name=position.game.name(holder))
    return Choice(f"figure:{pile}", f"{name_of(position, pile)}. {where}", move, figure_of(position, pile))


def take_figure(position: Position[SomethingWild], draft: Taking) -> Prompt:
    game = position.game
    offered = game.on_offer(game.player, draft.card)
    sheet = [figure_choice(position, pile, enter(Play(game.player, draft.card, pile))) for pile in offered]
    text = _("{name}, which figure do you take?", name=game.name(game.player))
    return Prompt(game.player, text, _("One figure a turn."), draft.card, no=back(), sheet=sheet)
