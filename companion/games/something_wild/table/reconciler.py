"""Something Wild's reconciler: it enters the leading story of the rows and the piles, or asks about them."""

from dataclasses import replace

from companion.core import story_filter
from companion.core.arrivals import forgettable, in_order, it_waits
from companion.core.inbox import Inbox, observation_of
from companion.core.prompt import Draft, Position
from companion.core.reconciler import Verdict
from companion.core.table import ZoneKind
from companion.games.something_wild.prompts import turns
from companion.games.something_wild.prompts.drafts import (
    Carrying,
    Collecting,
    Declined,
    Describing,
    Doubt,
    Naming,
    Offering,
    Picking,
    Revealing,
    Swapping,
    Whose,
)
from companion.games.something_wild.rules.game import SomethingWild
from companion.games.something_wild.table.model import WildModel
from companion.games.something_wild.table.questions import Questions
from companion.games.something_wild.table.spot import IDLE, see

_GIVE_WAY = IDLE | Swapping | Carrying | Collecting | Revealing  # Drafts for what can also be done on the table.
_AT_EASE = Declined | Offering | None  # Nobody is in the middle of an entry.


def reconcile(position: Position[SomethingWild], inbox: Inbox) -> Verdict:
    game, doubting = position.game, _is_doubt(position.draft)
    verdict = in_order(see, position, inbox, doubting, overtaking=bool(game.reveals_due) or game.discard_is_due)
    if verdict.move is None and verdict.notice:
        verdict = forgettable(verdict, position, turns.prompt(position))
    elif verdict.move is None and any(zone.kind in (ZoneKind.PLAYER, ZoneKind.PILE) for zone in inbox.zones):
        verdict = _followed(position, verdict.inbox)
    return replace(verdict, doubting=doubting)


def _is_doubt(draft: Draft | None) -> bool:
    return isinstance(draft, Doubt | Whose | Naming) or (
        isinstance(draft, Picking | Revealing | Describing) and draft.teach
    )


def _followed(position: Position[SomethingWild], inbox: Inbox) -> Verdict:
    model, draft = WildModel(position, inbox.zones), position.draft
    log, beliefs = story_filter.followed(model, position, inbox.log, inbox.beliefs, inbox.undone)
    inbox = replace(inbox, log=log, beliefs=beliefs)
    gives_way = isinstance(draft, _GIVE_WAY) and not getattr(draft, "missed", None)
    if gives_way and not inbox.undone and (entry := story_filter.entered(model, position, beliefs, inbox.resting)):
        move, thing, beliefs = entry
        return Verdict(replace(inbox, beliefs=beliefs), move, observation_of(thing) if thing else None)
    if isinstance(draft, _AT_EASE):
        verdict = Questions(model, replace(inbox, about=None), beliefs).verdict()
    else:
        held = next((act.thing for act in story_filter.waiting(position, beliefs.leader) if act.thing), None)
        verdict = Verdict(
            inbox, notice=it_waits(held.card) if held and held.id != inbox.about and not inbox.undone else ""
        )
    if about := verdict.inbox.subject:
        verdict = replace(verdict, about=about, without=Questions(model, inbox, beliefs).without(about.id))
    return verdict
