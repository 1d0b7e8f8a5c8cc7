"""How well a tableful is found, ordered and read afterwards, and how well one card shows the camera's slant.

python -m benchmarks.teaching [--photos DIR]

With --evenings, the touches of first evenings instead. With --redraws, what other boxes cost a box's card list.
"""

import argparse
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from numpy.random import Generator

from calibration.advice import advice_on, cards_however_small
from calibration.demo_cards import card_face
from calibration.games.magicians import MagicianBox
from calibration.labels import load_labels
from calibration.slant import slant_of
from calibration.teaching.card_search import spread_cards
from calibration.teaching.spread import in_reading_order
from calibration.teaching_files import reader_of
from companion.core.box import Box
from companion.games.magicians.rules.box import Question
from companion.games.something_wild.rules.cards import NUMBERS, Colour
from companion.vision.cards.outlines import Outline, lone_card
from companion.vision.pictures import decode, encode, load_picture
from companion.vision.readings import Picture
from tests.support.first_evenings import MagicianEvening, WildEvening
from tests.support.printed_cards import LAYOUTS
from tests.support.views import GROUNDS, Laid, roughened, table_view, view
from tests.support.visit import Visit

SIZE = (1920, 1080)
Suit = dict[str, Picture]


def drawn(box: Box, label: str) -> Picture:
    face = np.asarray(card_face(box, label, 360))
    return np.ascontiguousarray(np.where(face[..., 3:] > 250, face[..., 2::-1], 255), np.uint8)


def tableful(suit: Suit, ground: str, rng: Generator) -> tuple[list[Outline], bool]:
    """What is found of nine cards in one to three rows, and whether it is all of them in order."""
    columns, height = rng.choice((3, 5, 9)), rng.uniform(150, 200)
    places = np.array([((at % columns - (columns - 1) / 2) * 0.98, at // columns * 1.25 - 1) for at in range(9)])
    centres = (places + rng.uniform(-0.05, 0.05, places.shape)) * height + np.divide(SIZE, 2)
    laid = [Laid(face, tuple(at), height, rng.uniform(-6, 6)) for face, at in zip(suit.values(), centres, strict=True)]
    cards = in_reading_order(spread_cards(roughened(table_view(laid, SIZE, ground, rng), rng)))
    middles = np.array([np.mean(card.corners, 0) for card in cards])
    return cards, len(cards) == len(laid) and bool(np.abs(middles - centres).max() < 0.1 * height)


def teach_and_read(suits: Sequence[Suit], views: Suit, ground: str, rng: Generator) -> Counter[str]:
    """A picture that the screen would show to be wrong is taken again, up to three times in all."""
    counts, faces = Counter[str](), {}
    for suit in suits:
        for _attempt in range(3):
            cards, whole = tableful(suit, ground, rng)
            badly_cut = len(cards) == len(suit) and not whole
            counts.update({"tablefuls": 1, "all nine in order": int(whole), "one badly cut": int(badly_cut)})
            if whole:
                faces |= {label: decode(encode(card.face)) for label, card in zip(suit, cards, strict=True)}
                break
    counts.update(readings(faces, views))
    return counts


def readings(faces: Suit, views: Suit) -> Counter[str]:
    counts, reader = Counter[str](), reader_of(faces.items())
    for label, picture in views.items():
        best = max(reader.read(picture), key=lambda card: (card.sure, card.label is not None), default=None)
        right, sure = best is not None and best.label == label, best is not None and best.sure
        counts.update({"readings": 1, "right": right, "sure": right and sure, "wrong while sure": sure and not right})
    return counts


def leaning(picture: Picture, degrees: float, towards: float, focus: float) -> Picture:
    """The table through a camera that leans. `focus` is in the picture's widths."""
    height, width = picture.shape[:2]
    lens = np.array([[focus * width, 0, width / 2], [0, focus * width, height / 2], [0, 0, 1]])
    turn = cv2.Rodrigues(np.radians(degrees) * np.array([np.cos(towards), np.sin(towards), 0]))[0]
    onto = lens @ np.column_stack([turn[:, 0], turn[:, 1], (0, 0, 1)]) @ np.linalg.inv(lens)
    return np.asarray(cv2.warpPerspective(picture, onto, (width, height), borderMode=cv2.BORDER_REFLECT), np.uint8)


def slants(face: Picture, rng: Generator) -> None:
    for degrees in (0, 20, 30):
        errors = []
        for trial in range(8):
            shaped = cv2.resize(face, (round(len(face) / rng.uniform(1.38, 1.56)), len(face)))
            card = Laid(np.asarray(shaped, np.uint8), (960, 540), rng.uniform(160, 280), rng.uniform(0, 180))
            flat = table_view([card], SIZE, GROUNDS[trial % len(GROUNDS)], rng)
            frame = leaning(flat, degrees, rng.integers(4) * np.pi / 2, rng.uniform(0.7, 0.9))
            if cards := cards_however_small(frame):
                errors.append(abs(slant_of(frame, cards).degrees - degrees))
        off = f"{np.median(errors):.1f}° off, at most {max(errors):.1f}°"
        print(f"slant {degrees}°: card found in {len(errors)}/8; usually {off}")


def real(photos: Path, rng: Generator) -> None:
    folders = {}
    for name in ("cards-wall", "cards-dark"):
        folders[name] = {row.label: load_picture(row.file) for row in load_labels(photos / name / "labels.csv")}
    for (name, taught), read in zip(folders.items(), reversed(folders.values()), strict=True):
        found = {label: spread_cards(picture) for label, picture in taught.items()}
        advice = Counter(one.name for label, cards in found.items() for one in advice_on(taught[label], cards))
        print(
            f"{name}: one card found in {sum(len(cards) == 1 for cards in found.values())}/{len(found)}; {dict(advice)}"
        )
        colours = sorted({label.partition("-")[0] for label in taught})
        suits = [{f"{colour}-{n}": lone_card(taught[f"{colour}-{n}"]).face for n in NUMBERS} for colour in colours]
        views = {label: read[label] for suit in suits for label in suit}
        print(
            "  its faces on a simulated table, read in the other photos:",
            dict(teach_and_read(suits, views, "wood", rng)),
        )
        print(
            "  taught from the photos themselves:", dict(readings({k: v for s in suits for k, v in s.items()}, views))
        )


def looking_through() -> None:
    """CPU time of a redraw of "Look through the cards", beside more and more boxes of 50 questions."""
    questions = {f"question-{number}": Question(("m1", "m2"), "hat") for number in range(50)}
    with TemporaryDirectory() as folder, closing(Visit(Path(folder))) as visit:
        MagicianBox(visit.kiosk.store, "Ours").change(questions=questions)
        visit.touch("boxes", "box:Ours", "review")
        seconds = {}
        for others in (0, 10, 100):
            for number in range(others):
                MagicianBox(visit.kiosk.store, f"Other {number}").change(questions=questions)
            times = []
            for _redraw in range(51):
                visit.window.stack.redraw()
                began = time.thread_time()
                assert visit.page.items
                times.append(time.thread_time() - began)
            seconds[others] = np.median(times)
            print(f"looking through, beside {others} boxes: {seconds[others] / seconds[0]:.2f} of the time with none")


def first_evenings(seeds: int) -> None:
    """Touches from an empty data folder, with a camera and a box of printed cards."""
    for seed in range(seeds):
        for layout in (*LAYOUTS, None):
            with TemporaryDirectory() as folder, closing(Visit(Path(folder), "0", first_evening=True)) as visit:
                if layout:
                    wild = WildEvening(visit, seed * len(LAYOUTS) + LAYOUTS.index(layout))
                    first, rest = wild.begin(layout), wild.play()
                    print(f"Something Wild, {layout}: {first} to the first turn, {rest} more in {wild.turns} turns")
                else:
                    magicians = MagicianEvening(visit, seed)
                    first, costs = magicians.begin(describing=True), magicians.play()
                    cards = {about: dict(sorted(counts.items())) for about, counts in costs.items()}
                    print(f"magicians: {first} to the first turn; cards by their touches: {cards}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path)
    parser.add_argument("--redraws", action="store_true")
    parser.add_argument("--evenings", type=int, metavar="SEEDS")
    arguments = parser.parse_args()
    photos, rng = arguments.photos, np.random.default_rng(1)
    cv2.setNumThreads(1)
    if arguments.evenings:
        first_evenings(arguments.evenings)
        return
    if arguments.redraws:
        looking_through()
        return
    if photos:
        real(photos, rng)
        return
    total = Counter[str]()
    for ground in GROUNDS:
        box = Box(ground, "something-wild")
        suits = [{f"{colour}-{n}": drawn(box, f"{colour}-{n}") for n in NUMBERS} for colour in Colour]
        views = {label: roughened(view(face, 170, rng), rng) for suit in suits for label, face in suit.items()}
        total.update(counts := teach_and_read(suits, views, ground, rng))
        print(f"{ground}: {dict(counts)}")
    print(f"all: {dict(total)}")
    slants(suits[0]["green-5"], rng)


if __name__ == "__main__":
    main()
