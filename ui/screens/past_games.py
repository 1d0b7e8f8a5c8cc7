"""The stored games, and the bin."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.core.box import Box
from companion.games.catalog import GAMES
from companion.store.bin import KEPT, Bin
from companion.store.games import Games, ListedGame
from companion.words import _, listed
from ui.parts.store_jobs import StoreJobs
from ui.screens.grown_up_gate import ConfirmDeleting
from ui.screens.navigator import Navigator, Screen
from ui.screens.work import BackgroundWork
from ui.toolkit.buttons import button, header
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.theme import MUTED, PANEL, RAISED

ROWS = 6


def draw_row(page: Page, rect: Rect, tile: Tile, more: str, beside: Tile | None = None) -> None:
    """A line of a list, with a second line of small print and a button at its end."""
    if beside is not None:
        side, rect = rect.cut_right(170 if beside.label else 70)
        button(page, side, beside.key, beside.label, beside.picture, beside.action)
    page.panel(rect.inset(3), RAISED if tile.action else PANEL, 12)
    page.target(rect, tile.key, tile.action)
    side, words = rect.inset(12, 7).cut_left(46, 10)
    page.image(side, tile.picture)
    first, second = words.cut_top(words.h * 0.5)
    page.text(first, tile.label, 20, bold=True, align="left")
    page.text(second, more, 15, MUTED, align="left")


def bin_button(page: Page, room: Rect, action: Action) -> None:
    button(page, room.cut_right(170)[0], "bin", _("Deleted"), "undo", action)


def told(game: ListedGame) -> tuple[str, str]:
    """When it began and with which box, and how it stands."""
    header, ruleset = game.header, GAMES[game.header.game]
    state = _("{name} won", name=header.name(game.winner)) if game.winner else _("Not finished")
    boxes = [_(ruleset.demo_titles[name]) if name in ruleset.demo_titles else name for name in header.boxes]
    box = [_shortened(boxes[0]) + " …" * (len(boxes) > 1)] if boxes else []
    players = listed(map(header.name, header.players))
    last_one_in = game.winner is not None and sum(map(bool, game.points.values())) == 1
    if game.points and ruleset.views.story and not last_one_in:
        points = ", ".join(f"{header.name(seat)} {count}" for seat, count in game.points.items())
        players = f"{_(ruleset.views.story.unit)}: {points}"
    return " · ".join([state, game.started, *box]), players


def _shortened(name: str) -> str:
    return name if len(name) <= 20 else name[:19] + "…"


def draw_games(
    page: Page,
    rect: Rect,
    nav: Navigator,
    games: Sequence[ListedGame],
    pager: Pager,
    rows: int,
    delete: Callable[[ListedGame], None] | None = None,
) -> None:
    rect, shown = pager.shown(page, rect, games, rows)
    for row, game in zip(rect.grid(1, rows), shown, strict=False):
        key, (first, second) = f"game:{games.index(game)}", told(game)
        trash = Tile(f"delete:{key}", "", "trash", partial(delete, game)) if delete else None
        draw_row(page, row, Tile(key, first, f"game:{game.header.game}", partial(nav.resume, game.id)), second, trash)


class PastGames(Screen):
    """The stored games, the unfinished ones first."""

    def __init__(self, nav: Navigator, stored: Games, bin: Bin) -> None:
        super().__init__(nav)
        self._stored, self._bin, self._pager = stored, bin, Pager()
        self._games: list[ListedGame] | None = None

    def draw(self, page: Page) -> None:
        room, body = header(page, _("Our games"), self.nav.back, "history")
        bin_button(page, room, partial(self._changing, self.nav.deleted))
        if self._games is None:
            self._games = sorted(self._stored.listed(), key=lambda game: game.winner is not None)
        if not self._games:
            page.text(body, _("No game has been played yet."), 20, MUTED)
        draw_games(page, body, self.nav, self._games, self._pager, ROWS, self._ask)
        page.target(None, "no", self.nav.back)

    def _changing(self, action: Action) -> None:
        self._games = None  # To be read anew when this screen is next drawn.
        action()

    def _ask(self, game: ListedGame) -> None:
        delete = partial(self._changing, partial(self._bin.delete_game, game.id))
        self.nav.open(ConfirmDeleting(self.nav, _("Delete this game?"), delete, more=" · ".join(told(game))))


class BinScreen(Screen):
    """What has been deleted, to bring back."""

    def __init__(self, nav: Navigator, bin: Bin, jobs: StoreJobs) -> None:
        super().__init__(nav)
        self._bin, self._jobs, self._pager, self._work = bin, jobs, Pager(), BackgroundWork(nav)

    def draw(self, page: Page) -> None:
        room, body = header(page, _("Deleted"), None if self._work.busy else self.nav.back, "trash")
        if self._work.busy:
            page.text(body, _("Emptying…"), 28, bold=True)
            return
        if things := self._bin.contents():
            button(page, room.cut_right(170)[0], "empty", _("Empty it"), "trash", self._ask)
        else:
            text = _("The last {count} deleted boxes, games and players wait here.", count=KEPT)
            page.text(body, text, 20, MUTED)
        body, shown = self._pager.shown(page, body, things, ROWS)
        for rect, one in zip(body.grid(1, ROWS), shown, strict=False):
            match one.thing:
                case ListedGame() as game:
                    picture, (first, second) = f"game:{game.header.game}", told(game)
                case Box() as box:
                    picture, first, second = "box", box.name, _("A box")
                case name:
                    picture, first, second = "family", name, _("A player")
            back = Tile(f"bring-back:{things.index(one)}", _("Bring back"), "undo", one.bring_back)
            draw_row(page, rect, Tile(f"deleted:{things.index(one)}", first, picture, None), second, back)
        page.target(None, "no", self.nav.back)

    def _ask(self) -> None:
        more = _("Nothing of it can be brought back, not even from a backup.")
        emptying = partial(self._work.do, self._jobs.empty_bin, lambda _nothing: None)
        self.nav.open(ConfirmDeleting(self.nav, _("Delete all of this for good?"), emptying, more=more))
