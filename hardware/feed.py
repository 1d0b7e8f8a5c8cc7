"""The newest picture from a camera that may be missing, hang, or be unplugged at any moment."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from hardware.cameras import Camera
from hardware.errors import Cause, DeviceError
from hardware.light_meter import LightMeter
from hardware.live import Frame, LiveCamera, LiveFrame, Size, choose_size
from hardware.recordings import Picture

log = logging.getLogger(__name__)

PATIENCE = 5.0  # Seconds.
SLOW_CALL = 4  # Opening, locking and closing may take this many times as long as a frame may.
MOST_HUNG = 3  # A thread that hangs in a driver cannot be ended, so only so many are left behind.
_BLANK = 8  # Levels of 255. A picture with less contrast is black or burnt out, and may well have no noise.


@dataclass
class _Attempt:
    """One opening of the camera, on a thread of its own."""

    deadline: float
    over: threading.Event = field(default_factory=threading.Event)


class Feed:
    """A camera that is read on a thread of its own, and reopened when it fails or freezes.

    No call here waits for the camera, except `newest`, and `stop` for a moment.

    In seconds: `interval` between frames, `patience` until a camera is hung or frozen, `retry` between openings.
    """

    def __init__(
        self, opener: Callable[[], Camera], *, interval: float = 0.1, patience: float = PATIENCE, retry: float = 2.0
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
        self.latest: Frame | None = None  # None while there is trouble.
        self.trouble: Cause | None = None
        self.locked: bool | None = None  # What the camera answered to lock(); None until it has.
        self.size: Size | None = None  # That was chosen for a live camera,
        self.largest: Size | None = None  # and the largest that it has.
        self._last: Picture | None = None  # A live camera's last preview. It outlasts an opening.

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

    def newest(self, timeout: float) -> Frame | None:
        """A frame that has not been handed out yet, or None if none comes in time."""
        with self._changed:
            self._changed.wait_for(lambda: self._fresh or self._stopped.is_set(), timeout)
            fresh, self._fresh = self._fresh, False
            return self.latest if fresh else None

    def lock(self) -> None:
        """Have the camera settle and hold its exposure, now and whenever it is reopened.

        Frames pause meanwhile. After that, a live camera is exposed anew whenever the light has changed.
        """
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
        live = camera if isinstance(camera, LiveCamera) else None
        if live is not None:
            attempt.deadline += self._patience * SLOW_CALL
            choose_size(live, self.size)
            self.size, self.largest = live.size, live.sizes[0]
        granted = meter = None
        changed_at = time.monotonic()
        while not attempt.over.is_set():
            wish = self._lock_wish
            if wish is not granted:
                attempt.deadline = time.monotonic() + self._patience * SLOW_CALL
                self._grant(camera, wish)
                granted, changed_at = wish, time.monotonic()
                meter = LightMeter(live) if live and wish else None
            began = time.monotonic()
            attempt.deadline = began + self._interval + self._patience
            frame = camera.read()
            repeats = self._repeats(frame)
            changed_at = changed_at if repeats else began
            if began > changed_at + self._patience:
                raise DeviceError(Cause.FROZEN)
            if not (repeats and self.trouble is Cause.FROZEN):
                self._publish(frame, attempt)
            if meter is not None and isinstance(frame, LiveFrame):
                attempt.deadline = time.monotonic() + self._patience * SLOW_CALL
                meter.step(frame.preview, began)
            attempt.over.wait(began + self._interval - time.monotonic())

    def _repeats(self, frame: Frame) -> bool:
        """Whether a live camera's frame is exactly its last. A sensor's noise never is, however still the table."""
        if not isinstance(frame, LiveFrame):
            return False
        last, self._last = self._last, frame.preview
        return last is not None and np.array_equal(last, frame.preview) and bool(np.ptp(last) >= _BLANK)

    def _publish(self, frame: Frame, attempt: _Attempt) -> None:
        with self._changed:
            if not attempt.over.is_set():
                self.latest, self.trouble, self._fresh = frame, None, True
                self._changed.notify_all()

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
