"""Prompts that take long to make. To offer a correction, all that followed is refereed anew for each answer."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial

from companion.core.game import Game
from companion.core.prompt import Position, Prompt
from companion.host.worker import GivenUp, if_short, in_background
from companion.words import _, current_language

AT_ONCE = 400  # Entries. Refereeing as many takes about two redraws.


@dataclass
class _Slow:
    game: Game
    rest: Position[Game]  # Without its games and events, which `game` stands for.
    making: dict[str, Future[Prompt]] = field(default_factory=dict)  # By language.
    checked: int = 0


class SlowPrompts:
    """Makes a slow prompt on another thread, and meanwhile gives one that says how far it has come."""

    def __init__(self, make: Callable[[Position[Game]], Prompt]) -> None:
        self.advanced: Callable[[], None] | None = None  # Is called from that thread. With none, all is made at once.
        self._make = make
        self._slow: _Slow | None = None

    def prompt(self, position: Position[Game]) -> Prompt:
        if (advanced := self.advanced) is None:
            return self._make(position)
        rest, slow = replace(position, games=(), events=()), self._slow
        if slow is None or slow.game is not position.game or slow.rest != rest:
            self._slow = None
            if prompt := if_short(partial(self._make, position), AT_ONCE):
                return prompt
            slow = self._slow = _Slow(position.game, rest)

        def go_on() -> None:
            if self._slow is not slow:
                raise GivenUp
            slow.checked += AT_ONCE
            advanced()

        if (making := slow.making.get(current_language())) is None:
            fixed = replace(position, games=tuple(position.games), events=tuple(position.events))
            making = slow.making[current_language()] = in_background(partial(self._make, fixed), AT_ONCE, go_on)
            making.add_done_callback(lambda _made: advanced())
        elif making.done():
            return making.result()
        return Prompt(None, _("One moment…"), _("Entries checked: {count}", count=slow.checked), "history")
