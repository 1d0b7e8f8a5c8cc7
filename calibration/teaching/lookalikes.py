"""Which of a box's cards a face could be taken for."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from companion.errors import BadInput
from companion.store.boxes import TaughtPicture
from companion.vision.cards import CardReader
from companion.vision.pictures import decode
from companion.vision.readings import Picture


class Lookalikes:
    """A reader that compares new faces with a box's cards.

    Slow, and for one worker alone. It learns only what is new, unless something has to be forgotten.
    """

    def __init__(self) -> None:
        self._reader = CardReader()
        self._known: set[TaughtPicture] = set()

    def know(self, pictures: Sequence[TaughtPicture]) -> None:
        cards = [picture for picture in pictures if picture.is_face]
        if not self._known <= set(cards):
            self._reader, self._known = CardReader(), set()
        for card in cards:
            if card not in self._known:
                with suppress(BadInput):  # A picture that cannot be read is like no card.
                    self._reader.teach(card.label, decode(card.data))
        self._known = set(cards)

    def of(self, face: Picture) -> list[str]:
        """The likeliest first."""
        return self._reader.lookalikes(face) if self._known else []

    def surely(self, face: Picture) -> str | None:
        reading = self._reader.read_face(face) if self._known else None
        return reading.label if reading and reading.sure else None


def first_twins(faces: Mapping[str, bytes]) -> tuple[str, str] | None:
    """The labels of two faces that could be taken for each other."""
    reader = CardReader()
    for at, (label, data) in enumerate(faces.items()):
        face = decode(data)
        if at and (alike := reader.lookalikes(face)):
            return label, alike[0]
        reader.teach(label, face)
    return None
