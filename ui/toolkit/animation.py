"""Moving pictures as plain values: where each picture is at any time is a pure function of that time."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, Self

Point = tuple[float, float]


class Pose(NamedTuple):
    """How an actor stands at one time."""

    at: float  # Seconds from the start.
    x: float  # Of its middle.
    y: float
    scale: float = 1
    width: float = 1  # Narrows it alone, as when a card is turned over.
    turn: float = 0  # Degrees, clockwise.
    alpha: float = 1
    hop: float = 0  # How high it jumps on its way to this pose.


@dataclass
class Actor:
    """A picture with the poses that it goes through. It is unseen before the first, and stays in the last."""

    picture: object
    size: tuple[float, float]
    poses: list[Pose] = field(default_factory=list)

    @classmethod
    def at(cls, picture: object, size: float | Point, place: Point, time: float = 0, **pose: float) -> Self:
        return cls(picture, size if isinstance(size, tuple) else (size, size), [Pose(time, *place, **pose)])

    @classmethod
    def popping(cls, picture: object, size: float | Point, place: Point, time: float = 0, turn: float = 0) -> Self:
        """It grows out of nothing, a little too far, and settles."""
        return cls.at(picture, size, place, time, scale=0, turn=turn).then(0.22, scale=1.14).then(0.14, scale=1)

    def then(self, seconds: float, to: Point | None = None, hop: float = 0, **changes: float) -> Self:
        last = self.poses[-1]
        x, y = to or (last.x, last.y)
        self.poses.append(last._replace(at=last.at + seconds, x=x, y=y, hop=hop, **changes))
        return self

    def until(self, time: float) -> Self:
        """It keeps still."""
        return self.then(max(time - self.poses[-1].at, 0))

    def cheers(self, time: float, height: float = 16) -> Self:
        return self.until(time).then(0.3, hop=height).then(0.3, hop=height * 0.7)

    def shakes(self, time: float) -> Self:
        self.until(time)
        for turn in (-9, 9, -7, 7, 0):
            self.then(0.11, turn=turn)
        return self

    def pose(self, time: float) -> Pose | None:
        """None while it cannot be seen."""
        if time < self.poses[0].at:
            return None
        pose = self.poses[-1]
        for one, other in pairwise(self.poses):
            if time < other.at:
                pose = _between(one, other, (time - one.at) / (other.at - one.at))
                break
        return pose if min(pose.scale, pose.width, pose.alpha) > 0 else None

    def placed(self, origin: Point, scale: float) -> "Actor":
        """The same, on a page: its own (0, 0) lies at `origin`, and its lengths are scaled."""
        poses = [
            pose._replace(x=origin[0] + pose.x * scale, y=origin[1] + pose.y * scale, hop=pose.hop * scale)
            for pose in self.poses
        ]
        return Actor(self.picture, (self.size[0] * scale, self.size[1] * scale), poses)


def length(actors: Iterable[Actor]) -> float:
    """Seconds until the last of them has come to rest."""
    return max((actor.poses[-1].at for actor in actors), default=0)


def _between(one: Pose, other: Pose, share: float) -> Pose:
    eased = share * share * (3 - 2 * share)
    pose = Pose._make(start + (end - start) * eased for start, end in zip(one, other, strict=True))
    return pose._replace(y=pose.y - other.hop * math.sin(math.pi * share))
