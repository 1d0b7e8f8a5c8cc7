"""What the host tells its listeners."""

from enum import Enum, auto


class Change(Enum):
    """What has happened to a game."""

    ENTERED = auto()
    SEEN = auto()  # Entered by the camera.
    HELD = auto()  # What the screen says of things that wait, or that differ, has changed.
    ASKED = auto()  # A question about the table has come, changed or gone.
    REFUSED = auto()
    UNDONE = auto()
    NOTED = auto()  # Private: nothing that others see or hear may follow from it.

    @property
    def moves_the_game(self) -> bool:
        return self in (Change.ENTERED, Change.SEEN, Change.UNDONE)
