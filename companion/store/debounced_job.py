"""Upkeep that is done off the screen's thread."""

import threading
from collections.abc import Callable


class DebouncedJob:
    """A job with a thread of its own. Many calls for it within `delay` seconds become one run."""

    def __init__(self, name: str, job: Callable[[], None], delay: float = 0) -> None:
        self._name, self._job, self._delay = name, job, delay
        self._lock = threading.Lock()
        self._hurry = threading.Event()
        self._wanted = False
        self._worker: threading.Thread | None = None

    def begin(self) -> None:
        """If it is running, another run follows."""
        with self._lock:
            self._wanted = True
            if self._worker is None or not self._worker.is_alive():
                self._worker = threading.Thread(target=self._work, name=self._name, daemon=True)
                self._worker.start()

    def wait(self) -> None:
        """Cuts the delay short."""
        if worker := self._worker:
            self._hurry.set()
            worker.join()
            self._hurry.clear()

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._wanted:
                    self._worker = None
                    return
            self._hurry.wait(self._delay)
            self._wanted = False
            self._job()
