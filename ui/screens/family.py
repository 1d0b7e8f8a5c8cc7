"""The players whom the kiosk remembers, and their games."""

from functools import partial

from companion.games.catalog import GAMES
from companion.store import Store, family
from companion.store.games import ListedGame
from companion.words import _, listed
from ui.screens.dialogs import Confirm
from ui.screens.navigator import Navigator, Screen
from ui.toolkit.buttons import button, header
from ui.toolkit.lists import Pager
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.theme import AMBER, MUTED, PANEL, RAISED

ROWS = 6


def _row(
    page: Page, rect: Rect, key: str, picture: str, lines: tuple[str, str], action: Action | None, delete: Action
) -> None:
    trash, rect = rect.cut_right(70)
    page.panel(rect.inset(3), RAISED if action else PANEL, 12)
    page.target(rect, key, action)
    side, words = rect.inset(12, 7).cut_left(46, 10)
    page.image(side, picture)
    first, second = words.cut_top(words.h * 0.56)
    page.text(first, lines[0], 20, bold=True, align="left")
    page.text(second, lines[1], 15, MUTED, align="left")
    button(page, trash, f"delete:{key}", "", "trash", delete)


class FamilyScreen(Screen):
    """The remembered players, with their wins."""

    def __init__(self, nav: Navigator, store: Store) -> None:
        super().__init__(nav)
        self._store = store
        self._pager = Pager()
        self._played, self._won = family.tally(self._store)

    def draw(self, page: Page) -> None:
        body = header(page, _("Players"), self.nav.back, "family")[1]
        members = family.members(self._store)
        if not members:
            page.text(body, _("Give a seat a name before a game, and the kiosk remembers it."), 20, MUTED)
        body, names = self._pager.shown(page, body, sorted(members, key=lambda name: (-self._won[name], name)), ROWS)
        for rect, name in zip(body.grid(1, ROWS), names, strict=False):
            parts = [_("Wins: {won} of {played}", won=self._won[name], played=self._played[name])]
            for game, level in members[name].levels.items():
                if game in GAMES and level in GAMES[game].levels:
                    parts.append(f"{_(GAMES[game].title)}: {_(GAMES[game].levels[level][0])}")
            picture = "trophy" if self._won[name] else "family"
            _row(page, rect, name, picture, (name, " · ".join(parts)), None, partial(self._ask, name))
        page.target(None, "no", self.nav.back)

    def _ask(self, name: str) -> None:
        forget = partial(family.forget, self._store, name)
        self.nav.open(Confirm(self.nav, _("Forget {name}?", name=name), forget, "trash", _("Their games are kept.")))


class PastGames(Screen):
    """The stored games, the unfinished ones first."""

    def __init__(self, nav: Navigator, store: Store) -> None:
        super().__init__(nav)
        self._store = store
        self._pager = Pager()
        self._games = sorted(self._store.games.listed(), key=lambda game: game.winner is not None)

    def draw(self, page: Page) -> None:
        room, body = header(page, _("Our games"), self.nav.back, "history")
        if not self._games:
            page.text(body, _("No game has been played yet."), 20, MUTED)
        elif self._games[0].winner is None:
            page.text(room.inset(8, 2), _("Touch a game to go on with it."), 16, AMBER, align="right")
        body, games = self._pager.shown(page, body, self._games, ROWS)
        for rect, game in zip(body.grid(1, ROWS), games, strict=False):
            resume = partial(self.nav.resume, game.id)
            _row(
                page,
                rect,
                f"game:{self._games.index(game)}",
                f"game:{game.header.game}",
                _told(game),
                resume,
                partial(self._ask, game),
            )
        page.target(None, "no", self.nav.back)

    def _ask(self, game: ListedGame) -> None:
        def delete() -> None:
            self._store.games.delete(game.id)
            self._games.remove(game)

        self.nav.open(Confirm(self.nav, _("Delete this game for good?"), delete, "trash", " · ".join(_told(game))))


def _told(game: ListedGame) -> tuple[str, str]:
    state = _("{name} won", name=game.header.name(game.winner)) if game.winner else _("Not finished")
    return f"{state} · {game.started}", listed(map(game.header.name, game.header.players))
