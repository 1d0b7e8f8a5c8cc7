"""Tells a mirrored picture, as some webcams send, by the print on a card. In one, a 5 is surely read as a 2."""

import numpy as np

from companion.core.card_print import Print, PrintSpec
from companion.vision.printed.colours import Palette
from companion.vision.printed.face import read_print
from companion.vision.readings import Picture

# Letters in words that are read clearly. Of 29 real and drawn cards, none gave over 4 in a mirror.
_SOME_WORDS, _PLAIN_WORDS = 5, 12
_CLEARLY = 0.9  # Probability of a word's least certain letter.


def is_mirrored(face: Picture, spec: PrintSpec) -> bool | None:
    """Whether the card reads better in a mirror. None if it reads as well both ways, as an 8 does."""
    palette = Palette(spec.hues) if spec.hues else None
    plain = read_print(face, palette)
    if _letters(plain) >= _PLAIN_WORDS:
        return False
    flipped = read_print(np.ascontiguousarray(face[:, ::-1]), palette)
    for mirrored, one, other in ((False, plain, flipped), (True, flipped, plain)):
        if _letters(one) >= max(_SOME_WORDS, 2 * _letters(other)):
            return mirrored
    if plain.index and flipped.index:
        return None
    index = plain.index or flipped.index
    return plain.index is None if index and index.sure else None


def _letters(read: Print) -> int:
    return sum(sum(map(str.isalpha, text)) for text, clear in read.words if clear > _CLEARLY and len(text) > 2)
