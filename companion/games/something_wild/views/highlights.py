"""What a finished game of Something Wild tells of its players."""

from collections.abc import Iterator
from itertools import pairwise

from companion.core.ending import Deed, Highlights
from companion.core.prompt import Position
from companion.core.seats import Seat
from companion.games.something_wild.rules.events import Play, Score, Use
from companion.games.something_wild.rules.game import SomethingWild
from companion.words import N_, ngettext


def _powers(game: SomethingWild, seat: Seat) -> int:
    return len(game.players[seat].powers)


def _deeds(position: Position[SomethingWild], seat: Seat) -> Iterator[Deed]:
    own = [event for event in position.events if isinstance(event, Play | Use | Score) and event.player == seat]
    count = sum(isinstance(event, Score) for event in own)
    yield Deed("score", count, ngettext("Made {count} score", "Made {count} scores", count))
    count = sum(isinstance(event, Use) for event in own)
    yield Deed("power", count, ngettext("Used {count} power", "Used {count} powers", count))
    count = sum(
        isinstance(event, Play) and event.player == seat and before.figures != after.figures
        for event, (before, after) in zip(position.events, pairwise(position.games), strict=True)
    )
    yield Deed("hand", count, ngettext("Took the figure {count} time", "Took the figure {count} times", count))
    count = sum(isinstance(event, Play) for event in own)
    yield Deed("card", count, ngettext("Played {count} card", "Played {count} cards", count))


def _turning_points(position: Position[SomethingWild]) -> Iterator[int]:
    """The scores that took the lead, drew level with it, or won."""
    for at, event in enumerate(position.events):
        if isinstance(event, Score):
            game = position.games[at + 1]
            lead = _powers(game, event.player) - max(_powers(game, seat) for seat in game.opponents(event.player))
            if lead in (0, 1) or game.winner is not None:
                yield at


STORY = Highlights(N_("Powers"), _powers, _deeds, _turning_points)
