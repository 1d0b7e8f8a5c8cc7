"""Fits text into its rectangle. Text is never read as markup."""

from dataclasses import dataclass
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

from ui.toolkit.page import Align, Text
from ui.toolkit.pictures import font_file

LEADING = 1.17
_MOST_LETTERS = 600  # More than any rectangle holds.


@dataclass(frozen=True, slots=True)
class Fitted:
    """A text, broken into lines at the size that fits."""

    lines: tuple[str, ...]
    size: int
    bold: bool
    align: Align
    width: float
    clipped: bool = False

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING


@cache
def _font(size: float, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(4096)
def _length(text: str, bold: bool) -> float:
    """At size 1. It is measured large, so that text wraps alike on every screen."""
    return _font(200, bold).getlength(text) / 200 * 1.02


def fit(text: Text) -> Fitted:
    return _fit(text.text[:_MOST_LETTERS], text.rect.w, text.rect.h, text.size, text.least, text.bold, text.align)


@lru_cache(1024)
def _fit(text: str, width: float, height: float, most: int, least: int, bold: bool, align: Align) -> Fitted:
    for size in range(most, least - 1, -1):
        lines = _wrapped(text, width / size, bold)
        widest = max(_length(line, bold) for line in lines) * size
        if widest <= width and len(lines) * size * LEADING <= height + 0.5:
            return Fitted(tuple(lines), size, bold, align, widest)
    room = max(int(height / (least * LEADING)), 1)
    lines[room - 1 :] = [" ".join(lines[room - 1 :])] if len(lines) >= room else []
    return Fitted(tuple(_shortened(line, width / least, bold) for line in lines), least, bold, align, width, True)


def _wrapped(text: str, width: float, bold: bool) -> list[str]:
    lines: list[str] = []
    for word in text.replace(" %", "\u00a0%").replace("\n", " ").split(" "):
        if lines and _length(f"{lines[-1]} {word}", bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _shortened(line: str, width: float, bold: bool) -> str:
    if _length(line, bold) <= width:
        return line
    line = line[: int(width * 5)]
    while line and _length(line + "…", bold) > width:
        line = line[:-1]
    return line + "…"


def letter(fitted: Fitted, scale: float) -> Image.Image:
    """In white, for the stage to tint."""
    font, pitch = _font(fitted.size * scale, fitted.bold), fitted.size * LEADING * scale
    width = max(font.getlength(line) for line in fitted.lines) + 4
    mask = Image.new("L", (round(width), round(fitted.height * scale) + 4))
    x, anchor = {"left": (2, "lm"), "center": (width / 2, "mm"), "right": (width - 2, "rm")}[fitted.align]
    for number, line in enumerate(fitted.lines):
        ImageDraw.Draw(mask).text((round(x), round(2 + pitch * (number + 0.5))), line, 255, font, anchor)
    image = Image.new("RGBA", mask.size, "white")
    image.putalpha(mask)
    return image
