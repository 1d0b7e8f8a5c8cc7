"""Colours and measures. Lengths are pixels of an 800×480 screen; larger screens scale them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from PIL import Image

from companion.art.palette import PALETTE, WHITE

Colour = tuple[int, int, int]

HEIGHT = 480
LEAST_WIDTH = 800
TARGET = 50  # 9 mm on both of the official 7-inch displays.
MARGIN = 8

INK: Colour = (24, 20, 42)
PANEL: Colour = (38, 34, 66)
RAISED: Colour = (60, 54, 106)
TEXT: Colour = (246, 244, 255)
MUTED: Colour = (190, 184, 222)
AMBER: Colour = (255, 212, 110)
YES: Colour = (20, 122, 70)
NO: Colour = (190, 48, 56)


@dataclass(frozen=True, eq=False)
class GameTheme:
    """A game's own colours and backdrop. Screens name the colours above, and the page swaps them for these."""

    ground: Colour = INK  # Of the backdrop, where text is hardest to read on it.
    backdrop: Callable[[int, int], Image.Image] | None = None  # Draws it, in a width and a height.
    fills: Mapping[Colour, Colour] = field(default_factory=dict)  # For panels.
    inks: Mapping[Colour, Colour] = field(default_factory=dict)  # For text, rims and line icons.
    lip: float = 0  # The height of a darker lower edge, which makes a panel look thick.

    def fill(self, colour: Colour) -> Colour:
        return self.fills.get(colour, colour)

    def ink(self, colour: Colour) -> Colour:
        return self.inks.get(colour, colour)


PLAIN = GameTheme()


def paint(colour: str) -> Colour:
    """A colour word as paint. A word that we do not know is grey."""
    return PALETTE.get(colour, PALETTE["grey"])


def contrast(one: Colour, other: Colour) -> float:
    """As WCAG defines it."""
    dark, light = sorted((_luminance(one), _luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def lettering_on(ground: Colour) -> Colour:
    """With a contrast of at least 4.5. On a middling ground such as brown, that takes pure black."""
    if ground in (INK, PANEL, RAISED):
        return TEXT  # A theme changes both.
    ours = max((INK, WHITE), key=lambda colour: contrast(colour, ground))
    return ours if contrast(ours, ground) >= 4.5 else (0, 0, 0)


def _luminance(colour: Colour) -> float:
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in (c / 255 for c in colour))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
