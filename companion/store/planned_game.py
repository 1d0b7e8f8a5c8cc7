"""A first game with a new box that is being set up, kept so that its owner can leave and come back."""

from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import Struct

from companion.core.game import Header
from companion.core.prompt import Options
from companion.core.serialization import to_plain
from companion.errors import BadInput
from companion.store import NotSaved, Store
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


def load_plan(store: Store) -> PlannedGame | None:
    """None too where its boxes are gone."""
    stored = store.documents.get(_DOCUMENT, _Stored)
    if stored is None:
        return None
    try:
        header = ruleset_and_header(stored.header)[1]
    except BadInput:
        return None
    return PlannedGame(header, stored.options, stored.seated) if set(header.boxes) <= store.boxes.all().keys() else None


def save_plan(store: Store, plan: PlannedGame) -> None:
    """A full disk does not keep anyone from playing."""
    with suppress(NotSaved):
        store.documents.put(_DOCUMENT, _Stored(to_plain(plan.header), plan.options, plan.seated))


def drop_plan(store: Store, game: str) -> None:
    """If it is for that game."""
    stored = store.documents.get(_DOCUMENT, _Stored)
    if stored is not None and stored.header.get("game") == game:
        with suppress(NotSaved):
            store.documents.delete(_DOCUMENT)
