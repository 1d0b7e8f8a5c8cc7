"""Finds the lines of text on a card's face, whichever way up it lies, and reads them in order."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.core.printing import Word
from companion.vision.cards.geometry import UNIT_SQUARE, Array, side_lengths, straightened, turned
from companion.vision.printed.ocr import LINE_HEIGHT, spelt, text_map
from companion.vision.readings import Picture

# Chosen on rendered questions and the photos of word cards.
_MAPPED = 352  # The face's long side, as the detector gets it.
_RIM = 0.035  # Of each side. With its rim in view, the detector takes a whole card for one letter.
_IN_A_LINE, _IS_A_LINE = 0.3, 0.55  # The map's odds: of one pixel, and the mean of a line's.
_GROWTH = 1.7  # The map marks a line's core. PaddleOCR grows it by about this times its area over its perimeter.
_THICKEST = 0.22  # Of the face's long side. Anything thicker is a picture.
_LEGIBLE = 0.7  # Mean odds of a line's letters.
_PLAINLY = 0.95
_MOST_LINES = 12


@dataclass(frozen=True, slots=True)
class Line:
    """A line of text on a face."""

    words: tuple[Word, ...]
    corners: Array  # Clockwise from where it starts, at the top.

    @property
    def letters(self) -> int:
        return sum(letter.isalpha() for word in self.words for letter in word.text)

    @property
    def odds(self) -> float:
        lengths = [len(word.text) for word in self.words]
        return float(np.average([word.odds for word in self.words], weights=lengths)) if lengths else 0

    @property
    def weight(self) -> float:
        """How much text it surely holds. Read upside down, a line gives fewer letters and lower odds."""
        return self.letters * self.odds**3

    @property
    def quarters(self) -> int:
        """How many quarter turns, anticlockwise, make it upright."""
        across, down = self.corners[1] - self.corners[0]
        return round(float(np.arctan2(down, across)) / (np.pi / 2)) % 4


def read_lines(face: Picture) -> list[Line]:
    """The lines that share the main text's way up, in reading order. One too poor to read is kept, at low odds."""
    face = _stretched(face)
    boxes = _boxes(face, 0)
    spans = [np.ptp(box, axis=0) for box in boxes]
    if sum(down - across for across, down in spans if not 0.5 < down / across < 2) > 0:  # It is better at level lines.
        boxes = _boxes(face, 1) or boxes
    boxes = sorted(boxes, key=lambda box: -cv2.contourArea(box))[:_MOST_LINES]
    lines: list[Line] = []
    for box in boxes:
        lead = max(lines, key=lambda line: line.weight, default=None)
        ways = [Line((), turned(box, half)) for half in (0, 2)]
        ways.sort(key=lambda way: lead is not None and way.quarters != lead.quarters)
        line = _read(face, ways[0].corners)
        if line.odds < _PLAINLY or lead is None or lead.weight < 4:
            line = max(line, _read(face, ways[1].corners), key=lambda one: one.weight)
        lines.append(line)
    legible = [line for line in lines if line.odds > _LEGIBLE and line.letters > 1]
    if not legible:
        return []
    up = max(range(4), key=lambda way: sum(_ink(line) for line in legible if line.quarters == way))
    lines = [_read(face, turned(line.corners, 2)) if _may_be_turned(line, up, legible) else line for line in lines]
    height = max(side_lengths(line.corners)[1] for line in legible)
    return _in_order([line for line in lines if line.quarters == up and not _is_an_emblem(line, height)], up)


def way_up(face: Picture, lines: list[Line]) -> int | None:
    """The quarter turns that make the face upright, if its words leave no doubt of that."""
    line = max(lines, key=lambda one: one.weight, default=None)
    if line is None or line.letters < 3 or line.odds < 0.9:
        return None
    return line.quarters if _read(_stretched(face), turned(line.corners, 2)).weight < 0.7 * line.weight else None


def _is_an_emblem(line: Line, text_height: float) -> bool:
    """Whether it is nothing, or one sign that is unclear or larger than the text. A disc reads as O, and a bar as 1."""
    signs = "".join(word.text for word in line.words)
    is_large = side_lengths(line.corners)[1] > 1.3 * text_height
    return len(signs) < 2 and (line.odds < 0.9 or (is_large and signs not in "23456789?"))


def _ink(line: Line) -> float:
    return line.weight * side_lengths(line.corners)[1]


def _may_be_turned(line: Line, up: int, legible: list[Line]) -> bool:
    """Whether a line was read the other way up than the rest, and is not the same text printed for those opposite."""
    return line.quarters == (up + 2) % 4 and (line.weight < 4 or all(line is not one for one in legible))


def _stretched(face: Picture) -> Picture:
    low, high = np.percentile(face[4:-4:2, 4:-4:2], (0.3, 99.7))
    gain = min(255 / (high - low + 1), 4)
    return np.asarray(np.clip((face - (low + high) / 2) * gain + 127.5, 0, 255), np.uint8)


def _boxes(face: Picture, quarters: int) -> list[Array]:
    """Each line's corners on the face, from one end of a long side. The detector sees the face turned by `quarters`."""
    inner = turned((UNIT_SQUARE * (1 - 2 * _RIM) + _RIM) * face.shape[1::-1] - 0.5, quarters)
    sides = np.array(side_lengths(inner))
    width, height = (32 * np.maximum(np.rint(sides * _MAPPED / sides.max() / 32), 1)).astype(int).tolist()
    odds = text_map(straightened(face, inner, (width, height)))
    count, parts = cv2.connectedComponents((odds > _IN_A_LINE).astype(np.uint8))
    boxes = []
    for part in range(1, count):
        inside = parts == part
        centre, (one, other), angle = cv2.minAreaRect(cv2.findNonZero(inside.astype(np.uint8)))
        grow = 2 * _GROWTH * (one + 1) * (other + 1) / (2 * (one + other + 2))
        if odds[inside].mean() > _IS_A_LINE and 1 < min(one, other) < _THICKEST * _MAPPED - grow:
            shares = (cv2.boxPoints((centre, (one + 1 + grow, other + 1 + grow), angle)) + 0.5) / (width, height)
            box = inner[0] + shares @ (inner[[1, 3]] - inner[0])
            along, across = side_lengths(box)
            boxes.append(turned(box, int(across > along)).astype(np.float32))
    return boxes


def _read(face: Picture, corners: Array) -> Line:
    along, across = side_lengths(corners)
    strip = straightened(face, corners, (max(1, round(LINE_HEIGHT * along / across)), LINE_HEIGHT))
    return Line(tuple(spelt(strip)), corners)


def _in_order(lines: list[Line], up: int) -> list[Line]:
    def place(line: Line) -> complex:
        return complex(complex(*line.corners.mean(0)) / 1j**up)

    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: place(line).imag):
        if rows and place(line).imag - place(rows[-1][0]).imag < 0.4 * side_lengths(line.corners)[1]:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [line for row in rows for line in sorted(row, key=lambda line: place(line).real)]
