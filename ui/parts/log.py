"""The kiosk's log, in the data folder. A Pi's journal is kept in memory, so it is gone once the power is."""

import faulthandler
import logging
import os
import re
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from companion.errors import BadInput

log = logging.getLogger(__name__)

LOG_FILE = "kiosk.log"
CRASH_FILE = "crash.log"  # Where each thread stood when the process was struck down. The next start logs it.
_MOST_BYTES = 500_000
_FORMAT = "%(asctime)s %(levelname)s %(name)s:%(lineno)d: %(message)s"

_ENTRY = re.compile(r"(\d{4}-\d\d-\d\d [\d:,]+ [A-Z]+ ([\w.]+)(?::\d+)?): (.*)")
_FRAME = re.compile(r' +File "(?:.*/)?([\w.-]+/[\w.-]+|<[\w .]+>)", (line \d+,? in [\w<>.]+)')
_ERROR = re.compile(r"([\w.]+(?:Error|Exception|BadInput|\.error))(?::.*)?")
_HEADING = re.compile(
    r"Traceback \(most recent call last\):|Fatal Python error: [A-Za-z ]+|(Current t|T)hread 0x[\da-f]+ .*first\):"
)
_PATH = re.compile(r"(?<![\w/])/(?!dev/|sys/|proc/).*")
_OF_DEVICES = ("hardware.gpio", "companion.store.backups", "companion.store.spare", __name__)  # They name no one.


class _Handler(RotatingFileHandler):
    """What ends the program is synced at once, since the plug is often pulled next."""

    def emit(self, record: logging.LogRecord) -> None:
        super().emit(record)
        if record.levelno >= logging.CRITICAL and self.stream:
            with suppress(OSError):
                os.fsync(self.stream.fileno())


@contextmanager
def logging_to(data: Path) -> Iterator[None]:
    """Warnings, any thread's uncaught error, and a crash or the watchdog's blow all end up in the log."""
    logging.raiseExceptions = False  # A full disk is reported on the screen.
    handler: logging.Handler = logging.StreamHandler()
    with suppress(OSError):
        handler = _Handler(data / LOG_FILE, maxBytes=_MOST_BYTES, backupCount=1, encoding="utf-8", errors="replace")
    handler.setLevel(logging.WARNING)
    logging.basicConfig(handlers=[handler], format=_FORMAT)
    threading.excepthook = lambda fault: log.critical("A thread ended", exc_info=fault.exc_value)
    with ExitStack() as undo:
        with suppress(OSError):
            if crash := _text(data / CRASH_FILE):
                log.critical("The last run crashed\n%s", crash)
            descriptor = os.open(data / CRASH_FILE, os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_SYNC, 0o644)
            undo.callback(os.close, descriptor)
            faulthandler.enable(descriptor)
            undo.callback(faulthandler.disable)
        try:
            yield
        except Exception as error:
            log.critical("The kiosk ended", exc_info=not isinstance(error, BadInput))
            raise


def public_log(data: Path) -> list[str]:
    """When and where in the code each thing went wrong. Messages are left out, as they may be private."""
    lines = []
    for name in (f"{LOG_FILE}.1", LOG_FILE, CRASH_FILE):
        for line in _text(data / name).splitlines():
            if entry := _ENTRY.fullmatch(line):
                lines.append(f"{entry[1]}: {without_paths(entry[3])}" if entry[2] in _OF_DEVICES else entry[1])
            elif frame := _FRAME.fullmatch(line):
                lines.append(f"  {frame[1]}, {frame[2]}")
            elif error := _ERROR.fullmatch(line):
                lines.append(error[1])
            elif _HEADING.fullmatch(line):
                lines.append(line)
    return lines


def without_paths(text: str) -> str:
    """Cut at the first path that is not a device's. Where it ends cannot be told, as it may hold spaces."""
    return _PATH.sub("…", text)


def _text(file: Path) -> str:
    try:
        with file.open("rb") as opened:
            return opened.read(2 * _MOST_BYTES).decode(errors="replace").strip("\0\n")
    except OSError:
        return ""
