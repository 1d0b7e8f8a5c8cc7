"""One device's end of a game."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from companion.core.late_join import NAME
from companion.core.seats import Seat
from companion.core.views import Explanation, LineView
from companion.host.authority import Rights
from companion.host.commands import Choose, Note, Undo
from companion.host.host import Host
from companion.host.viewer import Viewer
from ui.phones.link import Tap
from ui.phones.markup import TapAction
from ui.screens.keyboard import SENTENCE, WORD

LANGUAGES = "languages"  # What is open while a language is picked.

_JOINING = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")  # Joiners, and the tags of a region's flag.
_MARKS = "[\u0300-\u036f\u200c\u20e3\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"  # Accents, skin tones.
_LETTER = re.compile(f"[\U0001f1e6-\U0001f1ff]{{2}}|.{_MARKS}(?:\u200d.{_MARKS})*")  # Two regional letters are a flag.


class Guard(NamedTuple):
    """The pictures of a game's guards, by their names in the note, and how many make one."""

    pictures: Mapping[str, tuple[str, str]]  # Each with its icon, and its word before translation.
    length: int


@dataclass
class PageState:
    """What one open page remembers between two drawings."""

    language: str
    opened: str | None = None  # What lies over the board: a spot, or the key of a choice that takes text.
    guard: list[str] | None = None  # The pictures touched so far, while a guard is asked for.
    mistaken: bool = False  # The last three were wrong.

    def opening(self, what: str | None) -> TapAction:
        return lambda _tap: setattr(self, "opened", what)


def most_letters(key: str) -> int:
    return WORD if key == NAME else SENTENCE


def typed(text: str, most: int) -> str:
    """So many letters of it that can be shown. An emoji is one letter, however many signs are joined to make it."""
    signs = "".join(sign for sign in text if sign.isprintable() or _JOINING.match(sign))
    return "".join(_LETTER.findall(signs.strip())[:most]).strip()


class PhoneClient:
    """One seat's view, or the table's for a TV, and the commands that the host lets it send."""

    def __init__(self, host: Host, viewer: Viewer, seat: Seat | None, state: PageState) -> None:
        self._host, self._viewer = host, viewer
        self.seat, self.state, self.ruleset, self.view = seat, state, host.ruleset, viewer.table()
        own = None if seat is None else viewer.seat(seat)
        self.secrets: Any = own and own.secrets
        self.rights = own.rights if own else Rights()

    def choose(self, key: str) -> TapAction | None:
        """What answers the prompt with `key`, if this seat may."""

        def send(tap: Tap) -> None:
            if self._host.submit(Choose(key, typed(tap.text, most_letters(key)), seat=self.seat, prompt=tap.prompt)):
                self.state.opened = None

        return send if key in self.rights.keys else None

    @property
    def undo(self) -> TapAction | None:
        if not self.rights.can_undo:
            return None
        return lambda tap: self._host.submit(Undo(seat=self.seat, prompt=tap.prompt))

    def note(self, spot: str) -> TapAction:
        """It counts whatever the others have begun since the finger came down."""

        def send(_tap: Tap) -> None:
            self.state.opened = None
            self._host.submit(Note(spot, seat=self.seat, prompt=self._host.prompt_id))

        return send

    def last_lines(self, most: int) -> list[LineView]:
        """Of the history, the newest first."""
        return self._viewer.lines(self._viewer.history()[-most:])[::-1]

    def would_note(self, spot: str) -> bool | None:
        """Whether `note` would set a note, or else take one back. None if it would do neither."""
        host, note = self._host, self.ruleset.views.note
        touched = note(host.position, host.notes_of(self.seat), spot) if note and self.seat else None
        return None if touched is None else touched[1] is not None

    def explain(self, spot: str) -> Explanation | None:
        return self._viewer.explain(spot)
