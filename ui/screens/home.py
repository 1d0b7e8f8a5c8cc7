"""The first screen: choose a game."""

from functools import partial

from companion.games.catalog import GAMES
from companion.store.games import Games
from companion.store.planned_game import PlannedGames
from companion.words import _
from ui.parts.notices import Notices
from ui.screens.navigator import Navigator, Screen
from ui.screens.trouble import trouble_chip
from ui.screens.welcome import draw_game, player_range
from ui.toolkit.buttons import BAR, button, header
from ui.toolkit.page import Page
from ui.toolkit.theme import YES


class Home(Screen):
    """The games to choose from, and the ways to everything else."""

    def __init__(self, nav: Navigator, games: Games, planned: PlannedGames, notices: Notices) -> None:
        super().__init__(nav)
        self._games, self._planned, self._notices = games, planned, notices

    def draw(self, page: Page) -> None:
        nav = self.nav
        room, body = header(page, "Table Companion", None)
        latest = self._games.listed(1)
        if latest and latest[0].winner is None:
            cell, room = room.cut_right(230)
            button(page, cell, "yes", _("Go on playing"), "play", partial(nav.resume, latest[0].id), colour=YES)
        trouble_chip(page, room.cut_right(190)[0], nav, self._notices)
        bottom, body = body.cut_bottom(BAR, 4)
        plan = self._planned.load()
        for cell, ruleset in zip(body.grid(len(GAMES)), GAMES.values(), strict=True):
            line = _("Go on setting up") if plan and plan.header.game == ruleset.id else player_range(ruleset)
            draw_game(page, cell, ruleset, nav.theme_of(ruleset.id), line, partial(nav.seating, ruleset.id))
        places = (
            ("games", _("Our games"), "history", nav.past_games),
            ("family", _("Players"), "family", nav.players),
            ("boxes", _("Our boxes"), "box", nav.boxes),
            ("phones", _("Phones"), "phone", nav.phones),
            ("settings", _("Settings"), "settings", nav.settings),
        )
        for cell, (key, label, icon, go) in zip(bottom.grid(len(places)), places, strict=True):
            button(page, cell, key, label, icon, go)
