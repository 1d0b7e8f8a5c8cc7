"""Telling who has what: one attribute a screen, and an overview to check."""

from functools import partial

from calibration.games.magicians import MagicianBox
from companion.core.seats import COLOUR_WORDS, colour_word
from companion.games.magicians.prompts import wording
from companion.games.magicians.rules.box import ATTRIBUTES
from companion.words import _, capital, listed
from ui.games.magicians.lineup import draw_lineup, lineup_layout
from ui.games.magicians.pictures import Portrait, portraits_in
from ui.screens.dialogs import Menu, closing_first
from ui.screens.keyboard import Keyboard
from ui.screens.teaching.teacher import BoxScreen, Teacher, so_far
from ui.toolkit.buttons import HEADER, bar, button
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.theme import AMBER, MUTED, RAISED

WORD = 20  # Letters in an attribute or a value of the owner's own.
_ROW = 58


def plain_word(text: str) -> str:
    """A colon would part an attribute from its value."""
    return " ".join(text.replace(":", " ").lower().split())


class WhoHas(BoxScreen[MagicianBox]):
    """The screen for who has one thing. A colour is picked like a paint, and those who have it are touched."""

    def __init__(self, teacher: Teacher[MagicianBox], attribute: str) -> None:
        super().__init__(teacher)
        self._begin(attribute)

    def _begin(self, attribute: str) -> None:
        self.attribute, self._values = attribute, self.box.who_has(attribute)
        self._pick("")

    def _pick(self, value: str) -> None:
        self._value = value
        self.nav.say(wording.touch_everyone(self._about(value)))

    def _about(self, value: str) -> str:
        return f"{self.attribute}:{value}".removesuffix(":")

    def draw(self, page: Page) -> None:
        place, side, bottom = lineup_layout(page)
        portraits = portraits_in(self.box.with_attribute(self.attribute, self._values), self.teacher.photo)
        marks = {key: f"about:{self._about(value)}" if value else "yes" for key, value in self._values.items()}
        draw_lineup(page, place, portraits, lambda key: partial(self._touch, key), marks)
        top, side = side.cut_top(HEADER)
        self.draw_top(page, top)
        buttons, picture = side.cut_bottom(2 * _ROW)
        text = wording.touch_everyone(self._about(self._value))
        page.image(picture.centred(min(picture.w, picture.h) - 36), f"about:{self._about(self._value)}")
        everyone, nobody, colour, say = buttons.grid(2, 2)
        all_of_them = dict.fromkeys(portraits, self._value) | self._values
        button(page, everyone, "all", _("All"), "family", partial(self._keep, all_of_them), size=16)
        button(page, nobody, "none", _("Nobody"), "close", partial(self._keep, {}), size=16)
        button(page, colour, "colour", _("Colour"), "pencil", self._ask_for_colour, size=16)
        button(page, say, "say", "", "speaker", partial(self.nav.say, text, asked=True))
        done = partial(self._keep, self._values) if self._values else None
        bar(page, bottom, text, yes=(_("Done"), "yes", done), no=(_("Back"), "back", self.go_back))
        page.target(None, "undo", self.go_back)

    def draw_top(self, page: Page, rect: Rect) -> None:
        page.text(rect, wording.heading(self.attribute), 24, bold=True)

    def go_back(self) -> None:
        self.nav.back()

    def go_on(self) -> None:
        self.nav.back()

    def _ask_for_colour(self) -> None:
        nav = self.nav
        tiles = [
            Tile(
                f"value:{one}",
                capital(colour_word(one) or _("any")),
                f"about:{self._about(one)}",
                partial(closing_first, nav, partial(self._pick, one)),
            )
            for one in ("", *COLOUR_WORDS)
        ]
        keyboard = Keyboard(nav, _("What kind is it?"), lambda text: self._pick(plain_word(text)), most=WORD)
        tiles.append(Tile("value:typed", _("Something else"), "keyboard", partial(nav.replace, keyboard)))
        nav.open(Menu(nav, lambda: wording.heading(self.attribute), lambda: tiles, (120, 100)))

    def _touch(self, key: str) -> None:
        had = self._values.pop(key, None)
        if had is None or (self._value and had != self._value):
            self._values[key] = self._value

    def _keep(self, values: dict[str, str]) -> None:
        self.box.describe(self.attribute, values)
        self.go_on()


class WhoHasWhat(WhoHas):
    """The game's attributes one after another, from the first that is not told. Each is stored as it is done."""

    def __init__(self, teacher: Teacher[MagicianBox], then: Action) -> None:
        super().__init__(teacher, teacher.box.untold[0])
        self._then = then

    def draw_top(self, page: Page, rect: Rect) -> None:
        later, count = rect.cut_right(116)
        page.text(count, so_far(ATTRIBUTES.index(self.attribute) + 1, len(ATTRIBUTES)), 17, MUTED)
        button(page, later, "later", _("Later"), "skip", self._skip)

    def go_back(self) -> None:
        self._step(-1, self.nav.back)

    def go_on(self) -> None:
        self._step(1, lambda: self.nav.replace(CheckAttributes(self.teacher, self._then)))

    def _step(self, step: int, at_the_end: Action) -> None:
        at = ATTRIBUTES.index(self.attribute) + step
        if at in range(len(ATTRIBUTES)):
            self._begin(ATTRIBUTES[at])
            self.nav.asked_anew()
        else:
            at_the_end()

    def _skip(self) -> None:
        self.box.note(describing=False)
        self._then()


def who_has_what(teacher: Teacher[MagicianBox], then: Action) -> BoxScreen[MagicianBox]:
    return WhoHasWhat(teacher, then) if teacher.box.untold else CheckAttributes(teacher, then)


class CheckAttributes(BoxScreen[MagicianBox]):
    """Each magician with all that they have. Two that nothing tells apart are pointed out."""

    def __init__(self, teacher: Teacher[MagicianBox], then: Action) -> None:
        super().__init__(teacher)
        self._then = then
        self.nav.say(self._question)

    @property
    def _question(self) -> str:
        if not (twins := self.box.twins):
            return _("Is it all right?")
        return _("Nothing tells {names} apart", names=listed(self._name(key) for key in twins))

    def _name(self, key: str) -> str:
        return self.box.magicians[key].name or _("number {number}", number=list(self.box.magicians).index(key) + 1)

    def draw(self, page: Page) -> None:
        _room, body, bottom = self.frame(page, _("Who has what?"), "about:hat")
        twins = self.box.twins
        portraits = portraits_in(self.box.magicians, self.teacher.photo)
        for cell, (key, portrait) in zip(body.grid(4, 2), portraits.items(), strict=True):
            page.panel(cell.inset(3), RAISED, 12)
            page.target(cell, f"magician:{key}", self.opening(OneMagician, key))
            face, things = cell.inset(7).cut_left(cell.w / 2 - 4, 2)
            page.image(face, portrait)
            for place, about in zip(things.grid(3, 4), self.box.belongings(key), strict=False):
                page.image(place.inset(1), f"about:{about}")
            if key in twins:
                page.rim(cell.inset(3), AMBER, 12, 5)
        why = _("Touch a magician to put it right.")
        why += " " + _("If only a colour differs, go on.") if twins else ""
        bar(page, bottom, self._question, why, yes=(_("Done"), "yes", self._keep), no=self.back)

    def _keep(self) -> None:
        self.box.note(describing=False)
        self._then()


class OneMagician(BoxScreen[MagicianBox]):
    """One large portrait, beside the things that the magician may have."""

    def __init__(self, teacher: Teacher[MagicianBox], key: str) -> None:
        super().__init__(teacher)
        self._key, self._pager = key, Pager()

    def draw(self, page: Page) -> None:
        _room, body, bottom = self.frame(page, self.teacher.caption(self._key), "game:magicians")
        face, body = body.cut_left(230)
        portrait: Portrait = portraits_in(self.box.magicians, self.teacher.photo)[self._key]
        page.image(face.inset(6), portrait)
        tiles = [
            Tile(f"about:{one}", wording.heading(one), f"about:{one}", partial(self._toggle, one), self._has(one))
            for one in self.box.attributes
        ]
        self._pager.tiles(page, body, tiles, (120, 100))
        for tile in tiles:
            if tile.lit and (target := page.targets.get(tile.key)) and target.rect:
                page.image(Rect(target.rect.x + 9, target.rect.y + 9, 24, 24), "yes")
        bar(page, bottom, _("Touch all that this magician has"), yes=self.done)

    def _has(self, attribute: str) -> bool:
        return self._key in self.box.who_has(attribute)

    def _toggle(self, attribute: str) -> None:
        values = self.box.who_has(attribute)
        if values.pop(self._key, None) is None:
            values[self._key] = ""
        self.box.describe(attribute, values)


class Attributes(BoxScreen[MagicianBox]):
    """The list of things that a magician may have."""

    def __init__(self, teacher: Teacher[MagicianBox]) -> None:
        super().__init__(teacher)
        self._pager = Pager()

    def draw(self, page: Page) -> None:
        room, body, bottom = self.frame(page, _("Who has what?"), "about:hat")
        label, told = _("Go through the rest") if self.box.untold else _("Check them"), self.box.described
        button(page, room, "go-through", label, "next", self.opening(who_has_what, self.nav.back))
        tiles = [
            Tile(f"about:{one}", wording.heading(one), f"about:{one}", self.opening(WhoHas, one), one in told)
            for one in self.box.attributes
        ]
        keyboard = Keyboard(self.nav, _("What is it called?"), self._own, most=WORD)
        tiles.append(Tile("about:new", _("Something else"), "keyboard", partial(self.nav.open, keyboard)))
        self._pager.tiles(page, body, tiles, (120, 100))
        bar(page, bottom, _("Touch a thing, and tell who has it"), yes=self.done)

    def _own(self, text: str) -> None:
        if plain_word(text):
            self.nav.open(WhoHas(self.teacher, plain_word(text)))
