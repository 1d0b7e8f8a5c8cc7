"""The Kivy application: one widget that shows the window's page and passes on fingers and keys.

Importing this opens Kivy's window, so `ui.app.launch.prepare_kivy` comes first.
"""

from typing import Any

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window as KivyWindow
from kivy.uix.widget import Widget

from ui.toolkit.cursor import NEXT
from ui.toolkit.page import Point
from ui.toolkit.painter import Painter
from ui.toolkit.pictures import Pictures
from ui.toolkit.theme import INK
from ui.toolkit.window import Window

KEYS = {ord("y"): "yes", ord("n"): "no", ord("u"): "undo", ord(" "): NEXT}
_EDITS = {8: "\b", 13: "\n"}
STILL = 30  # Frames without a new page, after which only timers are left to look after.
STILL_TICK = 5  # They are looked after every so many frames: six times a second.


def has_window() -> bool:
    return KivyWindow is not None


class Stage(Widget):
    """The one Kivy widget, which fills the window."""

    def __init__(self, window: Window, pictures: Pictures) -> None:
        super().__init__()
        self.window = window
        self.painter = Painter(self.canvas, pictures)
        self._painted: tuple[object, object] = (None, None)  # The page, and the screen that drew it.
        self._still = 0  # Frames since it was painted.
        self._finger: Any = None
        self._keys_down: set[int] = set()
        KivyWindow.clearcolor = (*(value / 255 for value in INK), 1)

    def frame(self, _seconds: float = 0) -> None:
        self._still += 1
        if self._still > STILL and self._still % STILL_TICK and not (self.window.busy or self.painter.playing):
            return
        if KivyWindow.rotation != (rotation := self.window.display().rotation):
            KivyWindow.rotation = rotation
        size = (max(int(self.width), 80), max(int(self.height), 48))
        resized, self.painter.size = size != self.painter.size, size
        if resized:
            self.window.resize(self.painter.area)
        self.window.tick()
        page, screen = self.window.page, self.window.screen
        if page is not self._painted[0]:
            animate, self._painted = screen is self._painted[1] and not resized, (page, screen)
            self._still = 0
            self.window.stack.guarded(
                lambda: self.painter.paint(page, animate, self.window.dimmer.dimmed), quietly=True
            )
        self.window.stack.guarded(lambda: self.painter.advance(self.window.stack.clock()), quietly=True)

    def on_touch_down(self, touch: Any) -> bool:
        if not touch.is_mouse_scrolling and self.window.finger_down(self._point(touch)):
            self._finger = touch
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch is self._finger:
            self.window.finger_moved(self._point(touch))
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch is self._finger:
            self._finger = None
            self.window.finger_up(self._point(touch))
        return True

    def key_down(self, _window: Any, key: int, *_more: Any) -> bool:
        if key in _EDITS:
            self.window.type(_EDITS[key])
        elif key in KEYS and key not in self._keys_down and not self.window.screen.takes_text:
            if KEYS[key] != NEXT:  # A key that is held repeats, and must not answer the next prompt.
                self._keys_down.add(key)
            self.window.press(KEYS[key])
        return False

    def key_up(self, _window: Any, key: int, *_more: Any) -> None:
        self._keys_down.discard(key)

    def text_typed(self, _window: Any, text: str) -> None:
        self.window.type(text)

    def _point(self, touch: Any) -> Point:
        return touch.x / self.painter.scale, (self.height - touch.y) / self.painter.scale


class KioskApp(App):
    """Kivy's application object."""

    title = "Table Companion"

    def __init__(self, window: Window, pictures: Pictures) -> None:
        super().__init__()
        self._window, self._pictures = window, pictures

    def build(self) -> Stage:
        stage = Stage(self._window, self._pictures)
        KivyWindow.bind(on_key_down=stage.key_down, on_key_up=stage.key_up, on_textinput=stage.text_typed)
        Clock.schedule_interval(stage.frame, 0)
        # KMSDRM drops the first frame, and a still screen draws no second one by itself.
        KivyWindow.bind(on_flip=self._draw_again)
        return stage

    def _draw_again(self, _window: Any) -> None:
        KivyWindow.unbind(on_flip=self._draw_again)
        for seconds in (0.1, 1):
            Clock.schedule_once(lambda _seconds: KivyWindow.canvas.ask_update(), seconds)

    def open_settings(self, *_args: Any) -> None:
        """F1 would open Kivy's own settings."""
