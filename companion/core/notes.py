"""Private notes: a separate stream for each seat, tied to events by their ids, outside Undo and history."""

from typing import Any, NamedTuple

from companion.core.seats import Seat

START = 0  # Stands for an event's id in a note about how the game began.
ON_EVENT = "event"  # The kind of note that a record keeps in its event's own line.
GUARD = "guard"  # The kind of note that holds the pictures that open a seat's secrets, as "guard:cat,hat,cat".


class NoteKey(NamedTuple):
    """Whose a private note is, and what it is about."""

    owner: Seat
    kind: str
    event: int  # An id.
    target: Seat


Notes = dict[NoteKey, Any]


def guard_of(seat: Seat) -> NoteKey:
    return NoteKey(seat, GUARD, START, seat)
