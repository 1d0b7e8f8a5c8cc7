"""The thread that reads the camera's frames. It reaches neither the host nor the store."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from companion.core.reconciler import ReferenceFaces
from companion.core.snapshots import Snapshots
from companion.tracking.motion import MotionDetector
from companion.tracking.readers import Readers
from companion.tracking.recorder import Recorder
from companion.tracking.streams import Frame
from companion.tracking.table_tracker import TableTracker

log = logging.getLogger(__name__)

_FRAME_WAIT = 0.25  # Seconds, and so the longest that stopping takes.
_MOST_FAILURES = 3  # One torn frame is no reason to alarm the table.


@dataclass(frozen=True, slots=True)
class ReadingJob:
    """The tracker, the faces and the receiver for one game. It is replaced as a whole, so it needs no lock."""

    tracker: TableTracker
    faces: ReferenceFaces
    deliver: Callable[[Snapshots], None]  # Called on this thread after each frame. A new one means a new game.


class ReadingLoop:
    """Takes each new frame to the job's tracker. With no job it only notes motion."""

    def __init__(
        self,
        frames: Callable[[float], Frame | None],
        readers: Readers,
        clock: Callable[[], float],
        recorder: Recorder | None = None,
    ) -> None:
        self._frames, self._readers, self._clock, self._recorder = frames, readers, clock, recorder
        self._motion = MotionDetector()
        self._delivering: object = None
        self._missed = False  # Something moved while there was no job.
        self._failures = 0
        self._stopped = threading.Event()
        self._thread: threading.Thread | None = None
        self.job: ReadingJob | None = None
        self.last_motion = clock()
        self.lost = False  # The camera has moved, and the table was not found again.

    @property
    def failing(self) -> bool:
        """Whether reading raises again and again, so that nothing on the table is seen."""
        return self._failures >= _MOST_FAILURES

    def start(self) -> None:
        if self._thread is None:
            self._stopped.clear()
            self._thread = threading.Thread(target=self._run, name="reading", daemon=True)
            self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        if self._thread is not None:
            self._thread.join()
            self._thread = None

    def step(self, frame: Frame) -> None:
        """Takes in one frame. The same object as the last is a held picture, unless it can be drawn on."""
        job = self.job
        if isinstance(frame, np.ndarray) and frame.flags.writeable:
            frame = frame.view()
        try:
            self._read(frame, job, self._clock())
        except Exception:
            self._failures += 1
            raise
        # Most frames need no reading, and say nothing of whether the readers work again.
        if job is None or not job.tracker.unread:
            self._failures = 0

    def _read(self, frame: Frame, job: ReadingJob | None, now: float) -> None:
        small, motion = self._motion.step(frame, now)
        if motion is not None:
            self.last_motion = now
        if job is None:
            self._missed |= motion is not None
            return
        if job.deliver is not self._delivering:
            self._delivering = job.deliver
            job.tracker.begin(now)
        if self._readers.learn(job.faces):
            job.tracker.read_again(now)
        if self._missed:
            self._missed, motion = False, np.ones(small.shape[:2], np.uint8)
        if self._recorder is not None and self._recorder.on:  # First, in case it is this frame that cannot be read.
            self._recorder.add(frame, motion is not None, job.tracker.warp, now)
        job.tracker.step(frame, small, motion, now)
        self.lost = job.tracker.lost(now)
        if job.tracker.piles_are_fresh:
            job.deliver(job.tracker.snapshots)

    def _run(self) -> None:
        logged = ""
        while not self._stopped.is_set():
            try:
                if (frame := self._frames(_FRAME_WAIT)) is None:
                    self._stopped.wait(0.02)  # A feed that has stopped answers at once.
                else:
                    self.step(frame)
            except Exception as error:  # The game goes on by touch, and the next frame may be fine.
                if repr(error) != logged:
                    log.exception("A frame could not be read")
                logged = repr(error)
                self._stopped.wait(0.1)
