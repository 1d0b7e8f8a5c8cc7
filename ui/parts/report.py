"""The doctor's report, for whoever is asked to help. It holds no name, game, picture, address or password."""

import os
import platform
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from importlib import metadata
from pathlib import Path

from calibration.teaching.stick_files import free_file
from companion.errors import BadInput
from companion.files import write_whole
from companion.words import _
from ui.parts.doctor import Finding
from ui.parts.log import public_log, without_paths

FORMAT = 1
MODEL = Path("/proc/device-tree/model")
_PACKAGES = (
    "table-companion",
    "kivy",
    "numpy",
    "opencv-python-headless",
    "onnxruntime",
    "gpiozero",
    "lgpio",
    "picamera2",
)


def write_report(folder: Path, data: Path, findings: Iterable[Finding]) -> Path:
    """As a new file in that folder."""
    lines = [f"Table Companion report, format {FORMAT}", "", *_machine(), "", *map(_public, findings), "", "Log:"]
    file = free_file(folder, f"Table Companion report {date.today()}", ".txt")
    try:
        write_whole(file, "\n".join([*lines, *public_log(data), ""]).encode(errors="replace"))
    except OSError as error:
        raise BadInput(_("Nothing can be saved in {folder}: {reason}.", folder=folder, reason=error.strerror)) from None
    return file


def _public(finding: Finding) -> str:
    """Without the details that name the data folder or quote the settings."""
    heading = f"{'ok' if finding.ok else 'MEND':<6}{finding.part}"
    is_private = finding.part in ("disk", "settings") or (finding.part == "camera" and not finding.ok)
    return heading if is_private else f"{heading}: {without_paths(finding.detail)}"


def _machine() -> list[str]:
    lines = [f"{platform.system()} {platform.release()} on {platform.machine()}, Python {platform.python_version()}"]
    with suppress(OSError):
        lines.append(MODEL.read_text(errors="replace").strip("\0"))
    with suppress(OSError, KeyError):
        lines.append(platform.freedesktop_os_release()["PRETTY_NAME"])
    with suppress(OSError, ValueError):
        lines.append(f"{os.sysconf('SC_PHYS_PAGES') * os.sysconf('SC_PAGE_SIZE') // 2**20} MB of memory")
    for package in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            lines.append(f"{package} {metadata.version(package)}")
    return lines
