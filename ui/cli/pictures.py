"""`die`, `cards`, `teach` and `measure`."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from time import perf_counter
from typing import TypeVar

import numpy as np

from calibration import accuracy
from calibration.game_reader import game_reader
from calibration.labels import load_labels, teaching_list
from calibration.teaching_files import cut_out, faces_of, reader_of, teach_card
from companion.errors import BadInput
from companion.games.catalog import GAMES
from companion.store import Store
from companion.vision.die import DieReader
from companion.vision.pictures import load_picture
from companion.vision.readings import CardReading, Picture
from companion.words import _, listed
from ui.cli.data import reading
from ui.cli.output import DONE, REFUSED, complain, say, say_json

T = TypeVar("T")


def die(call: Namespace) -> int:
    done = 0
    for at, seen, ms in _readings(call.pictures, DieReader().read):
        done += 1
        if call.json:
            say_json({"file": call.pictures[at], "pips": list(seen.pips), "sure": bool(seen.sure), "ms": ms})
        else:
            pips = " ".join(map(str, seen.pips)) or _("no die")
            say(f"{call.pictures[at]}: {_hedged(pips, seen.sure)}, {ms:.0f} ms")
    return DONE if done == len(call.pictures) else REFUSED


def cards(call: Namespace) -> int:
    box = None
    faces: Iterable[tuple[str, Picture]] = []
    if call.box is not None:
        with reading(call.data) as store:
            box, faces = store.boxes.get(call.box), faces_of(store, call.box)
    read = game_reader(GAMES[call.game], box, faces) if call.game else reader_of(faces).read
    done = 0
    for at, seen, ms in _readings(call.pictures, read):
        done += 1
        if call.json:
            listing = [_in_json(card) | ({"text": card.text} if call.game else {}) for card in seen]
            say_json({"file": call.pictures[at], "cards": listing, "ms": ms})
        else:
            told = ", ".join(map(_in_words, seen)) or _("no card")
            say(f"{call.pictures[at]}: {told}, {ms:.0f} ms")
    return DONE if done == len(call.pictures) else REFUSED


def teach(call: Namespace) -> int:
    cutouts = [cut_out(Path(file), call.cropped) for file in call.pictures]
    faces = [cutout.face for cutout in cutouts]
    with closing(Store(call.data)) as store:
        label, lookalikes = teach_card(store, call.box, call.label, faces)
    for cutout in cutouts:
        if cutout.share < 1:
            say(
                _(
                    "{file}: the card was cut out, as {share} of the picture.",
                    file=cutout.file,
                    share=f"{cutout.share:.0%}",
                )
            )
        if cutout.warning:
            complain(cutout.warning)
    if lookalikes:
        complain(_("{label} looks like {others}. Check the labels.", label=label, others=listed(lookalikes)))
    say(_("Pictures of {label} added to {box}: {count}.", label=label, box=call.box, count=len(faces)))
    return DONE


def measure(call: Namespace) -> int:
    rows = load_labels(call.labels)
    files = [row.file for row in rows]
    if call.what == "die":
        truths = [row.pips() for row in rows]
        trials = [accuracy.die_trial(truths[at], seen, ms) for at, seen, ms in _readings(files, DieReader().read)]
    else:
        faces = _faces_to_measure(call)
        taught = {label for label, _face in faces}
        readings = _readings(files, reader_of(faces).read)
        trials = [accuracy.card_trial(rows[at], taught, seen, ms) for at, seen, ms in readings]
    if trials:
        counts = accuracy.counted(trials)
        if call.json:
            say_json(asdict(counts))
        else:
            for line in counts.lines():
                say(line)
    return DONE if len(trials) == len(rows) else REFUSED


def _faces_to_measure(call: Namespace) -> Iterable[tuple[str, Picture]]:
    """A box's faces, or else those that the folder lists. None of them is stored."""
    if call.box is None:
        return [(row.label, cut_out(row.file).face) for row in load_labels(teaching_list(call.labels))]
    with reading(call.data) as store:
        return faces_of(store, call.box)


def _in_json(card: CardReading) -> dict[str, object]:
    corners = [[round(x, 1), round(y, 1)] for x, y in card.corners]
    return {"label": card.label, "sure": bool(card.sure), "corners": corners}


def _in_words(card: CardReading) -> str:
    name = _hedged(card.label, card.sure) if card.label else _("a card that was not taught")
    return f"{name} “{card.text}”" if card.text else name


def _readings(files: Sequence[str | Path], read: Callable[[Picture], T]) -> Iterator[tuple[int, T, float]]:
    """Each good picture's place in `files`, its reading and the milliseconds that it took. A bad one is named."""
    read(np.zeros((96, 96, 3), np.uint8))  # OpenCV finishes starting up on its first call.
    for at, file in enumerate(files):
        try:
            picture = load_picture(Path(file))
        except BadInput as error:
            complain(str(error))
            continue
        start = perf_counter()
        seen = read(picture)
        yield at, seen, round((perf_counter() - start) * 1000, 2)
        del picture  # Two of the largest would not fit in a small Pi.


def _hedged(text: str, sure: bool) -> str:
    return text if sure else _("{reading} (unsure)", reading=text)
