"""The die reader, and a card reader that keeps up with the boxes of the game."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from companion.core.box import Box
from companion.core.reconciler import ReferenceFaces
from companion.core.snapshots import BACK
from companion.errors import BadInput
from companion.vision.cards import CardReader
from companion.vision.die import DieReader, DieSighting
from companion.vision.pictures import decode
from companion.vision.readings import CardReading, Picture

log = logging.getLogger(__name__)

DemoFaces = Callable[[Box], Iterable[tuple[str, Picture]]]

_DIM = 110  # A picture whose whites are darker than this is brightened before it is read.


class Readers:
    """The two readers, as the zones use them."""

    def __init__(self, demo_faces: DemoFaces | None) -> None:
        self._demo_faces = demo_faces
        self._cards = CardReader()
        self._known: ReferenceFaces | None = ReferenceFaces()

    @cached_property
    def _die(self) -> DieReader:
        return DieReader()

    def learn(self, faces: ReferenceFaces) -> bool:
        """Teaches only what is new, unless something has to be forgotten. False if nothing changed."""
        known = self._known
        if known is faces or known == faces:
            self._known = faces
            return False
        self._known = None  # If teaching raises, the next call starts afresh.
        if known is None or known.demos != faces.demos or not set(known.pictures) <= set(faces.pictures):
            self._cards, known = CardReader(), ReferenceFaces()
            for demo in faces.demos:
                for label, face in self._demo_faces(demo) if self._demo_faces else ():
                    self._cards.teach(label, face, demo.name)
        taught = set(known.pictures)
        for box, label, data in (picture for picture in faces.pictures if picture not in taught):
            try:
                self._cards.teach(label, decode(data), box)
            except (BadInput, cv2.error) as error:
                log.warning("A picture of %r in the box %r is passed over: %s", label, box, error)
        self._known = faces
        return True

    def cards(self, picture: Picture) -> list[CardReading]:
        """A secret face is reported as a card's back, without its picture."""
        assert self._known is not None
        return [
            replace(card, label=BACK, face=np.zeros_like(card.face)) if card.label in self._known.secret else card
            for card in self._cards.read(_brightened(picture))
        ]

    def die(self, picture: Picture) -> list[DieSighting]:
        return self._die.sight(picture)


def _brightened(picture: Picture) -> Picture:
    white = float(np.percentile(picture[::8, ::8].max(2), 99.5))
    return picture if white >= _DIM else np.asarray(cv2.convertScaleAbs(picture, alpha=min(4, 170 / (white + 1))))
