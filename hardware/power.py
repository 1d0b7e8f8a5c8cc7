"""Shutting down, and dimming the screen."""

import contextlib
import os
import subprocess
from pathlib import Path

from hardware.errors import Cause, DeviceError

BACKLIGHTS = Path("/sys/class/backlight")
DIMMED = 0.08  # Of full brightness: dark, but plainly still on.
LOGIND = ("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")


def is_appliance() -> bool:
    """Whether the installed service runs us. Anywhere else, the computer is somebody's own to switch off."""
    return os.environ.get("TABLE_COMPANION_APPLIANCE") == "1"


def can_shut_down() -> bool:
    return is_appliance() and _ask_logind("CanPowerOff") == 's "yes"'


def shut_down() -> None:
    """systemd then stops the kiosk with SIGTERM."""
    if not is_appliance() or _ask_logind("PowerOff", "b", "false") is None:  # false: ask for no password.
        raise DeviceError(Cause.NO_SHUTDOWN)


def _ask_logind(*call: str) -> str | None:
    try:
        done = subprocess.run(["busctl", "call", *LOGIND, *call], capture_output=True, text=True, timeout=5, check=True)
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.strip()


class Backlight:
    """The screen's backlight. Does nothing on a screen with no backlight that we may set, such as one on HDMI."""

    def __init__(self, backlights: Path = BACKLIGHTS) -> None:
        self._levels: dict[Path, tuple[int, int]] = {}
        for file in backlights.glob("*/brightness"):
            with contextlib.suppress(OSError, ValueError):
                full, found = int(file.with_name("max_brightness").read_text()), int(file.read_text())
                low = max(1, round(full * DIMMED))
                self._levels[file] = (low, found if found > low else full)
        self.dim(False)  # The last run may have ended in the dark.

    def dim(self, dimmed: bool) -> None:
        for file, (low, usual) in self._levels.items():
            with contextlib.suppress(OSError):
                file.write_text(str(low if dimmed else usual))
