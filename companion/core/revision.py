"""Change something that was entered earlier, and referee all that followed anew."""

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from companion.core.game import Event, Game
from companion.core.prompt import Move, Position, Refereed
from companion.errors import Refusal

G = TypeVar("G", bound=Game)

on_refereed: ContextVar[Callable[[], object]] = ContextVar("on_refereed", default=int)  # To measure work by.


@dataclass(frozen=True, slots=True)
class Revision:
    """The move that changes an earlier entry, and what that upsets."""

    move: Move
    misfits: tuple[int, ...]  # The positions of the later events that no longer fit as they were.


def refit(
    position: Position[G],
    start: int,
    stop: int,
    new: Sequence[Event],
    mends: Callable[[G, Event], Iterable[tuple[Event, ...]]],
) -> Revision:
    """Put `new` for the events from `start` up to `stop`. Raises `Refusal` if `new` itself does not fit.

    A misfit gives way to the first of its `mends` that fits. If none does, it is dropped with all that follows.
    """
    game, steps = position.games[start], list[Refereed]()

    def enter(*events: Event) -> None:
        nonlocal game
        for event in events:
            steps.append((game, event, game := game.after(event)))
            on_refereed.get()()

    enter(*new)
    misfits: list[int] = []
    for at in range(stop, len(position.events)):
        event = position.events[at]
        try:
            enter(event)
            continue
        except Refusal:
            mend = next((mend for mend in mends(game, event) if game.refusal(*mend) is None), None)
        if mend is None or game.winner is not None:
            misfits.extend(range(at, len(position.events)))
            break
        enter(*mend)
        misfits.append(at)
    return Revision(Move(tuple(step[1] for step in steps), keep=start, refereed=steps), tuple(misfits))
