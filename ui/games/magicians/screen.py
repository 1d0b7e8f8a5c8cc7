"""The screen of the magician game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from companion.core.seats import Seat
from companion.games.magicians import helper
from companion.games.magicians.box import Stone
from companion.games.magicians.helper import Peek
from companion.games.magicians.views import Board, spot_of
from companion.host.commands import Note
from companion.host.views import ChoiceView
from companion.words import _
from ui.games.magicians.review import Review
from ui.games.magicians.trays import Trays, portraits_of
from ui.games.magicians.why import WhyScreen
from ui.screens.dialogs import Menu
from ui.screens.game import GameContext, GameScreen
from ui.screens.navigator import Navigator
from ui.toolkit.buttons import bar, button, labelled, question
from ui.toolkit.lists import Tile
from ui.toolkit.page import Action, Drag, Page, Rect
from ui.toolkit.theme import AMBER, MUTED, TARGET, TEXT

HOLD = 0.5  # Seconds before a touch on a name becomes a peek,
LOOK_AWAY = 1.6  # and before the tray shows.
TILE = 100, 76
CROWDED = 8, 6  # Columns and rows.
SHORT = 11  # Letters that fit a tile of a crowded sheet.


@dataclass(frozen=True, slots=True)
class _Peeking:
    seat: Seat
    showing: bool
    over: tuple[Seat, str] | None  # The cell under the finger.


def _is_crowded(sheet: Sequence[ChoiceView], room: Rect) -> bool:
    """Whether the sheet needs small tiles to fit one page, and can be told in them."""
    too_many = (room.w // TILE[0]) * (room.h // TILE[1]) < len(sheet) <= math.prod(CROWDED)
    return too_many and all(one.short or len(one.label) <= SHORT for one in sheet)


class MagiciansScreen(GameScreen[Board]):
    """The trays, the die and the stones, and a peek for whoever holds their name."""

    def __init__(self, nav: Navigator, context: GameContext) -> None:
        super().__init__(nav, context)
        self.portraits = portraits_of(self.board, self.view.boxes, context.store.boxes)
        self._peeking: _Peeking | None = None

    @property
    def bar_height(self) -> float:
        return 88 if len(self.view.players) < 6 else 68

    def picture(self, picture: object) -> object:
        is_magician = isinstance(picture, str) and picture.startswith("magician:")
        return self.portraits[str(picture).removeprefix("magician:")] if is_magician else picture

    def _peek(self, peeking: _Peeking) -> Peek:
        peek: Peek = self.client.viewer.seat(peeking.seat, held=peeking.over and spot_of(*peeking.over)).secrets
        return peek

    def draw(self, page: Page) -> None:
        if self._peeking is not None and self._peeking.seat not in self.view.players:  # Their joining was undone.
            self._peeking = None
        super().draw(page)

    def draw_no_turn(self, page: Page, rect: Rect) -> None:
        labelled(page, rect.inset(10, 8), _("Just the trays"), "marker", MUTED)

    def draw_status(self, page: Page, rect: Rect) -> None:
        board = self.board
        if self.view.winner is not None:
            self.draw_trouble(page, rect.cut_left(170)[0])
            return
        if not board.turns:
            return
        die, rect = rect.cut_left(TARGET)
        page.image(die.centred(42), f"die:{board.pips or 'blank'}", f"die:{board.pips}", faded=board.pips is None)
        if board.pips is None:
            page.image(die.centred(24), "unsure")
        page.target(die, "die", self.act("die"))
        in_the_bar = {choice.key for choice in self.view.prompt.choices}
        for cell, stone in zip(rect.cut_left(4 * TARGET)[0].grid(4), Stone, strict=True):
            key = f"stone:{stone}"
            if stone is board.stone:
                page.image(cell.centred(46), key, "stone")
                page.rim(cell.centred(50), TEXT, 20, 2)
            elif key not in in_the_bar and (action := self.act(key)):
                page.image(cell.centred(30), key, faded=board.stone is not None)
                page.target(cell, key, action)

    def draw_table(self, page: Page, rect: Rect) -> None:
        board, prompt, peeking = self.board, self.view.prompt, self._peeking
        trays = Trays(rect, board, self.view.players)
        lit = [key for key in board.magicians if f"magician:{key}" in prompt.lit]
        crowded = peeking is None and _is_crowded(prompt.sheet, trays.cells_area)
        if not crowded:
            trays.draw_portraits(page, self.portraits, lit)
        if not self.draw_trouble(page, trays.corner):
            self._draw_hint(page, trays.corner)
        if peeking is not None:
            self._draw_peek(page, trays, peeking)
            return
        for key, cell in trays.portraits.items():
            page.target(cell, f"magician:{key}", None if self.covered else self.act(f"magician:{key}"))
        for seat, row in board.rows.items():
            trays.draw_head(page, seat, f"row:{seat}" in prompt.lit, whole=not self.covered)
            if row.out:
                continue
            touch = self.act(f"row:{seat}") or self.act(f"name:{seat}")
            page.target(trays.head(seat), f"row:{seat}", touch, partial(self._hold, trays, seat))
            if board.fixing:
                self._draw_fixing(page, trays, seat)
            elif not self.covered:
                trays.draw_markers(page, seat, row.odds, board.level)
                self._cell_targets(page, trays, seat, row.odds is not None)
        if crowded:
            self._draw_crowded(page, trays.beside_heads)
        elif self.covered:
            self.draw_sheet(page, trays.cells_area, TILE)

    def _draw_hint(self, page: Page, rect: Rect) -> None:
        if not any(key.startswith("name:") for key in self.view.prompt.keys):
            labelled(page, rect.inset(12, 6).centred(152, 44), _("Hold your name to peek"), "eye", MUTED, 14)
            return
        hints = (("question", _("Touch a name: answer")), ("eye", _("Hold your name: peek")))
        for line, (picture, text) in zip(rect.centred(rect.w - 10, 46).grid(1, 2), hints, strict=True):
            side, words = line.cut_left(18, 4)
            page.image(side, picture)
            page.text(words, text, 14, MUTED, align="left", least=11)

    def _draw_crowded(self, page: Page, rect: Rect) -> None:
        """Small tiles that cover the portraits too, since a second page would cost a touch for every question."""
        sheet = self.view.prompt.sheet
        rows = math.ceil(len(sheet) / CROWDED[0])
        cells = rect.centred(rect.w, min(rect.h, rows * 90)).grid(CROWDED[0], rows)
        for cell, one in zip(cells, sheet, strict=False):
            button(page, cell, one.key, one.short or one.label, self.picture(one.picture), self.act(one.key))

    def _cell_targets(self, page: Page, trays: Trays, seat: Seat, explained: bool) -> None:
        for key, cell in trays.cells(seat).items():
            name = spot_of(seat, key)
            why = partial(self._why, seat, key) if explained else None
            held = None if why is None else partial(self._held, why)
            page.target(cell, name, self.act(name) or self.act(f"row:{seat}") or why, held)
            if name in self.view.prompt.lit:
                trays.draw_choice(page, seat, key)

    def _held(self, why: Action, drag: Drag) -> bool:
        """Where a tap on a cell picks something, holding it still tells why."""
        if drag.held >= LOOK_AWAY and not drag.done and self.nav.screen is self:
            why()
        return drag.held >= LOOK_AWAY

    def _why(self, seat: Seat, magician: str) -> None:
        if why := self.client.viewer.explain(spot_of(seat, magician)):
            self.nav.open(WhyScreen(self.nav, self.client, self, why, self.portraits[magician]))

    def _draw_fixing(self, page: Page, trays: Trays, seat: Seat) -> None:
        cells, player = list(trays.cells(seat).values()), self.board.rows[seat]
        counts = ((0, "hand", "hand", player.hand), (3, "tokens", "token", player.tokens))
        for at, kind, picture, count in counts if self.board.turns else counts[:1]:
            button(page, cells[at], f"{kind}-:{seat}", "", "minus", self.act(f"{kind}-:{seat}"))
            labelled(page, cells[at + 1].centred(66, 34), str(count), picture, size=22)
            button(page, cells[at + 2], f"{kind}+:{seat}", "", "plus", self.act(f"{kind}+:{seat}"))
        both = cells[6]._replace(x=cells[6].x + 10, w=cells[6].w * 2 - 14)
        button(page, both, f"afresh:{seat}", _("Start afresh"), "afresh", self.act(f"afresh:{seat}"), size=15)

    def _hold(self, trays: Trays, seat: Seat, drag: Drag) -> bool:
        """A peek: hold, slide to a cell to mark or note it, and release."""
        if drag.held < HOLD:
            return False
        playing = [one for one, row in self.board.rows.items() if not row.out and one in trays.rows]
        cells = ((row, key, cell) for row in playing for key, cell in trays.cells(row).items())
        over = next(((row, key) for row, key, cell in cells if cell.holds(drag.point)), None)
        was_showing = self._peeking is not None and self._peeking.showing
        peeking = None if drag.done or seat not in self.board.rows else _Peeking(seat, drag.held >= LOOK_AWAY, over)
        if peeking != self._peeking:
            self._peeking = peeking
            self.nav.redraw()
        if drag.done and was_showing and over:
            self.client.send(Note(spot_of(*over), seat=seat, prompt=self.view.prompt.id))
        return True

    def _draw_peek(self, page: Page, trays: Trays, peeking: _Peeking) -> None:
        page.secret = True
        for seat in self.view.players:
            trays.draw_head(page, seat, seat == peeking.seat, whole=peeking.showing)
        if not peeking.showing:
            page.panel(trays.cells_area.inset(3, 2))
            eye, words = trays.cells_area.inset(20).centred(560, 200).cut_top(90)
            page.image(eye, "eye-shut")
            title, more = words.cut_top(60)
            page.text(title, _("{name} is peeking", name=self.view.players[peeking.seat].name), 36, AMBER, bold=True)
            page.text(more, _("Everyone else: look away!"), 26)
            return
        peek = self._peek(peeking)
        for seat, tray in peek.trays.items():
            trays.draw_markers(page, seat, tray, peek.level)
            trays.draw_taken(page, seat, peek.taken.get(seat, ()))
        if peek.own is not None:
            page.panel(trays.cells(peek.seat)[peek.own].inset(3, 6))
            page.image(trays.cells(peek.seat)[peek.own].inset(5), self.portraits[peek.own])
        if peeking.over is not None:
            trays.draw_choice(page, *peeking.over)

    def draw_bar(self, page: Page, rect: Rect) -> None:
        if self._peeking is None:
            super().draw_bar(page, rect)
            return
        self.take_buttons(page)
        if self._peeking.showing:
            self._draw_advice(page, bar(page, rect), self._peek(self._peeking))
        else:
            bar(page, rect, _("Keep holding"))

    def _draw_advice(self, page: Page, rect: Rect, peek: Peek) -> None:
        if peek.own is not None:
            side, rect = rect.cut_left(70)
            page.image(side.inset(3), self.portraits[peek.own])
        if peek.answer is not None:
            side, rect = rect.cut_right(70) if peek.answer else rect.cut_left(70)
            page.image(side.centred(54), "yes" if peek.answer else "no")
        question(page, rect, peek.text, " ".join(peek.lines), AMBER)

    def menu_tiles(self) -> list[Tile]:
        return [Tile("resting", _("What the screen shows"), "eye", self._choose_resting)]

    def _choose_resting(self) -> None:
        def choose(level: str | None) -> Action:
            return partial(self.client.set_options, resting=level)

        def tiles() -> list[Tile]:
            now = self.view.options.resting
            return [
                Tile(f"resting:{level}", _(word), picture, choose(level), level == now)
                for level, (word, picture) in helper.RESTING.items()
            ]

        self.nav.open(Menu(self.nav, lambda: _("What the screen shows"), tiles, done=True))

    def after_the_game(self) -> Tile:
        return Tile(
            "review",
            _("Look back"),
            "history",
            lambda: self.nav.open(Review(self.nav, self.client, self.portraits, self.bar_height)),
        )
