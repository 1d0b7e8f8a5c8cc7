"""Follows the cards of one zone. It reads only when, and where, the zone has changed and come to rest."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.core.snapshots import Corners, TrackedCard, new_id
from companion.core.table import Zone, ZoneKind
from companion.tracking import matching
from companion.tracking.change import LEAST_CHANGE, Mask, changed, grown
from companion.tracking.frame import Region, StraightenedFrame, extent, widened, within
from companion.tracking.motion import REST, Stillness
from companion.tracking.occlusion import Occlusions, filled
from companion.tracking.readers import Readers
from companion.tracking.straightening import Matrix, mapped
from companion.tracking.votes import MOST_LOOKS, odds_of, voted
from companion.vision.die_nets import Spot
from companion.vision.readings import CardReading, Picture

# In seconds.
SECOND_LOOK = 0.58  # For which a doubtful card is read again, before it is asked about.
SHOWN_BY_HAND = 1.4  # The same with a hand on it, in a spot where cards are held out.
UNDER_A_HAND = 4.0  # The same in other zones.
FURNITURE = 20.0  # What covers a zone for this long is a part of the table.
RESTLESS = 1.5  # A zone that moves for this long is read all the same.
RECHECK = 2.0  # Before what has been read is read once more. For a doubtful card that doubles each time,
SELDOM = 120.0  # up to this.

_MOST_BURIED = 8
# Margins round what is read, in a card's heights. A further look is framed otherwise, so as to add something.
_USUAL, _WIDE, _CLOSE = 0.2, 0.3, (0.1, 0.35, 0.2)
_FAR = 2.5  # A window of this many times a card's height squared is no close look at it.
_TOUCHED = 0.1  # Of a card's area.
_SAME_PICTURE = 0.88  # Correlation.
_DRIFT = 4  # Cells by which a camera may have crept unnoticed.
_DIE_SIZED = 2.2  # In a die's widths. A "card" that is no longer is the die itself.
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)


@dataclass(frozen=True, slots=True)
class _Look:
    """One look at a zone. Its masks have the zone's cells."""

    view: StraightenedFrame
    cells: Region
    now: float
    fresh: Mask  # What is to be read.
    blind: Mask  # What still moves.
    untouched: bool  # Nothing has moved since the last look.

    @property
    def small(self) -> Picture:
        return self.view.downscaled[self.cells]

    def in_cells(self, corners: Corners) -> Corners:
        rows, columns = self.cells
        return np.asarray((corners + 0.5) / self.view.cell - 0.5 - (columns.start, rows.start), np.float32)

    def covers(self, mask: Mask, card: TrackedCard) -> bool:
        place = filled([self.in_cells(card.corners)], mask.shape)
        return bool((mask & place).sum() > _TOUCHED * place.sum())


class CardTracker:
    """The cards that lie in a zone. Each keeps its id, and its label is the vote of the looks at it."""

    def __init__(self, zone: Zone, readers: Readers, stillness: Stillness, now: float) -> None:
        self.cards: tuple[TrackedCard, ...] = ()
        self.begun = True  # If not, what the next look finds was there before the game.
        self.busy = False
        self._zone, self._readers, self._stillness = zone, readers, stillness
        self._stacked = zone.kind is not ZoneKind.PLAYER
        self._looks: dict[int, list[TrackedCard]] = {}  # By the card's id.
        self._read: Picture | None = None  # The zone, downscaled, as it was last read.
        self._rested_at = -math.inf  # What moved before this has been read.
        self._restless_at, self._again_at = now + RESTLESS, math.inf
        self._recheck_at, self._recheck_after = math.inf, RECHECK
        self._unchecked: Mask | None = None  # What has been read only once.
        self._start: Picture | None = None  # The zone at the first look,
        self._used = stillness.since(math.inf)  # and the cells in which cards have lain since.
        # The last two with no cover, in case a faint hand was in one, and the places of the things in them.
        self._clear: deque[tuple[Picture, list[Corners]]] = deque(maxlen=2)
        self._covered_at = math.inf
        self._buried: list[TrackedCard] = []
        self._vanished: tuple[TrackedCard, float] | None = None
        self._glimpsed: list[TrackedCard] = []  # Sure cards that the last look found amid motion.

    def read_again(self, now: float) -> None:
        self._again_at = now

    def begin(self) -> None:
        self.begun, self._read = False, None

    def rebase(self, jump: Matrix) -> None:
        self.cards = tuple(replace(card, corners=mapped(card.corners, jump).astype(np.float32)) for card in self.cards)
        self._read = self._start = None
        self._clear.clear()

    def step(self, view: StraightenedFrame, dice: Sequence[Spot], now: float) -> None:
        """`dice` are where the zone's dice lie. If a reader raises, the same look is due again."""
        resting = self._stillness.at_rest(now)
        if look := self._at_rest(view, now) if resting else self._amid_motion(view, now):
            self._take(look, dice)
        if resting:
            self._rested_at, self._restless_at, self._glimpsed = now, now + RESTLESS, []
        self.busy = not all(card.settled for card in self.cards)

    # When and where to look.

    def _at_rest(self, view: StraightenedFrame, now: float) -> _Look | None:
        stirred, due = self._stillness.moved_since(self._rested_at), now >= self._again_at
        if not (stirred or due or now >= self._recheck_at):
            return None
        fresh = self._change(view)
        if stirred and self._stacked:  # A card on another may differ too little to show in a downscaled frame.
            fresh |= self._stillness.since(self._rested_at)
        if stirred and not due and fresh.sum() < LEAST_CHANGE:
            return None
        if not stirred and not due and self._unchecked is not None:
            fresh |= self._unchecked
        return _Look(view, self._cells(view), now, fresh, np.zeros_like(fresh), untouched=not stirred)

    def _amid_motion(self, view: StraightenedFrame, now: float) -> _Look | None:
        """What has come to rest apart from all that moves. In a zone that never rests, what is still or plain."""
        restless = now >= self._restless_at
        if self._read is None and not restless:
            return None
        change, blind = self._change(view), grown(self._stillness.moving(now), 1)
        if not restless:
            parts = np.asarray(cv2.connectedComponents(grown(change, 1) | blind)[1])
            blind = np.isin(parts, parts[blind > 0]).view(np.uint8)
            change &= 1 - blind
        change = _card_sized(change, self._card_height(view) / view.cell)
        look = _Look(view, self._cells(view), now, change, blind, untouched=False)
        waiting = now >= self._again_at and any(not (c.settled or look.covers(blind, c)) for c in self.cards)
        return look if waiting or change.any() else None

    def _change(self, view: StraightenedFrame) -> Mask:
        small = view.downscaled[self._cells(view)]
        return np.ones(small.shape[:2], np.uint8) if self._read is None else changed(small, self._read, view.shaky)

    def _cells(self, view: StraightenedFrame) -> Region:
        return self._zone.slices(view.raw_downscaled.shape)

    def _card_height(self, view: StraightenedFrame) -> float:
        return max((card.height for card in self.cards if card.sure), default=0.16 * min(view.frame.shape[:2]))

    def _window(self, look: _Look, cards: list[TrackedCard]) -> Region | None:
        """The part of the zone that holds all that is fresh, and those cards."""
        view, window = look.view, look.view.window(self._zone)
        points = np.add(np.argwhere(look.fresh), (look.cells[0].start, look.cells[1].start))[:, ::-1] * view.cell
        points = np.concatenate([points if len(points) >= LEAST_CHANGE else points[:0], *(c.corners for c in cards)])
        if not len(points):
            return None
        if self._zone.kind in (ZoneKind.QUESTION, ZoneKind.PILE):  # It has room for little more than one card.
            return window
        height = self._card_height(view)
        if self._stacked and not any(card.sure for card in self.cards):  # A card that is shown may be of any size.
            height = max(height, *np.ptp(points, axis=0))
        # A card may differ from the table, or from the card that lay there, in a part only.
        return _round(points, (_WIDE if look.untouched else _USUAL) * height, window, least=height)

    # What a look finds.

    def _take(self, look: _Look, dice: Sequence[Spot]) -> None:
        def is_due(card: TrackedCard) -> bool:
            return not card.sure or card.hidden or look.covers(look.fresh, card)

        before = [card for card in self.cards if is_due(card) and not look.covers(look.blind, card)]
        kept = [card for card in self.cards if card not in before]
        seen = [card for card in self._seen(look, before) if not _is_a_die(card, dice)]
        seen = self._lying_still(look, seen)
        # A card that is being pushed may be found in its new place before it is missed in the old.
        astir = [card for card in kept if look.covers(look.blind, card) and any(_is(card, one) for one in seen)]
        before, kept = before + astir, [card for card in kept if card not in astir]
        seen = [card for card in seen if all(matching.overlap(card, other) < 0.5 for other in kept)]

        places = [card.corners for card in (*kept, *seen)]
        places += [_SQUARE * die.width + np.array((die.centre.real, die.centre.imag), np.float32) for die in dice]
        shapes = [look.in_cells(place) for place in places]
        former = [shape for _small, earlier in self._clear for shape in earlier]
        height = self._card_height(look.view) / look.view.cell
        covers = Occlusions(look.small, [small for small, _shapes in self._clear], shapes, former, height)

        untouched = [card for card in before if look.untouched or (not card.sure and _still_shows(look.view, card))]
        pairs, new, missing = matching.paired(before, seen, stacked=self._stacked, untouched=untouched)
        stayed = [self._seen_again(old, one, old in untouched) for old, one in pairs]
        # The reader may miss a card, or find only a part of it, which lies there as it did.
        sure = [card for card in seen if card.sure]
        unread = [card for card in missing if _still_shows(look.view, card) and not _is_part(card, sure)]
        stayed += [replace(card, hidden=False) for card in unread]
        missing = [card for card in missing if card not in unread]
        whole = [*unread, *sure, *(card for card in stayed if card.sure)]
        new = [card for card in new if card.sure or not (_is_part(card, whole) or _is_an_arm(look, card, covers))]
        found = [*stayed, *(card for one in new if (card := self._arrived(look, one)))]
        self._again_at = math.inf
        cards = [*kept, *(self._settled(card, covers.touch(look.in_cells(card.corners)), look.now) for card in found)]
        cards += [card for one in missing if one.settled and (card := self._missed(look, one, cards, covers))]
        self.cards = tuple(sorted(cards, key=lambda card: card.id))
        self._remember(look, shapes, bool(covers))

    def _seen(self, look: _Look, due: list[TrackedCard]) -> list[TrackedCard]:
        """One reading of all that is fresh, and a close one of each card in doubt."""
        apart = [card for card in due if not card.sure and not look.covers(look.fresh, card)]
        window = self._window(look, [card for card in due if card not in apart])
        seen = [] if window is None else self._read_in(look, window)
        for at, card in enumerate(seen):
            known = any(matching.overlap(card, other) > 0.5 for other in self.cards if other.sure or other not in due)
            if window is not None and not (card.sure or known) and _area(window) > _FAR * card.height**2:
                seen[at] = _better(card, self._close_up(look, card, _CLOSE[0]))
        for card in apart:
            if not any(matching.overlap(card, other) > 0.5 for other in seen):
                margin = _CLOSE[(len(self._looks[card.id]) - 1) % len(_CLOSE)]
                seen += filter(None, [self._close_up(look, card, margin)])
        return seen

    def _close_up(self, look: _Look, card: TrackedCard, margin: float) -> TrackedCard | None:
        found = self._read_in(look, _round(card.corners, margin * card.height, extent(look.view.frame)))
        there = [one for one in found if matching.overlap(one, card) > 0.5]
        return max(there, key=lambda one: (one.sure, matching.overlap(one, card)), default=None)

    def _read_in(self, look: _Look, window: Region) -> list[TrackedCard]:
        origin = np.array((window[1].start, window[0].start), np.float32)
        cards = [_tracked(one, origin, look.now) for one in self._readers.cards(look.view.crop(window))]
        return [card for card in cards if look.view.holds(self._zone, *card.centre)]

    def _lying_still(self, look: _Look, seen: list[TrackedCard]) -> list[TrackedCard]:
        """Amid motion, a card lies still if two looks in a row are sure of it in one place."""
        astir = [card for card in seen if look.covers(look.blind, card)]
        earlier, self._glimpsed = self._glimpsed, [card for card in astir if card.sure]
        still = [
            card for card in self._glimpsed if any(_is(card, o) and matching.shift(card, o) < 0.2 for o in earlier)
        ]
        return [card for card in seen if card not in astir] + still

    def _seen_again(self, old: TrackedCard, new: TrackedCard, untouched: bool) -> TrackedCard:
        looks = self._looks[old.id]
        if not untouched:  # It may be another card by now, so what was seen before has one vote only.
            looks = [old] if old.sure or not new.sure else []
        self._looks[old.id] = looks = [*looks, new][-MOST_LOOKS:]
        if old.sure and not any(one.sure for one in looks):
            looks[0] = old  # A glare does not wear out what was plain.
        return voted(matching.moved_to(old, new, untouched), looks)

    def _arrived(self, look: _Look, card: TrackedCard) -> TrackedCard | None:
        """None for a bit of the table that has always been there."""
        if not self.begun:
            card = replace(card, stale=True)
        elif self._was_there(look, card):
            if not card.sure:
                return None
            card = replace(card, stale=True)
        card = self._unburied(card, look.now)
        self._looks[card.id] = [card]
        return card

    def _was_there(self, look: _Look, card: TrackedCard) -> bool:
        if self._start is None or look.covers(self._used, card):
            return False
        left, top, width, height = cv2.boundingRect(look.in_cells(card.corners))
        box, limits = (slice(top, top + height), slice(left, left + width)), extent(look.small)
        then, there = self._start[widened(box, _DRIFT, limits)], look.small[widened(box, 0, limits)]
        return bool(cv2.matchTemplate(then, there, cv2.TM_CCOEFF_NORMED).max() > _SAME_PICTURE)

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
        in_hand = SHOWN_BY_HAND if self._zone.kind is ZoneKind.SPOT else UNDER_A_HAND
        until = card.since + (in_hand if touched else SECOND_LOOK)
        if card.settled or card.sure or now >= until:
            return replace(card, settled=True)
        self._again_at = min(self._again_at, until if touched else now + REST, until)
        return card

    def _missed(
        self, look: _Look, card: TrackedCard, lying: list[TrackedCard], covers: Occlusions
    ) -> TrackedCard | None:
        """What is left of a card that was not found. None if it has gone."""
        if self._stacked and any(matching.overlap(card, top) > 0.3 for top in lying if top.settled):
            self._buried = [*self._buried, card][-_MOST_BURIED:]
        elif look.blind.any() or covers.may_hide(look.in_cells(card.corners), card.face):
            return replace(card, hidden=True)  # What moves may be carrying it to another place in the zone.
        elif self._zone.kind is ZoneKind.QUESTION:
            self._vanished = card, look.now
        return None

    def _remember(self, look: _Look, shapes: list[Corners], covered: bool) -> None:
        now, small, whole = look.now, look.small, not look.blind.any()
        self._looks = {card.id: self._looks[card.id] for card in self.cards}
        self._buried = self._buried if self.cards else []
        if not self.begun:
            self._start, self._used, self.begun = small, np.zeros_like(self._used), True
        lain = [look.in_cells(card.corners) for card in self.cards if card.sure or not card.stale]
        self._used |= filled(lain, small.shape)
        self._read = small if whole or self._read is None else np.where(look.blind[..., None] > 0, self._read, small)
        self._restless_at = now + (REST if self._glimpsed else RESTLESS)
        if whole:
            self._covered_at = min(self._covered_at, now) if covered else math.inf
            if not covered or now >= self._covered_at + FURNITURE:
                self._clear.append((small, shapes))
                self._covered_at = math.inf
            self._again_at = min(self._again_at, self._covered_at + FURNITURE)
        else:
            self._again_at = min(self._again_at, now + REST)
        self._plan_recheck(look)

    def _plan_recheck(self, look: _Look) -> None:
        if not look.untouched:
            self._unchecked = look.fresh if self._unchecked is None else self._unchecked | look.fresh
            self._recheck_after = RECHECK
        elif look.now >= self._recheck_at and self._unchecked is not None and (look.fresh >= self._unchecked).all():
            self._unchecked = None
        elif self._unchecked is None:
            self._recheck_after = min(2 * self._recheck_after, SELDOM)
        if self._unchecked is not None or not all(card.sure for card in self.cards):
            self._recheck_at = look.now + self._recheck_after
        else:
            self._recheck_at = math.inf


def _tracked(reading: CardReading, origin: Corners, now: float) -> TrackedCard:
    corners = np.array(reading.corners, np.float32) + origin
    card = TrackedCard(new_id(), reading.label, reading.sure, reading.box, corners, reading.face, now)
    return replace(
        card, odds=odds_of(reading), text=reading.text, printed=reading.printed, colour=getattr(reading, "colour", "")
    )


def _round(points: NDArray[np.floating], margin: float, limits: Region, least: float = 0) -> Region:
    """A window round the points, in which a thing of the `least` length that holds them has room."""
    (left, top), (right, bottom) = points.min(0).astype(int).tolist(), points.max(0).astype(int).tolist()
    down, across = (round(max(margin, least - side)) for side in (bottom - top, right - left))
    return within(slice(top, bottom), down, limits[0]), within(slice(left, right), across, limits[1])


def _area(window: Region) -> int:
    return int((window[0].stop - window[0].start) * (window[1].stop - window[1].start))


def _better(far: TrackedCard, close: TrackedCard | None) -> TrackedCard:
    """The vote of two readings of one frame, in the place of the one that wins it."""
    if close is None:
        return far
    vote = voted(close, [far, close])
    return vote if vote.label == close.label and (close.sure or far.label is None) else far


def _is(card: TrackedCard, other: TrackedCard) -> bool:
    return card.label is not None and card.label == other.label


def _is_a_die(card: TrackedCard, dice: Sequence[Spot]) -> bool:
    held = (die for die in dice if matching.holds(card, die.centre))
    return not card.sure and any(card.height < _DIE_SIZED * die.width for die in held)


def _is_part(card: TrackedCard, whole: Sequence[TrackedCard]) -> bool:
    """Whether a doubtful reading is a part of one of these, or what shows of a card under it."""
    return any(matching.overlap(card, other) > 0.45 for other in whole)


def _is_an_arm(look: _Look, card: TrackedCard, covers: Occlusions) -> bool:
    """A sleeve or a wrist that the picture's edge cuts off can pass for a card that was not taught."""
    beyond = np.maximum(-card.corners, card.corners - look.view.frame.shape[1::-1]).max()
    return card.label is None and beyond > 0.1 * card.height and covers.touch(look.in_cells(card.corners))


def _still_shows(view: StraightenedFrame, card: TrackedCard) -> bool:
    return matching.likeness(card, replace(card, face=view.cut(card.corners))) > _SAME_PICTURE


def _card_sized(change: Mask, height: float) -> Mask:
    """The changes that could be a card of that height, or what shows of one."""
    _count, parts, boxes, _centres = cv2.connectedComponentsWithStats(grown(change, 1))
    large = (boxes[:, 2:4].min(1) > 0.5 * height) & (boxes[:, 2:4].max(1) > 0.8 * height)
    large &= np.bincount(parts[change > 0], minlength=len(boxes)) > 5 * height  # An outline is 3 cells thick.
    return np.asarray(change & large[parts], np.uint8)
