"""What the screens that explain something in mid-game share."""

from collections.abc import Callable

from companion.words import _
from ui.parts.client import GameClient
from ui.screens.navigator import Navigator, Screen
from ui.toolkit.buttons import YES_NO, bar, button
from ui.toolkit.page import Page, Rect
from ui.toolkit.theme import AMBER

Beneath = Callable[[Page], Rect | None]  # Draws the game's open question, if any, and gives the room that it took.


class ExplanationScreen(Screen):
    """A screen over the game's that takes no answer away from it, and closes by itself when the game goes on."""

    theme = None

    def __init__(self, nav: Navigator, client: GameClient, beneath: Beneath) -> None:
        self.nav, self.client, self._beneath, self._prompt = nav, client, beneath, client.view.prompt.id

    @property
    def outdated(self) -> bool:
        return self.client.view.prompt.id != self._prompt

    def tick(self) -> None:
        if self.outdated:
            self.nav.back()

    def draw_bars(self, page: Page, body: Rect, height: float) -> tuple[Rect, Rect]:
        """Gives the room above its own bar, and in it. Yes and No close it only where the game has no use for them."""
        asked = None if self.outdated else self._beneath(page)
        if asked is None:
            own, body = body.cut_bottom(height)
            page.target(None, "no", self.nav.back)
            return body, bar(page, own, yes=(_("OK"), "yes", self.nav.back))
        own, body = body.cut_top(asked.y - body.y)[0].cut_bottom(height - 12)
        cell, words = bar(page, own).cut_right(YES_NO, 4)
        button(page, cell, "close", _("Close"), "close", self.nav.back, colour=AMBER, size=20)
        return body, words
