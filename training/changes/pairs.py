"""Labelled pairs of small pictures of one table, between which cards, pieces, hands and the light have changed."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.demo_table.dice_materials import Floats, any_colour, hsv, noise
from companion.vision.changes import STRIDE, CellChange
from companion.vision.readings import Picture
from training.art import Art, blend, pick, plain, stamp, write
from training.boards import board
from training.cache import unpacked
from training.camera import photograph
from training.cards.stock import Deck
from training.changes.hands import hand, skin
from training.grounds import ground, patterned, tray_edge
from training.shapes import Rng, any_outline, ellipse, fill, oblong, spin

SIDE = 128
_DRAWN = 2 * SIDE
_HAND = 255  # In a map of what lies on top, in which things count from 1.
_BOTH, _FIRST, _SECOND = (True, True), (True, False), (False, True)


@dataclass(frozen=True, slots=True)
class Pair:
    """Two pictures, and the labels of each beside the other."""

    pictures: tuple[Picture, Picture]
    labels: tuple[Picture, Picture]


@dataclass(frozen=True, slots=True)
class _Thing:
    sprite: Picture
    at: complex
    scale: complex
    present: tuple[bool, bool]
    lift: float = 1  # How far its shadow falls, in pixels.


def pair(decks: list[Deck], art: Art, rng: Rng) -> Pair:
    card = 2 * np.exp(rng.uniform(np.log(14), np.log(100 if rng.random() < 0.25 else 48)))
    table, cards = _table(art, rng), [_card(face, card, rng) for face in [*pick(decks, rng), pick(decks, rng)[0]]]
    things = [*_sheets(rng), *_rows(cards, card, rng), *_pieces(table, card, art, rng), *_clutter(card, art, rng)]
    lamp, shade, pictures, tops = spin(rng), rng.uniform(0, 0.55) * (rng.random() < 0.85), [], []
    for which in (0, 1):
        picture, top = table.copy(), np.zeros(table.shape[:2], np.uint8)
        for number, thing in enumerate(things[: _HAND - 1], 1):
            if thing.present[which]:
                _lay(picture, top, number, thing, lamp, shade)
        for _ in range(rng.choice(3, p=(0.5, 0.42, 0.08) if which else (0.72, 0.28, 0))):
            _reach_in(picture, top, cards, card, lamp, rng)
        pictures.append(picture)
        tops.append(top)
    labels = [_labels(tops[which], tops[1 - which], things, which) for which in (0, 1)]
    first, second = _photographed(pictures, rng)
    return Pair((first, second), (labels[0], labels[1]))


def _labels(top: Picture, other: Picture, things: list[_Thing], which: int) -> Picture:
    here, there = np.ones((2, 256), bool)
    for number, thing in enumerate(things[: _HAND - 1], 1):
        here[number], there[number] = thing.present[which], thing.present[1 - which]
    top, other = (one[STRIDE :: 2 * STRIDE, STRIDE :: 2 * STRIDE] for one in (top, other))
    # What a hand has left is not known to have changed.
    kinds = (CellChange.HAND, CellChange.CAME, CellChange.LEFT)
    return np.select([top == _HAND, ~there[top], ~here[other]], kinds, CellChange.SAME).astype(np.uint8)


def _anywhere(rng: Rng) -> complex:
    return complex(*rng.uniform(-0.03, 1.03, 2)) * _DRAWN


def _presence(rng: Rng, changes: float) -> tuple[bool, bool]:
    return pick((_FIRST, _SECOND), rng) if rng.random() < changes else _BOTH


def _table(art: Art, rng: Rng) -> Picture:
    kind = rng.random()
    picture = board(_DRAWN, art, rng) if kind < 0.3 else patterned(_DRAWN, rng) if kind < 0.4 else ground(_DRAWN, rng)
    if rng.random() < 0.2:
        tray_edge(picture, _anywhere(rng), rng)
    return picture


def _card(jpeg: bytes, height: float, rng: Rng) -> Picture:
    face = unpacked(jpeg)
    size = (max(4, round(height * face.shape[1] / len(face))), round(height))
    alpha = np.zeros(size[::-1], np.uint8)
    fill(alpha, complex(size[0] - 1, size[1] - 1) / 2 + oblong(size[1] / size[0], 0.1) * size[0] / 2, np.ones(1))
    return cv2.merge([cv2.resize(face, size, interpolation=cv2.INTER_AREA), alpha])


def _sheets(rng: Rng) -> list[_Thing]:
    """A mat, a sheet of paper, a lid or a phone, of which few come or go."""
    sheets = []
    for _ in range(rng.poisson(0.3)):
        sprite = cv2.cvtColor(ground(64, rng)[:, : rng.integers(32, 64)], cv2.COLOR_BGR2BGRA)
        sheets.append(_Thing(sprite, _anywhere(rng), spin(rng) * rng.uniform(0.8, 2.5), _presence(rng, 0.25)))
    return sheets


def _rows(cards: list[Picture], height: float, rng: Rng) -> list[_Thing]:
    """Single cards, rows, piles and fans. Some are laid, lifted, nudged or replaced."""
    things, changes = [], pick((0.1, 0.3, 0.6), rng)
    for _ in range(rng.poisson(min(4, 160 / height) * pick((0.3, 1, 1), rng))):
        at, way = _anywhere(rng), spin(rng) if rng.random() < 0.4 else 1j ** rng.integers(4)
        step = cards[0].shape[1] * pick((0.03, rng.uniform(0.4, 1), rng.uniform(1, 1.3), rng.uniform(1, 1.3)), rng)
        together = _presence(rng, 1) if rng.random() < 0.15 else None
        for place in range(rng.integers(1, 6)):
            turn, slip = way * np.exp(1j * rng.normal(0, 0.08)), complex(*rng.normal(0, 0.03 * height, 2))
            laid = _Thing(pick(cards, rng), at + place * step * way + slip, turn, together or _presence(rng, changes))
            things.append(laid)
            if laid.present != _BOTH and rng.random() < 0.15:
                sprite, slip = pick((laid.sprite, pick(cards, rng)), rng), spin(rng) * rng.uniform(0.1, 0.4) * height
                things.append(_Thing(sprite, laid.at + slip, turn, laid.present[::-1]))
    return things


def _pieces(table: Picture, card: float, art: Art, rng: Rng) -> list[_Thing]:
    """Pawns, discs and beads, some of which move. Their fields are printed on the table, at times in their colour."""
    width, inks = np.clip(card * rng.uniform(0.14, 0.5), 9, 44), [any_colour(rng) for _ in range(4)]
    kind, field, things = rng.random(), pick((ellipse(), oblong(1, 0.2), any_outline(rng)), rng), []
    sprites = [_piece(kind, ink * rng.uniform(0.75, 1.1), art, rng) for ink in inks]
    radius, line = width * rng.uniform(0.5, 1.1), hsv(0, 0, rng.integers(2) * 0.8 + 0.1) if rng.random() < 0.6 else None
    start, step = _anywhere(rng), spin(rng) * radius * rng.uniform(2.1, 3)
    places = [start + complex(along - 6, across * 2) * step for along, across in np.ndindex(13, 3)]
    if rng.random() < 0.6:
        for at in places:
            fill(table, at + field * radius, pick(inks, rng) if rng.random() < 0.7 else hsv(0.1, 0.1, 0.9), line)
            if rng.random() < 0.15:
                cutout = art.cutout(rng)
                stamp(table, cutout, at, spin(rng) * 1.8 * radius / max(cutout.shape[:2]))
    else:
        places = [_anywhere(rng) for _ in places]
    for _ in range(pick((0, 2, 6, 14), rng)):
        at, other = (pick(places, rng) + complex(*rng.normal(0, 0.15 * radius, 2)) for _ in range(2))
        piece = _Thing(pick(sprites, rng), at, spin(rng) * width / 40, _presence(rng, 0.4), rng.uniform(0.5, width / 6))
        things.append(piece)
        if piece.present != _BOTH and rng.random() < 0.6:
            things.append(replace(piece, at=other, present=piece.present[::-1]))
    return things


def _piece(kind: float, ink: Floats, art: Art, rng: Rng) -> Picture:
    """40 pixels wide, in a picture of 64."""
    if kind < 0.2:
        cutout = art.cutout(rng)
        return cv2.resize(
            cutout, None, fx=(scale := 56 / max(cutout.shape[:2])), fy=scale, interpolation=cv2.INTER_AREA
        )
    sprite, middle = np.zeros((64, 64, 4), np.uint8), 32 + 32j
    outline, alpha = ellipse() if kind < 0.85 else any_outline(rng), 1 if rng.random() < 0.85 else rng.uniform(0.5, 0.9)
    for step in np.linspace(0, 1, 4):
        fill(sprite, middle + outline * (20 - 5 * step), np.append(ink * (0.7 + 0.3 * step), alpha))
    if kind < 0.55:  # A pawn's head, off its foot by as much as it leans in the picture.
        head, radius = middle + rng.uniform(0, 18), rng.uniform(8, 13)
        for step in np.linspace(0, 0.8, 5):
            fill(sprite, head + (ellipse() * (1 - step) + 0.3j * step) * radius, np.append(ink * (0.6 + 0.7 * step), 1))
    elif rng.random() < 0.6:
        colours = np.ascontiguousarray(sprite[..., :3])
        write(colours, str(rng.integers(10)), pick(art.fonts, rng), middle, 18 + 0j, any_colour(rng))
        sprite[..., :3] = colours
    return sprite


def _clutter(card: float, art: Art, rng: Rng) -> list[_Thing]:
    """Snacks and toys, which are no hands even where the picture's edge cuts them."""
    cutouts = [art.cutout(rng) for _ in range(rng.poisson(0.7))]
    scales = [spin(rng) * card * rng.uniform(0.5, 2.2) / max(cutout.shape[:2]) for cutout in cutouts]
    return [_Thing(c, _anywhere(rng), s, _presence(rng, 0.5), 3) for c, s in zip(cutouts, scales, strict=True)]


def _lay(picture: Picture, top: Picture, number: int, thing: _Thing, lamp: complex, shade: float) -> None:
    alpha = np.ascontiguousarray(thing.sprite[..., 3])
    stamp(picture, cv2.convertScaleAbs(alpha, alpha=shade), thing.at + lamp * thing.lift, thing.scale, np.zeros(3))
    stamp(picture, thing.sprite, thing.at, thing.scale)
    mask = np.zeros_like(picture)
    stamp(mask, alpha, thing.at, thing.scale, np.ones(3))
    top[mask[..., 0] > 100] = number


def _reach_in(picture: Picture, top: Picture, cards: list[Picture], card: float, lamp: complex, rng: Rng) -> None:
    """A hand from beyond the picture's edge, with its shadow and the cards that it holds."""
    palm, edge = card * rng.uniform(0.6, 1.25), 1j ** rng.integers(4)
    way = edge * np.exp(1j * rng.normal(0, 0.45))
    depth = rng.uniform(-0.6, 1) * palm if rng.random() < 0.4 else rng.uniform(0.1, 0.85) * _DRAWN
    knuckles = _DRAWN / 2 * (1 + 1j - edge * (1 + 1j * rng.uniform(-0.9, 0.9))) + way * depth
    count, from_below = pick((0, 0, 0, 0, 1, 1, 2, 3, 3, 4, 6), rng), rng.random() < 0.4
    colour = skin(np.array(cv2.mean(picture)[:3]) / 255, rng)
    sprite = hand(_DRAWN, knuckles, way * palm, colour, rng, only_thumb=bool(count) and from_below)
    spread, grip, size = rng.uniform(0.1, 0.45), knuckles + way * palm * rng.uniform(-0.25, 0.5), rng.uniform(1, 1.3)
    grip = knuckles - way * palm * 0.3 if from_below else grip
    if rng.random() < 0.15:  # Something moves.
        sprite = cv2.blur(sprite, rng.integers(1, 12, 2).tolist())
    if rng.random() < 0.8:
        falls = lamp * palm * rng.uniform(0.03, 0.7)
        shadow = cv2.warpAffine(sprite[..., 3], np.array([(1, 0, falls.real), (0, 1, falls.imag)]), (_DRAWN, _DRAWN))
        shadow = cv2.stackBlur(shadow, (2 * round(1 + abs(falls) * rng.uniform(0.1, 1)) + 1,) * 2)
        blend(picture, np.zeros_like(picture), cv2.convertScaleAbs(shadow, alpha=rng.uniform(0.1, 0.55)))
    for place in range(count):
        turn = way * np.exp(1j * (spread * (place - (count - 1) / 2) + rng.normal(0, 0.06)))
        held = _Thing(pick(cards, rng), grip + turn * card * size * 0.4, turn * 1j * size, _BOTH, 2)
        _lay(picture, top, _HAND, held, lamp, 0.3)
    blend(picture, cv2.cvtColor(sprite, cv2.COLOR_BGRA2BGR), cv2.extractChannel(sprite, 3))
    top[sprite[..., 3] > 100] = _HAND


def _photographed(pictures: list[Picture], rng: Rng) -> list[Picture]:
    """By one camera, which may have trembled, in a light that may have changed."""
    seed, photos = rng.integers(2**31), []
    exposure = np.exp(rng.normal(-0.1, 0.25)) * rng.uniform(0.85, 1.15, 3)
    for picture in pictures:
        tremor = cv2.getRotationMatrix2D((SIDE, SIDE), rng.normal(0, 0.15), 1)
        tremor[:, 2] += rng.normal(0, 0.7, 2)
        if rng.random() < 0.3:
            picture = cv2.warpAffine(picture, tremor, picture.shape[:2], borderMode=cv2.BORDER_REPLICATE)
        small = cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA) * _light(rng) * exposure
        small = np.clip(small + rng.normal(0, 3 * rng.random() ** 2, small.shape), 0, 255).astype(np.uint8)
        if rng.random() < 0.06:
            blend(small, plain((SIDE, SIDE), np.ones(3)), (_patch(rng) * rng.uniform(60, 255)).astype(np.uint8))
        photos.append(photograph(small, np.random.default_rng(seed), 0.7, quick=True) if seed % 2 else small)
    return photos


def _light(rng: Rng) -> Floats:
    """Each pixel's gain: a lamp that is switched, the shadow of someone who leans over, or a patch of sun."""
    light = np.exp(noise(rng, rng.uniform(1, 3), SIDE, SIDE) * 0.15 * rng.random() ** 2)[..., None] * np.ones(3)
    if rng.random() < 0.15:
        light *= np.exp(rng.normal(0, 0.55) + rng.normal(0, 0.12, 3))
    if rng.random() < 0.3:
        strength = rng.uniform(-0.7, 0) if rng.random() < 0.75 else rng.uniform(0.2, 1.6)
        light *= np.exp(_patch(rng)[..., None] * strength * rng.uniform(0.85, 1.15, 3))
    return light


def _patch(rng: Rng) -> Floats:
    mask = np.zeros((SIDE, SIDE), np.uint8)
    fill(mask, _anywhere(rng) / 2 + any_outline(rng) * spin(rng) * rng.uniform(15, 90), np.ones(1))
    return cv2.stackBlur(mask, (2 * int(rng.integers(2, 20)) + 1,) * 2) / np.float32(255)
