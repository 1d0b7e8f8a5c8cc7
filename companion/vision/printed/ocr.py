"""The two PaddleOCR networks in RapidOCR's wheel: one maps where text is, and one recognises a line.

They are run here and not by RapidOCR's own pipeline, which gives no probability for single letters, pads a lone digit
to seven times its width, and goes online for a model that it finds missing.
"""

import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from string import ascii_letters

import cv2
import numpy as np

from companion.core.card_print import Word
from companion.errors import BadInput
from companion.vision.network import Floats, Network
from companion.vision.readings import Picture

LINE_HEIGHT = 48  # Pixels: what the recogniser takes.
_NARROWEST_PX, _WIDEST_PX = 16, 640  # Two of the recogniser's steps, and a bound on its memory. More is squeezed.
_LETTERS = " 0123456789abcdefghijklmnopqrstuvwxyzåäöæøéüABCDEFGHIJKLMNOPQRSTUVWXYZÅÄÖÆØÉÜ?!.,:;'’\"-+=/&()"


def load() -> None:
    """Loads both networks now, and not for the first card that needs them."""
    _network("det")
    _alphabet()


@cache
def _network(job: str) -> Network:
    package = find_spec("rapidocr")
    if package is None or package.origin is None:
        raise BadInput("The package rapidocr, which reads the print, is missing. Install the program again.")
    return Network(Path(package.origin).parent / "models" / f"PP-OCRv6_{job}_small.onnx", frugal=True)


@cache
def _alphabet() -> tuple[list[int], Floats, Floats]:
    """The network's columns that concern us, their shares in a blank and in our letters, and which of those are alike.

    A blurred Å is often given as Ã or Ă, so an accent that we lack counts for those that we have.
    """
    known = ["_", *_network("rec").notes["character"].splitlines(), " "]
    ours = {one: _bare(one) for one in f"_{_LETTERS}"}

    def counts_for(sign: str) -> list[bool]:
        base = _bare(sign)
        kin = [sign] if sign in ours else [one for one in ours if ours[one] == base]
        kin = [one for one in kin if not one.isascii()] or kin
        return [one in kin for one in ours]

    columns = [at for at, sign in enumerate(known) if at == 0 or sign in _LETTERS or _bare(sign) in ascii_letters]
    shares = np.array([counts_for(known[at]) for at in columns], np.float32)
    bare = np.array([_bare(one).lower() for one in ours])
    return columns, shares / shares.sum(1, keepdims=True), (bare[:, None] == bare).astype(np.float32)


def _bare(sign: str) -> str:
    return {"ø": "o", "Ø": "O"}.get(sign) or unicodedata.normalize("NFD", sign)[0]


def _planes(picture: Picture) -> Floats:
    return np.asarray(picture.transpose(2, 0, 1) / np.float32(127.5) - 1, np.float32)


def text_map(picture: Picture) -> Floats:
    """For each pixel, the probability that it is in the core of a line. Both sides must be multiples of 32."""
    return np.asarray(_network("det")(_planes(picture))[0][0])


def _steps(line: Picture) -> Floats:
    """For each step along an upright line, the probability of a blank and of each of our letters."""
    width = int(np.clip(round(line.shape[1] * LINE_HEIGHT / line.shape[0]), _NARROWEST_PX, _WIDEST_PX))
    columns, shares, _ = _alphabet()
    (probability,) = _network("rec")(_planes(np.asarray(cv2.resize(line, (width, LINE_HEIGHT)), np.uint8)))
    return probability[:, columns] @ shares


def lone_signs(picture: Picture) -> dict[str, float]:
    """The probability of each letter or digit, for a picture of just one."""
    peaks = _steps(picture)[:, 1:].max(0)
    peaks /= max(1, sum(peak for sign, peak in zip(_LETTERS, peaks, strict=True) if sign.isalnum() or sign == "+"))
    return dict(zip(_LETTERS, peaks.tolist(), strict=True))


def spelt(line: Picture) -> list[Word]:
    """The words of one upright line."""
    steps = _steps(line)
    best, probability = steps.argmax(1), steps @ _alphabet()[2]
    words = [Word("")]
    for run in np.split(np.arange(len(best)), np.flatnonzero(np.diff(best)) + 1):  # A letter may last several steps.
        if (column := best[run[0]]) == 0:
            continue
        if (letter := _LETTERS[column - 1]) == " ":
            words.append(Word(""))
        else:
            text, least = words[-1]
            counts = letter.isalnum() or not text
            words[-1] = Word(text + letter, min(least, float(probability[run, column].max())) if counts else least)
    return [word for word in words if word.text]
