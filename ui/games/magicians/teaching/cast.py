"""Teaching the eight magicians: from one picture, or by telling what each of them has."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from calibration.games.magicians import MagicianBox
from companion.core.seats import COLOUR_WORDS, colour_word
from companion.games.magicians import wording
from companion.games.magicians.questions import fewer_side
from companion.words import _
from ui.games.magicians.pictures import portrait_of
from ui.screens.keyboard import Keyboard
from ui.screens.teaching.capture import CaptureRow
from ui.screens.teaching.teacher import BoxScreen, Teacher
from ui.toolkit.buttons import bar, button
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.theme import MUTED, RAISED, TEXT, YES

WORD = 20  # Letters in an attribute or a value of the owner's own.


def draw_magicians(
    page: Page,
    rect: Rect,
    pictures: Mapping[str, object],
    marked: Collection[str],
    touch: Callable[[str], object],
    captions: Mapping[str, str],
) -> None:
    for cell, (key, picture) in zip(rect.grid(4, 2), pictures.items(), strict=True):
        page.panel(cell.inset(3), YES if key in marked else RAISED, 12)
        page.target(cell, f"magician:{key}", partial(touch, key))
        words, face = cell.inset(7).cut_bottom(22, 2)
        page.image(face, picture)
        page.text(words, captions[key], 16, bold=True)
        if key in marked:
            page.rim(cell.inset(3), TEXT, 12)
            tick = Rect(cell.x + cell.w - 38, cell.y + 8, 30, 30)
            page.panel(tick, YES, 15)
            page.image(tick.inset(4), "yes")


def plain_word(text: str) -> str:
    """A colon would part an attribute from its value."""
    return " ".join(text.replace(":", " ").lower().split())


class NumberedRow(BoxScreen[MagicianBox]):
    """The screen that has the eight magicians laid in a row, where no camera can take their portraits."""

    def __init__(self, teacher: Teacher[MagicianBox], then: Action) -> None:
        super().__init__(teacher)
        self._then = then

    def draw(self, page: Page) -> None:
        _room, body, bottom = self.frame(page, _("The magicians"), "game:magicians")
        page.panel(body.inset(3))
        text, rest = body.inset(14).cut_top(80)
        page.text(text, _("Lay the eight magicians in a row"), 34, bold=True)
        row, hint = rest.cut_top(130, 6)
        for cell, label in zip(row.grid(len(self.box.magicians)), self.box.magicians, strict=True):
            page.image(cell.inset(5), self.teacher.picture(label))
        order = _("Follow the order on the trays, so that it is the same each time. Leave a spare set lying there.")
        page.text(hint.inset(30, 0), order, 20, MUTED)
        why = _("The screen shows them by these numbers.")
        bar(page, bottom, _("Are they in a row?"), why, yes=(_("Yes"), "yes", self._keep), no=self.back)

    def _keep(self) -> None:
        self.box.number_magicians()
        self._then()


class CaptureMagicians(CaptureRow[MagicianBox]):
    """The screen that photographs the eight magicians."""

    def __init__(self, teacher: Teacher[MagicianBox], then: Action) -> None:
        super().__init__(teacher)
        self.labels, self._then = list(self.box.magicians), then

    @property
    def question(self) -> tuple[str, str]:
        first = _("Are these the eight magicians?"), _("They become the portraits on the screen.")
        return first if self.box.lacks else super().question

    def kept(self) -> None:
        self._then()

    def sighted(self) -> None:
        """Magicians whom the box knows keep their places, since its questions name them by those."""
        super().sighted()
        if self.satisfied:
            known = {card.alike[0]: card for card in self.cards if card.alike and card.alike[0] in self.labels}
            others = [card for card in self.cards if not any(card is one for one in known.values())]
            self.cards = [known.get(label) or others.pop(0) for label in self.labels]

    def draw(self, page: Page) -> None:
        room, body, bottom = self.frame(page, _("The magicians"), "game:magicians")
        if self.box.lacks:
            instead = partial(self.nav.replace, NumberedRow(self.teacher, self._then))
            button(page, room, "numbers", _("Number them instead"), "skip", instead)
        hint = _("Those of one colour, face up, with gaps between them.")
        if not self.box.lacks and not self.box.photographed:
            hint = _("Lay them in the order of the tray, or the questions will not fit.")
        self.draw_row(page, body, bottom, _("Lay out the eight magicians"), hint)


class Attributes(BoxScreen[MagicianBox]):
    """The list of things that a magician may have."""

    def __init__(self, teacher: Teacher[MagicianBox]) -> None:
        super().__init__(teacher)
        self._pager = Pager()

    def draw(self, page: Page) -> None:
        _room, body, bottom = self.frame(page, _("Who has what?"), "about:hat")
        described = self.box.described
        tiles = [
            Tile(f"about:{one}", wording.heading(one), f"about:{one}", self.opening(WhoHas, one), one in described)
            for one in self.box.attributes
        ]
        keyboard = Keyboard(self.nav, _("What is it called?"), self._own, most=WORD)
        tiles.append(Tile("about:new", _("Something else"), "keyboard", partial(self.nav.open, keyboard)))
        self._pager.tiles(page, body, tiles, (120, 100))
        bar(page, bottom, _("Touch a thing, and tell who has it"), yes=self.done)

    def _own(self, text: str) -> None:
        if plain_word(text):
            self.nav.open(WhoHas(self.teacher, plain_word(text)))


class WhoHas(BoxScreen[MagicianBox]):
    """The screen for who has one thing. A value is picked like a paint, and the magicians who have it are touched."""

    def __init__(self, teacher: Teacher[MagicianBox], attribute: str) -> None:
        super().__init__(teacher)
        self._attribute, self._values, self._value = attribute, self.box.who_has(attribute), ""
        self._new = not self._values

    def draw(self, page: Page) -> None:
        _room, body, bottom = self.frame(page, wording.heading(self._attribute), self._about(self._value))
        paints, body = body.cut_bottom(60)
        self._draw_values(page, paints, COLOUR_WORDS)
        cast = self.box.with_attribute(self._attribute, self._values)
        pictures = {key: portrait_of(one, at, self.teacher.photo(key)) for at, (key, one) in enumerate(cast.items())}
        captions = {key: colour_word(self._values.get(key, "")) or self.teacher.caption(key) for key in cast}
        draw_magicians(page, body, pictures, self._values, self._touch, captions)
        thing = wording.thing(self._about(self._value).removeprefix("about:"))
        if self._new and set(self._values.values()) == {""}:
            others = {key: "" for key in cast if key not in self._values}
            yes, no = ((_("Yes"), "yes", self._keep), (_("No"), "no", partial(self._keep, others)))
            bar(page, bottom, _("Do these have {thing}?", thing=thing), yes=yes, no=no)
            return
        why = _("If it comes in colours, pick a colour first.") if self._values else fewer_side()
        if len(self._values) == len(cast) and len(set(self._values.values())) == 1:
            why = _("If all or none say Yes, the question tells nothing.")
        bar(page, bottom, _("Who has {thing}?", thing=thing), why, yes=(_("Done"), "yes", self._keep), no=self.back)

    def _draw_values(self, page: Page, rect: Rect, colours: Sequence[str]) -> None:
        *cells, typed = rect.grid(len(colours) + 2)
        for cell, value in zip(cells, ("", *colours), strict=True):
            pick, lit = partial(self._pick, value), value == self._value
            button(page, cell, f"value:{value}", "", None, pick, lit=lit)
            word, picture = cell.inset(5).cut_bottom(16)
            page.image(picture, self._about(value))
            page.text(word, colour_word(value) or _("any"), 13, least=11)
        keyboard = Keyboard(self.nav, _("What kind is it?"), lambda text: self._pick(plain_word(text)), most=WORD)
        lit = self._value not in ("", *colours)
        button(page, typed, "value:typed", "", "keyboard", partial(self.nav.open, keyboard), lit=lit)

    def _about(self, value: str) -> str:
        return f"about:{self._attribute}:{value}".removesuffix(":")

    def _pick(self, value: str) -> None:
        self._value = value

    def _touch(self, key: str) -> None:
        if self._values.pop(key, None) != self._value:
            self._values[key] = self._value

    def _keep(self, values: Mapping[str, str] | None = None) -> None:
        self.box.describe(self._attribute, self._values if values is None else values)
        self.nav.back()
