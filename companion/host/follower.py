"""Puts what comes to the table, and what leaves it, into a game's inbox."""

import math
from dataclasses import replace

from companion.core.inbox import PASSING, Fate, Inbox, Seen
from companion.core.sightings import Rolled, Shown, Sighting
from companion.core.snapshots import BACK, Snapshots, TrackedCard, TrackedDie, ZoneSnapshot
from companion.core.table import ONE_SPOT, Layout, Zone, ZoneKind
from companion.host.host import Host

# In seconds.
REST = 1.5  # With no change, before the table is judged. With the time that a reading takes, that is under 3.
RESTLESS = 8.0  # The same where some zone is never still.
PAUSE = 4.0  # With no change, in which what the screen says can have been read.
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
        self._inbox = self._on_these_zones(layout.zones)
        self._unmatched = {seen.id for seen in self._inbox.things if seen.lies}  # Stored, and not yet seen again.
        host.receive(self._inbox)

    def _on_these_zones(self, zones: tuple[Zone, ...]) -> Inbox:
        inbox = self.host.journal.inbox
        if inbox.zones == zones:
            return replace(inbox, resting=False)
        waiting = tuple(replace(seen, left=inbox.tick) for seen in inbox.waiting())
        return Inbox(waiting, inbox.tick, zones=zones, undone=self.host.can_redo)

    def update(self, snapshots: Snapshots, now: float) -> None:
        before = self.host.journal.inbox
        self._inbox = replace(before, tick=before.tick + 1)
        # A roll comes before its card.
        snapshots = _with_stray_die(snapshots)
        for zone, snapshot in sorted(snapshots.items(), key=lambda item: item[1].die is None):
            self._look(zone, snapshot, now)
        if self._inbox.things == before.things:
            self._inbox = replace(self._inbox, tick=before.tick)
        elif now >= self._changed_at + PAUSE and not self.host.has_a_question:
            self._inbox = replace(self._inbox, paused=before.tick)
        if self._inbox.tick != before.tick or self._changed_at == -math.inf:
            self._changed_at = now
        busy = any(snapshot.busy for snapshot in snapshots.values())
        rests_at = self._changed_at + (RESTLESS if busy else REST)
        self.due = rests_at if now < rests_at else math.inf
        self.host.receive(replace(self._inbox, resting=now >= rests_at))

    def _look(self, zone: Zone, snapshot: ZoneSnapshot, now: float) -> None:
        die = snapshot.die
        if die is not None and die.settled and die.id not in self._known:
            again, self._rolled_at = now < self._rolled_at + SAME_ROLL, -math.inf if die.stale else now
            self._arrived(zone, die, Rolled(die.pips, die.sure, die.stale, die.others, again, die.outline))
        cards = [card for card in snapshot.cards if not (card.label == BACK and card.sure)]
        new = [card for card in cards if card.id not in self._known or self._read_again(zone, card)]
        new = sorted((card for card in new if card.ready), key=lambda card: card.id)
        new = [card for card in new if not self._found_again(zone, card, cards)]
        worth = _worth_telling(new) if zone.kind in PASSING else new
        for card in new:
            self._arrived(zone, card, self._shown(zone, card), passed_over=card not in worth)
        lying = (*cards, None if die and die.lifted else die)
        here = {self._known[thing.id][0] for thing in lying if thing and thing.id in self._known}
        here |= self._unmatched if snapshot.busy else set()
        if gone := [seen for seen in self._lying(zone) if seen.id not in here]:
            left = self._inbox.changed(*(replace(seen, left=self._inbox.tick) for seen in gone))
            self._inbox = replace(left, undone=left.undone and zone.kind in PASSING)

    def _lying(self, zone: Zone) -> list[Seen]:
        return [seen for seen in self._inbox.within(zone.kind) if seen.zone == zone.index and seen.lies]

    def _shown(self, zone: Zone, card: TrackedCard) -> Shown:
        again = zone.kind in PASSING and self._known.get(card.id, (0, card.nudges))[1] != card.nudges
        label = None if card.label == BACK else card.label
        pile = zone.index if zone.kind is ZoneKind.PILE else None
        if pile is not None and card.printed:  # A pile's cards go by their faces: a number may be a part of an icon.
            shown = Shown(None, False, None, pile, card.stale, card.face)
        else:
            shown = Shown(label, card.sure, card.box, pile, card.stale and not again, card.face, again)
            shown = replace(shown, printed=card.printed, odds=card.odds)
        shown = replace(shown, text=card.text, colour=card.colour, is_face=card.is_face)
        return replace(shown, outline=card.outline, clear=card.clear)

    def _read_again(self, zone: Zone, card: TrackedCard) -> bool:
        """Brings a known card up to date. True if it is to count as one that has just come."""
        key, nudges = self._known[card.id]
        seen = self._inbox.find(key)
        if zone.kind in PASSING and nudges != card.nudges:
            return True
        if seen is None or (zone.kind is ZoneKind.PLAYER and not seen.lies):
            return zone.kind not in PASSING
        old = seen.shown
        if seen.hidden != card.hidden or not seen.lies:  # In a stack, it has come to light again.
            self._inbox = self._inbox.changed(seen := replace(seen, hidden=card.hidden, left=None))
        if not card.ready or (old.label, old.sure) == (card.label, card.sure) or (old.sure and not card.sure):
            return False
        if old.sure and zone.kind not in PASSING and seen.counts_as in (None, old.label):
            return True  # A recheck has found another card there.
        fate = Fate.WAITING if card.sure and seen.fate is Fate.DOUBTED else seen.fate
        self._inbox = self._inbox.changed(replace(seen, card=self._shown(zone, card), fate=fate))
        return False

    def _found_again(self, zone: Zone, card: TrackedCard, cards: list[TrackedCard]) -> bool:
        """A waiting card that the tracker has lost and found in one look keeps its place in the order."""
        tracked = {self._known[one.id][0] for one in cards if one.id in self._known}
        for seen in self._lying(zone) if zone.kind is ZoneKind.PLAYER and card.sure and not card.stale else ():
            is_same = (seen.shown.label, seen.shown.box) == (card.label, card.box)
            if is_same and seen.fate is Fate.WAITING and seen.id not in tracked:
                self._known[card.id] = seen.id, card.nudges
                return not self._read_again(zone, card)
        return False

    def _arrived(
        self, zone: Zone, thing: TrackedCard | TrackedDie, sighting: Sighting, passed_over: bool = False
    ) -> None:
        nudges = thing.nudges if isinstance(thing, TrackedCard) else 0
        stored = (seen for seen in self._lying(zone) if seen.id in self._unmatched and _alike(seen.sighting, sighting))
        if (thing.stale or thing.id in self._leftovers) and (seen := next(stored, None)):
            self._unmatched.remove(seen.id)
            if seen.card is not None and isinstance(sighting, Shown):
                self._inbox = self._inbox.changed(replace(seen, card=replace(seen.card, face=sighting.face)))
        else:
            fate = Fate.DOUBTED if passed_over else self._first_fate(zone, thing, sighting)
            self._inbox = self._inbox.added(sighting, zone.kind, zone.index, len(self.host.journal.events), fate)
            seen = self._inbox.things[-1]
        self._known[thing.id] = seen.id, nudges
        self._leftovers.discard(thing.id)
        if isinstance(sighting, Shown) and zone.kind in PASSING:
            self._rolled_at = -math.inf

    def _first_fate(self, zone: Zone, thing: TrackedCard | TrackedDie, sighting: Sighting) -> Fate:
        left_over = thing.id in self._leftovers
        if zone.kind in PASSING:
            return Fate.DISMISSED if left_over or (sighting.stale and not self._trust_stale) else Fate.WAITING
        return Fate.LEFTOVER if left_over and zone.kind is ZoneKind.PLAYER and not thing.stale else Fate.WAITING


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
    if isinstance(old, Shown) and isinstance(new, Shown):
        return old.label == new.label or not (old.sure or new.sure)
    return isinstance(old, Rolled) and isinstance(new, Rolled) and old.pips == new.pips
