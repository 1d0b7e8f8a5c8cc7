"""What all the networks share: their layers, the training loop and the export."""

import argparse
import copy
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from companion.vision.network import MODELS
from training.shapes import Rng

_CHECKPOINT_STEPS = 500
_BFLOAT16 = torch.ops.mkldnn._is_mkldnn_bf16_supported()  # Without its instructions, it is the slower by far.


def layer(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer = layer(width, width)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.layer(x)


def arguments(package: str, nets: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"python -m {package}")
    parser.add_argument("net", choices=nets)
    parser.add_argument("--cache", type=Path, required=True, help="a folder for renders and checkpoints")
    parser.add_argument("--art", type=Path, default=Path("/usr/share"), help="where the art's packages are")
    parser.add_argument("--out", type=Path, default=MODELS, help="the folder of the models")
    parser.add_argument("--scenes", type=int, nargs=2, required=True, metavar=("FROM", "TO"), help="in thousands")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=0.004)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", action="store_true", help="start from the checkpoint in the cache")
    return parser


def seeded(seed: int) -> Rng:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    return np.random.default_rng(seed)


def tensor(batch: np.ndarray) -> Tensor:
    return torch.from_numpy(batch).to(torch.bfloat16 if _BFLOAT16 else torch.float32, memory_format=torch.channels_last)


def train(
    net: nn.Module, losses: Callable[[], dict[str, Tensor]], checkpoint: Path, options: argparse.Namespace
) -> None:
    """`losses` draws a batch and gives the terms to be summed. Inner convolutions learn by Muon, the rest by AdamW."""
    if options.resume:
        net.load_state_dict(torch.load(checkpoint))
    net.to(memory_format=torch.channels_last)
    inner = [weight for weight in net.parameters() if weight.ndim == 4 and min(weight.shape[:2]) >= 16]
    matrices = [nn.Parameter(_as_matrix(weight.data)) for weight in inner]  # They share the weights' memory.
    rest = [weight for weight in net.parameters() if all(weight is not other for other in inner)]
    optimisers = (
        torch.optim.Muon(matrices, options.rate, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, options.rate, (0.9, 0.99), weight_decay=0.01),
    )
    history = []
    for step in range(1, options.steps + 1):
        with torch.autocast("cpu", torch.bfloat16, enabled=_BFLOAT16):
            terms = losses()
        net.zero_grad()
        sum(terms.values()).backward()
        nn.utils.clip_grad_norm_(net.parameters(), 5)
        for matrix, weight in zip(matrices, inner, strict=True):
            matrix.grad = _as_matrix(weight.grad)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = options.rate * min(step / 60, 1, (1.005 - step / options.steps) / 0.7)
            optimiser.step()
        history.append([term.item() for term in terms.values()])
        if step % _CHECKPOINT_STEPS == 0 or step == options.steps:
            means = zip(terms, np.mean(history[-_CHECKPOINT_STEPS:], 0), strict=True)
            print(step, *(f"{name} {mean:.3f}" for name, mean in means), f"{time.process_time():.0f} s", flush=True)
            torch.save(net.state_dict(), checkpoint)


def _as_matrix(weight: Tensor) -> Tensor:
    return weight.permute(0, 2, 3, 1).reshape(len(weight), -1)


def export(net: nn.Module, path: Path, *shapes: tuple[int, ...], any_size: bool = False) -> None:
    """`shapes` are those of one sample's inputs."""
    names = [f"input{n}" for n in range(len(shapes))]
    torch.onnx.export(
        copy.deepcopy(net).eval().to(memory_format=torch.contiguous_format),
        tuple(torch.zeros(1, *shape) for shape in shapes),
        path,
        input_names=names,
        dynamic_axes={names[0]: {2: "height", 3: "width"}} if any_size else None,
        dynamo=False,
    )
