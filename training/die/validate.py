"""Shows on fresh renders what each of the reader's limits costs and buys. No photo has a say in them."""

import argparse
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from companion.vision.die import DieReader, Limits
from companion.vision.network import MODELS
from training.art import load_art
from training.die.scenes import scene
from training.die.trials import KINDS, Trial, tally

SEED = 1_000_000  # Far from the seeds of the training scenes.
TRIED = {
    "worth_a_glance": (0.12, 0.2),
    "maybe_a_die": (0.01, 0.03, 0.1),
    "likely_alone": (0.1, 0.2, 0.5),
    "second_die": (0.5, 0.7, 0.9),
    "surely_a_die": (0.9, 0.94, 0.97),
    "sure_of_face": (0.85, 0.9, 0.95),
    "at_a_glance": (0.99, 0.998),
    "cocked_aside": (0.5, 0.7, 1),
    "most_askew": (0.08, 0.15, 0.3),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.die.validate", description=__doc__)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--art", type=Path, default=Path("/usr/share"))
    parser.add_argument("--models", type=Path, default=MODELS)
    parser.add_argument("--count", type=int, default=200, help="pictures of each kind")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    rng = np.random.default_rng(SEED)
    art = load_art(options.art, options.cache)
    makers = KINDS | {"board, no die": lambda rng: Trial(scene(256, 0, rng, art)[0], ())}
    kinds = [[make(rng) for _ in range(options.count)] for make in makers.values()]
    others = {
        f"{name} {probability}": replace(Limits(), **{name: probability})
        for name, tried in TRIED.items()
        for probability in tried
    }
    print("right/sure/wrong while sure, for:", "; ".join(makers))
    for name, limits in [("as shipped", Limits()), *(other for other in others.items() if other[1] != Limits())]:
        tallies = [tally(trials, DieReader(options.models, limits).read) for trials in kinds]
        print(f"{name:20}", *(f"{t.right}/{t.sure}/{t.wrong_while_sure}".rjust(11) for t in tallies), flush=True)


if __name__ == "__main__":
    main()
