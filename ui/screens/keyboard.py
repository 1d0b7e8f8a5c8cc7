"""Typing on the screen."""

from collections.abc import Callable
from functools import partial

from companion.words import _
from ui.screens.navigator import Navigator, Screen
from ui.toolkit.buttons import BAR, bar, button, header
from ui.toolkit.page import Page
from ui.toolkit.theme import MUTED

ROWS = ("1234567890-é", "qwertyuiopåü", "asdfghjklöä'", "zxcvbnmæø.")
WORD = 12  # The most letters for a name.
SENTENCE = 60  # The most letters for what a card says.


class Keyboard(Screen):
    """A screen for typing a short text."""

    takes_text = True

    def __init__(
        self, nav: Navigator, title: str, done: Callable[[str], object], text: str = "", most: int = WORD
    ) -> None:
        """`done` gets the text, without spaces at its ends, after this screen has closed."""
        super().__init__(nav)
        self._title, self._done, self._most = title, done, most
        self.text, self._capital = text, not text

    def draw(self, page: Page) -> None:
        bottom, body = header(page, self._title, self.nav.back, "keyboard")[1].cut_bottom(BAR, 4)
        line, keys = body.cut_top(64, 4)
        page.panel(line.inset(3))
        page.text(line.inset(16, 6), self.text + "|", 30, bold=True, align="left")
        cells = keys.grid(len(ROWS[0]), len(ROWS))
        for cell, letter in zip(cells, "".join(ROWS), strict=False):
            shown = letter.upper() if self._capital else letter
            button(page, cell, f"key:{letter}", shown, None, partial(self.typed, shown), size=26)
        button(page, cells[-2], "key:shift", "", "shift", self._shift, lit=self._capital)
        button(page, cells[-1], "key:erase", "", "backspace", partial(self.typed, "\b"))
        middle = bar(page, bottom, yes=(_("Done"), "yes", self._finish), no=(_("Back"), "back", self.nav.back))
        count, space = middle.cut_right(80)
        button(page, space.inset(40, 0), "key:space", _("Space"), None, partial(self.typed, " "))
        page.text(count, f"{len(self.text)} / {self._most}", 15, MUTED)

    def typed(self, text: str) -> None:
        if text == "\n":
            self._finish()
        elif text == "\b":
            self.text = self.text[:-1]
        elif text.isprintable():
            self.text = (self.text + text)[: self._most]
        self._capital = not self.text

    def _shift(self) -> None:
        self._capital = not self._capital

    def _finish(self) -> None:
        self.nav.back()
        self._done(self.text.strip())
