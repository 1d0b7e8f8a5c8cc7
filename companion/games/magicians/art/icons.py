"""The magician game's icons: its stones, its token, its questions and its emblem."""

from dataclasses import replace
from functools import partial

from companion.art.icons import IconSet
from companion.art.lines import LINE_ICONS, line_icon
from companion.art.palette import (
    BLUE,
    CREAM,
    GREEN,
    INK,
    PALETTE,
    PANEL,
    PINK,
    PURPLE,
    RED,
    SLATE,
    WHITE,
    YELLOW,
    paler,
)
from companion.art.pen import Pen
from companion.art.props import PROPS
from companion.art.signs import figures, shape
from companion.games.magicians.art import scenery, things
from companion.games.magicians.rules.box import Stone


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


def emblem(pen: Pen) -> None:
    pen.fill("E -6 20 27 26", things.SKIN)
    things.hat(pen.at(-6, -19, 0.68), PURPLE)
    pen.fill("E -6 3 39 7", PURPLE)
    pen.fill("O -16 21 3.6 O 4 21 3.6", INK)
    pen.line("M -13 32 Q -6 39 1 32", INK, 3)
    figures(pen.at(35, -22, 0.36, 12), "?", YELLOW, 20)
    pen.fill("S -36 -26 10 0.36 4 S 37 28 8 0.36 4", CREAM)


def level(pen: Pen, name: str) -> None:
    """A little tray, as that helper level shows it."""
    pen.fill("R -50 -40 50 40 8", PANEL)
    for place, (x, colour) in enumerate(((-31, PURPLE), (0, RED), (31, BLUE))):
        pen.at(x, -17).fill("R -12 -16 12 16 3", CREAM)
        pen.at(x, -17).fill("O 0 6 7", things.SKIN)
        things.hat(pen.at(x, -24, 0.2), colour)
        marker = pen.at(x, 19)
        if place == 1 and name != "marks":
            marker.fill("O 0 0 2.5", SLATE)
        elif name in ("marks", "markers"):
            shape(marker.at(scale=0.26), "yellow", YELLOW)
        else:
            shape(marker.at(0, -7, 0.1 if place else 0.2), "yellow", YELLOW)
            marker.at(0, 10).write("25%" if place else "75%", WHITE, 13, 28)
    if name == "marks":
        pen.at(0, 19).line("M -10 -10 L 10 10 M 10 -10 L -10 10", RED, 4)
        PROPS["prop:pointer"](pen.at(10, 34, 0.32, -20))
    elif name == "advice":
        pen.line("R -47 -37 -15 37 5", GREEN, 2.5)
        pen.fill("O -12 -35 13", GREEN)
        line_icon(replace(pen.at(-12, -35, 0.2), stencil=True), "bulb")


ICONS = IconSet(
    {
        **{f"stone:{colour}": partial(stone, colour=colour) for colour in Stone},
        **{f"about:{attribute}": partial(things.thing, about=attribute) for attribute in things.THINGS},
        "token": token,
        "card:none": partial(scenery.no_card, sign="0"),
        "card:unknown": partial(scenery.no_card, sign="?"),
        "game:magicians": emblem,
    },
    {"about": things.thing, "character": scenery.character, "back": scenery.card_back, "level": level},
)
