"""How right, how sure and how fast the card reader is: python -m benchmarks.cards [--photos DIR] [PART...]"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Before numpy loads.

import argparse
import runpy
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator, default_rng

from calibration.demo_cards import card_face, card_labels
from calibration.labels import load_labels
from companion.core.reconciler import ReferenceFaces
from companion.games.magicians.demo.contents import BOXES as MAGICIANS
from companion.games.something_wild.demo.sets import BOXES as WILD
from companion.tracking.readers import Readers
from companion.vision.cards import CardReader
from companion.vision.cards.outlines import lone_card
from companion.vision.pictures import encode, load_picture
from companion.vision.readings import CardReading, Picture
from tests.support.question_cards import WORDS, height_for_letters, question_card
from tests.support.views import GROUNDS, Laid, roughened, table_view, view

Labelled = list[tuple[str, Picture]]
SEED = 2026


@dataclass
class Tally:
    taught: int = 0
    right: int = 0
    sure: int = 0
    untaught: int = 0
    wrong_while_sure: int = 0
    unseen: int = 0

    def add(self, label: str | None, readings: list[CardReading]) -> None:
        """One card, and all that was read where it lies. An untaught card has no label."""
        self.taught += label is not None
        self.untaught += label is None
        right = label is not None and [reading.label for reading in readings] == [label]
        self.right += right
        self.sure += right and readings[0].sure
        self.wrong_while_sure += any(reading.sure and reading.label != label for reading in readings)
        self.unseen += not readings

    def __str__(self) -> str:
        return (
            f"{self.right} of {self.taught} right, {self.sure} sure; {self.untaught} untaught; "
            f"{self.wrong_while_sure} wrong while sure; {self.unseen} not seen"
        )


def reader_of(faces: Iterable[tuple[str, Picture]]) -> CardReader:
    reader = CardReader()
    for label, face in faces:
        reader.teach(label, face)
    return reader


def cpu_ms(read: Callable[[Picture], object], pictures: Labelled) -> float:
    start = time.process_time()
    for _, picture in pictures:
        read(picture)
    return (time.process_time() - start) * 1000 / len(pictures)


@cache
def demo_faces() -> Labelled:
    faces = []
    for box in (*WILD, *MAGICIANS):
        for label in card_labels(box):
            drawn = np.asarray(card_face(box, label, 360))
            faces.append((f"{box.name}/{label}", np.where(drawn[..., 3:] > 127, drawn[..., 2::-1], 255)))
    return faces


def photos(folder: Path) -> None:
    def labelled(name: str) -> Labelled:
        return [(row.label, load_picture(row.file)) for row in load_labels(folder / name / "labels.csv")]

    baseline = runpy.run_path(str(folder / "baselines.py"))["SiftCards"]
    sets = {name: labelled(name) for name in ("cards-wall", "cards-dark")}
    others = [*demo_faces(), *((word, question_card(word)) for word in WORDS)]
    others += [(f"mirrored {label}", face[:, ::-1].copy()) for label, face in others]
    tally, times = Tally(), []
    for teaching, reading in (tuple(sets), tuple(sets)[::-1]):
        taught, shown = ([card for card in sets[name] if not card[0].endswith("-0")] for name in (teaching, reading))
        faces = [(label, lone_card(picture).face) for label, picture in taught]
        few = reader_of(faces)
        start = time.process_time()
        many = reader_of([*faces, *others][:330])
        print(f"teaching 330 faces: {time.process_time() - start:.1f} s")
        for label, picture in sets[reading]:
            tally.add(None if label.endswith("-0") else label, few.read(picture))
        readers = (baseline(taught).read, few.read, many.read)
        times.append(np.min([[cpu_ms(read, shown) for read in readers] for _ in range(3)], 0))
    print(f"real photos: {tally}")
    for name, (sift, ours, crowded) in zip((*tuple(sets)[::-1], "both"), (*times, np.mean(times, 0)), strict=True):
        print(
            f"reading {name}: {ours:.1f} ms, SIFT {sift:.1f} ms, {sift / ours:.1f} times faster; "
            f"with 330 taught {crowded / ours:.2f} times as long"
        )


def questions(letters: float = 10, views: int = 20, rough: bool = False) -> None:
    rng = default_rng(SEED)

    def shot(word: str, size: float) -> Picture:
        picture = view(cards[word], height_for_letters(size), rng)
        return roughened(picture, rng) if rough else picture

    cards = {word: question_card(word) for word in WORDS}
    faces = [(word, lone_card(shot(word, 12)).face if rough else cards[word]) for word in WORDS]
    every, half, with_all, with_half = reader_of(faces), reader_of(faces[::2]), Tally(), Tally()
    for index, word in enumerate(WORDS):
        for _ in range(views):
            picture = shot(word, letters)
            with_all.add(word, every.read(picture))
            if index % 2:
                with_half.add(None, half.read(picture))
    name = f"question cards, {letters} px{', rough camera' if rough else ''}"
    print(f"{name}: {with_all}\n{name}, 25 taught: {with_half}")


def tables() -> None:
    def apart(place: int, height: float, rng: Generator) -> tuple[float, float, float]:
        return 140 + place % 7 * 270, 140 + place // 7 * 265, rng.uniform(0, 360)

    def in_rows(step: float, untidy: float) -> Callable[[int, float, Generator], tuple[float, float, float]]:
        def spot(place: int, height: float, rng: Generator) -> tuple[float, float, float]:
            row, column = divmod(place, 5)
            x, y = 200 + row % 2 * 900 + column * step * height * 63 / 88, 200 + row // 2 * 330
            return x, y + untidy * rng.uniform(-8, 8), untidy * rng.uniform(-4, 4) + 180 * rng.integers(2)

        return spot

    faces = demo_faces()
    for name, spot, heights, sleeve, taught in (
        ("apart", apart, (140, 200), False, faces),
        ("apart, 120 px tall", apart, (120, 120), False, faces),
        ("in sleeves", apart, (140, 200), True, faces),
        ("touching", in_rows(1, 0), (140, 200), False, faces),
        ("overlapping by a fifth", in_rows(0.8, 1), (140, 200), False, faces),
        ("apart, half taught", apart, (140, 200), False, faces[::2]),
    ):
        rng, reader, known, tally, stray, seconds = default_rng(SEED), reader_of(taught), dict(taught), Tally(), 0, 0.0
        deck = np.resize(rng.permutation(len(faces)), (16, 25))
        for number, hand in enumerate(deck):
            height = rng.uniform(*heights)
            spots = [spot(place, height, rng) for place in range(25)]
            laid = [Laid(faces[i][1], at[:2], height, at[2], sleeve=sleeve) for i, at in zip(hand, spots, strict=True)]
            picture = table_view(laid, (1920, 1080), GROUNDS[number % len(GROUNDS)], rng)
            start = time.process_time()
            readings = reader.read(picture)
            seconds += time.process_time() - start
            stray += len(readings)
            for index, card in zip(hand, laid, strict=True):
                here = [r for r in readings if np.hypot(*(np.mean(r.corners, 0) - card.centre)) < 0.25 * height]
                tally.add(faces[index][0] if faces[index][0] in known else None, here)
                stray -= len(here)
        print(f"table, {name}: {tally}; {stray} where no card is; {seconds * 1000 / len(deck):.0f} ms a table")


def learning(count: int = 323) -> None:
    """What the kiosk pays for one more picture, and for one in the place of another, up to its next reading."""
    faces = [*demo_faces(), *((f"mirrored {label}", face[:, ::-1].copy()) for label, face in demo_faces())]
    pictures, readers = [("Ours", label, encode(face)) for label, face in faces], Readers(None)
    shown = view(faces[count // 2][1], 200, default_rng(SEED))

    def seconds(first: int, last: int) -> float:
        start = time.process_time()
        readers.learn(ReferenceFaces(pictures=tuple(pictures[first:last])))
        readers.cards(shown)
        return time.process_time() - start

    afresh = seconds(0, count)
    rounds = [(seconds(at, count + 2 * at + 1), seconds(at + 1, count + 2 * at + 2)) for at in range(9)]
    adding, replacing = np.median(rounds, 0)
    print(
        f"learning {count} pictures: {afresh:.1f} s; adding one: {adding * 1000:.0f} ms; "
        f"replacing one: {replacing / adding:.2f} times as long"
    )


def main() -> None:
    parts: dict[str, Callable[[], None]] = {
        "questions": questions,
        "rough": lambda: questions(views=8, rough=True),
        "small": lambda: questions(letters=6, views=8),
        "tables": tables,
        "learning": learning,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path, help="a folder with cards-wall, cards-dark and baselines.py")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; with no arguments, all of them")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    cv2.setNumThreads(1)
    if arguments.photos:
        photos(arguments.photos)
    for name in arguments.parts or (() if arguments.photos else parts):
        parts[name]()


if __name__ == "__main__":
    main()
