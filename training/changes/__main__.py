"""The change network: its layers, its batches and its loss. It is written beside the readers."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.vision.changes import CellChange, planes
from companion.vision.network import Floats
from companion.vision.readings import Picture
from training.art import load_art, pick
from training.cache import rendered
from training.cards import stock
from training.changes.pairs import SIDE, Pair, pair
from training.learning import Residual, arguments, export, layer, seeded, tensor, train
from training.shapes import Rng

_BATCH = 16
_WEIGHTS = torch.tensor([1, 1.5, 2, 2])  # By `CellChange`: a piece has few pixels.


class ChangeNet(nn.Module):
    """A U-Net. Its coarsest level sees most of an arm, and its finest the rim of a piece."""

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [
                layer(7, 16, 2),
                nn.Sequential(layer(16, 32, 2), Residual(32)),
                nn.Sequential(layer(32, 48, 2), Residual(48)),
                nn.Sequential(layer(48, 64, 2), Residual(64), Residual(64), Residual(64), layer(64, 48, kernel=1)),
            ]
        )
        self.up = nn.ModuleList(
            [
                nn.Sequential(Residual(48), layer(48, 32, kernel=1)),
                layer(32, 16),
                nn.Sequential(layer(16, 16), nn.Conv2d(16, len(CellChange), 1)),
            ]
        )

    def forward(self, x: Tensor) -> Tensor:
        levels = []
        for step in self.down:
            levels.append(x := step(x))
        for step, level in zip(self.up, levels[-2::-1], strict=True):
            x = step(level + functional.interpolate(x, scale_factor=2.0))
        return x


def sample(one: Pair, rng: Rng) -> tuple[Floats, Picture]:
    which, turns, flip = int(rng.random() < 0.65), rng.integers(4), pick((1, -1), rng)
    now, before, labels = (
        np.ascontiguousarray(np.rot90(part, turns)[::flip])
        for part in (one.pictures[which], one.pictures[1 - which], one.labels[which])
    )
    given = planes(now, before)
    order = rng.permutation(3) if rng.random() < 0.15 else np.arange(3)
    return given[[*order, *order + 3, 6]], labels


def main() -> None:
    options = arguments("training.changes", ("changes",)).parse_args()
    rng, art = seeded(options.seed), load_art(options.art, options.cache)
    decks = stock.decks(options.cache, range(1), art)
    pairs = rendered(options.cache, "pairs", range(*options.scenes), lambda rng: pair(decks, art, rng))
    net = ChangeNet()

    def losses() -> dict[str, Tensor]:
        given, labels = zip(*(sample(pick(pairs, rng), rng) for _ in range(_BATCH)), strict=True)
        answer = net(tensor(np.array(given))).float()
        return {"labels": functional.cross_entropy(answer, torch.from_numpy(np.array(labels)).long(), _WEIGHTS)}

    train(net, losses, options.cache / "changes.pt", options)
    export(net, options.out / "changes.onnx", (7, SIDE, SIDE), any_size=True)


if __name__ == "__main__":
    main()
