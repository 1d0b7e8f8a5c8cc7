"""Every square icon, by name."""

from functools import partial

from PIL import Image

from companion.art import pieces
from companion.art.animals import avatar
from companion.art.lines import LINE_ICONS, line_icon
from companion.art.palette import MIST, PALETTE, is_dark
from companion.art.pen import Drawing, Pen, picture
from companion.art.signs import SHAPES, shape
from companion.games.magicians.art.things import THINGS, thing
from companion.games.magicians.box import Stone


def _shape(pen: Pen, seat: str, colour: str) -> None:
    if is_dark(PALETTE[colour]):
        shape(pen, seat, MIST)
        pen = pen.at(scale=0.82)
    shape(pen, seat, PALETTE[colour])


_DRAWINGS: dict[str, Drawing] = {
    **{f"shape:{seat}": partial(_shape, seat=seat, colour=seat) for seat in SHAPES},
    **{f"shape:{seat}:{colour}": partial(_shape, seat=seat, colour=colour) for seat in SHAPES for colour in PALETTE},
    **{f"avatar:{seat}": partial(avatar, seat=seat) for seat in SHAPES},
    **{f"stone:{colour}": partial(pieces.stone, colour=colour) for colour in Stone},
    **{f"die:{pips or 'blank'}": partial(pieces.die, pips=pips) for pips in range(7)},
    **{f"about:{attribute}": partial(thing, about=attribute) for attribute in THINGS},
    **{f"figure:{index}": partial(pieces.toy, index=index) for index in range(pieces.TOY_COUNT)},
    **{f"game:{game}": emblem for game, emblem in pieces.EMBLEMS.items()},
    "token": pieces.token,
    "trophy": pieces.trophy,
    **{name: partial(line_icon, name=name) for name in LINE_ICONS},
}
ICON_NAMES = tuple(_DRAWINGS)


def icon(name: str, size: int) -> Image.Image:
    """One of `ICON_NAMES`, or `about:` with any question. With `ink:` before it, in dark ink alone."""
    plain = name.removeprefix("ink:")
    drawing = partial(thing, about=plain.removeprefix("about:")) if plain.startswith("about:") else _DRAWINGS[plain]
    return picture(drawing, size, size, stencil=plain != name)
