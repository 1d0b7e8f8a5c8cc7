"""Who made each act of a game and who held each entry, as they are stored among its options."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from companion.core.journal import CAMERA, TABLE, Journal
from companion.core.seats import Seat

FORMAT = 1
_NOBODY = "-"
_BY_INITIAL: dict[str, str] = {name[0]: name for name in (*Seat, TABLE, CAMERA)}


class _Stored(Struct, frozen=True):
    """A letter for each, since it is written anew with every move."""

    format: int
    acts: str
    holders: str  # Of each act, and last of the draft.


def stored_authors(journal: Journal) -> object:
    holders = (*(act.holder for act in journal.acts), journal.holder)
    authors = "".join((act.author or _NOBODY)[0] for act in journal.acts)
    return _Stored(FORMAT, authors, "".join((holder or _NOBODY)[0] for holder in holders))


def restore_authors(journal: Journal, stored: object) -> None:
    """A game from before they were stored has none, and then only the kiosk can undo its acts."""
    with suppress(msgspec.ValidationError):
        found = msgspec.convert(stored, _Stored)
        if found.format == FORMAT and len(found.acts) == len(found.holders) - 1 == len(journal.acts):
            for act, author, holder in zip(journal.acts, found.acts, found.holders, strict=False):
                act.author, act.holder = _BY_INITIAL.get(author, ""), _BY_INITIAL.get(holder)
            journal.holder = _BY_INITIAL.get(found.holders[-1])
