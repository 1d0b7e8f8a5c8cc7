"""Wires the parts together. Free of Kivy."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from companion.core.journal import Journal
from companion.host.host import Host
from companion.store import Store
from hardware.cameras import Camera, open_camera
from hardware.power import Backlight
from hardware.sound import Speaker
from hardware.watchdog import Watchdog
from ui.games.catalog import GAME_UIS, all_pictures
from ui.parts.backup_schedule import BackupSchedule
from ui.parts.camera import TableCamera
from ui.parts.client import GameClient
from ui.parts.controls import Controls
from ui.parts.demo_table import DemoTable
from ui.parts.notices import Notices
from ui.parts.preferences import Preferences
from ui.parts.voice import Voice
from ui.phones.hub import PhoneGame
from ui.phones.phones import Address, Phones
from ui.toolkit.dimmer import Dimmer
from ui.toolkit.mailbox import Mailbox
from ui.toolkit.theme import PLAIN


class Kiosk:
    """Makes the parts, joins them to each other and to the game, and starts, ticks and closes them."""

    def __init__(
        self,
        data: Path,
        camera: str | None = None,
        *,
        clock: Callable[[], float] = time.monotonic,
        pin_factory: Any = None,
        speaker: Speaker | None = None,
        opener: Callable[[str], Camera] = open_camera,
        seed: int | None = None,  # For the demo table's shuffles.
        phones: Address | None = None,
    ) -> None:
        self.data, self.clock = data, clock
        self.on_press: Callable[[str, float], None] = lambda name, began: None
        self.on_change: Callable[[], None] = lambda: None
        self.host: Host | None = None
        self.mailbox, self.notices = Mailbox(), Notices()
        self.preferences = Preferences(data, self.notices)
        settings = self.preferences.settings
        self.store = Store(data, forgiving=True)
        self.saving = BackupSchedule(self.store, self.notices, self.mailbox, clock)
        self.voice = Voice(speaker or Speaker(), self.preferences)
        self._watchdog, self._backlight = Watchdog(clock), Backlight()
        self.dimmer = Dimmer(clock, self._dim)
        self.controls = Controls(settings, self._pressed, self.notices, clock, pin_factory)
        demo_table = partial(DemoTable, {game: ui.demo for game, ui in GAME_UIS.items()}, seed)
        self.camera = TableCamera(camera or settings.camera, self.store, self.mailbox, clock, opener, demo_table)
        games = {game: PhoneGame(ui.phone, ui.screen.theme or PLAIN) for game, ui in GAME_UIS.items()}
        self.phones = Phones(
            self.store, self.preferences, self.camera.photos, games, all_pictures(), self.mailbox, clock, phones
        )
        self.phones.listeners.append(lambda: self.on_change())
        self.notices.sources += [self.saving.trouble, self.camera.trouble, self.controls.trouble]
        self.notices.reminders.append(self.camera.reminder)
        self.preferences.listeners.append(self._setting_changed)

    def start(self) -> None:
        self.phones.start()
        self.camera.start()
        self._watchdog.ready()

    def tick(self) -> None:
        self._watchdog.feed()
        self.controls.tick()
        self.mailbox.run()
        self.camera.tick()
        self.phones.tick()
        self.saving.tick()
        self.dimmer.tick(self.preferences.settings.dim_minutes, max(self.camera.last_motion, self.phones.used_at))
        if self.notices.changed():
            self.on_change()

    def close(self) -> None:
        self._watchdog.stopping()
        for part in (self.phones, self.camera, self.controls, self.voice, self.store):
            part.close()
        self._backlight.dim(False)

    def play(self, journal: Journal) -> GameClient:
        if journal.id is None and not (journal.events or journal.notes):
            self.phones.admission.seat_for(journal)
        host = Host(self.store, journal, self.clock)
        host.work_in_background(self.mailbox.post)
        client = GameClient(host)
        self.voice.follow(host, client.viewer)
        host.listeners.append(lambda _change: self.on_change())
        self._follow(host)
        client.has_phone = host.has_phone = self.phones.has_phone
        self.phones.follow((host, client.viewer))
        return client

    def leave_game(self) -> None:
        self._follow(None)
        self.phones.follow(None)

    def _follow(self, host: Host | None) -> None:
        self.host = host
        self.saving.follow(host)
        self.camera.follow(host)

    def _pressed(self, name: str, began: float) -> None:
        self.mailbox.post(lambda: self.on_press(name, began))

    def _dim(self, dimmed: bool) -> None:
        self._backlight.dim(dimmed)
        self.on_change()

    def _setting_changed(self, key: str) -> None:
        if key == "camera":
            self.camera.switch(self.preferences.settings.camera)
        elif self.host is not None:
            self.host.refresh()
