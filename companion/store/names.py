"""Names that look the same are the same: a Mac writes å as an a and a ring, and most else as one letter."""

from collections.abc import Collection
from unicodedata import normalize

NO_BREAK_SPACE = "\xa0"


def as_known(name: str, known: Collection[str]) -> str:
    """`name` as it is spelt among `known`, or as it is if it is new. A stored name keeps the spelling that it got."""
    if name in known:
        return name
    seen = _as_seen(name)
    return next((one for one in known if _as_seen(one) == seen), name)


def _as_seen(name: str) -> str:
    return normalize("NFC", name).replace(NO_BREAK_SPACE, " ")


def loosely(name: str) -> str:
    """A file's name, as Windows and a Mac compare it."""
    return normalize("NFC", name.casefold())
