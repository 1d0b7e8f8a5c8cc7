"""A box: one owner's copy of a game, as data. Its pictures are kept beside it in the store, by label."""

from collections.abc import Container
from itertools import count
from typing import Any

from msgspec import Struct

PORTRAIT = "portrait:"  # Begins the label of a picture that is for the screen, and never for the card reader.


class Box(Struct, frozen=True):
    name: str
    game: str | None = None  # None until the box's cards, or its owner, say which game it is.
    contents: dict[str, Any] = {}  # What its cards mean. Each game's `box.Contents` reads this.
    demo: bool = False


def unused_label(stem: str, used: Container[str]) -> str:
    return next(label for number in count(1) if (label := f"{stem}-{number}") not in used)
