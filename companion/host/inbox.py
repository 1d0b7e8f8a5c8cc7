"""The one place for what the camera has seen and the game cannot take yet."""

from collections import deque

from companion.core.sightings import Rolled, Sighting

_MOST = 64  # More cards than a table shows while one prompt is open. It bounds the memory that their pictures take.


class Inbox:
    """Sightings that wait for the prompt to be answered, the oldest first."""

    def __init__(self) -> None:
        self._waiting: deque[Sighting] = deque(maxlen=_MOST)

    @property
    def first(self) -> Sighting | None:
        return self._waiting[0] if self._waiting else None

    def add(self, sighting: Sighting) -> None:
        """Of two rolls the later counts, in the place of the earlier."""
        for at, earlier in enumerate(self._waiting):
            if isinstance(sighting, Rolled) and isinstance(earlier, Rolled):
                self._waiting[at] = sighting
                return
        self._waiting.append(sighting)

    def remove(self, sighting: Sighting) -> None:
        self._waiting = deque((one for one in self._waiting if one is not sighting), _MOST)

    def take_all(self) -> list[Sighting]:
        taken = list(self._waiting)
        self._waiting.clear()
        return taken
