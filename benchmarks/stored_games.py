"""What 1,000 stored games cost at start-up and at a backup, each as a ratio of CPU times in the same run."""

import argparse
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from copy import copy
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from companion.games.catalog import GAMES
from companion.host.host import Host
from companion.store import Store
from companion.store.database import FILE
from tests.support.boxes import add_pictures
from tests.support.random_play import new_journal, play

ACTS = 80
PICTURES, PICTURE_BYTES = 1200, 60_000
PROCESS = "import sys, pathlib, benchmarks.stored_games as own; own.start(pathlib.Path(sys.argv[1]))"


def start(data: Path) -> None:
    """As the kiosk does, up to its first prompt."""
    with closing(Store(data, forgiving=True)) as store:
        store.boxes.all()
        if journal := store.games.latest():
            Host(store, journal)


def fill(data: Path, games: int) -> None:
    """Every folder that has games has the same latest one."""
    with closing(Store(data)) as store, store.database.writing():
        hosts = [Host(store, new_journal(game)) for game in list(GAMES)[:games][::-1]]
        for host in hosts:
            play(host, Random(1), ACTS)
        for number in range(games - len(hosts)):
            journal = copy(hosts[number % len(hosts)].journal)
            journal.id = None
            store.games.save(journal)
        for host in hosts:
            store.games.save(host.journal)


def in_this_process(work: Callable[[], object]) -> float:
    began = time.thread_time()
    work()
    return time.thread_time() - began


def in_a_new_process(data: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", PROCESS, data], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(title: str, folders: dict[int, Path], measure: Callable[[Path], float], rounds: int) -> None:
    times = [[measure(data) for data in folders.values()] for _round in range(rounds)]
    none, one, many = (1000 * median(column) for column in zip(*times, strict=True))
    print(f"{title}: {none:.1f} ms with no game, {one:.1f} with one, {many:.1f} with {max(folders)}")
    print(f"  {many / none:.2f} times none, {many / one:.2f} times one")


def bytes_read() -> int:
    return int(Path("/proc/self/io").read_text().split()[1])


def back_up(data: Path) -> None:
    with closing(Store(data, forgiving=True)) as store:
        add_pictures(store.boxes, "Ours", [(f"card-{n}", Random(n).randbytes(PICTURE_BYTES)) for n in range(PICTURES)])
        host, random = Host(store, new_journal("magicians")), Random(1)
        move = median(in_this_process(partial(play, host, random, 1)) for _move in range(20))
        store.database.spare.wait()
        before = bytes_read()
        play(host, random, 1)
        store.database.spare.wait()
        print(f"A move and its copy to the spare read {(bytes_read() - before) / 1000:.0f} kB")
        began = time.process_time()
        call = in_this_process(store.back_up)
        store.database.backups.wait()
        whole, size = time.process_time() - began, (data / FILE).stat().st_size
    print(
        f"Backup of {size / 2**20:.0f} MB: {1000 * whole:.0f} ms on its own thread, {1000 * call:.2f} on the screen's"
    )
    print(f"  {call / move:.2f} times one act ({1000 * move:.1f} ms)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=11)
    asked = parser.parse_args()
    with TemporaryDirectory() as folder:
        folders = {games: Path(folder, str(games)) for games in (0, 1, asked.games)}
        for games, data in folders.items():
            fill(data, games)
        compare("A new process, to its first prompt", folders, in_a_new_process, asked.rounds)
        compare("The store and the host alone", folders, lambda data: in_this_process(partial(start, data)), 51)
        back_up(folders[asked.games])


if __name__ == "__main__":
    main()
