"""Teaching the eight magicians: from one picture, or by telling what each of them has."""

from functools import partial

from calibration.games.magicians import MagicianBox
from companion.words import _
from ui.screens.teaching.capture import CaptureRow
from ui.screens.teaching.teacher import BoxScreen, Teacher
from ui.toolkit.buttons import bar, button
from ui.toolkit.page import Action, Page
from ui.toolkit.theme import MUTED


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

    picks = True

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
