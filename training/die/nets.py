"""The layers of the finder and the counter, and their export for OpenCV."""

import copy
from pathlib import Path

import torch
from torch import nn

from companion.vision.die_nets import CROP
from training.die.packing import pack_counter


def _layer(before: int, after: int, stride: int = 1, kernel: int = 3) -> list[nn.Module]:
    convolution = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False)
    return [convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True)]


def finder() -> nn.Sequential:
    """For each cell: the logit of a die, then x, y, growth, and the cosine and sine of four times its turn."""
    head = nn.Conv2d(32, 6, 1)
    nn.init.constant_(head.bias[:1], -3)
    return nn.Sequential(
        *_layer(3, 8, 2), *_layer(8, 16, 2), *_layer(16, 16), *_layer(16, 32, 2), *_layer(32, 32), *_layer(32, 32), head
    )


def counter() -> nn.Sequential:
    """The logits of a die, of its lying askew and of six faces, then a fit like the finder's."""
    return nn.Sequential(
        *_layer(3, 24, 2, 4),
        *_layer(24, 24),
        *_layer(24, 48, 2),
        *_layer(48, 48),
        *_layer(48, 64, 2),
        *_layer(64, 64),
        nn.Flatten(),
        nn.Linear(64 * (CROP // 8) ** 2, 96, bias=False),
        nn.BatchNorm1d(96),
        nn.ReLU(),
        nn.Linear(96, 13),
    )


def export(net: nn.Sequential, path: Path) -> None:
    any_size = isinstance(net[-1], nn.Conv2d)
    torch.onnx.export(
        copy.deepcopy(net).eval().to(memory_format=torch.contiguous_format),
        (torch.zeros(1, 3, CROP, CROP),),
        path,
        input_names=["picture"],
        output_names=["answer"],
        dynamic_axes={"picture": {2: "height", 3: "width"}, "answer": {2: "rows", 3: "columns"}} if any_size else None,
        dynamo=False,
    )
    if not any_size:
        pack_counter(path)
