"""The first screen: choose a game."""

from functools import partial

from msgspec.structs import replace

from companion.core.journal import Journal
from companion.games.catalog import GAMES
from companion.words import _
from ui.games.magicians.screen import MagiciansScreen
from ui.games.something_wild.screen import SomethingWildScreen
from ui.screens.boxes import BoxList
from ui.screens.dialogs import Message
from ui.screens.family import FamilyScreen, PastGames
from ui.screens.game import GameScreen
from ui.screens.seating import SeatingScreen
from ui.screens.settings import SettingsMenu
from ui.screens.trouble import trouble_chip
from ui.toolkit.buttons import BAR, button, header
from ui.toolkit.page import Page
from ui.toolkit.theme import MUTED, RAISED, YES
from ui.toolkit.window import Screen

SCREENS: dict[str, type[GameScreen]] = {"magicians": MagiciansScreen, "something-wild": SomethingWildScreen}


class Home(Screen):
    def draw(self, page: Page) -> None:
        window = self.window
        room, body = header(page, "Table Companion", None)
        latest = self.kiosk.store.games.listed(1)
        if latest and latest[0].winner is None:
            cell, room = room.cut_right(230)
            button(page, cell, "yes", _("Go on playing"), "play", partial(self.resume, latest[0].id), colour=YES)
        trouble_chip(page, room.cut_right(190)[0], window)
        bottom, body = body.cut_bottom(BAR, 4)
        for cell, ruleset in zip(body.grid(len(GAMES)), GAMES.values(), strict=True):
            page.panel(cell.inset(3), RAISED, 20)
            words, picture = cell.inset(20).cut_bottom(84)
            page.image(picture.inset(8), f"game:{ruleset.id}")
            title, players = words.cut_top(56)
            page.text(title, _(ruleset.title), 30, bold=True)
            page.text(
                players, _("{least} to {most} players", least=ruleset.players[0], most=ruleset.players[-1]), 18, MUTED
            )
            page.target(cell, f"game:{ruleset.id}", partial(self._seat, ruleset.id))
        places = (
            ("games", _("Our games"), "history", PastGames),
            ("family", _("Players"), "family", FamilyScreen),
            ("boxes", _("Our boxes"), "box", BoxList),
            ("settings", _("Settings"), "settings", SettingsMenu),
        )
        for cell, (key, label, icon, screen) in zip(bottom.grid(len(places)), places, strict=True):
            button(page, cell, key, label, icon, partial(self._open, screen))

    def _open(self, screen: type[Screen]) -> None:
        self.window.open(screen(self.window))

    def _seat(self, game: str) -> None:
        self.window.open(SeatingScreen(self.window, GAMES[game]))

    def play(self, journal: Journal) -> None:
        self.window.back_to(self)
        self.kiosk.play(journal)
        assert self.kiosk.host is not None
        self.window.open(SCREENS[journal.ruleset.id](self.window, self.kiosk.host))

    def tell(self, message: str) -> None:
        self.window.open(Message(self.window, message))

    def resume(self, game: int) -> None:
        self.play(self.kiosk.store.games.load(game))

    def play_again(self, last: Journal) -> None:
        """With the same players, boxes and house rules."""
        self.play(Journal(last.ruleset, last.header, replace(last.options, unexplained=())))
