"""Teaching a card from picture files, and a reader that knows one box."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from calibration.demo_cards import demo_faces
from companion.core.box import Box
from companion.errors import BadInput
from companion.games.catalog import GAMES
from companion.store import Store
from companion.store.boxes import TaughtPicture
from companion.store.names import as_known
from companion.vision.cards import CardReader
from companion.vision.cards.geometry import area, corners_of
from companion.vision.cards.locate import has_card_shape
from companion.vision.cards.outlines import lone_card, outline
from companion.vision.pictures import decode, encode, load_picture
from companion.vision.readings import Picture
from companion.words import _

_MAY_BE_A_FRAME = 0.4  # Of a card-shaped picture. A "card" as large as this may be a frame printed on one.


@dataclass(frozen=True, slots=True)
class Cutout:
    """What teaching keeps of one picture file."""

    file: Path
    face: Picture
    share: float  # Of the picture.
    warning: str | None  # Why that may be less than the whole card.


def cut_out(file: Path, is_cropped: bool = False) -> Cutout:
    """The one card in a file. With `is_cropped`, that is the whole picture."""
    picture = load_picture(file)
    try:
        card = outline(picture, corners_of(picture)) if is_cropped else lone_card(picture)
    except BadInput as error:
        raise BadInput(_("{file}: {cause} Nothing was taught.", file=file, cause=error)) from None
    share, warning = min(1, area(np.array(card.corners)) / area(corners_of(picture))), None
    if not card.is_whole:
        warning = _("{file}: a part of the card is covered or out of the picture.", file=file)
    elif _MAY_BE_A_FRAME < share < 1 and has_card_shape(picture):
        warning = _("{file}: the picture’s rim was taken for table. If it is the card’s, use --cropped.", file=file)
    return Cutout(file, card.face, share, warning)


def teach_card(store: Store, name: str, label: str, faces: Sequence[Picture]) -> tuple[str, list[str]]:
    """Store all the faces or none. Gives the label as it is kept, and the box's other cards that look like it."""
    with store.database.writing():  # A running kiosk may be teaching the same box.
        boxes = store.boxes.all()
        box = boxes.get(name := as_known(name, boxes), Box(name))
        label = as_known(label, store.boxes.labels(name) if name in boxes else ())
        for ruleset in GAMES.values():
            if own := ruleset.box.own_label(label):
                label, box = own, replace(box, game=box.game or ruleset.id)
        store.boxes.save(box, [(label, encode(face)) for face in faces])
    others = reader_of(taught for taught in faces_of(store, name) if taught[0] != label)
    return label, list(dict.fromkeys(other for face in faces for other in others.lookalikes(face)))


@dataclass(frozen=True, slots=True)
class _Faces:
    """Stored faces that are decoded one at a time, since those of a large box would fill the memory."""

    stored: Sequence[TaughtPicture]

    def __iter__(self) -> Iterator[tuple[str, Picture]]:
        return ((taught.label, decode(taught.data)) for taught in self.stored if taught.is_face)


def faces_of(store: Store, name: str) -> Iterable[tuple[str, Picture]]:
    """Each taught face with its label, as often as wanted. A demo box's are drawn."""
    box = store.boxes.get(name)
    return list(demo_faces(box)) if box.demo else _Faces(store.boxes.pictures(box.name))


def reader_of(faces: Iterable[tuple[str, Picture]]) -> CardReader:
    reader = CardReader()
    for label, face in faces:
        reader.teach(label, face)
    return reader
