"""Why a marker is out, or is the last one in."""

from typing import Any

from companion.core.views import Explanation
from companion.words import _
from ui.screens.explanation import ExplanationScreen
from ui.screens.game import GameScreen
from ui.screens.history import LinesScreen
from ui.toolkit.buttons import BAR
from ui.toolkit.page import Page
from ui.toolkit.theme import MUTED


class WhyScreen(ExplanationScreen, LinesScreen):
    """An explanation, with the answers that it rests on."""

    def __init__(self, game: GameScreen[Any], why: Explanation, portrait: object) -> None:
        LinesScreen.__init__(self, game.nav, game.client, game)
        ExplanationScreen.__init__(self, game.nav, game.client, game.draw_beneath)
        self._why, self._portrait = why, portrait

    def draw(self, page: Page) -> None:
        body, words = self.draw_bars(page, page.area.inset(5, 2), BAR)
        top, body = body.cut_top(88)
        side, title = top.inset(6).cut_left(70, 12)
        page.image(side, self._portrait)
        page.text(title, self._why.text, 26, bold=True, align="left")
        lines = self._why.lines
        self.draw_lines(page, *self.paged(page, body, lines))
        if not lines:
            page.text(body, _("Nothing has been said about this card yet."), 20, MUTED)
        if any(line.correctable for line in lines):
            page.text(words, _("Touch an answer to correct it."), 18, MUTED)
        page.target(None, "undo", self.nav.back)
