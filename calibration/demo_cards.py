"""Our own drawings of a box's cards, for the demo table and for teaching the reader a demo box."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from PIL import Image

from calibration.games.catalog import BOX_KINDS
from companion.art.cards import CardArt, printed_card
from companion.core.box import Box
from companion.errors import BadInput
from companion.games.catalog import DEMO_BOXES
from companion.store.boxes import Boxes
from companion.vision.pictures import decode
from companion.vision.readings import Picture

_FACE = 240  # Pixels high: about what a card gets in a 1080p frame.


def _art(box: Box) -> CardArt:
    return BOX_KINDS[box.game].card_art(box) if box.game in BOX_KINDS else CardArt({}, {})


def card_labels(box: Box) -> list[str]:
    """The cards that are played face up: neither the back nor the secret faces."""
    return list(_art(box).public)


def card_face(box: Box, label: str, height: int) -> Image.Image:
    """One of `card_labels`, a secret face or `back`. Any other label raises KeyError."""
    art = _art(box)
    return printed_card({**art.hidden, **art.public}[label], f"{box.name}/{label}", height)


@lru_cache(maxsize=256)
def demo_face(box: str, label: str) -> Picture:
    drawn = np.asarray(card_face(DEMO_BOXES[box], label, _FACE))
    return np.ascontiguousarray(np.where(drawn[..., 3:] > 250, drawn[..., 2::-1], 255), np.uint8)


def demo_faces(box: Box) -> Iterator[tuple[str, Picture]]:
    """Every card of a demo box. The camera is taught the back and the secret faces too, so as to pass them over."""
    art = _art(box)
    for label in (*art.public, *art.hidden):
        yield label, demo_face(box.name, label)


class BoxFaces:
    """The faces on the demo table. An owner's box has only those that were taught: it must never learn our art."""

    def __init__(self, boxes: Boxes) -> None:
        self._stored = boxes
        self._boxes = boxes.all()
        self._taught: dict[tuple[str, str], Picture | None] = {}

    def labels(self, box: str) -> list[str]:
        if box in self._boxes and self._boxes[box].demo:
            return card_labels(self._boxes[box])
        return list(dict.fromkeys(taught.label for taught in self._stored.pictures(box)))

    def of(self, box: str, label: str) -> Picture | None:
        if (box, label) not in self._taught:
            try:
                self._taught[box, label] = self._drawn(box, label)
            except (KeyError, IndexError, BadInput):
                return None
        return self._taught[box, label]

    def _drawn(self, box: str, label: str) -> Picture:
        if self._boxes[box].demo:
            return demo_face(box, label)
        return decode(self._stored.pictures(box, label)[0].data)
