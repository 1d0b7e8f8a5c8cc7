"""Follows the cards of one zone, by matching what each look finds with what lay there."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.core.snapshots import Corners, TrackedCard
from companion.core.table import ELSEWHERE, ZoneKind
from companion.tracking import matching
from companion.tracking.area import Area
from companion.tracking.card_covers import Covers
from companion.tracking.card_looks import Look
from companion.tracking.card_schedule import LookSchedule
from companion.tracking.change import grown
from companion.tracking.die_looks import square_round
from companion.tracking.frame import StraightenedFrame
from companion.tracking.motion import REST, Stillness
from companion.tracking.readers import Readers
from companion.tracking.reference import Reference, filled
from companion.tracking.straightening import Matrix, in_pixels, mapped
from companion.tracking.votes import MOST_LOOKS, voted
from companion.vision.changes import CellChange
from companion.vision.die import DieSighting
from companion.vision.readings import Picture

_SECOND_LOOK_S = 0.58  # For which a doubtful card is read again before it is asked about: two more looks.
_CARDS_DUE = (ZoneKind.PLAYER, ZoneKind.PILE, ZoneKind.QUESTION)  # Where little else than cards is laid.


class CardTracker:
    """The cards that lie in a zone. Each keeps its id, and its label is the vote of the looks at it."""

    def __init__(self, area: Area, readers: Readers, stillness: Stillness, now: float) -> None:
        self.cards: tuple[TrackedCard, ...] = ()
        self.begun = True  # If not, what the next look finds was there before the game.
        self.busy = False
        self._zone, self._readers, self._stillness = area.zone, readers, stillness
        self._stacked = area.zone.kind is not ZoneKind.PLAYER
        self._reference = Reference()
        self._looks: dict[int, list[TrackedCard]] = {}  # By the card's id.
        self._schedule, self._covers = LookSchedule(area, self._reference, stillness, now), Covers(area.zone.kind)
        self._start: Picture | None = None  # The zone at the first look,
        self._used = stillness.since(math.inf)  # and the cells in which cards have lain since.
        self._glimpsed: list[TrackedCard] = []  # What the last look found where something moved.

    def read_again(self, now: float) -> None:
        self._schedule.look_again(now)

    def begin(self) -> None:
        self.begun = False
        self._schedule.forget()

    def rebase(self, view: StraightenedFrame, jump: Matrix) -> None:
        move = in_pixels(jump, view.frame.shape)
        self.cards = tuple(replace(card, corners=mapped(card.corners, move).astype(np.float32)) for card in self.cards)
        if self._start is not None:
            self._start, self._used = (view.jumped(part, self._zone, jump) for part in (self._start, self._used))
        if self._reference.picture is not None:
            self._reference.picture = view.jumped(self._reference.picture, ELSEWHERE, jump)
        self._schedule.forget()

    def step(self, view: StraightenedFrame, dice: Sequence[DieSighting], now: float) -> None:
        """If a reader raises, the same look is due again."""
        if look := self._schedule.due(view, self.cards, now):
            self._take(look, dice)
        if self._stillness.at_rest(now):
            self._schedule.rested(now)
            self._glimpsed = []
        self.busy = not all(card.settled for card in self.cards)

    def _take(self, look: Look, dice: Sequence[DieSighting]) -> None:
        before, seen = self._compared(look, dice)
        kept = [card for card in self.cards if card not in before]
        squares = [look.in_cells(square_round(die)) for die in dice]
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
        # A die with the table round it can pass for an unknown card.
        new = [card for card in new if card.label or not any(_holds(card, die) and die.clear for die in dice)]
        if self._zone.kind in _CARDS_DUE and look.fresh.any():
            new += look.unreadable([*kept, *stayed, *unread, *seen])

        found = [*stayed, *(replace(card, hidden=False) for card in unread)]
        found += (arrived := [card for one in new if (card := self._arrived(look, one, squares))])
        cards = [*kept, *(_settled(card, look.now) for card in found)]
        gone = [card for card in missing if card.settled and card not in unread]
        cards += [card for one in gone if (card := self._covers.missed(look, one, cards))]
        cards = [card for card in cards if not matching.is_part(card, cards)]
        self.cards = tuple(sorted(cards, key=lambda card: card.id))
        self._remember(look, found, arrived)

    def _compared(self, look: Look, dice: Sequence[DieSighting]) -> tuple[list[TrackedCard], list[TrackedCard]]:
        """The cards that this look is to account for, and what it reads apart from the others."""
        moving = [card for card in self.cards if look.covers(look.blind, card)]
        due = [card for card in self.cards if not card.sure or card.hidden or look.covers(look.fresh, card)]
        due = [card for card in due if card not in moving]
        known = [card for card in self.cards if card.sure or card not in due]
        seen = look.read(self._readers, {card: len(self._looks[card.id]) for card in due}, known)
        seen = self._lying_still(look, [card for card in seen if card.sure or not _is_a_die(card, dice)])
        # A card that is being pushed may be found in its new place before it is missed in the old.
        due += [card for card in moving if any(_is(card, one) for one in seen)]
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
        moving = [card for card in seen if look.covers(look.blind, card)]
        earlier, self._glimpsed = [card for card in self._glimpsed if card.sure], moving
        still = [c for c in moving if c.sure and any(_is(c, one) and matching.shift(c, one) < 0.2 for one in earlier)]
        return [card for card in seen if card not in moving] + still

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
            card = self._covers.unburied(card, new.since)
            self._looks[card.id] = looks
        return card

    def _arrived(self, look: Look, card: TrackedCard, dice: list[Corners]) -> TrackedCard | None:
        """None for a bit of the table that has always been there."""
        if not self.begun:
            card = replace(card, stale=True)
        elif card.label is None and (look.is_table_beside_a_hand(card) or self._is_gap(look, card)):
            return None
        elif (earlier := self._before(look, card)) is not None and look.was_there(card, earlier, dice):
            if not card.sure:
                return None
            card = replace(card, stale=True)
        card = self._covers.unburied(card, look.now)
        self._looks[card.id] = [card]
        return card

    def _is_gap(self, look: Look, card: TrackedCard) -> bool:
        return not self._stacked and self._start is not None and look.is_gap(card, self._start)

    def _before(self, look: Look, card: TrackedCard) -> Picture | None:
        """The zone at the first look, unless some card has lain in this one's place since."""
        is_used = look.covers(self._used, card) or matching.lies_on(card, self.cards)
        return self._start if self.begun and not is_used else None

    def _remember(self, look: Look, found: Sequence[TrackedCard], arrived: Sequence[TrackedCard]) -> None:
        small = look.small
        self._looks = {card.id: self._looks[card.id] for card in self.cards}
        if not self.cards:
            self._covers.emptied()
        if not self.begun:
            self._start, self._used, self.begun = small, np.zeros_like(self._used), True
        # In a spot, a doubtful "card" from the start is most often a part of the board.
        in_a_spot = self._zone.kind is ZoneKind.SPOT
        lain = [look.in_cells(c.corners) for c in self.cards if c.sure or not (c.stale and in_a_spot)]
        self._used |= filled(lain, small.shape)
        unread = look.blind | grown(filled([look.in_cells(card.corners) for card in self._glimpsed], small.shape), 2)
        unread |= grown(look.comparison.where(CellChange.HAND), 1)[
            look.cells
        ]  # All of a card is new once it is let go of.
        # Amid motion a card may have left unnoticed, and its bare place would from then on pass for the card.
        keep = 1 - look.places(found) if look.blind.any() else look.places(card for card in self.cards if card.hidden)
        # A card that the reference lacked could never be seen to go.
        take = look.places(card for card in arrived if card.sure)
        self._reference.update(look.view.downscaled, look.comparison, keep, look.cells, take)
        in_doubt, hurry = not all(card.sure for card in self.cards), any(card.sure for card in self._glimpsed)
        self._schedule.looked(look, unread, in_doubt=in_doubt, hurry=hurry)
        for card in self.cards:
            if not card.settled and not card.hidden and not look.covers(look.blind, card):
                self._schedule.look_again(min(look.now + REST, card.since + _SECOND_LOOK_S))


def _settled(card: TrackedCard, now: float) -> TrackedCard:
    return replace(card, settled=card.settled or card.sure or now >= card.since + _SECOND_LOOK_S)


def _is(card: TrackedCard, other: TrackedCard) -> bool:
    return card.label is not None and card.label == other.label


def _holds(card: TrackedCard, die: DieSighting) -> bool:
    return matching.holds(card, die.spot.centre)


def _is_a_die(card: TrackedCard, dice: Sequence[DieSighting]) -> bool:
    return any(_holds(card, die) and matching.is_die_sized(card, die.spot.width) for die in dice)
