"""Square icons by name, and those that all games share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from PIL import Image

from companion.art import pieces
from companion.art.animals import avatar
from companion.art.lines import LINE_ICONS, line_icon
from companion.art.palette import MIST, PALETTE, is_dark
from companion.art.pen import Drawing, Pen, picture
from companion.art.props import PROP_FAMILIES, PROPS
from companion.art.signs import SHAPES, shape


def _shape(pen: Pen, seat: str, colour: str) -> None:
    if is_dark(PALETTE[colour]):
        shape(pen, seat, MIST)
        pen = pen.at(scale=0.82)
    shape(pen, seat, PALETTE[colour])


_DRAWINGS: dict[str, Drawing] = {
    **{f"shape:{seat}": partial(_shape, seat=seat, colour=seat) for seat in SHAPES},
    **{f"shape:{seat}:{colour}": partial(_shape, seat=seat, colour=colour) for seat in SHAPES for colour in PALETTE},
    **{f"avatar:{seat}": partial(avatar, seat=seat) for seat in SHAPES},
    **{f"die:{pips or 'blank'}": partial(pieces.die, pips=pips) for pips in range(7)},
    "trophy": pieces.trophy,
    **PROPS,
    **{name: partial(line_icon, name=name) for name in LINE_ICONS},
}


@dataclass(frozen=True)
class IconSet:
    """Named drawings. A family draws any name that begins with its own and a colon."""

    drawings: Mapping[str, Drawing]
    families: Mapping[str, Callable[[Pen, str], None]] = field(default_factory=dict)

    def __or__(self, other: "IconSet") -> "IconSet":
        return IconSet({**self.drawings, **other.drawings}, {**self.families, **other.families})

    def draw(self, name: str, size: int) -> Image.Image:
        """With `ink:` before the name, in dark ink alone. Raises KeyError for a name that it does not have."""
        plain = name.removeprefix("ink:")
        family, colon, member = plain.partition(":")
        if colon and family in self.families:
            return picture(lambda pen: self.families[family](pen, member), size, size, stencil=plain != name)
        return picture(self.drawings[plain], size, size, stencil=plain != name)


ICONS = IconSet(_DRAWINGS, PROP_FAMILIES)
