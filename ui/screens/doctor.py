"""The doctor's checks on the screen, with a live test of each button and lamp."""

from functools import partial
from pathlib import Path

from companion.settings.schema import Settings
from companion.words import _
from hardware.buttons import Buttons
from ui.parts import doctor
from ui.parts.camera import TableCamera
from ui.parts.controls import Controls
from ui.parts.preferences import Preferences
from ui.parts.report import write_report
from ui.screens.dialogs import Message
from ui.screens.navigator import Navigator, Screen
from ui.screens.sticks import ToStick
from ui.screens.work import BackgroundWork
from ui.toolkit.buttons import button, header
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Page
from ui.toolkit.theme import AMBER, MUTED, PANEL, RAISED, TEXT

CHECK_EVERY = 3.0  # Seconds.


class DoctorScreen(Screen):
    """Each part's check, made again every few seconds."""

    def __init__(
        self, nav: Navigator, data: Path, preferences: Preferences, controls: Controls, camera: TableCamera
    ) -> None:
        super().__init__(nav)
        self._data, self._preferences, self._buttons, self._camera = data, preferences, controls.buttons, camera
        self._pager, self._work = Pager(), BackgroundWork(nav)
        self._speed: doctor.Finding | None = None
        self._check()

    def _check(self) -> None:
        settings, self._checked_at = self._preferences.settings, self.nav.clock()
        self._findings = [
            doctor.check_buttons(settings, self._buttons),
            doctor.check_camera(self._camera.source, self._camera.feed),
            doctor.check_disk(self._data),
            doctor.check_sound(settings),
            doctor.check_settings(self._data, self._preferences.mistakes),
            doctor.check_screen(),
            doctor.check_touch(),
            *doctor.check_wifi(),
        ]

    def tick(self) -> None:
        if self.nav.clock() - self._checked_at > CHECK_EVERY:
            self._check()
            self.nav.redraw()

    def draw(self, page: Page) -> None:
        nav = self.nav
        room, body = header(page, _("Check-up"), nav.back, "doctor")
        test = partial(self._test, self._buttons) if isinstance(self._buttons, Buttons) else None
        button(page, room, "button-test", _("Try the buttons and lamps"), "hand", test)
        tiles = []
        for found in self._findings:
            part, picture = _(doctor.PART_WORDS[found.part]), "yes" if found.ok else "warning"
            trial = partial(doctor.try_sound, self._preferences.settings)
            act = partial(self._work.do, trial, self._tell) if found.part == "sound" and found.ok else None
            tiles.append(
                Tile(found.part, f"{part}: {found.detail}", picture, act if found.ok else partial(self._tell, found))
            )
        timing = None if self._work.busy else partial(self._work.do, doctor.check_speed, self._timed)
        report = partial(nav.open, Report(nav, self._data, self._findings, self._speed))
        tiles += [
            Tile("speed", _("Checking…") if self._work.busy else _("Time the camera’s reading"), "camera", timing),
            Tile("report", _("Write a report to a USB stick"), "usb", report),
        ]
        self._pager.rows(page, body, tiles, 58)
        page.target(None, "no", nav.back)

    def closed(self) -> None:
        self._work.close()

    def _tell(self, found: doctor.Finding) -> None:
        self.nav.open(
            Message(
                self.nav,
                _(doctor.PART_WORDS[found.part]),
                "yes" if found.ok else "warning",
                f"{found.detail} {found.mend}".strip(),
            )
        )

    def _timed(self, found: doctor.Finding) -> None:
        self._speed = found
        self._tell(found)

    def _test(self, buttons: Buttons) -> None:
        self.nav.open(ButtonTest(self.nav, self._preferences.settings, buttons))


class Report(ToStick):
    """The screen that writes the findings and the log to a stick."""

    def __init__(
        self, nav: Navigator, data: Path, findings: list[doctor.Finding], speed: doctor.Finding | None
    ) -> None:
        super().__init__(nav)
        self._data, self._findings, self._speed = data, findings, speed

    def draw(self, page: Page) -> None:
        more = _("The checks and the log, for whoever helps you. It holds no names, games or pictures.")
        self.offer(page, _("A report on this kiosk"), more, _("Write it to the stick?"))

    def chosen(self, stick: Path) -> None:
        def write() -> Path:
            return write_report(stick, self._data, [*self._findings, self._speed or doctor.check_speed()])

        self.copying.do(write, self._written)

    def _written(self, file: Path) -> None:
        more = _("The file is called “{name}”. You can pull the stick out.", name=file.name)
        self.nav.replace(Message(self.nav, _("The report is on the stick"), "usb", more))


class ButtonTest(Screen):
    """A test of the real buttons, which do nothing here but show that they work. Each lamp is lit in its turn."""

    def __init__(self, nav: Navigator, settings: Settings, buttons: Buttons) -> None:
        super().__init__(nav)
        self._settings, self._buttons = settings, buttons
        self._worked: set[str] = set()
        self._state: tuple[frozenset[str], str | None] = (frozenset(), None)

    def tick(self) -> None:
        pressed, lamps = self._buttons.pressed, list(self._settings.lamps)
        state = pressed, lamps[int(self.nav.clock()) % len(lamps)] if lamps else None
        if state != self._state:
            self._state = state
            self.nav.redraw()

    def draw(self, page: Page) -> None:
        settings, (pressed, lamp) = self._settings, self._state
        body = header(page, _("Press each button"), self.nav.back, "hand")[1]
        page.targets["back"] = page.targets.pop("undo")._replace(key="back")
        page.lamps = () if lamp is None else (lamp,)
        names = list(dict.fromkeys([*settings.buttons, *settings.lamps]))
        for cell, name in zip(body.grid(3 if len(names) < 7 else 5, 2 if len(names) < 7 else 3), names, strict=False):
            page.target(None, name, partial(self._worked.add, name))
            page.panel(cell.inset(3), RAISED if name in pressed else PANEL)
            if name in pressed:
                page.rim(cell.inset(3), TEXT)
            title, pin, picture, lit = cell.inset(10).grid(1, 4)
            page.text(title, doctor.button_word(name), 22, bold=True)
            if name in settings.buttons:
                page.text(pin, _("Pin {pin}", pin=settings.buttons[name]), 16, MUTED)
                page.image(picture, "yes" if name in self._worked else "question", faded=name not in self._worked)
            if name == lamp:
                page.text(lit, _("Its lamp is lit"), 16, AMBER)
