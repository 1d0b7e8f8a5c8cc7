"""Choosing how much help a player gets, with each level explained."""

from collections.abc import Callable
from functools import partial

from companion.core.guide import Rule
from companion.core.ruleset import Ruleset
from companion.words import _
from ui.screens.navigator import Navigator, Screen
from ui.toolkit.buttons import header
from ui.toolkit.page import Page, Rect
from ui.toolkit.theme import RAISED


def level_page(ruleset: Ruleset, level: str) -> Rule:
    word, icon = ruleset.levels[level]
    return ruleset.guide.levels.get(level, Rule(icon, word, ""))


def explain_level(page: Page, rect: Rect, ruleset: Ruleset, level: str) -> None:
    """In a strip."""
    picture, title, text = level_page(ruleset, level)
    page.panel(rect.inset(3), RAISED)
    side, words = rect.inset(14, 6).cut_left(130, 14)
    page.image(side.centred(130), picture)
    top, below = words.centred(words.w, 92).cut_top(34)
    page.text(top, _(title), 26, bold=True, align="left")
    page.text(below, _(text), 21, align="left")


class LevelChooser(Screen):
    """One player's levels side by side, each with its picture. A touch picks one and goes back."""

    def __init__(self, nav: Navigator, ruleset: Ruleset, name: str, now: str, chosen: Callable[[str], None]) -> None:
        super().__init__(nav)
        self._ruleset, self._name, self._now, self._chosen = ruleset, name, now, chosen

    def draw(self, page: Page) -> None:
        body = header(page, _("How much help for {name}?", name=self._name), self.nav.back, "bulb")[1]
        levels = self._ruleset.levels
        for cell, level in zip(body.grid(len(levels)), levels, strict=True):
            picture, title, text = level_page(self._ruleset, level)
            page.panel(cell.inset(3), RAISED, 18)
            if level == self._now:
                page.rim(cell.inset(3), radius=18)
            top, words = cell.inset(12).cut_top(190)
            page.image(top, picture)
            name, words = words.cut_top(44, 4)
            page.text(name, _(title), 26, bold=True)
            page.text(words, _(text), 20)
            page.target(cell, f"level:{level}", partial(self._choose, level))
        page.target(None, "no", self.nav.back)

    def _choose(self, level: str) -> None:
        self.nav.back()
        self._chosen(level)
