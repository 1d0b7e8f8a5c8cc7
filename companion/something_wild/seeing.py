"""What a card under the camera means in Something Wild."""

from companion.prompt import Move, Position, begin
from companion.sightings import Rolled, Shown, Sighting, Wait
from companion.something_wild import playing, prompts, revealing
from companion.something_wild.cards import Card, is_card
from companion.something_wild.drafts import (
    Declined,
    Describing,
    Doubt,
    Explaining,
    Fixing,
    Looking,
    Moving,
    Offering,
    Picking,
    Revealing,
    Selecting,
)
from companion.something_wild.rules import TABLE_LIMIT, SomethingWild, Step

# Drafts that hold nothing worth keeping, and give way to the next card.
_IDLE = Picking | Doubt | Offering | Selecting | Declined | Looking | Explaining | None


def see(position: Position[SomethingWild], sighting: Sighting) -> Move | Wait | None:
    if isinstance(sighting, Rolled):
        return None
    if sighting.label is not None and is_card(sighting.label):
        return _character(position, sighting, Card(sighting.label))
    game, draft = position.game, position.draft
    if isinstance(draft, Revealing):
        return _power(position, sighting, draft, (draft.pile,))
    if game.reveals_due and sighting.seat is None:
        due = game.reveals_due
        return None if isinstance(draft, Describing) else _power(position, sighting, Revealing(due[0]), due)
    if sighting.label is not None or sighting.pile is not None or (sighting.stale and position.events):
        return None
    if game.reveals_due or not isinstance(draft, _IDLE):
        return Wait.HOLD
    return begin(Picking(teach=True, seat=sighting.seat))


def _character(position: Position[SomethingWild], sighting: Shown, card: Card) -> Move | Wait | None:
    game, draft = position.game, position.draft
    face_up = any(card in player.table for player in game.players.values())
    if sighting.pile is not None or (face_up and sighting.stale):
        return None
    if isinstance(draft, Fixing | Moving):
        return None  # The table is saying for itself where cards are.
    if game.reveals_due or not isinstance(draft, _IDLE):
        return Wait.HOLD if game.is_free(card) else None
    if isinstance(draft, Picking) and draft.power is not None and sighting.sure:
        return playing.played_extra(game, draft.power, card)
    discard_due = game.step is not Step.PLAY and len(game.table) > TABLE_LIMIT
    if not game.is_free(card):
        if not sighting.sure:  # The rules say that the best guess is wrong.
            return begin(Picking(teach=True, seat=sighting.seat))
        if discard_due and card in game.table and sighting.seat is None:
            return prompts.discarded(game, card, draft.held if isinstance(draft, Declined) else None)
    elif discard_due and sighting.seat != game.player and (sighting.seat or not playing.extra_power(game)):
        return Wait.HOLD
    return playing.laid(game, card, sighting.seat) if sighting.sure else begin(Doubt(card, sighting.seat))


def _power(position: Position[SomethingWild], sighting: Shown, draft: Revealing, due: tuple[str, ...]) -> Move | None:
    piles = list(position.game.piles)
    if sighting.pile is not None:
        due = tuple(pile for pile in due if piles.index(pile) == sighting.pile)
    if not due:
        return None
    if sighting.label is None:
        return begin(Revealing(due[0], True, draft.missed))
    for pile in due:
        key = revealing.power_id(pile, sighting.label)
        if sighting.box not in (None, revealing.box_of(position, pile)) or key in position.game.revealed:
            continue
        known = revealing.face_down(position, pile).get(key)
        if known is not None and sighting.sure:
            return revealing.turned_up(position, known[1], draft.missed)
        return begin(Revealing(pile, True, draft.missed, key))
    return None if sighting.sure else begin(Revealing(due[0], True, draft.missed))
