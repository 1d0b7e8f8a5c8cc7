"""Prompts for when the screen and the cards differ. The table has the last word."""

from companion.core import late_join, playing_order
from companion.core.prompt import Choice, Move, Position, Prompt, back, begin, enter, yes
from companion.games.something_wild.prompts import card_play, power_use
from companion.games.something_wild.prompts.drafts import Fixing, GoingBack, Leaving, Placing
from companion.games.something_wild.prompts.figures import figure_of, name_of
from companion.games.something_wild.rules.events import Figure, Fix, Leave, Turn
from companion.games.something_wild.rules.game import PLAYERS, SomethingWild
from companion.words import _


def menu(game: SomethingWild) -> list[Choice]:
    return [
        Choice("fix", _("Fix the table"), begin(Fixing()), "fix"),
        Choice("missed", _("A missed score"), begin(GoingBack()), "score"),
        *playing_order.menu(game),
        *late_join.menu(game, PLAYERS),
        Choice("leave", _("A player leaves"), begin(Leaving()), "leave"),
    ]


def fix(position: Position[SomethingWild], draft: Fixing) -> Prompt:
    game = position.game
    if (adding := draft.adding) is not None:
        table = game.players[adding].table
        sheet = card_play.deck(game, lambda card: Move((Fix(adding, (*table, card)),), Fixing()))
        return Prompt(adding, _("Which card does {name} get?", name=game.name(adding)), no=back(Fixing()), sheet=sheet)
    if draft.figure is not None:
        sheet = [
            Choice(f"holder:{seat}", game.name(seat), Move((Figure(draft.figure, seat),), Fixing()), f"avatar:{seat}")
            for seat in game.playing
        ]
        sheet.append(Choice("holder:nobody", _("Nobody"), Move((Figure(draft.figure),), Fixing()), "table"))
        figure = figure_of(position, draft.figure)
        return Prompt(
            None, _("Who has the figure?"), name_of(position, draft.figure), figure, no=back(Fixing()), sheet=sheet
        )
    spots = {f"pile:{pile}": begin(Fixing(figure=pile)) for pile in game.piles}
    for seat in game.playing:
        spots |= {f"row:{seat}": Move((Turn(seat),), Fixing()), f"add:{seat}": begin(Fixing(seat))}
    for key, seat, index, _card in power_use.cards_of(game, *game.playing):
        table = game.players[seat].table
        spots[key] = Move((Fix(seat, table[:index] + table[index + 1 :]),), Fixing())
    why = _("Touch a card to remove it, + to add one, a name for the turn, or a power for its figure.")
    powers = [Choice("powers", _("Powers"), begin(Placing()), "power")]
    return Prompt(game.turn, _("Fix the table"), why, "fix", yes(_("Done"), begin(None)), None, powers, spots=spots)


def leave(position: Position[SomethingWild]) -> Prompt:
    spots = {f"row:{seat}": enter(Leave(seat)) for seat in position.game.playing}
    return Prompt(
        None, _("Who is leaving?"), _("Touch their row."), "leave", no=back(), spots=spots, lit=frozenset(spots)
    )


def join(position: Position[SomethingWild], draft: late_join.Joining) -> Prompt:
    return late_join.prompt(position.game, draft, lambda seat: f"avatar:{seat}")
