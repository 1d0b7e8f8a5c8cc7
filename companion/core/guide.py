"""How a game is taught: its set-up, its rules a page at a time, and which page fits the moment."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from companion.core.prompt import Position


class Rule(NamedTuple):
    """One page of a guide. `title` and `text` are translated when they are shown."""

    picture: object  # None where the game's screen acts the rule out.
    title: str
    text: str


@dataclass(frozen=True, slots=True)
class Guide:
    """A game's checklist and rule pages."""

    checklist: Callable[[Any], list[tuple[object, str]]]  # From the header: a picture and a line for each step.
    rules: Mapping[str, Rule]  # In the order of play.
    moment: Callable[[Position[Any]], str]  # The rule that fits best.
    tips: Callable[[Position[Any]], tuple[str, ...]] = lambda position: ()  # Further ones that fit.
    levels: Mapping[str, Rule] = field(default_factory=dict)  # What each helper level gives, with an example.
