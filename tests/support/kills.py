"""Is anything lost when the kiosk's process is killed, and is each change synced before it is shown?

A child plays and teaches at random, and reports each state twice: before it is stored, and when it is shown. After a
kill, the next child must resume in the last state shown, or in the one that was being stored.
"""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections import Counter, deque
from collections.abc import Iterable
from hashlib import sha256
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from companion.core.box import Box
from companion.core.card_print import Printing
from companion.core.journal import Journal
from companion.core.prompt import Lesson
from companion.core.seats import Seat
from companion.core.serialization import to_json
from companion.games.catalog import GAMES
from companion.host.host import Change, Host
from companion.store import Store
from companion.store.boxes import MOST_LEARNT
from companion.store.database import FILE
from companion.store.games import Games
from companion.store.lock import claim
from companion.vision.pictures import encode
from companion.vision.printed.reader import PrintReader
from tests.support.boxes import add_pictures
from tests.support.killed_phones import KioskWithPhones
from tests.support.printed_cards import questions
from tests.support.random_play import face, new_journal, step

MOST_ACTS = 60  # After which the table gives a game up.


class Child(Games):
    """Stands in the store in the place of its games, to report each save before it begins."""

    def __init__(self, data: Path, seed: int, out: int, phones: bool = False) -> None:
        claim(data)
        self.phones, self.taps = KioskWithPhones(data) if phones else None, 0
        self.read: deque[tuple[str, bytes]] = deque()  # Cards whose print is read, and that are still to be taught.
        self.taught = 0
        self.store = self.phones.kiosk.store if self.phones else Store(data, forgiving=True)
        super().__init__(self.store.database)
        self.store.games = self
        self.random, self.out = Random(seed), out
        self._unlearn, self.store.boxes.unlearn = self.store.boxes.unlearn, self.unlearn

    def run(self, steps: Iterable[int]) -> None:
        journal = self.latest()
        self.report("resumed", journal)
        host = self.host(journal)
        if self.phones:
            self.phones.connect(tuple(Seat)[:3])
            threading.Thread(target=self._read_print, args=[self.random.random()], daemon=True).start()
        for _step in steps:
            if host.game.winner or host.journal.cursor > MOST_ACTS:
                host = self.host(None)
                self.store.back_up()
            elif self.random.random() < 0.05:
                cards = [(f"card-{self.random.getrandbits(32)}", encode(face(self.random, 120))) for _card in range(3)]
                add_pictures(self.store.boxes, host.game.header.boxes[0], cards)
                self.report("shown", host.journal)
            elif self.read:
                add_pictures(self.store.boxes, host.game.header.boxes[0], [self.read.popleft()])
                self.taught += 1
                self.report("shown", host.journal)
            elif self.phones and self.random.random() < 0.6 and self.phones.tap(self.random):
                self.taps += 1
            else:
                step(host, self.random)
        self.store.close()

    def _read_print(self, seed: float) -> None:
        """On a thread of its own, as the camera's reading is."""
        reader, random = PrintReader(Printing(GAMES["magicians"].table.printing)), Random(seed)
        for _label, card, _capitals in questions(random):
            if label := reader.read_face(card).label:
                self.read.append((f"{label}-{random.getrandbits(32)}", encode(card)))

    def host(self, journal: Journal | None) -> Host:
        if journal is None:
            game = self.random.choice(list(GAMES))
            box = Box(self.store.boxes.free_name("Ours"), game, GAMES[game].demo_boxes[0].contents)
            self.store.boxes.save(box)
            journal = new_journal(game, box)
        if self.phones:
            self.phones.kiosk.play(journal)
        host = self.phones.kiosk.host if self.phones else Host(self.store, journal)

        def shown(change: Change | None = None) -> None:
            assert host.unsaved is None, host.unsaved
            if change not in (Change.REFUSED, Change.HELD):
                self.report("shown", host.journal, None if host.position.seen or host.asks else host)

        host.listeners.append(shown)
        shown()
        return host

    def save(self, journal: Journal) -> None:
        self.report("storing", journal)
        self._saved = journal
        super().save(journal)

    def unlearn(self, lesson: Lesson, picture: bytes | None, meant: Any) -> None:
        """A picture that Undo takes back is not lost."""
        self.report("storing", self._saved, without=picture)
        self._unlearn(lesson, picture, meant)

    def report(
        self, what: str, journal: Journal | None, host: Host | None = None, without: bytes | None = None
    ) -> None:
        """The prompt is the host's own, unless it rests on what the camera has seen. Then the inbox stands for it."""
        state: dict[str, Any] = {"what": what, "game": None, "notices": self.store.notices}
        if self.phones:
            state |= {"taps": self.taps, "read": self.taught, "shut out": self.phones.shut_out()}
            self.taps = self.taught = 0
        if journal is not None:
            boxes, box = self.store.boxes.all(), journal.header.boxes[0]
            prompt = host.prompt if host else journal.ruleset.prompt(journal.position(boxes=boxes))
            acts = [(act.keep, act.entries, act.draft_before, act.draft_after) for act in journal.acts]
            whole = (journal.header, acts, journal.cursor, journal.events, journal.draft, journal.shelved)
            inbox = journal.inbox.stored() if not journal.inbox.is_empty and not journal.game.winner else None
            state |= {
                "game": _digest((*whole, inbox, sorted(journal.notes.items()))),
                "question": _digest((prompt.who, prompt.text)),
                "prompt": _digest((prompt.who, prompt.text, prompt.why, sorted(prompt.moves))),
                "events": journal.last_id,
                "box": box,
                "meanings": _digest(boxes[box].contents),
                "pictures": {
                    _digest(one.data.hex()): one.label for one in self.store.boxes.pictures(box) if one.data != without
                },
            }
        os.write(self.out, json.dumps(state).encode() + b"\n")


def _digest(value: object) -> str:
    return sha256(to_json(value).encode()).hexdigest()[:12]


def judge(reports: Iterable[dict[str, Any]]) -> Counter[str]:
    tally: Counter[str] = Counter({"games lost": 0, "pictures lost": 0, "other prompt": 0, "notices": 0})
    shown: dict[str, Any] = {"game": None}
    storing: list[dict[str, Any]] = []
    for report in reports:
        tally["notices"] += len(report["notices"])
        if "taps" in report:
            tally.update({"moves by phone": report["taps"], "phones shut out": report["shut out"]})
            tally["cards taught by their print"] += report["read"]
        if report["what"] == "storing":
            storing = [*storing[-1:], report]  # Not every save is shown, so the one before may be the last stored.
            continue
        if report["what"] == "resumed":
            tally["restarts"] += 1
            tally["killed within a save"] += bool(storing)
            tally.update(_faults(report, shown, storing))
        elif report["box"] == shown.get("box"):
            tally["events shown"] += report["events"] - shown["events"]
            tally["pictures shown"] += len(report["pictures"].keys() - shown["pictures"].keys())
        shown, storing = report, []
    return tally


def _faults(resumed: dict[str, Any], shown: dict[str, Any], storing: list[dict[str, Any]]) -> list[str]:
    expected = next((state for state in (*storing[::-1], shown) if state["game"] == resumed["game"]), None)
    if expected is None:
        return ["games lost"]
    if resumed["game"] is None:
        return []
    # A card that was learnt just before the kill may add a choice to the same question.
    part = "prompt" if resumed["meanings"] == expected["meanings"] else "question"
    faults = [] if resumed[part] == expected[part] else ["other prompt"]
    kept = Counter(resumed["pictures"].values())
    newer = {label for picture, label in resumed["pictures"].items() if picture not in expected["pictures"]}
    for picture, label in expected["pictures"].items():
        replaced = label in newer and kept[label] >= MOST_LEARNT
        if picture not in resumed["pictures"] and not replaced:
            faults.append("pictures lost")
    return faults


def kill_run(folder: Path, kills: int, seconds: float, seed: int, phones: bool) -> Counter[str]:
    random, reports = Random(seed), []
    for number in range(kills + 1):
        log = folder / "reports"
        with log.open("wb") as file:
            if (child := os.fork()) == 0:
                try:
                    Child(folder / "data", seed + number, file.fileno(), phones).run(count() if number < kills else ())
                except BaseException:
                    traceback.print_exc()
                    os._exit(1)
                os._exit(0)
        if number < kills:
            while number % 10 and not log.stat().st_size and not _has_ended(child):  # One in ten dies as it starts.
                time.sleep(0.002)
            time.sleep(random.uniform(0, seconds if number % 10 else 0.01))
            os.kill(child, signal.SIGKILL)
        if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != (-signal.SIGKILL if number < kills else 0):
            raise SystemExit("A child ended by itself.")
        reports += [json.loads(line) for line in log.read_bytes().split(b"\n")[:-1]]
    return judge(reports)


def _has_ended(child: int) -> bool:
    return os.waitid(os.P_PID, child, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None


def judge_trace(calls: Iterable[str], reports: Iterable[dict[str, Any]]) -> Counter[str]:
    """A change counts as synced if the log was written since the last showing, and synced after its last write."""
    tally: Counter[str] = Counter({"shown before synced": 0})
    remaining, shown = iter(reports), {}
    written = dirty = False
    for call in calls:
        if re.match(rf"p?write\w*\(\d+<.*/{FILE}-wal>", call):
            written = dirty = True
        elif re.match(rf"f(data)?sync\(\d+<.*/{FILE}-wal>\) += 0", call):
            dirty = False
        elif call.startswith("write(1<") and (report := next(remaining))["what"] == "shown":
            same_game = report["box"] == shown.get("box")
            events = report["events"] - (shown["events"] if same_game else 0)
            pictures = len(report["pictures"].keys() - shown.get("pictures", {}).keys())
            if pictures or report["game"] != shown.get("game"):
                tally.update({"changes shown": 1, "events shown": events, "pictures shown": pictures})
                tally["shown before synced"] += dirty or not written
            shown, written = report, False
    return tally


def trace_run(folder: Path, steps: int, seed: int) -> Counter[str]:
    trace, log = folder / "trace", folder / "traced-reports"
    strace = ["strace", "-y", "-s0", "-e", "trace=write,pwrite64,pwritev,fsync,fdatasync", "-o", str(trace)]
    child = [
        sys.executable,
        "-m",
        "tests.support.kills",
        f"--child={folder}/traced",
        f"--steps={steps}",
        f"--seed={seed}",
    ]
    with log.open("wb") as file:
        subprocess.run([*strace, *child], stdout=file, check=True)
    return judge_trace(trace.read_text().splitlines(), map(json.loads, log.read_text().splitlines()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=1, help="that a child plays at most")
    parser.add_argument("--steps", type=int, default=2000, help="of the run under strace; 0 leaves it out")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--phones", action="store_true", help="a whole kiosk, with phones and the print reader")
    parser.add_argument("--child", type=Path, help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.child:
        Child(asked.child, asked.seed, sys.stdout.fileno()).run(range(asked.steps))
        return 0
    with TemporaryDirectory() as folder:
        kills = kill_run(Path(folder), asked.kills, asked.seconds, asked.seed, asked.phones)
        trace = trace_run(Path(folder), asked.steps, asked.seed) if asked.steps else Counter()
    print(json.dumps({"kills": {"kills": asked.kills, **kills}, "trace": trace}, indent=2))
    faults = (kills + trace).keys() & {
        "games lost",
        "pictures lost",
        "other prompt",
        "notices",
        "shown before synced",
        "phones shut out",
    }
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
