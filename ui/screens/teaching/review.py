"""Looking through a box's cards, and putting one right."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from calibration.teaching.own_box import OwnBox
from companion.core.snapshots import BACK
from companion.store.boxes import TaughtPicture
from companion.words import N_, _
from ui.screens.grown_up_gate import ConfirmDeleting
from ui.screens.teaching.capture import CaptureOne
from ui.screens.teaching.teacher import BoxScreen, Teacher
from ui.toolkit.buttons import bar, button, header, labelled
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.pictures import Photo
from ui.toolkit.theme import AMBER, MUTED

AnyTeacher = Teacher[OwnBox[Any]]

PICTURE = 80, 110
BACKS = N_("Backs, and things that are no card")


def labels_of(teacher: AnyTeacher) -> list[str]:
    """Every card of the box, and those that every box has but that have no picture yet."""
    box = teacher.box
    standing = (*teacher.deck, *teacher.secret_labels)
    taught = (picture.label for picture in box.pictures() if picture.is_face)
    return [label for label in dict.fromkeys((*standing, *box.meanings, *taught)) if label != BACK]


class CardList(BoxScreen[OwnBox[Any]]):
    """All the cards of a box."""

    def __init__(self, teacher: AnyTeacher) -> None:
        super().__init__(teacher)
        self._pager = Pager()

    def draw(self, page: Page) -> None:
        room, body = header(page, _("Look through the cards"), self.nav.back, "eye")
        if self.box.pictures(BACK):
            button(page, room, "backs", _(BACKS), "not-a-card", self.opening(BackList), size=16)
        else:
            page.text(room.inset(10, 0), _("Touch a card to change it."), 17, MUTED, align="right")
        self.draw_cards(page, body, labels_of(self.teacher))
        page.target(None, "no", self.nav.back)

    def touched(self, label: str) -> None:
        self.nav.open(CardDetail(self.teacher, label))

    def draw_cards(self, page: Page, rect: Rect, labels: list[str]) -> None:
        columns = self.teacher.columns
        rect, shown = self._pager.shown(page, rect, labels, columns * 3)
        for cell, label in zip(rect.grid(columns, 3), shown, strict=False):
            photo = self.teacher.photo(label)
            button(page, cell, f"card:{label}", "", None, partial(self.touched, label))
            words, face = cell.inset(5).cut_bottom(40, 1)
            page.image(face, photo or self.teacher.drawing(label), faded=photo is None and label in self.teacher.deck)
            if self.teacher.drawn_as_caption(label):
                page.image(words, self.teacher.drawing(label))
            else:
                page.text(words, self.teacher.caption(label), 14, least=11)


class CardDetail(BoxScreen[OwnBox[Any]]):
    """One card with its pictures, and the ways to change it."""

    def __init__(self, teacher: AnyTeacher, label: str) -> None:
        super().__init__(teacher)
        self.label, self._at, self._pager = label, 0, Pager()

    def tick(self) -> None:
        if self.label not in labels_of(self.teacher):
            self.nav.back()

    def draw(self, page: Page) -> None:
        teacher, pictures = self.teacher, self.box.pictures(self.label)
        _room, body, bottom = self.frame(page, _("Look through the cards"), "eye")
        side, body = body.cut_right(270, 2)
        words, body = body.cut_top(70)
        labelled(page, words.inset(8, 4), teacher.caption(self.label), teacher.drawing(self.label), size=22)
        body = teacher.draw_meaning(page, body, self.label)
        self._at = min(self._at, max(len(pictures) - 1, 0))
        self._draw_pictures(page, body, pictures)
        for cell, tile in zip(side.grid(1, 5), self._tools(pictures), strict=False):
            button(page, cell, tile.key, tile.label, tile.picture, tile.action)
        warning = teacher.warning(self.label)
        why = warning or _("Saved games stay as they are.")
        page.text(bar(page, bottom, yes=self.done), why, 18, AMBER if warning else MUTED)
        page.target(None, "no", self.nav.back)

    def _draw_pictures(self, page: Page, rect: Rect, pictures: list[TaughtPicture]) -> None:
        if len(pictures) == 1:
            page.image(rect.inset(4), Photo(pictures[0].data))
        elif pictures:
            self._pager.tiles(page, rect, _picture_tiles(pictures, self._at, partial(setattr, self, "_at")), PICTURE)
        else:
            page.panel(rect.inset(3))
            page.text(rect.inset(20), _("The camera has no picture of this card."), 20, MUTED)

    def _tools(self, pictures: list[TaughtPicture]) -> list[Tile]:
        label, nav, box = self.label, self.nav, self.box
        retake = self.opening(CaptureOne, label) if self.teacher.camera.is_real else None
        tools = [Tile("retake", _("Take a new picture"), "camera", retake)]
        if edit := self.teacher.edit_tool(label):
            tools.append(edit)
        if pictures and label not in self.teacher.secret_labels:
            tools.append(Tile("relabel", _("It is another card"), "swap", self.opening(WhichCard, pictures[self._at])))
        if len(pictures) > 1:
            tools.append(
                Tile("remove-picture", _("Remove this picture"), "minus", _removing(self.teacher, pictures[self._at]))
            )
        if pictures or label in box.meanings:
            ask = ConfirmDeleting(nav, _("Forget this card?"), self._remove, self.teacher.picture(label))
            tools.append(Tile("remove", _("Forget this card"), "trash", partial(nav.open, ask)))
        return tools

    def _remove(self) -> None:
        self.box.remove(self.label)
        self.nav.back()


class BackList(BoxScreen[OwnBox[Any]]):
    """The pictures that the camera passes over. Any of them can be removed, or given to the card that it shows."""

    def __init__(self, teacher: AnyTeacher) -> None:
        super().__init__(teacher)
        self._at, self._pager = 0, Pager()

    def tick(self) -> None:
        if not self.box.pictures(BACK):
            self.nav.back()

    def draw(self, page: Page) -> None:
        _room, body, bottom = self.frame(page, _(BACKS), "not-a-card")
        page.text(bar(page, bottom, yes=self.done), _("The camera passes over these."), 18, MUTED)
        page.target(None, "no", self.nav.back)
        if not (pictures := self.box.pictures(BACK)):
            return
        self._at = min(self._at, len(pictures) - 1)
        side, body = body.cut_right(270, 2)
        self._pager.tiles(page, body, _picture_tiles(pictures, self._at, partial(setattr, self, "_at")), PICTURE)
        picked, (tools, large) = pictures[self._at], side.cut_bottom(132)
        page.image(large.inset(6), Photo(picked.data))
        upper, lower = tools.grid(1, 2)
        button(page, upper, "relabel", _("It is a card"), "card", self.opening(WhichCard, picked))
        button(page, lower, "remove-picture", _("Remove this picture"), "minus", _removing(self.teacher, picked))


def _picture_tiles(pictures: list[TaughtPicture], picked: int, pick: Callable[[int], None]) -> list[Tile]:
    return [
        Tile(f"picture:{at}", "", Photo(one.data), partial(pick, at), at == picked) for at, one in enumerate(pictures)
    ]


def _removing(teacher: AnyTeacher, picture: TaughtPicture) -> Action:
    remove = partial(teacher.box.remove_face, picture.label, picture.data)
    return partial(
        teacher.nav.open, ConfirmDeleting(teacher.nav, _("Remove this picture?"), remove, Photo(picture.data))
    )


class WhichCard(CardList):
    """Moves one picture to the card that it really shows."""

    def __init__(self, teacher: AnyTeacher, picture: TaughtPicture) -> None:
        super().__init__(teacher)
        self._picture = picture

    def draw(self, page: Page) -> None:
        room, body = header(page, _("Which card is this?"), self.nav.back, Photo(self._picture.data))
        if self._picture.label != BACK:
            button(
                page, room.cut_right(220)[0], "not-a-card", _("Not a card"), "not-a-card", partial(self.touched, BACK)
            )
        page.target(None, "no", self.nav.back)
        deck, columns = self.teacher.deck, self.teacher.columns
        if self._picture.label not in deck:
            self.draw_cards(
                page, body, [one for one in labels_of(self.teacher) if one not in self.teacher.secret_labels]
            )
            return
        side, body = body.cut_left(190)
        page.image(side.inset(8), Photo(self._picture.data))
        for cell, card in zip(body.grid(columns, math.ceil(len(deck) / columns)), deck, strict=False):
            page.image(cell.inset(3), self.teacher.drawing(card))
            page.target(cell, f"card:{card}", partial(self.touched, card))

    def touched(self, label: str) -> None:
        self.box.relabel(self._picture, label)
        self.nav.back()
