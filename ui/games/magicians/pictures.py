"""Magicians, as the screen shows them."""

from dataclasses import dataclass
from functools import partial

from PIL import Image

from companion.art.icons import ICONS
from companion.art.pen import picture as drawing
from companion.games.magicians.art.portraits import number_badge, placeholder, portrait
from companion.games.magicians.box import Magician
from ui.toolkit.pictures import Photo, Pictures


@dataclass(frozen=True, slots=True)
class Portrait:
    """A magician, to be drawn from what they have, or their photo with their number on it."""

    magician: Magician
    index: int
    photo: Photo | None = None


def portrait_of(magician: Magician, index: int, photo: Photo | None) -> Portrait | Photo:
    return photo if photo and not magician.number else Portrait(magician, index, photo)


def draw_portrait(picture: Portrait, width: int, height: int) -> Image.Image:
    height = max(min(height, width * 6 // 5), 1)
    magician, index = picture.magician, picture.index
    if picture.photo is not None:
        image = Pictures(ICONS, {}).draw(picture.photo, width, height)
        side = max(min(image.size) // 3, 1)
        image.alpha_composite(drawing(partial(number_badge, number=index + 1), side, side))
        return image
    return portrait(magician, index, height) if magician.has else placeholder(index, height)
