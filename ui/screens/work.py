"""Slow work for a screen, done on another thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from companion.errors import BadInput
from ui.screens.navigator import Navigator

T = TypeVar("T")

_worker = ThreadPoolExecutor(1, "screen work")  # One, so that jobs keep their order and may share a reader.


class BackgroundWork:
    """One screen's jobs for the worker thread."""

    def __init__(self, nav: Navigator) -> None:
        self._nav = nav
        self._jobs = 0
        self._closed = False
        self.share = 0.0  # Of the job that is done, if it says.

    @property
    def busy(self) -> bool:
        return self._jobs > 0

    def do(self, job: Callable[[], T], done: Callable[[T], object]) -> None:
        """`job` may touch neither the screen nor the kiosk's store. Its result, or its error, comes to the screen."""

        def hand_over(future: Future[T]) -> None:
            if isinstance(error := future.exception(), BadInput):
                self._nav.tell(str(error))
            else:
                done(future.result())

        def deliver(future: Future[T]) -> None:
            self._jobs -= 1
            if not self._closed:
                self._nav.guarded(lambda: hand_over(future))
                self._nav.redraw()

        self._jobs, self.share = self._jobs + 1, 0
        _worker.submit(job).add_done_callback(lambda future: self._nav.post(lambda: deliver(future)))

    def progress(self, share: float) -> None:
        """For the job to call. The screen is drawn anew for each fiftieth."""
        before, self.share = self.share, share
        if int(share * 50) != int(before * 50):
            self._nav.post(self._nav.redraw)

    def close(self) -> None:
        """What is still being done is dropped."""
        self._closed = True


def finish_work() -> None:
    """Waits for every job so far. The window's next tick delivers them."""
    _worker.submit(int).result()
