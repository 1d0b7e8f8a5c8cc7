"""The card finder: its layers, its batches and its loss."""

from argparse import Namespace

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.vision.cards.geometry import area, side_lengths
from companion.vision.cards.locator_nets import CELL, FOUND_SIZES, OUTSIDE, planes, shape_code
from companion.vision.network import Floats
from companion.vision.readings import Picture
from training.art import pick
from training.cards.tables import OWNER_CELL, SIDE, Table
from training.learning import Residual, export, layer, tensor, train
from training.shapes import Rng

_SIDE = 160
_GRID = (np.mgrid[: _SIDE // CELL, : _SIDE // CELL][::-1] + 0.5) * CELL - 0.5


class Finder(nn.Module):
    """For each cell: the logit of being well inside what shows of a card, the step to its centre, and its shape."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(layer(3, 16, 2), layer(16, 32, 2), Residual(32), layer(32, 48, 2))
        self.wide = nn.Sequential(layer(48, 64, 2), Residual(64), Residual(64), Residual(64), layer(64, 48, kernel=1))
        self.cells = nn.Sequential(Residual(48), nn.Conv2d(48, 8, 1))
        nn.init.constant_(self.cells[-1].bias[:1], -2)

    def forward(self, picture: Tensor) -> Tensor:
        near = self.near(picture)
        return self.cells(near + functional.interpolate(self.wide(near), scale_factor=2.0))


def reduced(table: Table, times: int) -> Picture:
    flag = {2: cv2.IMREAD_REDUCED_COLOR_2, 4: cv2.IMREAD_REDUCED_COLOR_4, 8: cv2.IMREAD_REDUCED_COLOR_8}[times]
    return cv2.imdecode(np.frombuffer(table.jpeg, np.uint8), flag)


def sample(table: Table, rng: Rng) -> tuple[Picture, Floats]:
    """A picture, and for each cell: its heat, the weight of that, and the seven numbers that it should vote for."""
    times = pick((2,) * 8 + (4, 4, 8), rng)
    scale = np.exp(rng.uniform(-0.12, 0.12 if times == 2 else 0.45)) / times
    turn = np.diag(rng.choice((1, -1), 2))[:: pick((1, -1), rng)] * scale
    middle = SIDE / 2 + rng.uniform(-1, 1, 2) * pick((30, 30, 130), rng) * times / 2
    place = np.column_stack([turn, _SIDE / 2 - turn @ middle])
    from_reduced = np.column_stack([times * turn, place @ ((times - 1) / 2, (times - 1) / 2, 1)])
    picture = cv2.warpAffine(reduced(table, times), from_reduced, (_SIDE, _SIDE), borderValue=(OUTSIDE,) * 3)
    picture = np.ascontiguousarray(picture[..., rng.permutation(3)]) if rng.random() < 0.4 else picture

    fine = place * (OWNER_CELL, OWNER_CELL, 1) + np.column_stack([np.zeros((2, 2)), turn @ (2, 2) - 0.5])
    owner = cv2.warpAffine(table.owner, fine / 2, (_SIDE // 2,) * 2, flags=cv2.INTER_NEAREST)
    inner = cv2.morphologyEx(owner, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) == 0
    depth = cv2.distanceTransform(inner.astype(np.uint8), cv2.DIST_L2, 3)[2::4, 2::4] * 2 + 1
    owner, label = owner[2::4, 2::4], np.zeros((9, *_GRID.shape[1:]), np.float32)
    label[1] = 1
    for number in np.unique(owner[owner > 0]):
        corners, own = table.corners[number - 1] @ turn.T + place[:, 2], owner == number
        width, height = sorted(side_lengths(corners))
        if not 0.72 * FOUND_SIZES[0] < height < 1.4 * FOUND_SIZES[1]:
            continue
        label[0, own] = np.minimum(1, depth[own] / max(depth[own].max() * 0.8, 0.2 * width))
        shown = own.sum() * CELL**2 / area(corners)
        label[1, own] = shown > 0.3 and 0.92 * FOUND_SIZES[0] < height < 1.08 * FOUND_SIZES[1]
        label[2:4, own] = (corners.mean(0)[:, None] - _GRID[:, own]) / (2 * CELL)
        label[4:, own] = shape_code(corners)[:, None]
    return picture, label


def losses(finder: Finder, tables: list[Table], rng: Rng) -> dict[str, Tensor]:
    pictures, labels = zip(*(sample(pick(tables, rng), rng) for _ in range(20)), strict=True)
    answer, label = finder(tensor(np.array([planes(p) for p in pictures]))).float(), torch.from_numpy(np.array(labels))
    heat, counted, size = label[:, 0], label[:, 1], label[:, 4:5].exp()
    misses = functional.binary_cross_entropy_with_logits(answer[:, 0], heat, reduction="none")
    misses = misses * (answer[:, 0].sigmoid() - heat).abs() * counted
    errors = (answer[:, 1:] - label[:, 2:]).abs()
    say = heat * (0.25 + 0.75 * counted) / size[:, 0] ** 2  # A small card has fewer cells, and counts as much.
    centre = (errors[:, :2] / size).sum(1)
    shape = (errors[:, 2:] * torch.tensor([3, 0.4, 0.4, 0.4, 0.4])[:, None, None]).sum(1)
    return {
        "heat": 25 * misses.mean(),
        "centre": (centre * say).sum() / say.sum(),
        "shape": (shape * say).sum() / say.sum(),
    }


def learn(tables: list[Table], options: Namespace, rng: Rng) -> None:
    finder = Finder()
    train(finder, lambda: losses(finder, tables, rng), options.cache / "card_finder.pt", options)
    export(finder, options.out / "card_finder.onnx", (3, _SIDE, _SIDE), any_size=True)
