"""Reads a card's index: the one digit that stands alone on it, once or several times, wherever and whichever way up."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from companion.core.printing import Guess
from companion.vision.cards.geometry import Array
from companion.vision.printed.glyphs import Mark, glyphs, without_underline
from companion.vision.printed.ocr import lone_signs, spelt
from companion.vision.readings import Picture

# Evidence is in log odds, weighed by a mark's clarity. All were chosen on rendered cards and two sets of photos.
_WORTH_A_GUESS = 1.5
_SURE = 4.2  # Of the likeliest digit. Shapes in an illustration seldom reach 3.
_LEAD = 2.1  # Times that of any other digit.
_MOST_EVIDENCE = 7
_UNDERLINED = 1.5  # What a line under a 6 or a 9 adds, which is about what it costs with the speller.
_CLEAR, _LEAST_CLEAR = 0.65, 0.3
_INNER, _LARGE = 0.5, 0.18  # An index is this far towards an edge, or else centred and this tall, in card heights.
_NARROW = 0.5  # Width over height.
_MOST_READ = 9  # Marks on one card, which bounds the time.
_LOOKALIKES = {"0": "OoØø", "1": "lI"}
_TURNED = {"6": "9", "9": "6"}


class _Part(NamedTuple):
    """A patch of a mark's ink near it. Places are from the mark's centre, and all is in the mark's heights."""

    x: float
    y: float
    width: float
    height: float
    stroke: float


@dataclass(frozen=True, slots=True)
class _Digit:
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
        return self.value if quarters == self.quarters else _TURNED[self.value]

    def from_the_top(self) -> str:
        """What a 6 or a 9 is, if it is upright while in the upper half of the card."""
        return self.value if self.place.imag < 0 else _TURNED[self.value]


def read_index(face: Picture, covered: Array, way_up: Callable[[], int | None]) -> tuple[Guess | None, list[Mark]]:
    """The digit, and the marks that show it. `way_up` gives the quarter turns that the card's words call for."""
    marks = [mark for mark in glyphs(face) if not covered[tuple(mark.centre[::-1].astype(int))]]
    digits = _digits(face, marks)
    evidence: dict[str, float] = {}
    for shape in {digit.shape for digit in digits}:
        best, *others = (digit for digit in digits if digit.shape == shape)
        more = [one.evidence / (1 if _are_twins(best, one) else 3) for one in others if one.evidence > 1]
        evidence[shape] = best.evidence + sum(more)
    if "0" in evidence and len(evidence) > 1:
        evidence["0"] /= 2  # Ovals are common in pictures, and within other digits.
    ranked = sorted(evidence, key=lambda shape: (-evidence[shape], shape))
    if not ranked or evidence[ranked[0]] < _WORTH_A_GUESS:
        return None, []
    value, rivals = ranked[0], ranked[1:]
    mine = [digit for digit in digits if digit.shape == value]
    mine = [digit for digit in mine if digit.evidence > mine[0].evidence / 3]
    sure = evidence[value] > max([_SURE, *(evidence[rival] * _LEAD for rival in rivals)])
    if value == "6":
        value, is_told = _six_or_nine(face, mine, marks, bool(covered.any()), way_up)
        sure, rivals = sure and is_told, [_TURNED[value], *rivals]
    return Guess(value, sure, tuple(rivals)), [digit.mark for digit in mine]


def _digits(face: Picture, marks: list[Mark]) -> list[_Digit]:
    """Those that stand alone, the plainest first. Of marks that lie within each other, only one counts."""
    marks = [mark for mark in marks if mark.clarity > _LEAST_CLEAR][: 3 * _MOST_READ]
    crowded = [mark for mark in marks if mark.size < 2 * _LARGE * len(face) and _has_neighbour(face, mark)]

    def promise(mark: Mark) -> float:
        return mark.clarity + 0.15 * _is_placed(face, mark) - 0.2 * (mark in crowded)

    found: list[_Digit] = []
    for mark in sorted(marks, key=lambda mark: -promise(mark))[:_MOST_READ]:
        plain = [digit.mark for digit in found if digit.evidence > _SURE and digit.value != "0"]
        if any(mark.clarity < 0.75 * one.clarity or _is_within(mark, one) for one in plain):
            continue
        digit = _digit(face, without_underline(face, mark)) if not plain or _is_placed(face, mark) else None
        if digit and not (mark in crowded and _is_in_a_word(face, digit)):
            found.append(digit)
    # The hole in a 6 or an 8 reads as a 0.
    found = [one for one in found if one.value != "0" or not any(_is_within(one.mark, big.mark) for big in found)]
    kept: list[_Digit] = []
    for digit in sorted(found, key=lambda digit: -digit.evidence):
        if not any(one.mark.holds(digit.mark.centre) or digit.mark.holds(one.mark.centre) for one in kept):
            kept.append(digit)
    return kept


def _is_placed(face: Picture, mark: Mark) -> bool:
    """Whether it lies where an index may. Any other mark is most likely an eye, or a part of an icon."""
    place = _place(face, mark, 0)
    is_centred = abs(place.real) < 0.17 and mark.size > _LARGE * len(face) * (1 - abs(place.imag))
    return is_centred or max(abs(place.real), abs(place.imag)) > _INNER


def _is_within(mark: Mark, other: Mark) -> bool:
    return other.holds(mark.centre) and mark.size < 0.7 * other.size


def _lying(mark: Mark) -> int:
    """1 for a mark that must lie on its side, since no digit is wider than it is tall."""
    return int(mark.box[2] > 1.1 * mark.box[3])


def _digit(face: Picture, mark: Mark) -> _Digit | None:
    """The mark is read both ways up in black on white, and then once more as it is."""
    quarters = _lying(mark)
    patch, mask = mark.around(face, round(mark.size / 4))
    alone = mark.inked(patch) * cv2.dilate(mask, np.ones((5, 5), np.uint8))
    clean = np.dstack([(255 - 255 * alone).astype(np.uint8)] * 3)
    ways = [(_odds(np.rot90(clean, way), mark), way) for way in (quarters, quarters + 2)]
    odds, value, way = max((odds[value], value, way) for odds, way in ways for value in odds)
    if odds < 0.6 or (value == "0" and min(mark.box[2:]) > 0.85 * mark.size):  # A ring is no 0.
        return None
    as_it_is = _odds(np.rot90(patch, way), mark)[value]
    if value in _TURNED:  # A line over a digit puts the speller off.
        as_it_is = max(as_it_is, _odds(np.rot90(patch, way + 2), mark)[_TURNED[value]])
    evidence, place = (_logit(odds) + max(_logit(as_it_is), -1)) / 2, _place(face, mark, way)
    other_way = ways[way == quarters][0]
    rival = max(odds for other, odds in other_way.items() if other not in (value, _TURNED.get(value)))
    evidence -= min(max(0, _logit(rival) - 1), 3)
    evidence *= min(1, mark.clarity / _CLEAR) ** 2 * (0.6 if quarters else 1) * (1 if _is_placed(face, mark) else 0.5)
    if value == "1" and _is_a_bar(mark):
        evidence = 0 if quarters else min(evidence, 0.7 * _SURE)
    digit = _Digit(mark, way, value, evidence, place)
    if value in _TURNED and evidence > _WORTH_A_GUESS and _is_placed(face, mark) and _by_underline(face, digit):
        digit = replace(digit, evidence=min(evidence + _UNDERLINED, _MOST_EVIDENCE))
    return digit if evidence > 0 else None


def _odds(picture: Picture, mark: Mark) -> dict[str, float]:
    signs = lone_signs(np.ascontiguousarray(picture))
    if min(mark.box[2:]) < _NARROW * mark.size and signs["1"] > 0.15:  # A slanted 1 passes for a 7, which is wider.
        signs["1"], signs["7"] = signs["1"] + 0.8 * signs["7"], 0.2 * signs["7"]
    return {digit: sum(signs[sign] for sign in digit + _LOOKALIKES.get(digit, "")) for digit in "0123456789"}


def _logit(odds: float) -> float:
    return min(math.log(max(odds, 1e-3) / max(1 - odds, 1e-6)), _MOST_EVIDENCE)


def _is_a_bar(mark: Mark) -> bool:
    """Whether it has no flag or foot, so that any stripe would read the same."""
    return min(cv2.minAreaRect(cv2.findNonZero(mark.mask))[1]) + 1 < 1.35 * mark.stroke


def _place(face: Picture, mark: Mark, quarters: int) -> complex:
    return complex(complex(*(2 * mark.centre / face.shape[1::-1] - 1)) / 1j**quarters)


def _are_twins(one: _Digit, other: _Digit) -> bool:
    """Whether they are of one size, and as far from the card's middle each way."""
    places = [digit.place * 1j**digit.quarters for digit in (one, other)]
    apart = max(abs(abs(places[0].real) - abs(places[1].real)), abs(abs(places[0].imag) - abs(places[1].imag)))
    return apart < 0.17 and 0.75 < one.mark.size / other.mark.size < 1.33


def _parts(face: Picture, mark: Mark, quarters: int, level: float) -> Iterator[tuple[_Part, _Part]]:
    """The mark itself, with each other patch that is inked above `level`, on the turned face."""
    patch, mask = (np.rot90(one, quarters) for one in mark.around(face, round(0.8 * mark.size)))
    inked = np.ascontiguousarray(mark.inked(patch) > level, np.uint8)
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(inked)
    if count < 3:
        return
    depth = cv2.distanceTransform(inked, cv2.DIST_L2, 3)
    own = int(np.bincount(labels[mask > 0], minlength=2)[1:].argmax()) + 1

    def part(label: int) -> _Part:
        left, top, width, height, _area = boxes[label]
        x, y = left + (width - inked.shape[1]) / 2, top + (height - inked.shape[0]) / 2
        box = np.s_[top : top + height, left : left + width]
        return _Part(*(np.array([x, y, width, height, 2 * depth[box][labels[box] == label].max() - 1]) / mark.size))

    itself = part(own)
    for label in range(1, count):
        if label != own and boxes[label, 4] > 3:
            yield itself, part(label)


def _is_in_a_word(face: Picture, digit: _Digit) -> bool:
    """Whether what stands beside it reads as another sign, as in 10 or +2."""
    size = digit.mark.size
    patch = np.rot90(digit.mark.around(face, size)[0], digit.quarters)
    strip = patch[round(0.8 * size) : -round(0.8 * size)]
    words = (word for way in (0, 2) for word in spelt(np.ascontiguousarray(np.rot90(strip, way))))
    return any(word.odds > 0.5 and sum(sign.isalnum() or sign == "+" for sign in word.text) > 1 for word in words)


def _has_neighbour(face: Picture, mark: Mark) -> bool:
    """Whether something that may be another sign stands right beside it. A solid symbol is no sign."""
    return any(
        0.35 < part.height < 1.5
        and abs(part.y) < 0.4
        and -0.15 < abs(part.x - own.x) - (part.width + own.width) / 2 < 0.3
        and 0.45 < part.stroke / own.stroke < 1.7
        for own, part in _parts(face, mark, _lying(mark), 0.55)
    )


def _by_underline(face: Picture, digit: _Digit) -> str | None:
    """What a 6 or a 9 is, by a line or a dot under it or a full stop after it."""
    sides = set()
    for level in (0.3, 0.55, 0.8):  # Blur makes a thin line pale, and joins a near one to its digit.
        for own, part in _parts(face, digit.mark, digit.quarters, level):
            x, y = part.x - own.x, part.y - own.y
            is_under = abs(x) < 0.2 and -0.02 < abs(y) - (part.height + own.height) / 2 < 0.3
            is_line = 0.5 < part.width / own.width < 1.8 and part.height < min(0.27, part.width / 1.8)
            is_dot = 0.7 < part.width / part.height < 1.4 and 0.1 < part.stroke < part.height + 0.05 < 0.36
            is_after = x * y > 0 and 0.3 < abs(y) < 0.52 and 0 < abs(x) - own.width / 2 < 0.35
            if own.height < 1.25 and ((is_under and (is_line or is_dot)) or (is_after and is_dot)):
                sides.add(y > 0)
    return None if len(sides) != 1 else digit.value if sides.pop() else _TURNED[digit.value]


def _six_or_nine(
    face: Picture, digits: list[_Digit], marks: list[Mark], is_covered: bool, way_up: Callable[[], int | None]
) -> tuple[str, bool]:
    """Which it is, and whether the card says so: by an underline, by a pair of indices, or by its words."""
    votes = Counter(filter(None, (_by_underline(face, digit) for digit in digits)))
    first = digits[0]
    for one in digits:
        # Of two indices that are half a turn apart, the upper one is upright.
        opposite = (other for other in digits if other is not one and _are_twins(one, other))
        if abs(one.place.imag) > 0.4 and any(other.read_at(one.quarters) != one.value for other in opposite):
            votes[one.from_the_top()] += 1
    if not votes and (up := way_up()) is not None and (up - first.quarters) % 2 == 0:
        # An index at the foot may be the upside-down one of a pair, whose other was missed.
        mirrored = np.array(face.shape[1::-1]) - first.mark.centre
        alike = (
            mark for mark in marks if not mark.holds(first.mark.centre) and 0.7 < mark.size / first.mark.size < 1.4
        )
        is_single = not is_covered and not any(mark.holds(mirrored) for mark in alike)
        if first.read_at(up) == first.from_the_top() or is_single:
            votes[first.read_at(up)] += 1
    return (votes.most_common(1)[0][0] if votes else first.from_the_top()), len(votes) == 1
