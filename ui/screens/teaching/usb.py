"""Carrying a box to and from a USB stick."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from calibration.box_file import SUFFIX
from companion.core.box import Box
from companion.words import _
from ui.parts.store_jobs import StoreJobs
from ui.screens.navigator import Navigator
from ui.screens.sticks import FromStick, ToStick
from ui.toolkit.page import Page


class Export(ToStick):
    """The screen that copies a box to a stick."""

    def __init__(self, nav: Navigator, jobs: StoreJobs, name: str) -> None:
        super().__init__(nav)
        self._jobs, self._name = jobs, name

    def draw(self, page: Page) -> None:
        more = _("Anyone with the same box can use what you have taught.")
        self.offer(page, self._name, more, _("Copy the box to the stick?"))

    def chosen(self, stick: Path) -> None:
        self.copy(stick, self._name, SUFFIX, partial(self._jobs.export_box, self._name), _("The box is on the stick"))


class Import(FromStick):
    """The screen that fetches a box from a stick."""

    suffixes = (SUFFIX, ".zip")

    def __init__(self, nav: Navigator, jobs: StoreJobs, then: Callable[[str], object]) -> None:
        """`then` gets the new box's name, after this screen has closed."""
        super().__init__(nav)
        self._jobs, self._then = jobs, then

    def draw(self, page: Page) -> None:
        nothing = _("There is no box on this stick"), _("The name of a box file ends in .tcbox.")
        self.offer(page, "box", _("Touch the box that you want"), nothing)

    def chosen(self, file: Path) -> None:
        self.copying.do(lambda: self._jobs.import_box(file, self.copying.progress), self._copied)

    def _copied(self, box: Box) -> None:
        self.nav.back()
        self._then(box.name)
