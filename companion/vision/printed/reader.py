"""Completes the card reader's readings by the print, where a card is not known or is in doubt."""

from collections import deque
from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace
from textwrap import shorten

import cv2
import numpy as np

from companion.core.printing import Meaning, Print, Printing
from companion.vision.cards.geometry import Array, from_square, shared_area
from companion.vision.printed.colours import Palette
from companion.vision.printed.face import read_print
from companion.vision.readings import Candidate, CardReading, Picture

KNOWN = 0.99  # Odds of a taught face. On renders, some untaught twins got 0.95 to 0.98 and none got more.
_LIKELY = 0.8  # A taught face with these odds puts a print that says otherwise in doubt.
_WHOLE = 0.93  # Of a card. What is covered of one that shows less may hold a word, or a neighbour's index.
_MOSTLY = 0.55
_LONGEST = 120  # Letters that a prompt has room for.
_GLANCE, _SAME_GLANCE = (24, 36), 24  # Levels: less than one letter changes a cell by, and more than noise does.
_ODDS = {True: 0.99, False: 0.6}  # What a sure and an unsure print count for, beside taught faces.
_RIVAL = 0.2  # The same for a second reading.


class PrintReader:
    """Reads the print of one game's cards. Its networks load when the first card needs them."""

    def __init__(self, printing: Printing, secret: Collection[str] = ()) -> None:
        self.printing, self.secret = printing, secret
        self._palette = Palette(printing.spec.hues) if printing.spec.hues else None
        self._blanks: deque[tuple[Array, Print]] = deque(maxlen=16)

    def teach(self, label: str, face: Picture, box: str | None = None, key: Hashable = None) -> None:
        """A taught face settles its colour."""
        for one in self.printing.boxes:
            if self._palette and box in (None, one.name) and (name := self.printing.spec.colour_of(one, label)):
                self._palette.teach(name, face, key)

    def forget(self, key: Hashable) -> None:
        """Forgets the faces that were taught with this key."""
        if self._palette:
            self._palette.forget(key)

    def read(self, cards: Sequence[CardReading], all_words: bool = False) -> list[CardReading]:
        """The cards of one picture. `all_words` gives the words of known cards too, and of any that is not secret."""
        return [self._completed(card, cards, all_words) for card in cards]

    def read_face(self, face: Picture) -> CardReading:
        """A card that is already cut out, and is not known."""
        return self._completed(CardReading(None, False, (), face), (), all_words=False)

    def _completed(self, card: CardReading, cards: Sequence[CardReading], all_words: bool) -> CardReading:
        spec, odds = self.printing.spec, card.candidates[0].odds if card.candidates else 0
        is_known, may_be_secret = card.sure and odds > KNOWN, card.label in self.secret
        if (is_known and not all_words) or (may_be_secret and odds > 0.5):
            return card
        read = read_print(card.face) if is_known else self._print_of(card, cards)
        card = replace(card, is_face=spec.is_face(read))
        if (may_be_secret or not all_words) and not spec.is_public(read):
            return card
        text = spec.spelling(read)
        card = replace(card, text=text if all_words else shorten(text, _LONGEST, placeholder="…"))
        if is_known:
            return card
        meaning = spec.meaning(read)
        if card.shown < (_MOSTLY if spec.hues else _WHOLE):
            meaning = meaning._replace(sure=False)
        # The table confirms a colour together with the words, so beside words a likely one will do.
        card = replace(card, colour=read.colour.value if read.colour and (read.colour.sure or card.text) else "")
        return self._weighed(_untaught(card) if may_be_secret else card, meaning)

    def _print_of(self, card: CardReading, cards: Sequence[CardReading]) -> Print:
        """A face that has twice had nothing to read, such as a card's back, is not read a third time."""
        glance = cv2.resize(card.face, _GLANCE, interpolation=cv2.INTER_AREA)
        alike = [read for other, read in self._blanks if cv2.absdiff(glance, other).max() < _SAME_GLANCE]
        if len(alike) > 1:
            return alike[-1]
        read = read_print(card.face, self._palette, _covered(card, cards))
        if not (read.words or read.index):
            self._blanks.append((glance, read))
        return read

    def _weighed(self, card: CardReading, meaning: Meaning) -> CardReading:
        """The taught face and the print together. Where both are confident and differ, neither is sure."""
        odds = card.candidates[0].odds if card.label and card.candidates else 0

        def is_taught(label: str) -> bool:
            return card.label is not None and self.printing.spec.agrees(self.printing.boxes, card.label, label)

        if meaning.label is None:
            if card.text and odds < 0.5:  # A faint likeness says less than words that are another card's.
                return _untaught(card)
            return replace(card, sure=card.sure and len(card.text.split()) < 3)  # It may negate its taught twin.
        if is_taught(meaning.label) and odds > 0.5:
            if meaning.sure and not card.sure:
                return replace(card, sure=True, candidates=(replace(card.candidates[0], odds=_ODDS[True]),))
            return card
        if odds > _LIKELY and not meaning.sure:
            return card if any(map(is_taught, meaning.others)) else _disputed(card, meaning.label)
        sure = meaning.sure and odds <= _LIKELY
        others = [] if sure else [*filter(None, [card.label if odds > 0.5 else None]), *meaning.others]
        rest = [Candidate(label, _RIVAL / 2**at) for at, label in enumerate(list(dict.fromkeys(others))[:3])]
        candidates = (Candidate(meaning.label, _ODDS[sure]), *rest)
        return replace(card, label=meaning.label, sure=sure, box=None, candidates=candidates, printed=True)


def _disputed(card: CardReading, printed: str) -> CardReading:
    best, *rest = (replace(one, odds=one.odds * (1 - _RIVAL)) for one in card.candidates)
    return replace(card, sure=False, candidates=(best, Candidate(printed, _RIVAL), *rest))


def _untaught(card: CardReading) -> CardReading:
    return replace(card, label=None, sure=False, box=None, candidates=())


def _covered(card: CardReading, cards: Sequence[CardReading]) -> Array | None:
    """Where other cards may lie on this one's face. Of two that overlap, the one that shows less is beneath."""
    if card.shown > _WHOLE:
        return None
    corners, mask = np.array(card.corners, np.float32), np.zeros(card.face.shape[:2], np.uint8)
    for other in cards:
        theirs = np.array(other.corners, np.float32)
        if other is not card and other.shown > card.shown - 0.1 and shared_area(corners, theirs) > 0:
            shares = cv2.perspectiveTransform(theirs[None], np.linalg.inv(from_square(corners)))[0].clip(-4, 4)
            cv2.fillConvexPoly(mask, np.rint(shares * mask.shape[::-1]).astype(np.int32), (1,))
    return mask
