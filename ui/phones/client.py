"""One device's end of a game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from companion.core.joining import NAME
from companion.core.seats import Seat
from companion.core.views import Explanation
from companion.host.commands import Choose, Note, Undo
from companion.host.host import Host
from companion.host.viewer import Viewer
from ui.phones.link import Tap
from ui.phones.markup import TapAction
from ui.screens.keyboard import SENTENCE, WORD

LANGUAGES = "languages"  # What is open while a language is picked.


@dataclass
class PageState:
    """What one open page remembers between two drawings."""

    language: str
    opened: str | None = None  # What lies over the board: a spot, or the key of a choice that takes text.
    made: int | None = None  # The id of the prompt that this page's last move led to.

    def opening(self, what: str | None) -> TapAction:
        return lambda _tap: setattr(self, "opened", what)


def most_letters(key: str) -> int:
    return WORD if key == NAME else SENTENCE


class PhoneClient:
    """One seat's view, or the table's for a TV, and the commands that the device may send."""

    def __init__(
        self, host: Host, viewer: Viewer, seat: Seat | None, state: PageState, has_phone: Callable[[Seat], bool]
    ) -> None:
        self._host, self._viewer, self._has_phone = host, viewer, has_phone
        self.seat, self.state, self.ruleset, self.view = seat, state, host.ruleset, viewer.table()
        self.secrets: Any = None if seat is None else viewer.seat(seat).secrets
        prompt = self.view.prompt
        self.leads = seat is not None and host.may_answer(seat)
        is_only_asked = f"yes:{seat}" in prompt.keys and self.view.turn not in (None, seat)
        self.acts = self.leads and not is_only_asked  # More is wanted of this seat than Yes or No.
        self.has_own_buttons = f"yes:{seat}" in prompt.keys  # Anyone may have been asked aloud.
        who = prompt.who
        stands_in = self.acts and self.has_own_buttons and who and f"yes:{who}" in prompt.keys and not has_phone(who)
        self.speaks_for = who if stands_in else seat  # Whose Yes or No its own buttons give.

    def choose(self, key: str) -> TapAction | None:
        """What answers the prompt with `key`, if this seat may."""
        if not self._may(key):
            return None
        if key in ("yes", "no") and self.speaks_for != self.seat:
            key = f"{key}:{self.speaks_for}"

        def send(tap: Tap) -> None:
            text = "".join(filter(str.isprintable, tap.text))[: most_letters(key)].strip()
            self.state.opened = None
            self._host.submit(Choose(key, text, seat=self.seat, prompt=tap.prompt))
            if self._host.prompt_id != tap.prompt:
                self.state.made = self._host.prompt_id

        return send

    def _may(self, key: str) -> bool:
        """A player who has a phone says their own Yes or No, and ends their own turn."""
        prompt, is_answer = self.view.prompt, key in ("yes", "no")
        if is_answer and self.has_own_buttons:
            return True
        if self.seat is None or key not in prompt.keys or not self._host.may_answer(self.seat, key):
            return False
        is_anothers = prompt.who is not None and prompt.who != self.seat and self._has_phone(prompt.who)
        is_question = prompt.no is not None and prompt.no.picture == "no"
        return not is_anothers or (self.leads and not (is_answer and is_question))

    @property
    def undo(self) -> TapAction | None:
        """Only for this page's own last move. All else is taken back where the table can see it."""
        if self.state.made != self.view.prompt.id or not self.view.can_undo:
            return None
        return lambda tap: self._host.submit(Undo(seat=self.seat, prompt=tap.prompt))

    def note(self, spot: str) -> TapAction:
        def send(tap: Tap) -> None:
            self.state.opened = None
            self._host.submit(Note(spot, seat=self.seat, prompt=tap.prompt))

        return send

    def would_note(self, spot: str) -> bool | None:
        """Whether `note` would set a note, or else take one back. None if it would do neither."""
        host, note = self._host, self.ruleset.views.note
        touched = note(host.position, host.notes_of(self.seat), spot) if note and self.seat else None
        return None if touched is None else touched[1] is not None

    def explain(self, spot: str) -> Explanation | None:
        return self._viewer.explain(spot)
