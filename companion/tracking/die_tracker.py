"""Follows the dice of one zone. Each is watched by itself, so nothing that moves elsewhere holds it up."""

import math
import weakref
from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.core.snapshots import TrackedCard, TrackedDie, new_id
from companion.core.table import ZoneKind
from companion.tracking.area import Area
from companion.tracking.background import Background, WholeView, is_bare
from companion.tracking.change import grown
from companion.tracking.die_looks import (
    SAME_THING,
    STEADY,
    FollowedDie,
    is_as_large,
    is_near,
    is_unmoved,
    look_at,
    sightings,
    square_round,
)
from companion.tracking.frame import Region, StraightenedFrame, extent, widened
from companion.tracking.matching import holds, is_die_sized
from companion.tracking.motion import REST, Stillness
from companion.tracking.readers import Readers
from companion.tracking.straightening import Matrix, mapped
from companion.vision.die import DieSighting
from companion.vision.die_nets import Spot

# In seconds. A search and the longer wait together stay within 0.7 s of a die's rest.
SEARCH = 0.19  # Between searches of what moves.
IN_DOUBT = 0.44  # For which a die must keep its pose if it is not plain, or was seen in one frame only. Else `REST`.
TOGETHER = 1.5  # Dice that come to rest within this are one throw.
IN_A_HAND = 1.5  # Before a die is asked about that a hand holds or touches.
UNDER_A_FINGER = 4.0  # Before one is that has lost pips without having moved.
_KEEP_AT_REST, _KEEP_AMID_MOTION = 0.5, 2.0  # Between scenes for the background.

# Odds that a thing is a die.
_WORTH_FOLLOWING, _WORTH_ASKING, _BEYOND_PRINT = 0.25, 0.5, 0.9
_TOUCHED = 0.35  # Of the table round a die, if it shows something else. A finger or a neighbour takes less.
_NUDGE = 1.0  # In a die's widths.
_MOST_LYING = 8
_SECOND_SCALE = 0.8  # A die that merges with the print beside it at one scale seldom does at another.


class DieTracker:
    """The last roll in a zone. What was there before it, print and other dice too, is background."""

    def __init__(self, area: Area, readers: Readers, stillness: Stillness) -> None:
        self._roll: TrackedDie | None = None
        self.area, self._zone, self._readers, self._stillness = area, area.zone, readers, stillness
        self._background = Background()
        self._coming: list[FollowedDie] = []  # Not yet at rest for long enough.
        self._lying: list[FollowedDie] = []  # Not seen to leave, the latest last.
        self._first = False  # What the next search finds was there before the game.
        self._frame: Callable[[], object] = lambda: None
        self._searched_at = self._rested_at = self._kept_at = self._jumped_at = -math.inf
        self._width = 0.0  # Of the last die that was plain.

    @property
    def last_roll(self) -> TrackedDie | None:
        roll = self._roll
        return roll if roll is None or any(die.roll is roll for die in self._lying) else replace(roll, lifted=True)

    @property
    def busy(self) -> bool:
        return any(die.presence > _WORTH_ASKING for die in self._coming)

    @property
    def dice(self) -> list[DieSighting]:
        """The last look at each that is in view."""
        dice = (*self._lying, *self._coming)
        return [die.looks[-1] for die in dice if die.presence > _WORTH_ASKING and not die.misses]

    def begin(self) -> None:
        self._first, self._coming, self._searched_at = True, [], -math.inf
        self._background.clear()

    def rebase(self, jump: Matrix, now: float) -> None:
        """`jump` takes old pixels to new."""
        self._jumped_at = now
        self._background.move(jump)
        for die in (*self._coming, *self._lying):
            centre = complex(*mapped(np.array([(die.spot.centre.real, die.spot.centre.imag)]), jump)[0])
            die.ground = die.ground and die.ground.moved(jump)
            die.looks = [replace(one, spot=replace(one.spot, centre=centre)) for one in die.looks]

    def step(self, view: StraightenedFrame, cards: Sequence[TrackedCard], now: float, searching: bool = True) -> None:
        """If the reader raises, the same search is due again."""
        is_new, self._frame = view.frame is not self._frame(), weakref.ref(view.frame)  # It is the camera's buffer.
        for die in list(self._coming):
            self._follow(view, die, is_new, now)
        for die in list(self._lying):
            self._check(view, die, now)
        stillness = self._stillness
        if not searching and not self._first:
            self._searched_at = self._rested_at = now
        if stillness.moved_since(self._searched_at) and (now >= self._searched_at + SEARCH or not stillness.moves(now)):
            self._search(view, self._searched_at, now)
        for die in list(self._coming):
            if die in self._coming and now >= die.since + REST and not die.misses:
                self._judge(view, die, cards, now)
        if stillness.at_rest(now) and not (self._coming or self._first):
            self._search_again(view, now)  # Before the scene is kept, or the die would be a part of the table.
        wait = _KEEP_AT_REST if stillness.at_rest(now) else _KEEP_AMID_MOTION
        is_due = not self._background or (now >= self._kept_at + wait and stillness.moved_since(self._kept_at - REST))
        if self._first or (is_due and not self._coming):
            moving = grown(stillness.moving(now), 1) if self._background else None
            self._background.keep(WholeView.of(view, self._zone, moving))
            self._rested_at = now if self._first else self._rested_at
            self._first, self._kept_at = False, now

    # Looking.

    def _search(self, view: StraightenedFrame, since: float, now: float, scale: float = 1) -> None:
        for window in self._stirred(view, since):
            for sighting in sightings(self._readers, view, window, scale):
                self._sighted(view, sighting, now)
        self._searched_at = now

    def _search_again(self, view: StraightenedFrame, now: float) -> None:
        """Once more where things have moved, if they have left no die in sight."""
        if self._stillness.moved_since(self._rested_at) and not any(
            die.roll is self._roll and not die.misses for die in self._lying
        ):
            self._search(view, self._rested_at, now, _SECOND_SCALE)
        self._rested_at = now

    def _stirred(self, view: StraightenedFrame, since: float) -> list[Region]:
        """Windows round all that has moved since then."""
        rows, columns = self._zone.slices(view.raw_downscaled.shape)
        margin = max(self._width, 0.04 * min(view.frame.shape[:2]))
        moved = grown(self._stillness.since(since), math.ceil(margin / view.cell))
        boxes = np.add(cv2.connectedComponentsWithStats(moved)[2][1:, :4], (columns.start, rows.start, 0, 0))
        return [
            widened((slice(top, top + height), slice(left, left + width)), round(margin / 2), view.window(self._zone))
            for left, top, width, height in (boxes * view.cell).astype(int).tolist()
        ]

    def _sighted(self, view: StraightenedFrame, sighting: DieSighting, now: float) -> None:
        spot = sighting.spot
        if sighting.presence < _WORTH_FOLLOWING or not self._holds(view, spot):
            return
        followed = [*self._coming, *(die for die in self._lying if not die.misses)]
        if any(is_near(spot, die.spot, SAME_THING) for die in followed):
            return
        was_a_die = any(is_near(spot, die.spot, _NUDGE) for die in self._lying)
        if was_a_die or not self._background.shows(WholeView.of(view, self._zone), spot):
            self._coming.append(FollowedDie([sighting], now, self._first))
            for die in self._lying:
                die.thrown |= bool(die.misses) and sighting.clear and not was_a_die

    def _follow(self, view: StraightenedFrame, die: FollowedDie, is_new: bool, now: float) -> None:
        """One more look at a die that may be coming to rest."""
        look = look_at(self._readers, view, die.spot)
        if look is None:
            die.misses += 1
            if die.misses > 1:
                self._coming.remove(die)
        elif die.keeps_its_pose(look):
            die.add(look, now)
            die.frames += is_new
        elif not (look.clear and die.plain) and not self._has_moved(view, die.spot, die.seen_at):
            # The reader wavers, as when it takes print beside the die for one of its sides.
            die.add(look if look.clear else replace(look, spot=die.spot), now)
        else:
            self._coming[self._coming.index(die)] = FollowedDie([look], now, stale=False)

    def _check(self, view: StraightenedFrame, die: FollowedDie, now: float) -> None:
        """Looks at a die that lay still, if something has moved there, or if it is in doubt."""
        in_doubt = not die.plain and die.rechecks > 0 and now >= die.seen_at + REST
        if not in_doubt and not self._moves_at(view, die.spot, now):
            return
        look = look_at(self._readers, view, die.spot)
        stayed = look and (is_unmoved(look.spot, die.spot) if self._was_cut else is_near(look.spot, die.spot, STEADY))
        if look and stayed and look.pips == die.pips:
            if look.clear or not die.plain:  # A passing shadow takes nothing from what was plain.
                die.add(look, now)
            die.misses, die.thrown = 0, False
            self._revise(die)
        else:
            die.misses += 1
            ground = die.ground if look is None or look.presence < _WORTH_ASKING else None
            if ground is not None and is_bare(WholeView.of(view, self._zone), die.spot, ground, die.stale):
                self._lying.remove(die)
                self._background.forget(die.spot)
        die.rechecks -= in_doubt

    def _holds(self, view: StraightenedFrame, spot: Spot) -> bool:
        return self.area.holds(view.point(spot.centre.real, spot.centre.imag))

    def _moves_at(self, view: StraightenedFrame, spot: Spot, now: float) -> bool:
        """Or has just done so, since what has stopped must be seen too."""
        return not self._stillness.at_rest(now - REST) and self._has_moved(view, spot, now - 2 * REST)

    def _has_moved(self, view: StraightenedFrame, spot: Spot, since: float) -> bool:
        """Whether anything has, on that spot or beside it."""
        rows, columns = self._zone.slices(view.raw_downscaled.shape)
        x, y = round(spot.centre.real / view.cell) - columns.start, round(spot.centre.imag / view.cell) - rows.start
        moved, reach = self._stillness.since(since), math.ceil(2 * spot.width / view.cell)
        return bool(moved[widened((slice(y, y), slice(x, x)), reach, extent(moved))].any())

    @property
    def _was_cut(self) -> bool:
        """Photos of different throws may have their dice in one place."""
        return self._zone.kind is ZoneKind.SPOT and self._stillness.was_cut

    def _another_tumbles(self, view: StraightenedFrame, die: FollowedDie, now: float) -> bool:
        """Whether something of a die's size moves, apart from this one and from any arm."""
        moving, width = self._stillness.since(now - SEARCH), die.spot.width / view.cell
        rows, columns = self._zone.slices(view.raw_downscaled.shape)
        for left, top, across, down, _area in cv2.connectedComponentsWithStats(grown(moving, 2))[2][1:].tolist():
            inside = left > 0 and top > 0 and left + across < moving.shape[1] and top + down < moving.shape[0]
            centre = complex(columns.start + left + across / 2, rows.start + top + down / 2) * view.cell
            apart = abs(centre - die.spot.centre) > 1.5 * die.spot.width
            if inside and apart and min(across, down) > width and max(across, down) < 5 * width:
                return True
        return False

    # Judging.

    def _judge(self, view: StraightenedFrame, die: FollowedDie, cards: Sequence[TrackedCard], now: float) -> None:
        """A die that has kept its pose is a roll, the one that lay there, a picture of one, or not yet any of these."""
        rested = now - die.since
        if rested < IN_DOUBT and (not die.plain or die.frames < 2 or self._another_tumbles(view, die, now)):
            return
        scene = WholeView.of(view, self._zone)
        die.ground, foreign = self._background.under(scene, die.spot)
        if foreign > _TOUCHED and self._background.is_another_table(scene):
            die.ground = None
            self._lying = [] if self._was_cut else self._lying
        if not self._is_a_die(view, die, cards) or self._is_back(die, now):
            self._coming.remove(die)
            return
        came = die.ground is not None and not die.stale
        touched = came and foreign > _TOUCHED and self._background.reaches(scene, die.spot)
        hiding_pips = not self._was_cut and any(is_unmoved(die.spot, o.spot) and die.pips < o.pips for o in self._lying)
        others = [one for one in self._coming if one is not die and one.stale == die.stale]
        others = [one for one in others if is_as_large(one.spot.width, die.spot.width)]
        others = [one for one in others if self._is_a_die(view, one, cards)]
        # On something new, it waits for the card reader, in case it is printed on a card.
        patience = UNDER_A_FINGER if hiding_pips else IN_A_HAND if touched else IN_DOUBT
        if patience == IN_DOUBT and came and foreign <= _TOUCHED:
            patience = REST
        if any(now < one.since + REST or one.misses for one in others):
            patience = max(patience, TOGETHER)
        if rested >= patience:
            self._rolled(view, die, others, die.plain and not hiding_pips and not touched)

    def _is_a_die(self, view: StraightenedFrame, die: FollowedDie, cards: Sequence[TrackedCard]) -> bool:
        """And one of this zone's, which it may have slid out of."""
        if not self._holds(view, die.spot):
            return False
        under = [card for card in cards if holds(card, die.spot.centre)]
        with_it = [card for card in under if card.since > die.since - TOGETHER and card.stale == die.stale]
        if die.plain:  # On a card that came with it, it is print.
            return not any(card.label for card in with_it)
        if any(card.label for card in under) or not all(is_die_sized(card, die.spot.width) for card in with_it):
            return False
        # A pawn is likelier than a second die, or than one of another size.
        unlikely = any(not one.misses for one in self._lying) or not is_as_large(die.spot.width, self._width)
        was_clear = not die.stale and sum(look.clear for look in die.looks) > 1  # Since a hand has let go of it.
        return was_clear or die.presence > (_BEYOND_PRINT if die.stale or unlikely else _WORTH_ASKING)

    def _is_back(self, die: FollowedDie, now: float) -> bool:
        """Whether it is a die that was only covered or nudged, which then takes its new place."""
        bumped = die.since < self._jumped_at + TOGETHER  # It may have been seen astray before the table was found.
        for old in reversed(self._lying):
            nudged = (
                old.roll is self._roll
                and (bumped or not (old.thrown or self._was_cut))
                and is_near(die.spot, old.spot, _NUDGE)
            )
            may_be_same = die.pips == old.pips or not any(look.clear for look in die.looks)
            if (nudged or is_unmoved(die.spot, old.spot)) and may_be_same:
                if die.plain or not old.plain:
                    old.looks, old.misses, old.thrown = die.looks, 0, False
                    old.ground = old.ground if old.stale else old.ground or die.ground
                    self._revise(old)
                return True
        return False

    def _rolled(self, view: StraightenedFrame, die: FollowedDie, others: list[FollowedDie], sure: bool) -> None:
        earlier = [one for one in self._lying if not one.misses and not one.stale and one.since > die.since - TOGETHER]
        first, *rest = thrown = sorted([die, *others, *earlier], key=lambda one: one.spot.centre.real)
        centre, pips = (first.spot.centre.real, first.spot.centre.imag), tuple(one.pips for one in rest)
        self._lying = [one for one in self._lying if not one.misses or one.stale or one.roll is self._roll]
        self._lying = [*self._lying, die, *others][-_MOST_LYING:]
        self._roll = TrackedDie(new_id(), first.pips, sure and not rest, centre, die.since, die.stale, True, pips)
        self._roll = replace(self._roll, outline=view.outline(square_round(first.looks[-1])))
        for one in (die, *others):
            self._coming.remove(one)
            one.ground = one.ground or die.ground
        for one in thrown:
            one.roll = self._roll
        if die.plain:  # Any doubt is not of a kind that further looks would settle.
            self._width, die.rechecks = die.spot.width, 0

    def _revise(self, die: FollowedDie) -> None:
        """A doubtful roll that further looks have made plain keeps its id."""
        roll = self._roll
        if roll and die.roll is roll and die.plain and die.rechecks and not roll.sure and not roll.others:
            self._roll = die.roll = replace(roll, pips=die.pips, sure=True)
