"""Dims the screen when nobody is there."""

import math
from collections.abc import Callable

WAKING = 0.5  # Seconds. As long as a new prompt takes no Yes or No, and for the same reason: nobody has read it yet.


class Dimmer:
    """Knows whether the screen is dimmed, and whether an input is one that only wakes it."""

    def __init__(self, clock: Callable[[], float], show: Callable[[bool], None]) -> None:
        """`show` is called with each change of `dimmed`."""
        self._clock, self._show = clock, show
        self._input_at, self._woke_at = clock(), -math.inf
        self.dimmed = False

    def tick(self, minutes: int, last_motion: float) -> None:
        """With 0 minutes it never dims."""
        self._dim(0 < minutes * 60 < self._clock() - max(self._input_at, last_motion))

    def wake(self, began: float) -> bool:
        """Notes an input. True if it is to do nothing but wake the screen."""
        self._input_at = self._clock()
        self._dim(False)
        return began < self._woke_at + WAKING

    def _dim(self, dimmed: bool) -> None:
        if dimmed != self.dimmed:
            self.dimmed, self._woke_at = dimmed, self._clock()
            self._show(dimmed)
