"""Teaching a card from picture files, and a reader that knows one box."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from calibration.demo_cards import demo_faces
from companion.core.box import Box
from companion.errors import BadInput
from companion.games.something_wild.cards import is_card
from companion.games.something_wild.ruleset import SOMETHING_WILD
from companion.store import Store
from companion.vision.cards import CardReader
from companion.vision.outlines import only_card
from companion.vision.pictures import decode, encode, load_picture
from companion.vision.readings import Picture
from companion.words import _


def faces_in(files: Iterable[Path]) -> list[Picture]:
    """The one card in each file."""
    faces = []
    for file in files:
        picture = load_picture(file)
        try:
            faces.append(only_card(picture))
        except BadInput as error:
            raise BadInput(_("{file}: {cause} Nothing was taught.", file=file, cause=error)) from None
    return faces


def teach_card(store: Store, name: str, label: str, faces: Sequence[Picture]) -> tuple[str, list[str]]:
    """Store all the faces or none. Gives the label as it is kept, and the box's other cards that look like it."""
    with store.database.writing():  # A running kiosk may be teaching the same box.
        box = store.boxes.all().get(name, Box(name))
        if is_card(label):
            label, box = label.lower(), replace(box, game=box.game or SOMETHING_WILD.id)
        store.boxes.save(box, [(label, encode(face)) for face in faces])
    others = reader_of(taught for taught in faces_of(store, name) if taught[0] != label)
    return label, list(dict.fromkeys(other for face in faces for other in others.lookalikes(face)))


def faces_of(store: Store, name: str) -> list[tuple[str, Picture]]:
    """Each taught face with its label. A demo box's are drawn."""
    box = store.boxes.get(name)
    if box.demo:
        return list(demo_faces(box))
    return [(taught.label, decode(taught.data)) for taught in store.boxes.pictures(name) if taught.is_face]


def reader_of(faces: Iterable[tuple[str, Picture]]) -> CardReader:
    reader = CardReader()
    for label, face in faces:
        reader.teach(label, face)
    return reader
