"""Whole simulated games under the camera, and what a still table costs.

python -m benchmarks.table [--games 50] [--only magicians|something-wild] [--first 0] [--slips] [--photos DIR]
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
from companion.core.seats import Seat
from companion.core.sightings import Rolled, Shown, Sighting
from companion.core.snapshots import BACK
from companion.core.table import ZoneKind
from companion.demo_table.scene import GROUNDS, SIZE, CardPiece, Scene
from companion.demo_table.table_top import CARD, QUESTION_CARD, TableTop
from companion.games.catalog import GAMES
from companion.games.something_wild.cards import is_card
from companion.games.something_wild.events import End
from companion.host.host import Host
from companion.host.watcher import Watcher
from companion.store import Store
from companion.vision.cards import CardReader
from companion.vision.cards.outlines import only_card
from companion.vision.die import DieReader
from companion.vision.pictures import decode, encode, load_picture
from companion.vision.readings import Picture
from tests.support.layouts import ready_layout
from tests.support.players import Clock, Stuck, Tally
from tests.support.players_magicians import MagicianPlayers
from tests.support.players_wild import WildPlayers
from tests.support.table_light import Light


class Kiosk:
    """A kiosk whose owner has taught it each card from one picture under its camera, but not the backs."""

    def __init__(self, data: Path, game_id: str) -> None:
        self.store, self.clock, self.ruleset = Store(data), Clock(), GAMES[game_id]
        self.watcher = Watcher(lambda _wait: None, self.store, lambda call: call(), self.clock)
        self.boxes = [Box(f"own-{at}", game_id, demo.contents) for at, demo in enumerate(self.ruleset.demo_boxes[:2])]
        self.faces = [dict(demo_faces(demo)) for demo in self.ruleset.demo_boxes[:2]]
        height = SIZE[1] * (QUESTION_CARD if game_id == "magicians" else CARD)
        for box, faces in zip(self.boxes, self.faces, strict=True):
            self.store.boxes.save(box, [(key, _photo(face, height)) for key, face in faces.items() if key != BACK])

    def play(self, number: int) -> Tally:
        """The game's number decides its players, its sets and its table."""
        chance, ruleset = Random(number), self.ruleset
        boxes = self.boxes if number % 5 == 4 else self.boxes[:1]
        seats = tuple(Seat)[: ruleset.players[number % len(ruleset.players)]]
        host = Host(self.store, Journal(ruleset, ruleset.new_header(boxes, players=seats)), self.clock)
        host.refresh(camera=True)
        layout = ready_layout(ruleset.id, 4, len(boxes))
        top = TableTop(Scene(chance.choice(list(GROUNDS))), layout, chance, overlapping=number % 4 == 3)
        self.watcher.watch(host, layout)
        players = (MagicianPlayers if ruleset.id == "magicians" else WildPlayers)(
            host, self.watcher.loop, self.clock, top, chance
        )
        try:
            players.play(
                self.faces[0] if ruleset.id == "magicians" else dict(zip("ab", self.faces[: len(boxes)], strict=False))
            )
            players.tally.counts["finished"] += 1
        except Stuck as stuck:
            players.tally.slips.append(f"stuck: {stuck}")
        players.tally.counts["events"] += sum(not isinstance(event, End) for event in host.journal.events)
        return players.tally


def _photo(face: Picture, height: float) -> bytes:
    side = round(2 * height)
    scene = Scene(size=(side, side))
    scene.pieces["card"] = CardPiece(face, (side / 2, side / 2), height, 3)
    return encode(only_card(Light(Random(1), scene.size, even=True).frame(scene.picture())))


def whole_games(kiosk: Kiosk, numbers: range, slips: bool) -> None:
    total: Counter[str] = Counter()
    for number in numbers:
        tally = kiosk.play(number)
        total.update(tally.counts)
        if slips:
            print(f"game {number}: {dict(tally.counts)}", *tally.slips, sep="\n  ", flush=True)
    print(f"{kiosk.ruleset.id}: {total['finished']} of {len(numbers)} games finished, {total['turns']} turns")
    print(f"  entered wrongly: {total['wrong']} in {total['events']} events")
    print(f"  touches: {total['touches']}, of which the camera caused {total['touches for the camera']}")
    if total["plain turns"]:
        print(f"  plain turns with no touch: {_share(total['free plain turns'], total['plain turns'])}")
        print(f"  all turns with no touch: {_share(total['free turns'], total['turns'])}")
    else:
        print(f"  turns in which the camera caused no touch: {_share(total['free turns'], total['turns'])}")


def still_table(kiosk: Kiosk) -> None:
    """Every frame has noise of its own. A full reading is the readers alone, on every zone."""
    ruleset, chance, faces = kiosk.ruleset, Random(0), list(kiosk.faces[0].values())
    layout = ready_layout(ruleset.id)
    top = TableTop(Scene(), layout, chance)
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
    for taught in kiosk.store.boxes.pictures(kiosk.boxes[0].name):
        cards.teach(taught.label, decode(taught.data))
    header = ruleset.new_header(kiosk.boxes[:1], players=tuple(Seat)[:4])
    kiosk.watcher.watch(Host(kiosk.store, Journal(ruleset, header), kiosk.clock), layout)

    def read(frame: Picture) -> None:
        for zone in layout.zones:
            (die if zone.kind is ZoneKind.DIE else cards).read(frame[zone.slices(frame.shape)])

    def watch(frame: Picture) -> None:
        kiosk.clock.now += 0.1
        kiosk.watcher.loop.step(frame)

    _milliseconds(watch, frames * 2)
    full, still = _milliseconds(read, frames), _milliseconds(watch, frames * 30)
    print(f"{ruleset.id}: an unchanged frame {still:.2f} ms, a full reading {full:.0f} ms, ratio {still / full:.3f}")


class _Listener(Host):
    """Notes what the camera reports, and enters none of it."""

    reports: list[Sighting]

    def see(self, sighting: Sighting) -> None:
        self.reports.append(sighting)


def stills(photos: Path, shown: str, taught: str | None) -> None:
    """Real photos, each held for 2.5 s as a folder source holds them, with no calibration."""

    def labelled(folder: str) -> list[tuple[Picture, str]]:
        return [(load_picture(row.file), row.label) for row in load_labels(photos / folder / "labels.csv")]

    ruleset, clock = GAMES["something-wild" if taught else "magicians"], Clock()
    faces = [(label, encode(only_card(one))) for one, label in (labelled(taught) if taught else ()) if is_card(label)]
    outcomes: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as data, closing(Store(Path(data))) as store:
        store.boxes.save(box := Box("own", ruleset.id), faces)
        host = _Listener(store, Journal(ruleset, ruleset.new_header([box], players=tuple(Seat)[:2])), clock)
        watcher = Watcher(lambda _wait: None, store, lambda call: call(), clock)
        watcher.watch(host)
        for picture, label in labelled(shown):
            host.reports = []
            for _frame in range(25):
                clock.now += 0.1
                watcher.loop.step(picture)
            kind = "empty" if not label else "untaught" if taught and not is_card(label) else "known"
            outcomes[f"{kind}: {_outcome(host.reports, label)}"] += 1
    print(f"{shown}:", ", ".join(f"{count} {outcome}" for outcome, count in sorted(outcomes.items())))


def _outcome(reports: list[Sighting], label: str) -> str:
    match reports:
        case []:
            return "nothing"
        case [Rolled(read, True) | Shown(read, True)]:
            return "entered" if str(read) == label else "entered wrongly"
        case [_doubt]:
            return "asked"
    return "several reports"


def _milliseconds(work: Callable[[Picture], None], frames: list[Picture]) -> float:
    began = time.process_time()
    for frame in frames:
        work(frame)
    return 1000 * (time.process_time() - began) / len(frames)


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(whole, 1):.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=50, help="of each kind; 0 measures the still table alone")
    parser.add_argument("--first", type=int, default=0, help="the number, and seed, of the first game")
    parser.add_argument("--only", choices=list(GAMES))
    parser.add_argument("--slips", action="store_true", help="list each wrong entry and each touch the camera caused")
    parser.add_argument("--photos", type=Path, help="instead, follow the photos in its dice, cards-wall and cards-dark")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    if options.photos:
        for shown, taught in (("dice", None), ("cards-dark", "cards-wall"), ("cards-wall", "cards-dark")):
            stills(options.photos, shown, taught)
        return
    for game_id in [options.only] if options.only else GAMES:
        with tempfile.TemporaryDirectory() as data:
            kiosk = Kiosk(Path(data), game_id)
            if options.games > 0:
                whole_games(kiosk, range(options.first, options.first + options.games), options.slips)
            still_table(kiosk)
            kiosk.store.close()


if __name__ == "__main__":
    main()
