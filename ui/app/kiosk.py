"""Wires the parts together: settings, store, host, buttons, lamps, camera, voice and watchdog. Free of Kivy."""

import time
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple

from companion.core.journal import Journal
from companion.demo_table.table import SimulatedTable, demo_faces
from companion.errors import BadInput
from companion.host.host import Change, Host
from companion.host.watcher import Watcher
from companion.settings import load_settings, save_setting
from companion.store import Store
from companion.tracking.zones import load_thumbnail
from companion.words import _, set_language
from hardware.buttons import Buttons
from hardware.cameras import Camera, find_camera, open_camera
from hardware.errors import Cause, DeviceError
from hardware.feed import Feed
from hardware.lamps import Lamps
from hardware.power import Backlight, is_appliance
from hardware.sound import Speaker
from hardware.watchdog import Watchdog
from ui.parts import doctor
from ui.parts.voice import Voice

RETRY_SAVE = 5.0  # Seconds.


class Trouble(NamedTuple):
    short: str
    long: str


class Kiosk:
    def __init__(
        self,
        data: Path,
        camera: str | None = None,
        *,
        clock: Callable[[], float] = time.monotonic,
        pin_factory: Any = None,
        speaker: Speaker | None = None,
        opener: Callable[[str], Camera] = open_camera,
        seed: int | None = None,  # For the simulated table's shuffles.
    ) -> None:
        self.data, self.clock = data, clock
        set_language(load_settings(data)[0].language)  # First, so that mistakes are told in it.
        self.settings, self.mistakes = load_settings(data)
        self.store = Store(data, forgiving=True)
        self.notices = list(self.mistakes)  # Shown until someone has read them.
        self.host: Host | None = None
        self.dimmed = False
        self.on_press: Callable[[str, float], None] = lambda name, began: None
        self.on_change: Callable[[], None] = lambda: None
        self.speaker = speaker or Speaker()
        self._posted: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._watchdog, self._backlight = Watchdog(clock), Backlight()
        self._active_at = self._retried_at = clock()
        self._troubles: list[Trouble] = []
        self._started = self._paused = False
        self._opener, self._seed = opener, seed
        self._open_pins(pin_factory)
        self._open_camera(camera or self.settings.camera)

    def _open_pins(self, pin_factory: Any) -> None:
        def pressed(name: str, began: float) -> None:
            self.post(lambda: self.on_press(name, began))

        self.buttons: Buttons | DeviceError
        self.lamps: Lamps | None = None
        try:
            self.buttons = Buttons(self.settings.buttons, pressed, pin_factory, self.clock)
        except DeviceError as error:
            self.buttons = error
            if error.cause is not Cause.NO_GPIO or is_appliance():  # On a desktop, the keys are the buttons.
                self.notify(" ".join((*doctor.explain(error), _("Everything can be done by touch."))))
            return
        try:
            self.lamps = Lamps(self.settings.lamps, pin_factory)
        except DeviceError as error:
            self.notify(" ".join(doctor.explain(error)))

    def _open_camera(self, source: str) -> None:
        # An installed kiosk waits for its camera to be plugged in. Elsewhere a newcomer gets the simulated table.
        self.source = (find_camera() or (source if is_appliance() else "demo")) if source == "auto" else source
        self.table = SimulatedTable(self._seed) if self.source == "demo" else None
        self.feed: Feed | None = None
        self.watcher: Watcher | None = None
        if self.source != "none":
            table = self.table
            self.feed = Feed(lambda: table or self._camera(source))
            self.watcher = Watcher(self.feed.newest, self.store, self.post, self.clock, demo_faces=demo_faces)

    def _camera(self, source: str) -> Camera:
        """Looked for at each opening, since a USB camera may come back under another number."""
        found = find_camera() if source == "auto" else source
        if found is None:
            raise DeviceError(Cause.MISSING)
        return self._opener(found)

    def start(self) -> None:
        """Starts the camera's threads. Tests leave them off, and step the watcher themselves."""
        self._started = True
        if self.feed and self.watcher:
            self.feed.start()
            self.watcher.start()
        self._watchdog.ready()

    def close(self) -> None:
        self._watchdog.stopping()
        self._close_camera()
        for part in (self.buttons, self.lamps, self.speaker, self.store):
            if part is not None and not isinstance(part, DeviceError):
                part.close()
        self._backlight.dim(False)

    def _close_camera(self) -> None:
        if self.feed and self.watcher:
            self.feed.stop()
            self.watcher.stop()

    def post(self, job: Callable[[], object]) -> None:
        """From any thread: have `job` run on the screen's."""
        self._posted.put(job)

    def tick(self) -> None:
        self._watchdog.feed()
        for _job in range(self._posted.qsize()):
            self._posted.get()()
        now, host = self.clock(), self.host
        if host is not None and host.position.camera != self.sees:
            host.refresh(self.sees)
        if (self.store.unsaved or (host and host.unsaved)) and now - self._retried_at > RETRY_SAVE:
            self._retried_at = now
            if self.store.catch_up() and host is not None:
                host.save()
        active_at = max(self._active_at, self.watcher.last_motion if self.watcher else 0)
        self._dim(0 < self.settings.dim_minutes * 60 < now - active_at)
        while self.store.notices:
            self.notify(self.store.notices.pop(0))
        if (troubles := self.troubles) != self._troubles:
            self._troubles = troubles
            self.on_change()

    def wake(self) -> bool:
        """Note an input. True if it only woke the screen."""
        was_dimmed, self._active_at = self.dimmed, self.clock()
        self._dim(False)
        return was_dimmed

    def _dim(self, dimmed: bool) -> None:
        if dimmed != self.dimmed:
            self.dimmed = dimmed
            self._backlight.dim(dimmed)
            self.on_change()

    def light(self, usable: Collection[str], only: Collection[str] | None) -> None:
        lit = [name for name in self.settings.lamps if name.partition(":")[0] in usable]
        if self.lamps is not None:
            self.lamps.show(lit if only is None else only)

    def game_to_resume(self) -> Journal | None:
        try:
            return self.store.games.latest()
        except BadInput as error:
            self.notify(str(error))
            return None

    def play(self, journal: Journal | None) -> None:
        """Host this game, or none."""
        self.host = host = None if journal is None else Host(self.store, journal, self.clock)
        if host is not None:
            voice = Voice(self.speaker, host)
            host.listeners += [lambda change: voice.follow(change, self.settings), self._changed]
        if journal is not None and not journal.events:
            self._rewind()
        if journal is None or not journal.events:  # Not on resuming, which would slow down every start.
            self._back_up()
        self._watch()
        if host is not None:
            host.refresh(self.sees)
            if self.feed is not None and load_thumbnail(self.store, host.journal.ruleset.id) is not None:
                self.feed.lock()  # The table has been set up. The camera settles anew, for this evening's light.

    def _rewind(self) -> None:
        """A new game sees a video or a folder from its start, however long the players took to sit down."""
        if self._started and self.feed is not None and self.table is None and Path(self.source).exists():
            self.feed.stop()
            self.feed.start()

    def pause_camera(self, paused: bool) -> None:
        """While a screen uses the camera for itself, the game does not."""
        self._paused = paused
        self._watch()

    def _watch(self) -> None:
        host = None if self._paused or not self._can_watch else self.host
        if self.table is not None:
            self.table.lay_out(host)
        if self.watcher is not None:
            self.watcher.watch(host, layout=self.table.layout if self.table and host else None)

    @property
    def _can_watch(self) -> bool:
        """The simulated table stands in for the camera only beside demo boxes: a real game is played by touch."""
        if self.host is None or self.table is None:
            return self.feed is not None
        boxes = [self.host.position.boxes.get(name) for name in self.host.game.header.boxes]
        return bool(boxes) and all(box and box.demo for box in boxes)

    @property
    def has_camera(self) -> bool:
        return self.feed is not None and self.table is None

    @property
    def sees(self) -> bool:
        return self._can_watch and self.feed is not None and self.feed.trouble is None

    def _changed(self, change: Change) -> None:
        if change in (Change.ENTERED, Change.SEEN) and self.host and self.host.game.winner:
            self._back_up()
        self.on_change()

    def _back_up(self) -> None:
        self.post(self.store.back_up)  # After the screen has shown the change.

    def set(self, key: str, value: Any) -> None:
        """A setting applies at once, even if it cannot be saved."""
        self.settings = replace(self.settings, **{key: value})
        set_language(self.settings.language)
        try:
            save_setting(self.data, key, value)
        except BadInput as error:
            self.notify(str(error))
        if key == "camera":
            self._close_camera()
            self._open_camera(value)
            self._watch()
            if self._started:
                self.start()
        if self.host is not None:
            self.host.refresh(self.sees)

    def notify(self, message: str) -> None:
        if message not in self.notices:
            self.notices.append(message)

    def dismiss(self) -> None:
        """The table has read the notices."""
        self.notices.clear()

    @property
    def troubles(self) -> list[Trouble]:
        """The worst first."""
        found = []
        if unsaved := self.store.unsaved or (self.host and self.host.unsaved):
            advice = _("You can play on, but a restart loses what is not saved.")
            found.append(Trouble(_("Not saved"), f"{unsaved} {advice}"))
        if self.feed is not None and self.feed.trouble is not None:
            what, mend = doctor.explain(DeviceError(self.feed.trouble, self.source))
            without = _("Everything can be done by touch.") + " " + _("To do without it, turn it off in Settings.")
            found.append(Trouble(_("No camera"), f"{what} {mend} {without}"))
        if isinstance(self.buttons, Buttons) and self.buttons.faulty:
            finding = doctor.check_buttons(self.settings, self.buttons)
            found.append(Trouble(_("Stuck button"), f"{finding.detail} {finding.mend}"))
        return found + [Trouble(_("Read this"), notice) for notice in self.notices]
