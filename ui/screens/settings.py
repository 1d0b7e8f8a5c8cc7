"""The everyday settings. The rest are in the settings file."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from companion.words import _, ngettext
from hardware.errors import DeviceError
from hardware.power import can_shut_down, shut_down
from ui.parts import doctor
from ui.screens.dialogs import Confirm, Message
from ui.screens.doctor import DoctorScreen
from ui.screens.table import TableSetup
from ui.toolkit.buttons import button, header, labelled
from ui.toolkit.page import Page, Rect
from ui.toolkit.window import Screen, Window

LANGUAGES = {"en": "English", "sv": "Svenska", "nb": "Norsk"}  # Each in itself.


class SettingsMenu(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._can_shut_down = can_shut_down()

    def draw(self, page: Page) -> None:
        room, body = header(page, _("Settings"), self.window.back, "settings")
        window = self.window
        check_up, room = room.cut_right(160)
        button(page, check_up, "doctor", _("Check-up"), "doctor", lambda: window.open(DoctorScreen(window)))
        if self.kiosk.has_camera:
            camera, room = room.cut_right(210)
            button(page, camera, "camera", _("Set up the camera"), "camera", lambda: window.open(TableSetup(window)))
        if self._can_shut_down:
            button(page, room.cut_right(150)[0], "power-off", _("Switch off"), "power-off", self._ask_to_shut_down)
        switch = {True: _("On"), False: _("Off")}
        cameras = {"auto": _("Automatic"), "demo": _("Demo table"), "none": _("Off")}
        minutes = {count: ngettext("{count} minute", "{count} minutes", count) for count in (2, 5, 15)} | {
            0: _("Never")
        }
        rows: list[tuple[str, str, str, Mapping[Any, str]]] = [
            ("language", _("Language"), "language", LANGUAGES),
            ("speech", _("Speech"), "speaker", switch),
            ("sounds", _("Sounds"), "speaker", switch),
            ("camera", _("Camera"), "camera", cameras),
            ("dim_minutes", _("Dim after"), "bulb", minutes),
            (
                "rotation",
                _("Turn the screen, at the next start"),
                "again",
                {turn: f"{turn}°" for turn in (0, 90, 180, 270)},
            ),
        ]
        for rect, row in zip(body.grid(1, len(rows)), rows, strict=True):
            self._row(page, rect, *row)
        page.target(None, "no", self.window.back)

    def _row(self, page: Page, rect: Rect, key: str, label: str, picture: str, options: Mapping[Any, str]) -> None:
        name, cells = rect.cut_left(240)
        labelled(page, name.inset(8, 14), label, picture)
        now = getattr(self.kiosk.settings, key)
        for cell, (value, word) in zip(cells.grid(len(options)), options.items(), strict=True):
            button(page, cell, f"{key}:{value}", word, None, partial(self.kiosk.set, key, value), lit=value == now)

    def _ask_to_shut_down(self) -> None:
        def switch_off() -> None:
            try:
                shut_down()
            except DeviceError as error:
                self.window.open(Message(self.window, " ".join(doctor.explain(error))))

        more = _("Wait until the screen is dark before you pull the plug.")
        self.window.open(Confirm(self.window, _("Switch the kiosk off?"), switch_off, "power-off", more))
