"""The prompt for each moment of a turn of Something Wild."""

from dataclasses import replace

from companion.core import playing_order
from companion.core.game import Event
from companion.core.late_join import Joining
from companion.core.prompt import Choice, Move, Position, Prompt, begin, enter, yes
from companion.games.something_wild.prompts import (
    card_play,
    corrections,
    missed_scores,
    power_places,
    power_reveal,
    power_use,
    scores,
    wording,
)
from companion.games.something_wild.prompts.drafts import (
    Carrying,
    Collecting,
    Declined,
    Describing,
    Doubt,
    Explaining,
    Fixing,
    Following,
    GoingBack,
    Leaving,
    Looking,
    Moving,
    Naming,
    Offering,
    Picking,
    Placing,
    Revealing,
    Selecting,
    Sparing,
    Swapping,
    Taking,
    Whose,
)
from companion.games.something_wild.prompts.scores import Level
from companion.games.something_wild.rules.cards import Card
from companion.games.something_wild.rules.events import Discard, End, Turn
from companion.games.something_wild.rules.game import TABLE_LIMIT, SomethingWild, TurnStep
from companion.words import _, ngettext


def forced(position: Position[SomethingWild]) -> Event | None:
    """A turn with nothing to decide ends by itself."""
    game = position.game
    if game.winner or game.step is TurnStep.PLAY or game.reveals_due or len(game.table) > TABLE_LIMIT:
        return None
    return None if power_use.that_move_cards(game) or _may_score(position) else End(game.player)


def _may_score(position: Position[SomethingWild]) -> bool:
    """As far as the screen may tell: for a player who wants silence, not even the turn's end gives a score away."""
    game = position.game
    if game.step is not TurnStep.PLAYED or len(game.table) < 3:
        return False
    return bool(game.scores) or game.on_trust or scores.level_of(position, game.player) is Level.SILENT


def prompt(position: Position[SomethingWild]) -> Prompt:
    game = position.game
    if game.winner is not None:
        return Prompt(game.winner, _("{name} wins!", name=game.name(game.winner)), wording.news(position), "trophy")
    if begun := _begun(position):
        return begun
    asked = _turn(position)
    spots = power_use.spots(game)
    if not game.reveals_due and (game.step is TurnStep.PLAY or len(game.table) <= TABLE_LIMIT):
        seat = card_play.next_to_play(game)
        spots[f"add:{seat}"] = Move(draft=Picking(), by=seat)
    lying = power_use.cards_of(game, *game.playing) if game.unseen else ()
    spots |= {key: begin(Naming(card)) for key, _seat, _at, card in lying if card in game.unseen}
    return replace(asked, menu=corrections.menu(game), spots=spots | dict(asked.spots))


def _begun(position: Position[SomethingWild]) -> Prompt | None:
    match position.draft:
        case Picking() as draft:
            return card_play.pick(position, draft)
        case Doubt() as draft:
            return card_play.doubt(position, draft)
        case Naming() as draft:
            return card_play.name(position, draft)
        case Whose() as draft:
            return card_play.whose(position, draft)
        case Taking() as draft:
            return card_play.take_figure(position, draft)
        case Selecting() as draft:
            return _select(position, draft)
        case Sparing() as draft:
            return scores.spare(position, draft)
        case Carrying() as draft:
            return power_use.carry(position, draft)
        case Following() as draft:
            return power_use.follow(position, draft)
        case Collecting() as draft:
            return scores.collect(position, draft)
        case Looking() as draft:
            return power_use.look(position, draft)
        case Explaining() as draft:
            return _explained(position, draft)
        case Swapping() as draft:
            return power_use.swap(position, draft)
        case Moving() as draft:
            return power_use.move_cards(position, draft)
        case GoingBack() as draft:
            return missed_scores.prompt(position, draft)
        case Revealing() as draft:
            return power_reveal.pick(position, draft, asked_for=True)
        case Describing() as draft:
            return power_reveal.describe(position, draft)
        case Fixing() as draft:
            return corrections.fix(position, draft)
        case Placing() as draft:
            return power_places.prompt(position, draft)
        case Joining() as draft:
            return corrections.join(position, draft)
        case playing_order.Ordering() as draft:
            return playing_order.prompt(position.game, draft, Turn)
        case Leaving():
            return corrections.leave(position)
    return None


def _explained(position: Position[SomethingWild], draft: Explaining) -> Prompt:
    """A question of Yes and No stays open under the explanation, so that a button still answers it."""
    told, asked = power_use.explain(position, draft), _turn(position)
    if asked.yes is None or asked.no is None:
        return told
    return replace(asked, why=f"{told.text}. {told.why}", picture=told.picture)


def _turn(position: Position[SomethingWild]) -> Prompt:
    game, draft = position.game, position.draft
    if game.reveals_due:
        return power_reveal.pick(position, Revealing(game.reveals_due[0]), asked_for=False)
    if game.step is TurnStep.PLAY:
        return _play(position)
    if isinstance(draft, Offering):
        return scores.offer(position, scores.offers(game), draft.index)
    level = scores.level_of(position, game.player)
    if level is not Level.SILENT and not isinstance(draft, Declined) and (found := scores.offers(game)):
        return scores.offer(position, found, 0) if level is Level.SHOW else scores.hint(position)
    if len(game.table) > TABLE_LIMIT:
        return _discard(position, draft.held if isinstance(draft, Declined) else None)
    return _open_turn(position)


def _misread(position: Position[SomethingWild]) -> list[Choice]:
    return [Choice("misread", _("Misread"), begin(Picking(teach=True)), "camera")] if position.seen else []


def _play(position: Position[SomethingWild]) -> Prompt:
    game, choices = position.game, _misread(position)
    missed = missed_scores.missed_scores(position, 2)  # The card that ended that turn has often ended its own too.
    seats = (position.games[one.at].player for one in missed)
    if seat := next((seat for seat in seats if scores.level_of(position, seat) is not Level.SILENT), None):
        choices.append(Choice("go-back", _("Missed score"), Move(draft=GoingBack(), by=seat), "score"))
    text = _("{name}, draw a card and play one", name=game.name(game.player))
    return Prompt(
        game.player, text, wording.news(position), None, yes(_("Pick"), begin(Picking()), "card"), None, choices
    )


def _open_turn(position: Position[SomethingWild]) -> Prompt:
    game = position.game
    name, other = game.name(game.player), game.name(card_play.next_to_play(game))
    spots = scores.selections(game, Selecting()) if game.step is TurnStep.PLAYED and len(game.table) >= 3 else {}
    if power_use.that_move_cards(game):
        text = _("{name} may use a power", name=name)
    else:
        text = (
            _("{name}, touch three cards if you can score", name=name) if spots else _("{name}, all done?", name=name)
        )
    why = f"{wording.news(position)} " + _("{name} can play now.", name=other)
    misread = _misread(position)
    choices = misread + power_use.choices(game, 2 - len(misread))
    return Prompt(game.player, text, why, None, yes(_("Done"), enter(End(game.player))), None, choices, spots=spots)


def discarded(game: SomethingWild, card: Card, held: Card | None) -> Move:
    discard = Discard(game.player, (card,))
    if held is None:
        return enter(discard)
    after = game.after(discard)
    if len(after.table) > TABLE_LIMIT:
        return Move((discard,), Declined(held))
    return card_play.played(after, held, discard) if after.is_free(held) else enter(discard)


def _select(position: Position[SomethingWild], draft: Selecting) -> Prompt:
    """With too many cards, the one that has been touched may be meant for the discard pile instead."""
    game, asked = position.game, scores.select(position, draft)
    if len(game.table) <= TABLE_LIMIT or len(draft.indices) != 1:
        return asked
    card = game.table[draft.indices[0]]
    text, why = _("Discard {card}?", card=card.spoken), _("Or touch two more cards to score.")
    discard = yes(_("Discard"), discarded(game, card, draft.held), "discard")
    return replace(asked, text=text, why=why, picture="discard", yes=discard)


def _discard(position: Position[SomethingWild], held: Card | None) -> Prompt:
    game = position.game
    spots = {key: discarded(game, card, held) for key, _seat, _index, card in power_use.cards_of(game, game.player)}
    over = len(game.table) - TABLE_LIMIT
    text = ngettext("{name}, discard {count} card", "{name}, discard {count} cards", over, name=game.name(game.player))
    why = _("Five may stay face up. Touch what goes.")
    declined = isinstance(position.draft, Declined) and scores.level_of(position, game.player) is not Level.SILENT
    if _may_score(position) and not declined:
        spots = scores.selections(game, Selecting(held=held))
        why = _("Five may stay face up. Touch what goes, or three cards to score.")
    if held is not None:
        why += " " + _("Then comes {card}.", card=held.spoken)
    choices = [Choice("score", _("Score"), begin(Selecting()), "score")] if _may_score(position) and declined else []
    choices += power_use.choices(game)
    return Prompt(game.player, text, why, "discard", choices=choices, spots=spots, lit=frozenset(spots))
