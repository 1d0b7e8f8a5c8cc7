"""Two tables to test on: one of readings that are given, and one of pictures that go through the real readers."""

from dataclasses import replace
from random import Random

import numpy as np

from calibration.demo_cards import demo_face
from companion.core.inbox import LASTING
from companion.core.journal import Journal
from companion.core.seats import Seat
from companion.core.snapshots import TrackedCard, TrackedDie, TrackedPiece, ZoneSnapshot, new_id
from companion.core.table import ELSEWHERE, ZoneKind
from companion.demo_table.drawn_table import DrawnTable
from companion.games.catalog import DEMO_BOXES, GAMES
from companion.games.something_wild.rules.cards import Card
from companion.games.something_wild.rules.events import End, Play, Reveal
from companion.host.follower import Follower
from companion.host.host import Host
from companion.host.watcher import Watcher
from tests.support.commands import choose
from tests.support.layouts import ready_layout
from tests.support.players import Clock
from tests.support.table_light import SKINS, Hand, Light
from tests.support.table_top import UntidyTop

YELLOW, GREEN, BLUE = Seat.YELLOW, Seat.GREEN, Seat.BLUE
FOREST, SEA, MAGICIANS = (DEMO_BOXES[f"demo-{name}"] for name in ("forest", "sea", "magicians"))


def new_host(store, *boxes, players=(YELLOW, GREEN), events=(), **header):
    ruleset = GAMES[boxes[0].game]
    journal = Journal(ruleset, ruleset.new_header(boxes, players=players, **header))
    for event in events:
        journal.act([event])
    host = Host(store, journal, Clock())
    host.refresh(camera=True)
    return host


def turns(*cards, power="a:power-1"):
    """Yellow and green play these in turn."""
    seats = (YELLOW, GREEN) * len(cards)
    return [
        Reveal(power),
        *(e for seat, c in zip(seats, cards, strict=False) for e in (Play(seat, Card(c)), End(seat))),
    ]


def touch(host, *keys):
    for key in keys:
        assert choose(host, key, began=host.shown_at + 1), f"no {key} at: {host.prompt.text}"


def entered(host, kind):
    return [event for event in host.journal.events if isinstance(event, kind)]


class ReadTable:
    def __init__(self, host, layout=None, after_look=lambda: None):
        self.host, self.now, self.after_look = host, 0.0, after_look
        self.layout = layout = layout or ready_layout(host.game.header.game, 4, 2)
        zones = (*layout.zones, *[ELSEWHERE] * bool(layout.count(ZoneKind.PLAYER)))
        self.zones = {(zone.kind, zone.index): zone for zone in zones}
        self.snapshots = dict.fromkeys(zones, ZoneSnapshot())
        self.follower, self._told = Follower(host, layout, {}), dict(self.snapshots)

    def restart(self):
        """The kiosk is switched off and on. All that lies there is then seen anew."""
        store = self.host.store
        self.host = Host(store, store.games.latest(), Clock())
        self.host.refresh(camera=True)
        self.follower, self._told = Follower(self.host, self.layout, {}), {}
        for zone, snapshot in self.snapshots.items():
            die = snapshot.die and replace(snapshot.die, id=new_id(), stale=True)
            self.snapshots[zone] = ZoneSnapshot(tuple(replace(c, id=new_id(), stale=True) for c in snapshot.cards), die)

    def wait(self, seconds=2.0):
        """A row or a pile that has changed was first seen to move."""
        moved = {zone: replace(old, busy=True) for zone, old in self._told.items() if old is not self.snapshots[zone]}
        if moved := {zone: old for zone, old in moved.items() if zone.kind in LASTING}:
            self.follower.update(self._told | moved, self.now)
        self._told = dict(self.snapshots)
        for _look in range(2):
            self.follower.update(self.snapshots, self.now)
            self.after_look()
            self.now += seconds

    def lay(self, index, *labels, kind=ZoneKind.PLAYER, sure=True, stale=False, box=None, probabilities=(), wait=2.0):
        zone = self.zones[kind, index]
        for label in labels:
            face = np.random.default_rng(key := new_id()).integers(0, 255, (18, 12, 3), np.uint8)
            corners = np.array([(0, 0), (60, 0), (60, 90), (0, 90)], np.float32)
            card = TrackedCard(key, label, sure and label is not None, box, corners, face, key, stale, settled=True)
            cards = (*self.snapshots[zone].cards, replace(card, probabilities=probabilities))
            self.snapshots[zone] = replace(self.snapshots[zone], cards=cards)
        if wait is not None:
            self.wait(wait)

    def take(self, index, *labels, kind=ZoneKind.PLAYER, wait=2.0):
        zone = self.zones[kind, index]
        self.snapshots[zone] = ZoneSnapshot(
            tuple(card for card in self.snapshots[zone].cards if card.label not in labels)
        )
        if wait is not None:
            self.wait(wait)

    def change(self, index, *labels, kind=ZoneKind.PLAYER, **changes):
        zone = self.zones[kind, index]
        cards = (replace(card, **changes) if card.label in labels else card for card in self.snapshots[zone].cards)
        self.snapshots[zone] = ZoneSnapshot(tuple(cards))
        self.wait()

    def look(self, index):
        """A hand passes over a row, and leaves it as it was."""
        zone = self.zones[ZoneKind.PLAYER, index]
        self.snapshots[zone] = replace(self.snapshots[zone])
        self.wait()

    def discard(self, label, wait=2.0):
        self.snapshots[ELSEWHERE] = replace(self.snapshots[ELSEWHERE], cards=())
        self.lay(0, label, kind=ZoneKind.ELSEWHERE, wait=wait)

    def carry(self, to, origin=(0.33, 0.5), likeness=None, wait=2.0):
        """The piece that began there goes to a row, or back with None. By default it began beside the first pile."""
        left, top, right, bottom = (*origin, *origin) if to is None else self.zones[ZoneKind.PLAYER, to].rect
        pieces = {piece.origin: piece for piece in self.snapshots[ELSEWHERE].pieces}
        old = pieces.get(origin) or TrackedPiece(new_id(), origin, origin, 0, None, likeness or {})
        pieces[origin] = replace(old, place=((left + right) / 2, (top + bottom) / 2), moves=old.moves + 1)
        self.snapshots[ELSEWHERE] = replace(self.snapshots[ELSEWHERE], pieces=tuple(pieces.values()))
        if wait is not None:
            self.wait(wait)

    def roll(self, pips, sure=True, stale=False, wait=2.0):
        self.snapshots[self.zones[ZoneKind.DIE, 0]] = ZoneSnapshot(
            die=TrackedDie(new_id(), pips, sure, (0, 0), stale=stale, settled=True)
        )
        self.wait(wait)

    def lift_die(self):
        zone = self.zones[ZoneKind.DIE, 0]
        self.snapshots[zone] = ZoneSnapshot(die=replace(self.snapshots[zone].die, lifted=True))
        self.wait()

    def play(self, *cards):
        for at, card in enumerate(cards):
            self.lay(at % 2, card)


class SeenTable:
    """Its reader knows only the `labels`, which saves time."""

    def __init__(self, store, host, labels=(), layout=None, ground="wood"):
        self.host, self.clock, self.box = host, Clock(), host.game.header.boxes[0]
        self.top = UntidyTop(DrawnTable(ground), ready_layout(host.game.header.game), Random(1))
        self.light = Light(Random(1), self.top.scene.size, even=True)
        self.lens = lambda picture: picture

        def faces(box):
            return [(label, demo_face(box.name, label)) for label in labels]

        self.watcher = Watcher(lambda _wait: None, store, lambda call: call(), self.clock, demo_faces=faces)
        self.watcher.watch(host, layout)

    def wait(self, frames=3, hand=None):
        hand = hand and Hand(hand, (hand[0], 1400 if hand[1] > 540 else -300), SKINS[0])
        frame = self.lens(self.light.frame(self.top.scene.picture(), hand))
        for _frame in range(frames):
            self.clock.now += 0.45
            self.watcher.loop.step(frame)

    def row(self, zone, *labels, box=None):
        self.top.set_row(zone, {label: demo_face(box or self.box, label) for label in labels})
