"""The first screen: choose a game."""

from functools import partial

from companion.games.catalog import GAMES
from companion.store import Store
from companion.words import _
from ui.parts.notices import Notices
from ui.screens.navigator import Navigator, Screen
from ui.screens.trouble import trouble_chip
from ui.toolkit.buttons import BAR, button, header
from ui.toolkit.page import Page
from ui.toolkit.theme import MUTED, RAISED, YES


class Home(Screen):
    """The games to choose from, and the ways to everything else."""

    def __init__(self, nav: Navigator, store: Store, notices: Notices) -> None:
        super().__init__(nav)
        self._store, self._notices = store, notices

    def draw(self, page: Page) -> None:
        nav = self.nav
        room, body = header(page, "Table Companion", None)
        latest = self._store.games.listed(1)
        if latest and latest[0].winner is None:
            cell, room = room.cut_right(230)
            button(page, cell, "yes", _("Go on playing"), "play", partial(nav.resume, latest[0].id), colour=YES)
        trouble_chip(page, room.cut_right(190)[0], nav, self._notices)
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
            page.target(cell, f"game:{ruleset.id}", partial(nav.seating, ruleset.id))
        places = (
            ("games", _("Our games"), "history", nav.past_games),
            ("family", _("Players"), "family", nav.players),
            ("boxes", _("Our boxes"), "box", nav.boxes),
            ("settings", _("Settings"), "settings", nav.settings),
        )
        for cell, (key, label, icon, go) in zip(bottom.grid(len(places)), places, strict=True):
            button(page, cell, key, label, icon, go)
