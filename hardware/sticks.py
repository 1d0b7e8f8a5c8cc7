"""USB sticks, on which box files travel."""

import os
import re
from pathlib import Path

MOUNTS = Path("/proc/self/mounts")
# The kiosk's own service mounts at /media/usb-sda1, and desktops at /media/USER/NAME or /run/media/USER/NAME.
PLACES = (Path("/media"), Path("/run/media"))
_DISCS = (b"iso9660", b"udf")


def sticks(mounts: Path = MOUNTS, places: tuple[Path, ...] = PLACES) -> list[Path]:
    """The folders of the mounted sticks. A folder that a stick has left behind is none."""
    try:
        lines = mounts.read_bytes().splitlines()
    except OSError:
        return []
    found = set()
    for device, place, system, *_rest in (fields for line in lines if len(fields := line.split(b" ")) >= 3):
        folder = Path(os.fsdecode(re.sub(rb"\\([0-3][0-7]{2})", lambda code: bytes([int(code[1], 8)]), place)))
        is_stick = device.startswith(b"/dev/") and system not in _DISCS and not set(places).isdisjoint(folder.parents)
        if is_stick and os.access(folder, os.R_OK | os.X_OK):
            found.add(folder)
    return sorted(found)
