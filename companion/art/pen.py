"""Draws outlines, oversized and then reduced, since Pillow's own edges are jagged."""

import cmath
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from companion.art.palette import INK, Rgb, is_dark
from companion.art.paths import outlines

Paint = Rgb | None  # None cuts a hole.
Drawing = Callable[["Pen"], None]

_CLEAR = (0, 0, 0, 0)


@dataclass(frozen=True, slots=True)
class Pen:
    """A place, size and angle on a picture. Most drawings fill -50 to 50 around the pen."""

    canvas: ImageDraw.ImageDraw
    origin: complex
    unit: complex
    mirrored: bool = False
    stencil: bool = False  # Pale colours become ink, and dark ones holes.
    halo: tuple[Paint, float] | None = None  # Everything in one paint, and this many pixels fatter.

    def at(self, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> "Pen":
        unit = self.unit * cmath.rect(scale, math.radians(turn))
        return replace(self, origin=self.origin + complex(x, y) * self.unit, unit=unit)

    @property
    def both(self) -> "Pen":
        """Draws each outline on the left as well as on the right."""
        return replace(self, mirrored=True)

    def fill(self, path: str, paint: Paint, rounding: float = 0) -> None:
        """Fills the outlines, grown by `rounding`, which softens their corners."""
        for points in self._placed(path):
            self.canvas.polygon(points, self._rgba(paint))
            self._stroke([*points, points[0]], paint, rounding)

    def line(self, path: str, paint: Paint, width: float) -> None:
        for points in self._placed(path):
            self._stroke(points, paint, width / 2)

    def outlined(self, drawing: Drawing, paint: Paint, width: float) -> None:
        """Draws with a rim around the whole, like a sticker."""
        drawing(replace(self, halo=(paint, width * abs(self.unit))))
        drawing(self)

    def write(self, text: str, paint: Paint, size: float, room: float) -> None:
        """Upright bold lettering, centred on the pen and shrunk to be no wider than `room`."""
        size *= min(1, room / max(1, _font(100).getlength(text) * size / 100))
        pixels = max(2, round(size * abs(self.unit)))
        place = (self.origin.real, self.origin.imag)
        self.canvas.text(place, text, self._rgba(paint), _font(pixels), "mm", stroke_width=round(pixels / 36))

    def _placed(self, path: str) -> Iterator[list[tuple[float, float]]]:
        for outline in outlines(path):
            for side in (outline, [-point.conjugate() for point in outline]) if self.mirrored else (outline,):
                placed = [self.origin + point * self.unit for point in side]
                yield [(point.real, point.imag) for point in placed]

    def _rgba(self, paint: Paint) -> tuple[int, int, int, int]:
        if self.halo:
            paint = self.halo[0]
        if paint is None or (self.stencil and is_dark(paint)):
            return _CLEAR
        return (*(INK if self.stencil else paint), 255)

    def _stroke(self, points: list[tuple[float, float]], paint: Paint, reach: float) -> None:
        radius = reach * abs(self.unit) + (self.halo[1] if self.halo else 0)
        if not radius:
            return
        rgba = self._rgba(paint)
        self.canvas.line(points, rgba, max(1, round(2 * radius)))
        radius = max(0, radius - 0.6)  # Pillow's ellipse includes both of its edges.
        for x, y in points:
            self.canvas.ellipse((x - radius, y - radius, x + radius, y + radius), rgba)


@lru_cache(maxsize=16)
def _font(pixels: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(pixels)


def picture(drawing: Drawing, width: int, height: int, span: float = 100, *, stencil: bool = False) -> Image.Image:
    """The drawing, centred, with `span` of its units across the picture's shorter side."""
    side = min(width, height)
    if side < 1:
        raise ValueError(f"a picture cannot be {width} by {height} pixels")
    factor = min(8, max(2, math.ceil(320 / side)))
    large = Image.new("RGBA", (width * factor, height * factor), _CLEAR)
    drawing(Pen(ImageDraw.Draw(large), complex(*large.size) / 2, side * factor / span, stencil=stencil))
    return large.reduce(factor)
