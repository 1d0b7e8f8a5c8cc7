"""The card outliner: its layers, its batches and its loss."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.demo_table.dice_materials import any_colour
from companion.vision.cards.geometry import UNIT_SQUARE, Array, corners_of, from_square, is_convex, side_lengths, turned
from companion.vision.cards.locator_nets import CELL, CROP, CROP_MARGINS, CardFinder, crop
from companion.vision.cards.pyramid import Pyramid
from companion.vision.network import Floats
from companion.vision.readings import Picture
from training.art import Art, pick
from training.boards import thing
from training.cache import unpacked
from training.camera import photograph, relit
from training.cards.finder import reduced
from training.cards.stock import Deck
from training.cards.tables import OWNER_CELL, SIDE, Table
from training.grounds import ground, patterned
from training.learning import Residual, export, layer, tensor, train
from training.shapes import Rng

_NEAR, _FAR = 0.23, 0.34  # An outline's worst corner, in shares of its size. Between them it is neither on nor off.
_CELLS = (CROP[0] // CELL, CROP[1] // CELL)
_UNKNOWN = -1


def _places(columns: int, rows: int) -> Array:
    """2 × rows × columns: where each cell of a crop lies, with the outline as the unit square."""
    shares = (np.mgrid[:rows, :columns][::-1] + 0.5) / np.array([columns, rows])[:, None, None]
    margins = np.array(CROP_MARGINS)[:, None, None]
    return (shares * (1 + 2 * margins) - margins).astype(np.float32)


_FINE = _places(2 * _CELLS[0], 2 * _CELLS[1]).transpose(1, 2, 0).copy()


class Outliner(nn.Module):
    """The logit of a card, the move of each corner, and the logit of each cell's showing. Cells vote on the corners."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(layer(3, 16, 2), layer(16, 32, 2), Residual(32), layer(32, 48, 2))
        self.where = nn.Parameter(torch.randn(1, 48, *_CELLS[::-1]) * 0.1)
        self.wide = nn.Sequential(layer(48, 64, 2), Residual(64), Residual(64))
        self.whole = nn.Sequential(layer(64, 64, 2), nn.Flatten(), nn.Linear(64 * 12, 96), nn.ReLU(), nn.Linear(96, 49))
        self.back = layer(64, 48, kernel=1)
        self.cells = nn.Sequential(Residual(48), nn.Conv2d(48, 13, 1))
        away = _places(*_CELLS).reshape(1, 2, -1) - UNIT_SQUARE[:, :, None]
        self.register_buffer("away", torch.from_numpy(away))

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        near = self.near(picture)
        near = near + self.where.to(near.dtype)
        wide = self.wide(near)
        whole = self.whole(wide)
        wide = functional.interpolate(self.back(wide) + whole[:, 1:, None, None], scale_factor=2.0)
        cells = self.cells(near + wide).float()
        says = (cells[:, 1:5].flatten(2) - 12 * self.away.square().sum(1)).softmax(2)
        votes = self.away + 0.1 * cells[:, 5:].reshape(-1, 4, 2, _CELLS[0] * _CELLS[1])
        return whole[:, :1].float(), (votes * says[:, :, None]).sum(3), cells[:, 0]


@dataclass(frozen=True, slots=True)
class _Sample:
    crop: Floats
    presence: float
    moves: Array
    showing: Array


def _onto(points: Array, homography: Array) -> Array:
    return cv2.perspectiveTransform(points.reshape(1, -1, 2).astype(np.float32), homography).reshape(points.shape)


def _sample(picture: Pyramid, outline: Array, cards: list[Array], table: Table | None, rng: Rng) -> _Sample:
    """With no table, the one card shows whole."""
    width, height = side_lengths(outline)
    outline = turned(outline, (width * rng.uniform(0.9, 1.1) > height) + 2 * rng.integers(2))
    levelled, nothing = crop(picture, outline), (np.zeros((4, 2)), np.ones(_CELLS[::-1]))
    levelled = levelled[rng.permutation(3)] if rng.random() < 0.4 else levelled
    if not cards:
        return _Sample(levelled, 0, *nothing)
    seen = _onto(np.array(cards), np.linalg.inv(from_square(outline)))
    moves = np.stack([np.roll(seen, quarters, 1) for quarters in range(4)], 1) - UNIT_SQUARE
    errors = np.abs(moves).max((2, 3))
    card, quarters = np.unravel_index(errors.argmin(), errors.shape)
    shown = table.shown[card] if table else 1
    if errors.min() > _NEAR or shown < 0.35:
        return _Sample(levelled, 0 if errors.min() > _FAR or shown < 0.2 else _UNKNOWN, *nothing)
    if table is None:
        return _Sample(levelled, 1, moves[card, quarters], nothing[1])
    on_card = _onto(_FINE, np.linalg.inv(from_square(seen[card]))).clip(0.06, 0.94)
    cells = np.rint((_onto(on_card, from_square(cards[card])) - 2) / OWNER_CELL).astype(np.float32)
    showing = cv2.remap(table.owner, cells, None, cv2.INTER_NEAREST) == card + 1
    return _Sample(levelled, 1, moves[card, quarters], cv2.resize(showing.astype(np.float32), _CELLS))


def _roughly(corners: Array, rng: Rng) -> Array:
    size = np.exp(rng.uniform(np.log(0.008), np.log(0.075)))
    noise = rng.normal(0, 0.6, (4, 2)) + rng.normal(0, 0.6, 2) + (2 * UNIT_SQUARE - 1) * rng.normal(0, 0.7)
    noise += (2 * UNIT_SQUARE[:, ::-1] - 1) * (1.2, -0.7) * rng.normal(0, 0.6)
    return _onto(UNIT_SQUARE + noise * size, from_square(corners))


def _part(corners: Array, rng: Rng) -> Array:
    """A panel of a card, or a card and a half."""
    low, high = np.zeros(2), np.ones(2)
    if rng.random() < 0.65:
        low = rng.uniform(0.04, 0.15, 2) + np.array([0, pick((0, 0, 0.45), rng)])
        high = np.maximum(1 - rng.uniform(0.04, 0.15, 2) - (0, pick((0, 0.4), rng)), low + 0.3)
    else:
        axis, shift = rng.integers(2), rng.uniform(0.4, 1.2)
        high[axis] += shift
        low[axis] += shift * rng.integers(2) * (shift < 0.7)
    return _onto(low + UNIT_SQUARE * (high - low), from_square(corners))


def _cut_out(picture: Picture, card: Array, rng: Rng) -> _Sample:
    """A teaching picture: cropped to the card, or with table round it. The outline is often the picture's own."""
    is_cropped = rng.random() < 0.55
    margins = rng.uniform(-0.05, 0.015) + rng.normal(0, 0.005, (4, 2)) if is_cropped else rng.uniform(0.05, 0.3)
    margins = margins * (1 if is_cropped or rng.random() < 0.5 else rng.uniform(0.4, 1.4, (4, 2))) * np.array([1, 0.72])
    frame = _onto(UNIT_SQUARE + (2 * UNIT_SQUARE - 1) * margins, from_square(card))
    size = tuple(max(8, round(side)) for side in side_lengths(frame))
    whole = (UNIT_SQUARE * size - 0.5).astype(np.float32)
    onto = cv2.getPerspectiveTransform(frame, whole)
    picture = cv2.warpPerspective(picture, onto, size, borderMode=cv2.BORDER_REPLICATE)
    card, kind = whole if is_cropped else _onto(card, onto), rng.random()
    outline = whole if kind < 0.55 else _part(card, rng) if kind < 0.8 else _roughly(card, rng)
    return _sample(Pyramid(picture), outline, [card], None, rng)


def _whole_table(picture: Picture, table: Table, rng: Rng) -> _Sample:
    """A picture that has a card's shape, and is seldom one."""
    size = rng.permutation(np.array([rng.uniform(0.55, 0.9), 1]) * SIDE * rng.uniform(0.6, 1)).astype(int)
    left, top = corner = rng.integers(SIDE - size + 1)
    part = picture[top : top + size[1], left : left + size[0]]
    return _sample(Pyramid(part), UNIT_SQUARE * size - 0.5, [card - corner for card in table.corners], None, rng)


def _blank(rng: Rng) -> _Sample:
    """A picture of bare table, or of nothing."""
    picture = (ground if rng.random() < 0.8 else patterned)(160, rng)[:, : rng.integers(85, 161)]
    picture = rng.integers(0, pick((1, 30, 256), rng), picture.shape, np.uint8) if rng.random() < 0.1 else picture
    return _sample(Pyramid(photograph(picture, rng)), corners_of(picture), [], None, rng)


def _scanned(decks: list[Deck], art: Art, rng: Rng) -> _Sample:
    face = cv2.imdecode(np.frombuffer(pick(pick(decks, rng), rng), np.uint8), cv2.IMREAD_REDUCED_COLOR_2)
    for _ in range(rng.integers(3, 10) * (rng.random() < 0.3)):  # Some cards are far busier than our designs.
        thing(face, complex(*rng.uniform(0.2, 0.8, 2) * face.shape[1::-1]), np.exp(rng.uniform(2.3, 4)), art, rng)
    picture = cv2.copyMakeBorder(face, 50, 50, 50, 50, cv2.BORDER_CONSTANT, value=(any_colour(rng) * 255).tolist())
    picture = photograph(relit(picture, rng), rng) if rng.random() < 0.4 else picture
    return _cut_out(picture, UNIT_SQUARE * face.shape[1::-1] + 49.5, rng)


def _samples(table: Table, found: list[Array], rng: Rng) -> Iterator[_Sample]:
    picture = Pyramid(unpacked(table.jpeg))
    showing = [card for card, shown in zip(table.corners, table.shown, strict=True) if shown > 0.35]
    clear = [card for card, shown in zip(table.corners, table.shown, strict=True) if shown > 0.97]
    for _ in range(min(4, len(showing) + 1)):
        kind = rng.random()
        if kind < 0.05:
            yield _whole_table(picture.level(0), table, rng)
            continue
        if kind < 0.15 and clear:
            yield _cut_out(picture.level(0), pick(clear, rng), rng)
            continue
        if kind < 0.54 and found:
            outline = pick(found, rng)
        elif not showing or kind < 0.6:
            size = np.exp(rng.uniform(4.2, 6.1)) * np.array([rng.uniform(0.55, 0.9), 1])
            outline = cv2.boxPoints((rng.uniform(0, SIDE, 2), size, pick((0, 90, rng.uniform(0, 180)), rng)))
        else:
            outline = (_part if kind > 0.92 else _roughly)(pick(showing, rng), rng)
        if is_convex(outline):
            yield _sample(picture, outline, table.corners, table, rng)


def _found(table: Table, finder: CardFinder) -> list[Array]:
    return [
        (corners + 0.5) * times - 0.5 for times in (2, 4, 8) for _, corners in finder.find(reduced(table, times), 0.15)
    ]


def losses(outliner: Outliner, samples: list[_Sample]) -> dict[str, Tensor]:
    presence, moves, showing = outliner(tensor(np.array([sample.crop for sample in samples])))
    is_card, true_moves, true_showing = (
        torch.from_numpy(np.array([getattr(sample, name) for sample in samples], np.float32))
        for name in ("presence", "moves", "showing")
    )
    known, on = is_card != _UNKNOWN, is_card == 1
    return {
        "presence": functional.binary_cross_entropy_with_logits(presence[known, 0], is_card[known]),
        # The logarithm keeps hidden corners, which can only be guessed, from drowning out the last pixel of the others.
        "corners": ((moves - true_moves)[on].abs() / 0.02).log1p().mean() * 2,
        "showing": 2 * functional.binary_cross_entropy_with_logits(showing[on], true_showing[on]),
    }


def learn(tables: list[Table], decks: list[Deck], art: Art, options: Namespace, rng: Rng) -> None:
    finder, outliner = CardFinder(options.out), Outliner()
    found = [_found(table, finder) for table in tables]

    def batch() -> list[_Sample]:
        samples = [_blank(rng), *(_scanned(decks, art, rng) for _ in range(5))]
        while len(samples) < 48:
            number = rng.integers(len(tables))
            samples += _samples(tables[number], found[number], rng)
        return samples[:48]

    train(outliner, lambda: losses(outliner, batch()), options.cache / "card_outliner.pt", options)
    export(outliner, options.out / "card_outliner.onnx", (3, *CROP[::-1]))
