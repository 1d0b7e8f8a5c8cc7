"""Which data folder a command means."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from companion.errors import BadInput
from companion.words import _
from ui.cli.output import PROGRAM

# As `systemd/install` makes them. The data outlast an uninstalling, and the unit does not.
INSTALLED_UNIT, INSTALLED_DATA = Path(f"/etc/systemd/system/{PROGRAM}.service"), Path(f"/var/lib/{PROGRAM}")


@contextmanager
def data_folder(call: Namespace) -> Iterator[Path]:
    """The one that is named, or else the installed kiosk's, or else the user's own."""
    folder: Path = call.data or user_data_path(PROGRAM, appauthor=False)
    if call.data is None and _is_about_stored_data(call) and INSTALLED_UNIT.exists():
        folder = INSTALLED_DATA
        if not os.access(folder, os.R_OK | os.X_OK):
            message = _(
                "The installed kiosk’s data are in {folder}, which this user may not open. "
                "Use sudo, or name another folder with --data.",
                folder=folder,
            )
            raise BadInput(message)
    try:
        yield folder
    finally:
        if os.geteuid() == 0 and os.path.realpath(folder) == os.path.realpath(INSTALLED_DATA):
            _hand_back(folder)


def _is_about_stored_data(call: Namespace) -> bool:
    if call.command in ("cards", "measure", "watch"):
        return bool(call.box or getattr(call, "record", None))
    return call.command not in (None, "replay", "die")


def _hand_back(folder: Path) -> None:
    """The kiosk could not write what root has made."""
    with suppress(OSError):
        owner = folder.stat()
        for _path, folders, files, descriptor in os.fwalk(folder):
            for name in (*folders, *files):
                with suppress(FileNotFoundError):
                    os.chown(name, owner.st_uid, owner.st_gid, dir_fd=descriptor, follow_symlinks=False)
