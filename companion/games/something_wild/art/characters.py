"""The demo sets' characters, nine to a theme. Each is layers of (colour, outline), and the place of its face."""

from typing import NamedTuple

from companion.art.palette import (
    BLACK,
    BLUE,
    BROWN,
    BUTTER,
    CREAM,
    GREEN,
    GREY,
    INK,
    MIST,
    ORANGE,
    PINK,
    PURPLE,
    RED,
    SLATE,
    TAN,
    WHITE,
    YELLOW,
    Rgb,
)
from companion.art.pen import Pen

_SKY, _LIME = (170, 220, 250), (160, 216, 96)


class Character(NamedTuple):
    """One of a demo set's nine characters, as layers to draw."""

    face: tuple[float, float, float]  # x, y and scale.
    layers: tuple[tuple[Rgb, str], ...]  # `=` before an outline mirrors it, and `~` makes it a line.


def _drawn(face: tuple[float, float, float], *layers: tuple[Rgb, str]) -> Character:
    return Character(face, layers)


THEMES: dict[str, dict[str, Character]] = {
    "forest": {
        "fox": _drawn((0, 4, 1.2), (ORANGE, "=M 0 -22 L 14 -24 38 -44 40 -10 47 10 0 40 Z"),
                      (BLACK, "=M 23 -23 L 34 -33 35 -15 Z"), (WHITE, "=M 47 10 Q 14 -8 0 18 L 0 40 Z")),
        "toadstool": _drawn((0, 20, 0.85), (CREAM, "M -16 -4 L 16 -4 22 38 Q 0 48 -22 38 Z"),
                            (RED, "M -46 0 C -44 -58 44 -58 46 0 Q 0 10 -46 0"),
                            (WHITE, "O -24 -14 7 O 2 -28 8 O 26 -12 6 O 0 -7 4")),
        "bear": _drawn((0, 2, 1.3), (BROWN, "=O 29 -28 14 E 0 4 41 37"), (TAN, "=O 30 -29 7 E 0 18 17 14"),
                       (BLACK, "E 0 9 6 4")),
        "snail": _drawn((29, -6, 0.65), (BUTTER, "M -46 38 Q -30 22 14 22 L 14 -8 A 29 -8 15 180 360 Q 48 38 24 38 Z"),
                        (BUTTER, "~M 23 -20 L 18 -36 M 35 -20 L 40 -36"), (PURPLE, "O -14 2 29"),
                        (WHITE, "~M -14 2 C -4 -4 -2 14 -14 14 C -34 12 -30 -16 -12 -16 Q 4 -14 6 0")),
        "frog": _drawn((0, -14, 1.5), (GREEN, "=E 31 27 14 15 E 0 18 27 24"), (BUTTER, "E 0 24 16 16"),
                       (_LIME, "=E 0 -6 39 22 O 17 -21 15 E 27 41 14 5")),
        "hedgehog": _drawn((0, 8, 1), (BROWN, "S 0 0 48 0.72 15"), (TAN, "=O 19 -12 7 E 0 10 26 23 E 14 40 9 5")),
        "ladybird": _drawn((0, -25, 0.8), (BLACK, "=~M 8 -36 L 16 -45 M 30 0 L 45 -6 M 30 16 L 46 18 M 24 30 L 36 42"),
                           (GREY, "E 0 -20 22 19"), (RED, "M -35 0 Q 0 -16 35 0 C 42 58 -42 58 -35 0"),
                           (BLACK, "=O 18 6 6 O 15 26 7 R 0 -8 1.5 43 0")),
        "acorn": _drawn((0, 12, 1.1), (TAN, "M -31 -10 L 31 -10 Q 34 32 0 46 Q -34 32 -31 -10"),
                        (BROWN, "M -39 -6 C -40 -44 40 -44 39 -6 Z R -3 -46 4 -30 2"),
                        (GREEN, "M 6 -38 Q 22 -54 40 -42 Q 24 -28 6 -38")),
        "fir": _drawn((0, 8, 0.9), (BROWN, "R -7 30 7 47 2"),
                      (GREEN, "=M 0 -47 L 22 -20 13 -20 34 6 23 6 44 33 0 33 Z"),
                      (WHITE, "M 0 -47 L 12 -32 0 -27 -12 -32")),
    },
    "sea": {
        "fish": _drawn((19, -2, 0.8), (YELLOW, "M -20 0 L -46 -24 -40 0 -46 24 Z M -10 -22 L -4 -40 20 -24 Z"),
                       (ORANGE, "E 8 0 38 28"), (WHITE, "M -6 -26 Q -16 0 -6 26 L -14 23 Q -24 0 -14 -23 Z")),
        "crab": _drawn((0, 9, 1.1), (RED, "=~M 24 0 L 33 -16 M 28 16 L 45 20 M 24 24 L 38 36 M 14 30 L 22 42"),
                       (RED, "=E 0 13 32 22 M 33 -28 A 33 -28 14 -60 240 Z"), (PINK, "=O 21 17 4")),
        "octopus": _drawn((0, -12, 1.2), (PURPLE, "=~M 22 6 Q 44 24 45 4 M 15 10 Q 24 44 39 32 M 5 10 Q 4 46 16 43"),
                          (PURPLE, "E 0 -14 31 30"), (PINK, "O -12 -33 4 O 0 -37 3 O 13 -31 5")),
        "whale": _drawn((-16, 7, 0.9), (_SKY, "~M -16 -20 Q -16 -46 -30 -36 M -16 -20 Q -14 -46 -2 -36"),
                        (BLUE, "M -46 14 C -46 -30 14 -26 20 8 Q 32 8 31 -8 L 20 -22 34 -18 47 -24 42 -6"
                               "C 42 50 -46 50 -46 14"),
                        (WHITE, "M -42 25 Q -10 30 18 30 Q -24 48 -42 25")),
        "shell": _drawn((0, 9, 1), (PURPLE, "R -17 26 17 42 5"),
                        (PINK, "=O 0 -24 16 O 20 -17 15 O 32 2 14 M 0 -20 L 42 11 10 34 0 34 Z"),
                        (WHITE, "=~M 0 -30 L 0 -14 M 22 -20 L 15 -8")),
        "jellyfish": _drawn((0, -17, 1.1), (PURPLE, "=~M 8 0 C 18 16 -2 28 9 44 M 25 0 C 36 14 18 24 30 38"),
                            (_SKY, "M -38 2 C -42 -58 42 -58 38 2 Q 28 10 19 2 Q 10 10 0 2 Q -10 10 -19 2"
                                   "Q -28 10 -38 2")),
        "turtle": _drawn((0, -31, 0.65), (_LIME, "=E 0 -29 17 17 E 32 -6 15 8 E 24 35 10 9"), (GREEN, "E 0 13 29 30"),
                         (BUTTER, "=~S 0 13 12 0.866 6 M 11 7 L 22 0 M 11 19 L 22 26 M 0 25 L 0 38")),
        "boat": _drawn((0, 26, 0.8), (BROWN, "R -2 -46 2 16 1"), (WHITE, "M 5 -42 Q 34 -22 38 6 L 5 6 Z"),
                       (YELLOW, "M -5 -32 L -5 6 -34 6 Z"),
                       (RED, "M -46 13 L 46 13 Q 40 44 24 44 L -24 44 Q -40 44 -46 13")),
        "penguin": _drawn((0, -20, 0.85), (ORANGE, "=E 14 42 12 5"), (SLATE, "=E 0 -2 30 43 M 24 -12 L 45 18 26 16 Z"),
                          (WHITE, "=O 9 -19 13 E 0 13 21 26"), (ORANGE, "M -6 -14 L 6 -14 0 -4 Z")),
    },
    "space": {
        "rocket": _drawn((0, -6, 0.6), (ORANGE, "M -11 28 L 0 49 11 28 Z"), (RED, "=M 16 2 Q 36 14 34 38 L 14 26 Z"),
                         (WHITE, "=M 0 -48 Q 32 -20 16 29 L 0 29 Z"), (RED, "=M 0 -48 Q 10 -39 15 -27 L 0 -27 Z"),
                         (_SKY, "O 0 -5 15")),
        "planet": _drawn((0, -10, 1), (ORANGE, "O 0 0 32"),
                         (BUTTER, "~M -31 -2 C -66 22 -10 30 22 14 C 50 0 54 -18 30 -14")),
        "astronaut": _drawn((0, -16, 0.85), (MIST, "=R 0 6 20 34 4 R 4 28 18 47 5 R 18 9 39 21 6"),
                            (WHITE, "O 0 -17 30"),
                            (_SKY, "R -22 -32 22 -1 14"), (RED, "R -9 18 9 27 2")),
        "alien": _drawn((0, 4, 1.4), (_LIME, "=~M 12 -18 L 24 -37"), (PINK, "=O 25 -39 7"),
                        (_LIME, "M 0 -24 C 66 -24 34 42 0 42 C -34 42 -66 -24 0 -24")),
        "saucer": _drawn((0, -16, 0.8), (BUTTER, "M -12 16 L 12 16 26 45 -26 45 Z"), (_SKY, "O 0 -12 24"),
                         (PURPLE, "E 0 9 47 14"), (YELLOW, "=O 0 13 4 O 17 12 4 O 33 8 4")),
        "robot": _drawn((0, -3, 1.2), (RED, "=O 0 -41 6 R 30 -12 43 10 4 R 0 -38 2 -24 0"), (SLATE, "R -22 24 22 45 4"),
                        (GREY, "R -33 -27 33 26 8"), (_SKY, "R -26 -18 26 17 6"), (YELLOW, "=O 0 36 3 O 12 36 3")),
        "moon": _drawn((-19, 4, 0.75), (BUTTER, "M 14 -43 C -62 -44 -62 56 16 42 Q 30 38 38 26 C -6 34 -10 -18 14 -43"),
                       (WHITE, "S 28 -10 14 0.45 5")),
        "comet": _drawn((-16, 15, 0.95), (RED, "M -32 -4 L 14 -44 10 -26 46 -44 28 -10 45 -14 4 34 Z"),
                        (ORANGE, "M -26 0 L 28 -27 2 28 Z"), (_SKY, "O -16 16 27")),
        "sun": _drawn((0, -1, 1.15), (RED, "S 0 0 49 0.56 8"), (YELLOW, "O 0 0 30"), (ORANGE, "=O 20 8 4.5")),
    },
}  # fmt: skip


def character(pen: Pen, who: Character) -> None:
    def body(one: Pen) -> None:
        for colour, path in who.layers:
            side = one.both if "=" in path else one
            if "~" in path:
                side.line(path, colour, 6)
            else:
                side.fill(path, colour)

    pen.outlined(body, INK, 2.6)
    face = pen.at(*who.face)
    face.both.fill("O 11 -3 6.5", WHITE)
    face.both.fill("O 10.5 -2.5 4", INK)
    face.line("M -7 10 Q 0 17 7 10", INK, 2.8)
