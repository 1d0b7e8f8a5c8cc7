"""The line between one device and the kiosk, and what is said on it."""

import hashlib
import re
from collections import deque
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from companion.settings.schema import LANGUAGES
from companion.words import current_language

_SAME = {"no": "nb", "nn": "nb"}
_MOST_PICTURES = 600  # Several pages' worth: a browser may still be fetching those of the page before.


class Role(StrEnum):
    """What a device comes for. Each role has its own address and its own keys."""

    SEAT = "seat"
    TV = "tv"
    BOXES = "boxes"

    @property
    def path(self) -> str:
        return "/" if self is Role.SEAT else f"/{self}"

    def hashed(self, key: str) -> str:
        """All that the kiosk keeps of a key. Keys are random, so no slow hash is needed."""
        return hashlib.sha256(f"{self}:{key}".encode(errors="replace")).hexdigest()


def with_port(host: str, port: int) -> str:
    """As a browser writes it."""
    return (f"[{host}]" if ":" in host else host) + ("" if port == 80 else f":{port}")


def language_from(liked: str) -> str:
    """The first that we speak of a browser's list, such as "de,sv-SE,en", or else the kiosk's."""
    codes = (re.split("[-;]", tag.strip())[0].lower() for tag in liked.split(","))
    return next((ours for code in codes if (ours := _SAME.get(code, code)) in LANGUAGES), current_language())


class Tap(Struct, frozen=True, forbid_unknown_fields=True):
    """A finger on a button of the page."""

    key: str
    prompt: int  # The id of the prompt that the page showed when the finger came down.
    text: str = ""
    again: bool = False  # It came down where the one before did.


class Sized(NamedTuple):
    """A picture, and the side of the square that it is drawn to fit, in pixels."""

    picture: object
    side: int


class Link:
    """One device's line. The server's thread adds taps and sends pages; the screen's takes taps and shows pages."""

    def __init__(self, role: Role, key: str, former: str, language: str, wake: Callable[[], object]) -> None:
        """`former` is the dead key that it came with, if any. `wake` tells the server's thread of a new page."""
        self.role, self.key, self.former, self.language, self._wake = role, key, former, language, wake
        self.taps: deque[Tap] = deque()
        self.page = b""  # Only the newest is kept, so a slow phone skips pages and holds up nobody.
        self.pictures: Mapping[str, Sized] = {}  # By id. The device may fetch no others.

    def show(self, page: bytes, pictures: Mapping[str, Sized]) -> None:
        """Nothing is sent for a page that is as it was."""
        if page != self.page:
            self.pictures = {**self.pictures, **pictures} if len(self.pictures) < _MOST_PICTURES else pictures
            self.page = page
            self._wake()
