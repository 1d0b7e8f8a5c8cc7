"""Names that look the same are the same: a Mac writes å as an a and a ring, and most else as one letter."""

from collections.abc import Collection
from unicodedata import normalize


def as_known(name: str, known: Collection[str]) -> str:
    """`name` as it is spelt among `known`, or as it is if it is new. A stored name keeps the spelling that it got."""
    if name in known or name.isascii():
        return name
    composed = normalize("NFC", name)
    return next((one for one in known if normalize("NFC", one) == composed), name)


def loosely(name: str) -> str:
    """A file's name, as Windows and a Mac compare it."""
    return normalize("NFC", name.casefold())
