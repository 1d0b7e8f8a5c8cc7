"""Straightened views of one deck's cards, each through a camera of its own, for the describer and the judge."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.demo_table.dice_materials import Floats, any_colour, hsv
from companion.vision.cards.geometry import UNIT_SQUARE
from companion.vision.cards.judge import FACE, FEATURES, Variations, levelled
from companion.vision.readings import Picture
from training.art import blend, pick, plain
from training.cache import unpacked
from training.camera import bled, photograph, recoloured, relit
from training.cards.decks import CARDS_IN_DECK, difference
from training.cards.inks import reprinted
from training.cards.stock import Deck
from training.shapes import Rng, any_outline, ellipse, fill, oblong, spin

LOOSE_VIEWS = 2  # For each deck: views as the locator cuts them, before any alignment.
VIEWS = 2 * CARDS_IN_DECK + LOOSE_VIEWS
CELLS = (16, 24)  # The judge gives a verdict for each.
_HARSH = 0.42  # Of the decks. Poor views teach doubt, but only fair ones teach what a small difference looks like.
_MARGINS_ACROSS = 9  # A card is this many times as wide as the table on each side of it.

_Y, _X = (np.mgrid[: FACE[1], : FACE[0]].reshape(2, -1) + 0.5) / np.array(FACE[::-1])[:, None]
_CORNERS = {(x, y): np.exp(-(((_X - x) / 0.26) ** 2) - ((_Y - y) / 0.2) ** 2) for x in (0.13, 0.87) for y in (0.1, 0.9)}
# How each pixel moves with the four corners, with five ways that a card or a lens bends, with four curls,
# and with the size of the corners' indices, which differs between printings.
_MOVES = np.column_stack(
    [
        *((1 - _X) * (1 - _Y), _X * (1 - _Y), _X * _Y, (1 - _X) * _Y),
        *(np.cos(np.pi * 2 * _X), np.cos(np.pi * 2 * _Y), np.sin(np.pi * 2 * _Y)),
        *(np.cos(np.pi * 2 * _X) * (2 * _Y - 1), np.cos(np.pi * 2 * _Y) * (2 * _X - 1)),
        *_CORNERS.values(),
        sum(near * (_X - x) for (x, _), near in _CORNERS.items()) * FACE[0],
        sum(near * (_Y - y) for (_, y), near in _CORNERS.items()) * FACE[1],
    ]
).astype(np.float32)


@dataclass(frozen=True, slots=True)
class Batch:
    """For each deck: its cards as taught, the same cards as seen, and the loose views."""

    views: Floats
    shown: Floats
    cards: np.ndarray  # Each view's card, numbered through the batch.
    pairs: np.ndarray  # A seen view and a taught one.
    unexplained: Floats
    differs: Floats  # For each pair and cell: 1 where the prints differ, 0 where they do not, and -1 in between.


def batch(decks: list[Deck], count: int, rng: Rng) -> Batch:
    views, cards, pairs, differs = [], [], [], []
    for number in range(count):
        faces = [unpacked(face) for face in pick(decks, rng)]
        faces = [cv2.flip(face, way) for face in faces] if (way := int(rng.integers(-1, 3))) < 2 else faces
        frame, first, loose = _framing(rng), len(views), rng.permutation(CARDS_IN_DECK)[:LOOSE_VIEWS]
        harsh = rng.random() < _HARSH
        views += [_taught(face, frame, harsh and rng.random() < 0.6, rng) for face in faces]
        views += [_seen(face, frame, harsh, rng) for face in faces]
        views += [_seen(faces[card], frame + _offset(rng), harsh, rng) for card in loose]
        cards += [number * CARDS_IN_DECK + card for card in (*range(CARDS_IN_DECK), *range(CARDS_IN_DECK), *loose)]
        for seen in range(CARDS_IN_DECK):
            twins = rng.permutation([card for card in range(CARDS_IN_DECK) if card != seen])[: 1 + seen % 2]
            for taught in (seen, *twins):
                pairs.append((first + CARDS_IN_DECK + seen, first + taught))
                differs.append(_differing_cells(faces[seen], faces[taught], frame))
        if number:  # A card of another design altogether.
            pairs.append((first + CARDS_IN_DECK, first - VIEWS))
            differs.append(np.full(CELLS[::-1], -1, np.float32))
    planes = np.array([levelled(picture, shown) for picture, shown in views])
    return Batch(
        planes,
        np.array([shown[None] for _, shown in views]),
        np.array(cards),
        np.array(pairs),
        np.array([Variations(planes[taught, -1]).unexplained(planes[seen, -1]) for seen, taught in pairs]),
        np.array(differs),
    )


def _framing(rng: Rng) -> Floats:
    """Where a teaching picture was cut, in shares of the card."""
    inset = rng.uniform(-0.06, 0.09) * np.array([1, 0.75]) if rng.random() < 0.3 else rng.normal(0, 0.01, 2)
    return (UNIT_SQUARE + (1 - 2 * UNIT_SQUARE) * inset + rng.normal(0, 0.007, (4, 2))).astype(np.float32)


def _offset(rng: Rng) -> Floats:
    size = np.exp(rng.uniform(np.log(0.005), np.log(0.035)))
    return (
        (rng.normal(0, 0.7, (4, 2)) + rng.normal(0, 0.6, 2) + (1 - 2 * UNIT_SQUARE) * rng.normal()) * size * (1.2, 0.9)
    )


def _misalignment(harsh: bool, rng: Rng) -> Floats:
    """What alignment leaves, in pixels of the view."""
    corners = rng.normal(0, pick((0.3, 0.5, 0.8, 1.3) if harsh else (0.2, 0.3, 0.5, 0.7), rng), (4, 2))
    bends = rng.normal(0, pick((0.1, 0.1, 0.25, 0.25, 0.5), rng), (5, 2))
    curls, indices = rng.normal(0, pick((0.2, 0.5, 1, 1.6), rng), (4, 2)), rng.normal(0, pick((0, 0, 0, 0.16), rng), 2)
    return np.concatenate([corners, bends, curls, np.diag(indices)])


def _taught(face: Picture, frame: Floats, harsh: bool, rng: Rng) -> tuple[Picture, Floats]:
    shown = np.ones(FEATURES[::-1], np.float32)
    if rng.random() < 0.2:  # A scan, or the publisher's own file.
        return _cut(_on_table(face, 240, rng, rough=False), frame, np.zeros((_MOVES.shape[1], 2))), shown
    height = 250 if rng.random() < 0.55 else rng.uniform(115 if harsh else 170, 250)
    return _cut(_filmed(_on_table(face, height, rng), harsh, rng), frame, np.zeros((_MOVES.shape[1], 2))), shown


def _seen(face: Picture, frame: Floats, harsh: bool, rng: Rng) -> tuple[Picture, Floats]:
    table = _on_table(face, min(250, np.exp(rng.uniform(np.log(76 if harsh else 150), np.log(320)))), rng)
    hidden, moves, kind = np.zeros_like(table), _misalignment(harsh, rng), rng.uniform(0, 1 if harsh else 1.4)
    if kind < 0.27:
        outline = _cover(
            complex(*table.shape[1::-1]), rng.uniform(0, 0.6) if kind < 0.22 else rng.uniform(0, 0.17), rng
        )
        if kind > 0.03:  # The locator may also see a cover where there is none, or miss a small one.
            other = np.zeros_like(table)
            fill(other, outline, np.ones(3))
            print_on_it = cv2.resize(
                np.roll(face[::-1], rng.integers(400), 0)[..., rng.permutation(3)], table.shape[1::-1]
            )
            cv2.copyTo(print_on_it if rng.random() < 0.6 else plain(table.shape[1::-1], any_colour(rng)), other, table)
        if kind < 0.22:
            fill(hidden, outline + complex(*rng.normal(0, 0.015, 2)) * len(table), np.ones(3))
    shown = 1 - cv2.resize(_cut(hidden, frame, moves)[..., 0], FEATURES, interpolation=cv2.INTER_AREA) / np.float32(255)
    if kind < 0.22:
        shown = cv2.blur(shown, (5, 5))
    return _cut(_filmed(table, harsh, rng), frame, moves), shown


def _cover(size: complex, depth: float, rng: Rng) -> np.ndarray:
    """A card's corner or side, or a finger, that reaches in by `depth` of the way across."""
    way = 1j ** rng.integers(4) * np.exp(1j * rng.normal(0, 0.1)) if rng.random() < 0.5 else spin(rng)
    tip = size / 2 + complex(way.real * size.real, way.imag * size.imag) * (0.5 - depth)
    if rng.random() < 0.25:
        return tip + (oblong(5, 1) * 1j + 5) * way * size.imag * rng.uniform(0.05, 0.13)
    aside = rng.uniform(-1.1, 1.1) if rng.random() < 0.5 else 0
    return tip + (oblong(1, 0.05) + 1 + 1j * aside) * way * size.imag


def _on_table(face: Picture, height: float, rng: Rng, rough: bool = True) -> Picture:
    """The card at that many pixels, perhaps slanted, worn or in a sleeve, with table round it."""
    squash = np.minimum(1, rng.uniform(0.72, 1.5, 2)) if rough else np.ones(2)
    left, top = np.rint(np.array(face.shape[1::-1]) * height / len(face) * squash / _MARGINS_ACROSS).astype(int)
    width, height = left * _MARGINS_ACROSS, top * _MARGINS_ACROSS
    if height < 0.6 * len(face):
        face = cv2.resize(face, (face.shape[1] // 2, len(face) // 2), interpolation=cv2.INTER_AREA)
    card = cv2.resize(face, (width, height), interpolation=cv2.INTER_AREA if height < 125 else cv2.INTER_LINEAR)
    if rough:
        card = recoloured(card, rng, reprinted(rng) if rng.random() < 0.5 else None)
        card = _worn(card, rng) if rng.random() < 0.3 else card
    size = (width + 2 * left, height + 2 * top)
    table, middle = plain(size, any_colour(rng)), complex(*size) / 2 - 0.5 - 0.5j
    for _ in range(rng.integers(3)):
        fill(table, _cover(complex(*size), rng.uniform(0, 0.5), rng), any_colour(rng))
    if rng.random() < 0.2:
        sleeve = (
            oblong(height / width, 0.02) * width * rng.uniform(0.52, 0.56) + complex(*rng.normal(0, 0.01, 2)) * height
        )
        fill(table, middle + sleeve, any_colour(rng) if rng.random() < 0.7 else hsv(0, 0, 0.8))
    mask = np.zeros((height, width), np.uint8)
    shape = oblong(height / width, rng.uniform(0.02, 0.16)) * (width + 1) / 2
    fill(mask, complex(width - 1, height - 1) / 2 + shape, np.ones(1))
    inside = table[top : top + height, left : left + width]
    inside[:] = cv2.copyTo(card, mask, inside.copy())
    return table


def _worn(card: Picture, rng: Rng) -> Picture:
    """Scratches, creases and specks. Wear takes ink away, so it shows on colour and not on bare paper."""
    height, width = card.shape[:2]
    marks, white = np.zeros((height, width), np.uint8), np.percentile(card[::6, ::6], 98, (0, 1)) / 255
    for _ in range(rng.integers(2, 30)):
        length = height * np.exp(rng.uniform(-5.6, -2.8))
        mark = ellipse(min(1, height * rng.uniform(0.001, 0.008) / length)) * spin(rng) * length
        fill(marks, complex(*rng.random(2) * (width, height)) + mark, rng.uniform(0.1, 0.6, 1))
    if rng.random() < 0.45:  # A chipped edge or corner.
        at = complex(pick((0, width), rng), pick((0, 0, height, height, rng.uniform(0, height)), rng))
        fill(marks, at + any_outline(rng) * spin(rng) * height * rng.uniform(0.04, 0.15), np.ones(1))
    blend(card, plain((width, height), white), marks)
    return card


def _filmed(table: Picture, harsh: bool, rng: Rng) -> Picture:
    table = bled(table, rng.uniform(0.1, 0.65) * len(table) / 300, rng) if rng.random() < 0.25 else table
    if rng.random() < 0.12:  # At a slant, one end is out of focus.
        share = cv2.resize(rng.permutation(np.float32([0, 0, 0.3, 1])).reshape(2, 2), table.shape[1::-1])
        table = cv2.blendLinear(cv2.GaussianBlur(table, (7, 7), 1.3), table, share, 1 - share)
    table = relit(table, rng) if harsh or rng.random() < 0.5 else table
    return photograph(table, rng, softest=1.6 if harsh and rng.random() < 0.3 else 1.1, quick=True)


def _cut(table: Picture, frame: Floats, moves: Floats) -> Picture:
    shares = moves / FACE
    shares[:4] += frame
    size = np.array(table.shape[1::-1]) / (_MARGINS_ACROSS + 2)
    shares *= size * _MARGINS_ACROSS
    shares[:4] += size - 0.5
    where = (_MOVES @ shares.astype(np.float32)).reshape(FACE[1], FACE[0], 2)
    return cv2.remap(table, where, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _differing_cells(one: Picture, other: Picture, frame: Floats) -> Floats:
    if one is other:
        return np.zeros(CELLS[::-1], np.float32)
    fine = (CELLS[0] * 8, CELLS[1] * 8)
    onto = cv2.getPerspectiveTransform(
        (frame * one.shape[1::-1]).astype(np.float32), (UNIT_SQUARE * fine).astype(np.float32)
    )
    share = cv2.resize(cv2.warpPerspective(difference(one, other), onto, fine), CELLS, interpolation=cv2.INTER_AREA)
    near = cv2.dilate(share, np.ones((3, 3), np.uint8))
    return np.where((share > 12) & (share > 0.3 * near), 1, np.where(near > 0, -1, 0)).astype(np.float32)
