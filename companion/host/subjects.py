"""What all questions about a seen card share: whether its picture may be shown, and the answer "Not a card"."""

from dataclasses import replace
from typing import Any

from companion.core.inbox import LASTING, Inbox, Observation, Status
from companion.core.observations import TableAnswer
from companion.core.prompt import Choice, Draft, Lesson, Move, Position, Prompt
from companion.core.sightings import CardObservation
from companion.core.snapshots import BACK, TrackedCard
from companion.core.table import TableSpec
from companion.words import _

NOT_A_CARD = "not-a-card"
_LIKELY = 0.5  # Probability of a public card, from which a face is no secret one.


def may_be_secret(position: Position[Any], table: TableSpec, card: CardObservation | TrackedCard) -> bool:
    """Unless it reads as a public card, or lay plain and was none of the secret faces, which are all known."""
    secret = set(table.secret_faces(position.game.header))
    if not secret or card.text or (card.label not in (None, BACK) and (card.sure or _best(card) > _LIKELY)):
        return False
    known = any(box.demo for box in position.boxes_in_play) or any(secret <= one for one in position.pictured.values())
    return not (known and card.clear and card.face is not None and card.face.any())


def _best(card: CardObservation | TrackedCard) -> float:
    return card.probabilities[0][1] if card.probabilities else 0


def with_not_a_card(prompt: Prompt, position: Position[Any], draft: Draft | None, withdraw: Move | None) -> Prompt:
    """The answer may enter nothing, but is an act, so that Undo takes back what the box learns from it."""
    box = next((box.name for box in position.boxes_in_play if not box.demo), "")
    move = replace(withdraw or Move(), draft=draft, lesson=Lesson(box, BACK, face=True))
    move = replace(move, keep=len(position.events)) if move.keep is None else move
    return replace(prompt, choices=[*prompt.choices, Choice(NOT_A_CARD, _("Not a card"), move, NOT_A_CARD)])


def without(inbox: Inbox, seen: Observation, events: int) -> Inbox:
    if seen.kind in LASTING:
        return inbox.told(TableAnswer(events, dismissed=(seen.id,), seats=inbox.seats))
    return replace(inbox.with_status([seen], Status.DISMISSED), asking=None)
