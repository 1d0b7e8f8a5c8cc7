"""What a card means in Something Wild when it is shown in a spot."""

from dataclasses import replace

from companion.core.prompt import Move, Position, begin
from companion.core.sightings import CardObservation, Sighting, Wait
from companion.games.something_wild.prompts import card_play, power_reveal, turns
from companion.games.something_wild.prompts.drafts import (
    Declined,
    Describing,
    Doubt,
    Explaining,
    Fixing,
    Following,
    Looking,
    Moving,
    Offering,
    Picking,
    Placing,
    Revealing,
    Selecting,
    Sparing,
)
from companion.games.something_wild.rules.cards import Card, is_card
from companion.games.something_wild.rules.events import Play
from companion.games.something_wild.rules.game import SomethingWild

# Drafts that hold nothing worth keeping, and give way to the next card.
IDLE = Picking | Doubt | Offering | Selecting | Declined | Looking | Explaining | Sparing | Following | None


def see(position: Position[SomethingWild], sighting: Sighting) -> Move | Wait | None:
    if not isinstance(sighting, CardObservation) or sighting.again:
        return None
    game, draft = position.game, position.draft
    if sighting.printed and not sighting.sure and (game.reveals_due or isinstance(draft, Revealing)):
        sighting = replace(sighting, label=None, probabilities=())  # A power's icon may hold a number.
    if not sighting.sure and not game.discard_is_due:
        sighting = sighting.among(lambda label: not is_card(label) or game.is_free(Card(label)))
    if sighting.label is not None and is_card(sighting.label):
        return _character(position, sighting, Card(sighting.label))
    if isinstance(draft, Revealing):
        return _power(position, sighting, draft, (draft.pile,))
    if due := game.reveals_due:
        return None if isinstance(draft, Describing | Placing) else _power(position, sighting, Revealing(due[0]), due)
    if sighting.label is not None:
        # A new power tells of a score that is still to be entered.
        new = any(power_of(game, pile, sighting.label) not in game.revealed for pile in game.piles)
        return Wait.HOLD if new and sighting.sure and game.scores and not isinstance(draft, Declined) else None
    if sighting.stale and any(isinstance(event, Play) for event in position.events):
        return None
    return begin(Picking(teach=True)) if isinstance(draft, IDLE) else Wait.HOLD


def _character(position: Position[SomethingWild], sighting: CardObservation, card: Card) -> Move | Wait | None:
    game, draft = position.game, position.draft
    if sighting.stale and _was_entered(position, card):
        return None
    if isinstance(draft, Fixing | Placing | Moving):
        return None  # The table is saying for itself where cards are.
    # Another card while the last is in doubt is the next player's, and must not take its place.
    doubted = (isinstance(draft, Picking) and draft.teach) or (isinstance(draft, Doubt) and draft.card != card)
    if game.reveals_due or doubted or not isinstance(draft, IDLE):
        return Wait.HOLD if game.is_free(card) else None
    if isinstance(draft, Picking) and draft.power is not None and sighting.sure:
        return card_play.played_extra(game, draft.power, card)
    if not game.is_free(card):
        if not sighting.sure:  # The rules say that the best guess is wrong.
            return begin(Picking(teach=True))
        if game.discard_is_due and card in game.table:
            return turns.discarded(game, card, draft.held if isinstance(draft, Declined | Selecting) else None)
    elif game.discard_is_due and not card_play.extra_power(game):
        return Wait.HOLD
    return card_play.laid(game, card, None) if sighting.sure else begin(Doubt(card))


def _was_entered(position: Position[SomethingWild], card: Card) -> bool:
    """Whether a card that lay there before the camera looked is face up, or was in the last round."""
    games = position.games[-4 * len(position.game.players) :]
    return any(card in player.table for game in games for player in game.players.values())


def power_of(game: SomethingWild, pile: str, label: str) -> str:
    """The id of the power that the camera calls `label`. A record from elsewhere has its own ids."""
    return label if label in game.header.sets[pile].powers else power_reveal.power_id(pile, label)


def _power(
    position: Position[SomethingWild], sighting: CardObservation, draft: Revealing, due: tuple[str, ...]
) -> Move | None:
    if not sighting.sure:  # It is none that has been turned up before.
        revealed = position.game.revealed
        sighting = sighting.among(
            lambda label: any(power_of(position.game, pile, label) not in revealed for pile in due)
        )
    if sighting.label is None:
        return power_reveal.unknown(position, due[0], sighting, draft.missed)
    for pile in due:
        key, box = power_of(position.game, pile, sighting.label), power_reveal.box_of(position, pile)
        if (box is not None and sighting.box not in (None, box)) or key in position.game.revealed:
            continue
        known = power_reveal.face_down(position, pile).get(key)
        if known is not None and sighting.sure:
            return power_reveal.turned_up(position, known[1], draft.missed)
        if sighting.text and not sighting.sure:  # Its words say more than a likeness to another power.
            return power_reveal.unknown(position, pile, sighting, draft.missed)
        return begin(Revealing(pile, True, draft.missed, key))
    return None if sighting.sure else power_reveal.unknown(position, due[0], sighting, draft.missed)
