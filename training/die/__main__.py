"""Trains one of the die reader's networks and writes it beside the reader. The finder comes first."""

import argparse
import itertools
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.vision import die_nets
from training.die import nets, samples


def finder_loss(answer: Tensor, label: Tensor) -> Tensor:
    """Focal loss, which spares the cells next to a centre, as in CenterNet."""
    logit, nearness = answer[:, 0], label[:, 0]
    odds, centres = logit.sigmoid(), nearness == 1
    hits = -functional.logsigmoid(logit) * (1 - odds) ** 2
    misses = -functional.logsigmoid(-logit) * odds**2 * (1 - nearness) ** 4
    errors = (answer[:, 1:] - label[:, 1:]).abs() * torch.tensor([0.7, 0.7, 3, 0.4, 0.4])[:, None, None]
    fit = (errors.sum(1) * nearness).sum() / nearness.sum().clamp(min=1)
    return torch.where(centres, hits, misses).sum() / centres.sum().clamp(min=1) + fit * 0.7


def counter_loss(answer: Tensor, label: Tensor) -> Tensor:
    is_die, known = label[:, 0] != 0, label[:, 0] != samples.UNKNOWN
    presence = functional.binary_cross_entropy_with_logits(answer[known, 0], label[known, 0])
    answer, label = answer[is_die], label[is_die]
    askew = functional.binary_cross_entropy_with_logits(answer[:, 1], label[:, 1])
    faces = functional.cross_entropy(answer[:, 2:8], label[:, 2].long(), ignore_index=samples.UNKNOWN)
    fit = ((answer[:, 8:] - label[:, 3:]).abs() * torch.tensor([1, 1, 3, 0.4, 0.4])).sum(1).mean()
    return faces + 1.5 * presence + 0.6 * askew + 0.4 * fit


def train(
    net: nn.Module,
    batch: Callable[[], tuple[die_nets.Floats, die_nets.Floats]],
    loss_of: Callable[[Tensor, Tensor], Tensor],
    steps: int,
    rate: float,
) -> None:
    net.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(net.parameters(), rate, (0.9, 0.99), weight_decay=0.04, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / 100, 1, (1 - n / steps) / 0.7))
    losses = []
    for step in range(1, steps + 1):
        pictures, labels = map(torch.from_numpy, batch())
        loss = loss_of(net(pictures.contiguous(memory_format=torch.channels_last)), labels)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 500 == 0:
            print(f"step {step}: loss {np.mean(losses[-500:]):.3f}, {time.process_time():.0f} s of CPU", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.die", description=__doc__)
    parser.add_argument("net", choices=["finder", "counter"])
    parser.add_argument("--cache", type=Path, required=True, help="a folder for renders and checkpoints")
    parser.add_argument("--out", type=Path, default=die_nets.MODELS, help="the folder of the models")
    parser.add_argument("--scenes", type=int, nargs=2, required=True, metavar=("FROM", "TO"), help="in thousands")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=0.004)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", action="store_true", help="start from the checkpoint in the cache")
    parser.add_argument("--mine", type=int, default=0, help="search so many bare scenes for what fools the counter")
    options = parser.parse_args()

    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    rng = np.random.default_rng(options.seed)
    scenes = samples.scenes(options.cache, range(*options.scenes))
    net = nets.finder() if options.net == "finder" else nets.counter()
    checkpoint = options.cache / f"{options.net}.pt"
    if options.resume:
        net.load_state_dict(torch.load(checkpoint))
    if options.net == "finder":
        train(net, lambda: samples.finder_batch(scenes, 12, rng), finder_loss, options.steps, options.rate)
    else:
        dice = [(picture, die) for picture, placed in scenes for die in placed]
        finder = die_nets.Finder(options.out)
        decoys = list(samples.decoys(scenes, finder))
        print(f"{len(dice)} dice, {len(decoys)} decoys", flush=True)
        if options.mine:
            searched = itertools.chain(scenes, samples.bare_scenes(options.mine, rng.spawn(1)[0]))
            hard = list(samples.hard_decoys(searched, finder, die_nets.Counter(options.out)))
            print(f"{len(hard)} hard decoys", flush=True)
            decoys += hard * (len(decoys) // max(1, len(hard)) + 1)
        train(net, lambda: samples.counter_batch(dice, decoys, 64, rng), counter_loss, options.steps, options.rate)
    torch.save(net.state_dict(), checkpoint)
    nets.export(net, options.out / f"die_{options.net}.onnx")


if __name__ == "__main__":
    main()
