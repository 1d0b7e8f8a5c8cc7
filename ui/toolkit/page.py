"""What a screen draws, as plain values: the stage paints them, and tests can measure them."""

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from companion.art.lines import LINE_ICONS
from companion.art.palette import WHITE
from ui.toolkit.animation import Actor
from ui.toolkit.animation import Point as Point
from ui.toolkit.theme import PANEL, PLAIN, TEXT, Colour, GameTheme

Action = Callable[[], object]
Align = Literal["left", "center", "right"]

LARGER = 1.2  # With larger text, a size may grow this much where there is room.


class Rect(NamedTuple):
    """A rectangle, measured from the top left."""

    x: float
    y: float
    w: float
    h: float

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.x + self.w and self.y <= point[1] < self.y + self.h

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def centred(self, w: float, h: float | None = None) -> "Rect":
        return self.inset((self.w - w) / 2, (self.h - (w if h is None else h)) / 2)

    def cut_left(self, w: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        """The piece that is cut off, and the rest. Likewise for the other sides."""
        return self._replace(w=w), self._replace(x=self.x + w + gap, w=self.w - w - gap)

    def cut_right(self, w: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        return self._replace(x=self.x + self.w - w, w=w), self._replace(w=self.w - w - gap)

    def cut_top(self, h: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        return self._replace(h=h), self._replace(y=self.y + h + gap, h=self.h - h - gap)

    def cut_bottom(self, h: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        return self._replace(y=self.y + self.h - h, h=h), self._replace(h=self.h - h - gap)

    def grid(self, columns: int, rows: int = 1) -> list["Rect"]:
        """Row by row, with no gaps: a finger never falls between two targets."""
        w, h = self.w / columns, self.h / rows
        return [Rect(self.x + c * w, self.y + r * h, w, h) for r in range(rows) for c in range(columns)]


class Drag(NamedTuple):
    """A finger that is down on a target, or has just been lifted."""

    start: Point
    point: Point
    held: float  # Seconds.
    done: bool


@dataclass(frozen=True, slots=True)
class Panel:
    """A rounded rectangle, or its rim."""

    rect: Rect
    colour: Colour
    radius: float
    rim: float = 0  # Only a rim of this width is drawn.


@dataclass(frozen=True, slots=True)
class Text:
    """Words in a rectangle."""

    rect: Rect
    text: str
    size: int
    colour: Colour
    bold: bool
    align: Align
    least: int  # It wraps, and shrinks down to this size, to fit.
    tall: bool = False  # Its letters are drawn taller in the same room, so that even text that cannot grow is larger.


@dataclass(frozen=True, slots=True)
class Image:
    """A picture in a rectangle."""

    rect: Rect
    picture: object  # Anything that `ui.toolkit.pictures` can draw.
    key: str | None  # An image with a key is animated as it comes, moves and goes.
    faded: bool
    tint: Colour = WHITE


@dataclass(frozen=True, slots=True)
class Animation:
    """Moving pictures. The painter moves them on by itself, without the page being drawn again."""

    actors: tuple[Actor, ...]
    began: float  # By the stack's clock.


class Target(NamedTuple):
    """Something that can be touched or pressed."""

    rect: Rect | None  # None for what only a physical button does.
    key: str  # The physical buttons press the targets "yes", "no", "undo" and "next".
    action: Action | None
    drag: Callable[[Drag], bool] | None  # Returns whether it has made the gesture its own, so that it is no tap.


@dataclass
class Page:
    """All that one screen shows at one moment, and all that can be touched on it."""

    area: Rect
    theme: GameTheme = PLAIN
    large_text: bool = False
    less_motion: bool = False
    items: list[Panel | Text | Image | Animation] = field(default_factory=list)
    targets: dict[str, Target] = field(default_factory=dict)
    lamps: tuple[str, ...] | None = None  # Unless given, those whose buttons would do something.
    order: list[str] = field(default_factory=list)  # The targets that Next comes to first. The rest follow as drawn.
    question: Hashable = None  # On a screen that asks one thing after another, what it asks now.
    secret: bool = False  # Nothing moves to or from such a page, or the motion would give it away.

    def panel(self, rect: Rect, colour: Colour = PANEL, radius: float = 14) -> None:
        self.items.append(Panel(rect, self.theme.fill(colour), radius))

    def rim(self, rect: Rect, colour: Colour = TEXT, radius: float = 14, width: float = 3) -> None:
        self.items.append(Panel(rect, self.theme.ink(colour), radius, width))

    def text(
        self,
        rect: Rect,
        text: str,
        size: int = 18,
        colour: Colour = TEXT,
        *,
        bold: bool = False,
        align: Align = "center",
        least: int = 12,
    ) -> None:
        if text:
            self.items.append(self.worded(rect, text, size, colour, bold, align, least))

    def worded(self, rect: Rect, text: str, size: int, colour: Colour, bold: bool, align: Align, least: int) -> Text:
        """The text as this page would show it, to be measured before it is added to `items`."""
        most = round(size * LARGER) if self.large_text else size
        return Text(rect, text, most, self.theme.ink(colour), bold, align, min(least, size), self.large_text)

    def image(
        self, rect: Rect, picture: object, key: str | None = None, *, faded: bool = False, ink: Colour = TEXT
    ) -> None:
        """Fits the picture inside the rectangle, in its own proportions. `ink` is for a line icon."""
        is_lines = isinstance(picture, str) and picture in LINE_ICONS
        self.items.append(Image(rect, picture, key, faded, self.theme.ink(ink) if is_lines else WHITE))

    def animate(self, actors: Iterable[Actor], began: float) -> None:
        """With less motion, they stand as they end."""
        self.items.append(Animation(tuple(actors), -math.inf if self.less_motion else began))

    def target(
        self, rect: Rect | None, key: str, action: Action | None, drag: Callable[[Drag], bool] | None = None
    ) -> None:
        """Of two that overlap, the later one is touched."""
        if action is not None or drag is not None:
            self.targets[key] = Target(rect, key, action, drag)

    def target_at(self, point: Point) -> Target | None:
        return next((one for one in reversed(self.targets.values()) if one.rect and one.rect.holds(point)), None)
