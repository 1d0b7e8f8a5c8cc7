"""The way from any other thread to the screen's."""

from collections.abc import Callable
from queue import SimpleQueue


class Mailbox:
    """Jobs that wait to be run on the screen's thread, which owns the host and the store."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def post(self, job: Callable[[], object]) -> None:
        self._jobs.put(job)

    @property
    def waiting(self) -> bool:
        return not self._jobs.empty()

    def run(self) -> None:
        """What is posted meanwhile waits for the next call, so that the screen is drawn in between."""
        for _job in range(self._jobs.qsize()):
            self._jobs.get()()
