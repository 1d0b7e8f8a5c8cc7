"""Results go to standard output, and everything else to standard error."""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

PROGRAM = "table-companion"
DONE, REFUSED = 0, 1


@contextmanager
def guarded_streams() -> Iterator[None]:
    """No text is unprintable in here, and a failed write is raised here rather than as Python exits."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        yield
    finally:
        try:
            print(end="", flush=True)
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise


def say(text: str) -> None:
    print(_harmless(text), flush=True)


def say_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def say_record(text: str) -> None:
    """A record is UTF-8, whatever the locale."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    print(text, end="", flush=True)


def complain(text: str) -> None:
    if sys.stderr is not None:  # Or print would fall back on standard output.
        with suppress(OSError):
            print(f"{PROGRAM}: {_harmless(text)}", file=sys.stderr, flush=True)


def _harmless(text: str) -> str:
    """One line, in which a name from a file cannot steer the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
