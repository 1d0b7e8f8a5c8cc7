"""Why a marker is out, or is the last one in."""

from companion.games.magicians.helper import Why
from companion.words import _
from ui.screens.game import GameScreen
from ui.toolkit.buttons import BAR, bar
from ui.toolkit.lists import Pager
from ui.toolkit.page import Page
from ui.toolkit.theme import MUTED
from ui.toolkit.window import Screen, Window


class WhyScreen(Screen):
    def __init__(self, window: Window, game: GameScreen, why: Why, portrait: object) -> None:
        super().__init__(window)
        self._game, self._why, self._portrait, self._pager = game, why, portrait, Pager()
        self._prompt = game.host.prompt

    def tick(self) -> None:
        if self._game.host.prompt is not self._prompt:  # The game has gone on.
            self.window.back()

    def draw(self, page: Page) -> None:
        bottom, body = page.area.inset(5).cut_bottom(BAR, 4)
        top, body = body.cut_top(88)
        side, title = top.inset(6).cut_left(70, 12)
        page.image(side, self._portrait)
        page.text(title, self._why.text, 26, bold=True, align="left")
        lines = self._why.lines
        self._pager.rows(page, body, self._game.line_tiles(lines, [self._game.correcting(line) for line in lines]))
        if not lines:
            page.text(body, _("Nothing has been said about this card yet."), 20, MUTED)
        middle = bar(page, bottom, yes=(_("OK"), "yes", self.window.back), no=(_("Back"), "back", self.window.back))
        if any(line.move for line in lines):
            page.text(middle, _("Touch an answer to correct it."), 18, MUTED)
        page.target(None, "undo", self.window.back)
