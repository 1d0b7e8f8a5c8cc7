"""The eleven things that a magician may have. The same drawings make the questions and dress the portraits."""

from collections.abc import Callable

from companion.art.palette import (
    BLACK,
    CREAM,
    GREY,
    INK,
    MIST,
    PALETTE,
    PINK,
    SLATE,
    TAN,
    WHITE,
    YELLOW,
    Rgb,
    darker,
    is_dark,
    paler,
)
from companion.art.pen import Pen
from companion.art.signs import figures

SKIN = (244, 203, 166)


def _trim(colour: Rgb) -> Rgb:
    return paler(colour, 0.35) if is_dark(colour) else darker(colour)


def hat(pen: Pen, colour: Rgb) -> None:
    pen.fill("M -27 30 Q -17 -8 0 -38 Q 10 -48 27 -34 Q 14 -34 13 -24 Q 17 4 27 30 Z", colour, 1)
    pen.fill("M -23 15 Q 0 21 23 15 L 28 30 -28 30 Z", _trim(colour))
    pen.fill("E 0 34 45 9", colour)


def glasses(pen: Pen, colour: Rgb) -> None:
    pen.both.fill("O 23 0 18", (222, 240, 252))
    pen.both.line("O 23 0 18 M 0 -5 L 5 -3 M 41 -4 L 44 -7", colour, 6.5)


def hair(pen: Pen, colour: Rgb) -> None:
    pen.fill("M 0 -44 C 50 -44 34 10 45 32 Q 34 46 16 36 L -16 36 Q -34 46 -45 32 C -34 10 -50 -44 0 -44", colour)
    pen.both.line("M 31 8 Q 31 22 35 31", paler(colour, 0.25), 3)
    pen.fill("E 0 10 24 28", SKIN)
    pen.fill("M -28 6 Q -2 0 8 -16 Q 14 0 28 5 L 26 -24 -26 -24 Z", colour)
    pen.both.fill("O 10 12 3", INK)
    pen.line("M -7 24 Q 0 30 7 24", INK, 3)


def wand(pen: Pen, colour: Rgb) -> None:
    pen.line("M -36 38 L 17 -17", colour, 13)
    pen.line("M 8 -8 L 17 -17", WHITE, 8)
    pen.line("M 14 -33 L 12 -42 M 29 -29 L 37 -37 M 33 -14 L 42 -12", (240, 160, 30), 7)


def cape(pen: Pen, colour: Rgb) -> None:
    # On its own a cape looks like a dress, so it flies from someone's shoulders.
    pen.fill("M -28 -20 Q 6 -24 22 -12 Q 34 -4 45 -8 Q 46 10 36 14 Q 36 30 20 28 Q 14 44 -6 36 L -24 10 Z", colour)
    pen.line("M -6 -10 Q 14 6 33 12 M -8 0 Q 4 16 18 25", _trim(colour), 3)
    pen.line("M -29 20 L -31 42 M -18 20 L -16 42 M -32 -9 L -41 10", GREY, 8)
    pen.fill("R -35 -16 -12 24 8", GREY)
    pen.fill("O -24 -31 14", SKIN)
    pen.fill("O -30 -32 2 O -20 -32 2", INK)
    pen.line("M -35 -16 Q -24 -10 -10 -17", colour, 7)
    pen.fill("O -25 -13 4", YELLOW)


def star(pen: Pen, colour: Rgb) -> None:
    pen.fill("S 0 4 42 0.48 5", darker(colour, 0.4), 5)
    pen.fill("S 0 4 39 0.48 5", colour, 3)


def potion(pen: Pen, colour: Rgb) -> None:
    pen.fill("R -8 -46 8 -30 3", TAN)
    glass = "O 0 15 28 R -8 -30 8 0 0 R -12 -32 12 -28 2"
    pen.fill(glass, (70, 66, 98), 4)
    pen.fill(glass, (226, 242, 250))
    pen.fill("A 0 15 28 -18 198 Q -12 0 0 6 Q 12 12 26 6", colour)
    pen.fill("O -9 22 5 O 9 29 3.5", paler(colour, 0.7))
    pen.fill("O 2 -7 4", colour)


def socks(pen: Pen, colour: Rgb) -> None:
    def sock(one: Pen) -> None:
        one.line("M 0 -26 L 0 14 -15 26", colour, 24)
        one.fill("R -12 -40 12 -24 2", colour)
        one.fill("R -12 -33 12 -25 0 R -12 -17 12 -9 0 R -12 -1 12 7 0", WHITE if colour != WHITE else SLATE)

    pen.at(-15, -3).outlined(sock, darker(colour, 0.65), 2)
    pen.at(28, 4).outlined(sock, darker(colour, 0.65), 2)


def book(pen: Pen, colour: Rgb) -> None:
    pen.fill("R -46 -24 46 35 5", colour)
    pen.both.fill("M 0 -24 Q 18 -38 38 -32 L 38 23 Q 18 18 0 29 Z", WHITE)
    pen.both.line("M 0 -24 Q 18 -38 38 -32 L 38 23 M 0 -24 L 0 29", darker(colour, 0.6), 3)
    pen.both.line("M 10 -15 Q 19 -20 29 -19 M 10 -2 Q 19 -7 29 -6 M 10 11 Q 19 6 29 7", SLATE, 3.5)


def cat(pen: Pen, colour: Rgb) -> None:
    body = pen.at(-7)
    body.line("M 14 39 C 48 42 30 14 44 6", colour, 9)
    body.fill("M -14 0 Q -32 30 -20 44 L 20 44 Q 32 30 14 0 Z E 0 -14 28 22", colour)
    body.both.fill("M 5 -32 L 24 -44 25 -18 Z", colour, 2)
    body.both.fill("O 12 -15 6.5", YELLOW if is_dark(colour) else WHITE)
    body.both.fill("E 12 -15 2.2 5", INK)
    body.fill("M -3 -6 L 3 -6 0 -2 Z", PINK, 1)


def shoes(pen: Pen, colour: Rgb) -> None:
    def shoe(one: Pen) -> None:
        one.fill("M -34 -16 Q -22 -8 -8 -19 Q 2 -6 20 -4 Q 36 -2 36 12 L -35 12 Z", colour, 1)
        one.line("M -34 14 L 35 14", MIST, 6)
        one.line("M -3 -9 L -7 -3 M 7 -4 L 4 1", WHITE, 3.5)

    pen.at(-7, -20).outlined(shoe, darker(colour, 0.65), 2)
    pen.at(7, 23).outlined(shoe, darker(colour, 0.65), 2)


# A thing whose colour is not given gets one that lies between the colours that a question can name.
THINGS: dict[str, tuple[Callable[[Pen, Rgb], None], Rgb]] = {
    "hat": (hat, SLATE),
    "glasses": (glasses, BLACK),
    "hair": (hair, (88, 48, 30)),
    "wand": (wand, BLACK),
    "cape": (cape, (172, 48, 108)),
    "star": (star, YELLOW),
    "potion": (potion, (30, 196, 176)),
    "socks": (socks, (232, 84, 120)),
    "book": (book, (32, 122, 140)),
    "cat": (cat, BLACK),
    "shoes": (shoes, (104, 56, 36)),
}


def colour_of(attribute: str, value: str) -> Rgb:
    return PALETTE.get(value.lower(), THINGS[attribute][1])


def rim(colour: Rgb) -> Rgb:
    return SLATE if colour == WHITE else CREAM


def thing(pen: Pen, about: str) -> None:
    """`hat` or `hat:blue`, with a pale rim that shows it on any ground. Anything else is a question mark."""
    attribute, _, value = about.lower().partition(":")
    if attribute in THINGS:
        colour = colour_of(attribute, value)
        pen.at(scale=0.96).outlined(lambda one: THINGS[attribute][0](one, colour), rim(colour), 3.5)
    else:
        pen.fill("O 0 0 45", PALETTE.get(value, CREAM))
        figures(pen.at(scale=0.56), "?", WHITE if value == "black" else INK)
