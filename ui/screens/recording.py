"""Recording the table: its switch, the mark that shows while it is on, and the way to a USB stick."""

from datetime import date
from functools import partial
from pathlib import Path

from companion.tracking.recorder import MEGABYTES, MINUTES, Recorder, Recording
from companion.words import _
from ui.parts.store_jobs import StoreJobs
from ui.screens.dialogs import Confirm
from ui.screens.navigator import Navigator, Screen
from ui.screens.sticks import ToStick
from ui.toolkit.buttons import BAR, bar, button, header
from ui.toolkit.page import Page, Rect
from ui.toolkit.theme import MUTED, Colour

_RED: Colour = (255, 40, 40)


def recording_mark(page: Page, recorder: Recorder) -> None:
    """A red frame round every page, while the table is being filmed."""
    if recorder.on:
        page.rim(page.area, _RED, radius=8, width=4)


def recording_button(page: Page, rect: Rect, nav: Navigator, recorder: Recorder, jobs: StoreJobs) -> None:
    """The button in Settings. To turn it on takes a Yes to the warning."""
    screen = RecordingScreen(nav, recorder, jobs)

    def turn_on() -> None:
        recorder.switch(True)
        nav.open(screen)

    more = _(
        "It may film hands, faces and cards, secret ones too. It keeps the last {minutes} minutes of a game, in "
        "{size} MB at most. They leave the kiosk only if you copy them to a stick.",
        minutes=MINUTES,
        size=MEGABYTES,
    )
    first = screen if recorder.on else Confirm(nav, _("Record the table?"), turn_on, "camera", more)
    button(page, rect, "recording", _("Recording"), "camera", partial(nav.open, first), lit=recorder.on)


class RecordingScreen(Screen):
    """The screen that says how much has been kept, and has it copied to a stick or forgotten."""

    def __init__(self, nav: Navigator, recorder: Recorder, jobs: StoreJobs) -> None:
        super().__init__(nav)
        self._recorder, self._jobs = recorder, jobs
        self._seconds = round(recorder.seconds)

    def tick(self) -> None:
        if self._seconds != (seconds := round(self._recorder.seconds)):
            self._seconds = seconds
            self.nav.redraw()

    def draw(self, page: Page) -> None:
        bottom, body = header(page, _("Recording is on"), self.nav.back, "camera")[1].cut_bottom(BAR, 8)
        actions, words = body.inset(50, 0).cut_bottom(84, 8)
        title, words = words.cut_top(84, 4)
        time = f"{self._seconds // 60}:{self._seconds % 60:02}"
        page.text(title, _("Kept so far: {time}", time=time), 28, bold=True)
        more = _(
            "If the camera gets something wrong, copy the recording to a stick. It is forgotten when you turn it off, "
            "open another game or switch the kiosk off."
        )
        page.text(words, more, 20, MUTED)
        stop, save = actions.grid(2)
        button(page, stop, "recording:off", _("Turn off and forget"), "no", self._turn_off)
        button(page, save, "recording:save", _("To a USB stick"), "usb", self._save)
        bar(page, bottom, yes=(_("OK"), "yes", self.nav.back))
        page.target(None, "no", self.nav.back)

    def _turn_off(self) -> None:
        self._recorder.switch(False)
        self.nav.back()

    def _save(self) -> None:
        if (recording := self._recorder.recording()) is None:
            self.nav.tell(_("Nothing has been filmed yet. The table is filmed while a game is open."))
        else:
            self.nav.open(SaveRecording(self.nav, recording, self._jobs))


class SaveRecording(ToStick):
    """The screen that copies a recording to a stick, as it was when the screen opened."""

    def __init__(self, nav: Navigator, recording: Recording, jobs: StoreJobs) -> None:
        super().__init__(nav)
        self._recording, self._jobs = recording, jobs

    def draw(self, page: Page) -> None:
        more = _("The video, the zones, the box and the game with the players’ names, but no private notes.")
        self.offer(page, _("Recording"), more, _("Copy the recording to the stick?"))

    def chosen(self, stick: Path) -> None:
        write = partial(self._jobs.write_recording, self._recording)
        self.copy(stick, f"Table recording {date.today()}", "", write, _("The recording is on the stick"))
