"""One box: how much of it is taught, and the way to each part."""

from functools import partial
from typing import Any

from calibration.teaching.own_box import OwnBox
from companion.words import _
from ui.parts.notices import Notices
from ui.parts.store_jobs import StoreJobs
from ui.screens.grown_up_gate import ConfirmDeleting
from ui.screens.teaching.review import CardList
from ui.screens.teaching.teacher import BoxScreen, Teacher, TeachingStep
from ui.screens.teaching.usb import Export
from ui.screens.trouble import trouble_chip
from ui.toolkit.buttons import bar, button
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.theme import MUTED, RAISED, TEXT, YES


class Overview(BoxScreen[OwnBox[Any]]):
    """A box's teaching steps, and what can be done with the box as a whole."""

    def __init__(self, teacher: Teacher[OwnBox[Any]], notices: Notices, jobs: StoreJobs, back_up: Action) -> None:
        super().__init__(teacher)
        self._notices, self._jobs, self._back_up = notices, jobs, back_up
        self._changes = self.box.changes

    def closed(self) -> None:
        self.teacher.work.close()
        if self.box.changes != self._changes:
            self._back_up()

    def draw(self, page: Page) -> None:
        nav, box = self.nav, self.box
        room, body, bottom = self.frame(page, box.name, f"game:{box.game}")
        if not trouble_chip(page, room.cut_right(200)[0], nav, self._notices):
            unset = self.teacher.camera.is_real and self.teacher.camera.layouts.thumbnail(box.game) is None
            table = partial(nav.table_setup, box.game)
            button(page, room.cut_right(250)[0], "table", _("Set up the table"), "table", table, lit=unset)
        tools, body = body.cut_bottom(62)
        steps = self.teacher.steps()
        steps.append(TeachingStep("review", _("Look through the cards"), "eye", "", self.opening(CardList)))
        for cell, step in zip(body.grid((len(steps) + 1) // 2, 2), steps, strict=False):
            _draw_step(page, cell, step)
        rename, export, phone, delete = tools.grid(4)
        button(page, rename, "rename", _("Rename"), "pencil", self.teacher.ask_for_name)
        button(page, phone, "phone", _("With a phone"), "phone", partial(nav.phones, for_boxes=True))
        button(page, export, "export", _("To a USB stick"), "usb", lambda: nav.open(Export(nav, self._jobs, box.name)))
        button(page, delete, "delete", _("Delete"), "trash", self._ask_to_delete)
        text = box.lacks or _("Ready to play")
        why = _("Play leads you there.") if box.lacks else _("The kiosk reads the cards, and asks about what is new.")
        bar(page, bottom, text, why, yes=(_("Play"), "play", self._play), no=self.back)

    def _ask_to_delete(self) -> None:
        text = _("Delete “{name}”?", name=self.box.name)
        more = _("It can be brought back from “Deleted” for a while.") + " " + _("Saved games stay as they are.")
        self.nav.open(ConfirmDeleting(self.nav, text, self._delete, more=more))

    def _delete(self) -> None:
        self.box.delete()
        self.nav.back()

    def _play(self) -> None:
        self.nav.seating(self.box.game, self.box.name)


def _draw_step(page: Page, rect: Rect, step: TeachingStep) -> None:
    page.panel(rect.inset(3), RAISED, 14)
    page.target(rect, step.key, step.action)
    side, words = rect.inset(14, 12).cut_left(rect.w * 0.27, 10)
    page.image(side.centred(side.w, 68), step.picture)
    title, state = words.centred(words.w, 84).cut_top(54) if step.state else (words, words)
    page.text(title, step.title, 21, TEXT, bold=True, align="left")
    if step.done:
        tick, state = state.cut_left(24, 6)
        page.panel(tick.centred(24), YES, 12)
        page.image(tick.centred(16), "yes")
    page.text(state, step.state, 17, MUTED, align="left")
