"""Cards of our own for reading the print: questions in many wordings, and illustrated number cards in three layouts."""

import colorsys
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.art.pen import Pen
from companion.games.something_wild.art.characters import THEMES, character
from companion.vision.readings import Picture

WIDTH, HEIGHT = 570, 880
_KIVY_FONTS = Path(find_spec("kivy").origin).parent / "data" / "fonts"
TYPEFACES = tuple(_KIVY_FONTS / f"{name}.ttf" for name in ("Roboto-Bold", "DejaVuSans", "Roboto-Italic"))
_INK, _WHITE = (35, 30, 45), (250, 250, 248)

THINGS = {
    "hat": ("en hatt", "hatt", "a hat"),
    "glasses": ("glasögon", "briller", "glasses"),
    "hair": ("hår", "hår", "hair"),
    "wand": ("en trollstav", "en tryllestav", "a wand"),
    "cape": ("cape", "kappe", "a cape"),
    "star": ("en stjärna", "en stjerne", "a star"),
    "potion": ("en magisk trolldryck", "en trylledrikk", "a magic potion"),
    "socks": ("strumpor", "sokker", "socks"),
    "book": ("en bok", "en bok", "a book"),
    "cat": ("en katt", "katt", "a cat"),
    "shoes": ("skor", "sko", "shoes"),
    "hat:blue": ("en blå hatt", "blå hatt", "a blue hat"),
    "hair:red": ("rött hår", "rødt hår", "red hair"),
    "shoes:green": ("gröna skor", "grønne sko", "green shoes"),
    "cat:black": ("en svart katt", "en svart katt", "a black cat"),
    "cape:purple": ("lila cape", "lilla kappe", "a purple cape"),
}
TAKES = ("Ta ett kort från en motspelare", "Ta et kort fra en motspiller", "Take a card from an opponent")
WORDINGS = (  # With the place of its language in the above.
    (0, "Har din magiker {}?"),
    (1, "Har magikeren din {}?"),
    (2, "Does your magician have {}?"),
    (0, "Har du {}?"),
    (2, "Has the wizard got {}?"),
    (0, "Fråga en motspelare: har trollkarlen {}?"),
)
OTHER_WORDINGS = (  # These had no part in choosing the vocabulary or any limit.
    (0, "Kan du se {} på din mystiska magiker?"),
    (0, "Säg mig, har din figur {}?"),
    (1, "Har den hemmelige trollmannen din {}? Svar ja eller nei."),
    (1, "Velg en spiller og spør: Har du {}?"),
    (2, "Tell me! Do you have {}?"),
    (2, "Is your secret sorcerer shown with {}?"),
)


def questions(
    chance: Random, typefaces: Sequence[Path] = TYPEFACES, wordings: Sequence[tuple[int, str]] = WORDINGS
) -> Iterator[tuple[str, Picture, float]]:
    """Fifty cards: each one's label, face, and the height of its capitals as a share of the card's."""
    for label in [*THINGS, "take"] * 2 + list(THINGS):
        language, wording = chance.choice(wordings)
        text = TAKES[language] if label == "take" else wording.format(THINGS[label][language])
        typeface = chance.choice(typefaces)
        _, top, _, bottom = ImageFont.truetype(typeface, 56).getbbox("H")
        face = worded_card(text.upper() if chance.random() < 0.3 else text, typeface, chance)
        yield label, face, (bottom - top) / HEIGHT


def worded_card(text: str, typeface: Path = TYPEFACES[0], chance: Random | None = None, trim=(110, 70, 160)) -> Picture:
    """With `chance`, it may lie on its side, or be pale on dark."""
    sideways, dark = (chance.random() < 0.3, chance.random() < 0.3) if chance else (False, False)
    width, height = (HEIGHT, WIDTH) if sideways else (WIDTH, HEIGHT)
    card = Image.new("RGB", (width, height), (50, 40, 110) if dark else (248, 243, 228))
    draw, font = ImageDraw.Draw(card), ImageFont.truetype(typeface, 56)
    draw.rounded_rectangle((22, 22, width - 22, height - 22), 26, outline=trim, width=16)
    draw.regular_polygon((width / 2, 0.2 * height, 0.1 * height), 5, fill=trim)
    lines = [""]
    for word in text.split():
        if lines[-1] and font.getlength(f"{lines[-1]} {word}") > width - 110:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".strip()
    for row, line in enumerate(lines):
        draw.text((width / 2, 0.46 * height + 72 * row), line, _WHITE if dark else _INK, font, anchor="ms")
    return _picture(card.rotate(90, expand=True) if sideways else card)


LAYOUTS = ("corners", "badge", "foot")
INKS = {
    "green": (60, 165, 75),
    "blue": (35, 115, 205),
    "purple": (130, 65, 170),
    "red": (215, 45, 50),
    "yellow": (245, 200, 35),
}
_NAMES = ("Pip", "Old Moss", "Juniper", "Captain Bo", "Tilly", "Ziggy", "Olive", "Sir Basil", "Luna")


def number_card(label: str, layout: str, typeface: Path = TYPEFACES[0], inks=INKS) -> Picture:
    """The five cards of one number have one illustration, in colours of its own.

    `corners` has a coloured ground, and a bare index in two opposite corners. `badge` is all illustration, but for a
    name and one coloured disc. `foot` has a thin coloured frame, and one coloured, underlined index at the bottom.
    """
    colour, digit = label.split("-")
    ink, number = inks[colour], int(digit)
    card = Image.new("RGB", (WIDTH, HEIGHT), _WHITE)
    draw = ImageDraw.Draw(card)

    def index(at: tuple[int, int], size: int, paint: tuple[int, ...], underlined: bool, rim: int = 0) -> None:
        draw.text(at, digit, paint, ImageFont.truetype(typeface, size), "ms", stroke_width=rim, stroke_fill=_INK)
        if underlined and number in (6, 9):
            draw.rectangle((at[0] - size / 4, at[1] + size / 11, at[0] + size / 4, at[1] + size / 6), paint)

    if layout == "corners":
        draw.rounded_rectangle((22, 22, WIDTH - 22, HEIGHT - 22), 24, ink)
        card.paste(_illustration(number, (400, 470)), (85, 205))
        for _half in range(2):
            index((95, 165), 150, _WHITE, False, 5)
            card = card.rotate(180)
            draw = ImageDraw.Draw(card)
    elif layout == "badge":
        card.paste(_illustration(number, (WIDTH - 44, HEIGHT - 44)), (22, 22))
        draw.ellipse((365, 40, 535, 210), ink, _WHITE, 6)
        index((450, 160), 115, _INK if colour == "yellow" else _WHITE, True)
        draw.rounded_rectangle((90, 745, 480, 830), 20, _WHITE)
        draw.text((285, 788), _NAMES[(number - 1) % len(_NAMES)], _INK, ImageFont.truetype(typeface, 52), "mm")
    else:
        draw.rounded_rectangle((14, 14, WIDTH - 14, HEIGHT - 14), 24, outline=ink, width=26)
        card.paste(_illustration(number, (440, 560)), (65, 65))
        index((285, 785), 170, ink, True, 3 if colour == "yellow" else 0)
    return _picture(card)


def _illustration(number: int, size: tuple[int, int]) -> Image.Image:
    chance = Random(number)

    def any_colour() -> tuple[int, ...]:
        shade = colorsys.hsv_to_rgb(chance.random(), chance.uniform(0.15, 0.8), chance.uniform(0.5, 1))
        return tuple(round(255 * level) for level in shade)

    picture = Image.new("RGB", size, any_colour())
    draw = ImageDraw.Draw(picture)
    for _ in range(14):
        middle = (chance.uniform(0, size[0]), chance.uniform(0, size[1]), chance.uniform(25, 130))
        draw.regular_polygon(middle, chance.choice((3, 4, 5, 30)), chance.randrange(90), any_colour())
    cast = [who for theme in THEMES.values() for who in theme.values()]
    character(Pen(draw, complex(*size) / 2, size[0] / 125), cast[(3 * number - 1) % len(cast)])
    return picture


def _picture(card: Image.Image) -> Picture:
    return np.ascontiguousarray(np.asarray(card)[..., ::-1])
