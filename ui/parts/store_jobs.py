"""The long jobs on the store, such as copying to and from a stick. Each is for a worker thread."""

from pathlib import Path

from calibration.box_file import export_box, import_box
from calibration.recording_folder import write_recording
from companion.core.box import Box
from companion.store import Store
from companion.store.everything import restore_everything, save_everything
from companion.store.loading import Progress
from companion.tracking.recorder import Recording


class StoreJobs:
    """Each opens a connection of its own, since the kiosk's belongs to the screen's thread."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def export_box(self, name: str, file: Path, progress: Progress = float) -> None:
        with self._store.reader() as store:
            export_box(store, name, file, progress)

    def import_box(self, file: Path, progress: Progress = float) -> Box:
        with self._store.writer() as store:
            return import_box(store, file, progress=progress)

    def write_recording(self, recording: Recording, folder: Path, progress: Progress) -> None:
        with self._store.reader() as store:
            write_recording(recording, store, folder, progress)

    def save_everything(self, file: Path, progress: Progress) -> None:
        with self._store.reader() as store:
            save_everything(store, file, progress)

    def before_restoring(self) -> None:
        """On the screen's thread: the games that it has held are about to be replaced."""
        self._store.games.let_go()

    def restore_everything(self, file: Path, progress: Progress) -> None:
        with self._store.writer() as store:
            restore_everything(store, file, progress)

    def empty_bin(self) -> None:
        with self._store.writer() as store:
            store.bin.empty()
