"""The bridge between the reading thread and the host's thread."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.core.box import Box
from companion.core.card_print import Printing
from companion.core.reconciler import ReferenceFaces
from companion.core.snapshots import Snapshots
from companion.core.table import Layout, TableSpec
from companion.host.backs import BackLessons
from companion.host.follower import Follower
from companion.host.host import Host
from companion.store import Store
from companion.tracking.readers import DemoFaces, Readers
from companion.tracking.reading_loop import ReadingJob, ReadingLoop
from companion.tracking.recorder import Recorder
from companion.tracking.streams import Frame
from companion.tracking.table_tracker import TableTracker


class Watcher:
    """Has the camera follow a game: it gives the reading loop its job, and takes the snapshots to the reconciler.

    All of it runs on the host's thread, to which `post` hands a function from any other. `sift` gets all
    snapshots first, and says what of them the game is to see.
    """

    def __init__(
        self,
        frames: Callable[[float], Frame | None],
        store: Store,
        post: Callable[[Callable[[], None]], None],
        clock: Callable[[], float] = time.monotonic,
        *,
        demo_faces: DemoFaces | None = None,
        recorder: Recorder | None = None,
        sift: Callable[[Snapshots], Snapshots] = lambda snapshots: snapshots,
    ) -> None:
        self._store, self._post, self._clock, self._sift = store, post, clock, sift
        self._recorder = recorder or Recorder()
        self._readers = Readers(demo_faces)
        self.loop = ReadingLoop(frames, self._readers, clock, self._recorder)
        self._follower: Follower | None = None
        self._job: ReadingJob | None = None  # Kept while paused.
        self._setting: object = None  # What the job's tracker was made for.
        self._faces_at: int | None = None  # How often the boxes had changed when the job's faces were made.
        self._backs: BackLessons | None = None
        self._snapshots: Snapshots = {}
        self._told: Snapshots | None = None

    def watch(self, host: Host | None, layout: Layout | None = None) -> None:
        """Follows this game, in the stored layout unless one is given. None pauses."""
        if host is None:
            self.loop.job = None
            return
        ruleset, job, follower = host.ruleset, self._job, self._follower
        calibrated = None if layout else self._store.layouts.thumbnail(ruleset.id)
        layout = layout or self._store.layouts.load(ruleset.id)
        setting = (ruleset.id, layout, None if calibrated is None else calibrated.tobytes())
        if job is None or setting != self._setting:
            tracker = TableTracker(layout, calibrated, ruleset.table.die, self._readers)
            self._setting, self._snapshots, self.loop.lost = setting, {}, False
        else:
            tracker = job.tracker
        if job is None or follower is None or follower.host is not host or job.tracker is not tracker:
            self._let_go()
            self._recorder.begin(layout)
            follower = self._follower = Follower(host, layout, self._snapshots)
            self._backs = BackLessons(host)
            job = ReadingJob(tracker, ReferenceFaces(), partial(self._deliver, follower))
        self._told = None
        self._job = self.loop.job = self._with_faces(job, follower)

    def close(self) -> None:
        """Stops reading."""
        self.loop.stop()
        self.loop.job = None
        self._let_go()

    def _let_go(self) -> None:
        self._follower = self._faces_at = self._backs = None

    def _deliver(self, follower: Follower, snapshots: Snapshots) -> None:
        """The one method that the reading thread calls."""
        self._post(partial(self._tell, follower, snapshots))

    def _tell(self, follower: Follower, snapshots: Snapshots) -> None:
        job, now = self.loop.job, self._clock()
        if job is None or follower is not self._follower:
            return
        snapshots = self._sift(snapshots)
        if snapshots != self._told or now >= follower.due or self._faces_at != self._store.boxes.changes:
            self._snapshots = self._told = snapshots
            if self._backs is not None:
                self._backs.learn(snapshots)
            follower.update(snapshots, now)
            if self.loop.job is job:
                self._job = self.loop.job = self._with_faces(job, follower)
        if self._recorder.on:
            self._recorder.note(follower.host.journal.record(), now)

    def _with_faces(self, job: ReadingJob, follower: Follower) -> ReadingJob:
        if self._faces_at == (progress := self._store.boxes.changes):
            return job
        host = follower.host
        faces = reference_faces(self._store, host.position.boxes_in_play, host.ruleset.table)
        secret = frozenset(host.ruleset.table.secret_faces(host.game.header))
        faces = replace(faces, secret=secret)
        self._faces_at = progress
        return replace(job, faces=faces)


def reference_faces(store: Store, boxes: Sequence[Box], table: TableSpec | None) -> ReferenceFaces:
    """What the card reader should know of these boxes, on the table of their game if that is known."""
    taught = [(box.name, one) for box in boxes for one in store.boxes.pictures(box.name)]
    figures = tuple((name, one.data) for name, one in taught if table and one.label == table.figure_photo)
    pictures = tuple((name, one.label, one.data) for name, one in taught if one.is_face)
    printing = Printing.of(table.printing if table else None, boxes)
    return ReferenceFaces(tuple(box for box in boxes if box.demo), pictures, printing=printing, figures=figures)
