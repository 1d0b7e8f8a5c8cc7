"""What a finished magician game tells of its players."""

from collections.abc import Iterator

from companion.core.ending import Deed, Highlights
from companion.core.prompt import Position
from companion.core.seats import Seat
from companion.games.magicians.rules.events import Answer, Guess, Heard, Take, speaker
from companion.games.magicians.rules.game import Magicians
from companion.words import N_, ngettext


def _cards(game: Magicians, seat: Seat) -> int:
    return 0 if game.is_out(seat) else game.players[seat].hand + 1


def _ruled_out(position: Position[Magicians], at: int, seat: Seat) -> int:
    before, after = (sum(map(bool, game.players[seat].tray.probabilities())) for game in position.games[at : at + 2])
    return before - after


def _deeds(position: Position[Magicians], seat: Seat) -> Iterator[Deed]:
    events = position.events
    guesses = [event for event in events if isinstance(event, Guess)]
    asked = [(at, one) for at, one in enumerate(events) if isinstance(one, Answer) and one.player == seat]
    count = sum(guess.player == seat and guess.right for guess in guesses)
    yield Deed("guess", count, ngettext("Found {count} magician", "Found {count} magicians", count))
    count = sum(guess.target == seat and not guess.right for guess in guesses)
    yield Deed("eye-shut", count, ngettext("Fooled {count} guess", "Fooled {count} guesses", count))
    count = max((_ruled_out(position, at, answer.target) for at, answer in asked), default=0)
    text = ngettext("Ruled out {count} magician with one question", "Ruled out {count} with one question", count)
    yield Deed("bulb", count, text)
    count = sum(guess.player == seat for guess in guesses)
    yield Deed("token", count, ngettext("Dared {count} guess", "Dared {count} guesses", count))
    count = sum(isinstance(event, Take) and event.player == seat for event in events)
    yield Deed("take", count, ngettext("Won {count} card", "Won {count} cards", count))
    yield Deed("question", len(asked), ngettext("Asked {count} question", "Asked {count} questions", len(asked)))
    count = sum(isinstance(event, Answer | Heard) and speaker(event) == seat for event in events)
    yield Deed("yes", count, ngettext("Answered {count} question", "Answered {count} questions", count))


def _turning_points(position: Position[Magicians]) -> Iterator[int]:
    """The right guesses, and the wrong ones that cost the last card."""
    for at, event in enumerate(position.events):
        if isinstance(event, Guess) and (event.right or not position.games[at].players[event.player].hand):
            yield at


STORY = Highlights(N_("Cards"), _cards, _deeds, _turning_points)
