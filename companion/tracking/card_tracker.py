"""Follows the cards of one zone. It reads only when, and where, the zone has changed and come to rest."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.core.snapshots import Corners, TrackedCard
from companion.core.table import Zone, ZoneKind
from companion.tracking import matching
from companion.tracking.card_looks import Look
from companion.tracking.change import LEAST_CHANGE, Mask, changed, grown
from companion.tracking.frame import StraightenedFrame
from companion.tracking.motion import REST, Stillness
from companion.tracking.occlusion import Occlusions, filled
from companion.tracking.readers import Readers
from companion.tracking.straightening import Matrix, in_pixels, mapped
from companion.tracking.votes import MOST_LOOKS, voted
from companion.vision.die import DieSighting
from companion.vision.readings import Picture

# In seconds.
SECOND_LOOK = 0.58  # For which a doubtful card is read again, before it is asked about.
SHOWN_BY_HAND = 1.4  # The same with a hand on it, in a spot where cards are held out.
UNDER_A_HAND = 4.0  # The same in other zones.
FURNITURE = 20.0  # What covers a zone for this long is a part of the table.
RESTLESS = 1.5  # A zone that moves for this long is read all the same.
RECHECK = 2.0  # Before what has been read is read once more. For a doubtful card that doubles each time,
SELDOM = 120.0  # up to this.

_MOST_BURIED = 8
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)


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
        self._glimpsed: list[TrackedCard] = []  # What the last look found where something moved.

    def read_again(self, now: float) -> None:
        self._again_at = now

    def begin(self) -> None:
        self.begun, self._read = False, None

    def rebase(self, view: StraightenedFrame, jump: Matrix) -> None:
        move = in_pixels(jump, view.frame.shape)
        self.cards = tuple(replace(card, corners=mapped(card.corners, move).astype(np.float32)) for card in self.cards)
        if self._start is not None:
            self._start, self._used = (view.jumped(part, self._zone, jump) for part in (self._start, self._used))
        self._read = None
        self._clear.clear()

    def step(self, view: StraightenedFrame, dice: Sequence[DieSighting], now: float) -> None:
        """If a reader raises, the same look is due again."""
        resting = self._stillness.at_rest(now)
        if look := self._at_rest(view, now) if resting else self._amid_motion(view, now):
            self._take(look, dice)
        if resting:
            self._rested_at, self._restless_at, self._glimpsed = now, now + RESTLESS, []
        self.busy = not all(card.settled for card in self.cards)

    # When to look.

    def _at_rest(self, view: StraightenedFrame, now: float) -> Look | None:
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
        return Look(view, self._zone, now, self._height, fresh, np.zeros_like(fresh), untouched=not stirred)

    def _amid_motion(self, view: StraightenedFrame, now: float) -> Look | None:
        """What has come to rest apart from all that moves. In a zone that never rests, what is still or plain."""
        restless = now >= self._restless_at
        moving = self._stillness.moving(now)
        has_stopped = (self._stillness.since(self._rested_at) > moving).any()
        if not restless and (self._read is None or not (has_stopped or now >= self._again_at)):
            return None
        change, blind = self._change(view), grown(moving, 1)
        if not restless:
            parts = np.asarray(cv2.connectedComponents(grown(change, 1) | blind)[1])
            blind = np.isin(parts, parts[blind > 0]).view(np.uint8)
            change &= 1 - blind
        look = Look(view, self._zone, now, self._height, change, blind, untouched=False).card_sized()
        waiting = now >= self._again_at and any(not (c.settled or look.covers(blind, c)) for c in self.cards)
        return look if waiting or look.fresh.any() or self._read is None else None

    def _change(self, view: StraightenedFrame) -> Mask:
        small = view.downscaled[self._zone.slices(view.raw_downscaled.shape)]
        return np.ones(small.shape[:2], np.uint8) if self._read is None else changed(small, self._read, view.shaky)

    @property
    def _height(self) -> float | None:
        return max((card.height for card in self.cards if card.sure), default=None)

    # What a look finds.

    def _take(self, look: Look, dice: Sequence[DieSighting]) -> None:
        before, seen = self._compared(look, dice)
        kept = [card for card in self.cards if card not in before]
        spots = (die.spot for die in dice)
        squares = [look.in_cells(_SQUARE * spot.width + (spot.centre.real, spot.centre.imag)) for spot in spots]
        shapes = [look.in_cells(card.corners) for card in (*kept, *seen)] + squares
        clear, former = [small for small, _ in self._clear], [shape for _, earlier in self._clear for shape in earlier]
        covers = Occlusions(look.small, clear, shapes, former, look.card_height / look.view.cell)

        def touched(card: TrackedCard) -> bool:
            return covers.touch(look.in_cells(card.corners))

        # What hid a card at the last look may turn out to be another card.
        named = [card for card in seen if card.label]
        alone = [c for c in before if look.untouched and not (c.hidden and (c.sure or matching.lies_on(c, named)))]
        untouched = [c for c in before if c in alone or (not c.sure and look.still_shows(c))]
        pairs, new, missing = matching.paired(before, seen, stacked=self._stacked, untouched=untouched)
        stayed = [self._seen_again(look, old, one, old in untouched) for old, one in pairs]
        # The reader may miss a card, or find only a part of it, which lies there as it did.
        sure = [card for card in (*stayed, *new) if card.sure]
        unread = [card for card in missing if not matching.lies_on(card, sure) and look.still_shows(card)]
        new = [card for card in new if card.sure or not matching.lies_on(card, (*unread, *sure))]
        # A part of an arm, or a die with the table round it, can pass for an unknown card.
        new = [
            card for card in new if card.label or not touched(card) or look.has_outline(card, self._before(look, card))
        ]
        new = [card for card in new if card.label or not any(_holds(card, die) and die.clear for die in dice)]

        found = [*stayed, *(replace(card, hidden=False) for card in unread)]
        found += [card for one in new if (card := self._arrived(look, one, squares))]
        self._again_at = math.inf
        cards = [*kept, *(self._settled(card, touched(card), look.now) for card in found)]
        gone = [card for card in missing if card.settled and card not in unread]
        cards += [card for one in gone if (card := self._missed(look, one, cards, covers))]
        self.cards = tuple(sorted(cards, key=lambda card: card.id))
        self._remember(look, shapes, bool(covers))

    def _compared(self, look: Look, dice: Sequence[DieSighting]) -> tuple[list[TrackedCard], list[TrackedCard]]:
        """The cards that this look is to account for, and what it reads apart from the others."""
        astir = [card for card in self.cards if look.covers(look.blind, card)]
        due = [card for card in self.cards if not card.sure or card.hidden or look.covers(look.fresh, card)]
        due = [card for card in due if card not in astir]
        known = [card for card in self.cards if card.sure or card not in due]
        seen = look.read(self._readers, {card: len(self._looks[card.id]) for card in due}, known)
        seen = self._lying_still(look, [card for card in seen if card.sure or not _is_a_die(card, dice)])
        # A card that is being pushed may be found in its new place before it is missed in the old.
        due += [card for card in astir if any(_is(card, one) for one in seen)]
        # One that is swapped for its twin, in the very same place, has changed in a small part only.
        others = [one for one in seen if one.sure]
        due += [c for c in self.cards if c not in due and matching.lies_on(c, [o for o in others if not _is(c, o)])]
        kept = [card for card in self.cards if card not in due]
        # A poor outline may take in a part of a card and some of the table.
        seen = [
            one for one in seen if one.sure or not any(_is(c, one) and matching.overlap(c, one) > 0.1 for c in kept)
        ]
        return due, [card for card in seen if not matching.lies_on(card, kept)]

    def _lying_still(self, look: Look, seen: list[TrackedCard]) -> list[TrackedCard]:
        """Amid motion, a card lies still if two looks in a row are sure of it in one place."""
        astir = [card for card in seen if look.covers(look.blind, card)]
        earlier, self._glimpsed = [card for card in self._glimpsed if card.sure], astir
        still = [c for c in astir if c.sure and any(_is(c, one) and matching.shift(c, one) < 0.2 for one in earlier)]
        return [card for card in seen if card not in astir] + still

    def _seen_again(self, look: Look, old: TrackedCard, new: TrackedCard, untouched: bool) -> TrackedCard:
        looks = self._looks[old.id]
        if not untouched:  # It may be another card by now, so what was seen before has one vote only.
            looks = [old] if old.sure or not new.sure else []
        self._looks[old.id] = looks = [*looks, new][-MOST_LOOKS:]
        if old.sure and not any(one.sure for one in looks):
            looks[0] = old  # A glare does not wear out what was plain.
        # A new card and the one under it may be read as one, and doubtfully as the old.
        restacked = self._stacked and not (untouched or new.sure or look.still_shows(old))
        card = voted(matching.moved_to(old, new, untouched, restacked), looks)
        if card.label != old.label:  # It may be the one that it was thought to cover.
            card = self._unburied(card, new.since)
            self._looks[card.id] = looks
        return card

    def _arrived(self, look: Look, card: TrackedCard, dice: list[Corners]) -> TrackedCard | None:
        """None for a bit of the table that has always been there."""
        if not self.begun:
            card = replace(card, stale=True)
        elif (earlier := self._before(look, card)) is not None and look.was_there(card, earlier, dice):
            if not card.sure:
                return None
            card = replace(card, stale=True)
        card = self._unburied(card, look.now)
        self._looks[card.id] = [card]
        return card

    def _before(self, look: Look, card: TrackedCard) -> Picture | None:
        """The zone at the first look, unless some card has lain in this one's place since."""
        is_used = look.covers(self._used, card) or matching.lies_on(card, self.cards)
        return self._start if self.begun and not is_used else None

    def _unburied(self, card: TrackedCard, now: float) -> TrackedCard:
        """A card that comes to light when the one on top is lifted, or a hand that could not be seen, is not new."""
        if self._vanished is not None and now < self._vanished[1] + UNDER_A_HAND:
            old = self._vanished[0]
            if old.label == card.label and matching.shift(old, card) < 0.12:
                self._vanished = None
                return replace(old, corners=card.corners, hidden=False, nudges=old.nudges + 1)
        # Only the uppermost can: one like a card further down has been drawn anew.
        for old in [old for old in self._buried if matching.lies_on(old, [card])][-1:]:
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
        self, look: Look, card: TrackedCard, lying: list[TrackedCard], covers: Occlusions
    ) -> TrackedCard | None:
        """What is left of a card that was not found. None if it has gone."""
        tops = [top for top in lying if self._stacked and top.settled and matching.overlap(card, top) > 0.3]
        if tops:
            is_covered = any(top.id > card.id for top in tops)  # Else it was lifted off an earlier one.
            self._buried = [*self._buried, *[card] * is_covered][-_MOST_BURIED:]
        elif matching.lies_on(card, [other for other in lying if not other.settled]):
            return replace(card, hidden=True)  # That may yet turn out to be a poor reading of this one.
        elif look.blind.any() or covers.may_hide(look.in_cells(card.corners), card.face):
            return replace(card, hidden=True)  # What moves may be carrying it to another place in the zone.
        elif self._zone.kind is ZoneKind.QUESTION:
            self._vanished = card, look.now
        return None

    def _remember(self, look: Look, shapes: list[Corners], covered: bool) -> None:
        now, small, whole = look.now, look.small, not look.blind.any()
        self._looks = {card.id: self._looks[card.id] for card in self.cards}
        self._buried = self._buried if self.cards else []
        if not self.begun:
            self._start, self._used, self.begun = small, np.zeros_like(self._used), True
        # In a spot, a doubtful "card" from the start is most often a part of the board.
        in_a_spot = self._zone.kind is ZoneKind.SPOT
        lain = [look.in_cells(c.corners) for c in self.cards if c.sure or not (c.stale and in_a_spot)]
        self._used |= filled(lain, small.shape)
        unread = look.blind | grown(filled([look.in_cells(card.corners) for card in self._glimpsed], small.shape), 2)
        self._read = small if whole or self._read is None else np.where(unread[..., None] > 0, self._read, small)
        self._restless_at = now + (REST if any(card.sure for card in self._glimpsed) else RESTLESS)
        if whole:
            self._covered_at = min(self._covered_at, now) if covered else math.inf
            if not covered or now >= self._covered_at + FURNITURE:
                self._clear.append((small, shapes))
                self._covered_at = math.inf
            self._again_at = min(self._again_at, self._covered_at + FURNITURE)
        else:
            self._again_at = min(self._again_at, now + REST)
        self._plan_recheck(look)

    def _plan_recheck(self, look: Look) -> None:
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


def _is(card: TrackedCard, other: TrackedCard) -> bool:
    return card.label is not None and card.label == other.label


def _holds(card: TrackedCard, die: DieSighting) -> bool:
    return matching.holds(card, die.spot.centre)


def _is_a_die(card: TrackedCard, dice: Sequence[DieSighting]) -> bool:
    return any(_holds(card, die) and matching.is_die_sized(card, die.spot.width) for die in dice)
