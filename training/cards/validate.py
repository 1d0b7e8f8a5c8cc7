"""Shows on fresh renders how true the reader's odds are, and what each limit costs. No photo has a say in them."""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from companion.vision.cards import CardReader
from companion.vision.cards.geometry import area, shared_area, side_lengths
from companion.vision.network import MODELS
from training.art import Art, load_art
from training.cache import unpacked
from training.camera import photograph, recoloured, relit
from training.cards import stock
from training.cards.tables import table
from training.shapes import Rng

SEED = 900  # Far from the seeds of the training decks.
_TAUGHT = 2  # Of each deck. The others are untaught twins, which are the hardest thing to be shown.
_BINS = (0, 0.1, 0.5, 0.8, 0.9, 0.95, 0.98, 0.99, 1)


@dataclass(frozen=True, slots=True)
class Outcome:
    """What was read where one card lies, with three fifths in view and at least 100 px tall."""

    is_taught: bool
    found: bool
    right: bool
    odds: float


def outcomes(deck: stock.Deck, art: Art, models: Path, rng: Rng) -> Iterator[Outcome]:
    reader = CardReader(models)
    for label, face in enumerate(deck[:_TAUGHT]):
        reader.teach(str(label), photograph(relit(recoloured(unpacked(face), rng), rng), rng))
    for label, face in enumerate(deck):
        laid = table([[face] * 3], art, rng)
        fair = [
            c for c, shown in zip(laid.corners, laid.shown, strict=True) if shown > 0.6 and max(side_lengths(c)) > 100
        ]
        readings = reader.read(unpacked(laid.jpeg)) if fair else []
        for card in fair[-2:]:
            here = [one for one in readings if shared_area(np.array(one.corners), card) > 0.8 * area(card)]
            best = here[0].candidates[0] if here and here[0].candidates else None
            yield Outcome(
                label < _TAUGHT, bool(here), bool(best and best.label == str(label)), best.odds if best else 0
            )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.cards.validate", description=__doc__)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--art", type=Path, default=Path("/usr/share"))
    parser.add_argument("--models", type=Path, default=MODELS)
    parser.add_argument("--count", type=int, default=500, help="decks, up to 1000")
    options = parser.parse_args()
    art, rng = load_art(options.art, options.cache), np.random.default_rng(SEED)
    decks = stock.decks(options.cache, [SEED], art)[: options.count]
    cards = [outcome for deck in decks for outcome in outcomes(deck, art, options.models, rng)]
    taught = [card for card in cards if card.is_taught]
    print(f"{len(cards)} cards, {sum(card.found for card in cards)} located")
    print(f"{len(taught)} taught, {sum(card.right for card in taught)} right")
    for low, high in pairwise(_BINS):
        within, above = ([card for card in cards if low < card.odds <= most] for most in (high, 1))
        print(
            f"odds {low:.2f} to {high:.2f}: {sum(card.right for card in within)} of {len(within)} right. "
            f"As the limit, {low:.2f} gives {sum(card.right for card in above)} sure "
            f"and {sum(not card.right for card in above)} wrong while sure."
        )


if __name__ == "__main__":
    main()
