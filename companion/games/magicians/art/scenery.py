"""The night of magic: its sky, the players as their shapes come alive, and the backs of their cards."""

from random import Random

from PIL import Image, ImageOps

from companion.art.palette import BUTTER, CREAM, INK, MIST, PALETTE, PANEL, PINK, WHITE, darker, is_dark, mix, paler
from companion.art.pen import Pen, picture
from companion.art.signs import figures, shape

ZENITH, HORIZON = (8, 8, 38), (74, 30, 104)
_FACE_AT = {"yellow": 5, "green": 13, "purple": -5}  # How far below its middle a shape has room for a face.


def night_sky(width: int, height: int) -> Image.Image:
    sky = ImageOps.colorize(Image.linear_gradient("L").resize((width, height)), ZENITH, HORIZON).convert("RGBA")
    chance, half = Random(7), 240 * width / height

    def draw(pen: Pen) -> None:
        for _star in range(90):
            x, y = chance.uniform(-half, half), chance.uniform(-240, 150)
            if y < -90 and x < 210 - half:  # The trays' small hints stand here, and a star would pass for a comma.
                continue
            place, glow = pen.at(x, y), chance.uniform(0.15, 0.4)
            outline = f"S 0 0 {chance.uniform(4, 7):.1f} 0.3 4" if chance.random() < 0.16 else "O 0 0 1.1"
            place.fill(outline, mix(mix(ZENITH, HORIZON, (y + 240) / 480), BUTTER, glow))
        far, near = mix(HORIZON, ZENITH, 0.55), mix(HORIZON, ZENITH, 0.8)
        pen.fill(f"M {-half} 240 L {-half} 110 Q -250 60 -60 120 Q 150 160 {half} 80 L {half} 240 Z", far)
        for x, top in ((292, 52), (320, 22), (350, 60)):
            pen.at(x, top).fill("R -10 0 10 100 0 M -14 0 L 0 -32 14 0 Z", far)
            pen.at(x, top).fill("R -2.5 10 2.5 19 2", mix(far, BUTTER, 0.3))
        pen.fill(f"M {-half} 240 L {-half} 150 Q -150 190 40 150 Q 250 110 {half} 160 L {half} 240 Z", near)

    sky.alpha_composite(picture(draw, width, height, 480))
    return sky


def _paint(colour: str) -> tuple[int, int, int]:
    return PALETTE.get(colour, PALETTE["grey"])


def character(pen: Pen, name: str) -> None:
    """`name` is a mood (calm, glad, sad or blind), a seat and a colour, with colons between."""
    mood, seat, colour = name.split(":", 2)
    paint = _paint(colour)
    ink, limbs = (WHITE, MIST) if is_dark(paint) else (INK, paler(paint, 0.45))
    hand = {"glad": "44 -26", "sad": "38 34"}.get(mood, "44 20")
    pen.both.line(f"M 10 8 Q 36 {10 if mood == 'glad' else 6} {hand} M 11 15 L 13 45 21 45", limbs, 4.5)
    pen.both.fill(f"O {hand} 5", limbs)
    body = pen.at(0, -6, 0.84)
    body.outlined(lambda pen: shape(pen, seat, paint), limbs, 3)
    face = body.at(0, _FACE_AT.get(seat, 0))
    face.both.fill("E 17 6 4.5 3", mix(paint, PINK, 0.7))
    if mood == "blind":
        face.outlined(lambda pen: pen.fill("R -27 -12 27 2 5 M 26 -5 L 39 -14 37 -3 41 6 Z", PANEL), MIST, 1.5)
        face.line("M -6 10 Q 0 15 6 10", ink, 3)
        return
    if mood == "glad":
        face.both.line("M 6 -3 Q 10 -10 14 -3", ink, 3)
        face.fill("M -9 5 L 9 5 C 9 19 -9 19 -9 5", ink, 0.6)
        return
    face.both.fill("E 10 -4 3.4 4.4", ink)
    face.line("M -7 13 Q 0 5 7 13" if mood == "sad" else "M -7 7 Q 0 14 7 7", ink, 3)
    if mood == "sad":
        face.both.line("M 6 -14 L 14 -10", ink, 2.2)


def card_back(pen: Pen, name: str) -> None:
    """`name` is a seat and a colour."""
    seat, _colon, colour = name.partition(":")
    paint = _paint(colour)
    pen.fill("R -40 -49 40 49 9", CREAM)
    pen.fill("R -36 -45 36 45 6", darker(paint, 0.68))
    pen.both.fill("S 25 -34 6 0.34 4 S 25 34 6 0.34 4", BUTTER)
    shape(pen.at(scale=0.55), seat, MIST if is_dark(paint) else paint)


def no_card(pen: Pen, sign: str) -> None:
    pen.both.line(
        "M 14 -45 L 28 -45 Q 36 -45 36 -37 L 36 -24 M 36 -9 L 36 9 M 36 24 L 36 37 Q 36 45 28 45 L 14 45", MIST, 4
    )
    figures(pen.at(scale=0.42), sign, MIST)
