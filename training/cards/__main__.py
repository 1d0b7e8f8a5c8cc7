"""Trains one of the card reader's networks and writes it beside the reader. The finder comes before the outliner."""

from training.art import load_art
from training.cache import rendered
from training.cards import finder, judge, outliner, stock
from training.cards.tables import table
from training.learning import arguments, seeded

_DECKS_ON_TABLES = range(8)


def main() -> None:
    options = arguments("training.cards", ("judge", "finder", "outliner")).parse_args()
    rng, art, seeds = seeded(options.seed), load_art(options.art, options.cache), range(*options.scenes)
    if options.net == "judge":
        return judge.learn(stock.decks(options.cache, seeds, art), options, rng)
    decks = stock.decks(options.cache, _DECKS_ON_TABLES, art)
    tables = rendered(options.cache, "tables", seeds, lambda rng: table(decks, art, rng))
    if options.net == "finder":
        return finder.learn(tables, options, rng)
    return outliner.learn(tables, decks, art, options, rng)


if __name__ == "__main__":
    main()
