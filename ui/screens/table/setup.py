"""Setting up the table: aim the camera, place the zones, try it out."""

from functools import partial

from msgspec.structs import replace

from companion.core.game import Header
from companion.core.table import ONE_SPOT
from companion.games.catalog import GAMES
from companion.store.boxes import Boxes
from companion.words import _
from ui.parts.camera import TableCamera
from ui.screens.navigator import Navigator, Screen
from ui.screens.table.steps import Aiming, SetupContext, SetupStep
from ui.toolkit.buttons import BAR, bar, header
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Action, Page


class TableSetup(Screen):
    """Runs the three steps, for a game that it asks for unless told. An open game's camera rests meanwhile."""

    def __init__(
        self,
        nav: Navigator,
        camera: TableCamera,
        boxes: Boxes,
        game_id: str | None,
        playing: Header | None,
        then: Action | None = None,
    ) -> None:
        """`playing` is the header of the open game, if any, or of the first game, to which `then` leads."""
        super().__init__(nav)
        self._camera, self._boxes, self._game_id, self._playing = camera, boxes, game_id, playing
        self._step: SetupStep | None = None
        self._was_locked, self._then = False, then

    def draw(self, page: Page) -> None:
        if not self._camera.is_real:
            self._draw_no_camera(page)
        elif self._game_id is None:
            body = header(page, _("The table for which game?"), self.nav.back, "table")[1]
            games = [
                Tile(f"game:{game.id}", _(game.title), f"game:{game.id}", partial(self._choose, game.id))
                for game in GAMES.values()
            ]
            Pager().tiles(page, body, games, (170, 140))
            page.target(None, "no", self.nav.back)
        else:
            self._begun(self._game_id).draw(page)

    def tick(self) -> None:
        if self._camera.is_real and self._game_id is not None:
            self._begun(self._game_id).tick()

    def closed(self) -> None:
        if self._step is None:
            return
        self._step.close()
        if self._was_locked and isinstance(self._step, Aiming) and self._camera.feed:
            self._camera.feed.lock()
        self._camera.pause(False)

    def _draw_no_camera(self, page: Page) -> None:
        bottom, body = header(page, _("Set up the table"), self.nav.back, "table")[1].cut_bottom(BAR, 8)
        picture, words = body.inset(60, 20).cut_top(96, 8)
        page.image(picture, "camera")
        more = _("With no camera there is nothing to set up: everything can be done by touch.")
        page.text(words, f"{self._camera.why_unusable} {more}", 24)
        bar(page, bottom, yes=(_("OK"), "yes", self.nav.back))

    def _choose(self, game_id: str) -> None:
        self._game_id = game_id
        self.nav.asked_anew()

    def _begun(self, game_id: str) -> SetupStep:
        if self._step is None:
            self._was_locked = self._camera.feed is not None and self._camera.feed.locked is not None
            self._camera.pause(True)
            layout = self._camera.layouts.load(game_id)
            if layout is ONE_SPOT:  # None is stored.
                header = self._playing
                players, piles = (len(header.players), len(header.boxes)) if header else (GAMES[game_id].players[-1], 1)
                spec = GAMES[game_id].table
                layout = replace(layout, zones=(spec.set_up or spec.layout(players, max(piles, 1))).zones)
            self._step = Aiming(
                SetupContext(self.nav, self._camera, self._boxes, GAMES[game_id], self._playing, self._go, self._then),
                layout,
            )
        return self._step

    def _go(self, step: SetupStep) -> None:
        if self._step is not None:
            self._step.close()
        self._step = step
        self.nav.asked_anew()
