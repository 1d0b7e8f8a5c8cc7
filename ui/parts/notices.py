"""What is wrong, as the table is told it."""

from collections.abc import Callable
from typing import NamedTuple

from companion.words import _


class Trouble(NamedTuple):
    """Something that is wrong: a word or two for the chip, and the whole story."""

    short: str
    long: str


class Notices:
    """Gathers the troubles that last, and the messages that are shown until someone has read them."""

    def __init__(self) -> None:
        self.sources: list[Callable[[], Trouble | None]] = []  # The worst first.
        self.reminders: list[Callable[[], Trouble | None]] = []  # Shown while nothing is wrong or unread.
        self._messages: list[str] = []
        self._last: list[Trouble] = []

    def add(self, message: str) -> None:
        if message not in self._messages:
            self._messages.append(message)

    def dismiss(self) -> None:
        """The table has read the messages."""
        self._messages.clear()

    @property
    def troubles(self) -> list[Trouble]:
        lasting = [trouble for source in self.sources if (trouble := source())]
        reminders = [reminder for source in self.reminders if (reminder := source())]
        return lasting + [Trouble(_("Read this"), message) for message in self._messages] + reminders

    def changed(self) -> bool:
        """Since the last call."""
        last, self._last = self._last, self.troubles
        return last != self._last
