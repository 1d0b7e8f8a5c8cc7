"""What a game with house rules gives the seating screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from companion.core.box import Box
from companion.core.game import Header
from ui.screens.navigator import Navigator, Screen


class HouseRulesEditor(ABC):
    """The house rules of a game that is being set up."""

    fields: dict[str, Any]  # For the game's header.

    @abstractmethod
    def __init__(self, last: Header | None, boxes: Sequence[Box]) -> None:
        """They start out as in the last game of the kind."""

    @abstractmethod
    def boxes_changed(self) -> None:
        """Drops what was a fact of the other boxes."""

    @abstractmethod
    def screen(self, nav: Navigator, trial: Callable[[], Header]) -> Screen:
        """On which they are changed. `trial` gives the header as it would be now."""
