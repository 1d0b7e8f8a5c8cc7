"""The everyday settings. The rest are in the settings file."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from companion.words import _, ngettext
from hardware.errors import DeviceError
from hardware.power import can_shut_down, shut_down
from ui.parts import doctor
from ui.parts.camera import TableCamera
from ui.parts.preferences import Preferences
from ui.parts.store_jobs import StoreJobs
from ui.screens.dialogs import Confirm
from ui.screens.everything import stick_row
from ui.screens.navigator import Navigator, Screen
from ui.screens.recording import recording_button
from ui.toolkit.buttons import button, header, labelled
from ui.toolkit.page import Page, Rect

LANGUAGES = {"en": "English", "sv": "Svenska", "nb": "Norsk"}  # Each in itself.


class SettingsMenu(Screen):
    """A row of choices for each setting."""

    def __init__(self, nav: Navigator, preferences: Preferences, camera: TableCamera, jobs: StoreJobs) -> None:
        super().__init__(nav)
        self._preferences, self._camera, self._jobs = preferences, camera, jobs
        self._can_shut_down = can_shut_down()

    def draw(self, page: Page) -> None:
        room, body = header(page, _("Settings"), self.nav.back, "settings")
        nav = self.nav
        check_up, room = room.cut_right(160)
        button(page, check_up, "doctor", _("Check-up"), "doctor", nav.check_up)
        if self._camera.is_real:
            camera, room = room.cut_right(210)
            button(page, camera, "camera", _("Set up the camera"), "camera", nav.table_setup)
        if self._can_shut_down:
            button(page, room.cut_right(150)[0], "power-off", _("Switch off"), "power-off", self._ask_to_shut_down)
        switch = {True: _("On"), False: _("Off")}
        cameras = {"auto": _("Automatic"), "demo": _("Demo table"), "none": _("Off")}
        minutes = {count: ngettext("{count} minute", "{count} minutes", count) for count in (2, 5, 15)} | {
            0: _("Never")
        }
        turns = {turn: f"{turn}°" for turn in (0, 90, 180, 270)}
        rows: list[list[tuple[str, str, str, Mapping[Any, str]]]] = [
            [("language", _("Language"), "language", LANGUAGES)],
            [("speech", _("Speech"), "question", switch), ("sounds", _("Sounds"), "speaker", switch)],
            [
                ("large_text", _("Larger text"), "text-size", switch),
                ("less_motion", _("Less motion"), "motion", switch),
            ],
            [("camera", _("Camera"), "camera", cameras)],
            [("dim_minutes", _("Dim after"), "bulb", minutes)],
            [("rotation", _("Turn the screen"), "again", turns), ("grown_up_gate", _("Grown-up gate"), "lock", switch)],
        ]
        *rects, last = body.grid(1, len(rows) + 1)
        stick_row(page, last, nav, self._jobs, self._preferences)
        for rect, row in zip(rects, rows, strict=True):
            if row[0][0] == "camera" and (self._camera.feed or self._camera.recorder.on):
                side, rect = rect.cut_right(170)
                recording_button(page, side, nav, self._camera.recorder, self._jobs)
            for part, setting in zip(rect.grid(len(row)), row, strict=True):
                self._row(page, part, *setting)
        page.target(None, "no", self.nav.back)

    def _row(self, page: Page, rect: Rect, key: str, label: str, picture: str, options: Mapping[Any, str]) -> None:
        name, cells = rect.cut_left(min(200, rect.w - 54 * len(options)))
        labelled(page, name.inset(8, 14), label, picture)
        now = getattr(self._preferences.settings, key)
        for cell, (value, word) in zip(cells.grid(len(options)), options.items(), strict=True):
            button(
                page, cell, f"{key}:{value}", word, None, partial(self._preferences.set, key, value), lit=value == now
            )

    def _ask_to_shut_down(self) -> None:
        def switch_off() -> None:
            try:
                shut_down()
            except DeviceError as error:
                self.nav.tell(" ".join(doctor.explain(error)))

        more = _("Wait until the screen is dark before you pull the plug.")
        self.nav.open(Confirm(self.nav, _("Switch the kiosk off?"), switch_off, "power-off", more))
