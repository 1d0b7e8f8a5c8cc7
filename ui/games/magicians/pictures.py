"""Magicians, as the screen shows them."""

from dataclasses import dataclass

from PIL import Image

from companion.games.magicians.art.portraits import placeholder, portrait
from companion.games.magicians.box import Magician


@dataclass(frozen=True, slots=True)
class Portrait:
    """A magician, to be drawn from what they have."""

    magician: Magician
    index: int


def draw_portrait(picture: Portrait, width: int, height: int) -> Image.Image:
    height = max(min(height, width * 6 // 5), 1)
    magician, index = picture.magician, picture.index
    return portrait(magician, index, height) if magician.has else placeholder(index, height)
