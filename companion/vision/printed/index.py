"""Reads a card's index: the one digit that stands alone on it, once or several times, wherever and whichever way up."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice

import cv2
import numpy as np

from companion.core.card_print import LabelGuess
from companion.vision.cards.geometry import Array, side_lengths
from companion.vision.printed.digits import (
    SAME_PLACE,
    SURE,
    TURNED,
    WORTH_A_GUESS,
    Digit,
    is_placed,
    lying,
    most_evidence,
    read_digit,
    repeat_of,
)
from companion.vision.printed.glyphs import Mark, glyphs, without_underline
from companion.vision.printed.neighbours import has_neighbour, is_in_a_word
from companion.vision.readings import Picture

# All were chosen on rendered cards and two sets of photos of UNO cards. Evidence is as `digits` gives it.
_LEAD = 2.1  # The evidence of a sure digit, in times that of any other.
_LEAST_REPEAT = 1  # Evidence. A fainter repeat adds nothing.
_STRAY = 1 / 3  # The share that a repeat adds if it is no twin, and the least of the best one's evidence that counts.
_ZERO = 0.5  # The share that is left of a 0 beside another digit. Ovals are common in pictures.
_LEAST_CLEAR = 0.3  # A mark's clarity. With less it could not be worth a guess.
_AS_CLEAR = 0.75  # Of a plain digit's clarity. A card's indices are of one ink.
_PLACED, _CROWDED = 0.15, 0.2  # In the order of reading: what a good place adds to clarity, and a neighbour takes.
_MOST_READ, _MOST_RANKED = 9, 27  # Marks on one card, which bounds the time.
_SAME_SIZE, _ALIKE_SIZE = 0.75, 0.7  # The smaller over the larger: of two digits, and of a digit and an unread mark.
_ADVANCE = 1.1  # From one sign's centre to the next one's at most, in their heights.
_OFF_CENTRE = 0.4  # In halves of the card's height. A digit that is nearer to the middle is in neither half.

_Read = dict[Mark, tuple[Digit | None, bool]]  # What each mark was read as, and whether it stands in a word.


def read_index(
    face: Picture, covered: Array, words: Sequence[Array], way_up: Callable[[], int | None]
) -> tuple[LabelGuess | None, list[Mark]]:
    """The digit, and the marks that show it.

    `words` are the corners of lines of words, and `way_up` gives the quarter turns that those call for.
    """
    read: _Read = {}
    for found in glyphs(face):
        marks = [mark for mark in found if not covered[tuple(mark.centre[::-1].astype(int))]]
        marks = [mark for mark in marks if not any(_is_a_letter(mark, line) for line in words)]
        digits = _digits(face, marks, read)
        if _is_settled(digits):
            break
    evidence: dict[str, float] = {}
    for shape in {digit.shape for digit in digits}:
        best, *others = (digit for digit in digits if digit.shape == shape)
        more = (
            one.evidence * (1 if _are_twins(best, one) else _STRAY) for one in others if one.evidence > _LEAST_REPEAT
        )
        evidence[shape] = best.evidence + sum(more)
    if "0" in evidence and len(evidence) > 1:
        evidence["0"] *= _ZERO
    ranked = sorted(evidence, key=lambda shape: (-evidence[shape], shape))
    if not ranked or evidence[ranked[0]] < WORTH_A_GUESS:
        return None, []
    value, rivals = ranked[0], ranked[1:]
    mine = [digit for digit in digits if digit.shape == value]
    mine = [digit for digit in mine if digit.evidence > _STRAY * mine[0].evidence]
    sure = evidence[value] > max([SURE, *(evidence[rival] * _LEAD for rival in rivals)])
    if value == "6":
        value, is_told = _six_or_nine(face, mine, marks, bool(covered.any()), way_up)
        sure, rivals = sure and is_told, [TURNED[value], *rivals]
    return LabelGuess(value, sure, tuple(rivals)), [digit.mark for digit in mine]


def _is_a_letter(mark: Mark, line: Array) -> bool:
    is_within = cv2.pointPolygonTest(line.astype(np.float32), mark.centre.tolist(), measureDist=False) > 0
    return is_within and min(mark.box[2:]) < side_lengths(line)[1]


def _is_plain(digit: Digit) -> bool:
    return digit.evidence > SURE and digit.value != "0"


def _is_settled(digits: list[Digit]) -> bool:
    """Whether a plain digit has a plain twin and no plain rival, so that no further mark could outweigh it."""
    plain = list(filter(_is_plain, digits))
    has_twins = any(_are_twins(one, other) for at, one in enumerate(plain) for other in plain[:at])
    return has_twins and len({digit.shape for digit in plain}) == 1


def _digits(face: Picture, marks: list[Mark], read: _Read) -> list[Digit]:
    """Those that stand alone, the plainest first. `read` is kept from call to call."""
    marks = [mark for mark in marks if mark.clarity > _LEAST_CLEAR][:_MOST_RANKED]
    found: list[Digit] = []

    def may_matter(mark: Mark) -> bool:
        """Beside a plain digit, only a clear mark that could rival it. Beside two alike, only one of their size."""
        plain = list(filter(_is_plain, found))
        is_repeated = len(plain) > 1 and len({one.shape for one in plain}) == 1
        if _is_settled(found) or (is_repeated and not any(_is_as_large(mark, one.mark) for one in plain)):
            return False
        return all(
            is_placed(face, mark)
            and most_evidence(face, mark) > one.evidence / _LEAD
            and mark.clarity >= _AS_CLEAR * one.mark.clarity
            and not (_is_within(mark, one.mark) or _is_within(one.mark, mark))
            for one in plain
        )

    for mark, is_crowded in islice(_by_promise(face, marks, may_matter), _MOST_READ):
        if mark not in read:
            bare = without_underline(face, mark)
            repeats = (repeat_of(one, face, bare) for one in found if _is_plain(one))
            digit = next(filter(None, repeats), None) or read_digit(face, bare)
            read[mark] = digit, digit is not None and is_crowded and is_in_a_word(face, bare, digit.quarters)
        digit, is_worded = read[mark]
        found += [digit] if digit and not is_worded else []
    # The rest of a 12 is no digit either, and nor is a scrap of it.
    worded = [mark for mark, (_, is_worded) in read.items() if is_worded]
    found = [
        one for one in found if not any(_is_within(one.mark, mark) or _is_beside(one.mark, mark) for mark in worded)
    ]
    # The hole in a 6 or an 8 reads as a 0.
    found = [one for one in found if one.value != "0" or not any(_is_within(one.mark, big.mark) for big in found)]
    kept: list[Digit] = []
    for digit in sorted(found, key=lambda digit: -digit.evidence):
        if not any(one.mark.holds(digit.mark.centre) or digit.mark.holds(one.mark.centre) for one in kept):
            kept.append(digit)
    return kept


def _by_promise(face: Picture, marks: list[Mark], may_matter: Callable[[Mark], bool]) -> Iterator[tuple[Mark, bool]]:
    """The likeliest index first, each with whether it has a neighbour. That is looked for only when its turn comes."""
    queue = sorted((-mark.clarity - _PLACED * is_placed(face, mark), at, False) for at, mark in enumerate(marks))
    while queue:
        cost, at, is_crowded = heappop(queue)
        if not may_matter(mark := marks[at]):
            continue
        if not is_crowded and has_neighbour(face, mark, lying(mark)):
            heappush(queue, (cost + _CROWDED, at, True))
        else:
            yield mark, is_crowded


def _is_within(mark: Mark, other: Mark) -> bool:
    return other.holds(mark.centre) and mark.size < _ALIKE_SIZE * other.size


def _is_beside(mark: Mark, other: Mark) -> bool:
    return _is_as_large(mark, other) and bool(np.linalg.norm(mark.centre - other.centre) < _ADVANCE * other.size)


def _are_twins(one: Digit, other: Digit) -> bool:
    """Whether they are two of one size, and as far from the card's middle each way."""
    places = [digit.place * 1j**digit.quarters for digit in (one, other)]
    apart = max(abs(abs(places[0].real) - abs(places[1].real)), abs(abs(places[0].imag) - abs(places[1].imag)))
    return apart < SAME_PLACE and _is_as_large(one.mark, other.mark) and not one.mark.holds(other.mark.centre)


def _is_as_large(one: Mark, other: Mark, least: float = _SAME_SIZE) -> bool:
    return least < one.size / other.size < 1 / least


def _six_or_nine(
    face: Picture, digits: list[Digit], marks: list[Mark], is_covered: bool, way_up: Callable[[], int | None]
) -> tuple[str, bool]:
    """Which it is, and whether the card says so: by an underline, by a pair of indices, or by its words."""
    votes = Counter(filter(None, (digit.by_underline(face) for digit in digits)))
    first = digits[0]
    for one in digits:
        # Of two indices that are half a turn apart, the upper one is upright.
        opposite = (other for other in digits if _are_twins(one, other))
        if abs(one.place.imag) > _OFF_CENTRE and any(other.read_at(one.quarters) != one.value for other in opposite):
            votes[one.from_the_top()] += 1
    if not votes and (up := way_up()) is not None and (up - first.quarters) % 2 == 0:
        # An index at the foot may be the upside-down one of a pair, whose other was missed.
        mirrored = np.array(face.shape[1::-1]) - first.mark.centre
        alike = (
            mark for mark in marks if not mark.holds(first.mark.centre) and _is_as_large(mark, first.mark, _ALIKE_SIZE)
        )
        is_single = not is_covered and not any(mark.holds(mirrored) for mark in alike)
        if first.read_at(up) == first.from_the_top() or is_single:
            votes[first.read_at(up)] += 1
    return (votes.most_common(1)[0][0] if votes else first.from_the_top()), len(votes) == 1
