"""Finds the lines of text on a card's face, whichever way up it lies, and reads them in order."""

import re
from dataclasses import dataclass

import cv2
import numpy as np

from companion.core.card_print import Word
from companion.vision.cards.geometry import UNIT_SQUARE, Array, side_lengths, straightened, turned
from companion.vision.printed.ocr import LINE_HEIGHT, spelt, text_map
from companion.vision.readings import Picture

# The detector. Its time grows with the map's area, so the map is only as large as the print needs.
_COARSE_PX = 192  # The map's long side at first. On renders, capitals of 2 % of a card's height still leave a trace.
_FINE_PX, _FINEST_PX = 352, 960  # The same for small print, and at most, which bounds the memory.
_THINNEST_PX = 15  # Of a line on the map. On renders, thinner ones began to be broken up or run together.
_STRIDE_PX = 32  # The network takes only multiples of this.
_RIM = 0.035  # Of each side. With its rim in view, the detector takes a whole card for one letter.
# The map's probability, of one pixel and of a line's mean. Near PaddleOCR's defaults.
_IN_A_LINE, _IS_A_LINE = 0.3, 0.55
_GROWTH = 1.7  # The map marks a line's core. PaddleOCR grows it by about this times its area over its perimeter.
_OUTLIERS, _MOST_GAIN = 0.003, 4  # The share of levels that stretching may clip at each end, and its limit. By eye.
_STRETCH_RIM_PX = 4  # The outline's error, within which the table may show.

# Shapes, chosen on rendered questions and the photos of word cards.
_THICKEST = 0.22  # Of the face's long side. Anything thicker is a picture.
_WORD, _LONG, _TELLING = 1.4, 2, 4  # Lengths in a line's own heights: of a short word, a plain one, and seven letters.
_LARGER = 1.3  # Times the height of the text: a sign that is this tall is not of its type.
_SAME_ROW = 0.4  # Of a line's height, between two centres.
MOST_LINES = 12  # More than a card of either game has room for. It bounds the time that a leaflet can take.

# Readings, chosen on the same. A weight is about a number of letters that were read with no doubt.
_LEGIBLE, _CLEAR, _PLAINLY = 0.7, 0.9, 0.95  # Mean probability of a line's letters.
_DOUBT_POWER = 3  # A letter weighs its probability to this power.
_ONE_WAY = 4  # Weight. Less than this may read plainly upside down too, as "NON" and "dop" do.
_LEAST_LETTERS, _TURNED_WEIGHT = 3, 0.7  # Of a line that tells the way up, and the most of its weight upside down.


@dataclass(frozen=True, slots=True)
class TextLine:
    """A line of text on a face."""

    words: tuple[Word, ...]
    corners: Array  # Clockwise from where it starts, at the top.

    @property
    def letters(self) -> int:
        return sum(letter.isalpha() for word in self.words for letter in word.text)

    @property
    def probability(self) -> float:
        lengths = [len(word.text) for word in self.words]
        return float(np.average([word.probability for word in self.words], weights=lengths)) if lengths else 0

    @property
    def is_legible(self) -> bool:
        return self.probability > _LEGIBLE and self.letters > 1

    @property
    def weight(self) -> float:
        """How much text it surely holds. Read upside down, a line gives fewer letters and lower probability."""
        return self.letters * self.probability**_DOUBT_POWER

    @property
    def quarters(self) -> int:
        """How many quarter turns, anticlockwise, make it upright."""
        across, down = self.corners[1] - self.corners[0]
        return round(float(np.arctan2(down, across)) / (np.pi / 2)) % 4


def read_lines(face: Picture, most: int = MOST_LINES, closely: bool = False) -> list[TextLine]:
    """The lines that share the main text's way up, in reading order. One too poor to read is kept, at low probability.

    `closely` finds print at the limit of legibility too, in four times the time.
    """
    face = _stretched(face)
    boxes = sorted(_boxes(face, closely), key=lambda box: -cv2.contourArea(box))[:most]
    lines: list[TextLine] = []
    for box in sorted(boxes, key=_cost):
        if _length(box) < _WORD and not _may_belong(box, [line for line in lines if line.is_legible]):
            continue
        lead = max(lines, key=lambda line: line.weight, default=None)
        ways = [TextLine((), turned(box, half)) for half in (0, 2)]
        ways.sort(key=lambda way: lead is not None and way.quarters != lead.quarters)
        line = _read(face, ways[0].corners)
        if line.probability < _PLAINLY or max(line.weight, lead.weight if lead else 0) <= _ONE_WAY:
            line = max(line, _read(face, ways[1].corners), key=lambda one: one.weight)
        lines.append(line)
    legible = [line for line in lines if line.is_legible]
    if not legible:
        return []
    up = max(range(4), key=lambda way: sum(_ink(line) for line in legible if line.quarters == way))
    lines = [_read(face, turned(line.corners, 2)) if _may_be_turned(line, up, legible) else line for line in lines]
    height = max(side_lengths(line.corners)[1] for line in legible)
    return _in_order([line for line in lines if line.quarters == up and not _is_an_emblem(line, height)], up)


def words_only(lines: list[TextLine]) -> list[Array]:
    """The corners of the lines that hold nothing but words, so that no mark within them is an index."""
    return [
        line.corners
        for line in lines
        if line.probability > _PLAINLY and all(re.fullmatch(r"\W*[^\W\d]{2}\D*", word.text) for word in line.words)
    ]


def way_up(face: Picture, lines: list[TextLine]) -> int | None:
    """The quarter turns that make the face upright, if its words leave no doubt of that."""
    line = max(lines, key=lambda one: one.weight, default=None)
    if line is None or line.letters < _LEAST_LETTERS or line.probability < _CLEAR:
        return None
    upside_down = _read(_stretched(face), turned(line.corners, 2))
    return line.quarters if upside_down.weight < _TURNED_WEIGHT * line.weight else None


def _length(box: Array) -> float:
    along, across = side_lengths(box)
    return along / across


def _may_belong(sign: Array, legible: list[TextLine]) -> bool:
    """Whether a lone sign may be a part of the text. A large one beside a single word is an index or a picture."""
    is_sentence = sum(len(line.words) for line in legible) > 1
    return is_sentence or any(side_lengths(sign)[1] < _LARGER * side_lengths(line.corners)[1] for line in legible)


def _cost(box: Array) -> tuple[bool, float]:
    """The first line may have to be read both ways up, so it is the shortest that can tell. Lone signs come last."""
    return _length(box) < _WORD, abs(_length(box) - _TELLING)


def _is_an_emblem(line: TextLine, text_height: float) -> bool:
    """Whether it is nothing, or one sign that is unclear or larger than the text. A disc reads as O, and a bar as 1."""
    signs = "".join(word.text for word in line.words)
    is_large = side_lengths(line.corners)[1] > _LARGER * text_height
    return len(signs) < 2 and (line.probability < _CLEAR or (is_large and signs not in "23456789?"))


def _ink(line: TextLine) -> float:
    return line.weight * side_lengths(line.corners)[1]


def _may_be_turned(line: TextLine, up: int, legible: list[TextLine]) -> bool:
    """Whether a line was read the other way up than the rest, and is not the same text printed for those opposite."""
    return line.quarters == (up + 2) % 4 and (line.weight < _ONE_WAY or all(line is not one for one in legible))


def _stretched(face: Picture) -> Picture:
    inner = slice(_STRETCH_RIM_PX, -_STRETCH_RIM_PX, 2)
    levels = np.bincount(face[inner, inner].ravel(), minlength=256).cumsum()
    low, high = np.searchsorted(levels, (_OUTLIERS * levels[-1], (1 - _OUTLIERS) * levels[-1]))
    gain = min(255 / (high - low + 1), _MOST_GAIN)
    table = np.clip((np.arange(256) - (low + high) / 2) * gain + 127.5, 0, 255).astype(np.uint8)
    return np.asarray(cv2.LUT(face, table), np.uint8)


def _boxes(face: Picture, closely: bool) -> list[Array]:
    """Each line's corners on the face, from one end of a long side.

    The face is mapped again if its lines run downwards, since the detector is better at level ones, or are too thin.
    """
    longest, quarters = max(face.shape[:2]), 0
    finest = min(max(_FINE_PX, longest), _FINEST_PX)
    mapped = min(max(_FINE_PX, longest // 2), finest) if closely else _COARSE_PX
    while True:
        found = _mapped(face, mapped, quarters)
        long = [box for box, _ in found if _length(box) > _LONG]
        must_turn = not quarters and sum(np.diff(np.ptp(box, axis=0)) for box in long) > 0
        is_thin = any(side_lengths(box)[1] * mapped / longest < _THINNEST_PX for box in long)
        if not (must_turn or (is_thin and mapped < finest)):
            return [box for box, probability in found if probability > _IS_A_LINE]
        quarters = 1 if must_turn else quarters
        mapped = (_FINE_PX if mapped < _FINE_PX else finest) if is_thin else mapped


def _mapped(face: Picture, mapped: int, quarters: int) -> list[tuple[Array, float]]:
    """Possible lines, with probabilities. The detector sees the face `mapped` pixels long, turned by `quarters`."""
    inner = turned((UNIT_SQUARE * (1 - 2 * _RIM) + _RIM) * face.shape[1::-1] - 0.5, quarters)
    sides = np.array(side_lengths(inner))
    width, height = (
        (_STRIDE_PX * np.maximum(np.rint(sides * mapped / sides.max() / _STRIDE_PX), 1)).astype(int).tolist()
    )
    probability = text_map(straightened(face, inner, (width, height)))
    count, parts = cv2.connectedComponents((probability > _IN_A_LINE).astype(np.uint8))
    found = []
    for part in range(1, count):
        inside = parts == part
        centre, (one, other), angle = cv2.minAreaRect(cv2.findNonZero(inside.astype(np.uint8)))
        grow = _GROWTH * (one + 1) * (other + 1) / (one + other + 2)
        if 1 < min(one, other) < _THICKEST * mapped - grow:
            shares = (cv2.boxPoints((centre, (one + 1 + grow, other + 1 + grow), angle)) + 0.5) / (width, height)
            box = inner[0] + shares @ (inner[[1, 3]] - inner[0])
            along, across = side_lengths(box)
            found.append((turned(box, int(across > along)).astype(np.float32), float(probability[inside].mean())))
    return found


def _read(face: Picture, corners: Array) -> TextLine:
    along, across = side_lengths(corners)
    strip = straightened(face, corners, (max(1, round(LINE_HEIGHT * along / across)), LINE_HEIGHT))
    return TextLine(tuple(spelt(strip)), corners)


def _in_order(lines: list[TextLine], up: int) -> list[TextLine]:
    def place(line: TextLine) -> complex:
        return complex(complex(*line.corners.mean(0)) / 1j**up)

    rows: list[list[TextLine]] = []
    for line in sorted(lines, key=lambda line: place(line).imag):
        if rows and place(line).imag - place(rows[-1][0]).imag < _SAME_ROW * side_lengths(line.corners)[1]:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [line for row in rows for line in sorted(row, key=lambda line: place(line).real)]
