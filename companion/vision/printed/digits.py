"""Reads one mark as a digit, and says how much that is worth as evidence of a card's index.

Evidence is in log odds, weighed down for a mark that is unclear or lies where no index would.
"""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.vision.printed.glyphs import Mark
from companion.vision.printed.neighbours import is_underlined
from companion.vision.printed.ocr import lone_signs
from companion.vision.readings import Picture

TURNED = {"6": "9", "9": "6"}
_LOOKALIKES = {"0": "OoØø", "1": "lI"}

# Evidence. All limits here were chosen on rendered cards and two sets of photos of UNO cards.
WORTH_A_GUESS = 1.5
SURE = 4.2  # Shapes in an illustration seldom reach 3.
_MOST = 7  # Odds of 0.999. The recogniser is not right more often than that.
_LEAST_AS_IT_IS = -1  # An outline or a busy ground can put the recogniser off a true digit.
_HARMLESS_RIVAL, _MOST_LOST = 1, 3  # Of another digit that the mark is upside down, and the most that it takes away.
_UNDERLINED = 1.5  # What a line under a 6 or a 9 adds, which is about what it costs with the recogniser.
_OF_A_BAR = 0.7 * SURE  # The most for a 1 with no flag or foot.
_IF_LYING, _IF_MISPLACED = 0.6, 0.5  # The share that is left of a mark on its side, and of one where no index lies.
_CLEAR = 0.65  # A mark's clarity, from which it counts in full.

# The recogniser's probability.
_LEAST_PROBABILITY = 0.6  # Of a digit at all.
_MAY_BE_ONE, _SEVEN_AS_ONE = 0.15, 0.8  # Of a 1 in a narrow mark, and the share of a 7's that then goes to it.

# Places, in halves of the card's side from its middle, and sizes in card heights.
_INNER = 0.5  # An index is this far towards an edge, or else centred.
SAME_PLACE = 0.17  # The error of a card's outline.
_LEAST_CENTRED, _LARGEST_ASIDE = 0.18, 0.36  # A smaller one is an eye, and a larger a piece of the ground.

# Shapes: width over height.
_NARROW, _ROUND, _LYING = 0.5, 0.85, 1.1  # Less is no 7, more is no 0, and yet more is no upright digit.
_STRIPE = 0.3  # A mark on its side that is slimmer is a rule or a name plate.
_SQUARISH, _BROADEST = 0.75, 0.39  # A mark that is broader than both, the second in card heights, is a picture.
_BAR = 1.35  # A mark's width in its strokes. A flag or a foot makes a 1 wider.
_MARGIN, _SPARE = 0.25, 0.1  # Round a mark that is read, in its heights, and how much less will do at its sides.
_SOFT_EDGE = np.ones((5, 5), np.uint8)  # Blur spreads a stroke by up to two pixels.
_CELLS = (8, 12)  # In which two marks are compared.
_SAME_SHAPE, _SAME_WIDTH = 0.13, 0.15  # The mean difference of those cells, and the log of two proportions' ratio.


@dataclass(frozen=True, slots=True)
class Digit:
    """A mark that reads as a digit when the face is turned by `quarters`, anticlockwise."""

    mark: Mark
    quarters: int
    value: str
    evidence: float
    place: complex  # Of its centre on the turned face: from -1 to 1 each way, and downwards.

    @property
    def shape(self) -> str:
        return "6" if self.value == "9" else self.value

    def read_at(self, quarters: int) -> str:
        return self.value if quarters == self.quarters else TURNED[self.value]

    def from_the_top(self) -> str:
        """What a 6 or a 9 is, if it is upright while in the upper half of the card."""
        return self.value if self.place.imag < 0 else TURNED[self.value]

    def by_underline(self, face: Picture) -> str | None:
        """What a 6 or a 9 is, by a line or a dot at its foot."""
        is_under = is_underlined(face, self.mark, self.quarters)
        return None if is_under is None else self.value if is_under else TURNED[self.value]


def read_digit(face: Picture, mark: Mark) -> Digit | None:
    """The mark is read both ways up in black on white, and then once more as it is."""
    quarters = lying(mark)
    short = min(mark.box[2:])
    is_a_stripe = quarters and (short < _STRIPE * mark.size or _is_a_bar(mark))
    if is_a_stripe or short > max(_BROADEST * len(face), _SQUARISH * mark.size):
        return None
    patch, mask = mark.around(face, round(_MARGIN * mark.size))
    alone = mark.inked(patch) * cv2.dilate(mask, _SOFT_EDGE)
    clean = np.dstack([(255 - 255 * alone).astype(np.uint8)] * 3)
    ways = [(_probabilities(np.rot90(clean, way), mark), way) for way in (quarters, quarters + 2)]
    probability, value, way = max(
        (probability[value], value, way) for probability, way in ways for value in probability
    )
    if probability < _LEAST_PROBABILITY or (value == "0" and short > _ROUND * mark.size):
        return None
    as_it_is = _probabilities(np.rot90(patch, way), mark)[value]
    if value in TURNED and _logit(as_it_is) < _MOST:  # A line over a digit puts the recogniser off.
        as_it_is = max(as_it_is, _probabilities(np.rot90(patch, way + 2), mark)[TURNED[value]])
    other_way = ways[way == quarters][0]
    rival = max(probability for other, probability in other_way.items() if other not in (value, TURNED.get(value)))
    evidence = (_logit(probability) + max(_logit(as_it_is), _LEAST_AS_IT_IS)) / 2
    evidence = (evidence - min(max(0, _logit(rival) - _HARMLESS_RIVAL), _MOST_LOST)) * _weight(face, mark)
    if value == "1" and _is_a_bar(mark):
        evidence = min(evidence, _OF_A_BAR)
    digit = Digit(mark, way, value, evidence, _place(face, mark, way))
    if value in TURNED and evidence > WORTH_A_GUESS and is_placed(face, mark) and digit.by_underline(face):
        digit = replace(digit, evidence=min(evidence + _UNDERLINED, _MOST))
    return digit if evidence > 0 else None


def repeat_of(digit: Digit, face: Picture, mark: Mark) -> Digit | None:
    """The same digit again, if the mark has its very shape. That takes a fiftieth of the time of reading it."""
    marks = (mark, digit.mark)
    ours, theirs = (cv2.resize(one.mask.astype(np.float32), _CELLS, interpolation=cv2.INTER_AREA) for one in marks)
    off, half = min((float(np.abs(np.rot90(ours, half) - theirs).mean()), half) for half in (0, 2))
    widths = [one.box[2] / one.box[3] for one in marks]
    if off > _SAME_SHAPE or abs(math.log(widths[0] / widths[1])) > _SAME_WIDTH:
        return None
    quarters = (digit.quarters + half) % 4
    return Digit(mark, quarters, digit.value, digit.evidence, _place(face, mark, quarters))


def most_evidence(face: Picture, mark: Mark) -> float:
    """What the mark would be worth as the plainest of digits."""
    return _MOST * _weight(face, mark)


def is_placed(face: Picture, mark: Mark) -> bool:
    """Whether it lies where an index may. Any other mark is most likely an eye, or a part of an icon."""
    place, size = _place(face, mark, 0), mark.size / len(face)
    is_centred = abs(place.real) < SAME_PLACE and size > _LEAST_CENTRED * (1 - abs(place.imag))
    return is_centred or (max(abs(place.real), abs(place.imag)) > _INNER and size < _LARGEST_ASIDE)


def lying(mark: Mark) -> int:
    """1 for a mark that must lie on its side, since no digit is wider than it is tall."""
    return int(mark.box[2] > _LYING * mark.box[3])


def _weight(face: Picture, mark: Mark) -> float:
    clarity = min(1, mark.clarity / _CLEAR) ** 2
    return clarity * (_IF_LYING if lying(mark) else 1) * (1 if is_placed(face, mark) else _IF_MISPLACED)


def _probabilities(picture: Picture, mark: Mark) -> dict[str, float]:
    spare = round(_SPARE * mark.size)  # The recogniser's time grows with the width.
    signs = lone_signs(np.ascontiguousarray(picture[:, spare : picture.shape[1] - spare]))
    if min(mark.box[2:]) < _NARROW * mark.size and signs["1"] > _MAY_BE_ONE:  # A slanted 1 passes for a 7.
        moved = _SEVEN_AS_ONE * signs["7"]
        signs["1"], signs["7"] = signs["1"] + moved, signs["7"] - moved
    return {digit: sum(signs[sign] for sign in digit + _LOOKALIKES.get(digit, "")) for digit in "0123456789"}


def _logit(probability: float) -> float:
    least = math.exp(-_MOST)
    return min(math.log(max(probability, least) / max(1 - probability, least**2)), _MOST)


def _is_a_bar(mark: Mark) -> bool:
    """Whether it has no flag or foot, so that any stripe would read the same."""
    return min(cv2.minAreaRect(cv2.findNonZero(mark.mask))[1]) + 1 < _BAR * mark.stroke


def _place(face: Picture, mark: Mark, quarters: int) -> complex:
    return complex(complex(*(2 * mark.centre / face.shape[1::-1] - 1)) / 1j**quarters)
