"""What a game's package gives the rest of the product."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from companion.core.box import Box
from companion.core.game import Event, Game, Header
from companion.core.guide import Guide
from companion.core.prompt import Line, Move, Position, Prompt
from companion.core.sightings import Sighting, Wait


@dataclass(frozen=True, slots=True)
class Ruleset:
    id: str
    title: str
    players: range
    boxes: range  # How many boxes one game is played with.
    levels: Mapping[str, tuple[str, str]]  # Helper levels with their names and pictures, least help first.
    default_level: str
    demo_boxes: tuple[Box, ...]
    header: type[Header]
    events: Any  # The union of its events.
    drafts: Any  # The union of its drafts.
    start: Callable[[Any], Game]
    new_header: Callable[..., Header]  # From the boxes, then the header's own keywords.
    prompt: Callable[[Position[Any]], Prompt]
    forced: Callable[[Position[Any]], Event | None]  # What follows by itself, with nothing to decide.
    see: Callable[[Position[Any], Sighting], Move | Wait | None]
    guide: Guide
    news: Callable[[Position[Any]], str]  # What has just happened.
    history: Callable[[Position[Any]], list[Line]]
    report: Callable[[Any, dict[str, Any]], list[str]]  # A summary as lines of text.
