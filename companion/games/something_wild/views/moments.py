"""The big moments of Something Wild: a figure changes hands, a power is used, three cards score."""

from collections.abc import Iterator

from companion.core.moments import Handover, Moment, MomentKind
from companion.core.prompt import Position
from companion.games.something_wild.prompts import wording
from companion.games.something_wild.prompts.figures import figure_of
from companion.games.something_wild.rules.cards import Card
from companion.games.something_wild.rules.events import Play, Score, Use
from companion.games.something_wild.rules.game import SomethingWild
from companion.words import _, capital

MIDDLE = "table"  # Where a figure stands that nobody holds, and where the powers lie.
UNSEEN = "unsure"  # The icon in place of a card that nobody saw.


def _face(game: SomethingWild, card: Card) -> object:
    return UNSEEN if card in game.unseen else card


def moments(position: Position[SomethingWild], at: int) -> Iterator[Moment]:
    event, before, game = position.events[at], position.games[at], position.games[at + 1]
    if not isinstance(event, Play | Use | Score):
        return
    who, name = event.player, game.name(event.player)
    if isinstance(event, Use):
        power = game.powers[event.power]
        moves = tuple(
            Handover(UNSEEN if move.unseen else _face(before, move.card), move.source, move.to) for move in event.moves
        )
        yield Moment(
            MomentKind.POWER, who, _("{name} uses a power", name=name), power.effect.spoken, None, power, moves
        )
    elif isinstance(event, Score):
        power = game.powers[game.players[who].powers[-1]]
        scored = (
            *(Handover(_face(before, card), who, "discard") for card in event.cards),
            Handover(power, MIDDLE, who),
        )
        yield Moment(
            MomentKind.SCORE,
            who,
            _("{name} scores!", name=name),
            capital(wording.spoken_in(before, event.cards)),
            None,
            power,
            scored,
        )
    for pile, holder in before.figures.items():
        if holder != game.figures[pile]:
            figure, title = figure_of(position, pile), _("{name} takes the figure", name=name)
            text = _("From {name}", name=game.name(holder)) if holder else _("From the middle")
            yield Moment(
                MomentKind.FIGURE, who, title, text, holder, figure, (Handover(figure, holder or MIDDLE, who),)
            )
