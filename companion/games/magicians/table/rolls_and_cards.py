"""What a die or a card under the camera means in the magician game."""

from companion.core.prompt import Draft, Move, Position, begin
from companion.core.sightings import CardObservation, DieObservation, Sighting, Wait
from companion.games.magicians.prompts import card_direction, landings, printed_questions, questions
from companion.games.magicians.prompts.drafts import Asking, Doubt, Hearing, Picking, Rolling
from companion.games.magicians.prompts.landings import roll_at
from companion.games.magicians.prompts.turns import seen_rolled
from companion.games.magicians.rules.box import Stone, contents_of
from companion.games.magicians.rules.events import Answer, Heard, Land, Pass, Roll, Take, Unsure
from companion.games.magicians.rules.game import Magicians, TurnStep


def see(position: Position[Magicians], sighting: Sighting) -> Move | Wait | None:
    if isinstance(sighting, CardObservation):
        sighting = printed_questions.as_in_box(position, sighting)
    if not position.game.header.has_turns:
        return _card_without_turns(position, sighting) if isinstance(sighting, CardObservation) else None
    if isinstance(sighting, DieObservation):
        return _die(position, sighting)
    return _card(position, sighting) if isinstance(sighting, CardObservation) else Wait.HOLD


def _die(position: Position[Magicians], die: DieObservation) -> Move | Wait | None:
    game = position.game
    if die.stale:
        roll = next((event for event in reversed(position.events) if isinstance(event, Roll)), None)
        if game.step is not TurnStep.START or (roll is not None and roll.pips == die.pips):
            return None
    last = position.events[-1] if position.events else None
    if isinstance(last, Land) and last.sight and position.games[-2].step is TurnStep.START and position.draft is None:
        return Move((Roll(last.player, die.pips), last), keep=len(position.events) - 1)  # The pawn was read first.
    if landings.stays_on_blue(position):
        return Move((Pass(game.player), Roll(game.opponents(game.player)[0], die.pips)))
    # Nothing that the last turn still lacks is assumed away: an answer or a swap that nobody entered spoils a tray.
    second_try = die.again and roll_at(position) is not None
    if not isinstance(position.draft, Rolling | None) or not (game.step is TurnStep.START or second_try):
        return Wait.HOLD
    if isinstance(position.draft, Rolling) and position.draft.seen is not None and not die.again:
        return Wait.HOLD
    if game.step is TurnStep.ROLLED and die.pips == game.pips and die.sure:
        return None
    return seen_rolled(position, die)


def _card(position: Position[Magicians], card: CardObservation) -> Move | Wait | None:
    game, draft = position.game, position.draft
    question = contents_of(position).questions.get(card.label or "")
    if card.stale and (draft is not None or question is None or _was_last(position, card, question.take)):
        return None
    if card.label in game.header.magicians:
        return None
    if is_turned(draft, card):
        return card_direction.turned(begin(draft), card_direction.facing_of(card.outline))
    if card.again and not _card_is_due(position):
        # Whether one is due is not known until the roll is.
        return Wait.HOLD if isinstance(draft, Rolling) and draft.seen is not None else None
    if isinstance(draft, Asking) and draft.label == card.label:
        return None
    overrules = card.sure and question is not None and questions.mistaken_stone(position) is not None
    if (game.step in (TurnStep.PINK, TurnStep.BLUE, TurnStep.TAKES) and not overrules) or not _gives_way(draft, card):
        return Wait.HOLD
    return card_direction.turned(_read(position, card), card_direction.facing_of(card.outline))


def is_turned(draft: Draft | None, card: CardObservation) -> bool:
    """Whether it is the card that is being asked, turned to face someone."""
    now = card_direction.facing_of(card.outline)
    if not isinstance(draft, Asking) or draft.facing is None or now is None or card.label != draft.label:
        return False
    return card_direction.apart(now, draft.facing) > card_direction.TURNED


def _card_without_turns(position: Position[Magicians], card: CardObservation) -> Move | Wait | None:
    """No card is ever due, so one that lay there already, or was only nudged, is no question."""
    game, draft = position.game, position.draft
    if card.stale or card.again or card.label in game.header.magicians:
        return None
    if isinstance(draft, Hearing) and card.label is not None and draft.label == card.label:
        return None
    wanted = isinstance(draft, Hearing) and draft.question is None and not draft.earlier
    if game.step is TurnStep.TAKES or not (wanted or _gives_way(draft, card)):
        return Wait.HOLD
    return _read(position, card)


def _gives_way(draft: Draft | None, card: CardObservation) -> bool:
    """A question about what was seen does not: another card must not take the place of the one in doubt."""
    match draft:
        case None | Picking(teach=False) | Rolling(seen=None):
            return True
    return isinstance(draft, Doubt) and draft.label == card.label


def _read(position: Position[Magicians], card: CardObservation) -> Move:
    question = contents_of(position).questions.get(card.label or "")
    if card.label is None or (question is None and not card.printed):
        return begin(Picking(teach=True, text=card.text))
    if not card.sure or card.again:
        return begin(Doubt(card.label, card.text, card.printed))
    if card.printed or question is None:
        return printed_questions.read(position, card.label, card.text)
    return questions.drawn(position, question, card.label)


def _card_is_due(position: Position[Magicians]) -> bool:
    game = position.game
    may_draw = game.step is TurnStep.ROLLED and not {Stone.YELLOW, Stone.GREEN}.isdisjoint(game.in_reach)
    return position.draft is None and (game.step is TurnStep.QUESTION or may_draw or questions.may_be_green(position))


def _was_last(position: Position[Magicians], card: CardObservation, take: bool) -> bool:
    for game, event in zip(position.games[-2::-1], reversed(position.events), strict=True):
        if isinstance(event, Answer | Unsure):
            return event.card_label == card.label
        if game.step is TurnStep.QUESTION and not isinstance(event, Heard):
            return take or not isinstance(event, Take)
    return False
