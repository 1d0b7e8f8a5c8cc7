"""Magicians, drawn from what they have. Skin, robe and face say only who they are."""

from PIL import Image

from companion.art.palette import CREAM, INK, SLATE, WHITE, Rgb, darker, mix
from companion.art.pen import Pen, picture
from companion.art.signs import figures
from companion.games.magicians.art import things
from companion.games.magicians.rules.box import Magician

_PALE, _WARM, _OLIVE, _DEEP = (250, 208, 176), (226, 168, 120), (190, 132, 88), (150, 98, 64)
_SMILE, _GRIN = "M -5 0 Q 0 5 5 0", "M -5 -0.5 Q 0 7 5 -0.5 Z"
_SMIRK, _OH = "M -4 2 Q 2 4 6 -1", "E 0 1.5 1.6 1.8"

# Robe, skin, mouth, half the face's width, and the hair that shows beside the face.
_LOOKS = (
    ((126, 82, 212), _PALE, _SMILE, 19, "M 0 -34 L 19 -30 Q 27 -10 25 8 Q 18 12 10 6 Z"),
    ((218, 76, 76), _DEEP, _GRIN, 20, "O 0 -35 10 O 12 -33 10 O 20 -24 8 O 21 -15 6"),
    ((36, 150, 138), _PALE, _OH, 18, "M 0 -36 L 16 -32 21 -14 0 -14 Z O 23 -10 7 O 24 -1 5.5"),
    ((232, 144, 32), _OLIVE, _SMILE, 21, "M 0 -44 L 6 -36 14 -42 16 -33 24 -33 22 -14 0 -14 Z"),
    ((54, 108, 208), _WARM, _SMIRK, 19, "M 0 -37 Q 26 -36 24 -8 L 0 -8 Z"),
    ((222, 92, 164), _WARM, _GRIN, 18, "O 17 -34 9 M 0 -37 Q 24 -34 22 -10 L 0 -10 Z"),
    ((98, 146, 46), _DEEP, _SMIRK, 21, "O 19 -24 8 O 23 -15 6 O 21 -7 6 O 0 -26 12"),
    ((74, 80, 112), _PALE, _GRIN, 20, "M 0 -38 Q 28 -36 25 0 L 0 0 Z"),
)
_CARD = "R -50 -60 50 60 10"


def _legs(pen: Pen, skin: Rgb, worn: dict[str, Rgb]) -> None:
    legs = pen.both
    colour, width = (worn["socks"], 8) if "socks" in worn else (skin, 6)
    legs.line("M 8 32 L 8 52 12 53", darker(colour, 0.35), width + 1.8)
    legs.line("M 8 32 L 8 52 12 53", colour, width)
    if "socks" in worn:
        legs.fill("R 4 39 12 41.5 0 R 4 45.5 12 48 0", WHITE if colour != WHITE else SLATE)
    if "shoes" in worn:
        # The white sole tells a brown shoe from a bare brown foot.
        legs.fill("M 3 49.5 L 12 49.5 Q 22 49 22 57.5 L 3 57.5 Z", darker(worn["shoes"], 0.6), 1.4)
        legs.fill("M 3 49.5 L 12 49.5 Q 22 49 22 56 L 3 56 Z", worn["shoes"], 0.4)
        legs.line("M 4 56.4 L 21 56.4", WHITE, 2.2)


def _head(pen: Pen, index: int, worn: dict[str, Rgb]) -> None:
    _, skin, mouth, width, locks = _LOOKS[index % len(_LOOKS)]
    if "hair" in worn:
        pen.both.fill(locks, worn["hair"])
        if "hat" in worn:  # Short hair would hide under the brim.
            pen.both.fill(f"E {width} -16 6.5 12", worn["hair"])
    pen.fill(f"E 0 -15 {width} 19", darker(skin, 0.25), 0.7)
    pen.fill(f"E 0 -15 {width} 19", skin)
    if "hair" in worn:
        pen.fill(
            f"M {-width} -17 Q -6 -21 2 -27 Q 9 -20 {width} -17 C {width} -42 {-width} -42 {-width} -17", worn["hair"]
        )
    else:
        pen.both.fill(f"O {width} -13 3.8", skin)
        pen.line("M -11 -27 Q -8 -30.5 -3 -31", mix(skin, WHITE, 0.55), 2.2)
    pen.both.fill("E 12.5 -6.5 3.4 2.4", mix(skin, (240, 90, 90), 0.35))
    if "glasses" in worn:
        things.glasses(pen.at(0, -14, 0.4), worn["glasses"])
    pen.both.fill(f"E {9 if 'glasses' in worn else 7.5} -14 2.2 2.6", INK)
    pen.at(0, -4).line(mouth, (96, 40, 40), 1.9)
    if "hat" in worn:
        things.hat(pen.at(0, -39.5, 0.44), worn["hat"])
        pen.fill("E 0 -27.5 27 4.6", worn["hat"])


def magician_figure(pen: Pen, magician: Magician, index: int) -> None:
    """The whole magician, 100 wide and 120 high."""
    named = (attribute.lower().partition(":") for attribute in magician.has)
    worn = {name: things.colour_of(name, value) for name, _, value in named if name in things.THINGS}
    robe, skin, *_ = _LOOKS[index % len(_LOOKS)]
    if "cape" in worn:
        pen.both.fill("M 0 0 L 17 1 Q 34 18 38 41 Q 26 38 17 42 L 0 36 Z", worn["cape"])
        pen.both.fill("M 0 4 L 13 4 26 39 17 42 0 36 Z", darker(worn["cape"], 0.4))
    _legs(pen, skin, worn)
    pen.fill("M -10 3 L 10 3 19 33 Q 0 36 -19 33 Z", robe, 1.5)
    if "wand" in worn:
        things.wand(pen.at(36, -9, 0.42, -32), worn["wand"])
    for side, held in ((-1, "potion"), (1, "wand")):
        x, y = (32 * side, 9) if held in worn else (23 * side, 22)
        pen.line(f"M {11 * side} 8 L {x - 2 * side} {y - 1}", robe, 8)
        pen.fill(f"O {x} {y} 4.2", skin)
    if "potion" in worn:
        things.potion(pen.at(-36, -6, 0.33), worn["potion"])
    if "star" in worn:
        things.star(pen.at(0, 19, 0.28), worn["star"])
    _head(pen, index, worn)
    if "cat" in worn:
        pen.at(-33, 41, 0.35).outlined(lambda one: things.cat(one, worn["cat"]), things.rim(worn["cat"]), 3.5)
    if "book" in worn:
        pen.at(35, 45, 0.29).outlined(lambda one: things.book(one, worn["book"]), things.rim(worn["book"]), 3.5)


def number_badge(pen: Pen, number: int) -> None:
    pen.fill("O 0 0 50", INK)
    figures(pen.at(0, 0, 0.62), str(number), WHITE, 20)


def portrait(magician: Magician, index: int, height: int) -> Image.Image:
    """A 5:6 card. `index` is the magician's place in the box, from 0."""

    def draw(pen: Pen) -> None:
        pen.fill(_CARD, CREAM)
        magician_figure(pen.at(scale=0.97), magician, index)
        if magician.number or not magician.name:  # Players know them by that.
            number_badge(pen.at(-35, -45, 0.28), index + 1)

    return picture(draw, round(height * 5 / 6), height)


def silhouette(pen: Pen, index: int) -> None:
    pen.fill("O 0 -26 21 M -38 50 C -38 -26 38 -26 38 50 Z", _LOOKS[index % len(_LOOKS)][0], 2)
    figures(pen.at(0, 22, 0.42), str(abs(index + 1)), WHITE, 19)


def placeholder(index: int, height: int) -> Image.Image:
    """A 5:6 card for a magician that nothing is known of. It shows `index + 1`."""

    def draw(pen: Pen) -> None:
        pen.fill(_CARD, CREAM)
        silhouette(pen, index)

    return picture(draw, round(height * 5 / 6), height)
