"""Text files as people's editors save them."""

import codecs
from json import detect_encoding
from pathlib import Path

from companion.errors import BadInput
from companion.words import _

_AS_WINDOWS = "as-windows-1252"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS, _as_windows)


def load_text(path: Path, most_bytes: int, or_windows: bool = False) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise BadInput(_("Cannot read {file}: {cause}.", file=path, cause=error.strerror)) from None
    if len(data) > most_bytes:
        raise BadInput(_("{file} is too large: the limit is {count} MB.", file=path, count=most_bytes // 2**20))
    return decode_text(data, or_windows)


def decode_text(data: bytes, or_windows: bool = False) -> str:
    """Read UTF-8 or UTF-16, with or without a byte order mark. Line ends stay as they are.

    With `or_windows`, bytes that are not UTF-8 are Windows-1252, as Notepad and Excel may save them. They
    may stand amid UTF-8, which libraries that guess a whole file's encoding garble without a word.
    """
    encoding = detect_encoding(data)
    try:
        text = data.decode(encoding, _AS_WINDOWS if or_windows and encoding.startswith("utf-8") else "strict")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "ignore").count("\n") + 1
        raise BadInput(_("Line {line} is neither UTF-8 nor UTF-16 text. Save the file as UTF-8.", line=line)) from None
    if "\0" in text:
        raise BadInput(_("The file holds zero bytes, so it is neither UTF-8 nor UTF-16 text. Save it as UTF-8."))
    return text.lstrip("\ufeff")
