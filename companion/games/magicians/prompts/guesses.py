"""Prompts for a guess: at whom, which magician, and whether it was right."""

from companion.core.prompt import Choice, Move, Position, Prompt, back, begin, no, yes
from companion.core.seats import Seat
from companion.games.magicians.prompts import questions, wording
from companion.games.magicians.prompts.drafts import Guessing
from companion.games.magicians.rules.box import contents_of
from companion.games.magicians.rules.events import Guess
from companion.games.magicians.rules.game import Magicians
from companion.words import _


def spots(game: Magicians, but: Seat | None = None) -> dict[str, Move]:
    """The players who can be guessed at, and each of their markers."""
    seats, magicians = game.opponents(game.turn) if game.turn else game.playing, game.header.magicians
    rows = {f"row:{seat}": begin(Guessing(seat)) for seat in seats if seat != but}
    return rows | {f"cell:{seat}:{key}": begin(Guessing(seat, key)) for seat in seats for key in magicians}


def prompt(position: Position[Magicians], draft: Guessing) -> Prompt:
    game, target, magician = position.game, draft.target, draft.magician
    if target is None:
        text = _("{name}, touch the magician that you guess", name=game.name(game.turn)) if game.turn else ""
        why = _("Touch a name to see them larger.")
        return Prompt(game.turn, text or _("What is the guess?"), why, "guess", no=back(), spots=spots(game))
    if magician is None:
        picks = {f"magician:{key}": begin(Guessing(target, key)) for key in game.header.magicians}
        text, lit = _("Which magician does {name} have?", name=game.name(target)), frozenset({f"row:{target}"})
        return Prompt(game.turn, text, "", "guess", no=back(Guessing()), spots=picks, lit=lit)
    others, picked = game.opponents(target), {f"magician:{magician}", f"cell:{target}:{magician}"}
    me = game.turn or draft.player or (others[0] if len(others) == 1 else None)
    if me is None:
        rows = {f"row:{seat}": begin(Guessing(target, magician, seat)) for seat in others}
        text, why, lit = _("Who is guessing?"), _("Touch their row."), frozenset({*picked, *rows})
        return Prompt(None, text, why, "guess", no=back(Guessing()), spots=rows, lit=lit)
    known, name = contents_of(position).magicians.get(magician), game.name(target)
    called = wording.magician_name(position, magician) if known and (known.name or known.number) else ""
    return Prompt(
        target,
        _("{name}, is it {magician}?", name=name, magician=called)
        if called
        else _("{name}, is it this one?", name=name),
        _("{name} is guessing.", name=game.name(me)),
        f"magician:{magician}",
        yes(_("Yes"), questions.answered(game, Guess(me, target, magician, True))),
        no(_("No"), questions.answered(game, Guess(me, target, magician, False))),
        [Choice("back", _("Back"), begin(None), "back")],
        spots=spots(game, but=target),
        lit=frozenset({f"row:{target}", *picked}),
    )
