"""Trains one of the die reader's networks and writes it beside the reader. The finder comes first."""

import itertools
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

from companion.vision import die_nets
from training.art import load_art
from training.die import nets, samples
from training.learning import arguments, export, seeded, tensor, train


def finder_loss(answer: Tensor, label: Tensor) -> Tensor:
    """Focal loss, which spares the cells next to a centre, as in CenterNet."""
    logit, nearness = answer[:, 0], label[:, 0]
    probability, centres = logit.sigmoid(), nearness == 1
    hits = -functional.logsigmoid(logit) * (1 - probability) ** 2
    misses = -functional.logsigmoid(-logit) * probability**2 * (1 - nearness) ** 4
    errors = (answer[:, 1:] - label[:, 1:]).abs() * torch.tensor([0.7, 0.7, 3, 0.4, 0.4])[:, None, None]
    fit = (errors.sum(1) * nearness).sum() / nearness.sum().clamp(min=1)
    return torch.where(centres, hits, misses).sum() / centres.sum().clamp(min=1) + fit * 0.7


def counter_loss(answer: Tensor, label: Tensor) -> Tensor:
    is_die, known = label[:, 0] != 0, label[:, 0] != samples.UNKNOWN
    weight = 2.5 - 1.5 * label[known, 0]  # A board offers many decoys for each die.
    presence = functional.binary_cross_entropy_with_logits(answer[known, 0], label[known, 0], weight)
    answer, label = answer[is_die], label[is_die]
    askew = functional.binary_cross_entropy_with_logits(answer[:, 1], label[:, 1])
    faces = functional.cross_entropy(answer[:, 2:8], label[:, 2].long(), ignore_index=samples.UNKNOWN)
    fit = ((answer[:, 8:] - label[:, 3:]).abs() * torch.tensor([1, 1, 3, 0.4, 0.4])).sum(1).mean()
    return faces + 1.5 * presence + 0.6 * askew + 0.4 * fit


def main() -> None:
    parser = arguments("training.die", ("finder", "counter"))
    parser.add_argument("--mine", type=int, default=0, help="search so many bare scenes for what fools the counter")
    options = parser.parse_args()
    rng, art = seeded(options.seed), load_art(options.art, options.cache)
    scenes = samples.scenes(options.cache, range(*options.scenes), art)
    if options.net == "finder":
        net, loss_of, batch = nets.finder(), finder_loss, partial(samples.finder_batch, scenes, 16, rng)
    else:
        dice = [(picture, die) for picture, placed in scenes for die in placed]
        finder = die_nets.DieFinder(options.out)
        decoys = list(samples.decoys(scenes, finder))
        print(f"{len(dice)} dice, {len(decoys)} decoys", flush=True)
        if options.mine:
            searched = itertools.chain(scenes, samples.bare_scenes(options.mine, art, rng.spawn(1)[0]))
            hard = list(samples.hard_decoys(searched, finder, die_nets.PipCounter(options.out)))
            print(f"{len(hard)} hard decoys", flush=True)
            decoys += hard * (len(decoys) // max(1, len(hard)) + 1)
        net, loss_of, batch = nets.counter(), counter_loss, partial(samples.counter_batch, dice, decoys, 96, rng)

    def losses() -> dict[str, Tensor]:
        pictures, labels = batch()
        return {"loss": loss_of(net(tensor(pictures)).float(), torch.from_numpy(labels))}

    train(net, losses, options.cache / f"die_{options.net}.pt", options)
    export(
        net,
        options.out / f"die_{options.net}.onnx",
        (3, die_nets.CROP, die_nets.CROP),
        any_size=options.net == "finder",
    )


if __name__ == "__main__":
    main()
