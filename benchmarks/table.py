"""What a still table costs, and what the kiosk makes of real photos under its camera.

python -m benchmarks.table [--photos DIR]
"""

import argparse
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random

import cv2

from calibration.demo_cards import demo_faces
from calibration.labels import load_labels
from companion.core.box import Box
from companion.core.journal import Journal
from companion.core.ruleset import Ruleset
from companion.core.seats import Seat
from companion.core.sightings import CardObservation, DieObservation, Sighting
from companion.core.table import ZoneKind
from companion.demo_table.drawn_table import SIZE, DrawnTable
from companion.demo_table.table_top import TableTop
from companion.games.catalog import GAMES
from companion.games.something_wild.rules.cards import is_card
from companion.host.host import Host
from companion.host.watcher import Watcher
from companion.store import Store
from companion.vision.cards import CardReader
from companion.vision.cards.outlines import lone_card
from companion.vision.die import DieReader
from companion.vision.pictures import encode, load_picture
from companion.vision.readings import Picture
from tests.support.layouts import ready_layout
from tests.support.players import Clock
from tests.support.table_light import Light


def still_table(store: Store, ruleset: Ruleset) -> None:
    """Every frame has noise of its own. A full reading is the readers alone, on every zone."""
    chance, clock, labelled = Random(0), Clock(), dict(demo_faces(ruleset.demo_boxes[0]))
    faces = list(labelled.values())
    layout = ready_layout(ruleset.id)
    top = TableTop(DrawnTable(), layout, chance)
    for zone in layout.zones:
        if zone.kind is ZoneKind.PLAYER:
            top.set_row(zone.index, {at: faces[4 * zone.index + at] for at in range(3)})
        elif zone.kind is ZoneKind.DIE:
            top.roll(4)
        else:
            top.set_stack(zone.kind, zone.index, faces[:1])
    light = Light(chance, SIZE)
    frames = [light.frame(top.scene.picture()) for _frame in range(10)]
    cards, die = CardReader(), DieReader()
    for label, face in labelled.items():
        cards.teach(label, face)
    header = ruleset.new_header(ruleset.demo_boxes[:1], players=tuple(Seat)[:4])
    watcher = Watcher(lambda _wait: None, store, lambda call: call(), clock, demo_faces=demo_faces)
    watcher.watch(Host(store, Journal(ruleset, header), clock), layout)

    def read(frame: Picture) -> None:
        for zone in layout.zones:
            (die if zone.kind is ZoneKind.DIE else cards).read(frame[zone.slices(frame.shape)])

    def watch(frame: Picture) -> None:
        clock.now += 0.1
        watcher.loop.step(frame)

    _milliseconds(watch, frames * 2)
    full, still = _milliseconds(read, frames), _milliseconds(watch, frames * 30)
    print(f"{ruleset.id}: an unchanged frame {still:.2f} ms, a full reading {full:.0f} ms, ratio {still / full:.3f}")


def stills(photos: Path, shown: str, taught: str | None) -> None:
    """Real photos, each held for 2.5 s as a folder source holds them, with no calibration."""

    def labelled(folder: str) -> list[tuple[Picture, str]]:
        return [(load_picture(row.file), row.label) for row in load_labels(photos / folder / "labels.csv")]

    ruleset, clock = GAMES["something-wild" if taught else "magicians"], Clock()
    faces = [
        (label, encode(lone_card(one).face)) for one, label in (labelled(taught) if taught else ()) if is_card(label)
    ]
    outcomes: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as data, closing(Store(Path(data))) as store:
        store.boxes.save(box := Box("own", ruleset.id), faces)
        host = Host(store, Journal(ruleset, ruleset.new_header([box], players=tuple(Seat)[:2])), clock)
        watcher = Watcher(lambda _wait: None, store, lambda call: call(), clock)
        watcher.watch(host)
        for picture, label in labelled(shown):
            before = max((seen.id for seen in host.journal.inbox.things), default=0)
            for _frame in range(25):
                clock.now += 0.1
                watcher.loop.step(picture)
            reports = [seen.sighting for seen in host.journal.inbox.things if seen.id > before]
            kind = "empty" if not label else "untaught" if taught and not is_card(label) else "known"
            outcomes[f"{kind}: {_outcome(reports, label)}"] += 1
    print(f"{shown}:", ", ".join(f"{count} {outcome}" for outcome, count in sorted(outcomes.items())))


def _outcome(reports: list[Sighting], label: str) -> str:
    match reports:
        case []:
            return "nothing"
        case [DieObservation(read, True) | CardObservation(read, True)]:
            return "entered" if str(read) == label else "entered wrongly"
        case [_doubt]:
            return "asked"
    return "several reports"


def _milliseconds(work: Callable[[Picture], None], frames: list[Picture]) -> float:
    began = time.process_time()
    for frame in frames:
        work(frame)
    return 1000 * (time.process_time() - began) / len(frames)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--photos", type=Path, help="instead, follow the photos in its dice, cards-wall and cards-dark")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    if options.photos:
        for shown, taught in (("dice", None), ("cards-dark", "cards-wall"), ("cards-wall", "cards-dark")):
            stills(options.photos, shown, taught)
        return
    for ruleset in GAMES.values():
        with tempfile.TemporaryDirectory() as data, closing(Store(Path(data))) as store:
            still_table(store, ruleset)


if __name__ == "__main__":
    main()
