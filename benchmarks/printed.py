"""How right and how sure the print is read with nothing taught: python -m benchmarks.printed [--fonts FILE...]"""

import argparse
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random

from numpy.random import default_rng

from calibration.game_reader import game_reader
from companion.games.catalog import GAMES
from companion.games.something_wild.rules.cards import DECK
from companion.vision.readings import Picture
from tests.support import printed_cards
from tests.support.views import roughened, view

CAPITALS, CARDS = (8, 14), (170, 320)  # Heights in pixels.


def measure(name: str, game: str, cards: Iterable[tuple[str, Picture, float]], seed: int) -> None:
    """Each card comes with its label and its height in the picture. Every second one is seen by a rough camera."""
    read, rng, counts, spent = game_reader(GAMES[game]), default_rng(seed), Counter(), 0.0
    for at, (label, face, height) in enumerate(cards):
        picture = view(face, height, rng)
        picture, start = roughened(picture, rng) if at % 2 else picture, time.process_time()
        seen = read(picture)
        spent += time.process_time() - start
        right = [card for card in seen if card.label == label]
        wrong = sum(card.sure and card.label != label for card in seen)
        counts.update(shown=1, right=bool(right), sure=any(card.sure for card in right), wrong=wrong)
    print(
        f"{name}: {counts['right']} of {counts['shown']} right, {counts['sure']} sure, "
        f"{counts['wrong']} wrong while sure, {1000 * spent / counts['shown']:.0f} ms a card"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fonts", nargs="+", type=Path, default=printed_cards.TYPEFACES, help="other typefaces")
    parser.add_argument("--seed", type=int, default=1)
    call = parser.parse_args()
    fonts, chance = call.fonts, Random(call.seed)
    for name, wordings in (("questions", printed_cards.WORDINGS), ("other wordings", printed_cards.OTHER_WORDINGS)):
        cards = printed_cards.questions(chance, fonts, wordings)
        sized = ((label, face, chance.uniform(*CAPITALS) / size) for label, face, size in cards)
        measure(name, "magicians", sized, call.seed)
    for layout in printed_cards.LAYOUTS:
        faces = ((card, printed_cards.number_card(card, layout, chance.choice(fonts))) for card in DECK)
        measure(layout, "something-wild", ((card, face, chance.uniform(*CARDS)) for card, face in faces), call.seed)


if __name__ == "__main__":
    main()
