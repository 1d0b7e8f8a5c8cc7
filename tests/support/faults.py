"""Is anything lost, and is it told, when one file of a data folder that was killed in play is damaged or removed?

A child plays, teaches and writes documents, and logs what each write changed and when. Each fault is made in a copy of
the folder that its death leaves. That copy is then read as `export` reads it and opened as the kiosk opens it, and
each game, box, picture, document and setting is held against the unharmed folder and the log.
"""

import argparse
import json
import logging
import os
import shutil
import signal
import sqlite3
import sys
import time
import traceback
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import asdict
from itertools import count
from math import inf
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from zlib import crc32

from companion import settings
from companion.core.box import Box
from companion.errors import BadInput
from companion.games.catalog import GAMES
from companion.host.host import Host
from companion.store import Store
from companion.store.database import FILE
from companion.vision.pictures import encode
from tests.support.boxes import add_pictures
from tests.support.random_play import face, new_journal, step
from ui.parts.notices import Notices
from ui.parts.preferences import Preferences

PROMISED = 5.0  # Seconds. What was shown longer ago than this, no fault may cost.
PAUSE = 0.05  # Seconds between steps, so that each death has something in danger.
STEPS_A_GAME = 30
KINDS = ("bit", "sector", "cut", "removal")
SECTOR = 512
MISSES = ("silent losses", "losses past the promise", "needless refusals", "left unsound")


def contents(sql):
    """A checksum for each thing in the database, whatever its tables are. A game's parts count as one thing."""
    things = defaultdict(list)
    for (table,) in sql.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
        if table not in ("writes", "sqlite_sequence"):
            for row in sql.execute(f"SELECT * FROM {table}"):
                # A game's stamp only spares a write, and no one is shown it.
                shown = row[:9] + row[10:] if table == "games" else row
                sums = [crc32(value) if isinstance(value, bytes) else value for value in shown]
                things[f"{'games' if table in ('acts', 'notes') else table} {row[0]}"].append(repr(sums))
    return {name: crc32(repr(sorted(rows)).encode()) for name, rows in things.items()}


def play(data, seed, log, early_steps):
    """Never returns. The log gets "late" once the early steps are over and the spare has them."""
    random, store = Random(seed), Store(data, forgiving=True)
    preferences = Preferences(data, Notices())
    preferences.set("speech", True)
    preferences.set("dim_minutes", 15)
    (data / "kiosk.log").write_text("A line of the log.\n" * 50)
    write, is_late = store.database.write, False

    def logged_write(*arguments):
        write(*arguments)
        if is_late:
            say()

    def say():
        os.write(log, json.dumps([time.monotonic(), store.database.read(contents)]).encode() + b"\n")

    store.database.write = logged_write
    for number in count():
        if number == early_steps:
            store.database.spare.wait()
            is_late = True
            say()
        if number % STEPS_A_GAME == 0:
            game = random.choice(list(GAMES))
            box = Box(store.boxes.free_name("Ours"), game, GAMES[game].demo_boxes[0].contents)
            store.boxes.save(box)
            host = Host(store, new_journal(game, box))
            store.family.remember_level(f"Player {number}", game, "markers")
            store.back_up()
        elif (chance := random.random()) < 0.08:
            add_pictures(store.boxes, box.name, [(f"card-{number}", encode(face(random, 90)))])
        elif chance < 0.2:
            store.documents.put(f"often-{number % 3}", [number] * random.randrange(99))
        elif chance < 0.22:
            store.documents.delete(f"often-{number % 3}")
        elif chance < 0.23 and len(games := store.games.listed()) > 2:
            store.games.delete(games[-1].id)
        else:
            step(host, random)
        time.sleep(PAUSE * is_late)


class Death:
    """A data folder as a kill left it, and for each thing in it the states that it has had in the last seconds."""

    def __init__(self, folder, seed, seconds, early_steps):
        self.data, log = folder / "killed", folder / "log"
        folder.mkdir()
        with log.open("wb") as file:
            if (child := os.fork()) == 0:
                try:
                    play(self.data, seed, file.fileno(), early_steps)
                finally:
                    traceback.print_exc()
                    os._exit(1)
        while log.read_bytes().count(b"\n") < 3 and not os.waitid(
            os.P_PID, child, os.WEXITED | os.WNOHANG | os.WNOWAIT
        ):
            time.sleep(0.02)
        time.sleep(seconds)
        os.kill(child, signal.SIGKILL)
        died = time.monotonic()
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL, "The child ended by itself."
        with closing(sqlite3.connect(shutil.copytree(self.data, folder / "unharmed") / FILE)) as sql:
            self.last = contents(sql)
        self.settings = asdict(settings.load_settings(folder / "unharmed")[0])
        self.states = [json.loads(line) for line in log.read_bytes().split(b"\n")[:-1]]
        self.states = [(died - at, things) for at, things in self.states]

    def seconds_lost(self, found):
        """How long before the death the oldest change that `found` lacks was shown. None if it lacks nothing."""
        ages = []
        for name in found.keys() | self.last.keys():
            if found.get(name) != self.last.get(name):
                had = [at for at, (_age, things) in enumerate(self.states) if things.get(name) == found.get(name)]
                ages.append([*self.states, (0,)][had[-1] + 1][0] if had else inf)
        return max(ages, default=None)


def harm(file, kind, random):
    data = bytearray(file.read_bytes())
    if kind == "removal" or not data:
        file.unlink()
        return
    at = random.randrange(len(data))
    if kind == "bit":
        data[at] ^= 1 << random.randrange(8)
    elif kind == "sector":
        size = len(data[(at := at - at % SECTOR) : at + SECTOR])
        data[at : at + size] = random.choice((bytes(size), b"\xff" * size, random.randbytes(size)))
    else:
        del data[at:]
    file.write_bytes(data)


def judged(death, found, notices):
    if (lost := death.seconds_lost(found)) is None:
        return ["nothing lost"]
    is_told = any("Nothing is lost" not in notice for notice in notices)
    return ["losses told" if is_told else "silent losses"] + ["losses past the promise"] * (lost > PROMISED)


def as_export_reads(death, data, harmed):
    try:
        with closing(Store(data, read_only=True)) as store:
            store.games.latest()
            return judged(death, store.database.read(contents), store.notices)
    except BadInput as error:
        is_stated = harmed == FILE and ("damaged" in str(error) or "newer" in str(error))
        return ["refused as damaged" if is_stated else "needless refusals"]


def as_the_kiosk_opens(death, data):
    """Gives the verdicts, and the seconds of play that are lost."""
    notices = Notices()
    same_settings = asdict(Preferences(data, notices).settings) == death.settings
    with closing(Store(data, forgiving=True)) as store:
        if store.unsaved and "newer" in store.unsaved:  # A damaged version number. The manual says to move the file.
            (data / FILE).rename(data / "moved")
            return as_the_kiosk_opens(death, data)
        store.games.latest()
        store.database.backups.wait()
        store.database.heed_damage()
        found = store.database.read(contents)
        verdicts = judged(death, found, store.notices)
    if not same_settings:
        verdicts = ["settings changed and told" if notices.troubles else "silent losses"]
    (data / FILE).unlink()  # Is the spare fit for the next fault?
    with closing(Store(data, forgiving=True)) as store:
        if store.unsaved or store.database.read(contents) != found:
            verdicts.append("left unsound")
    return verdicts, death.seconds_lost(found) or 0


def run(folder, deaths, faults, seconds, seed, early_steps=4 * STEPS_A_GAME):
    random, most_lost = Random(seed), 0
    tallies = {"faults by file": Counter(), "export": Counter(), "kiosk": Counter()}
    for number in range(deaths):
        death = Death(folder / str(number), seed + number, seconds * random.uniform(1, 1.5), early_steps)
        files = sorted(str(file.relative_to(death.data)) for file in death.data.rglob("*") if file.is_file())
        files += [FILE, f"{FILE}-wal"] * 3  # Where a fault does most.
        for _fault in range(faults // deaths):
            data = shutil.copytree(death.data, folder / "harmed")
            harm(data / (file := random.choice(files)), kind := random.choice(KINDS), random)
            tallies["faults by file"]["backups" if file.startswith("backups") else file] += 1
            exported = as_export_reads(death, data, file)
            opened, lost = as_the_kiosk_opens(death, data)
            tallies["export"].update(exported)
            tallies["kiosk"].update(opened)
            most_lost = max(most_lost, lost)
            if set(MISSES) & {*exported, *opened}:
                print(f"death {number}, {kind} in {file}: export {exported}, kiosk {opened}", file=sys.stderr)
            shutil.rmtree(data)
    misses = {miss: tallies["export"][miss] + tallies["kiosk"][miss] for miss in MISSES}
    return {**tallies, "most seconds lost": round(most_lost, 2), "misses": misses}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=1000)
    parser.add_argument("--deaths", type=int, default=10, help="the folders that the faults are shared between")
    parser.add_argument("--seconds", type=float, default=PROMISED + 1, help="of timed play before each death, at least")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    logging.disable()
    with TemporaryDirectory() as folder:
        result = run(Path(folder), asked.deaths, asked.faults, asked.seconds, asked.seed)
    print(json.dumps(result, indent=2))
    return int(any(result["misses"].values()))


if __name__ == "__main__":
    sys.exit(main())
