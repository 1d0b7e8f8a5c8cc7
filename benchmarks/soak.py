"""Memory over many games with the camera on, the cost of an idle kiosk, and start-up with many stored games.

Usage: python -m benchmarks.soak [--games 100] [--only memory|idle|start]
"""

import argparse
import gc
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import mean, median

import cv2

from benchmarks.stored_games import fill
from calibration.demo_cards import demo_faces
from companion.core.card_print import Printing
from companion.core.journal import Journal
from companion.core.seats import Seat
from companion.core.sightings import CardObservation
from companion.games.catalog import GAMES
from companion.games.something_wild.demo.table import WildDemo
from companion.games.something_wild.rules.events import Play, Reveal
from companion.host.host import Host
from companion.store import Store
from companion.vision.cards import CardReader
from companion.vision.printed.reader import PrintReader
from tests.support.commands import show
from tests.support.killed_phones import ADDRESS, KioskWithPhones
from tests.support.newcomer import Newcomer
from tests.support.printed_cards import worded_card
from tests.support.table_light import Light
from tests.support.visit import Visit
from tests.ui.render_screens import Photographer
from ui.parts.demo_table import DemoTable

WARM_UP = 6  # Games, in which caches fill.
AVERAGED = 6  # Games at each end, since the size swings from one game to the next.
FRAMES_A_SECOND = 10


def memory_mb(process="self"):
    """All that is resident, and the process's own part. The system may drop the libraries' pages at any time."""
    gc.collect()
    lines = Path(f"/proc/{process}/status").read_text().splitlines()
    sizes = {line.split()[0]: int(line.split()[1]) * 1024 / 1e6 for line in lines if line.endswith("kB")}
    return sizes["VmRSS:"], sizes["RssAnon:"] + sizes["RssShmem:"] + sizes["VmSwap:"]


def memory(folder, games):
    """One process, with Kivy painting each change, the readers reading each roll and card, and a phone at each seat.

    A demo box has no untaught card, so the print of one is read after each game.
    """
    visit, photographer, sizes = Visit(folder / "data", "demo", seed=1, phones=ADDRESS), Photographer((800, 480)), []
    phones, sent = KioskWithPhones(visit.data, visit), []
    untaught = cv2.resize(worded_card("Ta ett kort från en motspelare, och visa det inte"), (310, 480))

    def looked():
        photographer.paint(visit, animate=True)
        visit.speaker.chimes.clear()
        sent.append(phones.read())

    for number, game in zip(range(WARM_UP + games), cycle(GAMES), strict=False):
        visit.start(game)
        phones.connect(visit.game.header.players)
        Newcomer(visit, number, looked).play()
        assert sum(sent), "the phones were sent nothing"
        sent.clear()
        phones.leave()
        visit.press("no")
        read = PrintReader(Printing(GAMES[game].table.printing)).read_face(untaught)
        assert read.text, "the print was not read"
        sizes.append(memory_mb())
        print(f"  game {number + 1}: {sizes[-1][0]:.0f} MB, {sizes[-1][1]:.0f} its own", file=sys.stderr, flush=True)
    visit.close()
    for what, column in zip(("Resident", "Its own"), zip(*sizes[WARM_UP:], strict=True), strict=True):
        first, last = mean(column[:AVERAGED]), mean(column[-AVERAGED:])
        print(f"{what}: {first:.0f} MB at first, {last:.0f} at last, {last / first - 1:+.1%}; most {max(column):.0f}")


@contextmanager
def kiosk(data, camera):
    """The real command, from when it tells systemd that it is ready."""
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notified:
        notified.bind(f"{folder}/notify")
        notified.settimeout(120)
        environment = os.environ | {"SDL_VIDEODRIVER": "offscreen", "NOTIFY_SOCKET": f"{folder}/notify"}
        process = subprocess.Popen([sys.executable, "-m", "ui", "--data", data, "--camera", camera], env=environment)
        try:
            while b"READY=1" not in notified.recv(99):
                pass
            yield process
        finally:
            process.send_signal(signal.SIGTERM)
            process.wait()


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def idle(folder):
    """The whole kiosk before a still table of twelve cards, against its card reader on every frame."""
    ruleset, table, chance = GAMES["something-wild"], DemoTable({"something-wild": WildDemo}, seed=1), Random(1)
    with closing(Store(folder)) as store:
        host = Host(store, Journal(ruleset, ruleset.new_header(ruleset.demo_boxes[:1], players=tuple(Seat)[:4])))
        host.journal.act([Reveal("a:power-1")])
        for colour, number in zip(cycle(("red", "blue", "yellow")), (1, 3, 5, 7, 2, 4, 6, 8, 9, 5, 1, 3), strict=False):
            show(host, CardObservation(f"{colour}-{number}"))
        assert sum(isinstance(event, Play) for event in host.journal.events) == 12
        table.lay_out(host)
        frame = Light(chance, table.read().shape[1::-1]).frame(table.read())
    reader = CardReader()
    for label, face in demo_faces(ruleset.demo_boxes[0]):
        reader.teach(label, face)
    reader.read(frame)
    began = time.process_time()
    for _frame in range(10):
        reader.read(frame)
    reading = (time.process_time() - began) / 10 * FRAMES_A_SECOND
    with kiosk(folder, "demo") as process:
        time.sleep(20)
        before = cpu_seconds(process)
        time.sleep(30)
        resting = (cpu_seconds(process) - before) / 30
        print(f"The real command, with its threads: {memory_mb(process.pid)[0]:.0f} MB resident")
    print(f"Idle: {resting:.1%} of a core; reading every frame would take {reading:.0%}; ratio {resting / reading:.3f}")


def start(folder):
    folders = {games: folder / str(games) for games in (0, 1000)}
    for games, data in folders.items():
        fill(data, games)
    times = {games: [] for games in folders}
    for _round in range(7):
        for games, data in folders.items():
            with kiosk(data, "none") as process:
                time.sleep(2)  # The first page is painted just after.
                times[games].append(cpu_seconds(process))
    none, many = (median(column) for column in times.values())
    print(f"Start-up: {none:.2f} s of CPU with no game, {many:.2f} s with 1,000; ratio {many / none:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--only", choices=["memory", "idle", "start"])
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for name, measure in {"memory": lambda data: memory(data, options.games), "idle": idle, "start": start}.items():
        if options.only in (None, name):
            with tempfile.TemporaryDirectory() as folder:
                measure(Path(folder))


if __name__ == "__main__":
    main()
