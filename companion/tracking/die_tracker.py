"""Follows the dice of one zone. Each is watched by itself, so nothing that moves elsewhere holds it up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from companion.core.snapshots import TrackedCard, TrackedDie, new_id
from companion.core.table import Zone, ZoneKind
from companion.tracking.background import Background, Scene, is_bare
from companion.tracking.change import grown
from companion.tracking.frame import Region, StraightenedFrame, extent, widened
from companion.tracking.matching import holds
from companion.tracking.motion import REST, Stillness
from companion.tracking.readers import Readers
from companion.tracking.straightening import Matrix, mapped
from companion.vision.die import DieSighting
from companion.vision.die_nets import Spot

# In seconds. A search and the longer wait together stay within 0.7 s of a die's rest.
SEARCH = 0.19  # Between searches of what moves.
IN_DOUBT = 0.44  # For which a die must keep its pose if it is not plain, or was seen in one frame only. Else `REST`.
TOGETHER = 1.5  # Dice that come to rest within this are one throw.
IN_A_HAND = 1.5  # Before a die is asked about that has something new round it.
UNDER_A_FINGER = 4.0  # Before one is that has lost pips without having moved.
_KEEP_AT_REST, _KEEP_AMID_MOTION = 0.5, 2.0  # Between scenes for the background.

# In a die's widths, and in radians. The reader's own error is about a third of `_UNMOVED`.
_STEADY, _STEADY_TURN = 0.3, math.radians(15)  # A tumbling die does more, and a shaking camera less.
_UNMOVED, _UNMOVED_TURN = 0.15, math.radians(10)
_NUDGE = 1.0
_WINDOW = 1.75  # To each side of a die that is read again.
_READ_WIDTH = 40  # Pixels. A wider die is read no better, only more slowly.

# Odds that a thing is a die.
_WORTH_FOLLOWING, _WORTH_ASKING, _BEYOND_PRINT = 0.25, 0.5, 0.9
# Shares of the table round a die that show something else. A shadow or a neighbour takes less than the first.
_TOUCHED, _HELD = 0.3, 0.6
_MOST_LOOKS, _MOST_LYING, _RECHECKS = 8, 8, 3


@dataclass(eq=False)
class _Die:
    """A die in one pose, with the looks that vote on it."""

    looks: list[DieSighting]
    since: float
    stale: bool
    frames: int = 1  # In which it was seen. A picture that is held counts once.
    misses: int = 0
    seen_at: float = field(init=False)
    ground: Scene | None = None  # The table before it came.
    roll: TrackedDie | None = None
    rechecks: int = _RECHECKS

    def __post_init__(self) -> None:
        self.seen_at = self.since

    @property
    def spot(self) -> Spot:
        return self.looks[-1].spot

    @property
    def presence(self) -> float:
        return sum(look.presence for look in self.looks) / len(self.looks)

    @property
    def pips(self) -> int:
        looks = [look for look in self.looks if look.clear] or self.looks
        return int(np.sum([look.faces for look in looks], 0).argmax()) + 1

    @property
    def plain(self) -> bool:
        """Whether at least half of the looks are clear, and none says otherwise."""
        clear, pips = sum(look.clear for look in self.looks), self.pips
        return 2 * clear >= len(self.looks) and all(look.faces[pips - 1] > 0.3 for look in self.looks)

    def add(self, look: DieSighting, now: float) -> None:
        self.looks, self.seen_at, self.misses = [*self.looks, look][-_MOST_LOOKS:], now, 0


class DieTracker:
    """The last roll in a zone. What was there before it, print and other dice too, is background."""

    def __init__(self, zone: Zone, readers: Readers, stillness: Stillness) -> None:
        self.roll: TrackedDie | None = None
        self._zone, self._readers, self._stillness = zone, readers, stillness
        self._background = Background()
        self._coming: list[_Die] = []  # Not yet at rest for long enough.
        self._lying: list[_Die] = []  # Not seen to leave, the latest last.
        self._first = False  # What the next search finds was there before the game.
        self._frame: object = None
        self._searched_at = self._kept_at = self._jumped_at = -math.inf
        self._width = 0.0  # Of the last die that was plain.

    @property
    def busy(self) -> bool:
        return any(die.presence > _WORTH_ASKING for die in self._coming)

    @property
    def spots(self) -> list[Spot]:
        return [die.spot for die in (*self._lying, *self._coming) if die.presence > _WORTH_ASKING and not die.misses]

    def begin(self) -> None:
        self._first, self._coming, self._searched_at = True, [], -math.inf
        self._background.clear()

    def rebase(self, jump: Matrix, now: float) -> None:
        self._coming, self._jumped_at = [], now
        self._background.clear()
        for die in self._lying:
            ((x, y),) = mapped(np.array([(die.spot.centre.real, die.spot.centre.imag)]), jump)
            die.ground, die.looks = (
                None,
                [replace(one, spot=replace(one.spot, centre=complex(x, y))) for one in die.looks],
            )

    def step(self, view: StraightenedFrame, cards: Sequence[TrackedCard], now: float) -> None:
        """If the reader raises, the same search is due again."""
        is_new, self._frame = view.frame is not self._frame or view.frame.flags.writeable, view.frame
        for die in list(self._coming):
            self._follow(view, die, is_new, now)
        for die in list(self._lying):
            self._check(view, die, now)
        stillness = self._stillness
        has_stopped = not stillness.moved_since(now - 1e-6)
        if stillness.moved_since(self._searched_at) and (has_stopped or now >= self._searched_at + SEARCH):
            self._search(view, now)
        for die in list(self._coming):
            if die in self._coming and now >= die.since + REST and not die.misses:
                self._judge(view, die, cards, now)
        wait = _KEEP_AT_REST if stillness.at_rest(now) else _KEEP_AMID_MOTION
        is_due = not self._background or (now >= self._kept_at + wait and stillness.moved_since(self._kept_at - REST))
        if self._first or (is_due and not self._coming):
            self._background.keep(self._scene(view, now, masked=bool(self._background)))
            self._first, self._kept_at = False, now

    # Looking.

    def _search(self, view: StraightenedFrame, now: float) -> None:
        for window in self._stirred(view):
            for sighting in self._sight(view, window):
                self._sighted(view, sighting, now)
        self._searched_at = now

    def _stirred(self, view: StraightenedFrame) -> list[Region]:
        """Windows round all that has moved since the last search."""
        rows, columns = self._zone.slices(view.raw_downscaled.shape)
        margin = max(self._width, 0.04 * min(view.frame.shape[:2]))
        reach = math.ceil(margin / view.cell)
        boxes = cv2.connectedComponentsWithStats(grown(self._stillness.since(self._searched_at), reach))[2][1:, :4]
        windows = []
        for left, top, width, height in (
            (np.add(boxes, (columns.start, rows.start, 0, 0)) * view.cell).astype(int).tolist()
        ):
            box = slice(top, top + height), slice(left, left + width)
            windows.append(widened(box, round(margin / 2), view.window(self._zone)))
        return windows

    def _sight(self, view: StraightenedFrame, window: Region, scale: float = 1) -> list[DieSighting]:
        picture = view.crop(window)
        if scale < 1 and min(picture.shape[:2]) * scale >= 1:
            picture = np.asarray(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
        else:
            scale = 1
        origin, found = complex(window[1].start, window[0].start), []
        for one in self._readers.die(picture):
            spot = one.spot.scaled(1 / scale)
            found.append(replace(one, spot=replace(spot, centre=spot.centre + origin)))
        return found

    def _look_at(self, view: StraightenedFrame, spot: Spot) -> DieSighting | None:
        x, y = round(spot.centre.real), round(spot.centre.imag)
        window = widened((slice(y, y), slice(x, x)), round(_WINDOW * spot.width), extent(view.frame))
        near = [one for one in self._sight(view, window, _READ_WIDTH / spot.width) if _is_near(one.spot, spot, 0.7)]
        return max(near, key=lambda one: one.presence, default=None)

    def _sighted(self, view: StraightenedFrame, sighting: DieSighting, now: float) -> None:
        spot = sighting.spot
        if sighting.presence < _WORTH_FOLLOWING or not view.holds(self._zone, spot.centre.real, spot.centre.imag):
            return
        followed = [*self._coming, *(die for die in self._lying if not die.misses)]
        if any(_is_near(spot, die.spot, 0.7) for die in followed):
            return
        was_a_die = any(_is_near(spot, die.spot, _NUDGE) for die in self._lying)
        if was_a_die or not self._background or not self._background.shows(self._scene(view, now), spot):
            self._coming.append(_Die([sighting], now, self._first))

    def _follow(self, view: StraightenedFrame, die: _Die, is_new: bool, now: float) -> None:
        """One more look at a die that may be coming to rest."""
        look = self._look_at(view, die.spot)
        if look is None:
            die.misses += 1
            if die.misses > 1:
                self._coming.remove(die)
        elif _keeps_its_pose(die, look):
            die.add(look, now)
            die.frames += is_new
        else:
            self._coming[self._coming.index(die)] = _Die([look], now, stale=False)

    def _check(self, view: StraightenedFrame, die: _Die, now: float) -> None:
        """Looks at a die that lay still, if something has moved there, or if it is in doubt."""
        in_doubt = die.roll is not None and not die.plain and die.rechecks > 0 and now >= die.seen_at + REST
        if not in_doubt and not self._moves_at(view, die.spot, now):
            return
        look = self._look_at(view, die.spot)
        die.rechecks -= in_doubt
        if look is not None and look.pips == die.pips and _is_near(look.spot, die.spot, _STEADY):
            if look.clear or not die.plain:  # A passing shadow takes nothing from what was plain.
                die.add(look, now)
            die.misses = 0
            self._revise(die)
            return
        die.misses += 1
        gone = look is None or look.presence < _WORTH_ASKING
        if gone and die.ground is not None and is_bare(self._scene(view, now), die.spot, die.ground, die.stale):
            self._lying.remove(die)
            self._background.forget(die.spot)

    def _moves_at(self, view: StraightenedFrame, spot: Spot, now: float) -> bool:
        if self._stillness.at_rest(now - REST):
            return False
        rows, columns = self._zone.slices(view.raw_downscaled.shape)
        x, y = round(spot.centre.real / view.cell) - columns.start, round(spot.centre.imag / view.cell) - rows.start
        moved = self._stillness.since(now - 2 * REST)
        return bool(
            moved[widened((slice(y, y), slice(x, x)), math.ceil(2 * spot.width / view.cell), extent(moved))].any()
        )

    def _scene(self, view: StraightenedFrame, now: float, masked: bool = False) -> Scene:
        picture = view.medium
        unknown = np.zeros(view.raw_downscaled.shape[:2], np.uint8)
        if masked:
            unknown[self._zone.slices(unknown.shape)] = 255 * grown(self._stillness.moving(now), 1)
        unknown = np.asarray(cv2.resize(unknown, picture.shape[1::-1], interpolation=cv2.INTER_NEAREST), np.uint8)
        return Scene(
            picture.copy() if picture is view.frame else picture, picture.shape[1] / view.frame.shape[1], unknown
        )

    # Judging.

    def _judge(self, view: StraightenedFrame, die: _Die, cards: Sequence[TrackedCard], now: float) -> None:
        """A die that has kept its pose is a roll, the one that lay there, a picture of one, or not yet any of these."""
        rested = now - die.since
        if rested < IN_DOUBT and (not die.plain or die.frames < 2 or self._another_tumbles(view, die, now)):
            return
        scene = self._scene(view, now)
        die.ground, foreign = self._background.under(scene, die.spot)
        # Stills of different tables may have their dice in one place.
        elsewhere = foreign > _TOUCHED and self._zone.kind is ZoneKind.SPOT and self._background.is_another_table(scene)
        if elsewhere:
            self._lying, die.ground = [], None
        on_the_table = die.ground is not None and not die.stale and foreign <= _TOUCHED
        if not self._is_a_die(die, cards, on_the_table) or self._is_back(die, now):
            self._coming.remove(die)
            return
        in_a_hand = not elsewhere and not die.stale and foreign > (_HELD if die.plain else _TOUCHED)
        hiding_pips = any(_is_unmoved(die.spot, old.spot) and die.pips < old.pips for old in self._lying)
        others = [one for one in self._coming if one is not die and self._is_a_die(one, cards, on_the_table)]
        others = [one for one in others if one.stale == die.stale and _is_as_large(one.spot.width, die.spot.width)]
        patience = UNDER_A_FINGER if hiding_pips else IN_A_HAND if in_a_hand else REST if on_the_table else IN_DOUBT
        if any(now < one.since + REST or one.misses for one in others):
            patience = max(patience, TOGETHER)
        if rested >= patience:
            self._rolled(die, others, die.plain and not in_a_hand and not hiding_pips)

    def _is_a_die(self, die: _Die, cards: Sequence[TrackedCard], on_the_table: bool) -> bool:
        under = [card for card in cards if holds(card, die.spot.centre)]
        if die.plain:
            return not any(
                card.label and (card.sure or not on_the_table) and card.since > die.since - TOGETHER for card in under
            )
        if any(card.label or card.height > 2.2 * die.spot.width for card in under):
            return False
        # A pawn is likelier than a second die, or than one of another size.
        unlikely = any(not one.misses for one in self._lying) or not _is_as_large(die.spot.width, self._width)
        return die.presence > (_BEYOND_PRINT if die.stale or unlikely else _WORTH_ASKING)

    def _is_back(self, die: _Die, now: float) -> bool:
        """Whether it is a die that was only covered or nudged, which then takes its new place."""
        for old in reversed(self._lying):
            is_last = old.roll is not None and self.roll is not None and old.roll.id == self.roll.id
            bumped = die.since < self._jumped_at + TOGETHER
            near = _is_unmoved(die.spot, old.spot) or (is_last and (bumped or _is_near(die.spot, old.spot, _NUDGE)))
            if (
                near
                and (old.misses or _is_near(die.spot, old.spot, _NUDGE))
                and (die.pips == old.pips or not die.plain)
            ):
                if die.plain or not old.plain:
                    old.looks, old.misses = die.looks, 0
                    old.ground = old.ground if old.stale else old.ground or die.ground
                    self._revise(old)
                return True
        return False

    def _another_tumbles(self, view: StraightenedFrame, die: _Die, now: float) -> bool:
        """Whether something of a die's size moves, apart from this one and from any arm."""
        moving, width = self._stillness.since(now - 1e-6), die.spot.width / view.cell
        rows, columns = self._zone.slices(view.raw_downscaled.shape)
        for left, top, across, down, _area in cv2.connectedComponentsWithStats(grown(moving, 2))[2][1:].tolist():
            inside = left > 0 and top > 0 and left + across < moving.shape[1] and top + down < moving.shape[0]
            centre = complex(columns.start + left + across / 2, rows.start + top + down / 2) * view.cell
            apart = abs(centre - die.spot.centre) > 1.5 * die.spot.width
            if inside and apart and min(across, down) > width and max(across, down) < 5 * width:
                return True
        return False

    def _rolled(self, die: _Die, others: list[_Die], sure: bool) -> None:
        earlier = [one for one in self._lying if not one.misses and not one.stale and one.since > die.since - TOGETHER]
        thrown = sorted([die, *others, *earlier], key=lambda one: one.spot.centre.real)
        first, centre = thrown[0], thrown[0].spot.centre
        pips = tuple(one.pips for one in thrown[1:])
        roll = TrackedDie(
            new_id(), first.pips, sure and not pips, (centre.real, centre.imag), die.since, die.stale, True, pips
        )
        self._lying = [one for one in self._lying if not one.misses or one.stale or one.roll is self.roll]
        self.roll = roll
        for one in (die, *others):
            self._coming.remove(one)
            one.ground = one.ground or die.ground
        for one in thrown:
            one.roll = roll
        self._lying = [*self._lying, die, *others][-_MOST_LYING:]
        if die.plain:
            self._width = die.spot.width
            die.rechecks = 0

    def _revise(self, die: _Die) -> None:
        """A doubtful roll that further looks have made plain keeps its id."""
        roll = self.roll
        if roll and die.roll is roll and die.plain and die.rechecks and not roll.sure and not roll.others:
            self.roll = die.roll = replace(roll, pips=die.pips, sure=True)


def _is_near(one: Spot, other: Spot, widths: float) -> bool:
    return abs(one.centre - other.centre) < widths * other.width and _is_as_large(one.width, other.width)


def _is_as_large(width: float, other: float) -> bool:
    """As dice on one table are. Any is as large as one of no known width."""
    return not other or 0.6 < width / other < 1 / 0.6


def _turned(one: Spot, other: Spot) -> float:
    return abs(math.remainder(one.turn - other.turn, math.pi / 2))


def _is_unmoved(one: Spot, other: Spot) -> bool:
    return _is_near(one, other, _UNMOVED) and _turned(one, other) < _UNMOVED_TURN


def _keeps_its_pose(die: _Die, look: DieSighting) -> bool:
    """The turn and the face of a doubtful look say little."""
    clear = [one for one in die.looks if one.clear and look.clear]
    alike = all(one.pips == look.pips and _turned(one.spot, look.spot) < _STEADY_TURN for one in clear)
    return alike and _is_near(look.spot, die.looks[0].spot, _STEADY)
