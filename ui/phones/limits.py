"""How much the network may ask of the kiosk. docs/phones.md lists these."""

from collections.abc import Callable
from typing import NamedTuple

from cachetools import LRUCache


class Rate(NamedTuple):
    """So much at once, and after that so much a second."""

    burst: float
    per_second: float


MOST_CONNECTIONS = 96  # A browser opens six to load a page, and a table has ten devices at the most.
MOST_STRANGERS = 12  # Links of devices that have not been let in: a full table's, with some to spare.
MOST_JOIN_REQUESTS = 8
MOST_TVS = 2
GUARD_TRIES = 3  # Of 512 guards.

MOST_TAP_BYTES = 1024  # A typed sentence is the longest.
MOST_HEADER_BYTES = 4096  # For one line. A browser sends all the cookies that it has for the address in one.
MOST_HEADERS = 40
MOST_PHOTO_BYTES = 32 * 2**20  # A phone's 50 million pixels take about 20 MB.

CONNECTIONS = Rate(256, 4)  # New ones from one address. A phone that has lost the kiosk makes one a second.
STRANGERS_PAGES = Rate(30, 4)  # For all of them together, since each is made on the screen's thread.
TAPS = Rate(20, 2)  # Of one key, on the screen's thread, where each may wait for the disk.
REQUESTS = Rate(200, 30)  # Of one key, or of one address without. The largest page has about 80 pictures.
SERVER_CPU = Rate(0.25, 0.04)  # Seconds. The server shares Python's lock with the screen, which may lose a tenth.
# Seconds more for each request, or part of a file, of a device that is let in. A Pi is slow to load six pages at once.
EARNED_CPU = 0.001

IDLE_SECONDS = 10  # For a request to arrive whole.
POLL_SECONDS = 3  # That a request for the page is held. A page that hears nothing for 7 hides the game.
SILENT_SECONDS = 30  # Between two requests for the page, and within a file.
TRANSFER_SECONDS = 600  # The largest box file at 2 Mbit/s.
JOIN_REQUEST_SECONDS = 120


class TokenBucket:
    """Allows a `Rate`."""

    def __init__(self, rate: Rate, clock: Callable[[], float]) -> None:
        self._rate, self._clock = rate, clock
        self._left, self._at = rate.burst, clock()

    def spend(self, amount: float) -> float:
        """Gives the seconds until it is out of debt, which is 0 if it could afford this."""
        now = self._clock()
        self._left = min(self._left + (now - self._at) * self._rate.per_second, self._rate.burst) - amount
        self._at = now
        return max(-self._left, 0) / self._rate.per_second

    def allows(self) -> bool:
        """One more. What is refused costs nothing."""
        if self.spend(1):
            self._left += 1
            return False
        return True


class TokenBuckets:
    """One for each address or key, of the last so many."""

    def __init__(self, rate: Rate, clock: Callable[[], float]) -> None:
        self._rate, self._clock, self._each = rate, clock, LRUCache[object, TokenBucket](1024)

    def allow(self, whom: object) -> bool:
        if whom not in self._each:
            self._each[whom] = TokenBucket(self._rate, self._clock)
        return self._each[whom].allows()
