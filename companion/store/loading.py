"""Reading that may take long."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")

Progress = Callable[[float], object]  # Is told the share that is done.


@dataclass(frozen=True)
class Loading(Generic[T]):
    """The slow part of reading something. It uses no connection of the store's, so any thread may run it."""

    run: Callable[[Progress], T]
    is_slow: bool  # It would hold the screen for more than a few redraws.
