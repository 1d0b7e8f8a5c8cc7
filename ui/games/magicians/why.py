"""Why a marker is out, or is the last one in."""

from companion.core.views import Explanation
from companion.words import _
from ui.parts.client import GameClient
from ui.screens.history import LinesScreen
from ui.screens.navigator import Navigator, Screen
from ui.toolkit.buttons import BAR, bar
from ui.toolkit.page import Page
from ui.toolkit.theme import MUTED


class WhyScreen(LinesScreen):
    """An explanation, with the answers that it rests on. It closes by itself when the game goes on."""

    def __init__(self, nav: Navigator, client: GameClient, game: Screen, why: Explanation, portrait: object) -> None:
        super().__init__(nav, client, game)
        self._why, self._portrait, self._prompt = why, portrait, client.view.prompt.id

    def tick(self) -> None:
        if self.client.view.prompt.id != self._prompt:
            self.nav.back()

    def draw(self, page: Page) -> None:
        bottom, body = page.area.inset(5).cut_bottom(BAR, 4)
        top, body = body.cut_top(88)
        side, title = top.inset(6).cut_left(70, 12)
        page.image(side, self._portrait)
        page.text(title, self._why.text, 26, bold=True, align="left")
        lines = self._why.lines
        self.draw_lines(page, body, lines)
        if not lines:
            page.text(body, _("Nothing has been said about this card yet."), 20, MUTED)
        middle = bar(page, bottom, yes=(_("OK"), "yes", self.nav.back), no=(_("Back"), "back", self.nav.back))
        if any(line.correctable for line in lines):
            page.text(middle, _("Touch an answer to correct it."), 18, MUTED)
        page.target(None, "undo", self.nav.back)
