"""The reconciler for moves that are things that arrive: rolls, and cards that are drawn or shown."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from companion.core.game import Game
from companion.core.inbox import PASSING, Inbox, Status
from companion.core.prompt import Choice, Draft, Move, Position, Prompt
from companion.core.reconciler import Verdict
from companion.core.sightings import CardObservation, DieObservation, Sighting, Wait
from companion.words import _

G = TypeVar("G", bound=Game)


def in_order(
    see: Callable[[Position[G], Sighting], Move | Wait | None],
    position: Position[G],
    inbox: Inbox,
    doubting: bool = False,
    overtaking: bool = False,
) -> Verdict:
    """Enters the oldest thing that waits, as `see` says.

    `doubting` tells that the prompt asks about what was seen. With `overtaking`, a later thing may be the one that
    the oldest waits for.
    """
    asked, first = inbox.find(inbox.asking), None
    if asked is not None and asked.kind in PASSING:
        if not doubting:
            inbox = replace(inbox.with_status([asked], Status.ENTERED), asking=None)
        elif asked.status is Status.WAITING or (asked.card and asked.card.again and asked.at == len(position.events)):
            # It has turned sure. Or it shifted just now, and was only nudged if another card follows.
            position = replace(position, draft=None)
    for seen in inbox.waiting():
        move = Wait.HOLD if inbox.undone else see(position, seen.sighting)
        if isinstance(move, Move):
            doubtful = not seen.sighting.sure or seen.sighting.again
            inbox = inbox.with_status([seen], Status.DOUBTED if doubtful else Status.ENTERED)
            return Verdict(replace(inbox, asking=seen.id if doubtful else None), move, seen)
        if move is None and first is None:
            inbox = inbox.with_status([seen], Status.DISMISSED)
            continue
        first = first or seen
        if not overtaking:
            break
    return Verdict(inbox, notice="" if first is None else it_waits(first.sighting), doubting=doubting)


def it_waits(sighting: Sighting) -> str:
    if isinstance(sighting, DieObservation):
        return _("The next roll is seen. It waits for this.")
    if isinstance(sighting, CardObservation):
        return _("The next card is seen. It waits for this.")
    return _("The next move is seen. It waits for this.")


def as_an_act(position: Position[G], draft: Draft | None = None) -> Move:
    """An answer that enters nothing and drops what was seen. Undo brings that back."""
    return Move(draft=draft, keep=len(position.events))


def forgettable(verdict: Verdict, position: Position[G], prompt: Prompt) -> Verdict:
    """With a choice in the menu that drops all that waits, for when someone has only toyed with the die or a card."""
    forget = Choice("forget", _("Forget what waits"), as_an_act(position, position.draft), "trash")
    inboxes = {**verdict.inboxes, forget.key: verdict.inbox.with_status(verdict.inbox.waiting(), Status.DISMISSED)}
    return replace(verdict, question=replace(prompt, menu=[*prompt.menu, forget]), inboxes=inboxes)
