"""The magician box's pawns and board."""

from functools import partial

from calibration.games.magicians import LEAST_STONES, MOST_STONES, MagicianBox
from companion.core.seats import COLOUR_WORDS, Seat, colour_word
from companion.games.magicians.prompts.wording import stone_word
from companion.games.magicians.rules.box import Stone
from companion.words import _, capital, ngettext
from ui.screens.dialogs import Menu, closing_first
from ui.screens.grown_up_gate import ConfirmDeleting
from ui.screens.teaching.teacher import BoxScreen, Teacher
from ui.toolkit.buttons import bar, button
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.theme import INK, MUTED

_COLUMNS, _ROWS = 12, 5


class PlayerColours(BoxScreen[MagicianBox]):
    """The screen for the colours of the box's pawns."""

    def draw(self, page: Page) -> None:
        _room, body, bottom = self.frame(page, _("Player colours"), "family")
        tiles = [self._tile(f"seat:{seat}", seat, self.box.colour_of(seat), partial(self._ask, seat)) for seat in Seat]
        Pager().tiles(page, body, tiles, (150, 130))
        bar(page, bottom, _("Touch a colour that your box does not have"), yes=self.done)

    def _ask(self, seat: Seat) -> None:
        tiles = [
            self._tile(f"colour:{one}", seat, one, partial(closing_first, self.nav, partial(self.box.paint, seat, one)))
            for one in COLOUR_WORDS
        ]
        self.nav.open(Menu(self.nav, lambda: _("Which colour instead?"), lambda: tiles, (120, 100)))

    @staticmethod
    def _tile(key: str, seat: Seat, colour: str, action: Action) -> Tile:
        return Tile(key, capital(colour_word(colour)), f"shape:{seat}:{colour.replace(':', '')}", action)


class PathEditor(BoxScreen[MagicianBox]):
    """The screen for the board's path.

    The stones are noted as they are touched, and reach the box when the loop is done.
    """

    def __init__(self, teacher: Teacher[MagicianBox]) -> None:
        super().__init__(teacher)
        self._pager = Pager(MOST_STONES)

    @property
    def _path(self) -> tuple[tuple[Stone, ...], tuple[int, ...]]:
        begun, contents = self.box.progress, self.box.contents
        return (contents.path, contents.starts) if begun.path is None else (begun.path, begun.starts)

    def draw(self, page: Page) -> None:
        room, body, bottom = self.frame(page, _("The path"), "path")
        path, starts = self._path
        clear, count = room.cut_right(170, 8)
        button(page, clear, "clear", _("Start over"), "trash", self._ask_to_clear if path else None, size=17)
        page.text(count, ngettext("{count} stone", "{count} stones", len(path)), 17, MUTED, align="right")
        keys, board = body.cut_bottom(76)
        self._draw_stones(page, board, path, starts)
        *cells, erase = keys.grid(len(Stone) + 1)
        for cell, stone in zip(cells, Stone, strict=True):
            add = partial(self._note, (*path, stone), starts) if len(path) < MOST_STONES else None
            button(page, cell, f"stone:{stone}", stone_word(stone), f"stone:{stone}", add)
        button(page, erase, "erase", "", "backspace", partial(self._note, path[:-1], starts) if path else None)
        whole = len(path) >= LEAST_STONES or not path
        why = _("Then touch the yellow stones where pawns start.") if path else _("Begin at a yellow corner.")
        done = (_("Done"), "yes", self._keep if whole else None)
        bar(page, bottom, _("Touch each stone’s colour, once round"), why, yes=done, no=self.back)

    def _draw_stones(self, page: Page, rect: Rect, path: tuple[Stone, ...], starts: tuple[int, ...]) -> None:
        rect, shown = self._pager.shown(page, rect, list(enumerate(path)), _COLUMNS * _ROWS)
        page.panel(rect.inset(3, 0))
        if not path:
            page.text(rect.inset(60, 20), _("With the path, the kiosk knows which stones a roll can reach."), 22, MUTED)
        for cell, (at, stone) in zip(rect.inset(6, 2).grid(_COLUMNS, _ROWS), shown, strict=False):
            page.image(cell.centred(42), f"stone:{stone}")
            if stone is Stone.YELLOW:
                page.target(cell, f"start:{at}", partial(self._note, path, tuple(sorted(set(starts) ^ {at}))))
            if at in starts:
                page.panel(cell.centred(30), INK, 15)
                page.image(cell.centred(20), "home")

    def _note(self, path: tuple[Stone, ...], starts: tuple[int, ...]) -> None:
        if len(path) != len(self._path[0]):
            self._pager.number = MOST_STONES  # The last page.
        self.box.note(path=path, starts=tuple(at for at in starts if at < len(path)))

    def _ask_to_clear(self) -> None:
        self.nav.open(ConfirmDeleting(self.nav, _("Take all the stones away?"), partial(self._note, (), ())))

    def _keep(self) -> None:
        path, starts = self._path
        self.box.change(path=path, starts=starts)
        self.box.note(path=None, starts=())
        self.nav.back()
