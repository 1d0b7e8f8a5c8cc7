"""How a finished game went."""

from companion.core.ending import Ending, Rank
from companion.host.views import TableView
from companion.words import _
from ui.screens.navigator import Navigator, Screen
from ui.toolkit.buttons import header
from ui.toolkit.page import Page, Rect
from ui.toolkit.theme import AMBER, MUTED, PANEL, RAISED


class EndingScreen(Screen):
    """The finishing order with a kind word for each, and beside it the turning points."""

    theme = None

    def __init__(self, nav: Navigator, view: TableView, ending: Ending) -> None:
        super().__init__(nav)
        self._players, self._ending = view.players, ending

    def draw(self, page: Page) -> None:
        body = header(page, _("How it went"), self.nav.back, "trophy")[1].inset(0, 3)
        placings, points = self._ending.placings, self._ending.turning_points
        if points:
            side, body = body.cut_right(body.w * 0.4)
            self._draw_turning_points(page, side.inset(3))
        for rect, placing in zip(body.grid(1, max(len(placings), 3)), placings, strict=False):
            self._draw_placing(page, rect, placing)
        for key in ("yes", "no"):
            page.target(None, key, self.nav.back)

    def _draw_placing(self, page: Page, rect: Rect, placing: Rank) -> None:
        player = self._players[placing.seat]
        page.panel(rect.inset(3), RAISED if placing.place == 1 else PANEL, 14)
        rect = rect.inset(10, 6)
        rect = rect.centred(rect.w, min(rect.h, 84))
        place, rect = rect.cut_left(48, 4)
        if placing.place == 1:
            page.image(place, "trophy")
        else:
            page.text(place, str(placing.place), 30, AMBER, bold=True)
        badge, words = rect.cut_left(min(rect.h, 64), 8)
        page.image(badge, player.badge)
        name, praise = words.cut_top(words.h / 2)
        page.text(name, player.name, 24, bold=True, align="left")
        picture, praise = praise.cut_left(28, 6)
        page.image(picture.centred(24), placing.picture)
        page.text(praise, placing.praise, 18, MUTED, align="left")

    def _draw_turning_points(self, page: Page, rect: Rect) -> None:
        page.panel(rect, PANEL, 14)
        title, rect = rect.inset(10, 6).cut_top(40)
        page.text(title, _("Turning points"), 21, bold=True, align="left")
        for row, point in zip(rect.grid(1, 4), self._ending.turning_points, strict=False):
            side, words = row.inset(0, 3).cut_left(36, 8)
            if point.who is not None:
                page.image(side, self._players[point.who].badge)
            page.text(words, point.text, 17, align="left")
