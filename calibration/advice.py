"""What is wrong with the camera's picture, in words that say what to do about it."""

import math
from collections.abc import Sequence
from enum import Enum

import cv2
import numpy as np

from companion.vision.cards.outlines import Outline, find_cards
from companion.vision.readings import Picture
from companion.words import N_, _

# In pixels of the frame.
LEAST_CARD = 100
LEAST_DIE = 20
LEAST_PRINT = 10
LEAST_CARD_FOR_PRINT = 190  # Of ten powers in 12-point type, 4 were read word for word on cards of 169, and 9 at 203.
_MOST_BLUR = 2.0  # In a frame of at most `_BLUR_SIDE`, to which a larger one is shrunk: no lens is as sharp as that.
_BLUR_SIDE = 2400

_DIE_TO_CARD = 16 / 88  # A card is the ruler: both come in much the same size in all games.
_DARK = 70
_GLARE = 0.002  # Of the picture.


class Advice(Enum):
    """One fault of the picture: its name, its remedy and its icon."""

    MIRRORED = N_("The picture is mirrored"), N_("Turn the camera’s mirroring off."), "eye"
    DARK = N_("Too dark"), N_("Turn on a lamp."), "bulb"
    GLARE = N_("Glare"), N_("Move the lamp to one side."), "afresh"
    BLUR = N_("Out of focus"), N_("Turn or wipe the lens, or raise the camera."), "eye"
    FAR_FOR_CARDS = N_("Too far away for cards"), N_("Move the camera closer."), "card"
    FAR_FOR_DIE = N_("Too far away for the die"), N_("Move the camera closer."), "die:5"
    SMALL_PRINT = N_("The print is too small"), N_("Move the camera closer."), "question"

    @property
    def fault(self) -> str:
        return _(self.value[0])

    @property
    def mend(self) -> str:
        return _(self.value[1])

    @property
    def picture(self) -> str:
        return self.value[2]


def advice_on(
    frame: Picture, cards: Sequence[Outline], *, die: bool = False, words: bool = False, other_words: bool = False
) -> list[Advice]:
    """The worst first. The flags say what will have to be read: a die, these cards' words, or those of other cards."""
    if np.percentile(frame[::4, ::4].max(2), 99.8) < _DARK:
        return [Advice.DARK]  # Nothing else can be judged in the dark.
    height = float(np.median([height_of(card) for card in cards])) if cards else None
    letters = [size * height_of(card) for card in cards if words and (size := print_size(card.face))]
    shrunk = math.ceil(max(frame.shape[:2]) / _BLUR_SIDE)
    smaller = np.asarray(cv2.resize(frame, None, fx=1 / shrunk, fy=1 / shrunk, interpolation=cv2.INTER_AREA), np.uint8)
    too_fine = other_words and height is not None and LEAST_CARD <= height < LEAST_CARD_FOR_PRINT
    faults = {
        Advice.GLARE: _glare(frame) > _GLARE,
        Advice.BLUR: blur_of(smaller) > max(_MOST_BLUR, (height or 0) / shrunk / 100),
        Advice.FAR_FOR_CARDS: height is not None and height < LEAST_CARD,
        Advice.FAR_FOR_DIE: die and height is not None and height * _DIE_TO_CARD < LEAST_DIE,
        Advice.SMALL_PRINT: too_fine or (bool(letters) and np.median(letters) < LEAST_PRINT),
    }
    return [advice for advice, found in faults.items() if found]


def cards_however_small(frame: Picture) -> list[Outline]:
    """Also those in the middle of the picture that are too small to be read, so that this can be said."""
    if cards := find_cards(frame):
        return cards
    top, left = frame.shape[0] // 4, frame.shape[1] // 4
    middle = frame[top : frame.shape[0] - top, left : frame.shape[1] - left]
    enlarged = np.asarray(cv2.resize(middle, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC), np.uint8)
    return [
        Outline(tuple((left + x / 2 - 0.25, top + y / 2 - 0.25) for x, y in card.corners), card.face)
        for card in find_cards(enlarged)
    ]


def height_of(card: Outline) -> float:
    corners = np.array(card.corners)
    return float(np.linalg.norm(corners[[0, 1]] - corners[[3, 2]], axis=1).mean())


def blur_of(frame: Picture) -> float:
    """The spread in pixels of the strongest edges, from how much a known blur weakens them. 0 if there are none."""
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY).astype(np.float32)

    def slopes(sigma: float) -> cv2.typing.MatLike:
        soft = cv2.GaussianBlur(grey, (0, 0), sigma)
        across, down = (cv2.Sobel(soft, cv2.CV_32F, *order, ksize=1, scale=0.5) for order in ((1, 0), (0, 1)))
        return cv2.magnitude(across, down)

    fine = slopes(1)
    edges = fine >= max(0.8 * float(np.percentile(fine[::2, ::2], 99.99)), 3)
    if edges.sum() < 50:
        return 0
    gain = max(float(np.median(fine[edges] / (slopes(3)[edges] + 1e-3))) ** 2, 1.01)
    return float(np.sqrt(max((9 - gain) / (gain - 1), 0)))


def print_size(face: Picture) -> float | None:
    """The height of the usual line of print, as a share of the card's. None for a card with no words."""
    height = 480
    grey = cv2.cvtColor(face, cv2.COLOR_BGR2GRAY)
    grey = cv2.resize(grey, (max(1, height * face.shape[1] // face.shape[0]), height), interpolation=cv2.INTER_CUBIC)
    lines: list[tuple[int, int]] = []
    for stroke in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT):  # Dark print, and pale print.
        strength = cv2.morphologyEx(grey, stroke, np.ones((15, 15), np.uint8))[24:-24, 24:-24]
        if strength.size:
            ink = (strength > max(30, 0.45 * float(np.percentile(strength, 99.5)))).astype(np.uint8)
            ways = [_lines(ink), _lines(np.ascontiguousarray(ink.T))]
            lines = max([lines, *ways], key=lambda found: sum(width * tall for width, tall in found))
    if not lines:
        return None
    widths, heights = zip(*lines, strict=True)
    return float(np.median(np.repeat(heights, widths))) / height


def _lines(ink: Picture) -> list[tuple[int, int]]:
    """The width and height of each run of letters. Unlike a rule or a frame, it is crossed by many gaps."""
    joined = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, 15), np.uint8))
    lines = []
    for left, top, width, height, _area in cv2.connectedComponentsWithStats(joined)[2][1:].tolist():
        part = ink[top : top + height, left : left + width]
        strokes = np.count_nonzero(np.diff(part[height // 2])) / 2
        if 6 <= height <= 64 and width > 2 * height and strokes >= max(3, 0.8 * width / height):
            lines.append((width, int((part.sum(1) > 0.25 * part.sum(1).mean()).sum())))
    return lines


def _glare(frame: Picture) -> float:
    """The share of the picture that is burnt out in patches. A card's white border is too thin to count."""
    step = max(1, max(frame.shape[:2]) // 320)
    burnt = (frame[::step, ::step].min(2) >= 250).astype(np.uint8)
    return float(cv2.morphologyEx(burnt, cv2.MORPH_OPEN, np.ones((7, 7), np.uint8)).mean())
