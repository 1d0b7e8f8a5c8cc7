"""What the screens of all games share: the header, the prompt's bar, and sheets laid over the table."""

from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from msgspec.structs import replace

from companion.core.late_join import NAME
from companion.core.moments import Moment, MomentKind
from companion.core.seats import Seat
from companion.host.commands import YES_NO_SETTLE, Choose, Command, Redo, Undo
from companion.host.subjects import NOT_A_CARD
from companion.host.views import ChoiceView, TableView
from companion.store.boxes import Boxes
from companion.store.family import Family
from companion.words import _
from ui.parts.camera import TableCamera
from ui.parts.client import GameClient
from ui.parts.notices import Notices
from ui.parts.voice import Voice
from ui.screens.dialogs import Confirm
from ui.screens.ending import EndingScreen
from ui.screens.game_menu import GameMenu
from ui.screens.history import line_tiles
from ui.screens.keyboard import SENTENCE, WORD, Keyboard
from ui.screens.navigator import Navigator, Screen
from ui.screens.rules import RulesScreen
from ui.screens.scenes.director import Director
from ui.screens.scenes.show import Show
from ui.screens.subject import draw_subject
from ui.screens.trouble import trouble_chip
from ui.toolkit.buttons import QUESTION, YES_NO, bar, button, question, remark
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.theme import AMBER, INK, MARGIN, MUTED, RAISED, TARGET, Colour, lettering_on, paint

HEADER = 52
CHOICE = 78
STARTER = 150
ROOMY = 480  # A bar with more room than this for its question can spare some for a picture.
CRAMPED = 210  # With less, not even the prompt's own picture leaves room for a card's words.


B = TypeVar("B")


@dataclass(frozen=True)
class GameContext:
    """What a game's screen is handed."""

    client: GameClient
    camera: TableCamera
    notices: Notices
    boxes: Boxes
    family: Family
    leave: Action  # Ends the hosting of the game.
    voice: Voice


class GameScreen(Screen, Generic[B]):
    """Draws the table's view, and turns touches into commands. Each game draws its own board, of type `B`."""

    def __init__(self, nav: Navigator, context: GameContext) -> None:
        super().__init__(nav)
        self.context, self.client, self._camera = context, context.client, context.camera
        self._pager, self._paged = Pager(), self.view.prompt.id
        self._asked_about_camera = self.remark_is_on_table = False
        self._starts_next = 0  # Who starts when Again is pressed, counted from who started this game.
        self.show = Show(self.view, nav.clock, self._scene_begun)

    @property
    def view(self) -> TableView:
        return self.client.view

    @property
    def board(self) -> B:
        board: B = self.view.board
        return board

    @property
    def director(self) -> Director:
        return Director(self.view, self.picture)

    @property
    def asks(self) -> bool:
        """Whether a question of Yes and No is open."""
        return self.view.prompt.yes is not None and self.view.prompt.no is not None

    @property
    def asks_about_it(self) -> bool:
        """Whether the question is about a thing on the table that the screen can show."""
        return self.view.subject is not None and self.view.subject.asked

    @property
    def button_keys(self) -> list[str]:
        """The prompt's keys that real buttons press."""
        return [key for key in self.view.prompt.keys if key.partition(":")[0] in ("yes", "no")]

    def badge(self, seat: Seat) -> str:
        return self.view.players[seat].badge

    def draw_trouble(self, page: Page, rect: Rect) -> bool:
        """False if all is well, and then nothing is drawn."""
        return trouble_chip(page, rect, self.nav, self.context.notices)

    def draw_table(self, page: Page, rect: Rect) -> None:
        raise NotImplementedError

    def draw_status(self, page: Page, rect: Rect) -> None:
        """The middle of the header."""
        raise NotImplementedError

    def draw_no_turn(self, page: Page, rect: Rect) -> None:
        """In place of whose turn it is, in a game that is played without turns."""

    def picture(self, picture: object) -> object:
        """A prompt's picture, as `ui.toolkit.pictures` knows it."""
        return picture

    def scene_room(self, moment: Moment, rect: Rect) -> Rect | None:
        """Where in the table's place a scene may be, without hiding what the prompt needs. It ends if nowhere."""
        return None if self.view.drafting or self.covered or self.view.prompt.lit else rect

    def draw_beside_scene(self, page: Page, rect: Rect, scene: Rect) -> None:
        """What is left of the table where a scene takes only a part of `rect`."""

    def remark_room(self, rect: Rect) -> Rect | None:
        """A part of the table's place that can be spared for a refusal, or for what waits. Else the bar has it."""
        return None

    def absent_yes(self) -> tuple[str, object, None] | None:
        """What stands, greyed out, in the place of a Yes that the prompt has in other turns."""
        return None

    def menu_tiles(self) -> list[Tile]:
        """The game's own entries in the menu."""
        return []

    def after_the_game(self) -> Tile | None:
        return None

    @property
    def bar_height(self) -> float:
        return 100

    def closed(self) -> None:
        self.context.leave()

    def tick(self) -> None:
        self.show.follow(self.view)
        if self._camera.lost and not self._asked_about_camera:
            more = _("Until then, everything can be done by touch.")
            self.nav.open(
                Confirm(self.nav, _("The camera has moved. Set it up again?"), self._set_up_table, "camera", more)
            )
            self._asked_about_camera = True
        else:
            self._guide()

    def _set_up_table(self) -> None:
        self._asked_about_camera = False
        self.nav.table_setup(self.view.game)

    def _guide(self) -> None:
        """A guided game tells its goal first, then each rule when it first comes up."""
        view, unexplained = self.view, self.view.options.unexplained
        rule = next((rule for rule in ("win", *view.rules) if rule in unexplained), None)
        if rule and not view.winner and self.show.moment is None:
            self.client.set_options(unexplained=tuple(one for one in unexplained if one != rule))
            self._open_rule(rule)

    def _open_rule(self, rule: str) -> None:
        self.nav.open(RulesScreen(self.nav, self.client, rule, self.context.voice, self.director, self.draw_beneath))

    def _scene_begun(self, moment: Moment | None) -> None:
        self.nav.redraw()
        if moment is not None:
            self.context.voice.chime(moment.kind.value)

    def _open_menu(self) -> None:
        def own() -> list[Tile]:
            camera = (
                [Tile("camera", _("Set up the camera"), "camera", self._set_up_table)] if self._camera.is_real else []
            )
            return self.menu_tiles() + camera

        self.nav.open(GameMenu(self.nav, self.client, self.context.family, self, own))

    def draw(self, page: Page) -> None:
        if self._paged != self.view.prompt.id:
            self._pager, self._paged = Pager(), self.view.prompt.id
        page.question, page.order = self.view.prompt.text, self._answers()
        top, middle, bottom = self.layout(page)
        self.show.follow(view := self.view)
        room, self.remark_is_on_table = None, False
        while (
            self.show.moment
            and (room := None if self.asks_about_it else self.scene_room(self.show.moment, middle)) is None
        ):
            self.show.skip()
        self._header(page, top)
        won = view.winner is not None and not view.drafting
        if (moment := self.show.moment) and room:
            self._draw_scene(page, room, moment)
            self.draw_beside_scene(page, middle, room)
        elif won and view.winner:
            self._draw_scene(page, middle, Moment(MomentKind.WIN, view.winner, view.prompt.text))
        else:
            place = self.remark_room(middle) if self._remark else None
            self.remark_is_on_table = place is not None
            self.draw_table(page, middle)
            if place is not None:
                page.panel(place.inset(3), AMBER)
                page.text(place.inset(12, 3), self._remark, QUESTION, INK, bold=True, least=16)
        if won:
            self._won(page, bottom)
        else:
            self.draw_bar(page, bottom)

    def _answers(self) -> list[str]:
        """The prompt's keys, the likeliest first."""
        prompt = self.view.prompt
        listed = [one.key for one in (*prompt.choices, *prompt.sheet)] + [line.key for line in prompt.lines]
        spots = [key for key in prompt.keys if not self.is_shortcut(key)]
        return [*(key for key in spots if key in prompt.lit), *listed, "page+", "page-", *spots]

    def is_shortcut(self, key: str) -> bool:
        """Whether it is one of so many that Next comes to it last."""
        return False

    def layout(self, page: Page) -> tuple[Rect, Rect, Rect]:
        """The header, the table and the bar."""
        top, rest = page.area.inset(MARGIN - 3, 0).cut_top(HEADER)
        bottom, middle = rest.cut_bottom(2)[1].cut_bottom(self.bar_height)
        return top, middle, bottom

    def draw_beneath(self, page: Page) -> Rect | None:
        """Under an explanation: the open question with its Yes and No, if there is one. Gives the room that it took."""
        if not self.asks:
            return None
        self.remark_is_on_table = False
        self.draw_bar(page, bottom := self.layout(page)[2])
        return bottom

    def _draw_scene(self, page: Page, rect: Rect, moment: Moment) -> None:
        if won := moment.kind is MomentKind.WIN:  # In the game's own words.
            moment = replace(moment, title=self.view.prompt.text, text=self.view.prompt.why)
        self.director.draw(page, rect, moment, self.show.began)
        if not (won or self.covered):
            page.target(rect, "scene", partial(self._once_seen, self.show.skip))

    def act(self, key: str) -> Action | None:
        """What answers the prompt that is being drawn with `key`, if anything does."""
        prompt = self.view.prompt
        if key not in prompt.keys:
            return None
        command = Choose(key, seat=None, prompt=prompt.id)
        if key not in prompt.typed:
            return partial(self._send, command)

        def typed(text: str) -> None:
            self.client.send(replace(command, text=text))

        most = WORD if key == NAME else SENTENCE
        return lambda: self.nav.open(Keyboard(self.nav, prompt.typed[key], typed, most=most))

    def _send(self, command: Command) -> None:
        shown = self.show.moment
        if self.client.send(command, self.nav.began):
            self.show.follow(self.view)
            if shown is not None and self.show.moment is shown:  # Whoever goes on has seen it.
                self.show.skip()

    def _header(self, page: Page, rect: Rect) -> None:
        view = self.view
        pill, rect = rect.cut_left(186, 2)
        if seat := view.turn or view.winner:
            self._draw_player(page, pill, seat)
        else:
            self.draw_no_turn(page, pill)
        rect = self.draw_tools(page, rect)
        if view.demo:
            tag, rect = rect.cut_right(44)
            page.text(tag, _("demo"), 14, MUTED)
        self.draw_status(page, rect)

    def draw_tools(self, page: Page, rect: Rect, below: Rect | None = None) -> Rect:
        """The menu, the rules and Undo, from the right. Gives the room that is left. Redo may be put `below` them."""
        view, nav = self.view, self.nav
        undo, redo = (partial(self._send, kind(seat=None, prompt=view.prompt.id)) for kind in (Undo, Redo))
        buttons: list[tuple[float, str, str, str, Action | None]] = [
            (TARGET + 2, "menu", "", "menu", self._open_menu),
            (TARGET, "rule", "", "rules", partial(self._open_rule, view.rules[0])),
        ]
        if self._camera.table is not None and self._camera.sees and below is None:
            buttons.append(
                (TARGET, "table", "", "table", None if view.winner else partial(nav.demo_table, self.client))
            )
        buttons.append((104, "undo", _("Undo"), "undo", undo if view.can_undo else None))
        for width, key, label, picture, action in buttons:
            cell, rect = rect.cut_right(width)
            button(page, cell, key, label, picture, action, colour=AMBER if key == "table" else RAISED, size=17)
        cell, rect = rect.cut_right(TARGET)  # Kept free, so that nothing moves when Redo comes.
        if view.can_redo:
            button(page, below or cell, "redo", "", "redo", redo)
        return rect

    def _draw_player(self, page: Page, pill: Rect, seat: Seat) -> None:
        colour, name = self.seat_paint(seat), self.view.players[seat].name
        page.panel(pill.inset(3), colour, 23)
        side, words = pill.inset(10, 5).cut_left(34, 6)
        badge = self.badge(seat)
        page.image(side, f"ink:shape:{seat}" if badge.startswith("shape") and lettering_on(colour) == INK else badge)
        text = _("{name}’s turn", name=name) if self.view.turn else name
        page.text(words, text, 21, lettering_on(colour), bold=True, align="left")

    def seat_paint(self, seat: Seat) -> Colour:
        return paint(self.view.players[seat].colour)

    def draw_bar(self, page: Page, rect: Rect) -> None:
        view, prompt = self.view, self.view.prompt
        yes, table = self.side(prompt.yes), self._camera.table
        to_table = table is not None and self._camera.sees and not self.view.drafting and bool(table.actions)
        demo = (_("Demo table"), "table", partial(self.nav.demo_table, self.client))
        absent = self.absent_yes()
        middle = bar(page, rect, yes=yes or (demo if to_table else absent), no=self.side(prompt.no))
        choices = [one for one in prompt.choices if one.key != NOT_A_CARD or one.key not in page.targets]
        if choices and not (yes or to_table or absent):  # They stand where they would beside a Yes.
            middle = middle.cut_right(YES_NO, 4)[1]
        self.take_buttons(page)
        for choice in reversed(choices):
            cell, middle = middle.cut_right(CHOICE)
            picture, lit = self.picture(choice.picture), choice.key in prompt.lit
            button(page, cell, choice.key, choice.label, picture, self.act(choice.key), lit=lit, size=14)
        if to_table and yes and not prompt.no and len(choices) < 2:
            cell, middle = middle.cut_left(CHOICE + 20)
            button(page, cell, "demo-table", *demo, colour=AMBER, size=14)
        picture = "warning" if view.refusal else prompt.picture
        if picture is None and prompt.who is not None and middle.w > ROOMY:  # For whoever cannot read their name.
            picture = self.director.character(prompt.who, "calm")
        if picture is not None and middle.w > CRAMPED:
            side, middle = middle.cut_left(min(middle.h - 6, 72), 2)
            page.image(side.inset(3, 5), self.picture(picture))
        self.draw_question(page, middle)

    def draw_question(self, page: Page, rect: Rect) -> None:
        """A remark is never in the small line: it has a place of its own, or is as large as the question."""
        view, prompt, rect = self.view, self.view.prompt, rect.inset(4, 0)
        told = self.show.moment is not None and prompt.why == view.news  # The scene tells it, larger.
        if self._remark and not self.remark_is_on_table:
            remark(page, rect, self._remark, prompt.text)
        else:
            question(page, rect, prompt.text, "" if told else prompt.why)

    @property
    def _remark(self) -> str:
        return self.view.refusal or self.view.waiting

    def take_buttons(self, page: Page) -> None:
        """The real buttons work also where the page does not show them."""
        for key in self.button_keys:
            if key not in page.targets:
                page.target(None, key, self.act(key))

    def side(self, choice: ChoiceView | None) -> tuple[str, object, Action | None] | None:
        return None if choice is None else (choice.label, self.picture(choice.picture), self.act(choice.key))

    @property
    def covered(self) -> bool:
        return bool(self.view.prompt.sheet or self.view.prompt.lines)

    def draw_subject(self, page: Page, rect: Rect) -> None:
        """With the answer that it is no card, where there is room. Otherwise the bar has that."""
        assert self.view.subject is not None
        choice = next((one for one in self.view.prompt.choices if one.key == NOT_A_CARD and rect.h > 2 * TARGET), None)
        answer = Tile(choice.key, choice.label, choice.picture, self.act(choice.key)) if choice else None
        draw_subject(page, rect, self.view.subject, answer)

    def draw_sheet(self, page: Page, rect: Rect, least: tuple[float, float] = (104, 88)) -> None:
        prompt = self.view.prompt
        if prompt.lines:
            self._pager.rows(page, rect, line_tiles(self.view, prompt.lines, lambda line: self.act(line.key)))
            return
        tiles = [
            Tile(one.key, one.label, self.picture(one.picture), self.act(one.key), one.key in prompt.lit)
            for one in prompt.sheet
        ]
        self._pager.tiles(page, rect, tiles, least)

    def _once_seen(self, action: Action) -> None:
        """The press that won the game or began a scene must not, doubled, also sweep it off the screen."""
        if self.nav.began - self.client.shown_at >= YES_NO_SETTLE:
            action()

    def _show_ending(self) -> None:
        if ending := self.client.viewer.ending():
            self.nav.open(EndingScreen(self.nav, self.view, ending))

    def _next_starter(self) -> None:
        self._starts_next += 1

    def _won(self, page: Page, bottom: Rect) -> None:
        seats = list(self.view.players)
        starter = seats[self._starts_next % len(seats)]
        again = (_("Again"), "again", partial(self._once_seen, partial(self.nav.play_again, starter)))
        leave = (_("Home"), "home", partial(self._once_seen, self.nav.go_home))
        cell, middle = bar(page, bottom, yes=again, no=leave).cut_right(STARTER)
        starts = _("{name} starts", name=self.view.players[starter].name)
        button(page, cell, "starter", starts, self.badge(starter), self._next_starter, size=16)
        ending = (
            Tile("ending", _("How it went"), "trophy", self._show_ending) if self.client.ruleset.views.story else None
        )
        for tile in filter(None, (self.after_the_game(), ending)):
            cell, middle = middle.cut_right(CHOICE + 20)
            button(page, cell, tile.key, tile.label, tile.picture, tile.action, size=14)
        moment = self.show.moment
        waits = moment is not None and moment.kind is not MomentKind.WIN
        question(page, middle, *((self.view.prompt.text, _("Play again?")) if waits else (_("Play again?"), "")))
