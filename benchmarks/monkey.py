"""Random touches, presses and camera changes, begun on every screen. Usage: python -m benchmarks.monkey [--each N]"""

import argparse
import logging
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.monkey import Monkey
from tests.ui.render_screens import PARTS, every_screen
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
    missed = sorted(screen.__name__ for screen in screens() - seen)
    print(f"{inputs} inputs on {len(seen)} kinds of screen raised nothing and reached no dead end. Missed: {missed}")
    return 1 if missed else 0


if __name__ == "__main__":
    raise SystemExit(main())
