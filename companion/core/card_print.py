"""What is printed on a card, and how a game makes a label of it."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple, Self

from companion.core.box import Box

_SAME_WORDS = 0.9  # Likeness by difflib, from 0 to 1. Lets about one letter in ten be misread.


class Word(NamedTuple):
    """A word as it was read, with its punctuation."""

    text: str
    probability: float = 1  # Of its least certain letter, accents apart.


class LabelGuess(NamedTuple):
    """One thing that was read, such as a digit or a colour."""

    value: str
    sure: bool
    others: tuple[str, ...] = ()  # What else it may be, the likeliest first.


@dataclass(frozen=True, slots=True)
class Print:
    """All that was read on one card."""

    words: tuple[Word, ...] = ()
    index: LabelGuess | None = None  # The digit that stands alone on it.
    colour: LabelGuess | None = None
    quarters: int | None = None  # The quarter turns, anticlockwise, that make its words upright.

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


class Meaning(NamedTuple):
    """What a game makes of a card's print."""

    label: str | None = None
    sure: bool = False
    others: tuple[str, ...] = ()  # The labels that it may have instead, the likeliest first.


class Hue(NamedTuple):
    """Where a named colour lies on the colour wheel, in degrees."""

    centre: float
    spread: float  # A standard deviation.


@dataclass(frozen=True, slots=True)
class PrintSpec:
    """How the cards of one game are read with nothing taught."""

    meaning: Callable[[Print], Meaning]
    spelling: Callable[[Print], str] = lambda read: read.text  # The words, as they are shown and spoken.
    hues: Mapping[str, Hue] = field(default_factory=dict)  # Where cards have an index and a colour: those colours.
    colour_of: Callable[[Box, str], str | None] = lambda box, label: None  # Of a taught card.
    agrees: Callable[[Sequence[Box], str, str], bool] = lambda boxes, taught, printed: taught == printed
    is_public: Callable[[Print], bool] = lambda read: True  # False for what may be a secret face that is not taught.
    has_no_index: Callable[[Print], bool] = lambda read: False  # True where the words alone show that.
    is_face: Callable[[Print], bool] = lambda read: False  # True for print that no card's back has.


@dataclass(frozen=True, slots=True)
class Printing:
    """How to read the print, with the boxes that say what their taught labels mean."""

    spec: PrintSpec
    boxes: tuple[Box, ...] = ()

    @classmethod
    def of(cls, spec: PrintSpec | None, boxes: Sequence[Box]) -> Self | None:
        """None with only demo boxes, whose every card is known."""
        return None if spec is None or (boxes and all(box.demo for box in boxes)) else cls(spec, tuple(boxes))


def same_words(one: str, other: str) -> bool:
    """Whether two readings may be of one wording. Any may be that of a card whose words are not known."""
    return not (one and other) or SequenceMatcher(None, folded(one), folded(other)).ratio() > _SAME_WORDS


def folded(word: str) -> str:
    """In small letters and without accents."""
    return "".join(
        unicodedata.normalize("NFD", letter)[0] for letter in word.lower().replace("ø", "o").replace("æ", "a")
    )
