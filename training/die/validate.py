"""Shows on fresh renders what each of the reader's limits costs and buys. No photo has a say in them."""

import argparse
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from companion.vision.die import DieReader, Limits
from companion.vision.network import MODELS
from training.die.trials import KINDS, tally

SEED = 1_000_000  # Far from the seeds of the training scenes.
TRIED = {
    "worth_a_glance": (0.12, 0.2, 0.3),
    "maybe_a_die": (0.1, 0.25),
    "second_die": (0.5, 0.7, 0.9),
    "surely_a_die": (0.9, 0.97, 0.99),
    "sure_of_face": (0.9, 0.95, 0.98),
    "at_a_glance": (0.99, 0.998, 1),
    "cocked_aside": (0.5, 0.7, 0.9, 1),
    "most_askew": (0.04, 0.08, 0.3),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.die.validate", description=__doc__)
    parser.add_argument("--models", type=Path, default=MODELS)
    parser.add_argument("--count", type=int, default=200, help="pictures of each kind")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    rng = np.random.default_rng(SEED)
    kinds = [[make(rng) for _ in range(options.count)] for make in KINDS.values()]
    others = {f"{name} {odds}": replace(Limits(), **{name: odds}) for name, tried in TRIED.items() for odds in tried}
    print("right/sure/wrong while sure, for:", "; ".join(KINDS))
    for name, limits in [("as shipped", Limits()), *(other for other in others.items() if other[1] != Limits())]:
        tallies = [tally(trials, DieReader(options.models, limits).read) for trials in kinds]
        print(f"{name:20}", *(f"{t.right}/{t.sure}/{t.wrong_while_sure}".rjust(11) for t in tallies), flush=True)


if __name__ == "__main__":
    main()
