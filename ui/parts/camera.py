"""The camera's life cycle."""

from collections.abc import Callable
from pathlib import Path

from calibration.demo_cards import demo_faces
from companion.host.host import Host
from companion.host.watcher import Watcher
from companion.store import Store
from companion.tracking.recorder import Recorder
from companion.tracking.streams import Frame
from companion.words import _
from hardware.cameras import Camera, find_camera
from hardware.errors import Cause, DeviceError
from hardware.feed import Feed
from hardware.power import is_appliance
from ui.parts import doctor
from ui.parts.demo_table import DemoTable
from ui.parts.notices import Trouble
from ui.parts.phone_photos import PhonePhotos
from ui.toolkit.mailbox import Mailbox


class TableCamera:
    """Opens a camera or the demo table, has it follow the game, and changes it for another at any time."""

    def __init__(
        self,
        source: str,
        store: Store,
        mailbox: Mailbox,
        clock: Callable[[], float],
        opener: Callable[[str], Camera],
        demo_table: Callable[[], DemoTable],
    ) -> None:
        self._store, self._mailbox, self._clock = store, mailbox, clock
        self.layouts = store.layouts
        self._opener, self._demo_table = opener, demo_table
        self._host: Host | None = None
        self._started = self._paused = False
        self._previewed_at = 0.0
        self.photos = PhonePhotos()
        self.recorder = Recorder()
        self._open(source)

    def start(self) -> None:
        """Starts the threads. Tests leave them off, and step the reading loop themselves."""
        self._started = True
        if self.feed and self.watcher:
            self.feed.start()
            self.watcher.loop.start()

    def close(self) -> None:
        if self.feed and self.watcher:
            self.feed.stop()
            self.watcher.close()
        if self.table is not None:
            self.table.lay_out(None)

    def switch(self, source: str) -> None:
        self.close()
        self._open(source)
        self._begin()
        if self._started:
            self.start()

    def follow(self, host: Host | None) -> None:
        """This game, or none."""
        was_demo, self._host = self._on_demo_boxes, host
        if self._wanted == "auto" and self._on_demo_boxes != was_demo:
            self.switch("auto")
        if host is not None and not host.journal.events:
            self._rewind()
        self._begin()

    def pause(self, paused: bool) -> None:
        """While a screen uses the camera for itself, the game does not."""
        self._paused = paused
        self._watch()

    def tick(self) -> None:
        if self.table is not None and self.table.outgrown:
            self._watch()
        if self._host is not None and self._host.position.camera != self.sees:
            self._host.refresh(self.sees)

    def note_motion(self) -> None:
        """A screen has seen something move in the picture."""
        self._previewed_at = self._clock()

    @property
    def last_motion(self) -> float:
        return max(self._previewed_at, self.watcher.loop.last_motion if self.watcher else 0)

    @property
    def frame(self) -> Frame | None:
        return self.feed.latest if self.feed else None

    @property
    def is_real(self) -> bool:
        """Whether there is a camera that can see the owner's table, working or not."""
        return self.feed is not None and self.table is None

    @property
    def sees(self) -> bool:
        return self._can_watch and self.trouble() is None

    @property
    def lost(self) -> bool:
        """Whether it has been moved, and has not found the table again."""
        return self.watcher is not None and self.watcher.loop.lost

    @property
    def why_unusable(self) -> str:
        """Empty if there is a real camera that works, or a phone that sends photos to teaching."""
        if self.photos.in_use:
            return ""
        if self.table is not None:
            return _("The demo table stands in for the camera, and cannot see your cards.")
        if self.feed is None:
            return _("The camera is switched off. It can be switched on in Settings.")
        return "" if self.feed.trouble is None else self.why_no_frame

    @property
    def why_no_frame(self) -> str:
        if self.feed is not None and self.feed.trouble is Cause.FROZEN:
            return doctor.explain(Cause.FROZEN)[0]
        return _("Waiting for the camera. Is it plugged in?")

    def trouble(self) -> Trouble | None:
        if self.feed is not None and self.feed.trouble is not None:
            short = _("Camera frozen") if self.feed.trouble is Cause.FROZEN else _("No camera")
            told = " ".join(doctor.explain(DeviceError(self.feed.trouble, self.source)))
        elif self.watcher is not None and self.watcher.loop.failing:
            short = _("Cannot see")
            told = _("The camera’s pictures cannot be read. If it lasts, start the kiosk again.")
        else:
            return None
        without = _("Everything can be done by touch.") + " " + _("To do without it, turn it off in Settings.")
        return Trouble(short, f"{told} {without}")

    def reminder(self) -> Trouble | None:
        told = _("The table is being filmed. To stop that, or to keep the film, touch Recording in Settings.")
        return Trouble(_("Recording"), told) if self.recorder.on else None

    def _open(self, source: str) -> None:
        # An installed kiosk waits for its camera to be plugged in. Elsewhere a newcomer gets the demo table.
        self._wanted = self.source = source
        if source == "auto":  # No real camera has anything to see in a demo.
            self.source = "demo" if self._on_demo_boxes else find_camera() or (source if is_appliance() else "demo")
        self.table = table = self._demo_table() if self.source == "demo" else None
        self.feed: Feed | None = None
        self.watcher: Watcher | None = None
        if self.source != "none":
            self.feed = Feed(lambda: table or self._device(source))
            self.watcher = Watcher(
                self.feed.newest,
                self._store,
                self._mailbox.post,
                self._clock,
                demo_faces=demo_faces,
                recorder=self.recorder,
            )

    def _device(self, source: str) -> Camera:
        """Looked for at each opening, since a USB camera may come back under another number."""
        found = find_camera() if source == "auto" else source
        if found is None:
            raise DeviceError(Cause.MISSING)
        return self._opener(found)

    def _begin(self) -> None:
        """All that a new game and a new camera both need."""
        self._watch()
        if self._host is not None:
            self._host.refresh(self.sees)
            if self.feed is not None and self.layouts.thumbnail(self._host.ruleset.id) is not None:
                self.feed.lock()  # The table has been set up. The camera settles anew, for this evening's light.

    def _rewind(self) -> None:
        """A new game sees a video or a folder from its start, however long the players took to sit down."""
        if self._started and self.feed is not None and self.table is None and Path(self.source).exists():
            self.feed.stop()
            self.feed.start()

    def _watch(self) -> None:
        host = None if self._paused or not self._can_watch else self._host
        if self.table is not None:
            self.table.lay_out(host)
        if self.watcher is not None:
            self.watcher.watch(host, layout=self.table.layout if self.table and host else None)

    @property
    def _can_watch(self) -> bool:
        """The demo table stands in for the camera only beside demo boxes: a real game is played by touch."""
        if self._host is None or self.table is None:
            return self.feed is not None
        return self._on_demo_boxes

    @property
    def _on_demo_boxes(self) -> bool:
        host = self._host
        boxes = [host.position.boxes.get(name) for name in host.game.header.boxes] if host else []
        return bool(boxes) and all(box and box.demo for box in boxes)
