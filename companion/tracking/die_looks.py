"""Looks at dice in a frame, and what the looks at one die say together."""

import math
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from companion.core.snapshots import Corners, TrackedDie
from companion.tracking.background import WholeView
from companion.tracking.frame import Region, StraightenedFrame, extent, widened
from companion.tracking.readers import Readers
from companion.vision.die import DieSighting
from companion.vision.die_nets import Spot

# In a die's widths, and in radians.
SAME_THING = 0.7  # Two dice cannot lie nearer than this.
STEADY, _STEADY_TURN = 0.3, math.radians(15)  # A tumbling die does more, and a shaking camera less.
_UNMOVED, _UNMOVED_TURN = 0.15, math.radians(10)  # A few times the reader's own error.
_WINDOW = 1.75  # To each side of a die that is read again.

_READ_WIDTH = 40  # Pixels. A wider die is read no better, only more slowly.
_MOST_LOOKS = 8  # The latest ones vote.
_DISSENT = 0.3  # A look that gives a face less than this probability speaks against it.
_RECHECKS = 3
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)


@dataclass(eq=False)
class FollowedDie:
    """A die in one pose, with the looks that vote on it."""

    looks: list[DieSighting]
    since: float
    stale: bool
    frames: int = 1  # In which it was seen. A picture that is held counts once.
    misses: int = 0  # Looks in a row that have not found it.
    seen_at: float = field(init=False)
    ground: WholeView | None = None  # The table before it came.
    roll: TrackedDie | None = None
    rechecks: int = _RECHECKS  # That are left, if it is in doubt.
    thrown: bool = False  # It may have been thrown again since it was last seen.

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
        return 2 * clear >= len(self.looks) and all(look.faces[pips - 1] > _DISSENT for look in self.looks)

    def add(self, look: DieSighting, now: float) -> None:
        self.looks, self.seen_at, self.misses = [*self.looks, look][-_MOST_LOOKS:], now, 0

    def keeps_its_pose(self, look: DieSighting) -> bool:
        """The turn and the face of a doubtful look say little."""
        clear = [one for one in self.looks if one.clear and look.clear]
        alike = all(one.pips == look.pips and _turned(one.spot, look.spot) < _STEADY_TURN for one in clear)
        return alike and is_near(look.spot, self.looks[0].spot, STEADY)


def sightings(readers: Readers, view: StraightenedFrame, window: Region, scale: float = 1) -> list[DieSighting]:
    """In the pixels of the straightened frame. The window is read at that scale, if it is a smaller one."""
    picture = view.crop(window)
    if scale < 1 and min(picture.shape[:2]) * scale >= 1:
        picture = np.asarray(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
    else:
        scale = 1
    origin, found = complex(window[1].start, window[0].start), []
    for one in readers.die(picture):
        spot = one.spot.scaled(1 / scale)
        found.append(replace(one, spot=replace(spot, centre=spot.centre + origin)))
    return found


def look_at(readers: Readers, view: StraightenedFrame, spot: Spot) -> DieSighting | None:
    x, y = round(spot.centre.real), round(spot.centre.imag)
    window = widened((slice(y, y), slice(x, x)), round(_WINDOW * spot.width), extent(view.frame))
    seen = sightings(readers, view, window, _READ_WIDTH / spot.width)
    return max((one for one in seen if is_near(one.spot, spot, SAME_THING)), key=lambda o: o.presence, default=None)


def square_round(die: DieSighting) -> Corners:
    """The die with its sides and its shadow."""
    return np.asarray(_SQUARE * die.spot.width + (die.spot.centre.real, die.spot.centre.imag), np.float32)


def is_near(one: Spot, other: Spot, widths: float) -> bool:
    return abs(one.centre - other.centre) < widths * other.width and is_as_large(one.width, other.width)


def is_as_large(width: float, other: float) -> bool:
    """As dice on one table are. Any is as large as one of no known width."""
    return not other or 0.6 < width / other < 1 / 0.6


def is_unmoved(one: Spot, other: Spot) -> bool:
    return is_near(one, other, _UNMOVED) and _turned(one, other) < _UNMOVED_TURN


def _turned(one: Spot, other: Spot) -> float:
    return abs(math.remainder(one.turn - other.turn, math.pi / 2))
