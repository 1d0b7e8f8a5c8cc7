"""What scenes are dressed with."""

from dataclasses import replace

from PIL import Image, ImageChops

from companion.art.lines import LINE_ICONS, line_icon
from companion.art.palette import BROWN, BUTTER, GREEN, INK, MIST, PALETTE, RED, WHITE, YELLOW, Rgb, darker
from companion.art.pen import Drawing, Pen, picture
from companion.art.signs import shape


def _stamp(pen: Pen, colour: Rgb, icon: str) -> None:
    pen.fill("O 0 0 49", WHITE)
    pen.fill("O 0 0 43", darker(colour, 0.2))
    pen.at(-33, -33, 2.75).line(LINE_ICONS[icon], WHITE, 4.2)


def _crown(pen: Pen) -> None:
    def draw(pen: Pen) -> None:
        pen.fill("M -33 28 L -41 -16 -19 3 0 -27 19 3 41 -16 33 28 Z O -41 -19 5 O 0 -30 6 O 41 -19 5", YELLOW, 1)
        pen.fill("R -35 19 35 32 4", darker(YELLOW, 0.18))

    pen.outlined(draw, darker(YELLOW, 0.7), 2.5)
    pen.fill("O 0 5 6", RED)


def _door(pen: Pen) -> None:
    pen.fill("M -34 48 L -34 -14 A 0 -14 34 180 360 L 34 48 Z", darker(BROWN))
    pen.fill("M -27 48 L -27 -14 A 0 -14 27 180 360 L 27 48 Z", BUTTER)
    pen.fill("M 27 48 L 27 -14 Q 26 -32 8 -33 L 8 43 Z", BROWN)
    pen.fill("O 13 10 2.6", YELLOW)


def _thought(pen: Pen) -> None:
    pen.fill("R -26 -46 44 42 20 O -35 22 7 O -44 36 4.5", WHITE)


def _speech(pen: Pen) -> None:
    pen.outlined(lambda pen: pen.fill("R -45 -44 45 28 18 M -30 24 L -36 45 -8 24 Z", WHITE), INK, 1.5)


def _podium(pen: Pen) -> None:
    pen.fill("R -48 -12 48 14 5", darker(YELLOW, 0.22))
    pen.fill("R -49 -16 49 -6 4", YELLOW)
    pen.fill("S 0 5 7 0.48 5", BUTTER)


def _pointer(pen: Pen) -> None:
    hand = "R -20 -46 -2 10 9 R -20 -8 36 34 13 M -18 12 L -32 -2 Q -44 -4 -42 8 L -16 42 26 44 32 26 Z"
    pen.outlined(lambda pen: pen.fill(hand, WHITE), INK, 3)
    pen.line("M -1 -8 L -1 4 M 11 -7 L 11 5 M 23 -5 L 23 6", INK, 2.5)


def _spark(pen: Pen, colour: str) -> None:
    pen.fill("S 0 0 46 0.34 4", PALETTE[colour], 2)


def _confetti(pen: Pen, colour: str) -> None:
    pen.fill("R -42 -22 42 22 9", PALETTE[colour])


def _place(pen: Pen, icon: str) -> None:
    """A line icon as a place that things come from or go to."""
    pen.fill("O 0 0 47", WHITE)
    pen.fill("O 0 0 43", MIST)
    line_icon(replace(pen.at(scale=0.62), stencil=True), icon)


PROPS: dict[str, Drawing] = {
    "prop:right": lambda pen: _stamp(pen, GREEN, "yes"),
    "prop:wrong": lambda pen: _stamp(pen, RED, "no"),
    "prop:star": lambda pen: pen.outlined(lambda pen: shape(pen.at(scale=0.9), "yellow", YELLOW), INK, 4),
    "prop:no-star": lambda pen: shape(pen.at(scale=0.8), "yellow", WHITE),
    "prop:crown": _crown,
    "prop:door": _door,
    "prop:thought": _thought,
    "prop:speech": _speech,
    "prop:podium": _podium,
    "prop:pointer": _pointer,
    "prop:bolt": lambda pen: pen.at(-48, -48, 4).outlined(lambda pen: pen.fill(LINE_ICONS["power"], YELLOW), INK, 1),
}
PROP_FAMILIES = {"spark": _spark, "confetti": _confetti, "place": _place}


def arrow(width: int, height: int, colour: Rgb) -> Image.Image:
    """It points to the right, and is as long as the picture is wide."""
    tip = max(width / height * 50 - 9, 30)

    def draw(pen: Pen) -> None:
        pen.fill(f"R {-tip} -15 {tip - 30} 15 14 M {tip - 56} -38 L {tip} 0 {tip - 56} 38 Z", colour, 3)

    return picture(lambda pen: pen.outlined(draw, INK, 4), width, height, 100 * min(width / height, 1))


def rays(width: int, height: int, colour: Rgb) -> Image.Image:
    """Beams from the middle, which fade before they reach the edge."""
    side = 160  # They are soft, so they are drawn small and enlarged.

    def draw(pen: Pen) -> None:
        for beam in range(12):
            pen.at(turn=beam * 30).fill("M 0 0 L 60 -9 60 9 Z", WHITE)

    fade = Image.radial_gradient("L").resize((side, side)).point(lambda far: max(0, min(120, (178 - far) * 2)))
    image = Image.new("RGBA", (width, height), colour)
    beams = picture(draw, side, side).getchannel("A").point(lambda lit: 60 + lit * 195 // 255)
    image.putalpha(ImageChops.multiply(beams, fade).resize(image.size, Image.Resampling.BILINEAR))
    return image
