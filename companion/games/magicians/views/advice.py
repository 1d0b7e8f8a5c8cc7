"""Advice for one player, from nothing but the trays that the player may know."""

from collections.abc import Mapping

from companion.core.prompt import Position
from companion.core.seats import Seat
from companion.games.magicians.prompts import wording
from companion.games.magicians.prompts.drafts import Asking, Hearing, Swapping
from companion.games.magicians.rules.game import Magicians, TurnStep
from companion.games.magicians.rules.trays import Clue, ClueKind
from companion.words import _

_WORTH_A_SWAP = 0.05  # How much it must lower the others' best chance.


def advise(position: Position[Magicians], seat: Seat, trays: Mapping[Seat, Mapping[str, float]]) -> list[str]:
    game, draft = position.game, position.draft
    if not trays or game.is_out(seat):
        return []
    mine = seat == game.turn
    if (mine and game.step is TurnStep.BLUE) or isinstance(draft, Swapping):
        return [_swap(game, seat)]
    open_to_all = isinstance(draft, Hearing) and draft.seat is None and not draft.earlier
    question = draft.question if isinstance(draft, Asking | Hearing) else None
    asking = (open_to_all or (mine and isinstance(draft, Asking))) and question is not None and not question.take
    target = whom_to_ask(trays, question.yes_for if asking and question is not None else None)
    ask = _("Ask {name}.", name=game.name(target)) if target else _("This question will tell you nothing new.")
    target, magician, chance = best_guess(trays)
    guess = _(
        "Best guess: {name} has {magician}, {chance} %.",
        name=game.name(target),
        magician=wording.magician_name(position, magician),
        chance=percent(chance),
    )
    return [ask, guess] if asking or chance < 1 else [guess, _("If all answers were right.")]


def percent(chance: float) -> int:
    """Never rounds the possible to 0, or the doubtful to 100."""
    nearest = int(round(chance * 100, 6) + 0.5)  # Equal odds must not fall on both sides of a half.
    return nearest if chance in (0, 1) else min(max(nearest, 1), 99)


def best_guess(trays: Mapping[Seat, Mapping[str, float]]) -> tuple[Seat, str, float]:
    return max(((seat, key, odds) for seat, tray in trays.items() for key, odds in tray.items()), key=lambda g: g[2])


def whom_to_ask(trays: Mapping[Seat, Mapping[str, float]], yes_for: tuple[str, ...] | None) -> Seat | None:
    """The opponent whose answer is in doubt and leaves the best guess likeliest to be right."""
    chances = {}
    for seat, tray in trays.items():
        if yes_for is None and len(tray) > 1:
            chances[seat] = max(tray.values())
        elif yes_for is not None and {key in yes_for for key in tray} == {True, False}:
            best = (max(odds for key, odds in tray.items() if (key in yes_for) == said) for said in (True, False))
            chances[seat] = sum(best)
    return max(chances, key=chances.__getitem__, default=None)


def swap_chances(game: Magicians, seat: Seat) -> tuple[float, float]:
    """The others' best public chance of guessing this player's magician, now and after a swap."""
    tray = game.players[seat].tray
    return max(tray.probabilities()), max(tray.plus(Clue(ClueKind.SWAPPED, game.count)).probabilities())


def _swap(game: Magicians, seat: Seat) -> str:
    now, then = swap_chances(game, seat)
    if now - then < _WORTH_A_SWAP:
        return _("No need to swap: it would not hide you better.")
    return _("Swap! Their best guess drops from {now} % to {then} %.", now=percent(now), then=percent(then))
