"""Setting up the table."""

from companion.words import _
from ui.page import Page
from ui.pictures import Live
from ui.widgets.buttons import header
from ui.window import Screen, Window


class TableSetup(Screen):
    def __init__(self, window: Window, game_id: str | None = None) -> None:
        super().__init__(window)
        self.game_id = game_id

    def draw(self, page: Page) -> None:
        body = header(page, _("Set up the table"), self.window.back, "table")[1]
        if self.kiosk.feed is not None and self.kiosk.feed.latest is not None:
            page.image(body, Live(self.kiosk.feed.latest))
