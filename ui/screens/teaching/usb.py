"""Carrying a box to and from a USB stick."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from calibration.box_file import Pictures, box_to_export, keep_box, read_box, write_box
from calibration.teaching.stick_files import box_files, free_file
from companion.core.box import Box
from companion.store import Store
from companion.words import _
from hardware.sticks import sticks
from ui.screens.dialogs import Message
from ui.screens.navigator import Navigator, Screen
from ui.screens.work import BackgroundWork
from ui.toolkit.buttons import BAR, bar, header
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Page, Rect
from ui.toolkit.theme import MUTED

_LOOK = 1.0  # Seconds between looks for a stick.


class _StickScreen(Screen):
    """Lists what `_listing` finds on the sticks, as they come and go."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._looking, self._copying, self._pager = BackgroundWork(nav), BackgroundWork(nav), Pager()
        self._looked_at = -_LOOK
        self._sticks: list[Path] = []
        self._files: list[Path] = []

    def tick(self) -> None:
        if not self._looking.busy and not self._copying.busy and self.nav.clock() >= self._looked_at + _LOOK:
            self._looked_at = self.nav.clock()
            self._looking.do(lambda: {stick: box_files(stick) for stick in sticks()}, self._found)

    def closed(self) -> None:
        self._looking.close()

    def _found(self, files: dict[Path, list[Path]]) -> None:
        found = list(files), [file for some in files.values() for file in some]
        if found != (self._sticks, self._files):
            self._sticks, self._files = found
            self.nav.asked_anew()

    def _frame(self, page: Page, title: str) -> tuple[Rect, Rect] | None:
        """The body and the bottom, unless there is something to wait for."""
        back = None if self._copying.busy else self.nav.back
        bottom, body = header(page, title, back, "usb")[1].cut_bottom(BAR, 4)
        if self._copying.busy:
            _say(page, body, _("Copying…"), _("Leave the stick in."))
        elif not self._sticks:
            _say(page, body, _("Plug in a USB stick"), _("It shows here after a few seconds."))
            bar(page, bottom, no=(_("Back"), "back", back))
        else:
            return body, bottom
        return None


def _say(page: Page, rect: Rect, text: str, more: str) -> None:
    picture, words = rect.centred(rect.w - 100, 250).cut_top(110, 8)
    page.image(picture, "usb")
    title, words = words.cut_top(70)
    page.text(title, text, 28, bold=True)
    page.text(words, more, 20, MUTED)


def _shown(name: str) -> str:
    """A name on a stick may hold bytes that are no text."""
    return "".join(letter if letter.isprintable() else "?" for letter in name)


class Export(_StickScreen):
    """The screen that copies a box to a stick."""

    def __init__(self, nav: Navigator, store: Store, name: str) -> None:
        super().__init__(nav)
        self._store, self._name = store, name

    def draw(self, page: Page) -> None:
        if (parts := self._frame(page, _("To a USB stick"))) is None:
            return
        (body, bottom), back = parts, (_("Back"), "back", self.nav.back)
        if len(self._sticks) == 1:
            _say(page, body, self._name, _("Anyone with the same box can use what you have taught."))
            copy = (_("Yes"), "yes", partial(self._copy, self._sticks[0]))
            bar(page, bottom, _("Copy the box to the stick?"), yes=copy, no=back)
        else:
            tiles = [
                Tile(f"stick:{at}", _shown(stick.name), "usb", partial(self._copy, stick))
                for at, stick in enumerate(self._sticks)
            ]
            self._pager.rows(page, body, tiles, 64)
            bar(page, bottom, _("Which stick?"), no=back)

    def _copy(self, stick: Path) -> None:
        box, pictures = box_to_export(self._store, self._name)

        def copy() -> Path:
            file = free_file(stick, self._name)
            write_box(box, pictures, file)
            return file

        self._copying.do(copy, self._copied)

    def _copied(self, file: Path) -> None:
        more = _("The file is called “{name}”. You can pull the stick out.", name=file.name)
        self.nav.replace(Message(self.nav, _("The box is on the stick"), "usb", more))


class Import(_StickScreen):
    """The screen that fetches a box from a stick."""

    def __init__(self, nav: Navigator, store: Store, then: Callable[[str], object]) -> None:
        """`then` gets the new box's name, after this screen has closed."""
        super().__init__(nav)
        self._store, self._then = store, then

    def draw(self, page: Page) -> None:
        if (parts := self._frame(page, _("From a USB stick"))) is None:
            return
        body, bottom = parts
        tiles = [
            Tile(f"file:{at}", _shown(file.stem), "box", partial(self._copy, file))
            for at, file in enumerate(self._files)
        ]
        self._pager.rows(page, body, tiles, 64)
        if not tiles:
            _say(page, body, _("There is no box on this stick"), _("The name of a box file ends in .tcbox."))
        bar(page, bottom, _("Touch the box that you want") if tiles else "", no=(_("Back"), "back", self.nav.back))

    def _copy(self, file: Path) -> None:
        self._copying.do(partial(read_box, file), self._copied)

    def _copied(self, read: tuple[Box, Pictures]) -> None:
        box = keep_box(self._store, *read)
        self.nav.back()
        self._then(box.name)
