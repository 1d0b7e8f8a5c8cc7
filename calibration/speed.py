"""Times the readers on this machine, on pictures that it draws itself."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np

from calibration.demo_cards import demo_faces
from companion.demo_table.dice import draw_die
from companion.games.catalog import DEMO_BOXES
from companion.vision.cards import CardReader
from companion.vision.die import DieReader
from companion.vision.printed.face import read_print
from companion.vision.readings import Picture

# Seconds. After these a player begins to wonder if the kiosk saw. Print is read only once for each new card.
PATIENCE = {"die": 0.5, "card": 0.5, "row": 1.5, "print": 3.0}
_TAUGHT, _ROW = 12, 5
_PIPS = 5
_WORDS = ("magic", "wand")
_FELT = (70, 110, 50)


@dataclass(frozen=True, slots=True)
class Timing:
    """One reader at one job."""

    job: str  # A key of PATIENCE.
    seconds: float
    right: bool

    @property
    def keeps_up(self) -> bool:
        return self.seconds <= PATIENCE[self.job]


def time_readers() -> list[Timing]:
    """By the clock, since a hot or busy Pi is slow too. A job runs twice, and the first run loads its networks."""
    faces = list(islice(demo_faces(next(iter(DEMO_BOXES.values()))), _TAUGHT))
    cards, dice = CardReader(), DieReader()
    for label, face in faces:
        cards.teach(label, face)
    rolled = np.full((400, 400, 3), _FELT, np.uint8)
    draw_die(rolled, (180, 220), 60, _PIPS, np.random.default_rng(0))
    printed = np.full((360, 240, 3), 245, np.uint8)
    for row, word in enumerate(_WORDS):
        cv2.putText(printed, word, (60, 160 + 50 * row), cv2.FONT_HERSHEY_SIMPLEX, 1.1, (30, 30, 30), 2, cv2.LINE_AA)

    def reading(count: int) -> Callable[[], bool]:
        labels, pictures = zip(*faces[:count], strict=True)
        laid = _in_a_row(pictures)
        return lambda: {card.label for card in cards.read(laid)} == set(labels)

    return [
        _timed("die", lambda: tuple(dice.read(rolled).pips) == (_PIPS,)),
        _timed("card", reading(1)),
        _timed("row", reading(_ROW)),
        _timed("print", lambda: tuple(word.text for word in read_print(printed).words) == _WORDS),
    ]


def _in_a_row(faces: Sequence[Picture]) -> Picture:
    spaced = [cv2.copyMakeBorder(face, 70, 70, 40, 40, cv2.BORDER_CONSTANT, value=_FELT) for face in faces]
    return np.asarray(cv2.GaussianBlur(np.hstack(spaced), (0, 0), 0.8), np.uint8)


def _timed(job: str, is_right: Callable[[], bool]) -> Timing:
    is_right()
    start = time.monotonic()
    right = is_right()
    return Timing(job, time.monotonic() - start, right)
