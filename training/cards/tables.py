"""Labelled pictures of cards on tables, for the locator: apart, in rows, in fans and in heaps."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.demo_table.dice_materials import Floats, any_colour, hsv
from companion.vision.cards.geometry import UNIT_SQUARE, Array, area, grown, shrunk
from companion.vision.readings import Picture
from training.art import Art, blend, pick, plain
from training.boards import board, thing
from training.cache import unpacked
from training.camera import photograph, relit
from training.cards.decks import illustrated_face
from training.cards.stock import Deck
from training.grounds import ground, patterned, tray_edge
from training.pieces import fingers, piece
from training.prints import print_dots, print_lines, print_marker, print_words
from training.shapes import Rng, fill, oblong, spin

SIDE = 384
OWNER_CELL = 4
_HEIGHTS = ((30, 66), (66, 172), (172, 300), (300, 800))


@dataclass(frozen=True, slots=True)
class Table:
    """A picture and what lies in it."""

    jpeg: bytes
    corners: list[Array]  # Of each card, the lowest first.
    owner: Picture  # For each cell: the number of the card that shows there, from 1, or 0.
    shown: list[float]  # Each card's share that shows.


def table(decks: list[Deck], art: Art, rng: Rng) -> Table:
    height = np.exp(rng.uniform(*np.log(_HEIGHTS[rng.choice(len(_HEIGHTS), p=(0.1, 0.74, 0.1, 0.06))])))
    faces = _faces(decks, art, rng)
    picture, owner = _ground(faces[0], art, rng), np.zeros((SIDE, SIDE), np.uint8)
    is_white = picture.min() > 250
    places = pick((_apart, _apart, _grid, _grid, _rows, _fans), rng)(
        height, height * faces[0].shape[1] / len(faces[0]), rng
    )
    slant, look = _slant(rng), _Look.any(is_white, rng)
    laid = [cv2.perspectiveTransform(place[None], slant)[0] for place in places]
    laid = [card for card in laid if (np.abs(card.mean(0) - SIDE / 2) < SIDE / 2 + height * 0.25).all()][:40]
    laid = laid if rng.random() > 0.1 else []
    sprites = [look.sprite(face, height) for face in faces]
    for number, corners in enumerate(laid, 1):
        _lay(picture, owner, number, pick(sprites, rng), corners, look)
    _things_on_top(picture, owner, height, art, rng)
    picture = _vignetted(picture, rng) if rng.random() < 0.15 else picture
    picture = (
        photograph(relit(picture, rng), rng, 1.6, quick=True) if rng.random() > (0.5 if is_white else 0.04) else picture
    )
    shown = np.bincount(owner.ravel(), minlength=len(laid) + 1)[1:] / [area(card) for card in laid]
    jpeg = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 88))[1].tobytes()
    return Table(jpeg, laid, owner[2::OWNER_CELL, 2::OWNER_CELL].copy(), shown.tolist())


def _faces(decks: list[Deck], art: Art, rng: Rng) -> list[Picture]:
    if rng.random() < 0.2:  # Paintings on a painted mat are the hardest to find, and too rare among the decks.
        return [illustrated_face(art, rng)] * 3
    deck = pick(decks, rng)
    return [unpacked(face) for face in ([*deck[:2], pick(decks, rng)[0]] if rng.random() < 0.3 else deck[:3])]


def _ground(face: Picture, art: Art, rng: Rng) -> Picture:
    kind = rng.random()
    if kind < 0.06:
        return plain((SIDE, SIDE), np.ones(3))
    if kind < 0.14:  # Nearly the colour of the cards' own rims.
        rim = np.median(face[2], 0) * rng.uniform(0.8, 1.05) + rng.normal(0, 7, 3)
        picture = ground(SIDE, rng)
        return cv2.multiply(picture, (*(np.maximum(rim, 4) / (picture.mean((0, 1)) + 1)), 0))
    picture = board(SIDE, art, rng) if kind < 0.42 else patterned(SIDE, rng) if kind < 0.5 else ground(SIDE, rng)
    for _ in range(rng.poisson(0.55)):  # A mat, a sheet of paper, a phone or the table itself.
        mask, other = np.zeros((SIDE, SIDE), np.uint8), ground(SIDE, rng)
        half = np.exp(rng.uniform(3, 5.6))
        sheet = oblong(rng.uniform(1, 1.9), rng.uniform(0, 0.15)) * half * _any_way(rng)
        fill(mask, complex(*rng.uniform(0.2, 0.8, 2) if half > 70 else rng.random(2)) * SIDE + sheet, np.ones(1))
        cv2.copyTo(other, mask, picture)
    for _ in range(rng.poisson(pick((0, 1, 5), rng))):
        at = complex(*rng.uniform(0, SIDE, 2))
        if rng.random() < 0.5:
            thing(picture, at, np.exp(rng.uniform(3, 4.8)), art, rng)
        else:
            pick((tray_edge, piece, print_dots, print_lines, print_marker, print_words), rng)(picture, at, rng)
    return picture


def _vignetted(picture: Picture, rng: Rng) -> Picture:
    y, x = np.ogrid[-1:1:24j, -1:1:24j]
    light = 1 / (1 + ((x - rng.normal(0, 0.3)) ** 2 + (y - rng.normal(0, 0.3)) ** 2) * rng.uniform(0.2, 1.2))
    return cv2.multiply(picture, cv2.merge([cv2.resize(light.astype(np.float32), (SIDE, SIDE))] * 3), dtype=cv2.CV_8U)


def _card_at(centre: complex, way: complex, height: float, width: float) -> Array:
    points = centre + ((UNIT_SQUARE - 0.5) @ (width, height * 1j)) * way
    return np.column_stack([points.real, points.imag])


def _any_way(rng: Rng) -> complex:
    return spin(rng) if rng.random() < 0.5 else 1j ** rng.integers(4) * np.exp(1j * rng.normal(0, 0.06))


def _apart(height: float, width: float, rng: Rng) -> list[Array]:
    centres: list[complex] = []
    room = height * pick((0.5, 0.9, 1.15, 1.15), rng)
    for _ in range(pick((1, 3, 10, 25), rng)):
        at = complex(*rng.uniform(0.15, 0.85, 2) if not centres else rng.uniform(0, 1, 2)) * SIDE
        centres += [at] if all(abs(at - other) > room for other in centres) else []
    return [_card_at(at, _any_way(rng), height, width) for at in centres]


def _grid(height: float, width: float, rng: Rng) -> list[Array]:
    way, gaps, untidy = _any_way(rng), height * 0.4 * rng.random(2) ** 2, rng.random() ** 2
    origin, reach = complex(*rng.uniform(0.2, 0.8, 2)) * SIDE, rng.integers(1, 8, 2)
    cards = []
    for place in rng.permutation(list(np.ndindex(*reach))):
        x, y = (place - reach // 2) * (np.array([width, height]) + gaps) + rng.normal(0, 0.05, 2) * untidy * height
        turn = way * np.exp(1j * rng.normal(0, 0.08) * untidy) * pick((1, -1), rng)
        cards.append(_card_at(origin + complex(x, y) * way, turn, height, width))
    return cards


def _rows(height: float, width: float, rng: Rng) -> list[Array]:
    way, origin, cards = _any_way(rng), complex(*rng.uniform(0.3, 0.7, 2)) * SIDE, []
    for row in (-1, 0, 1):
        step, untidy, count = rng.uniform(0.45, 1.05), rng.random(), rng.integers(2, 6)
        along = width if rng.random() < 0.85 else height * 0.5j
        for place in np.arange(count) - count / 2 + rng.normal(0, 0.08, count) * untidy:
            at = origin + (place * step * along + (row * 1.4 + rng.normal(0, 0.1) * untidy) * height * 1j) * way
            turn = way * np.exp(1j * rng.normal(0, 0.22) * untidy) * pick((1, -1), rng)
            cards.append(_card_at(at, turn, height, width))
    return cards


def _fans(height: float, width: float, rng: Rng) -> list[Array]:
    cards = []
    for _ in range(1 + (height < 130)):
        way, at, angle = (
            spin(rng),
            complex(*rng.uniform(0.2, 0.8, 2)) * SIDE,
            rng.uniform(0.1, 0.6) * pick((1, -1), rng),
        )
        radius = height * rng.uniform(0.3, 1.6)
        for place in range(rng.integers(2, 6)):
            turn = way * np.exp(1j * angle * (place - 1 + rng.normal(0, 0.15)))
            cards.append(_card_at(at + (way - turn) * radius * 1j, turn, height, width))
    return cards


def _slant(rng: Rng) -> Array:
    """A camera that leans by up to 48°."""
    lean, towards = np.radians(48) * rng.random() ** 1.7, _any_way(rng)
    turn = np.array([[towards.real, -towards.imag, 0], [towards.imag, towards.real, 0], [0, 0, 1]])
    middle = np.array([[1, 0, SIDE / 2], [0, 1, SIDE / 2], [0, 0, 1]]) @ turn
    depth = np.sin(lean) / (SIDE * rng.uniform(1.8, 4))
    leaning = np.array([[1, 0, 0], [0, np.cos(lean), 0], [0, depth, np.cos(lean) ** 0.4]])
    return middle @ leaning @ np.linalg.inv(middle)


@dataclass(frozen=True, slots=True)
class _Look:
    """What the cards of one table have in common."""

    rounding: float
    sleeve: Floats | None  # Blue, green, red and alpha.
    sleeve_margin: float
    shadow: float
    shadow_shift: Floats
    burnt: bool  # The light is so strong that white paper cannot be told from a white table.

    @staticmethod
    def any(is_white: bool, rng: Rng) -> "_Look":
        sleeve = (
            np.append(any_colour(rng), 1) if rng.random() < 0.6 else np.append(hsv(0, 0, 0.9), rng.uniform(0.1, 0.4))
        )
        shadow = 0 if is_white or rng.random() < 0.2 else rng.uniform(0.05, 0.55)
        rounding, sleeved = rng.uniform(0.03, 0.17) * (rng.random() < 0.9), rng.random() < 0.16
        return _Look(
            rounding, sleeve if sleeved else None, rng.uniform(0.015, 0.04), shadow, rng.normal(0, 1, 2), is_white
        )

    def sprite(self, face: Picture, height: float) -> Picture:
        """The card with alpha, in a margin of a tenth on each side."""
        left, top = (max(2, round(side * min(height * 1.25, 400) / len(face) / 10)) for side in face.shape[1::-1])
        face = shrunk(face, (10 * left, 10 * top))
        face = cv2.convertScaleAbs(face, alpha=1.2) if self.burnt else face
        sprite = cv2.copyMakeBorder(face, top, top, left, left, cv2.BORDER_REPLICATE)
        card, middle = np.zeros(sprite.shape[:2], np.uint8), complex(12 * left - 1, 12 * top - 1) / 2
        fill(card, middle + oblong(top / left, self.rounding) * (5 * left - 0.5), np.ones(1))
        if self.sleeve is None:
            return cv2.merge([sprite, card])
        film, margin = np.zeros_like(card), self.sleeve_margin * 10 * top
        fill(film, middle + oblong((5 * top + margin) / (5 * left + margin), 0) * (5 * left + margin), self.sleeve[3:])
        blend(sprite, plain(card.shape[::-1], self.sleeve[:3]), 255 - card)
        return cv2.merge([cv2.convertScaleAbs(sprite, alpha=0.88, beta=22), cv2.max(card, film)])


def _lay(picture: Picture, owner: Picture, number: int, sprite: Picture, corners: Array, look: _Look) -> None:
    reach = grown(corners, 0.1, 0.1)
    (left, top), (right, bottom) = (np.clip(edge, 0, SIDE).astype(int) for edge in (reach.min(0), reach.max(0) + 1))
    under = picture[top:bottom, left:right]
    if min(under.shape[:2]) < 2:
        return
    source = (UNIT_SQUARE * sprite.shape[1::-1] - 0.5).astype(np.float32)
    onto = cv2.getPerspectiveTransform(source, (reach - (left, top)).astype(np.float32))
    laid = cv2.warpPerspective(sprite, onto, under.shape[1::-1])
    alpha = cv2.extractChannel(laid, 3)
    if look.shadow:
        shifted = cv2.warpAffine(alpha, np.column_stack([np.eye(2), look.shadow_shift]), under.shape[1::-1])
        blend(under, np.zeros_like(under), cv2.convertScaleAbs(cv2.GaussianBlur(shifted, (5, 5), 0), alpha=look.shadow))
    blend(under, cv2.cvtColor(laid, cv2.COLOR_BGRA2BGR), alpha)
    owner[top:bottom, left:right][alpha > 127] = 0
    cv2.fillConvexPoly(owner, np.rint(corners).astype(np.int32), number)


def _things_on_top(picture: Picture, owner: Picture, height: float, art: Art, rng: Rng) -> None:
    kind, at, before = rng.random(), complex(*rng.uniform(0.1, 0.9, 2)) * SIDE, picture.copy()
    if kind < 0.16:
        fingers(picture, (at.real, at.imag), height * rng.uniform(0.12, 0.24), int(rng.integers(1, 6)), rng)
    elif kind < 0.22:
        piece(picture, at, rng)
    else:
        return
    owner[cv2.absdiff(picture, before).max(2) > 10] = 0
