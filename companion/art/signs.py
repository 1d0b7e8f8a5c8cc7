"""Digits and the shapes that go with the colours."""

from companion.art.pen import Paint, Pen

# 6 is curled and 9 is straight, so neither is the other upside down.
_GLYPHS = {
    "0": "M 0 -42 C 33 -42 33 42 0 42 C -33 42 -33 -42 0 -42",
    "1": "M -17 -26 L 6 -42 6 42",
    "2": "M -23 -23 C -20 -50 26 -48 23 -18 C 21 0 -8 20 -23 42 L 25 42",
    "3": "M -21 -31 C -8 -50 24 -43 21 -20 Q 19 -4 -3 -3 C 36 -3 30 43 -2 42 Q -17 42 -24 30",
    "4": "M 13 42 L 13 -42 -28 19 28 19",
    "5": "M 21 -42 L -16 -42 -20 -4 C 36 -26 36 44 -2 42 Q -16 42 -23 32",
    "6": "M 18 -38 C -10 -52 -25 -22 -24 17 O 0 17 24",
    "7": "M -24 -42 L 25 -42 -8 42",
    "8": "O 0 -23 19 E 0 19 24 23",
    "9": "O 0 -18 24 M 21 -6 L -7 42",
    "?": "M -21 -25 C -18 -50 24 -48 22 -22 C 21 -6 0 -6 0 13 O 0 41 1",
    "+": "M -22 0 L 22 0 M 0 -22 L 0 22",
}
SHAPES = {
    "yellow": "S 0 4 46 0.48 5",
    "green": "M 0 -39 L 43 37 -43 37 Z",
    "blue": "O 0 0 40",
    "red": "M 0 -45 L 43 0 0 45 -43 0 Z",
    "purple": "M 0 42 C -70 -6 -34 -64 0 -20 C 34 -64 70 -6 0 42",
    "orange": "R -35 -35 35 35 3",
}


def figures(pen: Pen, text: str, paint: Paint, weight: float = 17) -> None:
    """Digits, `?` and `+`, 100 high and 70 apart."""
    for place, glyph in enumerate(text):
        pen.at(70 * place - 35 * (len(text) - 1)).line(_GLYPHS[glyph], paint, weight)


def shape(pen: Pen, colour: str, paint: Paint) -> None:
    pen.fill(SHAPES[colour], paint, 4)
