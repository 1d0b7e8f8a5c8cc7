"""A box: one owner's copy of a game, as data. Its pictures are kept beside it in the store, by label."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from itertools import count
from typing import Any

from msgspec import Struct

PORTRAIT = "portrait:"  # Begins the label of a picture that is for the screen, and never for the card reader.


class Box(Struct, frozen=True):
    """One owner's copy of a game, or one of its sets."""

    name: str
    game: str | None = None  # None until the box's cards, or its owner, say which game it is.
    contents: dict[str, Any] = {}  # What its cards mean. Each game's `box.Contents` reads this.
    demo: bool = False


@dataclass(frozen=True, slots=True)
class BoxSpec:
    """What the boxes of one game hold."""

    contents: type[Struct]
    section: str  # The part of the contents that gives cards their meanings, by label.
    check: Callable[[Any, Any], None] = lambda header, contents: None  # Raises `BadInput` if it cannot be played with.
    own_label: Callable[[str], str | None] = lambda label: None  # A label that only this game has, in its usual form.
    lacks: Callable[[Box], str] = lambda box: ""  # What it needs before a game can start, in words. Empty if ready.


def unused_label(stem: str, used: Container[str]) -> str:
    return next(label for number in count(1) if (label := f"{stem}-{number}") not in used)
