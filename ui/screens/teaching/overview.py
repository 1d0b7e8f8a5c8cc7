"""One box: how much of it is taught, and the way to each part."""

from functools import partial
from typing import Any, NamedTuple, cast

from calibration.games.magicians import MagicianBox
from calibration.games.something_wild import WildSet
from calibration.teaching.own_box import OwnBox
from companion.core.seats import Seat
from companion.errors import BadInput
from companion.games.catalog import GAMES
from companion.games.something_wild.cards import DECK
from companion.games.something_wild.powers import PILE_SIZE
from companion.tracking.zones import load_thumbnail
from companion.words import _, ngettext
from ui.games.magicians.teaching.board import PathEditor, PlayerColours
from ui.games.magicians.teaching.cast import Attributes, CaptureMagicians
from ui.games.magicians.teaching.questions import TellQuestion
from ui.games.something_wild.teaching import CaptureColours, FigureIcons, TellPower
from ui.screens.dialogs import Confirm, Message
from ui.screens.keyboard import Keyboard
from ui.screens.live_preview import why_no_camera
from ui.screens.seating import SeatingScreen
from ui.screens.table import TableSetup
from ui.screens.teaching.capture import CaptureMany
from ui.screens.teaching.review import CardList
from ui.screens.teaching.teacher import BoxScreen, Teacher
from ui.screens.teaching.usb import Export
from ui.screens.trouble import trouble_chip
from ui.toolkit.buttons import bar, button
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.theme import MUTED, RAISED, TEXT, YES
from ui.toolkit.window import Window

NAME = 30  # Letters.
BOXES: dict[str, type[OwnBox[Any]]] = {kind.game: kind for kind in (MagicianBox, WildSet)}


class Part(NamedTuple):
    key: str
    title: str
    picture: object
    state: str
    action: Action
    done: bool = False


class Overview(BoxScreen[OwnBox[Any]]):
    def __init__(self, window: Window, name: str, game_id: str) -> None:
        super().__init__(Teacher(window, BOXES[game_id](window.kiosk.store, name)))
        self._changes = self.kiosk.store.boxes.changes

    def closed(self) -> None:
        self.teacher.work.close()
        if self.kiosk.store.boxes.changes != self._changes:
            self.kiosk.post(self.kiosk.store.back_up)

    def draw(self, page: Page) -> None:
        window, box = self.window, self.box
        room, body, bottom = self.frame(page, box.name, f"game:{box.game}")
        if not trouble_chip(page, room.cut_right(200)[0], window):
            unset = self.kiosk.has_camera and load_thumbnail(self.kiosk.store, box.game) is None
            table = partial(window.open, TableSetup(window, box.game))
            button(page, room.cut_right(250)[0], "table", _("Set up the table"), "table", table, lit=unset)
        tools, body = body.cut_bottom(62)
        parts = self._wild_parts(box) if isinstance(box, WildSet) else self._magician_parts(cast(MagicianBox, box))
        parts.append(Part("review", _("Look through the cards"), "eye", "", self.opening(CardList)))
        for cell, part in zip(body.grid(len(parts) // 2, 2), parts, strict=True):
            _draw_part(page, cell, part)
        rename, export, delete = tools.grid(3)
        keyboard = Keyboard(window, _("What is the box called?"), self._rename, box.name, max(NAME, len(box.name)))
        button(page, rename, "rename", _("Rename"), "pencil", partial(window.open, keyboard))
        button(page, export, "export", _("To a USB stick"), "usb", lambda: window.open(Export(window, box.name)))
        button(page, delete, "delete", _("Delete"), "trash", self._ask_to_delete)
        text, why = _("Teach what you like, or just play"), _("The kiosk asks about each new card when it turns up.")
        bar(page, bottom, text, why, yes=(_("Play"), "play", self._play), no=self.back)

    def _wild_parts(self, box: WildSet) -> list[Part]:
        cards, powers, numbers = len(box.known), len(box.contents.powers), box.contents.figure_numbers
        teach = self._cards_with_meanings(TellPower, _("Powers"), _("Lay out the power cards"))
        whole = powers >= PILE_SIZE and not self._waiting
        icons = ", ".join(map(str, numbers)) or _("None")
        return [
            Part(
                "cards",
                _("The 45 cards"),
                DECK[:3],
                _of(cards, len(DECK)),
                self._filming(CaptureColours),
                cards == len(DECK),
            ),
            Part("powers", _("Powers"), "power", self._waiting or _of(powers, PILE_SIZE), teach, whole),
            Part("figures", _("Figure icons"), "figure:0", icons, self.opening(FigureIcons), bool(numbers)),
        ]

    def _magician_parts(self, box: MagicianBox) -> list[Part]:
        contents, photographed, described = box.contents, len(box.photographed), len(box.described)
        teach = self._cards_with_meanings(TellQuestion, _("Question cards"), _("Lay out some question cards"))
        questions = ngettext("{count} question", "{count} questions", len(contents.questions))
        stones = ngettext("{count} stone", "{count} stones", len(contents.path)) if contents.path else _("If you like")
        pawns = tuple(f"shape:{seat}:{box.colour_of(seat).replace(':', '')}" for seat in tuple(Seat)[:3])
        eight, things = len(box.magicians), len(box.attributes)
        return [
            Part(
                "magicians",
                _("The magicians"),
                "game:magicians",
                _of(photographed, eight),
                self._filming(CaptureMagicians, Attributes),
                photographed == eight,
            ),
            Part("questions", _("Question cards"), "question", self._waiting or questions, teach),
            Part(
                "attributes",
                _("Who has what?"),
                "about:hat",
                _of(described, things),
                self.opening(Attributes),
                described == things,
            ),
            Part("colours", _("Player colours"), pawns, _("If you like"), self.opening(PlayerColours)),
            Part(
                "path",
                _("The path"),
                "path",
                stones if box.progress.path is None else _("Not finished"),
                self.opening(PathEditor),
                bool(contents.path) and box.progress.path is None,
            ),
        ]

    @property
    def _waiting(self) -> str:
        count = len(self.box.progress.waiting)
        return ngettext("{count} card left", "{count} cards left", count) if count else ""

    def _cards_with_meanings(self, telling: type[BoxScreen[Any]], title: str, text: str) -> Action:
        """Goes on with the cards that wait. With no camera, a card is told without a picture."""
        tell = self.opening(telling)
        return tell if self._waiting or why_no_camera(self.kiosk) else self.opening(CaptureMany, title, text, tell)

    def _filming(self, screen: type[BoxScreen[Any]], instead: type[BoxScreen[Any]] | None = None) -> Action:
        if not (why := why_no_camera(self.kiosk)):
            return self.opening(screen)
        if instead is None:
            told = Message(self.window, _("You can play without this: cards are picked on the screen."), "camera", why)
        else:
            text = _("Tell what the magicians have, and have them drawn?")
            told = Confirm(self.window, text, self.opening(instead), "camera", why)
        return partial(self.window.open, told)

    def _rename(self, name: str) -> None:
        try:
            self.box.rename(name or self.box.name)
        except BadInput as error:
            self.window.open(Message(self.window, str(error)))

    def _ask_to_delete(self) -> None:
        text = _("Delete “{name}”?", name=self.box.name)
        more = _("All that it was taught is forgotten.") + " " + _("Saved games stay as they are.")
        self.window.open(Confirm(self.window, text, self._delete, "trash", more))

    def _delete(self) -> None:
        self.box.delete()
        self.window.back()

    def _play(self) -> None:
        self.window.open(SeatingScreen(self.window, GAMES[self.box.game], self.box.name))


def _of(count: int, total: int) -> str:
    return _("{count} of {total}", count=count, total=total)


def _draw_part(page: Page, rect: Rect, part: Part) -> None:
    page.panel(rect.inset(3), RAISED, 14)
    page.target(rect, part.key, part.action)
    side, words = rect.inset(14, 12).cut_left(rect.w * 0.27, 10)
    page.image(side.centred(side.w, 68), part.picture)
    title, state = words.centred(words.w, 84).cut_top(54) if part.state else (words, words)
    page.text(title, part.title, 21, TEXT, bold=True, align="left")
    if part.done:
        tick, state = state.cut_left(24, 6)
        page.panel(tick.centred(24), YES, 12)
        page.image(tick.centred(16), "yes")
    page.text(state, part.state, 17, MUTED, align="left")
