"""Prompts for a score that was missed. What followed it is refereed anew."""

from collections.abc import Iterator

from companion.game import Event
from companion.prompt import Choice, Move, Position, Prompt, back, begin, yes
from companion.refit import Refit, refit
from companion.something_wild import scores, wording
from companion.something_wild.drafts import GoingBack, Missed, Revealing
from companion.something_wild.events import Discard, End, Play, Reveal, Score, Use
from companion.something_wild.rules import SomethingWild
from companion.words import _


def missed_scores(position: Position[SomethingWild], turns: int) -> list[Missed]:
    """In the last `turns` turns. None from before a later score, whose power it would have taken."""
    found = []
    for at in range(len(position.events) - 1, -1, -1):
        event = position.events[at]
        if isinstance(event, Score | Reveal):
            break
        if isinstance(event, End) and (turns := turns - 1) < 0:
            break
        if isinstance(event, End | Discard):
            found += [Missed(at, trio.cards) for trio in position.games[at].scores]
    return found


def went_back(position: Position[SomethingWild], missed: Missed) -> Move:
    game = position.games[missed.at]
    piles = [missed.pile] if missed.pile else scores.open_piles(game)
    after = game.after(*scores.score_events(game, missed.cards, piles[0]))
    if len(piles) > 1 and after.winner is None:
        return begin(GoingBack(missed))
    missed = Missed(missed.at, missed.cards, piles[0])
    if after.winner is None and after.reveals_due:
        return begin(Revealing(piles[0], missed=missed))
    return scored(position, GoingBack(missed), asked=False)


def _mends(game: SomethingWild, event: Event) -> Iterator[tuple[Event, ...]]:
    if isinstance(event, Play):
        yield from ((Play(event.player, event.card, pile),) for pile in (None, *game.piles))
    elif isinstance(event, Use | Discard):
        yield ()


def _refit(position: Position[SomethingWild], draft: GoingBack) -> Refit:
    missed = draft.missed
    assert missed is not None
    new = scores.score_events(position.games[missed.at], missed.cards, missed.pile)
    return refit(position, missed.at, missed.at, new + ((draft.reveal,) if draft.reveal else ()), _mends)


def _upset(position: Position[SomethingWild], refitted: Refit) -> list[int]:
    return [at for at in refitted.misfits if not isinstance(position.events[at], End)]


def scored(position: Position[SomethingWild], draft: GoingBack, asked: bool) -> Move:
    refitted = _refit(position, draft)
    return begin(draft) if _upset(position, refitted) and not asked else refitted.move


def prompt(position: Position[SomethingWild], draft: GoingBack) -> Prompt:
    game, missed = position.game, draft.missed
    if missed is None:
        sheet = [
            Choice(f"missed:{index}", game.name(position.games[one.at].player), went_back(position, one), one.cards)
            for index, one in enumerate(missed_scores(position, len(game.playing)))
        ]
        text = _("Which score was missed?") if sheet else _("No score was missed in this round")
        return Prompt(
            None, text, _("What followed is refereed anew.") if sheet else "", "score", no=back(), sheet=sheet
        )
    then = position.games[missed.at]
    if missed.pile is None:
        moves = {pile: went_back(position, Missed(missed.at, missed.cards, pile)) for pile in scores.open_piles(then)}
        text = _("{name}, which power do you collect?", name=game.name(then.player))
        return Prompt(then.player, text, "", "power", no=back(), sheet=scores.pile_sheet(then, moves))
    return Prompt(
        then.player,
        _("Then this no longer fits. Score anyway?"),
        _("Take it back on the table too."),
        "warning",
        yes(_("Score"), scored(position, draft, asked=True)),
        back(),
        lines=[wording.line(position, at) for at in _upset(position, _refit(position, draft))],
    )
