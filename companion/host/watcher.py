"""Watches the table on a thread of its own, and tells the host what happens there."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from companion.core.snapshots import BACK, ZoneSnapshot
from companion.games.magicians.rules import Magicians
from companion.host.follower import Follower
from companion.host.host import Host
from companion.store import Store
from companion.tracking.readers import DemoFaces, Readers, ReferenceFaces
from companion.tracking.table_tracker import MotionDetector, TableTracker
from companion.tracking.zones import Layout, Zone, load_layout, load_thumbnail
from companion.vision.pictures import encode
from companion.vision.readings import Picture

log = logging.getLogger(__name__)

_FRAME_WAIT = 0.25


@dataclass(frozen=True, slots=True)
class _Job:
    """What the UI thread hands to the camera's thread. It is replaced as a whole, so neither needs a lock."""

    follower: Follower
    tracker: TableTracker
    faces: ReferenceFaces
    lessons: tuple[int, int] = (-1, 0)  # How far the boxes and the backs had come.


class Watcher:
    """`post` runs a function on the UI thread, which alone touches the host and the store."""

    def __init__(
        self,
        frames: Callable[[float], Picture | None],
        store: Store,
        post: Callable[[Callable[[], None]], None],
        clock: Callable[[], float] = time.monotonic,
        *,
        demo_faces: DemoFaces | None = None,
    ) -> None:
        self._frames, self._store, self._post, self._clock = frames, store, post, clock
        self._readers, self._motion = Readers(demo_faces), MotionDetector()
        self._job: _Job | None = None
        self._following: Follower | None = None
        self._setting: object = None
        self._paused = True
        self._missed = False  # Something moved while no game was being watched.
        self._posted: tuple[Follower, dict[Zone, ZoneSnapshot]] | None = None
        self._snapshots: Mapping[Zone, ZoneSnapshot] = {}
        self._stopped = threading.Event()
        self._thread: threading.Thread | None = None
        self.last_motion = clock()
        self.lost = False

    def start(self) -> None:
        if self._thread is None:
            self._stopped.clear()
            self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)
            self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        if self._thread is not None:
            self._thread.join()
            self._thread = None

    def watch(self, host: Host | None, layout: Layout | None = None) -> None:
        """Follow this game, in the stored layout unless one is given. None pauses."""
        if host is None:
            self._paused = True
            return
        game_id, job = host.journal.ruleset.id, self._job
        calibrated = None if layout else load_thumbnail(self._store, game_id)
        layout = layout or load_layout(self._store, game_id)
        setting = (game_id, layout, None if calibrated is None else calibrated.tobytes())
        if job is None or setting != self._setting:
            tracker = TableTracker(layout, calibrated, isinstance(host.game, Magicians), self._readers)
            self._setting, self._snapshots, self.lost = setting, {}, False
        else:
            tracker = job.tracker
        if job is None or job.follower.host is not host or job.tracker is not tracker:
            if job is not None:
                job.follower.close()
            job = _Job(Follower(host, layout, self._snapshots), tracker, ReferenceFaces())
        self._job, self._posted = self._taught(job), None
        self._paused = False

    def step(self, frame: Picture) -> None:
        """Take in one frame."""
        now, job = self._clock(), self._job
        small, motion = self._motion.step(frame, now)
        if motion is not None:
            self.last_motion = now
        if job is None or self._paused:
            self._missed |= motion is not None
            return
        if job.follower is not self._following:
            self._following = job.follower
            job.tracker.begin(now)
        if self._readers.learn(job.faces):
            job.tracker.read_again(now)
        if self._missed:
            self._missed, motion = False, np.ones(small.shape[:2], np.uint8)
        job.tracker.step(frame, small, motion, now)
        self.lost = job.tracker.lost(now)
        if not job.tracker.piles_are_fresh:
            return
        snapshots = job.tracker.snapshots
        if (job.follower, snapshots) != self._posted or now >= job.follower.due or job.lessons != self._lessons(job):
            self._posted = job.follower, snapshots
            self._post(partial(self._tell, job.follower, snapshots))

    def _run(self) -> None:
        failure = ""
        while not self._stopped.is_set():
            try:
                if (frame := self._frames(_FRAME_WAIT)) is None:
                    self._stopped.wait(0.02)  # A feed that has stopped answers at once.
                else:
                    self.step(frame)
            except Exception as error:  # The game goes on by touch, and the next frame may be fine.
                if repr(error) != failure:
                    log.exception("A frame could not be read")
                failure = repr(error)
                self._stopped.wait(0.1)

    def _tell(self, follower: Follower, snapshots: Mapping[Zone, ZoneSnapshot]) -> None:
        job = self._job
        if job is not None and job.follower is follower and not self._paused:
            self._snapshots = snapshots
            follower.update(snapshots, self._clock())
            if self._job is job:
                self._job = self._taught(job)

    def _lessons(self, job: _Job) -> tuple[int, int]:
        return self._store.boxes.changes, len(job.follower.backs)

    def _taught(self, job: _Job) -> _Job:
        if job.lessons == self._lessons(job):
            return job
        game, boxes = job.follower.host.game, job.follower.host.position.boxes_in_play
        taught = ((box.name, one) for box in boxes for one in self._store.boxes.pictures(box.name))
        pictures = [(name, one.label, one.data) for name, one in taught if one.is_face]
        pictures += [("", BACK, encode(face)) for face in job.follower.backs]
        secret = frozenset(game.header.magicians if isinstance(game, Magicians) else ())
        faces = ReferenceFaces(tuple(box for box in boxes if box.demo), tuple(pictures), secret)
        job.follower.taught(faces)
        return replace(job, faces=faces, lessons=self._lessons(job))
