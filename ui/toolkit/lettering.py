"""Fits text into its rectangle. Text is never read as markup."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw

from ui.toolkit.fonts import EMOJI_SIZE, Run, font, runs
from ui.toolkit.page import Align, Text
from ui.toolkit.theme import Colour

LEADING = 1.17
TALLER = 1.12  # As much as the lines of Roboto can take without touching.
_EMOJI_HEIGHT = 128  # Pixels, at the font's one size.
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


def _advance(run: Run, size: float) -> float:
    if run.is_emoji:
        return font(run.file, EMOJI_SIZE).getlength(run.text) * size / _EMOJI_HEIGHT
    return font(run.file, size).getlength(run.text)


@lru_cache(4096)
def _length(text: str, bold: bool) -> float:
    """At size 1. It is measured large, so that text wraps alike on every screen."""
    return sum(_advance(run, 200) for run in runs(text, bold)) / 200 * 1.02


def fit(text: Text) -> Fitted:
    return _fit(text.text[:_MOST_LETTERS], text.rect.w, text.rect.h, text.size, text.least, text.bold, text.align)


@lru_cache(1024)
def _fit(text: str, width: float, height: float, most: int, least: int, bold: bool, align: Align) -> Fitted:
    for size in range(most, least - 1, -1):
        lines = _wrapped(text, width / size, bold)
        widest = max(_length(line, bold) for line in lines) * size
        if widest <= width and len(lines) * size * LEADING <= height + 0.5:
            while align == "center" and len(lines) > 1:  # Lines of even length, so that no word stands alone.
                evener = _wrapped(text, widest / size - 0.01, bold)
                narrower = max(_length(line, bold) for line in evener) * size
                if len(evener) > len(lines) or narrower >= widest:
                    break
                lines, widest = evener, narrower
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


def letter(fitted: Fitted, scale: float, colour: Colour, tall: bool = False) -> Image.Image:
    """Tall letters are drawn larger and then narrowed, on lines that keep their places."""
    stretch = TALLER if tall else 1
    size, pitch = fitted.size * scale * stretch, fitted.size * LEADING * scale
    lines = [runs(line, fitted.bold) for line in fitted.lines]
    widths = [sum(_advance(run, size) for run in line) for line in lines]
    margin = round(size * 0.25) + 2  # Other scripts reach higher and lower than Roboto.
    image = Image.new("RGBA", (round(max(widths)) + 4, round(fitted.height * scale) + 2 * margin), (*colour, 0))
    for number, (line, width) in enumerate(zip(lines, widths, strict=True)):
        x = 2 + (max(widths) - width) * {"left": 0, "center": 0.5, "right": 1}[fitted.align]
        base = round(margin + pitch * (number + 0.5) + size * 0.34)
        for run in line:
            if run.is_emoji:
                image.alpha_composite(_emoji(run, size), (round(x), max(round(base - size * 0.85), 0)))
            else:
                ImageDraw.Draw(image).text((round(x), base), run.text, colour, font(run.file, size), "ls")
            x += _advance(run, size)
    return image.resize((max(round(image.width / stretch), 1), image.height), Image.Resampling.LANCZOS)


def _emoji(run: Run, size: float) -> Image.Image:
    whole = Image.new("RGBA", (max(round(_advance(run, _EMOJI_HEIGHT)), 1), _EMOJI_HEIGHT))
    ImageDraw.Draw(whole).text((0, 0), run.text, font=font(run.file, EMOJI_SIZE), embedded_color=True)
    return whole.resize((max(round(_advance(run, size)), 1), round(size)), Image.Resampling.LANCZOS)
