"""Follows what lies in one zone. It reads only when, and where, the zone has changed and come to rest."""

import math
from collections import deque
from dataclasses import replace

import cv2
import numpy as np

from companion.core.snapshots import Corners, TrackedCard, TrackedDie, ZoneSnapshot, new_id
from companion.core.table import Zone, ZoneKind
from companion.tracking import matching
from companion.tracking.change import Mask, changed
from companion.tracking.frame import Region, StraightenedFrame
from companion.tracking.occlusion import Occlusions, filled
from companion.tracking.readers import Readers
from companion.vision.readings import Picture, Point

# In seconds.
REST = 0.3  # Without motion, before a zone is read.
SECOND_LOOK = 0.6  # Before a doubtful reading is tried again, and then asked about.
SHOWN_BY_HAND = 1.4  # The same with a hand on it, in a spot where cards are held out.
UNDER_A_HAND = 4.0  # The same in other zones.
FURNITURE = 20.0  # What covers a zone for this long is a part of the table.

LEAST_CHANGE = 4  # Cells that must change for a zone to have changed.
_MARGIN = 0.06  # Of the frame's shorter side: cards may stick out of their zone by this much.
_NUDGE = 0.022  # Of the frame's longer side: about a die's width.
_MOST_BURIED = 8
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)


class ZoneTracker:
    """Keeps the snapshot of one zone up to date."""

    def __init__(self, zone: Zone, readers: Readers, with_die: bool, now: float, first: bool) -> None:
        self.zone, self.snapshot = zone, ZoneSnapshot()
        self.unread = False  # The last reading raised.
        self._readers = readers
        self._reads_die = with_die and zone.kind in (ZoneKind.DIE, ZoneKind.SPOT)
        self._stacked = zone.kind is not ZoneKind.PLAYER
        self._stirred_at: float | None = now
        self._again_at = math.inf
        self._first = first  # What the next look finds was there before the camera began.
        self._read: Picture | None = None  # The zone, downscaled, when it was last read.
        # The last two with no cover, in case a faint hand was in one, and the places of the things in them.
        self._clear: deque[tuple[Picture, list[Corners]]] = deque(maxlen=2)
        self._covered_at = math.inf
        self._buried: list[TrackedCard] = []
        self._vanished: tuple[TrackedCard, float] | None = None
        self._dice: list[TrackedDie] = []  # All that the last look found.
        self._roll: TrackedDie | None = None  # The last one that was not in doubt for lying where the one before lay.

    @property
    def begun(self) -> bool:
        return not self._first

    def read_again(self, now: float) -> None:
        self._again_at = now

    def begin(self, now: float) -> None:
        """A game starts, so what the next look finds was not played in it."""
        self._first, self._stirred_at, self._again_at = True, now, now

    def rebase(self, now: float) -> None:
        """The camera has moved, so earlier downscaled frames say nothing of what has changed."""
        self._read = None
        self._clear.clear()
        self._stirred_at = now

    def stir(self, motion: Mask | None, now: float) -> None:
        if motion is not None and motion[self.zone.slices(motion.shape)].sum() >= LEAST_CHANGE:
            self._stirred_at = now

    def step(self, view: StraightenedFrame, now: float) -> None:
        stirred = self._stirred_at is not None
        if now < (self._again_at if self._stirred_at is None else self._stirred_at + REST):
            return
        due, self._stirred_at = now >= self._again_at, None
        small = view.downscaled[self.zone.slices(view.raw_downscaled.shape)]
        # A die or a stacked card may change too little to show in a downscaled frame.
        if due or self._stacked or self._read is None or changed(small, self._read).sum() >= LEAST_CHANGE:
            self._again_at = math.inf
            try:
                self._look(view, small, now, untouched=not stirred)
            except Exception:
                # Else what has just been laid here would stay unseen until the zone next moves.
                self.unread, self._again_at = True, now
                self._stirred_at = now - REST if stirred else None
                raise
            self.unread = False

    def _look(self, view: StraightenedFrame, small: Picture, now: float, untouched: bool) -> None:
        rows, columns = self.zone.slices(view.raw_downscaled.shape)

        def in_cells(corners: Corners) -> Corners:
            return np.asarray((corners + 0.5) / view.cell - 0.5 - (columns.start, rows.start), np.float32)

        change = np.zeros(small.shape[:2], np.uint8) if self._read is None else changed(small, self._read)
        kept, before, window = [], list(self.snapshot.cards), self._window(view)
        if not self._stacked and self._read is not None:
            kept = [c for c in before if c.sure and not c.hidden and not _changed_at(change, in_cells(c.corners))]
            before = [card for card in before if card not in kept]
            # A second look is framed otherwise than the first, or it would only repeat it.
            window = window if untouched else self._narrowed(view, window, change, before)
        seen = [card for card in self._cards(view, window, now) if all(matching.overlap(card, k) < 0.5 for k in kept)]
        die = self._die(view, seen, now) if self._reads_die else None
        seen = [card for card in seen if die is None or not _holds(card, die.centre)]

        shapes = [card.corners for card in (*kept, *seen)]
        shapes += [] if die is None else [_SQUARE * _nudge(view) + np.asarray(die.centre, np.float32)]
        shapes = [in_cells(shape) for shape in shapes]
        former = [shape for _small, places in self._clear for shape in places]
        covers = Occlusions(
            small, [one for one, _places in self._clear], shapes, former, self._card_height(view) / view.cell
        )

        stayed, new, missing = matching.paired(before, seen, stacked=self._stacked, untouched=untouched)
        new = [self._unburied(card, now) for card in new if card.sure or not _is_part(card, stayed, new)]
        cards = [*kept, *(self._settled(c, covers.touch(in_cells(c.corners)), now) for c in (*stayed, *new))]
        for card in (card for card in missing if card.settled):
            if self._stacked and any(matching.overlap(card, top) > 0.3 for top in cards if top.settled):
                self._buried = [*self._buried, card][-_MOST_BURIED:]
            elif covers.may_hide(in_cells(card.corners), card.face):
                cards.append(replace(card, hidden=True))
            elif self.zone.kind is ZoneKind.QUESTION:
                self._vanished = card, now
        self._buried = self._buried if cards else []
        self.snapshot = ZoneSnapshot(
            tuple(sorted(cards, key=lambda card: card.id)), self._rolled(view, die, covers, change, now)
        )
        self._read, self._first = small, False
        self._covered_at = min(self._covered_at, now) if covers else math.inf
        if not covers or now >= self._covered_at + FURNITURE:
            self._clear.append((small, shapes))
            self._covered_at = math.inf
        self._again_at = min(self._again_at, self._covered_at + FURNITURE)

    def _window(self, view: StraightenedFrame) -> Region:
        shape = view.frame.shape
        rows, columns = self.zone.slices(shape)
        margin = round(_MARGIN * min(shape[:2]))
        return _within(rows, margin, slice(0, shape[0])), _within(columns, margin, slice(0, shape[1]))

    def _card_height(self, view: StraightenedFrame) -> float:
        return max((card.height for card in self.snapshot.cards if card.sure), default=0.16 * min(view.frame.shape[:2]))

    def _narrowed(self, view: StraightenedFrame, window: Region, fresh: Mask, cards: list[TrackedCard]) -> Region:
        """The part of the window that holds all that has changed, and those cards."""
        rows, columns = self.zone.slices(view.frame.shape)
        points = np.argwhere(fresh)[:, ::-1] * view.cell + (columns.start, rows.start)
        points = np.concatenate([points, *(card.corners for card in cards)])
        if not len(points):
            return window
        (left, top), (right, bottom) = points.min(0).astype(int), points.max(0).astype(int)
        height = self._card_height(view)
        # A card may differ from the table, or from the card that lay there, in a part only.
        down, across = (round(max(0.25 * height, height - side)) for side in (bottom - top, right - left))
        return _within(slice(top, bottom), down, window[0]), _within(slice(left, right), across, window[1])

    def _inside(self, view: StraightenedFrame, point: Corners | Point) -> bool:
        rows, columns = self.zone.slices(view.frame.shape)
        return bool(columns.start <= point[0] < columns.stop and rows.start <= point[1] < rows.stop)

    def _cards(self, view: StraightenedFrame, window: Region, now: float) -> list[TrackedCard]:
        if self.zone.kind is ZoneKind.DIE:
            return []
        origin = np.array((window[1].start, window[0].start), np.float32)
        cards = [
            TrackedCard(
                new_id(), one.label, one.sure, one.box, np.array(one.corners, np.float32) + origin, one.face, now
            )
            for one in self._readers.cards(view.crop(window))
        ]
        return [replace(card, stale=self._first) for card in cards if self._inside(view, card.centre)]

    def _unburied(self, card: TrackedCard, now: float) -> TrackedCard:
        """A card that comes to light when the one on top is lifted, or a hand that could not be seen, is not new."""
        if self._vanished is not None and now < self._vanished[1] + UNDER_A_HAND:
            old = self._vanished[0]
            if old.label == card.label and matching.shift(old, card) < 0.12:
                self._vanished = None
                return replace(old, corners=card.corners, hidden=False, nudges=old.nudges + 1)
        for old in self._buried:
            if old.label == card.label and matching.unmoved(old, card) and matching.likeness(old, card) > 0.9:
                self._buried.remove(old)
                return replace(old, hidden=False)
        return card

    def _settled(self, card: TrackedCard, touched: bool, now: float) -> TrackedCard:
        return replace(card, settled=card.settled or card.sure or self._waited(card.since, touched, now))

    def _waited(self, since: float, touched: bool, now: float) -> bool:
        patience = SECOND_LOOK if not touched else SHOWN_BY_HAND if self.zone.kind is ZoneKind.SPOT else UNDER_A_HAND
        if now < since + patience:
            self._again_at = min(self._again_at, since + patience)
        return now >= since + patience

    def _die(self, view: StraightenedFrame, cards: list[TrackedCard], now: float) -> TrackedDie | None:
        window = self._window(view)
        reading = self._readers.die(view.crop(window))
        dice = []
        for pips, (x, y) in zip(reading.pips, reading.centres, strict=True):
            centre = (x + window[1].start, y + window[0].start)
            printed = any(_holds(card, centre) and (card.label or not reading.sure) for card in cards)
            if self._inside(view, centre) and not printed:
                dice.append(TrackedDie(new_id(), pips, reading.sure, centre, now, self._first))
        # Of two dice, the one that has just come is the roll, and it stays so.
        last, before, self._dice = self.snapshot.die, self._dice, dice
        come = [die for die in dice if all(math.dist(die.centre, old.centre) > _nudge(view) for old in before)]
        return min(come or dice, key=lambda die: math.dist(die.centre, last.centre) if last else 0, default=None)

    def _rolled(
        self, view: StraightenedFrame, die: TrackedDie | None, covers: Occlusions, change: Mask, now: float
    ) -> TrackedDie | None:
        """The last roll. A die that was only covered or nudged, and shows the same number, is still that roll."""
        last = self.snapshot.die
        if die is None:
            return last if last is None or last.settled else self._roll
        rows, columns = self.zone.slices(view.frame.shape)
        touched = covers.touch((_SQUARE * _nudge(view) + die.centre - (columns.start, rows.start)) / view.cell)
        # Stills of different tables may have their dice in one place.
        elsewhere = self.zone.kind is ZoneKind.SPOT and not touched and change.mean() > 0.5
        here = [
            old
            for old in (self._roll, last)
            if old and not elsewhere and math.dist(die.centre, old.centre) < _nudge(view)
        ]
        if same := next((old for old in here if old.pips == die.pips or not old.settled), None):
            die = replace(die, id=same.id, since=same.since, stale=same.stale, settled=same.settled)
        roll = self._roll if self._roll in here else None
        if roll and (die.pips < roll.pips or not die.sure) and math.dist(die.centre, roll.centre) < _nudge(view) / 2:
            die, touched = replace(die, sure=False), True  # A finger that cannot be seen may be hiding pips.
        die = replace(die, settled=die.settled or die.sure or self._waited(die.since, touched, now))
        if die.settled and (die.sure or roll is None):
            self._roll = die
        return die


def _nudge(view: StraightenedFrame) -> float:
    return _NUDGE * float(max(view.frame.shape[:2]))


def _within(span: slice, margin: int, limits: slice) -> slice:
    start = min(max(span.start - margin, limits.start), limits.stop - 1)
    return slice(start, max(min(span.stop + margin, limits.stop), start + 1))


def _changed_at(change: Mask, shape: Corners) -> bool:
    place = filled([shape], change.shape)
    return bool((change & place).sum() > 0.1 * place.sum())


def _holds(card: TrackedCard, point: Point) -> bool:
    return bool(cv2.pointPolygonTest(card.corners, point, False) >= 0)


def _is_part(card: TrackedCard, stayed: list[TrackedCard], new: list[TrackedCard]) -> bool:
    """Whether a doubtful reading is what shows of a card under a sure one."""
    return any(other.sure and matching.overlap(card, other) > 0.45 for other in (*stayed, *new))
