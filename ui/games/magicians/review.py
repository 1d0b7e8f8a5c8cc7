"""A finished magician game, step by step: as the table saw it or, once all agree, as one player did."""

from functools import partial
from typing import TYPE_CHECKING

from companion.core.seats import Seat
from companion.games.magicians import wording
from companion.games.magicians.events import Land, Roll
from companion.games.magicians.helper import Level
from companion.words import _
from ui.games.magicians.trays import Trays
from ui.screens.dialogs import Confirm
from ui.toolkit.buttons import bar, button, header, labelled
from ui.toolkit.page import Page
from ui.toolkit.theme import MUTED
from ui.toolkit.window import Screen, Window

if TYPE_CHECKING:
    from ui.games.magicians.screen import MagiciansScreen


class Review(Screen):
    def __init__(self, window: Window, game: "MagiciansScreen") -> None:
        super().__init__(window)
        self._game, self._position = game, game.position
        events = enumerate(self._position.events, 1)
        self._steps = [0, *(count for count, event in events if not isinstance(event, Roll | Land))]
        self._step = 0
        self._view: Seat | None = None
        self._agreed: set[Seat] = set()

    def draw(self, page: Page) -> None:
        count, view = self._steps[self._step], self._view
        game = self._position.games[count]
        title = _("As the table saw it") if view is None else _("As {name} saw it", name=game.name(view))
        room, body = header(page, title, self.window.back, "history")
        number, first, last = room.grid(3)
        page.text(number, f"{self._step} / {len(self._steps) - 1}", 18, MUTED)
        button(page, first, "back-ten", "10", "back", partial(self._go, -10))
        button(page, last, "on-ten", "10", "next", partial(self._go, 10))
        bottom, body = body._replace(y=body.y - 2, h=body.h + 5).cut_bottom(self._game.bar_height)
        trays = Trays(body, game)
        trays.draw_portraits(page, self._game.portraits)
        labelled(page, trays.corner.centred(152, 44), _("Touch a name to see as they did"), "eye", MUTED, 14)
        odds = game.trays() | ({} if view is None else game.trays(view, self._game.secrets(view).took))
        for seat in game.header.players:
            trays.draw_head(page, seat, seat == view)
            page.target(trays.head(seat), f"row:{seat}", partial(self._look_as, seat))
            if seat in odds:
                trays.draw_markers(page, seat, odds[seat], Level.ODDS)
        text = wording.told(self._position, count - 1) if count else _("The game begins.")
        on = (_("Next"), "next", partial(self._go, 1) if self._step < len(self._steps) - 1 else None)
        back = (_("Back"), "back", partial(self._go, -1) if self._step else None)
        page.text(bar(page, bottom, yes=on, no=back).inset(4), text, 22, bold=True)

    def _go(self, steps: int) -> None:
        self._step = min(max(self._step + steps, 0), len(self._steps) - 1)

    def _look_as(self, seat: Seat) -> None:
        def agreed() -> None:
            self._agreed.add(seat)
            self._view = None if seat == self._view else seat

        if seat in self._agreed:
            agreed()
        else:
            text = _("Does everyone agree to see {name}’s own tray?", name=self._position.game.name(seat))
            self.window.open(Confirm(self.window, text, agreed, "eye"))
