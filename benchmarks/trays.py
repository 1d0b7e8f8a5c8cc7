"""What an event costs with six players, against a redraw of the screen. Usage: python -m benchmarks.trays"""

import tempfile
import time
from pathlib import Path
from statistics import mean, median

from companion.core.seats import Seat
from companion.games.magicians.rules.events import Take
from tests.support.commands import choose
from tests.support.families import MagicianFamily
from tests.support.visit import Visit
from tests.ui.render_screens import Photographer

ROUNDS = 5


def played(folder, patience):
    """A game of six in which every taken card is noted."""
    visit = Visit(folder).start("magicians", *tuple(Seat)[2:])
    visit.do = lambda key: choose(visit.host, key, began=float("inf"))
    lost = MagicianFamily(visit, seed=1, patience=patience).play().lost
    events, noted = visit.host.journal.events, {seat: {} for seat in Seat}
    for at, event in enumerate(events):
        if isinstance(event, Take) and lost[event.target]:
            noted[event.player][at] = lost[event.target].pop(0)
    return visit, events, noted


def event_times(start, events, noted):
    """The referee's step, the public trays and every player's private ones. The least of several rounds.

    Only while all six are in, since an event costs less with fewer trays.
    """
    rounds = []
    for _round in range(ROUNDS):
        game, times = start, []
        for event in events:
            began = time.thread_time()
            game = game.after(event)
            if len(game.playing) < len(Seat):
                break
            game.trays()
            for seat in game.playing:
                game.trays(seat, noted[seat])
            times.append(1000 * (time.thread_time() - began))
        rounds.append(times)
    return [min(times) for times in zip(*rounds, strict=True)]


def redraw_times(visit):
    """With every texture cached: laying out the page alone, and with Kivy's drawing."""
    photographer, layouts, wholes = Photographer((800, 480)), [], []
    from kivy.graphics.opengl import glFinish

    visit.touch("yes")
    for _redraw in range(60):
        began = time.process_time()
        visit.window.stack.redraw()
        photographer.paint(visit)
        glFinish()
        wholes.append(1000 * (time.process_time() - began))
        began = time.process_time()
        visit.window.stack.redraw()
        photographer.painter.paint(visit.page, animate=False)
        layouts.append(1000 * (time.process_time() - began))
        photographer.paint(visit)
    return median(layouts), median(wholes)


def main():
    with tempfile.TemporaryDirectory() as folder:
        visit, events, noted = played(Path(folder, "usual"), 0)
        start = visit.host.journal.games[0]
        usual = event_times(start, events, noted)
        _visit, more_events, more_noted = played(Path(folder, "long"), 4 * len(events))
        long = event_times(start, more_events, more_noted)
        layout, whole = redraw_times(visit)
    print(f"A redraw: {whole:.1f} ms, of which {layout:.1f} ms before any pixel is drawn")
    for count, times in ((len(events), usual), (len(more_events), long)):
        print(f"A game of {count} events: mean {mean(times):.2f} ms, slowest {max(times):.2f} ms")
    print(f"The slowest event takes {max(*usual, *long) / whole:.2f} of a redraw")
    print(f"The long game costs {mean(long) / mean(usual):.2f} times as much per event")


if __name__ == "__main__":
    main()
