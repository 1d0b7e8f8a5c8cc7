"""Random touches, presses and camera changes, begun on every screen. Usage: python -m benchmarks.monkey [--each N]"""

import argparse
import logging
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from companion.games.catalog import GAMES
from companion.games.something_wild.rules.cards import DECK
from companion.vision.printed import reader
from tests.support import printed_cards
from tests.support.first_evenings import PRINTED_POWERS, MagicianEvening, WildEvening
from tests.support.killed_phones import ADDRESS, KioskWithPhones
from tests.support.monkey import Monkey
from tests.support.visit import Visit
from tests.ui.render_screens import PARTS, every_screen
from ui.screens.game import GameScreen
from ui.screens.navigator import Screen


class Raising(logging.Handler):
    """What the kiosk would only log must stop this run."""

    def emit(self, record):
        raise AssertionError(record.getMessage()) from (record.exc_info or [None] * 2)[1]


def screens(kind=Screen):
    """Those that nothing but a player opens: a base of other screens is reached through them."""
    return {leaf for sub in kind.__subclasses__() for leaf in screens(sub)} or {kind}


def first_stops():
    """For each kind of screen, the part of the tour that reaches it first, and at which stop."""
    stops = {}
    for part in PARTS:
        with tempfile.TemporaryDirectory() as folder:
            for stop, (_name, visit) in enumerate(every_screen(Path(folder), "en", [part])):
                stops.setdefault(type(visit.window.screen), (part, stop))
    return stops


def with_phones(game, seed, inputs):
    """In a game, a phone at each seat taps between the table's inputs. Gives the number of moves that they made."""
    with tempfile.TemporaryDirectory() as folder:
        visit = Visit(Path(folder) / "data", "demo", seed=seed, phones=ADDRESS).start(game)
        monkey, phones, moves = Monkey(visit, seed), KioskWithPhones(visit.data, visit), 0
        phones.connect(visit.game.header.players)
        for _input in range(inputs):
            phones.read()
            if isinstance(visit.window.screen, GameScreen) and monkey.random.random() < 0.5:
                moves += phones.tap(monkey.random)
            else:
                monkey.step()
        monkey.go_home()
        visit.close()
    return moves


def with_print(game, seed, inputs):
    """In a first game, untaught cards come and go between the inputs. Gives the number of times that print was read."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Visit(Path(folder), "0", first_evening=True)) as visit,
        patch.object(reader, "read_print", wraps=reader.read_print) as reading,
    ):
        monkey = Monkey(visit, seed)
        random = monkey.random
        if game == "magicians":
            (evening := MagicianEvening(visit, seed)).begin()
            piles = {(0.74, 0.5): [face for _label, face, _capitals in printed_cards.questions(random)]}
        else:
            (evening := WildEvening(visit, seed)).begin(layout := random.choice(printed_cards.LAYOUTS))
            numbers = [printed_cards.number_card(card, layout) for card in DECK]
            piles = {(across, down): numbers for across in (0.2, 0.4, 0.6) for down in (0.18, 0.82)}
            piles[0.5, 0.5] = [printed_cards.worded_card(words) for words in PRINTED_POWERS]
        evening.table.scene.pieces.clear()
        reading.reset_mock()
        for _input in range(inputs):
            if visit.kiosk.camera.feed is not None and random.random() < 0.3:
                place = random.choice(list(piles))
                if evening.table.scene.pieces.pop(str(place), None) is None:
                    evening.lay(str(place), random.choice(piles[place]), *place, evening.CARD)
                evening.let_it_look()
            else:
                monkey.step()
        monkey.go_home()
        return reading.call_count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=130, help="inputs from each screen")
    parser.add_argument("--seed", type=int, default=0)
    options, seen, inputs = parser.parse_args(), set(), 0
    logging.getLogger().addHandler(Raising(logging.ERROR))
    for seed, (part, stop) in enumerate(first_stops().values(), options.seed):
        with tempfile.TemporaryDirectory() as folder, closing(every_screen(Path(folder), "en", [part])) as stops:
            monkey = Monkey(next(visit for at, (_name, visit) in enumerate(stops) if at == stop), seed)
            for _input in range(options.each):
                monkey.step()
            monkey.go_home()
        seen, inputs = seen | monkey.screens, inputs + options.each
    moves = sum(with_phones(game, options.seed, 3 * options.each) for game in GAMES)
    print(f"Among {3 * options.each * len(GAMES)} more inputs, phones made {moves} moves.")
    readings = [with_print(game, options.seed, 3 * options.each) for game in GAMES]
    print(f"Among as many more, print was read {sum(readings)} times.")
    missed = sorted(screen.__name__ for screen in screens() - seen)
    print(f"{inputs} inputs on {len(seen)} kinds of screen raised nothing and reached no dead end. Missed: {missed}")
    return 1 if missed or not all(readings) else 0


if __name__ == "__main__":
    raise SystemExit(main())
