"""Which font draws which letter. Kivy brings Roboto and DejaVu Sans, and the others are Debian's."""

import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont, features

SYSTEM_FONTS = Path("/usr/share/fonts/truetype")
STAND_IN = "•"  # For a letter that no font here has.
EMOJI_SIZE = 109  # The one size that Noto Color Emoji comes in.
_EMOJI = "noto/NotoColorEmoji.ttf"
_CHINESE_JAPANESE_KOREAN = "wqy/wqy-microhei.ttc"
_JOINER, _ACCENTS = "Cf", ("Mn", "Me")  # Unicode's categories.
_UNASSIGNED = "\U0010fffd"


class Run(NamedTuple):
    """Letters that follow each other in one font."""

    text: str
    file: Path

    @property
    def is_emoji(self) -> bool:
        return self.file == SYSTEM_FONTS / _EMOJI


def font_file(bold: bool) -> Path:
    return _kivys("Roboto-Bold.ttf" if bold else "Roboto-Regular.ttf")


@lru_cache(128)
def font(file: Path, size: float) -> ImageFont.FreeTypeFont:
    """Roboto needs no shaping, and so wraps alike with and without the library that does it."""
    shaped = features.check("raqm") and not file.name.startswith("Roboto")
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.RAQM if shaped else ImageFont.Layout.BASIC)


@lru_cache(2048)
def runs(text: str, bold: bool) -> tuple[Run, ...]:
    if text.isascii() and text.isprintable():
        return (Run(text, font_file(bold)),)
    found: list[Run] = []
    letters = unicodedata.normalize("NFC", text)
    for at, letter in enumerate(letters):
        file = _file_for(letter, bold)
        if found and _goes_on(found[-1], letter, letters[at + 1 : at + 2], bold):
            file = found[-1].file
        elif unicodedata.category(letter) in (_JOINER, *_ACCENTS):
            continue
        elif file is None:
            letter, file = STAND_IN, font_file(bold)
        if found and found[-1].file == file:
            letter = found.pop().text + letter
        found.append(Run(letter, file))
    return tuple(found)


def _goes_on(run: Run, letter: str, following: str, bold: bool) -> bool:
    """Accents and joiners stay with their letter, and a space within a script that may be read from the right."""
    if letter == " ":
        return bool(following) and not run.is_emoji and _file_for(following, bold) == run.file
    if unicodedata.category(letter) == _JOINER:
        return run.file != font_file(bold)
    return unicodedata.category(letter) in _ACCENTS and (run.is_emoji or _has(run.file, letter))


@lru_cache(4096)
def _file_for(letter: str, bold: bool) -> Path | None:
    if letter.isspace():
        return font_file(bold) if letter in " \u00a0" else None
    if unicodedata.bidirectional(letter) in ("R", "AL") and not features.check("raqm"):
        return None  # It would be spelt backwards.
    script = unicodedata.name(letter, "").partition(" ")[0].title()
    files = (
        font_file(bold),
        SYSTEM_FONTS / f"noto/NotoSans{script}-{'Bold' if bold else 'Regular'}.ttf",
        SYSTEM_FONTS / _EMOJI,
        _kivys("DejaVuSans.ttf"),
        SYSTEM_FONTS / _CHINESE_JAPANESE_KOREAN,
    )
    return next((file for file in files if file.is_file() and _has(file, letter)), None)


def _has(file: Path, letter: str) -> bool:
    """Pillow tells only by drawing: a letter that is missing comes out like one that no font has."""
    try:
        plain = ImageFont.truetype(file, EMOJI_SIZE, layout_engine=ImageFont.Layout.BASIC)
        return bytes(plain.getmask(letter)) != bytes(plain.getmask(_UNASSIGNED))
    except OSError:
        return False


@cache
def _kivys(name: str) -> Path:
    """Found without loading Kivy."""
    spec = find_spec("kivy")
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent / "data" / "fonts" / name
