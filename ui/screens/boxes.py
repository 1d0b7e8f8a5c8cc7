"""The owner's boxes."""

from companion.words import _
from ui.page import Page
from ui.widgets.buttons import header
from ui.widgets.lists import Pager, Tile
from ui.window import Screen, Window


class BoxList(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._pager = Pager()

    def draw(self, page: Page) -> None:
        body = header(page, _("Our boxes"), self.window.back, "box")[1]
        self._pager.rows(page, body, [Tile(name, name, "box", None) for name in self.kiosk.store.boxes.all()])
