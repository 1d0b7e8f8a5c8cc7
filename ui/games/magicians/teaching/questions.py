"""Telling what a question card asks."""

from functools import partial

from msgspec.structs import replace

from calibration.games.magicians import MagicianBox, attribute_of, tells_nothing
from companion.core.seats import COLOUR_WORDS
from companion.games.magicians import wording
from companion.games.magicians.box import Question
from companion.games.magicians.printed import TAKE as PRINTED_TAKE
from companion.games.magicians.questions import TAKE, do_these, fewer_side, picture_of, who_says_yes
from companion.vision.readings import CardReading
from companion.words import _
from ui.games.magicians.teaching.cast import WORD, draw_magicians, plain_word
from ui.screens.dialogs import Confirm, Menu, closing_first
from ui.screens.keyboard import Keyboard
from ui.screens.teaching.meaning import MeaningScreen
from ui.screens.teaching.teacher import Teacher
from ui.toolkit.buttons import bar, button
from ui.toolkit.buttons import question as ask
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Action, Page, Rect


class TellQuestion(MeaningScreen[MagicianBox]):
    """The screen for what a question card asks.

    A question that the box knows takes no touch if its print is read, and else one. For another,
    those who say Yes are touched, or those who say No.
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
        back: Action = self.nav.back if self._marking is None else partial(self._mark, None)
        body, bottom = self.draw_card(page, _("Question cards"), "question", back)
        if self._marking is None:
            self._pager.tiles(page, body, self._topics(), (96, 80))
            why = _("Those with a white rim are known, and take one touch.")
            bar(page, bottom, _("What does the card ask?"), why, no=self.previous)
        else:
            self._draw_marking(page, body, bottom, self._marking, back)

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

    def _draw_marking(self, page: Page, body: Rect, bottom: Rect, question: Question, back: Action) -> None:
        keys = list(self.box.magicians)
        pictures = {key: self.teacher.picture(key) for key in keys}
        draw_magicians(page, body, pictures, question.yes_for, self._toggle, {k: self.teacher.caption(k) for k in keys})
        keep, leave = partial(self._keep, question), (_("Back"), "back", back)
        others = replace(question, yes_for=tuple(key for key in keys if key not in question.yes_for))
        if self.label is not None:
            middle = bar(page, bottom, yes=(_("Done"), "yes", keep), no=leave)
            text, why = _("Touch each magician who would say Yes"), wording.heading(question.about or "")
        elif question.yes_for:
            middle = bar(page, bottom, yes=(_("Yes"), "yes", keep), no=(_("No"), "no", partial(self._keep, others)))
            text, why = do_these(question), _("Touch more of them, or answer.")
        else:
            middle = bar(page, bottom, no=leave)
            for key, word, picture, told in (
                ("none", _("Nobody"), "close", question),
                ("all", _("All"), "family", others),
            ):
                cell, middle = middle.cut_right(84)
                button(page, cell, key, word, picture, partial(self._keep, told), size=16)
            text, why = who_says_yes(question), fewer_side()
        cell, middle = middle.cut_right(110)
        label = _("Colour") if question.about else _("About")
        button(page, cell, "about", label, "pencil", partial(self._name, question), size=16)
        ask(page, middle.inset(4, 0), text, why)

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
