"""The screen of the magician game."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.core.moments import Moment
from companion.core.seats import Seat
from companion.games.magicians.rules.box import Stone
from companion.games.magicians.views import helper
from companion.games.magicians.views.board import Board, spot_of
from companion.games.magicians.views.helper import Level
from companion.host.views import ChoiceView
from companion.words import _
from ui.games.magicians.lineup import draw_lineup, lineup_layout
from ui.games.magicians.peek import PeekScreen
from ui.games.magicians.review import Review
from ui.games.magicians.rule_scenes import MagicianGuide
from ui.games.magicians.theme import NIGHT
from ui.games.magicians.trays import Trays, portraits_of
from ui.games.magicians.why import WhyScreen
from ui.screens.dialogs import Menu
from ui.screens.game import HEADER, GameContext, GameScreen
from ui.screens.navigator import Navigator
from ui.toolkit.buttons import bar, button, labelled
from ui.toolkit.lists import Tile
from ui.toolkit.page import Action, Drag, Page, Rect
from ui.toolkit.pictures import Crop
from ui.toolkit.theme import AMBER, MUTED, RAISED, TARGET, TEXT

HOLD = 1.2  # Seconds before a touch on a cell that picks something tells why instead.
TILE = 98, 76
CROWDED = 8, 6  # Columns and rows.
SHORT = 11  # Letters that fit a tile of a crowded sheet.


def _is_crowded(sheet: Sequence[ChoiceView], room: Rect) -> bool:
    """Whether the sheet needs small tiles to fit one page, and can be told in them."""
    too_many = (room.w // TILE[0]) * (room.h // TILE[1]) < len(sheet) <= math.prod(CROWDED)
    return too_many and all(one.short or len(one.label) <= SHORT for one in sheet)


class MagiciansScreen(GameScreen[Board]):
    """The trays, the die and the stones, and the way to each player's peek."""

    theme = NIGHT

    def __init__(self, nav: Navigator, context: GameContext) -> None:
        super().__init__(nav, context)
        self.portraits = portraits_of(self.board, self.view.boxes, context.boxes)

    @property
    def bar_height(self) -> float:
        return {5: 92, 6: 72}.get(len(self.view.players), 104)

    def picture(self, picture: object) -> object:
        is_magician = isinstance(picture, str) and picture.startswith("magician:")
        return self.portraits[str(picture).removeprefix("magician:")] if is_magician else picture

    @property
    def director(self) -> MagicianGuide:
        return MagicianGuide(self.view, self.picture)

    def scene_room(self, moment: Moment, rect: Rect) -> Rect | None:
        return None if self.board.stone is not None and not self.view.winner else super().scene_room(moment, rect)

    def is_shortcut(self, key: str) -> bool:
        return key.startswith("cell:")

    def absent_yes(self) -> tuple[str, object, None] | None:
        stones = any(choice.key.startswith("stone:") for choice in self.view.prompt.choices)
        return (_("Guess"), "token", None) if stones else None

    def draw_no_turn(self, page: Page, rect: Rect) -> None:
        labelled(page, rect.inset(10, 8), _("Just the trays"), "marker", MUTED)

    def draw_status(self, page: Page, rect: Rect) -> None:
        board = self.board
        hidden = (
            self.view.winner or self.show.moment or self.view.subject
        )  # The corner, where trouble is told otherwise.
        if (hidden and self.draw_trouble(page, rect.cut_left(170)[0])) or self.view.winner or not board.turns:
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

    def draw(self, page: Page) -> None:
        prompt = self.view.prompt
        if self.covered or not any(key.startswith("magician:") for key in prompt.keys):
            super().draw(page)
            return
        place, side, bottom = lineup_layout(page)
        page.question = prompt.text
        marks = {key: "yes" for key in self.portraits if f"magician:{key}" in prompt.lit}
        trays = [row.odds for seat, row in self.board.rows.items() if f"row:{seat}" in prompt.lit and row.odds]
        ruled_out = [key for key in self.portraits for tray in trays if key not in tray]
        draw_lineup(page, place, self.portraits, lambda key: self.act(f"magician:{key}"), marks, ruled_out)
        self._draw_beside_lineup(page, side)
        done = self.side(prompt.yes) or ((_("Done"), "yes", None) if prompt.choices else None)
        self.draw_question(page, bar(page, bottom, yes=done, no=self.side(prompt.no)))
        self.take_buttons(page)

    def _draw_beside_lineup(self, page: Page, rect: Rect) -> None:
        prompt, (top, rect) = self.view.prompt, rect.cut_top(HEADER)
        page.order += [one.key for one in prompt.choices]
        self.draw_tools(page, top, below=rect.cut_top(HEADER)[0])
        rows = math.ceil(len(prompt.choices) / 2)
        buttons, rect = rect.cut_top(HEADER * self.view.can_redo)[1].cut_bottom(52 * rows)
        for cell, one in zip(buttons.grid(2, max(rows, 1)), prompt.choices, strict=False):
            button(page, cell, one.key, one.label, one.picture, self.act(one.key), size=15)
        trouble, rest = rect.cut_top(TARGET)
        rect = rest if self.draw_trouble(page, trouble) else rect
        subject = self.view.subject
        if subject is not None and subject.plan is not None:
            plan, rect = rect.cut_bottom(rect.h * 0.28)
            page.image(plan.inset(4, 2), subject.plan)
        if subject is not None and subject.crop:
            page.image(rect.inset(3), Crop(subject.crop))
        else:
            page.image(rect.centred(min(rect.w, rect.h) * 0.8), prompt.picture)

    def remark_room(self, rect: Rect) -> Rect | None:
        """The portraits' place, unless they are needed."""
        prompt = self.view.prompt
        picking = any(key.startswith("cell:") for key in prompt.keys) and prompt.yes is None
        if self.covered or picking or prompt.picture == "question" or self.board.guessed:
            return None
        return Trays(rect, self.board, self.view.players).above_cells

    def draw_table(self, page: Page, rect: Rect) -> None:
        board, prompt = self.board, self.view.prompt
        trays = Trays(rect, board, self.view.players)
        lit = [key for key in board.magicians if f"magician:{key}" in prompt.lit]
        crowded = _is_crowded(prompt.sheet, trays.cells_area)
        subject = self._subject_room(rect, trays)
        # Between two players nobody can mistake who is asked, and the only tray that matters stays in view.
        sole = board.asked if sum(not row.out for row in board.rows.values()) == 2 and not board.guessed else None
        if not crowded and not self.remark_is_on_table:
            trays.draw_portraits(page, self.portraits, lit)
        if subject is not None:
            self.draw_subject(page, subject)
        elif not self.draw_trouble(page, trays.corner):
            trays.draw_asked(page, sole, trays.corner) if sole else self._draw_hint(page, trays.corner)
        for seat, row in board.rows.items():
            if subject is not None and subject.holds(trays.head(seat).centre):
                break
            free = not self.covered and subject != trays.cells_area and board.guessed is None
            trays.draw_head(page, seat, f"row:{seat}" in prompt.lit, whole=free)
            if row.out:
                continue
            touch = self.act(f"row:{seat}") or self.act(f"name:{seat}")
            page.target(trays.head(seat), f"row:{seat}", touch)
            self._draw_eye(page, trays.eye(seat), seat)
            if board.fixing:
                self._draw_fixing(page, trays, seat)
            elif free and seat == board.asked != sole:
                trays.draw_asked(page, seat)
            elif free:
                trays.draw_markers(page, seat, row.odds, board.level)
                self._cell_targets(page, trays, seat, row.odds is not None)
        if board.asked and board.guessed:
            face, name = trays.cells_area.cut_left(min(trays.cells_area.h * 0.85, 230))
            page.image(face.inset(4), replace(self.portraits[board.guessed], broad=True))
            trays.draw_asked(page, board.asked, name.centred(name.w, 110))
        elif crowded:
            self._draw_crowded(page, trays.beside_heads)
        elif self.covered:
            self.draw_sheet(page, trays.cells_area, TILE)

    def _subject_room(self, rect: Rect, trays: Trays) -> Rect | None:
        """For a question, the markers' place, or the names' beside a sheet. Otherwise the trays stay in view."""
        if self.view.subject is None:
            return None
        if not self.asks_about_it or any(key.startswith("cell:") for key in self.view.prompt.keys):
            return trays.corner
        return rect.cut_left(trays.corner.w)[0] if self.covered else trays.cells_area

    def _draw_hint(self, page: Page, rect: Rect) -> None:
        if self.board.level is Level.MARKS:
            labelled(page, rect.centred(rect.w - 16, 50), _("Markers are hidden. See the menu"), "eye-shut", AMBER, 16)
            return
        hints = [("question", _("Touch a name: answer"))] * any(
            key.startswith("name:") for key in self.view.prompt.keys
        )
        hints += [("eye", _("Touch your eye: peek"))] * (not all(map(self.client.has_phone, self.view.players)))
        for line, (picture, text) in zip(rect.centred(rect.w - 10, 46).grid(1, len(hints) or 1), hints, strict=False):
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
        if drag.held >= HOLD and not drag.done and self.nav.screen is self:
            why()
        return drag.held >= HOLD

    def _why(self, seat: Seat, magician: str) -> None:
        if why := self.client.viewer.explain(spot_of(seat, magician)):
            self.nav.open(WhyScreen(self, why, self.portraits[magician]))

    def _draw_fixing(self, page: Page, trays: Trays, seat: Seat) -> None:
        cells, player = list(trays.cells(seat).values()), self.board.rows[seat]
        counts = ((0, "hand", "hand", player.hand), (3, "tokens", "token", player.tokens))
        for at, kind, picture, count in counts if self.board.turns else counts[:1]:
            button(page, cells[at], f"{kind}-:{seat}", "", "minus", self.act(f"{kind}-:{seat}"))
            labelled(page, cells[at + 1].centred(66, 34), str(count), picture, size=22)
            button(page, cells[at + 2], f"{kind}+:{seat}", "", "plus", self.act(f"{kind}+:{seat}"))
        both = cells[6]._replace(x=cells[6].x + 10, w=cells[6].w * 2 - 14)
        button(page, both, f"afresh:{seat}", _("Start afresh"), "afresh", self.act(f"afresh:{seat}"), size=15)

    def _draw_eye(self, page: Page, rect: Rect, seat: Seat) -> None:
        """A seat with a phone has its secrets there."""
        if self.client.has_phone(seat):
            page.image(rect.centred(26), "phone", ink=MUTED)
            return
        page.panel(rect.centred(42), RAISED, 21)
        page.image(rect.centred(28), "eye")
        page.target(rect, f"peek:{seat}", lambda: self.nav.open(PeekScreen(self, seat, self.portraits)))

    def menu_tiles(self) -> list[Tile]:
        return [Tile("resting", _("What the screen shows"), "eye", self._choose_resting)]

    def _choose_resting(self) -> None:
        def choose(level: str) -> Action:
            return partial(self.client.set_options, resting=level)

        def tiles() -> list[Tile]:
            now = self.board.level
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
