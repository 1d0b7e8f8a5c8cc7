"""The steps in which a box of the magician game is taught."""

from functools import partial

from calibration.games.magicians import MagicianBox, tells_nothing
from companion.core.seats import Seat
from companion.games.magicians.prompts import wording
from companion.games.magicians.prompts.questions import picture_of
from companion.games.magicians.rules.box import Question
from companion.words import _, ngettext
from ui.games.magicians.pictures import Portrait
from ui.games.magicians.teaching.attributes import Attributes, who_has_what
from ui.games.magicians.teaching.board import PathEditor, PlayerColours
from ui.games.magicians.teaching.cast import CaptureMagicians, NumberedRow
from ui.games.magicians.teaching.questions import TellQuestion
from ui.screens.dialogs import closing_first
from ui.screens.keyboard import Keyboard
from ui.screens.navigator import Screen
from ui.screens.teaching.capture import cards_with_meanings
from ui.screens.teaching.teacher import Teacher, TeachingStep, so_far
from ui.toolkit.lists import Tile
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.theme import AMBER


class MagicianTeacher(Teacher[MagicianBox]):
    """Teaches the magicians, the questions, the pawns' colours and the path."""

    def steps(self) -> list[TeachingStep]:
        box = self.box
        contents, photographed, described = box.contents, len(box.photographed), len(box.described)
        teach = cards_with_meanings(self, TellQuestion, _("Question cards"), _("Lay out some question cards"))
        questions = ngettext("{count} question", "{count} questions", len(contents.questions))
        questions = questions if contents.questions else _("Read in play")
        stones = ngettext("{count} stone", "{count} stones", len(contents.path)) if contents.path else _("If you like")
        pawns = tuple(f"shape:{seat}:{box.colour_of(seat).replace(':', '')}" for seat in tuple(Seat)[:3])
        eight, things = len(box.magicians), len(box.attributes)
        return [
            TeachingStep(
                "magicians",
                _("The magicians"),
                "game:magicians",
                so_far(photographed, eight) if photographed or box.lacks else _("By their numbers"),
                lambda: self.nav.open(self._cast(self._go_on_from_the_cast)),
                not box.lacks,
            ),
            TeachingStep(
                "questions", _("Question cards"), "question", self.cards_left or questions, self._after_the_cast(teach)
            ),
            TeachingStep(
                "attributes",
                _("Who has what?"),
                "about:hat",
                so_far(described, things),
                self._after_the_cast(self.opening(Attributes)),
                described == things,
            ),
            TeachingStep("colours", _("Player colours"), pawns, _("If you like"), self.opening(PlayerColours)),
            TeachingStep(
                "path",
                _("The path"),
                "path",
                stones if box.progress.path is None else _("Not finished"),
                self.opening(PathEditor),
                bool(contents.path) and box.progress.path is None,
            ),
        ]

    def missing_step(self, boxes: int, then: Action) -> Screen | None:
        if self.box.lacks:
            return self._cast(then)
        return who_has_what(self, then) if self.box.progress.describing else None

    def _go_on_from_the_cast(self) -> None:
        self.nav.back()
        if step := self.missing_step(1, self.nav.back):
            self.nav.open(step)

    def picture(self, label: str) -> object:
        if (magician := self.box.magicians.get(label)) is None:
            return super().picture(label)
        return Portrait(magician, self.secret_labels.index(label), self.photo(label))

    @property
    def secret_labels(self) -> list[str]:
        return list(self.box.magicians)

    def caption(self, label: str) -> str:
        if (magician := self.box.magicians.get(label)) is None:
            return super().caption(label)
        return magician.name or _("Magician {number}", number=self.secret_labels.index(label) + 1)

    def caption_of(self, meaning: Question) -> str:
        if meaning.take or meaning.about:
            return wording.heading(meaning.about) if meaning.about else _("Take a card")
        numbers = [str(at + 1) for at, key in enumerate(self.box.magicians) if key in meaning.yes_for]
        return _("Yes for {numbers}", numbers=", ".join(numbers)) if numbers else _("Nobody")

    def drawing(self, label: str) -> object:
        if (magician := self.box.magicians.get(label)) is not None:
            return Portrait(magician, self.secret_labels.index(label))
        meaning = self.box.meanings.get(label)
        return "card" if meaning is None else picture_of(meaning)

    def edit_tool(self, label: str) -> Tile:
        if (magician := self.box.magicians.get(label)) is None:
            return Tile("retell", _("Change what it says"), "pencil", self.opening(TellQuestion, label))
        name = partial(self.box.name_magician, label)
        keyboard = Keyboard(self.nav, _("What is the magician called?"), name, magician.name)
        return Tile("name", _("Give a name"), "keyboard", partial(self.nav.open, keyboard))

    def draw_meaning(self, page: Page, rect: Rect, label: str) -> Rect:
        if (question := self._question(label)) is None:
            return rect
        row, rest = rect.cut_bottom(76)
        for cell, key in zip(row.grid(len(self.box.magicians)), self.box.magicians, strict=True):
            page.image(cell.inset(5), self.picture(key), faded=key not in question.yes_for)
            if key in question.yes_for:
                page.rim(cell.inset(2), AMBER, 8)
        return rest

    def warning(self, label: str) -> str:
        question = self._question(label)
        idle = question is not None and tells_nothing(question.yes_for)
        return _("If all or none say Yes, the question tells nothing.") if idle else ""

    def _question(self, label: str) -> Question | None:
        card = self.box.contents.questions.get(label)
        return None if card is None or card.take else card

    def _cast(self, then: Action) -> Screen:
        """The screen on which the eight become known: by their photos, or with no camera by their numbers."""
        return NumberedRow(self, then) if self.camera.why_unusable else CaptureMagicians(self, then)

    def _after_the_cast(self, action: Action) -> Action:
        """Nobody can say which magicians have a thing before the screen tells them apart."""
        if not self.box.lacks:
            return action
        return lambda: self.nav.open(self._cast(partial(closing_first, self.nav, action)))
