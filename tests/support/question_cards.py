"""Fifty cards of our own with one layout, which differ by one word and often by one letter."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.vision.readings import Picture

# Neighbours are alike, so teaching every second word leaves an untaught twin for most cards.
_WORDS = """hat cat cap cape book boot wand band star scar sock rock ring wing bell ball coat goat moon spoon mouse
    house frog flag key keg owl bowl beard bird potion lotion broom brush glove globe mask map shoe shell candle handle
    crown clown dragon wagon rabbit ribbon scarf sword"""
WORDS = tuple(_WORDS.split())
WIDTH, HEIGHT = 570, 880
_FONT = ImageFont.load_default(56)
_, _TOP, _, _BOTTOM = _FONT.getbbox("H")
_INK, _PAPER, _TRIM = (45, 35, 60), (248, 243, 228), (110, 70, 160)


def height_for_letters(pixels: float) -> float:
    """How tall a card is when its capitals are that tall. Small letters are about a quarter lower."""
    return HEIGHT * pixels / (_BOTTOM - _TOP)


def question_card(word: str) -> Picture:
    card = Image.new("RGB", (WIDTH, HEIGHT), _PAPER)
    draw = ImageDraw.Draw(card)
    draw.rounded_rectangle((34, 34, WIDTH - 34, HEIGHT - 34), 26, outline=_TRIM, width=9)
    draw.ellipse((185, 110, 385, 310), fill=_TRIM)
    draw.text((WIDTH / 2, 210), "?", _PAPER, ImageFont.load_default(170), anchor="mm")
    for row, line in enumerate(("Does your", "magician have", "a magic", f"{word}?")):
        draw.text((WIDTH / 2, 440 + 80 * row), line, _INK, _FONT, anchor="ms")
    return np.ascontiguousarray(np.asarray(card)[..., ::-1])
