"""Run by test_disk_faults.py in a mount namespace of its own, where a real disk can be filled or made read-only."""

import os
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.host.host import Host
from companion.store import Store
from companion.store.lock import claim
from tests.companion.store.tables import backed_up, begun, go_on, state, stored


@contextmanager
def full(disk):
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as file:
        while True:
            file.write(bytes(4096))
    yield
    (disk / "filler").unlink()


@contextmanager
def read_only(disk):
    subprocess.run(["mount", "-o", "remount,bind,ro", disk], check=True)
    yield
    subprocess.run(["mount", "-o", "remount,bind,rw", disk], check=True)


def left_by(ending, data):
    if ending == "nothing":
        return
    if (child := os.fork()) == 0:
        store = Store(data)
        begun(store)
        if ending == "a clean stop":
            store.close()
        os._exit(0)
    os.waitpid(child, 0)
    if ending == "a kill, and no index":
        (data / "companion.sqlite3-shm").unlink()


def starts_on(fault, word, ending, disk):
    data = disk / f"{word} after {ending}"
    left_by(ending, data)
    with fault(disk):
        with closing(Store(data, read_only=True)) as command:  # As `export` and `export-box` open it.
            assert (len(command.games.listed()), command.notices) == (ending != "nothing", []), (word, ending)
        claim(data)
        store = Store(data, forgiving=True)
        journal = store.games.latest()
        assert (journal and journal.cursor) == (None if ending == "nothing" else 6), (word, ending)
        host = Host(store, journal) if journal else begun(store)
        go_on(host)
        assert word in host.unsaved, (ending, host.unsaved)
        assert len(store.notices) == 1 and word in store.notices[0], (ending, store.notices)
    assert store.catch_up()
    assert stored(data) == state(host.journal)
    store.close()


def fills_in_mid_game(disk):
    with closing(Store(disk / "game", forgiving=True)) as store:
        host = begun(store)
        with full(disk):
            for _act in range(40):
                go_on(host, 1)
                if host.unsaved is None:  # SQLite may find room in its own log.
                    assert stored(disk / "game") == state(host.journal)
            assert "full" in host.unsaved
        go_on(host, 1)
        assert host.unsaved is None
        assert stored(disk / "game") == state(host.journal)
        backed_up(store)
        assert not store.database.backups.files(), "a backup must leave room to play"


def main(disk):
    fills_in_mid_game(disk)
    for ending in ("nothing", "a clean stop", "a kill", "a kill, and no index"):
        starts_on(full, "full", ending, disk)
        starts_on(read_only, "read-only", ending, disk)
    print("all held")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
