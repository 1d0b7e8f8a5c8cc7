"""The simulated table as the camera sees it, for a newcomer to roll and play on."""

from functools import partial

from companion.core.table import ZoneKind
from companion.demo_table.game import DemoAction
from companion.words import _
from ui.parts.client import GameClient
from ui.parts.demo_table import DemoTable
from ui.screens.navigator import Navigator, Screen
from ui.toolkit.buttons import BAR, bar, button, header
from ui.toolkit.page import Page, Rect
from ui.toolkit.pictures import Live
from ui.toolkit.theme import AMBER, MUTED

LINGER = 0.6  # Seconds for which the table stays on the screen after the camera has read it.
PATIENCE = 8.0  # Seconds before a camera that has read nothing is given up on.
_SIDE = 204
_MOST_ACTIONS = 8


class DemoTableScreen(Screen):
    """The demo table's picture, with a button for each thing that can be done on it."""

    def __init__(self, nav: Navigator, client: GameClient, table: DemoTable) -> None:
        super().__init__(nav)
        self._client, self._table, self._readings = client, table, table.readings
        self._leave_at: float | None = None

    def tick(self) -> None:
        if self._readings != self._table.readings:
            self._readings, self._leave_at = self._table.readings, self.nav.clock() + LINGER
        if self._leave_at is not None and self.nav.clock() >= self._leave_at:
            self.nav.back()

    def draw(self, page: Page) -> None:
        room, rest = header(page, _("The demo table"), self.nav.back, "table")
        page.text(room.inset(8), _("What the camera sees"), 16, MUTED, align="right")
        bottom, body = rest.cut_bottom(BAR, 4)
        side, view = body.cut_right(_SIDE, 4)
        self._draw_table(page, view.inset(3))
        back = (_("Back"), "back", self.nav.back)
        if self._leave_at is not None:
            page.image(side.centred(72), "camera")
            bar(page, bottom, _("The camera is looking…"), no=back)
            return
        actions = self._table.actions[:_MOST_ACTIONS]
        self._draw_actions(page, side, actions)
        why = _("Touch what you want to do on the table.") if actions else _("Go back and answer on the screen.")
        only = (_("Do it"), "yes", partial(self._do, actions[0])) if len(actions) == 1 else None
        bar(page, bottom, self._client.view.prompt.text, why, yes=only, no=back)

    def _draw_table(self, page: Page, rect: Rect) -> None:
        frame, players = self._table.read(), list(self._client.view.players.values())
        scale = min(rect.w / frame.shape[1], rect.h / frame.shape[0])
        rect = rect.centred(scale * frame.shape[1], scale * frame.shape[0])
        page.image(rect, Live(frame))
        for zone in self._table.layout.zones:
            left, top, right, bottom = zone.rect
            place = Rect(
                rect.x + left * rect.w, rect.y + top * rect.h, (right - left) * rect.w, (bottom - top) * rect.h
            )
            page.rim(place.inset(2), MUTED, 8, 1)
            name = (
                players[zone.index].name
                if zone.kind is ZoneKind.PLAYER
                else self._client.ruleset.table.name_of(zone)[0]
            )
            page.text(place.inset(6, 3).cut_bottom(18)[0], name, 14)

    def _draw_actions(self, page: Page, rect: Rect, actions: list[DemoAction]) -> None:
        if not actions:
            page.text(rect.inset(8), self._table.whisper, 20, AMBER, bold=True)
            return
        columns = 1 if len(actions) < 3 else 2
        rows = -(-len(actions) // columns)
        cells = rect.centred(rect.w, min(rect.h, 150 * rows)).grid(columns, rows)
        for cell, action in zip(cells, actions, strict=False):
            button(page, cell, action.key, action.label, action.picture, partial(self._do, action))

    def _do(self, action: DemoAction) -> None:
        action.do()
        self._leave_at = self.nav.clock() + PATIENCE
