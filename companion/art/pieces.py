"""The pieces on the table: stones, die, token, toy figures, and the emblems of the games."""

from functools import partial

from companion.art.lines import LINE_ICONS
from companion.art.palette import BUTTER, CREAM, INK, MIST, PALETTE, PINK, PURPLE, WHITE, YELLOW, darker, paler
from companion.art.pen import Drawing, Pen
from companion.art.signs import figures, shape
from companion.games.magicians.art import things

_CORNERS = ((-23, 23), (23, -23), (-23, -23), (23, 23), (-23, 0), (23, 0))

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
TOY_COUNT = len(_TOYS)


def toy(pen: Pen, index: int) -> None:
    colour, body, details = _TOYS[index]
    pen.fill(body, colour)
    pen.fill("R -32 41 32 49 4", darker(colour, 0.25))
    pen.fill(details, INK)


def die(pen: Pen, pips: int) -> None:
    pen.fill("R -48 -48 48 48 20", WHITE)
    for x, y in (*_CORNERS[: pips - pips % 2], *[(0, 0)] * (pips % 2)):
        pen.fill(f"O {x} {y} 9", INK)


def _magnifier(pen: Pen) -> None:
    pen.line("O -5 -5 19", INK, 7)
    pen.line("M 10 10 L 23 23", INK, 9)
    pen.fill("S -5 -4.4 12.5 0.48 5", INK)


def token(pen: Pen) -> None:
    pen.fill("O 0 0 48", paler(PINK, 0.45))
    pen.fill("O 0 0 41", PINK)
    _magnifier(pen.at(scale=0.95))


def stone(pen: Pen, colour: str) -> None:
    pen.fill(
        "M 0 -46 C 34 -48 48 -32 48 0 C 48 34 34 47 0 46 C -34 47 -48 32 -48 2 C -48 -30 -32 -45 0 -46", PALETTE[colour]
    )
    if colour == "pink":
        _magnifier(pen.at(scale=1.1))
    elif colour == "blue":
        pen.at(-36, -36, 3).line(LINE_ICONS["swap"], INK, 2.7)
    else:
        figures(pen.at(scale=0.56), "??" if colour == "green" else "?", INK, 18)


def trophy(pen: Pen) -> None:
    shade = darker(YELLOW, 0.18)
    pen.both.line("M 26 -32 L 41 -32 Q 43 -4 18 0", shade, 7)
    pen.fill("R -6 8 6 34 0", shade)
    pen.fill("M -28 -42 L 28 -42 C 30 32 -30 32 -28 -42 R -23 32 23 44 4", YELLOW, 1.5)
    pen.fill("S 0 -17 15 0.48 5", darker(YELLOW, 0.75), 1)


def _magicians(pen: Pen) -> None:
    pen.fill("E -6 20 27 26", things.SKIN)
    things.hat(pen.at(-6, -19, 0.68), PURPLE)
    pen.fill("E -6 3 39 7", PURPLE)
    pen.fill("O -16 21 3.6 O 4 21 3.6", INK)
    pen.line("M -13 32 Q -6 39 1 32", INK, 3)
    figures(pen.at(35, -22, 0.36, 12), "?", YELLOW, 20)
    pen.fill("S -36 -26 10 0.36 4 S 37 28 8 0.36 4", CREAM)


def _fan_card(pen: Pen, number: int, colour: str) -> None:
    pen.fill("R -21 -32 21 32 6", PALETTE[colour])
    figures(pen.at(-6, -13, 0.26), str(number), INK)
    shape(pen.at(-6, 16, 0.2), colour, INK)


def _something_wild(pen: Pen) -> None:
    for place, colour in enumerate(("green", "yellow", "red")):
        card = pen.at(0, 62, 1, 19 * (place - 1)).at(0, -64, 0.96)
        card.outlined(partial(_fan_card, number=place + 1, colour=colour), INK, 2)
    pen.fill("S -34 -41 7 0.36 4 S 36 42 6 0.36 4", MIST)


EMBLEMS: dict[str, Drawing] = {"magicians": _magicians, "something-wild": _something_wild}
