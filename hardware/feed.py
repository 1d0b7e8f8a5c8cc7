"""The newest picture from a camera that may be missing, hang, or be unplugged at any moment."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from hardware.cameras import Camera, Picture
from hardware.errors import Cause, DeviceError

log = logging.getLogger(__name__)

SLOW_CALL = 4  # Opening, locking and closing may take this many times as long as a frame may.
MOST_HUNG = 3  # A thread that hangs in a driver cannot be ended, so only so many are left behind.


@dataclass
class _Attempt:
    """One opening of the camera, on a thread of its own."""

    deadline: float
    over: threading.Event = field(default_factory=threading.Event)


class Feed:
    """A camera that is read on a thread of its own, and reopened when it fails.

    No call here waits for the camera, except `newest`, and `stop` for a moment.

    In seconds: `interval` between frames, `patience` before a silent camera counts as hung, `retry` between openings.
    """

    def __init__(
        self, opener: Callable[[], Camera], *, interval: float = 0.1, patience: float = 5.0, retry: float = 2.0
    ) -> None:
        self._opener = opener
        self._interval = interval
        self._patience = patience
        self._retry = retry
        self._changed = threading.Condition()
        self._stopped = threading.Event()
        self._keeper: threading.Thread | None = None
        self._fresh = False
        self._lock_wish: object | None = None  # A new object for each call of lock(), so that each settles anew.
        self.latest: Picture | None = None  # None while there is trouble.
        self.trouble: Cause | None = None
        self.locked: bool | None = None  # What the camera answered to lock(); None until it has.

    def start(self) -> None:
        if self._keeper is None:
            self._stopped = threading.Event()
            self._keeper = threading.Thread(target=self._keep, args=[self._stopped], name="camera keeper", daemon=True)
            self._keeper.start()

    def stop(self) -> None:
        with self._changed:
            self._stopped.set()
            self._changed.notify_all()
        if self._keeper is not None:
            self._keeper.join()
            self._keeper = None

    def newest(self, timeout: float) -> Picture | None:
        """A frame that has not been handed out yet, or None if none comes in time."""
        with self._changed:
            self._changed.wait_for(lambda: self._fresh or self._stopped.is_set(), timeout)
            fresh, self._fresh = self._fresh, False
            return self.latest if fresh else None

    def lock(self) -> None:
        """Have the camera settle and hold its exposure, now and whenever it is reopened. Frames pause meanwhile."""
        with self._changed:
            self._lock_wish, self.locked = object(), None

    def unlock(self) -> None:
        with self._changed:
            self._lock_wish, self.locked = None, None

    def _keep(self, stopped: threading.Event) -> None:
        threads: list[threading.Thread] = []
        while not stopped.is_set():
            threads = [thread for thread in threads if thread.is_alive()]
            if len(threads) < MOST_HUNG:
                attempt = _Attempt(time.monotonic() + self._patience * SLOW_CALL)
                threads.append(threading.Thread(target=self._run, args=[attempt], name="camera", daemon=True))
                threads[-1].start()
                while not attempt.over.is_set() and not stopped.wait(self._patience / 10):
                    if time.monotonic() > attempt.deadline:
                        self._fail(attempt, DeviceError(Cause.HANGS))
                attempt.over.set()
            stopped.wait(self._retry)
        if threads:
            threads[-1].join(min(self._patience, 1.0))

    def _run(self, attempt: _Attempt) -> None:
        try:
            camera = self._opener()
            try:
                self._capture(camera, attempt)
            except Exception as error:
                self._fail(attempt, error)  # Before closing, which may hang too.
            finally:
                camera.close()
        except Exception as error:  # Drivers raise all sorts, and the game must go on.
            self._fail(attempt, error)

    def _capture(self, camera: Camera, attempt: _Attempt) -> None:
        granted = None
        while not attempt.over.is_set():
            wish = self._lock_wish
            if wish is not granted:
                attempt.deadline = time.monotonic() + self._patience * SLOW_CALL
                self._grant(camera, wish)
                granted = wish
            began = time.monotonic()
            attempt.deadline = began + self._interval + self._patience
            picture = camera.read()
            with self._changed:
                if not attempt.over.is_set():
                    self.latest, self.trouble, self._fresh = picture, None, True
                    self._changed.notify_all()
            attempt.over.wait(began + self._interval - time.monotonic())

    def _grant(self, camera: Camera, wish: object | None) -> None:
        if wish is None:
            camera.unlock()
            return
        held = camera.lock()
        with self._changed:
            if wish is self._lock_wish:
                self.locked = held

    def _fail(self, attempt: _Attempt, error: Exception) -> None:
        cause = error.cause if isinstance(error, DeviceError) else Cause.MISSING
        with self._changed:
            if attempt.over.is_set():
                return
            attempt.over.set()
            if cause != self.trouble:
                log.warning("No picture from the camera: %r", error.__cause__ or error)
            self.latest, self.trouble, self.locked, self._fresh = None, cause, None, False
