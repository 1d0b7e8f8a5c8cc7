"""The mark that the Next button moves through all that can be chosen on a page. Yes takes what it stands on."""

from collections.abc import Hashable
from functools import partial

from companion.words import _
from ui.toolkit.buttons import button
from ui.toolkit.page import Page, Rect, Target
from ui.toolkit.theme import AMBER, INK, YES

NEXT = "next"
_OWN_BUTTONS = ("yes", "no", "undo")


class Cursor:
    """Gives every page its Next button, so that no screen need know of it."""

    def __init__(self) -> None:
        self._question: Hashable = None
        self._key: str | None = None  # Kept while hidden, so that several of a row are picked in one pass.
        self._shown = False

    def hide(self) -> None:
        self._shown = False

    def draw(self, page: Page, question: Hashable) -> None:
        """The mark starts anew when the `question` changes."""
        keys = dict.fromkeys((*page.order, *page.targets))
        stops = [key for key in keys if key not in _OWN_BUTTONS and _can_be_chosen(page.targets.get(key))]
        if question != self._question or self._key not in stops:
            self._question, self._key, self._shown = question, None, False
        if not stops or NEXT in page.targets:
            return
        page.target(None, NEXT, partial(self._move, stops))
        if self._shown and self._key is not None:
            self._draw_mark(page, page.targets[self._key])

    def _move(self, stops: list[str]) -> None:
        at = stops.index(self._key) + 1 if self._key in stops else 0
        self._key, self._shown = stops[at % len(stops)], True

    def _draw_mark(self, page: Page, marked: Target) -> None:
        assert marked.rect is not None
        page.rim(marked.rect, INK, 14, 8)
        page.rim(marked.rect.inset(1), AMBER, 13, 5)
        tick = Rect(marked.rect.x + 2, marked.rect.y + 2, 24, 24)
        page.panel(tick, YES, 12)
        page.image(tick.inset(3), "yes")
        if (yes := page.targets.get("yes")) and yes.rect:
            button(page, yes.rect, "yes", _("This one"), "yes", marked.action, colour=YES, size=22)
        else:
            page.target(None, "yes", marked.action)
        undo = page.targets.get("undo")
        page.target(undo.rect if undo else None, "undo", self.hide)


def _can_be_chosen(target: Target | None) -> bool:
    return target is not None and target.rect is not None and target.action is not None
