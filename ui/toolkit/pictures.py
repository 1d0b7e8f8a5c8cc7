"""Everything that a page can show as an image, drawn at the size that it is shown in."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from PIL import Image, ImageDraw, ImageOps

from companion.art.icons import IconSet
from companion.art.palette import darker
from companion.errors import BadInput
from companion.host.views import Plan
from companion.vision.pictures import decode
from companion.vision.readings import Picture
from ui.toolkit.plan import draw_plan
from ui.toolkit.theme import Colour

_SMOOTH = 3  # Shapes are drawn this much larger and then shrunk, since Pillow leaves their edges jagged.


@dataclass(frozen=True, slots=True)
class Photo:
    """A taught picture, as it is stored."""

    data: bytes


@dataclass(frozen=True, slots=True)
class Crop(Photo):
    """The picture of a thing that lies on the table now. No device may keep it."""


@dataclass(frozen=True, slots=True, eq=False)
class Live:
    """A frame or a crop of one, which is not worth keeping a texture for."""

    picture: Picture


@dataclass(frozen=True, slots=True)
class Drawn:
    """A picture of any shape, which a function draws from a width, a height and the details."""

    draw: Callable[..., Image.Image]
    details: tuple[Hashable, ...] = ()


Drawer = Callable[[Any, int, int], Image.Image]


@dataclass(frozen=True)
class Pictures:
    """Draws an icon by its name, a photo, a frame, a plan, a game's own value, or a tuple of those side by side."""

    icons: IconSet
    drawers: Mapping[type, Drawer]

    def draw(self, picture: object, width: int, height: int) -> Image.Image:
        """An RGBA image that fits in the size."""
        if own := self.drawers.get(type(picture)):
            return own(picture, width, height)
        match picture:
            case str():
                return self._icon(picture, min(width, height))
            case Photo(data):
                try:
                    return self.draw(Live(decode(data)), width, height)
                except BadInput:
                    return self._icon("question", min(width, height))
            case Live(frame):
                step = max(min(frame.shape[1] // (2 * width), frame.shape[0] // (2 * height)), 1)
                image = Image.fromarray(frame[::step, ::step, ::-1])
                return ImageOps.contain(image, (width, height), Image.Resampling.BILINEAR).convert("RGBA")
            case Plan():
                return draw_plan(picture, self.icons, width, height)
            case Drawn(draw, details):
                return draw(width, height, *details)
            case tuple():
                return _side_by_side([self.draw(one, max(width // len(picture) - 2, 1), height) for one in picture])
        raise TypeError(f"no picture for {picture!r}")

    def _icon(self, name: str, size: int) -> Image.Image:
        try:
            return self.icons.draw(name, size)
        except KeyError:
            if not name.startswith(("shape:", "ink:shape:")):
                raise
            return self.icons.draw(
                name.rpartition(":")[0], size
            )  # A record may give a seat a colour that we have no paint for.


def rounded(width: int, height: int, radius: float, colour: Colour, rim: float = 0, lip: float = 0) -> Image.Image:
    """`lip` is the height of a darker lower edge."""
    mask = Image.new("L", (width * _SMOOTH, height * _SMOOTH))
    box = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, radius * _SMOOTH, None if rim else 255, 255, round(rim * _SMOOTH) or 1)
    mask = mask.reduce(_SMOOTH)
    image = Image.new("RGBA", (width, height), darker(colour, 0.2) if lip else colour)
    if lip:
        image.paste(colour, (0, -round(lip)), mask)
        image.paste(colour, (0, 0, width, height // 2))
    image.putalpha(mask)
    return image


def window_on(width: int, height: int, backdrop: Callable[[int, int], Image.Image]) -> Image.Image:
    """A backdrop with rounded corners."""
    image = backdrop(width, height)
    image.putalpha(rounded(width, height, height * 0.06, (0, 0, 0)).getchannel("A"))
    return image


def _side_by_side(parts: list[Image.Image]) -> Image.Image:
    image = Image.new("RGBA", (sum(part.width + 2 for part in parts) - 2, max(part.height for part in parts)))
    left = 0
    for part in parts:
        image.paste(part, (left, (image.height - part.height) // 2))
        left += part.width + 2
    return image
