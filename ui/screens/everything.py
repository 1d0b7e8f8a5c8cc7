"""Saving everything to a USB stick, and restoring it."""

from datetime import date
from functools import partial
from pathlib import Path

from companion.store.everything import SUFFIX, Summary, summary_of
from companion.words import _
from ui.parts.preferences import Preferences
from ui.parts.store_jobs import StoreJobs
from ui.screens.dialogs import Confirm, Message
from ui.screens.navigator import Navigator
from ui.screens.sticks import FromStick, ToStick
from ui.toolkit.buttons import button, labelled
from ui.toolkit.page import Page, Rect


def stick_row(page: Page, rect: Rect, nav: Navigator, jobs: StoreJobs, preferences: Preferences) -> None:
    """The row in Settings that leads here."""
    name, cells = rect.cut_left(200)
    labelled(page, name.inset(8, 14), _("USB stick"), "usb")
    save, restore = cells.grid(2)
    button(page, save, "save-all", _("Save everything"), None, lambda: nav.open(SaveEverything(nav, jobs)))
    button(page, restore, "restore", _("Restore"), None, lambda: nav.open(Restore(nav, jobs, preferences)))


class SaveEverything(ToStick):
    """The screen that copies all that is stored to a stick, as one file."""

    def __init__(self, nav: Navigator, jobs: StoreJobs) -> None:
        super().__init__(nav)
        self._jobs = jobs

    def draw(self, page: Page) -> None:
        more = _("Games, boxes, players and settings, for a new card or another kiosk.")
        self.offer(page, _("Save everything"), more, _("Copy everything to the stick?"))

    def chosen(self, stick: Path) -> None:
        name = f"Table Companion {date.today()}"
        self.copy(stick, name, SUFFIX, self._jobs.save_everything, _("Everything is on the stick"))


class Restore(FromStick):
    """The screen that puts a saved file in the place of all that is stored."""

    suffixes = (SUFFIX,)

    def __init__(self, nav: Navigator, jobs: StoreJobs, preferences: Preferences) -> None:
        super().__init__(nav)
        self._jobs, self._preferences = jobs, preferences

    def draw(self, page: Page) -> None:
        nothing = _("Nothing is saved on this stick"), _("The name of such a file ends in .tcsave.")
        self.offer(page, "history", _("Touch the one to restore"), nothing)

    def chosen(self, file: Path) -> None:
        self.copying.do(partial(summary_of, file), partial(self._ask, file))

    def _ask(self, file: Path, summary: Summary) -> None:
        holds = _("Games: {games}. Boxes: {boxes}.", games=summary.games, boxes=summary.boxes)
        more = holds + " " + _("They replace all that is here now. A copy of that is kept on the card.")
        self.nav.open(Confirm(self.nav, _("Restore everything?"), partial(self._leave_all, file), "usb", more))

    def _leave_all(self, file: Path) -> None:
        """An open game would store itself again."""
        self.nav.go_home()
        self.nav.open(alone := Restore(self.nav, self._jobs, self._preferences))
        alone._restore(file)

    def _restore(self, file: Path) -> None:
        self._jobs.before_restoring()
        self.copying.do(partial(self._jobs.restore_everything, file, self.copying.progress), self._restored)

    def _restored(self, _nothing: None) -> None:
        self._preferences.reload()
        self.nav.go_home()
        more = _("You can pull the stick out. Buttons and lamps apply at the next start.")
        self.nav.open(Message(self.nav, _("Everything is restored"), "usb", more))
