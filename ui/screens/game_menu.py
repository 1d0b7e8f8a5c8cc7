"""The menu of a running game, and its history."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from companion.core.seats import Seat
from companion.store.family import members, remember_level
from companion.words import _
from ui.screens.dialogs import Menu, closing_first
from ui.screens.settings import SettingsMenu
from ui.toolkit.buttons import button, header
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Page
from ui.toolkit.theme import MUTED
from ui.toolkit.window import Screen, Window

if TYPE_CHECKING:
    from ui.screens.game import GameScreen


class GameMenu(Menu):
    def __init__(self, window: Window, game: "GameScreen") -> None:
        super().__init__(window, lambda: _(game.host.journal.ruleset.title), self._entries)
        self._game = game

    def _entries(self) -> list[Tile]:
        window, game, host = self.window, self._game, self._game.host
        return [
            *(
                Tile(one.key, one.label, one.picture, partial(closing_first, window, partial(host.make, one.move)))
                for one in host.prompt.menu
            ),
            Tile("history", _("History"), "history", lambda: window.open(History(window, game))),
            Tile("levels", _("Helper levels"), "bulb", lambda: window.open(Levels(window, game))),
            *game.menu_tiles(),
            *([Tile("camera", _("Set up the camera"), "camera", game.set_up_table)] if self.kiosk.has_camera else []),
            Tile("settings", _("Settings"), "settings", lambda: window.open(SettingsMenu(window))),
            Tile("home", _("Home"), "home", lambda: window.back_to(window.home)),
        ]


class History(Screen):
    def __init__(self, window: Window, game: "GameScreen") -> None:
        super().__init__(window)
        self._game, self._pager = game, Pager()

    def draw(self, page: Page) -> None:
        room, body = header(page, _("History, newest first"), self.window.back, "history")
        host = self._game.host
        lines = host.journal.ruleset.history(host.position)[::-1]
        if any(line.move for line in lines):
            page.text(room.inset(8, 2), _("Touch an answer to correct it."), 16, MUTED, align="right")
        elif not lines:
            page.text(body, _("Nothing has happened yet."), 20, MUTED)
        self._pager.rows(page, body, self._game.line_tiles(lines, [self._game.correcting(line) for line in lines]))
        page.target(None, "no", self.window.back)


class Levels(Screen):
    def __init__(self, window: Window, game: "GameScreen") -> None:
        super().__init__(window)
        self._game = game

    def draw(self, page: Page) -> None:
        body = header(page, _("How much help?"), self.window.back, "bulb")[1]
        journal = self._game.host.journal
        ruleset, seats = journal.ruleset, journal.game.playing
        for row, seat in zip(body.grid(1, max(len(seats), 5)), seats, strict=False):
            who, levels = row.cut_left(200)
            side, name = who.inset(6).cut_left(40, 8)
            page.image(side, self._game.badge(seat))
            page.text(name, journal.game.name(seat), 20, bold=True, align="left")
            now = journal.options.levels.get(seat, ruleset.default_level)
            for cell, (level, (word, picture)) in zip(
                levels.grid(len(ruleset.levels)), ruleset.levels.items(), strict=True
            ):
                button(
                    page,
                    cell,
                    f"level:{seat}:{level}",
                    _(word),
                    picture,
                    partial(self._set, seat, level),
                    lit=level == now,
                )
        page.target(None, "no", self.window.back)

    def _set(self, seat: Seat, level: str) -> None:
        host = self._game.host
        options = host.journal.options
        host.set_options(replace(options, levels={**options.levels, seat: level}))
        if (name := host.game.name(seat)) in members(self.kiosk.store):
            remember_level(self.kiosk.store, name, host.journal.ruleset.id, level)
