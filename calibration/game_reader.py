"""Reads pictures of cards as the kiosk does in one game, with or without a box."""

from collections.abc import Callable, Iterable

from companion.core.box import Box
from companion.core.card_print import Printing
from companion.core.ruleset import Ruleset
from companion.core.seats import Seat
from companion.errors import BadInput
from companion.vision.cards import CardReader
from companion.vision.printed import ocr
from companion.vision.printed.reader import PrintReader
from companion.vision.readings import CardReading, Picture
from companion.words import _


def game_reader(
    ruleset: Ruleset, box: Box | None = None, faces: Iterable[tuple[str, Picture]] = ()
) -> Callable[[Picture], list[CardReading]]:
    """Unlike the kiosk, it gives the words of known cards too. A secret face has none."""
    if box is not None and box.game not in (None, ruleset.id):
        raise BadInput(_("The box {box} belongs to another game: {game}.", box=box.name, game=box.game))
    boxes = () if box is None else (box,)
    header = ruleset.new_header(boxes, players=tuple(Seat)[: ruleset.players[0]]) if boxes else None
    cards, spec = CardReader(), ruleset.table.printing
    secret = ruleset.table.secret_faces(header) if header else ()
    printed = None if spec is None else PrintReader(Printing(spec, boxes), secret)
    for label, face in faces:
        cards.teach(label, face)
        if printed is not None:
            printed.teach(label, face)
    if printed is None:
        return cards.read
    ocr.load()  # So that it is not timed as a part of the first reading.
    return lambda picture: printed.read(cards.read(picture), picture, all_words=True)
