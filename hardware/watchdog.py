"""Telling systemd that the kiosk lives, by the datagrams of sd_notify(3)."""

import contextlib
import math
import os
import socket
import time
from collections.abc import Callable


class Watchdog:
    """The link to systemd's watchdog. Does nothing unless systemd started us. It never blocks and never raises."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address  # @ marks an abstract socket.
        limit = os.environ.get("WATCHDOG_USEC", "")
        self._gap = int(limit) / 1e6 / 10 if limit.isdecimal() else 0.0
        self._clock = clock
        self._fed = -math.inf

    def ready(self) -> None:
        self._send(b"READY=1")

    def feed(self) -> None:
        """Call it from the UI loop, as often as you like: a frozen screen is what it guards against."""
        if self._clock() - self._fed >= self._gap:
            self._fed = self._clock()
            self._send(b"WATCHDOG=1")

    def stopping(self) -> None:
        self._send(b"STOPPING=1")

    def _send(self, message: bytes) -> None:
        if self._address:
            with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
                line.setblocking(False)
                line.sendto(message, self._address)
