"""A first game with a new box that is being set up, kept so that its owner can leave and come back."""

from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import Struct

from companion.core.game import Header
from companion.core.prompt import Options
from companion.core.serialization import to_plain
from companion.errors import BadInput
from companion.store.boxes import Boxes
from companion.store.documents import Documents
from companion.store.faults import NotSaved
from companion.store.records import ruleset_and_header

_DOCUMENT = "plan"


class PlannedGame(NamedTuple):
    """A game that has not started."""

    header: Header
    options: Options
    seated: bool  # The players are settled, and the box's own steps come next.


class _Stored(Struct, frozen=True):
    header: dict[str, Any]
    options: Options
    seated: bool


class PlannedGames:
    """Holds one at most."""

    def __init__(self, documents: Documents, boxes: Boxes) -> None:
        self._documents, self._boxes = documents, boxes

    def load(self) -> PlannedGame | None:
        """None too where its boxes are gone."""
        stored = self._documents.get(_DOCUMENT, _Stored)
        if stored is None:
            return None
        try:
            header = ruleset_and_header(stored.header)[1]
        except BadInput:
            return None
        return (
            PlannedGame(header, stored.options, stored.seated)
            if set(header.boxes) <= self._boxes.all().keys()
            else None
        )

    def save(self, plan: PlannedGame) -> None:
        """A full disk does not keep anyone from playing."""
        with suppress(NotSaved):
            self._documents.put(_DOCUMENT, _Stored(to_plain(plan.header), plan.options, plan.seated))

    def drop(self, game: str) -> None:
        """If it is for that game."""
        stored = self._documents.get(_DOCUMENT, _Stored)
        if stored is not None and stored.header.get("game") == game:
            with suppress(NotSaved):
                self._documents.delete(_DOCUMENT)
