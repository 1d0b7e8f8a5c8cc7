"""What the screens share on which a card's meaning is told."""

from functools import lru_cache, partial
from typing import Any

import numpy as np

from companion.vision.pictures import decode, encode
from companion.vision.readings import CardReading
from companion.words import _
from ui.screens.teaching.teacher import B, BoxScreen, Teacher
from ui.toolkit.buttons import button
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.pictures import Photo
from ui.toolkit.theme import MUTED


class MeaningScreen(BoxScreen[B]):
    """A screen that asks for a card's meaning.

    Of the card with `label`. With none, of each photographed card that waits, or else of one that has no picture.
    """

    def __init__(self, teacher: Teacher[B], label: str | None = None) -> None:
        super().__init__(teacher)
        self.label = label
        self._turns = 0
        self._open = True
        self._undo: Action | None = None
        self._read: set[bytes] = set()  # Each is read once, so that a reading which is taken back stays so.

    def begin(self) -> None:
        """Another card is up."""

    def printed(self, card: CardReading) -> None:
        """The print of the card that is up has been read."""

    def tick(self) -> None:
        def read(card: CardReading) -> None:
            if self.nav.screen is self and self.face == face:
                self.printed(card)

        if self.label is None and (face := self.face) is not None and face not in self._read:
            self._read.add(face)
            self.teacher.read(face, read)

    @property
    def face(self) -> bytes | None:
        if self.label is None:
            return next(iter(self.box.progress.waiting), None)
        photo = self.teacher.photo(self.label)
        return photo.data if photo else None

    def closed(self) -> None:
        self._open = False

    def draw_card(self, page: Page, title: str, picture: str, back: Action) -> tuple[Rect, Rect]:
        """Draws the header and the card. Gives the rest of the body, and the bottom."""
        room, body, bottom = self.frame(page, title, picture, back)
        if self.label is None and (left := self.teacher.cards_left):
            skip, count = room.cut_right(150, 8)
            button(page, skip, "skip", _("Leave out"), "trash", self._pass_over, size=17)
            page.text(count, left, 17, MUTED, align="right")
        if (face := self.face) is None:
            return body, bottom
        side, body = body.cut_left(200, 2)
        turn, card = side.cut_bottom(54)
        page.image(card.inset(4), _turned(face, self._turns))
        button(page, turn, "turn", _("Turn"), "again", self._turn, size=17)
        return body, bottom

    def told(self, meaning: Any) -> None:
        if self.label is not None:
            self.box.retell(self.label, meaning)
            self.nav.back()
            return
        face, known = self.face, set(self.box.meanings)
        label = self.box.tell(meaning)
        if face is not None:
            self._undo = partial(self._take_back, face, label, label not in known)
            self.teacher.compare(label, face, self._undo)
        self._next()

    @property
    def previous(self) -> tuple[str, object, Action]:
        """For the No button. One touch tells a card, so one touch takes it back."""
        return self.back if self._undo is None else (_("Undo"), "undo", self._undo)

    def _take_back(self, face: bytes, label: str = "", new: bool = False) -> None:
        self._undo = None
        self.box.take_back(face, label, new)
        if self._open:
            self.nav.back_to(self)
            self._next()
        else:
            screen = type(self)(self.teacher)
            screen._read = self._read
            self.nav.open(screen)

    def _pass_over(self) -> None:
        assert self.face is not None
        self._undo = partial(self._take_back, self.face)
        self.box.pass_over()
        self._next()

    def _next(self) -> None:
        if self.face is None:
            self.nav.back()
        else:
            self.begin()
            self.nav.asked_anew()

    def _turn(self) -> None:
        self._turns = (self._turns + 1) % 4


@lru_cache(2)
def _turned(face: bytes, turns: int) -> Photo:
    return Photo(encode(np.ascontiguousarray(np.rot90(decode(face), -turns))) if turns else face)
