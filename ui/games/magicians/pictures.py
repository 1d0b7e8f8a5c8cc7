"""Magicians, as the screen shows them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from PIL import Image

from companion.art.icons import ICONS
from companion.art.pen import picture as drawing
from companion.games.magicians.art.portraits import number_badge, placeholder, portrait
from companion.games.magicians.rules.box import Magician
from ui.toolkit.pictures import Photo, Pictures

_BROAD = 0.715  # Width over height. Two rows of such portraits fill the screen at 25 mm each.


@dataclass(frozen=True, slots=True)
class Portrait:
    """A magician's photo, or else a drawing of what they have. One who is known by a number shows it."""

    magician: Magician
    index: int
    photo: Photo | None = None
    broad: bool = False  # A slender photo is widened a little, which loses less than a crop would.


def portraits_in(magicians: Mapping[str, Magician], photo: Callable[[str], Photo | None]) -> dict[str, Portrait]:
    return {key: Portrait(one, index, photo(key)) for index, (key, one) in enumerate(magicians.items())}


def draw_portrait(picture: Portrait, width: int, height: int) -> Image.Image:
    magician, index = picture.magician, picture.index
    if picture.photo is None:
        height = max(min(height, width * 6 // 5), 1)
        return portrait(magician, index, height) if magician.has else placeholder(index, height)
    image = Pictures(ICONS, {}).draw(picture.photo, width, height)
    if picture.broad and image.width < (wanted := min(width, round(image.height * _BROAD))):
        image = image.resize((wanted, image.height), Image.Resampling.BICUBIC)
    if magician.number or not magician.name:
        side = max(min(min(image.size) // 3, 14 + min(image.size) // 8), 1)
        image.alpha_composite(drawing(partial(number_badge, number=index + 1), side, side))
    return image
