"""Prompts for a table that keeps just the trays. With no turn to tell who acts, each entry asks."""

from companion.core.prompt import Choice, Move, Position, Prompt, back, begin, enter
from companion.core.seats import Seat
from companion.games.magicians.prompts import wording
from companion.games.magicians.prompts.drafts import Guessing, Swapping, Taking
from companion.games.magicians.rules.events import Swap, Take
from companion.games.magicians.rules.game import Magicians
from companion.words import _


def at_rest(position: Position[Magicians]) -> Prompt:
    can_take = any(position.game.can_take_from(seat) for seat in position.game.playing)
    choices = [Choice("take", _("Take"), begin(Taking()), "take")] if can_take else []
    choices += [
        Choice("swap", _("Swap"), begin(Swapping()), "swap"),
        Choice("guess", _("Guess"), begin(Guessing()), "guess"),
    ]
    how = _("Show a question card, or touch who answers") if position.camera else _("Touch the name of who answers")
    news = wording.news(position)  # What to do next never changes, so what just happened is the larger.
    return Prompt(None, news or how, how if news else "", choices=choices)


def take(position: Position[Magicians], draft: Taking) -> Prompt:
    game, taker = position.game, draft.player
    if taker is not None:
        text = _("{name}, take a card. From whom?", name=game.name(taker))
        return _rows(text, "take", {seat: enter(Take(taker, seat)) for seat in game.can_take_from(taker)}, Taking())

    def takes(seat: Seat) -> Move:
        first, *others = game.can_take_from(seat)
        return begin(Taking(seat)) if others else enter(Take(seat, first))

    return _rows(
        _("Who takes a card?"), "take", {seat: takes(seat) for seat in game.playing if game.can_take_from(seat)}
    )


def swap(position: Position[Magicians]) -> Prompt:
    return _rows(_("Who has swapped?"), "swap", {seat: enter(Swap(seat)) for seat in position.game.playing})


def _rows(text: str, picture: str, moves: dict[Seat, Move], before: Taking | None = None) -> Prompt:
    spots = {f"row:{seat}": move for seat, move in moves.items()}
    return Prompt(None, text, _("Touch their row."), picture, no=back(before), spots=spots, lit=frozenset(spots))
