"""Setting up the table: aim the camera, place the zones, try it out."""

from functools import partial

from msgspec.structs import replace

from companion.games.catalog import GAMES
from companion.tracking.zones import ONE_SPOT, load_layout, ready_layout
from companion.words import _
from ui.screens.live_preview import why_no_camera
from ui.screens.table.steps import Aiming, SetupStep
from ui.toolkit.buttons import BAR, bar, header
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Page
from ui.toolkit.window import Screen, Window


class TableSetup(Screen):
    """Asks which game it is for, unless told. An open game's camera rests meanwhile."""

    def __init__(self, window: Window, game_id: str | None = None) -> None:
        super().__init__(window)
        self._game_id = game_id
        self._step: SetupStep | None = None
        self._was_locked = False

    def draw(self, page: Page) -> None:
        if not self.kiosk.has_camera:
            self._draw_no_camera(page)
        elif self._game_id is None:
            body = header(page, _("The table for which game?"), self.window.back, "table")[1]
            games = [
                Tile(f"game:{game.id}", _(game.title), f"game:{game.id}", partial(self._choose, game.id))
                for game in GAMES.values()
            ]
            Pager().tiles(page, body, games, (170, 140))
            page.target(None, "no", self.window.back)
        else:
            self._begun(self._game_id).draw(page)

    def tick(self) -> None:
        if self.kiosk.has_camera and self._game_id is not None:
            self._begun(self._game_id).tick()

    def closed(self) -> None:
        if self._step is None:
            return
        self._step.close()
        if self._was_locked and isinstance(self._step, Aiming) and self.kiosk.feed:
            self.kiosk.feed.lock()
        self.kiosk.pause_camera(False)

    def _draw_no_camera(self, page: Page) -> None:
        bottom, body = header(page, _("Set up the table"), self.window.back, "table")[1].cut_bottom(BAR, 8)
        picture, words = body.inset(60, 20).cut_top(96, 8)
        page.image(picture, "camera")
        more = _("With no camera there is nothing to set up: everything can be done by touch.")
        page.text(words, f"{why_no_camera(self.kiosk)} {more}", 24)
        bar(page, bottom, yes=(_("OK"), "yes", self.window.back))

    def _choose(self, game_id: str) -> None:
        self._game_id = game_id
        self.window.asked_anew()

    def _begun(self, game_id: str) -> SetupStep:
        if self._step is None:
            self._was_locked = self.kiosk.feed is not None and self.kiosk.feed.locked is not None
            self.kiosk.pause_camera(True)
            layout = load_layout(self.kiosk.store, game_id)
            if layout is ONE_SPOT:  # None is stored.
                header = self.kiosk.host.game.header if self.kiosk.host else None
                players, piles = (len(header.players), len(header.boxes)) if header else (GAMES[game_id].players[-1], 1)
                layout = replace(layout, zones=ready_layout(game_id, players, max(piles, 1)).zones)
            self._step = Aiming(self.window, game_id, layout, self._go)
        return self._step

    def _go(self, step: SetupStep) -> None:
        if self._step is not None:
            self._step.close()
        self._step = step
        self.window.asked_anew()
