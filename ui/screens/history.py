"""A game's events as lines to read, and to touch for a correction."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from companion.core.prompt import INSERT
from companion.core.views import LineView
from companion.host.commands import Choose, Command, Correct
from companion.host.views import TableView
from companion.words import _
from ui.parts.client import GameClient
from ui.screens.navigator import Navigator, Screen
from ui.toolkit.buttons import button, header
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.theme import MUTED, TARGET

T = TypeVar("T")


def line_tiles(view: TableView, lines: Sequence[LineView], action: Callable[[LineView], Action | None]) -> list[Tile]:
    return [Tile(line.key, line.text, line.who and view.players[line.who].badge, action(line)) for line in lines]


class LinesScreen(Screen):
    """A screen over the game's, on which a touch on a line goes back and begins to correct it."""

    theme = None

    def __init__(self, nav: Navigator, client: GameClient, game: Screen) -> None:
        super().__init__(nav)
        self.client, self._game, self._pager = client, game, Pager()

    def paged(self, page: Page, rect: Rect, entries: Sequence[T]) -> tuple[Rect, Sequence[T]]:
        """The room beside the arrows, and the entries on this page."""
        return self._pager.shown(page, rect, entries, max(int(rect.h // TARGET), 1))

    def draw_lines(self, page: Page, rect: Rect, lines: Sequence[LineView]) -> None:
        view = self.client.view

        def correcting(line: LineView) -> Action | None:
            return (
                partial(self._correct, Correct(line.at, seat=None, prompt=view.prompt.id)) if line.correctable else None
            )

        Pager().rows(page, rect, line_tiles(view, lines, correcting))

    def _correct(self, command: Command) -> None:
        self.nav.back_to(self._game)
        self.client.send(command, self.nav.began)


class History(LinesScreen):
    """All that has happened, the newest first."""

    def draw(self, page: Page) -> None:
        room, body = header(page, _("History, newest first"), self.nav.back, "history")
        prompt = self.client.view.prompt
        if insert := next((choice for choice in prompt.menu if choice.key == INSERT), None):
            bottom, body = body.cut_bottom(TARGET + 4)
            begin = partial(self._correct, Choose(INSERT, seat=None, prompt=prompt.id))
            button(page, bottom.centred(320, bottom.h), INSERT, insert.label, insert.picture, begin)
        body, entries = self.paged(page, body, self.client.viewer.history()[::-1])
        lines = self.client.viewer.lines(entries)
        if any(line.correctable for line in lines):
            page.text(room.inset(8, 2), _("Touch an answer to correct it."), 16, MUTED, align="right")
        elif not lines:
            page.text(body, _("Nothing has happened yet."), 20, MUTED)
        self.draw_lines(page, body, lines)
        page.target(None, "no", self.nav.back)
