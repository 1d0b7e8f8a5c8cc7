"""Puts what comes to the table, and what leaves it, into a game's inbox."""

import math
from dataclasses import replace

from companion.core.inbox import PASSING, Inbox, Observation, Status
from companion.core.sightings import CardObservation, DieObservation, PieceObservation, Sighting
from companion.core.snapshots import BACK, Snapshots, TrackedCard, TrackedDie, ZoneSnapshot
from companion.core.table import ONE_SPOT, Layout, Zone, ZoneKind
from companion.host.board import BoardSightings
from companion.host.host import Host
from companion.host.looks import Looks, shown

# In seconds.
REST = 1.5  # With no change, before the table is judged. With the time that a reading takes, that is under 3.
RESTLESS = 8.0  # The same where some zone is never still.
PAUSE = 4.0  # With no change, after which a player has forgotten what was still to do.
SAME_ROLL = 4.0  # A roll this soon after the last is a second try: moving a pawn and passing the die takes longer.

_NO_FRAME = Zone(ZoneKind.DIE, 0, (0, 0, 1, 1))  # For a die that is rolled on the board.


class Follower:
    """Follows one game on one table. `leftovers` is what an earlier game left there."""

    def __init__(self, host: Host, layout: Layout, leftovers: Snapshots) -> None:
        self.host = host
        self.due = -math.inf  # When to be updated again, even if the table is unchanged.
        # On a calibrated table, a die or a card that lies about at the start of a game is left from the try-out.
        self._trust_stale = (layout == ONE_SPOT or bool(host.journal.events)) and not host.can_redo
        self._leftovers = {thing.id for snapshot in leftovers.values() for thing in _things(snapshot)}
        self._known: dict[int, tuple[int, int]] = {}  # By the tracker's id: the inbox's, and the nudges so far.
        self._changed_at = self._rolled_at = -math.inf
        self._board = BoardSightings(leftovers)
        self._inbox = self._on_these_zones(layout.zones)
        self._unmatched = {seen.id for seen in self._inbox.things if seen.lies}  # Stored, and not yet seen again.
        has_rows = layout.count(ZoneKind.PLAYER) or layout.count(ZoneKind.PILE)
        self._looks = Looks(self._inbox.log.last_track, leftovers) if has_rows else None
        host.receive(self._inbox)

    def _on_these_zones(self, zones: tuple[Zone, ...]) -> Inbox:
        inbox = self.host.journal.inbox
        if inbox.zones == zones:
            return replace(inbox, resting=False, paused=False)
        waiting = tuple(replace(seen, left=inbox.tick) for seen in inbox.waiting())
        return Inbox(waiting, inbox.tick, zones=zones, undone=self.host.can_redo)

    def update(self, snapshots: Snapshots, now: float) -> None:
        before = self.host.journal.inbox
        self._inbox = replace(before, tick=before.tick + 1)
        own = _with_stray_die(snapshots)
        for zone in sorted(own, key=lambda zone: own[zone].die is None):  # A roll comes before its card.
            if zone.kind in PASSING:
                self._look(zone, own[zone], now)
        for sighting in self._board.new(snapshots):
            self._inbox = self._inbox.added(sighting, ZoneKind.BOARD, 0, len(self.host.journal.events))
            self._rolled_at = -math.inf if isinstance(sighting, PieceObservation) else self._rolled_at
        changed = self._inbox.things != before.things or self._changed_at == -math.inf
        if self._inbox.things == before.things:
            self._inbox = replace(self._inbox, tick=before.tick)
        self._changed_at = now if changed else self._changed_at
        if self._looks and (self._looks.can_begin(snapshots) or now >= self._changed_at + RESTLESS):
            look, moved = self._looks.look(snapshots, len(self.host.journal.events))
            if look is not None:
                self._inbox = replace(self._inbox, log=before.log.seen(look), undone=self._inbox.undone and not moved)
            self._changed_at = now if moved else self._changed_at
        busy = any(snapshot.busy for snapshot in own.values())
        rests_at, pauses_at = (self._changed_at + (RESTLESS if busy else wait) for wait in (REST, PAUSE))
        self.due = min((at for at in (rests_at, pauses_at) if now < at), default=math.inf)
        self.host.receive(replace(self._inbox, resting=now >= rests_at, paused=now >= pauses_at))

    def _look(self, zone: Zone, snapshot: ZoneSnapshot, now: float) -> None:
        die = snapshot.die
        if die is not None and die.settled and die.id not in self._known:
            again, self._rolled_at = now < self._rolled_at + SAME_ROLL, -math.inf if die.stale else now
            self._arrived(zone, die, DieObservation(die.pips, die.sure, die.stale, die.others, again, die.outline))
        cards = [card for card in snapshot.cards if not (card.label == BACK and card.sure)]
        new = [card for card in cards if card.id not in self._known or self._read_again(zone, card)]
        new = sorted((card for card in new if card.ready), key=lambda card: card.id)
        worth = _worth_telling(new)
        for card in new:
            self._arrived(zone, card, self._shown(zone, card), passed_over=card not in worth)
        lying = (*cards, None if die and die.lifted else die)
        here = {self._known[thing.id][0] for thing in lying if thing and thing.id in self._known}
        here |= self._unmatched if snapshot.busy else set()
        if gone := [seen for seen in self._lying(zone) if seen.id not in here]:
            self._inbox = self._inbox.changed(*(replace(seen, left=self._inbox.tick) for seen in gone))

    def _lying(self, zone: Zone) -> list[Observation]:
        return [seen for seen in self._inbox.within(zone.kind) if seen.zone == zone.index and seen.lies]

    def _shown(self, zone: Zone, card: TrackedCard) -> CardObservation:
        again = self._known.get(card.id, (0, card.nudges))[1] != card.nudges
        return replace(shown(zone, card), stale=card.stale and not again, again=again)

    def _read_again(self, zone: Zone, card: TrackedCard) -> bool:
        """Brings a known card up to date. True if it is to count as one that has just come."""
        key, nudges = self._known[card.id]
        if nudges != card.nudges or (seen := self._inbox.find(key)) is None:
            return nudges != card.nudges
        old = seen.shown
        if not seen.lies:  # In a stack, it has come to light again.
            self._inbox = self._inbox.changed(seen := replace(seen, left=None))
        if card.ready and (old.label, old.sure) != (card.label, card.sure) and (card.sure or not old.sure):
            status = Status.WAITING if card.sure and seen.status is Status.DOUBTED else seen.status
            self._inbox = self._inbox.changed(replace(seen, card=self._shown(zone, card), status=status))
        return False

    def _arrived(
        self, zone: Zone, thing: TrackedCard | TrackedDie, sighting: Sighting, passed_over: bool = False
    ) -> None:
        nudges = thing.nudges if isinstance(thing, TrackedCard) else 0
        stored = (seen for seen in self._lying(zone) if seen.id in self._unmatched and _alike(seen.sighting, sighting))
        if (thing.stale or thing.id in self._leftovers) and (seen := next(stored, None)):
            self._unmatched.remove(seen.id)
            if seen.card is not None and isinstance(sighting, CardObservation):
                self._inbox = self._inbox.changed(replace(seen, card=replace(seen.card, face=sighting.face)))
        else:
            status = Status.DOUBTED if passed_over else self._first_status(thing, sighting)
            self._inbox = self._inbox.added(sighting, zone.kind, zone.index, len(self.host.journal.events), status)
            seen = self._inbox.things[-1]
        self._known[thing.id] = seen.id, nudges
        self._leftovers.discard(thing.id)
        if isinstance(sighting, CardObservation):
            self._rolled_at = -math.inf

    def _first_status(self, thing: TrackedCard | TrackedDie, sighting: Sighting) -> Status:
        is_old = thing.id in self._leftovers or (sighting.stale and not self._trust_stale)
        return Status.DISMISSED if is_old else Status.WAITING


def _with_stray_die(snapshots: Snapshots) -> Snapshots:
    """The zones of cards and of the die. A plain roll outside the die's frame counts as one within it."""
    outside = (ZoneKind.ELSEWHERE, ZoneKind.BOARD)
    own = {zone: snapshot for zone, snapshot in snapshots.items() if zone.kind not in outside}
    strays = [one.die for zone, one in snapshots.items() if zone.kind in outside and one.die and one.die.sure]
    if strays := [die for die in strays if not die.stale]:
        home = next((zone for zone in own if zone.kind in (ZoneKind.DIE, ZoneKind.SPOT)), _NO_FRAME)
        snapshot = own.get(home, ZoneSnapshot())
        own[home] = replace(snapshot, die=max(filter(None, [snapshot.die, *strays]), key=lambda die: die.id))
    return own


def _things(snapshot: ZoneSnapshot) -> list[TrackedCard | TrackedDie]:
    return [*snapshot.cards, *([snapshot.die] if snapshot.die else [])]


def _worth_telling(cards: list[TrackedCard]) -> list[TrackedCard]:
    """Of cards that came together. Beside a sure one, a doubtful one is most often a bit of the table."""
    worth = [card for card in cards if card.sure] or sorted(cards, key=lambda one: (not one.label, -one.height))[:1]
    # Of several that lay there before the camera looked, nobody can say which was drawn last.
    return [card for card in worth if card.label != BACK and (not card.stale or len(worth) == 1)]


def _alike(old: Sighting, new: Sighting) -> bool:
    if isinstance(old, CardObservation) and isinstance(new, CardObservation):
        return old.label == new.label or not (old.sure or new.sure)
    return isinstance(old, DieObservation) and isinstance(new, DieObservation) and old.pips == new.pips
