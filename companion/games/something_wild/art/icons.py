"""The icons of Something Wild: its toy figures and its emblem."""

from dataclasses import replace
from functools import partial

from companion.art.icons import IconSet
from companion.art.lines import line_icon
from companion.art.palette import BUTTER, CREAM, INK, MIST, PALETTE, PANEL, WHITE, YELLOW, darker
from companion.art.pen import Pen
from companion.art.props import PROPS
from companion.art.signs import figures, shape

# Colour, body and dark details: a robot, a dinosaur, a duck, a teddy, a ghost and a chess-like king.
_TOYS = (
    (BUTTER, "R -24 -30 24 4 7 R -18 7 18 30 4 R -17 28 -4 42 2 R 4 28 17 42 2 R -33 8 -22 27 5 R 22 8 33 27 5"
     "R -2 -42 2 -28 0 O 0 -42 6", "O -11 -16 5.5 O 11 -16 5.5 R -9 -6 9 -2 2"),
    ((168, 234, 196), "R -2 -44 44 -14 13 M -2 -28 Q -4 8 -46 2 Q -36 30 -14 32 L -14 42 20 42 Q 30 10 22 -16 Z"
     "R 18 0 38 9 4 M -1 -34 L -14 -28 -3 -20 -17 -12 -7 -6 -19 4 0 6 Z", "O 16 -33 5 R 26 -25 44 -21 2"),
    ((255, 202, 150), "O 12 -22 21 M 28 -28 L 47 -20 28 -11 Z M -45 -6 Q -26 8 -4 0 L 26 -4 C 48 20 34 42 10 42"
     "L -14 42 Q -44 36 -45 -6", "O 17 -26 5 M -20 16 Q -4 36 14 16 Q -4 26 -20 16"),
    ((255, 190, 214), "O -20 -37 10 O 20 -37 10 E 0 -20 25 22 E 0 18 21 22 E -26 9 12 8 E 26 9 12 8 O -18 33 11"
     "O 18 33 11", "O -10 -24 4.4 O 10 -24 4.4 E 0 -13 5.5 4"),
    ((186, 220, 255), "M -32 42 L -32 -12 A 0 -12 32 180 360 L 32 42 16 32 0 42 -16 32 Z E -36 6 10 7 E 36 6 10 7",
     "E -12 -14 5.5 7 E 12 -14 5.5 7 E 0 6 6 5"),
    ((216, 194, 255), "M -20 -24 L -24 -47 -11 -37 0 -48 11 -37 24 -47 20 -24 Z O 0 -13 21"
     "M -11 4 L 11 4 28 42 -28 42 Z",
     "O -8 -13 4.4 O 8 -13 4.4 R -20 -27 20 -24 0 O 0 18 3.5 O 0 30 3.5"),
)  # fmt: skip


def toy(pen: Pen, index: int) -> None:
    colour, body, details = _TOYS[index]
    pen = pen.at(scale=0.95)
    pen.outlined(lambda pen: pen.fill(f"{body} R -32 41 32 49 4", colour), darker(colour, 0.7), 2.2)
    pen.fill("R -32 41 32 49 4", darker(colour, 0.25))
    pen.fill(details, INK)


def _fan_card(pen: Pen, number: int, colour: str) -> None:
    pen.fill("R -21 -32 21 32 6", PALETTE[colour])
    figures(pen.at(-6, -13, 0.26), str(number), INK)
    shape(pen.at(-6, 16, 0.2), colour, INK)


def emblem(pen: Pen) -> None:
    for place, colour in enumerate(("green", "yellow", "red")):
        card = pen.at(0, 62, 1, 19 * (place - 1)).at(0, -64, 0.96)
        card.outlined(partial(_fan_card, number=place + 1, colour=colour), INK, 2)
    pen.fill("S -34 -41 7 0.36 4 S 36 42 6 0.36 4", MIST)


def level(pen: Pen, name: str) -> None:
    """A row of cards, as that helper level shows it."""
    pen.fill("R -50 -40 50 40 8", CREAM)
    for place, (number, colour) in enumerate(((4, "red"), (7, "green"), (4, "blue"), (4, "yellow"))):
        lit = name == "show" and number == 4
        card = pen.at(place * 23.4 - 35, 10 if lit else 18, 0.48)
        if lit:
            card.fill("R -24 -35 24 35 8", INK)
        _fan_card(card, number, colour)
    if name == "show":
        PROPS["prop:right"](pen.at(0, -22, 0.28))
    else:
        pen.fill("O 0 -19 16", YELLOW if name == "hint" else MIST)
        line_icon(replace(pen.at(0, -19, 0.24), stencil=True), "bulb" if name == "hint" else "eye-shut")


def card_back(pen: Pen) -> None:
    pen.fill("R -36 -49 36 49 9", WHITE)
    pen.fill("R -32 -45 32 45 6", PANEL)
    pen.fill("S 0 0 24 0.4 8", YELLOW)


ICONS = IconSet(
    {
        **{f"figure:{index}": partial(toy, index=index) for index in range(len(_TOYS))},
        "game:something-wild": emblem,
        "card:back": card_back,
    },
    {"help": level},
)
