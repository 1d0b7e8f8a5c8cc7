"""Push buttons, each wired between a GPIO pin and ground."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from gpiozero import DigitalInputDevice

from hardware.gpio import claim

SPIKE = 0.004  # Seconds. lgpio drops any level that is shorter, such as a spark picked up by a long wire.
BOUNCE = 0.05  # A contact must have been open this long for its closing to be a press.
STUCK = 10.0
RECOVERY = 1.0  # A faulty contact is trusted again once it has been open this long.
CHATTER = ((10, 1.0), (70, 10.0))  # Closings within so many seconds: more than a child's drumming finger makes.


class _Contact:
    """Tells presses from bounces and faults, by the times of the edges alone."""

    def __init__(self, closed: bool, now: float) -> None:
        self.closed = closed
        self._since = now if closed else -math.inf
        self._closings: deque[float] = deque(maxlen=max(count for count, _ in CHATTER))
        self._faulty = False

    def faulty(self, now: float) -> bool:
        if self.closed and now - self._since >= STUCK:
            self._faulty = True
        elif self._faulty and not self.closed and now - self._since >= RECOVERY:
            self._faulty = False
            self._closings.clear()
        return self._faulty

    def change(self, closed: bool, now: float) -> bool:
        """Take in an edge, and say whether it begins a press."""
        self.faulty(now)
        rested = now - self._since >= BOUNCE
        self.closed, self._since = closed, now
        if not closed:
            return False
        if not self._closings or now - self._closings[-1] >= BOUNCE:  # One burst of bounces counts once.
            self._closings.append(now)
        if any(len(self._closings) >= count and now - self._closings[-count] <= span for count, span in CHATTER):
            self._faulty = True
        return rested and not self._faulty


class Buttons:
    """The physical buttons. Calls `on_press(name, when)` as each press begins, on the pin library's thread."""

    def __init__(
        self,
        pins: Mapping[str, int],
        on_press: Callable[[str, float], None],
        pin_factory: Any = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._on_press = on_press
        self._clock = clock
        self._guard = threading.Lock()
        # gpiozero's Button would add a thread a pin, for holds that we do not use.
        self._devices = claim(pins, partial(DigitalInputDevice, pull_up=True, bounce_time=SPIKE), pin_factory)
        self._contacts = {name: _Contact(device.is_active, clock()) for name, device in self._devices.items()}
        for name, device in self._devices.items():
            device.when_activated = partial(self._edge, name, True)
            device.when_deactivated = partial(self._edge, name, False)

    @property
    def pressed(self) -> frozenset[str]:
        """The buttons that are down now, faulty or not."""
        with self._guard:
            return frozenset(name for name, contact in self._contacts.items() if contact.closed)

    @property
    def faulty(self) -> frozenset[str]:
        """The buttons that are stuck or chatter. They are ignored until they recover."""
        with self._guard:
            now = self._clock()
            return frozenset(name for name, contact in self._contacts.items() if contact.faulty(now))

    def close(self) -> None:
        for device in self._devices.values():
            device.close()

    def _edge(self, name: str, closed: bool) -> None:
        with self._guard:
            now = self._clock()
            begins = self._contacts[name].change(closed, now)
        if begins:
            self._on_press(name, now)
