"""A tracker in front of pictures that a test puts together, at a camera's ten frames a second."""

from collections.abc import Callable

from companion.core.reconciler import ReferenceFaces
from companion.core.snapshots import Snapshots, TrackedDie, ZoneSnapshot
from companion.core.table import ONE_SPOT, Layout
from companion.tracking.readers import Readers
from companion.tracking.reading_loop import ReadingJob, ReadingLoop
from companion.tracking.table_tracker import TableTracker
from companion.vision.readings import Picture


class FilmedTable:
    def __init__(
        self, readers: Readers, layout: Layout = ONE_SPOT, faces: ReferenceFaces | None = None, die: bool = True
    ) -> None:
        self.now = 0.0
        self.snapshots: Snapshots = {}
        self._rolls: dict[int, TrackedDie] = {}
        self._loop = ReadingLoop(lambda _wait: None, readers, lambda: self.now)
        self._loop.job = ReadingJob(TableTracker(layout, None, die, readers), faces or ReferenceFaces(), self._seen)

    @property
    def zone(self) -> ZoneSnapshot:
        """The first."""
        return next(iter(self.snapshots.values()))

    @property
    def rolls(self) -> list[tuple[int, bool]]:
        """Each roll's pips, and whether it was sure."""
        return [(die.pips, die.sure) for die in self._rolls.values() if not die.stale]

    def show(self, seconds: float, frame: Callable[[], Picture]) -> None:
        for _frame in range(round(10 * seconds)):
            self.now = round(self.now + 0.1, 1)
            self._loop.step(frame())

    def _seen(self, snapshots: Snapshots) -> None:
        self.snapshots = snapshots
        self._rolls |= {zone.die.id: zone.die for zone in snapshots.values() if zone.die}
