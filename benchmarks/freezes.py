"""What holds the screen's thread for longest at ten times the usual size? In CPU time and in redraws."""

import argparse
import gc
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.stored_games import fill
from benchmarks.trays import redraw_times
from companion.core.box import Box
from companion.core.journal import Journal
from companion.games.catalog import DEMO_BOXES
from companion.games.magicians.rules.events import Answer, Unsure
from companion.host.commands import Correct
from companion.store import Store
from companion.vision.pictures import encode
from tests.companion.games.magicians.test_proofs import many_swaps
from tests.companion.record_lines import replayed
from tests.support.boxes import add_pictures
from tests.support.cable import Cable
from tests.support.random_play import face, new_journal
from tests.support.visit import Visit
from ui.screens.work import finish_work

MOST_REDRAWS = 4
GAMES, PLAYERS, BOXES, PICTURES = 1000, 60, 10, 1000  # Ten times what a keen family has. The pictures are of one box.
EVENTS_A_ROUND = 5


class Timed:
    """A visit whose every touch and tick is timed, with the page that follows it."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        gc.collect()
        gc.freeze()  # As the kiosk does once it has started.

    def __call__(self, action) -> float:
        """The longest hold in milliseconds, from the action until the work that it began is done."""
        self.visit.wait()
        _ = self.visit.page
        holds = [self._held(action)]
        for _tick in range(3):
            finish_work()
            holds.append(self._held(self.visit.wait))
        return max(holds)

    def touch(self, key: str) -> float:
        return self(lambda: self.visit.touch_now(key))

    def _held(self, action) -> float:
        began = time.thread_time()
        action()
        _ = self.visit.page
        return 1000 * (time.thread_time() - began)


def long_game(data: Path, events: int, hand: int) -> Iterator[tuple[str, float]]:
    """Yellow, with few cards, has swapped in every round."""
    lines, ruled_out = many_swaps(0, hand, events // EVENTS_A_ROUND)
    record = replayed(lines[:-1])
    first = next(at for at, event in enumerate(record.events) if isinstance(event, Answer))
    with closing(Visit(data)) as visit:
        visit.kiosk.store.games.save(Journal.of(record))
        del record
        timed = Timed(visit)
        visit.window.stack.redraw()
        yield "resuming", timed.touch("yes")
        card = min(ruled_out)
        yield "Why?", timed(lambda: visit.window.screen._why("yellow", card))
        visit.touch("yes", "ask:other", f"magician:{card}", "yes")
        yield "a clash", timed.touch("yes")
        assert visit.host.prompt.lines, visit.words
        yield "an entry of the clash", timed.touch(next(key for key in visit.page.targets if key.startswith("entry")))
        yield "its correction", timed.touch("unsure")
        yield "undoing that", timed(lambda: visit.press_now("undo"))
        while visit.host.journal.draft is not None:
            visit.press("undo")
        yield "Undo", timed(lambda: visit.press_now("undo"))
        yield "a move", timed.touch("stone:pink")
        visit.touch("menu")
        yield "the history", timed.touch("history")
        yield "its next page", timed.touch("page+")
        visit.touch("undo", "undo")
        correct = Correct(first, seat=None, prompt=visit.host.prompt_id)
        yield "the game's first answer", timed(lambda: visit.host.submit(correct))
        yield "its correction", timed.touch("unsure")
        assert isinstance(visit.host.journal.events[first], Unsure), visit.words
        yield "undoing that", timed(lambda: visit.press_now("undo"))


def large_store(data: Path) -> Iterator[tuple[str, float]]:
    fill(data, GAMES)
    with closing(Store(data)) as store:
        picture = encode(face(Random(1), 260))  # About 80 kB, as a taught face is.
        for number in range(BOXES):
            pictures = [(f"card-{at % 200}", picture + bytes(at)) for at in range(100 if number else PICTURES)]
            store.boxes.save(Box(f"Box {number}", "magicians", DEMO_BOXES["demo-magicians"].contents), pictures)
        for number in range(PLAYERS):
            store.family.remember_level(f"Player {number}", "magicians", "odds")
    with closing(Visit(data, "0", opener=Cable().open)) as visit:
        timed = Timed(visit)
        visit.kiosk.store.database.backups.wait()
        yield "leaving a game", timed(visit.window.stack.go_home)
        for key, what in (
            ("games", "Our games"),
            ("family", "Players"),
            ("boxes", "Our boxes"),
            ("game:magicians", "seating"),
        ):
            yield what, timed.touch(key)
            visit.window.stack.go_home()
        yield "opening the largest box", timed(lambda: visit.window.stack.box("Box 0", "magicians"))
        visit.window.stack.go_home()
        journal = new_journal("magicians", visit.kiosk.store.boxes.get("Box 0"))
        yield "beginning a game with it", timed(lambda: visit.window.stack.play(journal))
        assert visit.host.game.header.boxes == ("Box 0",), visit.words
        add_pictures(visit.kiosk.store.boxes, "Box 0", [("card-1", picture)])
        yield "following it after it has learnt a card", timed(lambda: visit.kiosk.camera.follow(visit.host))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="the parts whose names hold this")
    only, longest = parser.parse_args().only, 0.0
    with TemporaryDirectory() as folder:
        with closing(Visit(Path(folder, "usual")).start("magicians", "blue", "red", "purple", "orange")) as usual:
            redraw = redraw_times(usual.touch("stone:pink"))[1]
        print(f"A redraw: {redraw:.1f} ms")
        parts = {
            f"{events} events, a hand of {hand}": long_game(Path(folder, f"{events}-{hand}"), events, hand)
            for events in (500, 5000)
            for hand in (1, 3)
        } | {f"{GAMES} games, {BOXES} boxes": large_store(Path(folder, "store"))}
        for part in (part for part in parts if only in part):
            print(part)
            for what, held in parts[part]:
                print(f"  {what:<42}{held:>7.0f} ms{held / redraw:>6.1f} redraws", flush=True)
                longest = max(longest, held / redraw)
    print(f"The longest: {longest:.1f} redraws, of {MOST_REDRAWS} allowed.")
    return int(longest > MOST_REDRAWS)


if __name__ == "__main__":
    raise SystemExit(main())
