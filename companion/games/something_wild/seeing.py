"""What the cards that come, go and change hands mean in Something Wild."""

from dataclasses import replace

from companion.core.prompt import Move, Position, begin, enter
from companion.core.seats import Seat
from companion.core.sightings import Collected, Left, Passed, Shown, Sighting, Wait
from companion.games.something_wild import going_back, playing, prompts, revealing, scores
from companion.games.something_wild.cards import Card, is_card
from companion.games.something_wild.drafts import (
    Collecting,
    Declined,
    Describing,
    Doubt,
    Explaining,
    Fixing,
    GoingBack,
    Looking,
    Missed,
    Moving,
    Offering,
    Picking,
    Placing,
    Revealing,
    Selecting,
    Swapping,
)
from companion.games.something_wild.events import CardMove, Discard, End, Place, Play, Score, Use
from companion.games.something_wild.power_kinds import Handling
from companion.games.something_wild.rules import TABLE_LIMIT, SomethingWild, Step

# Drafts that hold nothing worth keeping, and give way to the next card.
_IDLE = Picking | Doubt | Offering | Selecting | Declined | Looking | Explaining | None


def see(position: Position[SomethingWild], sighting: Sighting) -> Move | Wait | None:
    match sighting:
        case Shown(again=False):
            return _shown(position, sighting)
        case Left(seat, labels) if isinstance(position.draft, _IDLE):
            return _left(position, seat, tuple(map(Card, labels)))
        case Passed() if isinstance(position.draft, _IDLE | Swapping):
            return _passed(position.game, sighting)
        case Collected(pile) if pile < len(position.game.piles):
            return _collected(position, list(position.game.piles)[pile])
    return None


def _shown(position: Position[SomethingWild], sighting: Shown) -> Move | Wait | None:
    if sighting.label is not None and is_card(sighting.label):
        return _character(position, sighting, Card(sighting.label))
    game, draft = position.game, position.draft
    if isinstance(draft, Revealing):
        any_pile = sighting.pile is not None and draft.missed is None
        due = game.reveals_due if any_pile else (draft.pile,)
        return None if sighting.seat else _power(position, sighting, draft, due)
    if game.reveals_due and sighting.seat is None:
        due = game.reveals_due
        return None if isinstance(draft, Describing | Placing) else _power(position, sighting, Revealing(due[0]), due)
    if sighting.label is not None or sighting.pile is not None or not _may_play(game, sighting.seat):
        return None
    if sighting.stale and any(isinstance(event, Play) for event in position.events):
        return None
    if game.reveals_due or not isinstance(draft, _IDLE):
        return Wait.HOLD
    return begin(Picking(teach=True, seat=sighting.seat))


def _character(position: Position[SomethingWild], sighting: Shown, card: Card) -> Move | Wait | None:
    game, draft = position.game, position.draft
    if sighting.pile is not None or (sighting.stale and _was_entered(position, card)):
        return None
    if not sighting.sure and not _may_play(game, sighting.seat):
        return None
    if isinstance(draft, Fixing | Placing | Moving):
        return None  # The table is saying for itself where cards are.
    # In one spot, another card while the last is in doubt is the next player's, and must not take its place.
    unnamed = isinstance(draft, Picking) and draft.teach
    doubted = sighting.seat is None and (unnamed or (isinstance(draft, Doubt) and draft.card != card))
    if game.reveals_due or doubted or not isinstance(draft, _IDLE):
        return Wait.HOLD if game.is_free(card) else None
    if sighting.sure and sighting.seat and (at := _lifted_to_swap(position, card, sighting)) is not None:
        return Move(keep=at)
    if isinstance(draft, Picking) and draft.power is not None and sighting.sure:
        return playing.played_extra(game, draft.power, card)
    manual = None if playing.extra_power(game) else game.usable_by(Handling.FREE)
    if manual and sighting.seat == game.player and sighting.sure and game.is_free(card):
        return begin(Moving(manual, (CardMove(card, Place.HAND, Place.of(game.player)),)))
    discard_due = game.step is not Step.PLAY and len(game.table) > TABLE_LIMIT
    if not game.is_free(card):
        if not sighting.sure:  # The rules say that the best guess is wrong.
            return begin(Picking(teach=True, seat=sighting.seat))
        if discard_due and card in game.table and sighting.seat is None:
            return prompts.discarded(game, card, draft.held if isinstance(draft, Declined) else None)
    elif discard_due and sighting.seat != game.player and (sighting.seat or not playing.extra_power(game)):
        return Wait.HOLD
    return playing.laid(game, card, sighting.seat) if sighting.sure else begin(Doubt(card, sighting.seat))


def _may_play(game: SomethingWild, seat: Seat | None) -> bool:
    return seat in (None, playing.next_to_play(game)) or (seat == game.player and bool(playing.extra_power(game)))


def _was_entered(position: Position[SomethingWild], card: Card) -> bool:
    """Whether a card that lay there before the camera looked is face up, or was in the last round."""
    games = position.games[-4 * len(position.game.players) :]
    return any(card in player.table for game in games for player in game.players.values())


def _lifted_to_swap(position: Position[SomethingWild], card: Card, sighting: Shown) -> int | None:
    """Where the last turn's discard stands, if that very card has now turned up before someone else."""
    events = position.events
    at = len(events) - (2 if events and isinstance(events[-1], End) else 1)
    if at < 0 or not isinstance(event := events[at], Discard) or event.cards != (card,):
        return None
    game = position.games[at]
    only_copy = not game.is_free(card) and event.player != sighting.seat
    return at if only_copy and (game.usable_by(Handling.TRADE) or game.usable_by(Handling.FREE)) else None


def _left(position: Position[SomethingWild], seat: Seat, cards: tuple[Card, ...]) -> Move | None:
    """A score or a discard. One that breaks a rule is entered too, for the referee to say why not."""
    game, events = position.game, position.events
    if game.reveals_due:
        return None
    if seat == game.turn and game.step is not Step.PLAY:
        if len(cards) == 3:
            return scores.scored(game, cards)
        if game.refusal(Discard(seat, cards)) is None:
            return enter(Discard(seat, cards))
        if game.usable_by(Handling.TRADE) or any(set(cards) < set(trio.cards) for trio in game.scores):
            return None  # The rest of the swap, or of the three, may follow.
        if manual := game.usable_by(Handling.FREE):
            return begin(Moving(manual, tuple(CardMove(card, Place.of(seat), Place.HAND) for card in cards)))
        return enter(Discard(seat, cards))
    for missed in going_back.missed_scores(position, len(game.playing)):
        # Of three cards that were picked up one by one, the first may have been taken for a discard.
        event = events[missed.at]
        gone = sorted((*cards, *(event.cards if isinstance(event, Discard) else ())))
        if position.games[missed.at].player == seat and sorted(missed.cards) in (sorted(cards), gone):
            if missed.at < len(events) - 2 or not isinstance(events[-1], End):
                return going_back.went_back(position, missed)
            move = scores.scored(position.games[missed.at], missed.cards)
            return replace(move, keep=missed.at)
    if len(cards) == 3 and events and events[-1] == End(seat):
        return Move((Score(seat, cards),), keep=len(events) - 1)
    return None


def _passed(game: SomethingWild, sighting: Passed) -> Move | None:
    moves = tuple(CardMove(Card(label), Place.of(source), Place.of(to)) for label, source, to in sighting.moves)
    swap, manual = game.usable_by(Handling.TRADE), game.usable_by(Handling.FREE)
    if swap and len(moves) > 1:
        return enter(Use(game.player, swap, moves))
    if swap or game.reveals_due:
        return None  # The other card may follow.
    if manual:
        return begin(Moving(manual, moves))
    at_hand = [power for power in (*game.players[game.player].powers, *game.piles.values()) if power is not None]
    power = next((power for power in at_hand if game.behaviour(power).handling is Handling.TRADE), None)
    # For the referee to say why not.
    return enter(Use(game.player, power, moves) if power else Play(game.player, moves[0].card))


def _collected(position: Position[SomethingWild], pile: str) -> Move | None:
    game, draft = position.game, position.draft
    if game.piles[pile] is None:
        return None
    if isinstance(draft, Collecting):
        return enter(*scores.score_events(game, draft.cards, pile))
    if isinstance(draft, GoingBack) and draft.missed is not None and draft.missed.pile is None:
        return going_back.went_back(position, Missed(draft.missed.at, draft.missed.cards, pile))
    return None


def _power(position: Position[SomethingWild], sighting: Shown, draft: Revealing, due: tuple[str, ...]) -> Move | None:
    piles = list(position.game.piles)
    if sighting.pile is not None:
        due = tuple(pile for pile in due if piles.index(pile) == sighting.pile)
    if not due:
        return None
    if sighting.label is None:
        return begin(Revealing(due[0], True, draft.missed))
    for pile in due:
        listed = sighting.label in position.game.header.sets[pile].powers  # A record from elsewhere has its own ids.
        key, box = (
            sighting.label if listed else revealing.power_id(pile, sighting.label),
            revealing.box_of(position, pile),
        )
        if (box is not None and sighting.box not in (None, box)) or key in position.game.revealed:
            continue
        known = revealing.face_down(position, pile).get(key)
        if known is not None and sighting.sure:
            return revealing.turned_up(position, known[1], draft.missed)
        return begin(Revealing(pile, True, draft.missed, key))
    return None if sighting.sure else begin(Revealing(due[0], True, draft.missed))
