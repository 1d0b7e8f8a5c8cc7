"""Follows a video as the kiosk follows its camera, by the video's clock, and reports what happens."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Protocol

import numpy as np

from calibration.demo_cards import demo_faces
from companion.core.box import Box
from companion.core.game import Event
from companion.core.inbox import PASSING
from companion.core.journal import Journal
from companion.core.serialization import to_plain
from companion.core.snapshots import BACK, Snapshots, TrackedCard, TrackedDie, TrackedPiece
from companion.core.table import Layout, Point, ZoneKind
from companion.games.catalog import GAMES
from companion.host.host import Host
from companion.host.watcher import Watcher, reference_faces
from companion.store import Store
from companion.tracking.readers import Readers
from companion.tracking.reading_loop import ReadingJob, ReadingLoop
from companion.tracking.straightening import Matrix, mapped
from companion.tracking.table_tracker import TableTracker
from companion.vision.readings import Picture

RATE = 10  # Frames a second, as the kiosk takes them from a camera.
HELD_BEFORE, HELD_AFTER = 1, 5  # Seconds, of the first frame and the last.

Report = dict[str, Any]
TimedFrames = Iterable[tuple[float, Picture]]


class WatchedVideo(Protocol):
    """Frames by their time."""

    @property
    def ended(self) -> bool: ...

    def at(self, time: float) -> Picture: ...


def timed_frames(film: WatchedVideo) -> Iterator[tuple[float, Picture]]:
    tick, last = -HELD_BEFORE * RATE, math.inf
    while tick <= last:
        yield tick / RATE, film.at(max(tick / RATE, 0))
        tick += 1
        if film.ended and tick > 0:
            last = min(last, tick + HELD_AFTER * RATE - 1)


def watch_table(frames: TimedFrames, layout: Layout, store: Store, boxes: Sequence[Box]) -> Iterator[Report]:
    """The rolls and the cards that arrive, with no game."""
    readers, reports = Readers(demo_faces), _Reports()
    loop = ReadingLoop(lambda _wait: None, readers, reports.clock)
    table = next((GAMES[box.game].table for box in boxes if box.game in GAMES), None)
    faces = reference_faces(store, boxes, table)
    tracker = TableTracker(layout, None, True, readers)
    loop.job, reports.warp = ReadingJob(tracker, faces, reports.arrivals), lambda: tracker.warp
    return reports.of(loop.step, frames)


def watch_game(frames: TimedFrames, layout: Layout, store: Store, journal: Journal) -> Iterator[Report]:
    """The same, and what the kiosk makes of them while nobody touches it. It writes to the store."""
    reports = _Reports()
    host = Host(store, journal, reports.clock)
    host.refresh(camera=True)

    def sift(snapshots: Snapshots) -> Snapshots:
        reports.arrivals(snapshots)
        return _without_earlier_moves(snapshots)

    def step(frame: Picture) -> None:
        watcher.loop.step(frame)
        reports.game(host)

    watcher = Watcher(lambda _wait: None, store, lambda call: call(), reports.clock, demo_faces=demo_faces, sift=sift)
    reports.events = list(journal.events)
    watcher.watch(host, layout)
    reports.warp = lambda: watcher.loop.job.tracker.warp if watcher.loop.job else None
    yield from reports.of(step, frames)
    yield {"standing": journal.record().summary(), "agrees": host.agrees}


def _without_earlier_moves(snapshots: Snapshots) -> Snapshots:
    """A roll or a drawn card that lies there from the start is in the record. Rows and piles are compared with it."""
    return {
        zone: replace(
            snapshot,
            die=None if snapshot.die is None or snapshot.die.stale else snapshot.die,
            cards=tuple(c for c in snapshot.cards if not c.stale or c.new_back or zone.kind not in PASSING),
        )
        for zone, snapshot in snapshots.items()
    }


class _Reports:
    """Says each thing once, with the video's time."""

    def __init__(self) -> None:
        self.events: list[Event] = []  # As last reported.
        self._now = -float(HELD_BEFORE)
        self._waiting: list[Report] = []
        self._told: dict[int, tuple[object, bool]] = {}  # By the thing's id: what it was, and whether that was sure.
        self._asks: str | None = None
        self._asked: set[object] = set()
        self._moves: dict[int, int] = {}  # By the piece's id: how many have been told.
        self._size: tuple[int, ...] = ()
        self.warp: Callable[[], Matrix | None] = lambda: None

    def clock(self) -> float:
        return self._now

    def of(self, step: Callable[[Picture], None], frames: TimedFrames) -> Iterator[Report]:
        for self._now, frame in frames:
            self._size = frame.shape[1::-1]
            step(frame)
            waiting, self._waiting = self._waiting, []
            yield from waiting

    def arrivals(self, snapshots: Snapshots) -> None:
        for zone, snapshot in snapshots.items():
            if zone.kind is ZoneKind.ELSEWHERE:
                continue
            for piece in snapshot.pieces:
                self._moved(piece)
            where = {"zone": f"{zone.kind}:{zone.index}"}
            if (die := snapshot.die) and die.settled:
                self._arrived(die, "roll", die.pips, where | ({"others": list(die.others)} if die.others else {}))
            for card in snapshot.cards:
                if card.ready and card.label != BACK:
                    self._arrived(card, "card", card.label, where | ({"text": card.text} if card.text else {}))

    def game(self, host: Host) -> None:
        now = list(host.journal.events)
        same = next((at for at, (a, b) in enumerate(zip(self.events, now, strict=False)) if a != b), None)
        same = min(len(self.events), len(now)) if same is None else same
        for event in reversed(self.events[same:]):
            self._say(withdrawn=to_plain(event))
        for event in now[same:]:
            self._say(event=to_plain(event))
        # A question about one card may give way to another for a while, and is still the same when it comes back.
        asked = (about := host.prompter.verdict.about) and (host.asks, about.id)
        if host.asks not in (None, self._asks) and asked not in self._asked:
            self._say(asks=host.asks)
            self._asked |= {asked} if asked else set()
        self.events, self._asks = now, host.asks

    def _moved(self, piece: TrackedPiece) -> None:
        if piece.place and piece.came_from and self._moves.get(piece.id) != piece.moves:
            self._moves[piece.id] = piece.moves
            self._say(piece={"from": self._in_video(piece.came_from), "to": self._in_video(piece.place)})

    def _in_video(self, point: Point) -> list[int]:
        warp = self.warp()
        place = point if warp is None else mapped(np.array([point]), np.asarray(np.linalg.inv(warp), np.float64))[0]
        return [round(share * side) for share, side in zip(place, self._size, strict=True)]

    def _arrived(self, thing: TrackedCard | TrackedDie, kind: str, value: object, more: Report) -> None:
        """A thing that turns out to be another has a new line. One that only turns sure is `confirmed`."""
        told = self._told.get(thing.id)
        if thing.stale or told == (value, thing.sure) or (told is not None and not thing.sure and told[0] is not None):
            return
        self._told[thing.id] = value, thing.sure
        if told is not None and told[0] == value:
            self._say(confirmed=value, **more)
        else:
            self._say(**{kind: value}, sure=bool(thing.sure), **more)

    def _say(self, **report: Any) -> None:
        self._waiting.append({"t": max(self._now, 0.0), **report})
