"""The pieces that any game may have: a die and a trophy."""

from companion.art.palette import INK, WHITE, YELLOW, darker
from companion.art.pen import Pen

_CORNERS = ((-23, 23), (23, -23), (-23, -23), (23, 23), (-23, 0), (23, 0))


def die(pen: Pen, pips: int) -> None:
    pen.fill("R -48 -48 48 48 20", WHITE)
    for x, y in (*_CORNERS[: pips - pips % 2], *[(0, 0)] * (pips % 2)):
        pen.fill(f"O {x} {y} 9", INK)


def trophy(pen: Pen) -> None:
    shade = darker(YELLOW, 0.18)
    pen.both.line("M 26 -32 L 41 -32 Q 43 -4 18 0", shade, 7)
    pen.fill("R -6 8 6 34 0", shade)
    pen.fill("M -28 -42 L 28 -42 C 30 32 -30 32 -28 -42 R -23 32 23 44 4", YELLOW, 1.5)
    pen.fill("S 0 -17 15 0.48 5", darker(YELLOW, 0.75), 1)
