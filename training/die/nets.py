"""The layers of the die's finder and counter."""

from torch import nn

from companion.vision.die_nets import CROP
from training.learning import Residual, layer


def finder() -> nn.Sequential:
    """For each cell: the logit of a die, then x, y, growth, and the cosine and sine of four times its turn."""
    head = nn.Conv2d(32, 6, 1)
    nn.init.constant_(head.bias[:1], -3)
    return nn.Sequential(
        layer(3, 16, 2), layer(16, 16, 2), Residual(16), layer(16, 32, 2), Residual(32), Residual(32), head
    )


def counter() -> nn.Sequential:
    """The logits of a die, of its lying askew and of six faces, then a fit like the finder's."""
    return nn.Sequential(
        *(layer(3, 32, 2, 4), Residual(32), layer(32, 64, 2), Residual(64), layer(64, 96, 2), Residual(96)),
        layer(96, 96, 2),
        nn.Flatten(),
        nn.Linear(96 * (CROP // 16) ** 2, 128, bias=False),
        nn.BatchNorm1d(128),
        nn.ReLU(),
        nn.Linear(128, 13),
    )
