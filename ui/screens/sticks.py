"""What the screens that copy to and from a USB stick have in common."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path

from calibration.teaching.stick_files import files_on, free_file
from companion.store.loading import Progress
from companion.words import _
from hardware.sticks import sticks
from ui.screens.dialogs import Message
from ui.screens.loading import progress_bar
from ui.screens.navigator import Navigator, Screen
from ui.screens.work import BackgroundWork
from ui.toolkit.buttons import BAR, bar, header
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Page, Rect
from ui.toolkit.theme import MUTED

_LOOK = 1.0  # Seconds between looks for a stick.


class _StickScreen(Screen):
    """Keeps up with the sticks, and with the files on them that end in one of `suffixes`, as they come and go."""

    suffixes: tuple[str, ...] = ()

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._looking, self.copying, self._pager = BackgroundWork(nav), BackgroundWork(nav), Pager()
        self._looked_at = -_LOOK
        self._sticks: list[Path] = []
        self._files: list[Path] = []

    @abstractmethod
    def chosen(self, path: Path, /) -> None:
        """A stick or a file has been touched."""

    def tick(self) -> None:
        if not self._looking.busy and not self.copying.busy and self.nav.clock() >= self._looked_at + _LOOK:
            self._looked_at = self.nav.clock()
            self._looking.do(lambda: {stick: files_on(stick, self.suffixes) for stick in sticks()}, self._found)

    def closed(self) -> None:
        self._looking.close()

    def _found(self, files: dict[Path, list[Path]]) -> None:
        found = list(files), [file for some in files.values() for file in some]
        if found != (self._sticks, self._files):
            self._sticks, self._files = found
            self.nav.asked_anew()

    def _frame(self, page: Page, title: str) -> tuple[Rect, Rect] | None:
        """The body and the bottom, unless there is something to wait for."""
        back = None if self.copying.busy else self.nav.back
        bottom, body = header(page, title, back, "usb")[1].cut_bottom(BAR, 4)
        if self.copying.busy:
            _say(page, body, _("Copying…"), _("Leave the stick in."))
            progress_bar(page, bottom, self.copying.share)
        elif not self._sticks:
            _say(page, body, _("Plug in a USB stick"), _("It shows here after a few seconds."))
            bar(page, bottom, no=(_("Back"), "back", back))
        else:
            return body, bottom
        return None


class ToStick(_StickScreen):
    """A screen that has a stick chosen."""

    def offer(self, page: Page, what: str, more: str, question: str) -> None:
        if (parts := self._frame(page, _("To a USB stick"))) is None:
            return
        (body, bottom), back = parts, (_("Back"), "back", self.nav.back)
        if len(self._sticks) == 1:
            _say(page, body, what, more)
            bar(page, bottom, question, yes=(_("Yes"), "yes", partial(self.chosen, self._sticks[0])), no=back)
        else:
            tiles = [
                Tile(f"stick:{at}", _shown(stick.name), "usb", partial(self.chosen, stick))
                for at, stick in enumerate(self._sticks)
            ]
            self._pager.rows(page, body, tiles, 64)
            bar(page, bottom, _("Which stick?"), no=back)

    def copy(self, stick: Path, name: str, suffix: str, write: Callable[[Path, Progress], None], done: str) -> None:
        """Writes under a name that is free, and then says `done`. With no suffix, it is a folder."""

        def written() -> Path:
            write(path := free_file(stick, name, suffix), self.copying.progress)
            return path

        def tell(path: Path) -> None:
            if suffix:
                more = _("The file is called “{name}”. You can pull the stick out.", name=path.name)
            else:
                more = _("The folder is called “{name}”. You can pull the stick out.", name=path.name)
            self.nav.replace(Message(self.nav, done, "usb", more))

        self.copying.do(written, tell)


class FromStick(_StickScreen):
    """A screen that has a file chosen."""

    def offer(self, page: Page, picture: str, question: str, nothing: tuple[str, str]) -> None:
        if (parts := self._frame(page, _("From a USB stick"))) is None:
            return
        body, bottom = parts
        tiles = [
            Tile(f"file:{at}", _shown(file.stem), picture, partial(self.chosen, file))
            for at, file in enumerate(self._files)
        ]
        self._pager.rows(page, body, tiles, 64)
        if not tiles:
            _say(page, body, *nothing)
        bar(page, bottom, question if tiles else "", no=(_("Back"), "back", self.nav.back))


def _say(page: Page, rect: Rect, text: str, more: str) -> None:
    picture, words = rect.centred(rect.w - 100, 250).cut_top(110, 8)
    page.image(picture, "usb")
    title, words = words.cut_top(70)
    page.text(title, text, 28, bold=True)
    page.text(words, more, 20, MUTED)


def _shown(name: str) -> str:
    """A name on a stick may hold bytes that are no text."""
    return "".join(letter if letter.isprintable() else "?" for letter in name)
