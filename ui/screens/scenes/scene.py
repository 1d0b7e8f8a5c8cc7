"""A scene, and the moves that all scenes are made of."""

import cmath
import math
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from companion.art import props
from companion.art.palette import BUTTER, WHITE
from ui.toolkit.animation import Actor, Point, length
from ui.toolkit.lettering import fit
from ui.toolkit.page import Page, Rect
from ui.toolkit.pictures import Drawn
from ui.toolkit.theme import TEXT, Colour

WIDE, TALL = (780, 240), (180, 320)
FLIGHT = 0.8  # Seconds.
_CONFETTI = ("yellow", "pink", "green", "blue", "orange", "purple", "red")


class Label(NamedTuple):
    """A name under a character."""

    rect: Rect
    text: str


@dataclass
class Scene:
    """Actors in a space of their own. As they end, they must tell what happened without motion and without words."""

    size: Point = WIDE
    actors: list[Actor] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return length(self.actors)

    def put(self, picture: object, size: float | Point, place: Point, time: float = 0, turn: float = 0) -> Actor:
        self.actors.append(Actor.at(picture, size, place, time, turn=turn))
        return self.actors[-1]

    def pop(self, picture: object, size: float | Point, place: Point, time: float = 0, turn: float = 0) -> Actor:
        self.actors.append(Actor.popping(picture, size, place, time, turn))
        return self.actors[-1]

    def turn_over(self, back: object, face: object, size: Point, place: Point, time: float) -> Actor:
        """Gives the face, which is up 0.4 s after `time`."""
        self.put(back, size, place).until(time).then(0.2, width=0, scale=1.2)
        self.actors.append(Actor.at(face, size, place, time + 0.2, width=0, scale=1.2).then(0.2, width=1))
        return self.actors[-1]

    def arrow(self, start: Point, end: Point, time: float, thick: float = 46, colour: Colour = WHITE) -> None:
        """It shoots out from `start`, and lies behind all else but rays."""
        far, angle = cmath.polar(complex(*end) - complex(*start))
        picture = Drawn(props.arrow, (colour,))
        actor = Actor.at(picture, (far, thick), start, time, width=0, turn=math.degrees(angle))
        self.actors.insert(self._backmost, actor.then(FLIGHT * 0.7, between(start, end, 0.5), width=1))

    def hand(
        self, thing: object, size: float | Point, start: Point, end: Point, time: float, thick: float = 46
    ) -> None:
        """The thing flies along an arrow, and stays on it."""
        self.arrow(start, end, time, thick)
        flier = self.pop(thing, size, start, time)
        flier.then(FLIGHT, self.resting(start, end, thick), hop=thick / 2, turn=6 if end > start else -6)

    @staticmethod
    def resting(start: Point, end: Point, thick: float = 46) -> Point:
        """The middle of an arrow's shaft."""
        return between(start, end, 0.5 - thick * 0.3 / math.dist(start, end))

    def rays(self, place: Point, size: float, time: float = 0, seconds: float = 2.2) -> None:
        actor = Actor.at(Drawn(props.rays, (BUTTER,)), size, place, time, scale=0)
        self.actors.insert(0, actor.then(0.4, scale=1, turn=12).then(seconds, turn=12 + 14 * seconds))

    def sparks(self, place: Point, reach: float, time: float) -> None:
        for number, degrees in enumerate((-160, -125, -58, -22, 20, 165)):
            far = complex(*place) + cmath.rect(reach * (1 + number % 2 * 0.14), math.radians(degrees))
            spark = Actor.at("spark:white" if number % 2 else "spark:yellow", reach * 0.26, place, time, scale=0)
            self.actors.append(spark.then(0.45, (far.real, far.imag), scale=1 - number % 3 * 0.2, turn=90))

    def confetti(self, time: float) -> None:
        chance, (width, height) = Random(5), self.size
        for number in range(36):
            x = 14 + (width / 2 - 120) * chance.random()
            x, y = x if number % 2 else width - x, chance.uniform(8, height * 0.5)
            piece = Actor.at(f"confetti:{_CONFETTI[number % 7]}", 18, (width / 2, height / 2), time + number * 0.02)
            piece.then(0.7, (x, y * 0.3 + 8), hop=height * 0.16, turn=chance.uniform(-300, 300))
            self.actors.insert(self._backmost, piece.then(2.4, (x, y + 14), turn=chance.uniform(-500, 500)))

    @property
    def _backmost(self) -> int:
        return sum(actor.picture == Drawn(props.rays, (BUTTER,)) for actor in self.actors)

    def draw(self, page: Page, rect: Rect, began: float) -> None:
        scale = min(rect.w / self.size[0], rect.h / self.size[1])
        left, top, _w, _h = rect.centred(self.size[0] * scale, self.size[1] * scale)
        page.animate((actor.placed((left, top), scale) for actor in self.actors), began)
        for (x, y, w, h), name in self.labels:
            room = Rect(left + x * scale, top + y * scale, w * scale, h * scale)
            text = page.worded(room.inset(4, 1), name, 20, TEXT, True, "center", 10)
            page.panel(room.centred(min(fit(text).width + 20, room.w), min(fit(text).height + 4, room.h)), radius=9)
            page.items.append(text)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
