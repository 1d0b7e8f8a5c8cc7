"""What the boxes know, for a game's position."""

from collections.abc import Sequence
from typing import Any

from companion.store.boxes import Boxes


class KnownBoxes:
    """Reads the boxes anew only when they have changed."""

    def __init__(self, boxes: Boxes) -> None:
        self._boxes = boxes
        self._changes: int | None = None
        self._fields: dict[str, Any] = {}

    def fields(self, in_play: Sequence[str]) -> dict[str, Any]:
        """Those of `Position`."""
        if self._changes != (changes := self._boxes.changes):
            boxes = self._boxes.all()
            pictures = {name: self._boxes.labels(name) for name in in_play if name in boxes}
            self._changes, self._fields = (
                changes,
                {
                    "boxes": boxes,
                    "taught": frozenset(label for counts in pictures.values() for label in counts),
                    "pictured": {name: frozenset(filter(counts.get, counts)) for name, counts in pictures.items()},
                },
            )
        return self._fields
