"""The die reader, and the readers of cards and of their print, which keep up with the boxes of the game."""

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
from companion.vision.figures import colours, colours_of_photo, likeness
from companion.vision.network import Floats
from companion.vision.pictures import decode
from companion.vision.printed.reader import PrintReader
from companion.vision.readings import CardReading, Picture

log = logging.getLogger(__name__)

_Sieve = Callable[[list[CardReading]], list[CardReading]]
DemoFaces = Callable[[Box], Iterable[tuple[str, Picture]]]

_DIM = 110  # A picture whose whites are darker than this is brightened before it is read.


class Readers:
    """The readers, as the zones use them."""

    def __init__(self, demo_faces: DemoFaces | None) -> None:
        self._demo_faces = demo_faces
        self._cards = CardReader()
        self._print: PrintReader | None = None
        self._known: ReferenceFaces | None = ReferenceFaces()
        self._figures: dict[str, Floats] = {}

    @cached_property
    def _die(self) -> DieReader:
        return DieReader()

    def learn(self, faces: ReferenceFaces) -> bool:
        """Teaches the pictures that are new, and forgets those that have gone. False if nothing changed."""
        known = self._known
        if known is faces or known == faces:
            self._known = faces
            return False
        self._known = None  # If teaching raises, the next call starts afresh.
        if known is None or not _same_game(faces, known):
            self._cards, self._print, self._figures, known = CardReader(), None, {}, ReferenceFaces()
            for demo in faces.demos:
                for label, face in self._demo_faces(demo) if self._demo_faces else ():
                    self._cards.teach(label, face, demo.name)
        if faces.printing is not None:
            self._print = self._print or PrintReader(faces.printing)
            self._print.printing, self._print.secret = faces.printing, faces.secret
        taught = set(known.pictures)
        for picture in taught.difference(faces.pictures):
            self._cards.forget(picture)
            if self._print is not None:
                self._print.forget(picture)
        for picture in (picture for picture in faces.pictures if picture not in taught):
            box, label, data = picture
            try:
                face = decode(data)
                self._cards.teach(label, face, box, key=picture)
                if self._print is not None:
                    self._print.teach(label, face, box, key=picture)
            except (BadInput, cv2.error) as error:
                log.warning("A picture of %r in the box %r is passed over: %s", label, box, error)
        if faces.figures != known.figures:
            self._figures = {box: one for box, data in faces.figures if (one := colours_of_photo(data)) is not None}
        self._known = faces
        return True

    def cards(self, picture: Picture, wanted: _Sieve = list) -> list[CardReading]:
        """Only those that are `wanted` have their print read. A secret face is given as a back, with no picture."""
        assert self._known is not None
        picture = _brightened(picture)
        cards = wanted(self._cards.read(picture))
        cards = self._print.read(cards, picture) if self._print else cards
        return [_public(card, self._known.secret) for card in cards]

    def is_face(self, face: Picture) -> bool | None:
        """Whether its print has what no back has. None where no print is read."""
        return None if self._print is None else self._print.read_face(face).is_face

    def figure_likeness(self, picture: Picture, mask: Picture) -> dict[str, float]:
        """How well the thing within the mask matches each box's photo of its figure, from 0 to 1."""
        return {box: likeness(colours(picture, mask), theirs) for box, theirs in self._figures.items()}

    def die(self, picture: Picture) -> list[DieSighting]:
        return self._die.sight(picture)


def _same_game(faces: ReferenceFaces, known: ReferenceFaces) -> bool:
    specs = [one.printing and one.printing.spec for one in (faces, known)]
    return known.demos == faces.demos and specs[0] is specs[1]


def _public(card: CardReading, secret: frozenset[str]) -> CardReading:
    if card.label in secret:
        return CardReading(BACK, card.sure, card.corners, np.zeros_like(card.face), card.box, shown=card.shown)
    return replace(card, candidates=tuple(one for one in card.candidates if one.label not in secret))


def _brightened(picture: Picture) -> Picture:
    white = float(np.percentile(picture[::8, ::8].max(2), 99.5))
    return picture if white >= _DIM else np.asarray(cv2.convertScaleAbs(picture, alpha=min(4, 170 / (white + 1))))
