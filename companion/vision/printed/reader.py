"""Completes the card reader's readings by the print, where a card is not known or is in doubt."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace
from textwrap import shorten

import cv2
import numpy as np

from companion.core.card_print import Meaning, Print, Printing
from companion.vision.cards.geometry import Array, area, from_square, shared_area
from companion.vision.cards.outlines import FACE_HEIGHT, outline
from companion.vision.cards.reader import OVERLAP
from companion.vision.clipping import clipped_colours
from companion.vision.printed.blanks import Blanks
from companion.vision.printed.colours import Palette
from companion.vision.printed.face import read_print
from companion.vision.printed.lines import MOST_LINES
from companion.vision.readings import Candidate, CardReading, Picture

KNOWN = 0.99  # Odds of a taught face. On renders, some untaught twins got 0.95 to 0.98 and none got more.
_LIKELY = 0.8  # Odds of a taught face that puts another print in doubt. On renders, most with more were right.
_EVEN = 0.5  # Odds of a taught face that is likelier than not.
_WHOLE = 0.93  # Of a card. The outliner gives whole ones more; with less, a word or a neighbour's index may be hidden.
_MOSTLY = 0.55  # Of a number card that is sure, as for a taught one.
_AS_SHOWN = 0.1  # Of a card: the outliner's error, within which either of two may lie on top.
_FAR_OFF = 4  # Card sides. A neighbour's corner is drawn no farther off, so that its pixels stay within an int.
_CLOSE_UP_PX = 1440  # A card's height while its print is read, at most. Six-point type is then 30 px tall.
_LONGEST = 120  # Letters that a prompt has room for.
_ALL_LINES = 80  # Lines of which all words are given: a quiz card's sixteen questions with their hints.
_SENTENCE = 3  # Words: a verb with its subject and object.
_PROBABILITY = {
    True: 0.99,
    False: 0.6,
}  # Of a sure and an unsure print, beside taught faces: over and well under `SURE`.
_RIVAL, _MOST_RIVALS = 0.2, 3  # Odds of a second reading: half of what an unsure print leaves. Each further one halves.


class PrintReader:
    """Reads the print of one game's cards. Its networks load when the first card needs them."""

    def __init__(self, printing: Printing, secret: Collection[str] = ()) -> None:
        self.printing, self.secret = printing, secret
        self._palette = Palette(printing.spec.hues) if printing.spec.hues else None
        self._blanks = Blanks()

    def teach(self, label: str, face: Picture, box: str | None = None, key: Hashable = None) -> None:
        """A taught face settles its colour."""
        for one in self.printing.boxes:
            if self._palette and box in (None, one.name) and (name := self.printing.spec.colour_of(one, label)):
                self._palette.teach(name, face, key)

    def forget(self, key: Hashable) -> None:
        """Forgets the faces that were taught with this key."""
        if self._palette:
            self._palette.forget(key)

    def read(
        self, cards: Sequence[CardReading], picture: Picture | None = None, all_words: bool = False
    ) -> list[CardReading]:
        """The cards of one picture, from which a large one is cut anew so that its small print shows.

        `all_words` gives the words of known cards too, and of any that is not secret.
        """
        return [self._completed(card, cards, picture, all_words) for card in cards]

    def read_face(self, face: Picture) -> CardReading:
        """A card that is already cut out, and is not known."""
        return self._completed(CardReading(None, False, (), face), (), None, all_words=False)

    def _completed(
        self, card: CardReading, cards: Sequence[CardReading], picture: Picture | None, all_words: bool
    ) -> CardReading:
        spec, probability = self.printing.spec, card.candidates[0].odds if card.candidates else 0
        is_known, may_be_secret = card.sure and probability > KNOWN, card.label in self.secret
        if (is_known and not all_words) or (may_be_secret and probability > _EVEN):
            return card
        face, most_lines = _close_up(card, picture), _ALL_LINES if all_words else MOST_LINES
        read = (
            read_print(face, most_lines=most_lines)
            if is_known
            else self._print_of(face, _covered(card, cards), most_lines)
        )
        card = replace(card, is_face=spec.is_face(read))
        if (may_be_secret or not all_words) and not spec.is_public(read):
            return card
        text = spec.spelling(read)
        card = replace(card, text=text if all_words else shorten(text, _LONGEST, placeholder="…"))
        if is_known:
            return card
        card, meaning = _upright(card, read) if text else card, spec.meaning(read)
        if card.shown < (_MOSTLY if spec.hues else _WHOLE):
            meaning = meaning._replace(sure=False)
        if spec.hues and not meaning.sure and clipped_colours(card.face):  # It may be a taught face's twin, recoloured.
            card = replace(card, sure=False)
        # The table confirms a colour together with the words, so beside words a likely one will do.
        card = replace(card, colour=read.colour.value if read.colour and (read.colour.sure or card.text) else "")
        return self._weighed(_untaught(card) if may_be_secret else card, meaning)

    def _print_of(self, face: Picture, covered: Array | None, most_lines: int) -> Print:
        spec, read = self.printing.spec, self._blanks.recall(face)
        if read is None:
            read = read_print(face, self._palette, covered, spec.has_no_index, most_lines)
            if not (read.index or spec.is_face(read)):
                self._blanks.add(face, read)
        return read

    def _weighed(self, card: CardReading, meaning: Meaning) -> CardReading:
        """The taught face and the print together. Where both are confident and differ, neither is sure."""
        probability = card.candidates[0].odds if card.label and card.candidates else 0

        def is_taught(label: str) -> bool:
            return card.label is not None and self.printing.spec.agrees(self.printing.boxes, card.label, label)

        if meaning.label is None:
            if card.text and probability < _EVEN:  # A faint likeness says less than words that are another card's.
                return _untaught(card)
            return replace(
                card, sure=card.sure and len(card.text.split()) < _SENTENCE
            )  # It may negate its taught twin.
        if is_taught(meaning.label) and probability > _EVEN:
            if meaning.sure and not card.sure:
                return replace(card, sure=True, candidates=(replace(card.candidates[0], odds=_PROBABILITY[True]),))
            return card
        if probability > _LIKELY and not meaning.sure:
            return card if any(map(is_taught, meaning.others)) else _disputed(card, meaning.label)
        sure = meaning.sure and probability <= _LIKELY
        others = [] if sure else [*filter(None, [card.label if probability > _EVEN else None]), *meaning.others]
        rest = [Candidate(label, _RIVAL / 2**at) for at, label in enumerate(list(dict.fromkeys(others))[:_MOST_RIVALS])]
        candidates = (Candidate(meaning.label, _PROBABILITY[sure]), *rest)
        return replace(card, label=meaning.label, sure=sure, box=None, candidates=candidates, printed=True)


def _close_up(card: CardReading, picture: Picture | None) -> Picture:
    if picture is None or len(card.face) < FACE_HEIGHT:
        return card.face
    return outline(picture, np.array(card.corners), _CLOSE_UP_PX).face


def _upright(card: CardReading, read: Print) -> CardReading:
    """With its words upright, or running upwards, so that its corners say which way it faces."""
    if read.quarters not in (1, 2):
        return card
    return replace(card, face=np.ascontiguousarray(card.face[::-1, ::-1]), corners=card.corners[2:] + card.corners[:2])


def _disputed(card: CardReading, printed: str) -> CardReading:
    best, *rest = (replace(one, odds=one.odds * (1 - _RIVAL)) for one in card.candidates)
    return replace(card, sure=False, candidates=(best, Candidate(printed, _RIVAL), *rest))


def _untaught(card: CardReading) -> CardReading:
    return replace(card, label=None, sure=False, box=None, candidates=())


def _covered(card: CardReading, cards: Sequence[CardReading]) -> Array | None:
    """Where other cards may lie on this one's face. Of two that overlap, the one that shows less is beneath."""
    least = card.shown if card.shown > _WHOLE else card.shown - _AS_SHOWN
    corners, mask = np.array(card.corners, np.float32), np.zeros(card.face.shape[:2], np.uint8)
    for other in cards:
        theirs = np.array(other.corners, np.float32)
        if other is not card and other.shown > least and shared_area(corners, theirs) > OVERLAP * area(corners):
            shares = cv2.perspectiveTransform(theirs[None], np.linalg.inv(from_square(corners)))[0]
            cv2.fillConvexPoly(
                mask, np.rint(shares.clip(-_FAR_OFF, _FAR_OFF) * mask.shape[::-1]).astype(np.int32), (1,)
            )
    return mask if mask.any() else None
