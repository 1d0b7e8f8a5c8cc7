"""What all the screens of one box share: the box, a worker that compares its cards, and how a card is shown."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Generic, TypeVar

from calibration.games.magicians import MagicianBox
from calibration.teaching.lookalikes import Lookalikes, first_twins
from calibration.teaching.own_box import OwnBox
from companion.core.box import PORTRAIT
from companion.games.magicians import wording
from companion.games.magicians.box import Question
from companion.games.magicians.questions import picture_of
from companion.games.something_wild.cards import Card, is_card
from companion.games.something_wild.powers import Power
from companion.vision.pictures import decode
from companion.words import _, capital
from ui.screens.dialogs import closing_first
from ui.screens.work import BackgroundWork
from ui.toolkit.buttons import BAR, bar, header
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.pictures import Photo, Portrait
from ui.toolkit.theme import AMBER
from ui.toolkit.window import Screen, Window

B = TypeVar("B", bound=OwnBox[Any], covariant=True)


class Teacher(Generic[B]):
    def __init__(self, window: Window, box: B) -> None:
        self.window, self.box = window, box
        self.work = BackgroundWork(window)
        self.lookalikes = Lookalikes()  # For the worker alone.

    @property
    def magicians(self) -> list[str]:
        return list(self.box.magicians) if isinstance(self.box, MagicianBox) else []

    def caption(self, label: str) -> str:
        if label in self.magicians:
            assert isinstance(self.box, MagicianBox)
            return self.box.magicians[label].name or _("Magician {number}", number=self.magicians.index(label) + 1)
        if (meaning := self.box.meanings.get(label)) is not None:
            return self.caption_of(meaning)
        return capital(Card(label).spoken) if is_card(label) else label

    def caption_of(self, meaning: Power | Question) -> str:
        if isinstance(meaning, Power):
            return meaning.effect.spoken
        if meaning.take or meaning.about:
            return wording.heading(meaning.about) if meaning.about else _("Take a card")
        numbers = [str(at + 1) for at, key in enumerate(self.magicians) if key in meaning.yes_for]
        return _("Yes for {numbers}", numbers=", ".join(numbers)) if numbers else _("Nobody")

    def drawing(self, label: str) -> object:
        if label in self.magicians:
            assert isinstance(self.box, MagicianBox)
            return Portrait(self.box.magicians[label], self.magicians.index(label))
        if (meaning := self.box.meanings.get(label)) is not None:
            return picture_of(meaning) if isinstance(meaning, Question) else meaning
        return Card(label) if is_card(label) else "card"

    def photo(self, label: str) -> Photo | None:
        pictures = self.box.pictures(PORTRAIT + label) or self.box.pictures(label)
        return Photo(pictures[-1].data) if pictures else None

    def picture(self, label: str) -> object:
        return self.photo(label) or self.drawing(label)

    def compare(self, label: str, face: bytes, take_back: Action) -> None:
        """Points it out, in a moment, if a card that was just taught looks like one that means something else."""
        pictures, meanings = self.box.pictures(), self.box.meanings
        others = {one.label for one in pictures if meanings.get(one.label, one.label) != meanings.get(label, label)}
        before = [one for one in pictures if (one.label, one.data) != (label, face)]

        def alike() -> str | None:
            self.lookalikes.know(before)
            return next((other for other in self.lookalikes.of(decode(face)) if other in others), None)

        def tell(other: str | None) -> None:
            if other is not None:
                self.window.open(TooAlike(self, (Photo(face), self.caption(label)), other, no=take_back))

        self.work.do(alike, tell)

    def compare_among(self, faces: Mapping[str, bytes]) -> None:
        """Likewise for two in one picture, as when a magician was laid out twice."""

        def tell(pair: tuple[str, str] | None) -> None:
            if pair is not None:
                new = Photo(faces[pair[0]]), self.caption(pair[0])
                self.window.open(TooAlike(self, new, pair[1], no=partial(self.box.remove_face, pair[0], new[0].data)))

        self.work.do(partial(first_twins, faces), tell)


class BoxScreen(Screen, Generic[B]):
    """A screen about one box."""

    def __init__(self, teacher: Teacher[B]) -> None:
        super().__init__(teacher.window)
        self.teacher, self.box = teacher, teacher.box

    def frame(self, page: Page, title: str, picture: object, back: Action | None = None) -> tuple[Rect, Rect, Rect]:
        """Draws the header. Gives the room in it, the body and the bottom."""
        room, body = header(page, title, back or self.window.back, picture)
        bottom, body = body.cut_bottom(BAR, 4)
        return room, body, bottom

    def opening(self, screen: Callable[..., Screen], *arguments: object) -> Action:
        return lambda: self.window.open(screen(self.teacher, *arguments))

    @property
    def back(self) -> tuple[str, object, Action]:
        return _("Back"), "back", self.window.back

    @property
    def done(self) -> tuple[str, object, Action]:
        return _("Done"), "yes", self.window.back


class TooAlike(BoxScreen[OwnBox[Any]]):
    def __init__(
        self, teacher: Teacher[OwnBox[Any]], new: tuple[object, str], other: str, yes: Action = int, no: Action = int
    ) -> None:
        super().__init__(teacher)
        self._cards = new, (teacher.picture(other), teacher.caption(other))
        self._yes, self._no = (partial(closing_first, self.window, action) for action in (yes, no))

    def draw(self, page: Page) -> None:
        _room, body, bottom = self.frame(page, _("These look too alike"), "warning", self._no)
        for cell, (picture, caption) in zip(body.inset(90, 4).grid(2), self._cards, strict=True):
            words, above = cell.inset(10, 0).cut_bottom(54, 4)
            page.image(above, picture)
            page.text(words, caption, 20, bold=True)
        page.text(body.centred(60).inset(0, -10), "≈", 56, AMBER, bold=True)
        why = _("The camera may have to ask which of them it sees.")
        bar(
            page,
            bottom,
            _("Keep it all the same?"),
            why,
            yes=(_("Yes"), "yes", self._yes),
            no=(_("No"), "no", self._no),
        )
