"""Commands: all that a person can ask of the host, as plain values."""

from msgspec import Struct

from companion.core.prompt import Options
from companion.core.seats import Seat

# How long a new prompt takes no answer, in seconds, so that a bounce or a double press cannot answer it.
YES_NO_SETTLE = 0.5
TOUCH_SETTLE = 0.25


class Command(Struct, frozen=True, kw_only=True, tag_field="command", tag=str.lower):
    """One input: who gives it, and which prompt they were looking at. It does nothing once that prompt has gone."""

    seat: Seat | None  # Whose phone it comes from, or whose note it is. None for the table, at the kiosk.
    prompt: int


class Choose(Command, frozen=True):
    """Answers the prompt with one of its buttons or spots."""

    key: str
    text: str = ""  # For a key that takes typed text.


class Undo(Command, frozen=True):
    """Takes back the last human act, with all that followed from it by itself."""


class Redo(Command, frozen=True):
    """Enters again what Undo took back."""


class Correct(Command, frozen=True):
    """Begins to correct a line of the history."""

    at: int


class Note(Command, frozen=True):
    """Sets or removes the seat's private note on a spot of the board."""

    spot: str


class SetOptions(Command, frozen=True):
    """Changes how much the kiosk helps. Only the table may."""

    options: Options
