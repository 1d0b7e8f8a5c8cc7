"""Prompts that take long to make. To offer a correction, all that followed is refereed anew for each answer."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass, field, replace
from itertools import count

from companion.core.game import Game
from companion.core.prompt import Position, Prompt
from companion.core.refit import on_refereed
from companion.words import _, current_language

AT_ONCE = 400  # Entries. Refereeing as many takes about two redraws.

_worker = ThreadPoolExecutor(1, "prompts")


class _GivenUp(Exception):
    pass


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
            with suppress(_GivenUp):
                return copy_context().run(self._made, position, _give_up)
            slow = self._slow = _Slow(position.game, rest)

        def go_on() -> None:
            if self._slow is not slow:
                raise _GivenUp
            slow.checked += AT_ONCE
            advanced()

        if (making := slow.making.get(current_language())) is None:
            fixed = replace(position, games=tuple(position.games), events=tuple(position.events))
            making = slow.making[current_language()] = _worker.submit(copy_context().run, self._made, fixed, go_on)
            making.add_done_callback(lambda _made: advanced())
        elif making.done():
            return making.result()
        return Prompt(None, _("One moment…"), _("Entries checked: {count}", count=slow.checked), "history")

    def _made(self, position: Position[Game], now_and_then: Callable[[], None]) -> Prompt:
        entries = count(1)

        def refereed() -> None:
            if next(entries) % AT_ONCE == 0:
                now_and_then()

        on_refereed.set(refereed)
        return self._make(position)


def _give_up() -> None:
    raise _GivenUp


def finish_prompts() -> None:
    """Waits for every prompt so far."""
    _worker.submit(int).result()
