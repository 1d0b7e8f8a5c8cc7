"""The language of everything that players read or hear. Text is translated when it is used, never at import."""

import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from io import BytesIO
from pathlib import Path

LOCALES = Path(__file__).with_name("locales")

_usual = "en"
_borrowed: ContextVar[str | None] = ContextVar("language", default=None)


def set_language(language: str) -> None:
    """For the whole program."""
    global _usual
    _usual = language


def current_language() -> str:
    return _borrowed.get() or _usual


@contextmanager
def in_language(language: str) -> Iterator[None]:
    """For what this thread says within the block, such as one seat's view."""
    token = _borrowed.set(language)
    try:
        yield
    finally:
        _borrowed.reset(token)


@cache
def _catalogue_of(language: str) -> gettext.NullTranslations:
    """Compiled as it is loaded, so that no built file can fall behind its source."""
    source = LOCALES / f"{language}.po"
    if not source.is_file():
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile  # English, and so every command, does without.

    compiled = BytesIO()
    with source.open("rb") as stream:
        mofile.write_mo(compiled, pofile.read_po(stream))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _(text: str, /, **values: object) -> str:
    """Translate `text`, then fill in its {fields}. Values are never read as templates."""
    translated = _catalogue_of(current_language()).gettext(text)
    return translated.format(**values) if values else translated


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    return _catalogue_of(current_language()).ngettext(one, many, count).format(count=count, **values)


def N_(text: str) -> str:
    """Mark `text` for the catalogue, to be translated later with `_`."""
    return text


def listed(items: Iterable[str]) -> str:
    *most, last = items
    return _("{most} and {last}", most=", ".join(most), last=last) if most else last


def capital(text: str) -> str:
    """Unlike `str.capitalize`, leaves the names further on alone."""
    return text[:1].upper() + text[1:]
