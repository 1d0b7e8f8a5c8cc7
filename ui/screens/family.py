"""The players whom the kiosk remembers, and a page for each."""

from functools import partial

from companion.games.catalog import GAMES
from companion.store.bin import Bin
from companion.store.family import Family
from companion.words import _
from ui.screens.dialogs import closing_first
from ui.screens.grown_up_gate import ConfirmDeleting
from ui.screens.keyboard import Keyboard
from ui.screens.navigator import Navigator, Screen
from ui.screens.past_games import ROWS, bin_button, draw_games, draw_row
from ui.toolkit.buttons import button, header, labelled
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Page
from ui.toolkit.theme import MUTED


class FamilyScreen(Screen):
    """The remembered players, with their wins."""

    def __init__(self, nav: Navigator, family: Family, bin: Bin) -> None:
        super().__init__(nav)
        self._family, self._bin = family, bin
        self._pager = Pager()
        self._played, self._won = self._family.tally()

    def draw(self, page: Page) -> None:
        room, body = header(page, _("Players"), self.nav.back, "family")
        bin_button(page, room, self.nav.deleted)
        members, names = self._family.members(), self._family.names()
        if not members:
            page.text(body, _("Give a seat a name before a game, and the kiosk remembers it."), 20, MUTED)
        body, keys = self._pager.shown(page, body, sorted(members, key=lambda key: (-self._won[key], names[key])), ROWS)
        for rect, key in zip(body.grid(1, ROWS), keys, strict=False):
            parts = [_("Wins: {won} of {played}", won=self._won[key], played=self._played[key])]
            for game, level in members[key].levels.items():
                if game in GAMES and level in GAMES[game].levels:
                    parts.append(f"{_(GAMES[game].title)}: {_(GAMES[game].levels[level][0])}")
            tile = Tile(
                f"member:{names[key]}", names[key], "trophy" if self._won[key] else "family", partial(self._open, key)
            )
            draw_row(page, rect, tile, " · ".join(parts))
        page.target(None, "no", self.nav.back)

    def _open(self, key: str) -> None:
        self.nav.open(PlayerPage(self.nav, self._family, self._bin, key))


class PlayerPage(Screen):
    """One player's wins in each game, and their games."""

    def __init__(self, nav: Navigator, family: Family, bin: Bin, key: str) -> None:
        super().__init__(nav)
        self._family, self._bin, self._key, self._pager = family, bin, key, Pager()
        self._games = family.games_of(key)

    def draw(self, page: Page) -> None:
        name = self._family.names().get(self._key, self._key)
        room, body = header(page, name, self.nav.back, "family")
        forget, room = room.cut_right(70)
        button(page, forget, "delete", "", "trash", partial(self._ask_to_forget, name))
        button(page, room.cut_right(190)[0], "rename", _("Rename"), "pencil", self._ask_for_name)
        wins, body = body.cut_top(70, 2)
        for cell, game in zip(wins.grid(len(GAMES)), GAMES, strict=True):
            won = [one.winner == seat for one, seat in self._games if one.winner and one.header.game == game]
            text = _("Wins: {won} of {played}", won=sum(won), played=len(won))
            labelled(page, cell.inset(14, 8), text, f"game:{game}", size=24)
        draw_games(page, body, self.nav, [game for game, _seat in self._games], self._pager, ROWS - 1)
        page.target(None, "no", self.nav.back)

    def _ask_for_name(self) -> None:
        called = self._family.members()[self._key].name or self._key
        self.nav.open(Keyboard(self.nav, _("What is your name?"), partial(self._family.rename, self._key), called))

    def _ask_to_forget(self, name: str) -> None:
        forget = partial(closing_first, self.nav, partial(self._bin.delete_player, self._key))
        text, more = _("Forget {name}?", name=name), _("Their games are kept.")
        self.nav.open(ConfirmDeleting(self.nav, text, forget, more=more))
