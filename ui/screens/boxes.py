"""The owner's boxes."""

from functools import partial

from companion.core.box import Box
from companion.games.catalog import GAMES
from companion.store.boxes import Boxes
from companion.words import _
from ui.parts.store_jobs import StoreJobs
from ui.screens.dialogs import Menu, closing_first
from ui.screens.navigator import Navigator, Screen
from ui.screens.past_games import bin_button
from ui.screens.teaching.usb import Import
from ui.toolkit.buttons import BAR, button, header
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Page
from ui.toolkit.theme import MUTED, YES


def _state(box: Box) -> str:
    if box.game not in GAMES:
        return _("Which game is it?")
    return GAMES[box.game].box.lacks(box) or _("Ready to play")


class BoxList(Screen):
    """The owner's boxes, and the ways to a new one."""

    def __init__(self, nav: Navigator, boxes: Boxes, jobs: StoreJobs) -> None:
        super().__init__(nav)
        self._boxes, self._jobs = boxes, jobs
        self._pager = Pager()

    def draw(self, page: Page) -> None:
        nav = self.nav
        room, body = header(page, _("Our boxes"), nav.back, "box")
        bin_button(page, room, nav.deleted)
        bottom, body = body.cut_bottom(BAR, 4)
        tiles = [
            Tile(
                f"box:{name}",
                f"{name} · {_state(box)}",
                f"game:{box.game}" if box.game in GAMES else "box",
                partial(self._open, name),
            )
            for name, box in self._boxes.all().items()
            if not box.demo
        ]
        self._pager.rows(page, body, tiles, 66)
        if not tiles:
            picture, words = body.centred(body.w - 160, 240).cut_top(110, 8)
            page.image(picture, "box")
            text = _("The kiosk knows only its demo boxes. Show it your own, or fetch one from a USB stick.")
            page.text(words, text, 24, MUTED)
        table, stick, phone, new = bottom.grid(4)
        button(page, phone, "phone", _("With a phone"), "phone", partial(nav.phones, for_boxes=True))
        button(page, table, "table", _("Set up the table"), "table", nav.table_setup)
        button(
            page, stick, "import", _("From a USB stick"), "usb", lambda: nav.open(Import(nav, self._jobs, self._open))
        )
        button(page, new, "yes", _("New box"), "plus", partial(self._open, None), colour=YES)
        page.target(None, "no", nav.back)

    def _open(self, name: str | None) -> None:
        """A new box, and one that was taught from the command line, are asked which game they are."""
        game_id = None if name is None else self._boxes.get(name).game
        if game_id in GAMES:
            self._show(name, game_id)
            return

        def tile(game_id: str) -> Tile:
            show = partial(closing_first, self.nav, partial(self._show, name, game_id))
            return Tile(f"game:{game_id}", _(GAMES[game_id].title), f"game:{game_id}", show)

        self.nav.open(Menu(self.nav, lambda: _("Which game is it?"), lambda: [*map(tile, GAMES)], (170, 140)))

    def _show(self, name: str | None, game_id: str) -> None:
        self.nav.box(name or self._boxes.free_name(_("Our box")), game_id)
