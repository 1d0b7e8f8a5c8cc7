"""Prompts for a score that was missed. What followed it is refereed anew."""

from collections.abc import Iterator
from dataclasses import replace

from companion.core.game import Event
from companion.core.prompt import Choice, Move, Position, Prompt, back, begin, yes
from companion.core.revision import Revision, refit
from companion.core.seats import Seat
from companion.games.something_wild.prompts import scores, wording
from companion.games.something_wild.prompts.drafts import GoingBack, Missed, Revealing
from companion.games.something_wild.rules.events import Discard, End, Fix, Play, Put, Reveal, Score, Use
from companion.games.something_wild.rules.game import SomethingWild
from companion.words import _


def missed_scores(position: Position[SomethingWild], turns: int) -> list[Missed]:
    """In the last `turns` turns. None from before a later score, whose power it would have taken, or a fixed table."""
    found = []
    for at in range(len(position.events) - 1, -1, -1):
        event = position.events[at]
        if isinstance(event, Score | Reveal | Fix | Put):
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


def _refit(position: Position[SomethingWild], draft: GoingBack) -> Revision:
    missed = draft.missed
    assert missed is not None
    new = scores.score_events(position.games[missed.at], missed.cards, missed.pile)
    return refit(position, missed.at, missed.at, new + ((draft.reveal,) if draft.reveal else ()), _mends)


def _upset(position: Position[SomethingWild], refitted: Revision) -> list[int]:
    return [at for at in refitted.misfits if not isinstance(position.events[at], End)]


def scored(position: Position[SomethingWild], draft: GoingBack, asked: bool) -> Move:
    refitted = _refit(position, draft)
    return begin(draft) if _upset(position, refitted) and not asked else refitted.move


def _which(position: Position[SomethingWild]) -> Prompt:
    game = position.game
    silent = [one for one in game.playing if scores.level_of(position, one) is scores.Level.SILENT]
    sheet = [
        Choice(f"missed:{index}", game.name(seat), replace(went_back(position, one), by=seat), one.cards)
        for index, one in enumerate(missed_scores(position, len(game.playing)))
        if (seat := position.games[one.at].player) not in silent
    ]
    sheet += [
        Choice(f"missed:{one}", game.name(one), Move(draft=GoingBack(trying=one), by=one), f"avatar:{one}")
        for one in silent
    ]
    text = _("Which score was missed?") if sheet else _("No score was missed in this round")
    return Prompt(None, text, _("What followed is refereed anew.") if sheet else "", "score", no=back(), sheet=sheet)


def _try(position: Position[SomethingWild], draft: GoingBack, seat: Seat) -> Prompt:
    """A player who wants silence finds the three cards alone."""
    game, spots = position.game, {}
    table, missed = game.players[seat].table, missed_scores(position, len(game.playing))
    trios = {tuple(sorted(one.cards)): one for one in missed if position.games[one.at].player == seat}
    for index in range(len(table)):
        chosen = tuple(set(draft.indices) ^ {index}) if len(draft.indices) < 3 else (index,)
        found = trios.get(tuple(sorted(table[at] for at in chosen)))
        spots[f"card:{seat}:{index}"] = (
            went_back(position, found) if found else begin(GoingBack(None, None, seat, chosen))
        )
    text = _("{name}, touch three cards to score", name=game.name(seat))
    why = _("Those three did not score in this round.") if len(draft.indices) == 3 else ""
    lit = frozenset(f"card:{seat}:{index}" for index in draft.indices)
    return Prompt(seat, text, why, "score", no=back(), spots=spots, lit=lit)


def prompt(position: Position[SomethingWild], draft: GoingBack) -> Prompt:
    game, missed = position.game, draft.missed
    if missed is None:
        return _which(position) if draft.trying is None else _try(position, draft, draft.trying)
    then = position.games[missed.at]
    if missed.pile is None:
        moves = {pile: went_back(position, Missed(missed.at, missed.cards, pile)) for pile in scores.open_piles(then)}
        text = _("{name}, which power do you collect?", name=game.name(then.player))
        return Prompt(then.player, text, "", "power", no=back(), sheet=scores.pile_sheet(position, then, moves))
    return Prompt(
        then.player,
        _("Then this no longer fits. Score anyway?"),
        _("Take it back on the table too."),
        "warning",
        yes(_("Score"), scored(position, draft, asked=True)),
        back(),
        lines=[wording.line(position, at) for at in _upset(position, _refit(position, draft))],
    )
