"""Prompts for a guess: at whom, which magician, and whether it was right."""

from companion.core.prompt import Choice, Move, Position, Prompt, back, begin, no, yes
from companion.games.magicians import questions, wording
from companion.games.magicians.drafts import Guessing
from companion.games.magicians.events import Guess
from companion.games.magicians.rules import Magicians
from companion.words import _


def cells(game: Magicians) -> dict[str, Move]:
    """The markers that can be guessed at."""
    seats, magicians = game.opponents(game.turn) if game.turn else game.playing, game.header.magicians
    return {f"cell:{seat}:{key}": begin(Guessing(seat, key)) for seat in seats for key in magicians}


def prompt(position: Position[Magicians], draft: Guessing) -> Prompt:
    game, target, magician = position.game, draft.target, draft.magician
    if target is None or magician is None:
        text = _("{name}, make your guess", name=game.name(game.turn)) if game.turn else _("What is the guess?")
        return Prompt(game.turn, text, _("Touch a magician in someone’s row."), "guess", no=back(), spots=cells(game))
    others, picked = game.opponents(target), {f"magician:{magician}", f"cell:{target}:{magician}"}
    me = game.turn or draft.player or (others[0] if len(others) == 1 else None)
    if me is None:
        rows = {f"row:{seat}": begin(Guessing(target, magician, seat)) for seat in others}
        text, why, lit = _("Who is guessing?"), _("Touch their row."), frozenset({*picked, *rows})
        return Prompt(None, text, why, "guess", no=back(Guessing()), spots=rows, lit=lit)
    return Prompt(
        target,
        _("{name}, is it {magician}?", name=game.name(target), magician=wording.magician_name(position, magician)),
        _("{name} is guessing.", name=game.name(me)),
        f"magician:{magician}",
        yes(_("Yes"), questions.answered(game, Guess(me, target, magician, True))),
        no(_("No"), questions.answered(game, Guess(me, target, magician, False))),
        [Choice("back", _("Back"), begin(None), "back")],
        spots=cells(game),
        lit=frozenset({f"row:{target}", *picked}),
    )
