"""The thread for pure work that would hold the screen up. It is begun at once, and handed over if it proves long."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from itertools import count
from typing import TypeVar

from companion.core.revision import on_refereed

T = TypeVar("T")

_worker = ThreadPoolExecutor(1, "referee")


class GivenUp(Exception):
    """Ends work that is too long for its thread, or no longer wanted."""


def if_short(work: Callable[[], T], most: int) -> T | None:
    """None if it has to referee that many times."""
    try:
        return copy_context().run(_counted, work, most, _give_up)
    except GivenUp:
        return None


def in_background(work: Callable[[], T], every: int = 1, then: Callable[[], object] = int) -> Future[T]:
    """`then` is called on the other thread, each time that the work has refereed `every` times more."""
    return _worker.submit(copy_context().run, _counted, work, every, then)


def finish_refereeing() -> None:
    """Waits for all work so far."""
    _worker.submit(int).result()


def _counted(work: Callable[[], T], every: int, then: Callable[[], object]) -> T:
    times = count(1)
    on_refereed.set(lambda: next(times) % every or then())
    return work()


def _give_up() -> None:
    raise GivenUp
