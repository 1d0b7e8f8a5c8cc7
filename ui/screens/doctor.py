"""The doctor's checks on the screen, with a live test of each button and lamp."""

from functools import partial

from companion.words import _
from hardware.buttons import Buttons
from ui.parts import doctor
from ui.screens.dialogs import Message
from ui.toolkit.buttons import button, header
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Page
from ui.toolkit.theme import AMBER, MUTED, PANEL, RAISED, TEXT
from ui.toolkit.window import Screen, Window

CHECK_EVERY = 3.0  # Seconds.


class DoctorScreen(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._pager = Pager()
        self._check()

    def _check(self) -> None:
        kiosk, self._checked_at = self.kiosk, self.kiosk.clock()
        self._findings = [
            doctor.check_buttons(kiosk.settings, kiosk.buttons),
            doctor.check_camera(kiosk.source, kiosk.feed),
            doctor.check_disk(kiosk.data),
            doctor.check_sound(kiosk.settings),
            doctor.check_settings(kiosk.data, kiosk.mistakes),
            doctor.check_screen(),
            doctor.check_touch(),
        ]

    def tick(self) -> None:
        if self.kiosk.clock() - self._checked_at > CHECK_EVERY:
            self._check()
            self.window.redraw()

    def draw(self, page: Page) -> None:
        window = self.window
        room, body = header(page, _("Check-up"), window.back, "doctor")
        test = (lambda: window.open(ButtonTest(window))) if isinstance(self.kiosk.buttons, Buttons) else None
        button(page, room, "button-test", _("Try the buttons and lamps"), "hand", test)
        tiles = []
        for found in self._findings:
            part, picture = _(doctor.PART_WORDS[found.part]), "yes" if found.ok else "warning"
            mend = None if found.ok else partial(window.open, Message(window, found.detail, more=found.mend))
            tiles.append(Tile(found.part, f"{part}: {found.detail}", picture, mend))
        self._pager.rows(page, body, tiles, 58)
        page.target(None, "no", window.back)


class ButtonTest(Screen):
    """The real buttons do nothing here but show that they work. Each lamp is lit in its turn."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._worked: set[str] = set()
        self._state: tuple[frozenset[str], str | None] = (frozenset(), None)

    def tick(self) -> None:
        kiosk, lamps = self.kiosk, list(self.kiosk.settings.lamps)
        pressed = kiosk.buttons.pressed if isinstance(kiosk.buttons, Buttons) else frozenset()
        state = pressed, lamps[int(kiosk.clock()) % len(lamps)] if lamps else None
        if state != self._state:
            self._state = state
            self.window.redraw()

    def draw(self, page: Page) -> None:
        settings, (pressed, lamp) = self.kiosk.settings, self._state
        body = header(page, _("Press each button"), self.window.back, "hand")[1]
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
