"""What a game's package gives the rest of the product."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from companion.core.box import Box, BoxSpec
from companion.core.game import Event, Game, Header
from companion.core.guide import Guide
from companion.core.prompt import Line, Position, Prompt
from companion.core.reconciler import Reconciler
from companion.core.table import TableSpec
from companion.core.views import GameViews


@dataclass(frozen=True, slots=True, kw_only=True)
class Ruleset:
    """A game as a plug-in: all that shared code knows of it, apart from its screens and its teaching."""

    id: str
    title: str
    players: range
    levels: Mapping[str, tuple[str, str]]  # Helper levels with their names and pictures, least help first.
    default_level: str

    boxes: range  # How many boxes one game is played with.
    box: BoxSpec
    demo_boxes: tuple[Box, ...]
    demo_titles: Mapping[str, str]  # By the name of the box.

    header: type[Header]
    events: Any  # The union of its events.
    drafts: Any  # The union of its drafts.
    start: Callable[[Any], Game]
    new_header: Callable[..., Header]  # From the boxes, then the header's own keywords.
    prompt: Callable[[Position[Any]], Prompt]
    forced: Callable[[Position[Any]], Event | None]  # What follows by itself, with nothing to decide.

    table: TableSpec
    reconcile: Reconciler

    views: GameViews
    guide: Guide
    news: Callable[[Position[Any]], str]  # What has just happened.
    history: Callable[[Position[Any]], Sequence[int]]  # Where the events are that the history lists.
    line: Callable[[Position[Any], int], Line]  # Asked for one at a time, since wording a long game takes too long.
    report: Callable[[Any, dict[str, Any]], list[str]]  # A summary as lines of text.
