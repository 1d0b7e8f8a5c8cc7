"""What the screens of all games share: the header, the prompt's bar, and sheets laid over the table."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from companion.core.prompt import Choice, Line
from companion.core.seats import Seat
from companion.core.sightings import Rolled
from companion.games.catalog import DEMO_BOXES
from companion.host.host import YES_NO_SETTLE, Host
from companion.words import _
from ui.screens.demo_table import DemoTableScreen
from ui.screens.dialogs import Confirm
from ui.screens.game_menu import GameMenu
from ui.screens.keyboard import POWER_TEXT, Keyboard
from ui.screens.rules import RulesScreen
from ui.screens.table import TableSetup
from ui.toolkit.buttons import bar, button, question
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.theme import AMBER, MARGIN, MUTED, RAISED, TARGET, TEXT, Colour, lettering_on, paint
from ui.toolkit.window import Screen, Window

HEADER = 52
CHOICE = 76


class GameScreen(Screen):
    def __init__(self, window: Window, host: Host) -> None:
        super().__init__(window)
        self.host = host
        self._pager, self._paged = Pager(), host.prompt
        self._asked_about_camera = False

    def draw_table(self, page: Page, rect: Rect) -> None:
        raise NotImplementedError

    def draw_status(self, page: Page, rect: Rect) -> None:
        """The middle of the header."""
        raise NotImplementedError

    def badge(self, seat: Seat) -> str:
        """The picture that stands for a player."""
        return f"avatar:{seat}"

    def picture(self, picture: object) -> object:
        """A prompt's picture, as `ui.toolkit.pictures` knows it."""
        return picture

    def menu_tiles(self) -> list[Tile]:
        """The game's own entries in the menu."""
        return []

    def after_the_game(self) -> Tile | None:
        return None

    @property
    def bar_height(self) -> float:
        return 88

    def closed(self) -> None:
        self.kiosk.play(None)

    def tick(self) -> None:
        lost = self.kiosk.watcher is not None and self.kiosk.watcher.lost
        if lost and not self._asked_about_camera:
            more = _("Until then, everything can be done by touch.")
            self.window.open(
                Confirm(self.window, _("The camera has moved. Set it up again?"), self.set_up_table, "camera", more)
            )
            self._asked_about_camera = True
        else:
            self._guide()

    def set_up_table(self) -> None:
        self._asked_about_camera = False
        self.window.open(TableSetup(self.window, self.host.journal.ruleset.id))

    def _guide(self) -> None:
        """A guided game tells its goal first, then each rule when it first comes up."""
        host, options = self.host, self.host.journal.options
        if options.unexplained and not host.game.winner:
            ruleset = host.journal.ruleset
            due = ("win", ruleset.guide.moment(host.position), *self.tips())
            if rule := next((rule for rule in due if rule in options.unexplained), None):
                host.set_options(replace(options, unexplained=tuple(one for one in options.unexplained if one != rule)))
                self.window.open(RulesScreen(self.window, ruleset, rule, host))

    def tips(self) -> tuple[str, ...]:
        """Further pages of the guide that fit this moment."""
        return ()

    def draw(self, page: Page) -> None:
        if self._paged is not self.host.prompt:
            self._pager, self._paged = Pager(), self.host.prompt
        top, rest = page.area.inset(MARGIN - 3, 0).cut_top(HEADER)
        bottom, middle = rest.cut_bottom(2)[1].cut_bottom(self.bar_height)
        self._header(page, top)
        if self.host.game.winner is not None and self.host.journal.draft is None:
            self._won(page, middle, bottom, self.host.game.winner)
        else:
            self.draw_table(page, middle)
            self.draw_bar(page, bottom)

    def act(self, key: str) -> Action | None:
        """What answers the prompt with `key`, if anything does."""
        move = self.host.moves.get(key)
        if move is None:
            return None
        if move.typed:
            typed = partial(self._typed, key)
            return lambda: self.window.open(Keyboard(self.window, _("What does it do?"), typed, most=POWER_TEXT))
        return lambda: self.host.answer(key, self.window.began)

    def _typed(self, key: str, text: str) -> None:
        self.host.answer(key, self.window.began, text)

    def _header(self, page: Page, rect: Rect) -> None:
        host, window = self.host, self.window
        pill, rect = rect.cut_left(186, 2)
        seat = host.game.turn or host.game.winner
        assert seat is not None
        colour, name = self.seat_paint(seat), host.game.name(seat)
        page.panel(pill.inset(3), colour, 23)
        side, words = pill.inset(10, 5).cut_left(34, 6)
        badge = self.badge(seat)
        page.image(side, f"ink:shape:{seat}" if badge.startswith("shape") and lettering_on(colour) != TEXT else badge)
        text = _("{name}’s turn", name=name) if host.game.turn else name
        page.text(words, text, 21, lettering_on(colour), bold=True, align="left")
        buttons: list[tuple[float, str, str, str, Action | None]] = [
            (TARGET + 2, "menu", "", "menu", lambda: window.open(GameMenu(window, self))),
            (104, "undo", _("Undo"), "undo", host.undo if host.journal.can_undo else None),
        ]
        if host.journal.can_redo:
            buttons.append((TARGET, "redo", "", "redo", host.redo))
        buttons.append((TARGET, "rule", "", "rules", lambda: window.open(RulesScreen.of_the_moment(window, host))))
        if self.kiosk.table is not None and self.kiosk.sees and host.game.turn:
            buttons.append((TARGET, "table", "", "table", lambda: window.open(DemoTableScreen(window))))
        for width, key, label, picture, action in buttons:
            cell, rect = rect.cut_right(width)
            button(page, cell, key, label, picture, action, colour=AMBER if key == "table" else RAISED, size=17)
        if any(name in DEMO_BOXES for name in host.game.header.boxes):
            tag, rect = rect.cut_right(44)
            page.text(tag, _("demo"), 14, MUTED)
        self.draw_status(page, rect)

    def seat_paint(self, seat: Seat) -> Colour:
        return paint(self.host.game.header.colour(seat))

    def draw_bar(self, page: Page, rect: Rect) -> None:
        host, prompt = self.host, self.host.prompt
        yes, table = self._side(prompt.yes), self.kiosk.table
        to_table = table is not None and self.kiosk.sees and host.journal.draft is None and bool(table.actions)
        demo = (_("Demo table"), "table", lambda: self.window.open(DemoTableScreen(self.window)))
        middle = bar(page, rect, yes=yes or (demo if to_table else None), no=self._side(prompt.no))
        if to_table and yes and not prompt.no and len(prompt.choices) < 2:
            cell, middle = middle.cut_right(CHOICE + 20)
            button(page, cell, "demo-table", *demo, colour=AMBER, size=14)
        self.take_buttons(page)
        for choice in reversed(prompt.choices):
            cell, middle = middle.cut_right(CHOICE + (8 if len(prompt.choices) < 3 else 0))
            lit = choice.key in prompt.lit
            button(
                page,
                cell,
                choice.key,
                choice.label,
                self.picture(choice.picture),
                self.act(choice.key),
                lit=lit,
                size=14,
            )
        picture = "warning" if host.refusal else prompt.picture
        if picture is not None:
            side, middle = middle.cut_left(58, 2)
            page.image(side.centred(52, min(side.h - 6, 62)), self.picture(picture))
        why = host.refusal.message if host.refusal else self._waiting() or prompt.why
        question(page, middle.inset(4, 0), prompt.text, why, AMBER if host.refusal or host.held else MUTED)

    def take_buttons(self, page: Page) -> None:
        """The real buttons work also where the page does not show them."""
        for key in self.host.moves:
            if key.partition(":")[0] in ("yes", "no") and key not in page.targets:
                page.target(None, key, self.act(key))

    def _waiting(self) -> str:
        if self.host.held is None:
            return ""
        if isinstance(self.host.held, Rolled):
            return _("The next roll is seen. It waits for this.")
        return _("The next card is seen. It waits for this.")

    def _side(self, choice: Choice | None) -> tuple[str, object, Action | None] | None:
        return None if choice is None else (choice.label, self.picture(choice.picture), self.act(choice.key))

    @property
    def covered(self) -> bool:
        return bool(self.host.prompt.sheet or self.host.prompt.lines)

    def draw_sheet(self, page: Page, rect: Rect, least: tuple[float, float] = (104, 88)) -> None:
        prompt = self.host.prompt
        if prompt.lines:
            self._pager.rows(page, rect, self.line_tiles(prompt.lines, [self.act(line.key) for line in prompt.lines]))
            return
        tiles = [
            Tile(one.key, one.label, self.picture(one.picture), self.act(one.key), one.key in prompt.lit)
            for one in prompt.sheet
        ]
        self._pager.tiles(page, rect, tiles, least)

    def line_tiles(self, lines: Sequence[Line], actions: Sequence[Action | None]) -> list[Tile]:
        return [
            Tile(line.key, line.text, line.who and self.badge(line.who), action)
            for line, action in zip(lines, actions, strict=True)
        ]

    def correcting(self, line: Line) -> Action | None:
        """Goes back to the game, and begins to correct the line's entry."""
        move, events = line.move, self.host.journal.last_id

        def correct() -> None:
            self.window.back_to(self)
            if move is not None and self.host.journal.last_id == events and line.at < len(self.host.journal.events):
                self.host.make(move)

        return None if move is None else correct

    def _once_seen(self, action: Action) -> None:
        """The press that won the game must not, doubled, also sweep the win off the screen."""
        if self.window.began - self.host.shown_at >= YES_NO_SETTLE:
            action()

    def _won(self, page: Page, rect: Rect, bottom: Rect, winner: Seat) -> None:
        page.panel(rect.inset(3))
        words, pictures = rect.inset(20).cut_bottom(110)
        left, middle, right = pictures.centred(480, pictures.h).grid(3)
        page.image(middle, "trophy", "trophy")
        page.image(left.centred(96), self.badge(winner), "winner:left")
        page.image(right.centred(96), self.badge(winner), "winner:right")
        title, news = words.cut_top(66)
        page.text(title, self.host.prompt.text, 48, AMBER, bold=True)
        page.text(news, self.host.prompt.why, 18, MUTED)
        home = self.window.home
        again = (_("Again"), "again", partial(self._once_seen, partial(home.play_again, self.host.journal)))
        leave = (_("Home"), "home", partial(self._once_seen, partial(self.window.back_to, home)))
        middle = bar(page, bottom, yes=again, no=leave)
        if tile := self.after_the_game():
            cell, middle = middle.cut_right(CHOICE + 20)
            button(page, cell, tile.key, tile.label, tile.picture, tile.action, size=14)
        question(page, middle, _("Play again?"))
