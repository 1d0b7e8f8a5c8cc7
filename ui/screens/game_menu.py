"""The menu of a running game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.core.prompt import INSERT
from companion.core.seats import Seat
from companion.host.commands import Choose
from companion.store.family import Family
from companion.words import _
from ui.parts.client import GameClient
from ui.screens.dialogs import Menu, closing_first
from ui.screens.history import History
from ui.screens.levels import explain_level
from ui.screens.navigator import Navigator, Screen
from ui.toolkit.buttons import button, header
from ui.toolkit.lists import Tile
from ui.toolkit.page import Action, Page

_ABOUT_PLAYERS = ("order", "chairs", "join", "leave")  # The prompt's other choices put something right.


class GameMenu(Menu):
    """All that a game needs now and then, in a few groups."""

    def __init__(
        self, nav: Navigator, client: GameClient, family: Family, game: Screen, own: Callable[[], list[Tile]]
    ) -> None:
        """`own` gives the entries that the game's screen adds to the help."""
        super().__init__(nav, lambda: _(client.ruleset.title), self._entries)
        self._client, self._family, self._game, self._own = client, family, game, own

    @property
    def groups(self) -> dict[str, tuple[str, str, list[Tile]]]:
        """Each with its name, its picture and its entries."""
        nav, client, prompt = self.nav, self._client, self._client.view.prompt
        choices = [
            Tile(one.key, one.label, one.picture, partial(self._choose, Choose(one.key, seat=None, prompt=prompt.id)))
            for one in prompt.menu
            if one.key != INSERT
        ]
        levels = Tile("levels", _("Helper levels"), "bulb", lambda: nav.open(Levels(nav, client, self._family)))
        phones = Tile("phones", _("Phones"), "phone", nav.phones)
        return {
            "group:mend": (_("Put right"), "fix", [one for one in choices if one.key not in _ABOUT_PLAYERS]),
            "group:players": (_("Players"), "family", [*(one for one in choices if one.key in _ABOUT_PLAYERS), phones]),
            "group:help": (_("How it helps"), "bulb", [levels, *self._own()]),
        }

    def _entries(self) -> list[Tile]:
        nav = self.nav
        return [
            *(
                Tile(key, name, picture, partial(self._open, key) if tiles else None)
                for key, (name, picture, tiles) in self.groups.items()
            ),
            Tile("history", _("History"), "history", lambda: nav.open(History(nav, self._client, self._game))),
            Tile("settings", _("Settings"), "settings", nav.settings),
            Tile("home", _("Home"), "home", nav.go_home),
        ]

    def _open(self, group: str) -> None:
        def tiles() -> list[Tile]:
            return [replace(one, action=one.action and closing(one.action)) for one in self.groups[group][2]]

        def closing(action: Action) -> Action:
            return partial(closing_first, self.nav, action)

        self.nav.open(Menu(self.nav, lambda: self.groups[group][0], tiles))

    def _choose(self, command: Choose) -> None:
        self.nav.back()
        self._client.send(command, self.nav.began)


class Levels(Screen):
    """How much help each player gets. The level that was touched last is explained."""

    theme = None

    def __init__(self, nav: Navigator, client: GameClient, family: Family) -> None:
        super().__init__(nav)
        self._client, self._family = client, family
        self._explained = client.ruleset.default_level

    def draw(self, page: Page) -> None:
        body = header(page, _("How much help?"), self.nav.back, "bulb")[1]
        ruleset, view = self._client.ruleset, self._client.view
        strip, body = body.cut_bottom(116, 2)
        explain_level(page, strip, ruleset, self._explained)
        seats = [seat for seat, player in view.players.items() if not player.out]
        for row, seat in zip(body.grid(1, max(len(seats), 5)), seats, strict=False):
            who, levels = row.cut_left(200)
            side, name = who.inset(6).cut_left(40, 8)
            page.image(side, view.players[seat].badge)
            page.text(name, view.players[seat].name, 20, bold=True, align="left")
            now = view.options.levels.get(seat, ruleset.default_level)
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
        page.target(None, "no", self.nav.back)

    def _set(self, seat: Seat, level: str) -> None:
        view, self._explained = self._client.view, level
        self._client.set_options(levels={**view.options.levels, seat: level})
        if (key := view.options.members.get(seat, view.players[seat].name)) in self._family.members():
            self._family.remember_level(key, view.game, level)
