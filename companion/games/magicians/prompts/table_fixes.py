"""Prompts for when the screen and the table differ: in hands, tokens, the turn or who plays."""

from functools import partial

from companion.core import late_join, playing_order
from companion.core.prompt import Choice, Move, Position, Prompt, back, begin, enter, no, yes
from companion.core.seats import Seat
from companion.games.magicians.prompts.drafts import Fixing, Leaving, Skipping
from companion.games.magicians.prompts.wording import badge
from companion.games.magicians.rules.events import Afresh, Fix, Leave, Skip, Turn
from companion.games.magicians.rules.game import PLAYERS, Magicians
from companion.games.magicians.rules.trays import MAGICIANS
from companion.words import _


def menu(game: Magicians) -> list[Choice]:
    skipping = [Choice("skip", _("Skip this turn"), begin(Skipping()), "skip")] if game.header.has_turns else []
    return [
        Choice("fix", _("Fix the table"), begin(Fixing()), "fix"),
        *skipping,
        *playing_order.menu(game),
        *late_join.menu(game, PLAYERS),
        Choice("leave", _("A player leaves"), begin(Leaving()), "leave"),
    ]


def skip(position: Position[Magicians], draft: Skipping) -> Prompt:
    game = position.game
    me = game.player
    if draft.swapped is None:
        return Prompt(
            me,
            _("Did {name} swap in that turn?", name=game.name(me)),
            _("Skipping a turn that nobody entered."),
            "swap",
            yes(_("Yes"), begin(Skipping(True))),
            no(_("No"), begin(Skipping(False))),
        )

    def one_more(seat: Seat) -> Move:
        full = draft.lost.count(seat) >= min(2, game.players[seat].hand)
        lost = tuple(other for other in draft.lost if other != seat) if full else (*draft.lost, seat)
        return begin(Skipping(draft.swapped, lost))

    done = enter(Skip(me, draft.swapped, draft.lost))
    return Prompt(
        me,
        _("Did anyone lose a card in it?"),
        " ".join(_("{name} lost a card.", name=game.name(seat)) for seat in draft.lost) or _("Touch their row."),
        "take",
        yes(_("Done"), done) if draft.lost else None,
        back(Skipping(draft.swapped)) if draft.lost else no(_("Nobody"), done),
        spots={f"row:{seat}": one_more(seat) for seat in game.playing},
        lit=frozenset(f"row:{seat}" for seat in draft.lost),
    )


def fix(position: Position[Magicians]) -> Prompt:
    game, turns, spots = position.game, position.game.header.has_turns, {}
    last = position.events[-1] if position.events else None
    for seat in game.playing:
        player = game.players[seat]
        # One entry for all the touches on a row, so that a card down and up again costs the tray nothing.
        keep = len(position.events) - 1 if isinstance(last, Fix) and last.player == seat else None
        for key, hand, tokens in (
            ("hand+", player.hand + 1, player.tokens),
            ("hand-", player.hand - 1, player.tokens),
            ("tokens+", player.hand, player.tokens + 1),
            ("tokens-", player.hand, player.tokens - 1),
        ):
            if 0 <= hand < MAGICIANS and tokens >= 0 and (turns or not tokens):
                spots[f"{key}:{seat}"] = Move((Fix(seat, hand, tokens),), Fixing(), keep)
        if turns:
            spots[f"row:{seat}"] = Move((Turn(seat),), Fixing())
        spots[f"afresh:{seat}"] = Move((Afresh(seat),), Fixing())
    why = _("Set hands and tokens. Touch a name to give that player the turn.") if turns else _("Set the hands.")
    return Prompt(game.turn, _("Fix the table"), why, "fix", yes(_("Done"), begin(None)), spots=spots)


def leave(position: Position[Magicians]) -> Prompt:
    spots = {f"row:{seat}": enter(Leave(seat)) for seat in position.game.playing}
    return Prompt(
        None, _("Who is leaving?"), _("Touch their row."), "leave", no=back(), spots=spots, lit=frozenset(spots)
    )


def join(position: Position[Magicians], draft: late_join.Joining) -> Prompt:
    return late_join.prompt(position.game, draft, partial(badge, position.game.header))
