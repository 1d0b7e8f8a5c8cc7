"""The big moment of the magician game: a guess."""

from companion.core.game import Header
from companion.core.moments import Handover, Moment, MomentKind
from companion.core.prompt import Position
from companion.core.seats import Seat
from companion.games.magicians.prompts import wording
from companion.games.magicians.rules.events import Guess
from companion.games.magicians.rules.game import Magicians
from companion.words import _


def card_back(header: Header, seat: Seat) -> str:
    """The icon of one of the seat's cards, face down."""
    return f"back:{seat}:{header.colour(seat)}"


def moments(position: Position[Magicians], at: int) -> list[Moment]:
    guess, game = position.events[at], position.games[at + 1]
    if not isinstance(guess, Guess):
        return []
    magician, name = f"magician:{guess.magician}", game.name(guess.player)
    handovers = [Handover(card_back(game.header, take.target), take.target, take.player) for take in game.takes]
    if guess.right:
        kind, title = MomentKind.RIGHT, _("{name} guessed right!", name=name)
        handovers.insert(0, Handover(magician, guess.target, guess.player))
    else:
        kind, title = MomentKind.WRONG, _("{name} guessed wrong", name=name)
    return [Moment(kind, guess.player, title, wording.outcome(position, at), guess.target, magician, tuple(handovers))]
