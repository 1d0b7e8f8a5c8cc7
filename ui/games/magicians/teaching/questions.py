"""Telling what a question card asks."""

from functools import partial

from msgspec.structs import replace

from calibration.games.magicians import MagicianBox, attribute_of, tells_nothing
from companion.core.seats import COLOUR_WORDS
from companion.games.magicians.printed import TAKE as PRINTED_TAKE
from companion.games.magicians.prompts import wording
from companion.games.magicians.prompts.questions import TAKE, picture_of
from companion.games.magicians.rules.box import Question
from companion.vision.readings import CardReading
from companion.words import _
from ui.games.magicians.lineup import draw_lineup, lineup_layout
from ui.games.magicians.pictures import portraits_in
from ui.games.magicians.teaching.attributes import WORD, plain_word
from ui.screens.dialogs import Confirm, Menu, closing_first
from ui.screens.keyboard import Keyboard
from ui.screens.teaching.meaning import MeaningScreen
from ui.screens.teaching.teacher import Teacher
from ui.toolkit.buttons import bar, button
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Page
from ui.toolkit.pictures import Photo


class TellQuestion(MeaningScreen[MagicianBox]):
    """The screen for what a question card asks.

    A question that the box knows takes no touch if its print is read, and else one. For another,
    those who say Yes are touched.
    """

    def __init__(self, teacher: Teacher[MagicianBox], label: str | None = None) -> None:
        super().__init__(teacher, label)
        known = self.box.contents.questions.get(label or "")
        self._marking = None if known is None or known.take else known
        self._pager = Pager()

    def begin(self) -> None:
        self._marking = None

    def printed(self, card: CardReading) -> None:
        if self._marking is not None or not card.sure or card.label is None:
            return
        known = next((one for one in self.box.contents.topics.values() if one.about == card.label), None)
        if card.label == PRINTED_TAKE:
            self.told(TAKE)
        elif known is not None:
            self.told(replace(known, text=card.text))
        else:
            self._mark(Question(about=card.label, text=card.text))

    def draw(self, page: Page) -> None:
        if self._marking is not None:
            self._draw_marking(page, self._marking)
            return
        body, bottom = self.draw_card(page, _("Question cards"), "question", self.nav.back)
        self._pager.tiles(page, body, self._topics(), (96, 80))
        why = _("Those with a white rim are known, and take one touch.")
        bar(page, bottom, _("What does the card ask?"), why, no=self.previous)

    def _topics(self) -> list[Tile]:
        topics = {question.about or label: question for label, question in self.box.contents.topics.items()}
        tiles = [
            Tile("ask:take", _("Take a card"), "take", partial(self.told, TAKE), lit=True),
            Tile("ask:other", _("Other"), "question", partial(self._mark, Question())),
        ]
        for attribute in dict.fromkeys((*self.box.attributes, *(attribute_of(one.about) for one in topics.values()))):
            if attribute and attribute not in topics:
                mark = partial(self._mark, Question(about=attribute))
                tiles.append(Tile(f"ask:{attribute}", wording.heading(attribute), f"about:{attribute}", mark))
            tiles += [
                Tile(
                    f"ask:{key}",
                    self.teacher.caption_of(one),
                    picture_of(one),
                    partial(self._keep, replace(one, text="")),
                    lit=True,
                )
                for key, one in topics.items()
                if attribute_of(one.about) == attribute
            ]
        return tiles

    def _draw_marking(self, page: Page, question: Question) -> None:
        place, side, bottom = lineup_layout(page)
        portraits, back = portraits_in(self.box.magicians, self.teacher.photo), partial(self._mark, None)
        draw_lineup(
            page, place, portraits, lambda key: partial(self._toggle, key), dict.fromkeys(question.yes_for, "yes")
        )
        buttons, card = side.cut_bottom(116)
        page.image(card.inset(8), Photo(self.face) if self.face else picture_of(question))
        both, about = buttons.grid(1, 2)
        everyone, nobody = (partial(self._keep, replace(question, yes_for=keys)) for keys in (tuple(portraits), ()))
        button(page, both.grid(2)[0], "all", _("All"), "family", everyone, size=16)
        button(page, both.grid(2)[1], "none", _("Nobody"), "close", nobody, size=16)
        label = _("Colour") if question.about else _("About")
        button(page, about, "about", label, "pencil", partial(self._name, question), size=16)
        done = (_("Done"), "yes", partial(self._keep, question) if question.yes_for else None)
        bar(page, bottom, wording.touch_everyone(question.about), yes=done, no=(_("Back"), "back", back))
        page.target(None, "undo", back)

    def _mark(self, question: Question | None) -> None:
        self._marking = question
        self.nav.asked_anew()

    def _toggle(self, key: str) -> None:
        assert self._marking is not None
        marked = set(self._marking.yes_for) ^ {key}
        self._marking = replace(self._marking, yes_for=tuple(one for one in self.box.magicians if one in marked))

    def _name(self, question: Question) -> None:
        nav, attribute = self.nav, attribute_of(question.about)
        abouts = [attribute, *(f"{attribute}:{one}" for one in COLOUR_WORDS)] if attribute else self.box.attributes

        def named(about: str) -> None:
            self._mark(replace(question, about=about or None))

        def typed(text: str) -> None:
            named(f"{attribute}:{plain_word(text)}".strip(":"))

        tiles = [
            Tile(
                f"about:{one}",
                wording.heading(one),
                f"about:{one}",
                partial(closing_first, nav, partial(named, one)),
            )
            for one in abouts
        ]
        keyboard = Keyboard(nav, _("What kind is it?") if attribute else _("What is it called?"), typed, most=WORD)
        tiles.append(Tile("about:new", _("Something else"), "keyboard", partial(nav.replace, keyboard)))
        title = _("Which colour does it ask about?") if attribute else _("What does it ask about?")
        nav.open(Menu(nav, lambda: title, lambda: tiles, (120, 100)))

    def _keep(self, question: Question) -> None:
        if tells_nothing(question.yes_for):
            text = _("All eight would say Yes.") if question.yes_for else _("Nobody would say Yes.")
            more = _("If all or none say Yes, the question tells nothing.") + " " + _("Keep it all the same?")
            self.nav.open(Confirm(self.nav, text, partial(self.told, question), "warning", more))
        else:
            self.told(question)
