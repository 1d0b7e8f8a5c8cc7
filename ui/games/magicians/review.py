"""A finished magician game, step by step: as the table saw it or, once all agree, as one player did."""

from collections.abc import Mapping
from functools import partial

from companion.core.seats import Seat
from companion.games.magicians.views.board import Board
from companion.words import _
from ui.games.magicians.trays import Trays
from ui.parts.client import GameClient
from ui.screens.dialogs import Confirm
from ui.screens.navigator import Navigator, Screen
from ui.toolkit.buttons import bar, button, header, labelled
from ui.toolkit.page import Page
from ui.toolkit.theme import MUTED


class Review(Screen):
    """Steps through the trays of a finished game."""

    theme = None

    def __init__(self, nav: Navigator, client: GameClient, portraits: Mapping[str, object], bar_height: float) -> None:
        super().__init__(nav)
        self._client, self._portraits, self._bar_height = client, portraits, bar_height
        self._players = client.view.players
        self._step = 0
        self._view: Seat | None = None
        self._agreed: set[Seat] = set()

    def draw(self, page: Page) -> None:
        view, shown = self._view, self._client.viewer.replay(self._step, self._view)
        assert shown is not None and isinstance(shown.board, Board)
        board = shown.board
        title = _("As the table saw it") if view is None else _("As {name} saw it", name=self._players[view].name)
        room, body = header(page, title, self.nav.back, "history")
        number, first, last = room.grid(3)
        page.text(number, f"{self._step} / {shown.last}", 18, MUTED)
        button(page, first, "back-ten", "10", "back", partial(self._go, self._step - 10, shown.last))
        button(page, last, "on-ten", "10", "next", partial(self._go, self._step + 10, shown.last))
        bottom, body = body._replace(y=body.y - 2, h=body.h + 5).cut_bottom(self._bar_height)
        trays = Trays(body, board, self._players)
        trays.draw_portraits(page, self._portraits)
        labelled(page, trays.corner.centred(152, 44), _("Touch a name to see as they did"), "eye", MUTED, 14)
        for seat, row in board.rows.items():
            trays.draw_head(page, seat, seat == view)
            page.target(trays.head(seat), f"row:{seat}", partial(self._look_as, seat))
            if row.odds is not None:
                trays.draw_markers(page, seat, row.odds, board.level)
        on = (_("Next"), "next", partial(self._go, self._step + 1, shown.last) if self._step < shown.last else None)
        back = (_("Back"), "back", partial(self._go, self._step - 1, shown.last) if self._step else None)
        page.text(bar(page, bottom, yes=on, no=back).inset(4), shown.text, 22, bold=True)

    def _go(self, step: int, last: int) -> None:
        self._step = min(max(step, 0), last)

    def _look_as(self, seat: Seat) -> None:
        def agreed() -> None:
            self._agreed.add(seat)
            self._view = None if seat == self._view else seat

        if seat in self._agreed:
            agreed()
        else:
            text = _("Does everyone agree to see {name}’s own tray?", name=self._players[seat].name)
            self.nav.open(Confirm(self.nav, text, agreed, "eye"))
