"""Cards and powers, as the screen shows them."""

from PIL import Image, ImageDraw, ImageFont

from companion.art.icons import ICONS
from companion.art.palette import darker
from companion.games.something_wild.art.effects import effect_picture
from companion.games.something_wild.cards import Card
from companion.games.something_wild.powers import Power
from ui.toolkit.fonts import font_file
from ui.toolkit.pictures import rounded
from ui.toolkit.theme import INK, paint


def draw_card(card: Card, width: int, height: int) -> Image.Image:
    width, height = _card_size(width, height)
    image = _blank(width, height, card.colour)
    font = ImageFont.truetype(font_file(bold=True), round(height * 0.52))
    ImageDraw.Draw(image).text((width / 2, height * 0.36), str(card.number), INK, font, "mm")
    _put(image, ICONS.draw(f"ink:shape:{card.colour}", max(round(height * 0.26), 1)), 0.78)
    return image


def draw_power(power: Power, width: int, height: int) -> Image.Image:
    width, height = _card_size(width, height)
    image = _blank(width, height, power.colour)
    _put(image, ICONS.draw(f"ink:shape:{power.colour}", max(round(height * 0.22), 1)), 0.17)
    _put(image, effect_picture(power.effect, round(width * 0.92), round(height * 0.64)), 0.63)
    return image


def _blank(width: int, height: int, colour: str) -> Image.Image:
    """With a darker edge, which parts it from a card beneath it and from a pale ground."""
    image = rounded(width, height, width * 0.15, paint(colour))
    image.alpha_composite(rounded(width, height, width * 0.15, darker(paint(colour), 0.4), 1 + width / 60))
    return image


def _card_size(width: int, height: int) -> tuple[int, int]:
    height = min(height, round(width * 1.42))
    return max(min(width, round(height * 0.8)), 4), max(height, 4)


def _put(image: Image.Image, part: Image.Image, down: float) -> None:
    image.alpha_composite(part, ((image.width - part.width) // 2, max(round(image.height * down - part.height / 2), 0)))
