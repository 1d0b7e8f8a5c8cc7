"""The seats' animals. They keep to fur colours, since bright colours and shapes belong to the cards."""

from companion.art.palette import BLACK, BROWN, BUTTER, CREAM, INK, MIST, PINK, TAN, WHITE, darker, paler
from companion.art.pen import Drawing, Pen


def lion(pen: Pen) -> None:
    for tuft in range(5):
        pen.at(turn=36 * tuft).fill("O 0 -33 13 O 0 33 13 O 0 0 34", (176, 104, 52))
    pen.both.fill("O 21 -22 8 E 0 2 29 28", (240, 200, 138))
    pen.both.fill("O 7 15 9", WHITE)
    pen.both.fill("O 12 -4 4.4 M 0 6 L 7 6 0 14 Z", INK)


def panda(pen: Pen) -> None:
    pen.both.fill("O 29 -26 15", BLACK)
    pen.fill("E 0 5 43 36", WHITE)
    pen.both.fill("M 9 -4 C 14 -16 34 -4 30 10 C 25 22 4 10 9 -4 E 0 18 7 5", BLACK)
    pen.both.fill("O 18 1 3.6", WHITE)
    pen.line("M -7 28 Q 0 33 7 28", BLACK, 3)


def elephant(pen: Pen) -> None:
    pen.both.fill("E 28 -9 19 27", (150, 154, 174))
    pen.both.fill("E 30 -8 11 18", (226, 190, 204))
    pen.fill("E 0 -10 25 27", (186, 190, 206))
    pen.line("M 0 6 L 0 26 Q 2 44 19 35", (186, 190, 206), 15)
    pen.both.fill("O 12 -11 4.4", INK)


def pig(pen: Pen) -> None:
    pen.both.fill("M 12 -28 Q 26 -42 40 -38 Q 44 -22 34 -10 Z", (236, 150, 160), 1)
    pen.fill("E 0 5 41 37", (252, 198, 198))
    pen.fill("E 0 16 18 13", (236, 140, 154))
    pen.both.fill("O 18 -5 4.6 E 6.5 16 3 4.6", INK)


def owl(pen: Pen) -> None:
    pen.both.fill("M 0 -28 Q 20 -30 36 -42 Q 42 -20 40 6 Q 38 43 0 43 Z", (146, 106, 84))
    pen.both.fill("O 18 -4 18", CREAM)
    pen.both.fill("O 17 -4 8.5", INK)
    pen.both.fill("O 15 -7 2.6", WHITE)
    pen.fill("M -6 10 L 6 10 0 22 Z", BUTTER, 1.5)
    pen.both.line("M 8 30 Q 14 35 20 28", TAN, 3.5)


def rabbit(pen: Pen) -> None:
    pen.both.fill("M 5 -2 C -2 -56 40 -62 24 0 Z E 0 18 33 27", (244, 236, 228))
    pen.both.line("M 15 -12 L 17 -32", paler(PINK, 0.2), 7)
    pen.both.fill("O 14 13 4.4", INK)
    pen.fill("E 0 23 5 3.6", darker(PINK, 0.12))
    pen.both.line("M 0 26 Q 2 35 9 31", darker(BROWN, 0.6), 2.6)


AVATARS: dict[str, Drawing] = {
    "yellow": lion,
    "green": panda,
    "blue": elephant,
    "red": pig,
    "purple": owl,
    "orange": rabbit,
}


def avatar(pen: Pen, seat: str) -> None:
    # The panda's ears need a pale rim on the dark panel; the others need a dark one on a seat's colour.
    pen.outlined(AVATARS[seat], MIST if AVATARS[seat] is panda else INK, 3)
