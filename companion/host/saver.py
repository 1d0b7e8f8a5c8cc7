"""Keeps a game on the disk."""

from companion.core.journal import Journal
from companion.store import Store
from companion.store.faults import NotSaved


class Saver:
    """Stores a journal. If the disk refuses, `unsaved` says why and the game goes on."""

    def __init__(self, store: Store, journal: Journal) -> None:
        self._store, self._journal, self._stored_inbox = store, journal, journal.inbox
        self.unsaved: str | None = None

    def save(self) -> None:
        self._stored_inbox = self._journal.inbox
        try:
            self._store.games.save(self._journal)
            self.unsaved = None
        except NotSaved as error:
            self.unsaved = str(error)

    def save_inbox(self) -> None:
        """Only if it has changed."""
        if self._journal.inbox != self._stored_inbox:
            self.save()
