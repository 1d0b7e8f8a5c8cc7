"""Cards and powers, as the screen shows them."""

from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

from companion.art.icons import ICONS
from companion.art.palette import darker
from companion.games.something_wild.art.effects import effect_picture
from companion.games.something_wild.rules.cards import Card
from companion.games.something_wild.rules.powers import Power
from ui.toolkit.fonts import font_file
from ui.toolkit.pictures import Photo, Pictures, rounded
from ui.toolkit.theme import INK, paint

# In widths of a photo. They keep the number as large as a question's letters in the rows of up to four players.
_PHOTO_HEIGHT = 1.4
_STRIP = 0.48
_NUMBER_BESIDE, _NUMBER_BELOW = 0.73, 0.6
_LEAST = 6  # Pixels across, so that a frame leaves something.


@dataclass(frozen=True, slots=True)
class Photographed:
    """A card or a power, with the box's own photo of it."""

    face: Card | Power
    photo: Photo


def draw_card(card: Card, width: int, height: int) -> Image.Image:
    width, height = _card_size(width, height)
    image = _blank(width, height, card.colour, width * 0.15)
    _write(image, card.number, (width / 2, height * 0.36), height * 0.52)
    _put(image, _shape(card, height * 0.26), 0.78)
    return image


def draw_power(power: Power, width: int, height: int) -> Image.Image:
    width, height = _card_size(width, height)
    image = _blank(width, height, power.colour, width * 0.15)
    _put(image, _shape(power, height * 0.22), 0.17)
    _put(image, effect_picture(power.effect, round(width * 0.92), round(height * 0.64)), 0.63)
    return image


def photographed_size(width: float, height: float) -> tuple[float, float]:
    """How much of this room a photo takes, with its strip on the side that lets it be the larger."""
    beside, below = min(width / (1 + _STRIP), height / _PHOTO_HEIGHT), min(width, height / (_PHOTO_HEIGHT + _STRIP))
    if beside > below:
        return beside * (1 + _STRIP), beside * _PHOTO_HEIGHT
    return below, below * (_PHOTO_HEIGHT + _STRIP)


def draw_photographed(picture: Photographed, width: int, height: int) -> Image.Image:
    """The whole photo in a frame of its colour. A strip beside or below it says what it is, for reading from afar."""
    face, (wide, tall) = picture.face, photographed_size(width, height)
    beside = wide > tall
    unit = max(tall / _PHOTO_HEIGHT if beside else wide, _LEAST)
    alone = min(width, height / _PHOTO_HEIGHT)
    if isinstance(face, Power) and unit < 0.85 * alone:  # It has no number to make room for.
        image = _framed(picture, alone, 0, 0)
        side = round(alone * 0.42)
        image.alpha_composite(rounded(side, side, side * 0.36, paint(face.colour)))
        _put_at(image, _shape(face, side * 0.8), side / 2, side / 2)
        return image
    strip = unit * _STRIP
    if beside:
        image = _framed(picture, unit, strip, 0)
        across = image.width - strip * 0.55
        mark, shape = (across, image.height * 0.34), (across, image.height * 0.76)
    else:
        image = _framed(picture, unit, 0, strip)
        down = image.height - strip * 0.57
        mark, shape = (unit * 0.3, down), (unit * 0.73, down)
    _put_at(image, _shape(face, strip * 0.78), *shape)
    if isinstance(face, Card):
        _write(image, face.number, mark, unit * (_NUMBER_BESIDE if beside else _NUMBER_BELOW))
    else:
        _put_at(image, effect_picture(face.effect, round(strip), round(strip)), *mark)
    return image


def _framed(picture: Photographed, unit: float, right: float, bottom: float) -> Image.Image:
    """The photo, `unit` wide with its frame, and room at the right and at the bottom."""
    width, height, frame = int(unit), int(unit * _PHOTO_HEIGHT), max(round(unit * 0.05), 1)
    image = _blank(width + int(right), height + int(bottom), picture.face.colour, unit * 0.12)
    photo = Pictures(ICONS, {}).draw(picture.photo, width - 2 * frame, height - 2 * frame)
    photo.putalpha(rounded(*photo.size, unit * 0.07, INK).getchannel("A"))
    _put_at(image, photo, width / 2, height / 2)
    return image


def _shape(face: Card | Power, size: float) -> Image.Image:
    return ICONS.draw(f"ink:shape:{face.colour}", max(round(size), 1))


def _write(image: Image.Image, number: int, middle: tuple[float, float], size: float) -> None:
    font = ImageFont.truetype(font_file(bold=True), round(size))
    ImageDraw.Draw(image).text(middle, str(number), INK, font, "mm")


def _blank(width: int, height: int, colour: str, radius: float) -> Image.Image:
    """With a darker edge, which parts it from a card beneath it and from a pale ground."""
    image = rounded(width, height, radius, paint(colour))
    image.alpha_composite(rounded(width, height, radius, darker(paint(colour), 0.4), 1 + width / 60))
    return image


def _card_size(width: int, height: int) -> tuple[int, int]:
    height = min(height, round(width * 1.42))
    return max(min(width, round(height * 0.8)), 4), max(height, 4)


def _put(image: Image.Image, part: Image.Image, down: float) -> None:
    _put_at(image, part, image.width / 2, image.height * down)


def _put_at(image: Image.Image, part: Image.Image, x: float, y: float) -> None:
    image.alpha_composite(part, (max(round(x - part.width / 2), 0), max(round(y - part.height / 2), 0)))
