"""Everything that a page can show as an image, drawn at the size that it is shown in."""

from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from companion.art.icons import icon
from companion.errors import BadInput
from companion.games.magicians.art.portraits import placeholder, portrait
from companion.games.magicians.box import Magician
from companion.games.something_wild.art.effects import effect_picture
from companion.games.something_wild.cards import Card
from companion.games.something_wild.powers import Power
from companion.vision.pictures import decode
from companion.vision.readings import Picture
from ui.toolkit.theme import INK, Colour, paint

_SMOOTH = 3  # Shapes are drawn this much larger and then shrunk, since Pillow leaves their edges jagged.


@dataclass(frozen=True, slots=True)
class Portrait:
    magician: Magician
    index: int


@dataclass(frozen=True, slots=True)
class Photo:
    """A taught picture, as it is stored."""

    data: bytes


@dataclass(frozen=True, slots=True, eq=False)
class Live:
    """A frame or a crop of one, which is not worth keeping a texture for."""

    picture: Picture


def draw(picture: object, width: int, height: int) -> Image.Image:
    """An RGBA image that fits in the size. Besides the kinds above: an icon's name, a card, a power, or several."""
    match picture:
        case Card():
            return _card(picture, *_card_size(width, height))
        case Power():
            return _power(picture, *_card_size(width, height))
        case str():
            return _icon(picture, min(width, height))
        case Portrait(magician, index):
            height = max(min(height, width * 6 // 5), 1)
            return portrait(magician, index, height) if magician.has else placeholder(index, height)
        case Photo(data):
            try:
                return draw(Live(decode(data)), width, height)
            except BadInput:
                return _icon("question", min(width, height))
        case Live(frame):
            step = max(min(frame.shape[1] // (2 * width), frame.shape[0] // (2 * height)), 1)
            image = Image.fromarray(frame[::step, ::step, ::-1])
            return ImageOps.contain(image, (width, height), Image.Resampling.BILINEAR).convert("RGBA")
        case tuple():
            return _side_by_side([draw(one, max(width // len(picture) - 2, 1), height) for one in picture])
    raise TypeError(f"no picture for {picture!r}")


def rounded(width: int, height: int, radius: float, colour: Colour, rim: float = 0) -> Image.Image:
    mask = Image.new("L", (width * _SMOOTH, height * _SMOOTH))
    box = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, radius * _SMOOTH, None if rim else 255, 255, round(rim * _SMOOTH) or 1)
    image = Image.new("RGBA", (width, height), colour)
    image.putalpha(mask.reduce(_SMOOTH))
    return image


@cache
def font_file(bold: bool) -> Path:
    """Kivy's own Roboto, found without loading Kivy."""
    spec = find_spec("kivy")
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent / "data" / "fonts" / ("Roboto-Bold.ttf" if bold else "Roboto-Regular.ttf")


def _icon(name: str, size: int) -> Image.Image:
    try:
        return icon(name, size)
    except KeyError:
        if not name.startswith(("shape:", "ink:shape:")):
            raise
        return icon(name.rpartition(":")[0], size)  # A record may give a seat a colour that we have no paint for.


def _card_size(width: int, height: int) -> tuple[int, int]:
    height = min(height, round(width * 1.42))
    return max(min(width, round(height * 0.8)), 4), max(height, 4)


def _card(card: Card, width: int, height: int) -> Image.Image:
    image = rounded(width, height, width * 0.16, paint(card.colour))
    font = ImageFont.truetype(font_file(bold=True), round(height * 0.52))
    ImageDraw.Draw(image).text((width / 2, height * 0.36), str(card.number), INK, font, "mm")
    _put(image, icon(f"ink:shape:{card.colour}", max(round(height * 0.26), 1)), 0.78)
    return image


def _power(power: Power, width: int, height: int) -> Image.Image:
    image = rounded(width, height, width * 0.14, paint(power.colour))
    _put(image, icon(f"ink:shape:{power.colour}", max(round(height * 0.22), 1)), 0.17)
    _put(image, effect_picture(power.effect, round(width * 0.92), round(height * 0.64)), 0.63)
    return image


def _put(image: Image.Image, part: Image.Image, down: float) -> None:
    image.alpha_composite(part, ((image.width - part.width) // 2, max(round(image.height * down - part.height / 2), 0)))


def _side_by_side(parts: list[Image.Image]) -> Image.Image:
    image = Image.new("RGBA", (sum(part.width + 2 for part in parts) - 2, max(part.height for part in parts)))
    left = 0
    for part in parts:
        image.paste(part, (left, (image.height - part.height) // 2))
        left += part.width + 2
    return image
