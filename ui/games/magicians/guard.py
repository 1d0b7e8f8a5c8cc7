"""The three pictures that may guard a player's peek."""

from collections.abc import Callable
from functools import partial

from companion.core.notes import GUARD
from ui.toolkit.buttons import button
from ui.toolkit.page import Page, Rect
from ui.toolkit.theme import MUTED

PICTURES = ("cat", "hat", "wand", "book", "potion", "star", "shoes", "glasses")
LENGTH = 3


class GuardPad:
    """Eight pictures, of which three are touched in order."""

    def __init__(self, touched: Callable[[], None], shown: bool) -> None:
        """`shown` is whether those that have been touched are seen, as they are while a guard is chosen."""
        self._touched, self._shown = touched, shown
        self.picked: list[str] = []

    @property
    def spot(self) -> str | None:
        """The guard, once it is whole."""
        return f"{GUARD}:{','.join(self.picked)}" if len(self.picked) == LENGTH else None

    def draw(self, page: Page, rect: Rect) -> None:
        top, pad = rect.cut_top(76)
        for number, cell in enumerate(top.centred(76 * LENGTH, 76).grid(LENGTH)):
            page.panel(cell.inset(5))
            if number >= len(self.picked):
                page.rim(cell.centred(26), MUTED, 13, 2)
            else:
                page.image(cell.inset(12), f"about:{self.picked[number]}" if self._shown else "lock")
        for cell, name in zip(pad.centred(560, pad.h).grid(4, 2), PICTURES, strict=True):
            button(page, cell, f"guard:{name}", "", f"about:{name}", partial(self._pick, name))

    def _pick(self, name: str) -> None:
        self.picked = [*self.picked, name] if len(self.picked) < LENGTH else [name]
        self._touched()
