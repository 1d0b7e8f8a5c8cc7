"""Teaching a set of Something Wild: its 45 cards, its powers and its figure icons."""

from functools import partial

from msgspec.structs import replace

from calibration.games.something_wild import WildSet, cards_of
from companion.core.prompt import Move
from companion.core.seats import colour_word
from companion.games.something_wild.printed import likeliest_effect
from companion.games.something_wild.prompts import power_options, printed_powers
from companion.games.something_wild.rules.cards import NUMBERS, Colour
from companion.games.something_wild.rules.power_kinds import PowerKind
from companion.games.something_wild.rules.powers import Power
from companion.vision.readings import CardReading
from companion.words import _, capital
from ui.screens.keyboard import SENTENCE, Keyboard
from ui.screens.teaching.capture import CaptureRow
from ui.screens.teaching.meaning import MeaningScreen
from ui.screens.teaching.teacher import BoxScreen, Teacher
from ui.toolkit.buttons import bar, button
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Page, Rect
from ui.toolkit.theme import YES


class CaptureColours(CaptureRow[WildSet]):
    """The screen that photographs the 45 cards.

    One picture for each colour, beginning with the first that the set lacks.
    """

    def __init__(self, teacher: Teacher[WildSet]) -> None:
        super().__init__(teacher)
        self._colour = next(iter(self.box.colours_left), Colour.GREEN)
        self.labels = cards_of(self._colour)

    def draw(self, page: Page) -> None:
        room, body, bottom = self.frame(page, _("The 45 cards"), "hand")
        left = self.box.colours_left
        for cell, colour in zip(room.grid(len(Colour)), Colour, strict=True):
            show = partial(self._show, colour)
            button(page, cell, f"colour:{colour}", "", f"shape:{colour}", show, lit=colour is self._colour)
            if colour not in left:
                tick = Rect(cell.x + cell.w - 24, cell.y + cell.h - 24, 20, 20)
                page.panel(tick, YES, 10)
                page.image(tick.inset(3), "yes")
        text = _("{colour}: lay out 1 to 9", colour=capital(colour_word(self._colour)))
        self.draw_row(page, body, bottom, text, _("From left to right, in one row or several."))

    def kept(self) -> None:
        if left := self.box.colours_left:
            self._colour, self.labels = left[0], cards_of(left[0])
            self.nav.asked_anew()
        else:
            self.nav.back()

    def _show(self, colour: Colour) -> None:
        self._colour, self.labels = colour, cards_of(colour)
        self.look_anew()


class TellPower(MeaningScreen[WildSet]):
    """The screen for a power's colour, kind and cards."""

    _colour: Colour | None = None
    _kind: PowerKind | None = None

    _words = ""  # As they were read.
    _offered = True  # What they most likely mean is on Yes.

    def begin(self) -> None:
        self._colour = self._kind = None
        self._words, self._offered = "", True

    def printed(self, card: CardReading) -> None:
        if self._colour is None:
            self._words = card.text
            if card.colour:  # Otherwise the question stands, and a touch that is on its way must count.
                self._choose(Colour(card.colour))

    def draw(self, page: Page) -> None:
        colour, kind = self._colour, self._kind
        back = self.nav.back if colour is None else partial(self._choose, colour if kind else None)
        body, bottom = self.draw_card(page, _("Powers"), "power", back)
        if colour is not None and self._offered and (effect := likeliest_effect(self._words)):
            self._draw_offer(page, body, bottom, Power(colour, effect))
            return
        if colour is None:
            text, why = _("Which colour is the power?"), ""
            tiles = [
                Tile(f"colour:{one}", capital(colour_word(one)), f"shape:{one}", partial(self._choose, one))
                for one in Colour
            ]
        elif kind is None:
            text, why = _("What does the power do?"), ""
            tiles = [Tile(*option, partial(self._of, option.power)) for option in power_options.kinds(colour)]
        else:
            text, why = power_options.which_variant(kind), _(kind.does.name)
            tiles = [
                Tile(*option, partial(self.told, option.power))
                for option in power_options.variants(colour, kind, self._words)
            ]
        Pager().tiles(page, body, tiles, (104, 100))
        bar(page, bottom, text, why, no=self.previous if colour is None else (_("Back"), "back", back))

    def _draw_offer(self, page: Page, body: Rect, bottom: Rect, power: Power) -> None:
        def decline() -> None:
            self._offered = False
            self.nav.asked_anew()

        asked = printed_powers.offer(power, Move(), Move())
        side, card = body.cut_right(160)
        page.image(card.inset(20), power)
        button(page, side.centred(side.w, 76), "recolour", _("Colour"), "pencil", partial(self._choose, None))
        yes, no = (_("Yes"), "yes", partial(self.told, power)), (_("No"), "no", decline)
        bar(page, bottom, asked.text, asked.why, yes=yes, no=no)

    def _choose(self, colour: Colour | None, kind: PowerKind | None = None) -> None:
        self._colour, self._kind = colour, kind
        self.nav.asked_anew()

    def _of(self, example: Power) -> None:
        colour, kind = example.colour, example.effect.kind

        def typed(text: str) -> None:
            self.told(Power(colour, replace(example.effect, text=text)))

        if kind.does.takes_text:
            before = self.box.contents.powers.get(self.label or "")
            text = before.effect.text if before else self._words
            self.nav.open(Keyboard(self.nav, _("What does it do?"), typed, text, SENTENCE))
        elif power_options.variants(colour, kind):
            self._choose(colour, kind)
        else:
            self.told(Power(colour, replace(example.effect, text=self._words)))


class FigureIcons(BoxScreen[WildSet]):
    """The screen for the numbers that carry a figure icon."""

    def draw(self, page: Page) -> None:
        _room, body, bottom = self.frame(page, _("Figure icons"), "figure:0")
        marked = self.box.contents.figure_numbers
        for cell, number in zip(body.grid(5, 2), NUMBERS, strict=False):
            toggle = partial(self.box.toggle_figure, number)
            button(page, cell, f"number:{number}", "", None, toggle, lit=number in marked)
            top, below = cell.inset(12).grid(1, 2)
            page.text(top, str(number), 52, bold=True)
            page.image(below, "figure:0", faded=number not in marked)
        why = _("Such cards take the figure too. Many sets have none.")
        bar(page, bottom, _("Touch each number whose cards show the figure"), why, yes=self.done)
