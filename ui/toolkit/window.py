"""The stack of screens, and the one way in for fingers, buttons and keys. Free of Kivy, so that tests can drive it."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.errors import BadInput
from companion.host.host import TOUCH_SETTLE, YES_NO_SETTLE
from companion.words import _
from ui.app.kiosk import Kiosk
from ui.toolkit.page import Action, Drag, Page, Point, Rect, Target
from ui.toolkit.theme import HEIGHT, LEAST_WIDTH, TARGET

if TYPE_CHECKING:
    from ui.screens.home import Home

log = logging.getLogger(__name__)

LONGEST_HOLD = 60.0  # Seconds. A touch that never ends, as under a spilt drink, must not lock the screen.


class Screen:
    takes_text = False  # Whether a real keyboard types on it, so that y, n and u are letters.

    def __init__(self, window: "Window") -> None:
        self.window = window
        self.kiosk = window.kiosk

    def draw(self, page: Page) -> None:
        """Called anew after every input and every change in the kiosk."""
        raise NotImplementedError

    def tick(self) -> None:
        """Called many times a second on the top screen. One that shows something live calls `window.redraw`."""

    def typed(self, text: str) -> None:
        """From a real keyboard, with "\\b" for backspace and "\\n" for enter."""

    def closed(self) -> None:
        """Called when it leaves the stack."""


@dataclass
class _Finger:
    target: Target
    start: Point
    point: Point
    began: float
    claimed: bool = False


class Window:
    def __init__(self, kiosk: Kiosk, home: Callable[["Window"], "Home"]) -> None:
        self.kiosk = kiosk
        self.began = 0.0  # When the input that is being handled began.
        self.strict = False  # Tests let a screen's error through.
        self._area = Rect(0, 0, LEAST_WIDTH, HEIGHT)
        self._page: Page | None = None
        self._finger: _Finger | None = None
        self._asked_at = kiosk.clock()
        self.home = home(self)
        self._screens: list[Screen] = [self.home]
        kiosk.on_press, kiosk.on_change = self.press, self.redraw

    @property
    def screen(self) -> Screen:
        return self._screens[-1]

    @property
    def page(self) -> Page:
        while self._page is None:
            page = Page(self._area)
            if self._drawn(page) or len(self._screens) == 1:
                self._page = page
                self.kiosk.light(page.targets, page.lamps)
            else:
                self.back()
        return self._page

    def _drawn(self, page: Page) -> bool:
        return self.guarded(lambda: self.screen.draw(page), quietly=True)

    def open(self, screen: Screen) -> None:
        self._screens.append(screen)
        self.asked_anew()

    def back(self) -> None:
        if len(self._screens) > 1:
            self._screens.pop().closed()
            self.asked_anew()

    def back_to(self, screen: Screen) -> None:
        while self.screen is not screen and len(self._screens) > 1:
            self.back()

    def replace(self, screen: Screen) -> None:
        self.back()
        self.open(screen)

    def asked_anew(self) -> None:
        """The screen asks something else now, so for a moment it takes no answer."""
        self._asked_at = self.kiosk.clock()
        self.redraw()

    def redraw(self) -> None:
        self._page = None

    def resize(self, area: Rect) -> None:
        self._area = area
        self.redraw()

    def tick(self) -> None:
        self.guarded(self.kiosk.tick, quietly=True)
        if self._finger is not None and self.kiosk.clock() - self._finger.began > LONGEST_HOLD:
            self.finger_up((-TARGET, -TARGET))
        if self._finger is not None:
            self._drag(self._finger, done=False)
        if not self.guarded(self.screen.tick, quietly=True):
            self.back()

    def press(self, name: str, began: float | None = None) -> None:
        """A physical button or its key. A seat's own Yes is plain Yes where the screen has no other use for it."""
        if not self.kiosk.wake():
            targets = self.page.targets
            if target := targets.get(name) or targets.get(name.partition(":")[0]):
                self._act(target, self.kiosk.clock() if began is None else began)

    def type(self, text: str) -> None:
        if self.screen.takes_text and not self.kiosk.wake():
            self.guarded(lambda: self.screen.typed(text))
            self.redraw()

    def finger_down(self, point: Point) -> bool:
        """Whether this finger is the one to follow. A second one takes over, unless the first is in mid-gesture."""
        if self.kiosk.wake() or (self._finger and self._finger.claimed):
            return False
        target = self.page.target_at(point)
        if target is not None:
            self._finger = _Finger(target, point, point, self.kiosk.clock())
        return target is not None

    def finger_moved(self, point: Point) -> None:
        if self._finger is not None:
            self._finger.point = point

    def finger_up(self, point: Point) -> None:
        finger, self._finger = self._finger, None
        if finger is None:
            return
        finger.point = point
        self._drag(finger, done=True)
        target = self.page.targets.get(finger.target.key)
        # A child's finger rolls a little before it lifts.
        if not finger.claimed and target and target.rect and target.rect.inset(-TARGET / 4).holds(point):
            self._act(target, finger.began)

    def _drag(self, finger: _Finger, done: bool) -> None:
        def follow() -> None:
            drag = Drag(finger.start, finger.point, self.kiosk.clock() - finger.began, done)
            finger.claimed |= finger.target.drag is not None and finger.target.drag(drag)

        self.guarded(follow)

    def _act(self, target: Target, began: float) -> None:
        settle = YES_NO_SETTLE if target.key.partition(":")[0] in ("yes", "no") else TOUCH_SETTLE
        if target.action is not None and began - self._asked_at >= settle:
            self.began = began
            self.guarded(target.action)
            self.redraw()

    def guarded(self, action: Action, quietly: bool = False) -> bool:
        """Whatever a screen's code raises, the kiosk says so and goes on. False if it raised.

        What runs again and again by itself fails `quietly`, as a notice, or its messages would pile up.
        """
        try:
            action()
        except BadInput as error:
            self.kiosk.notify(str(error)) if quietly else self.home.tell(str(error))
        except Exception:
            if self.strict:
                raise
            log.exception("A screen failed")
            self.kiosk.notify(_("Something went wrong on that screen. No game is lost."))
        else:
            return True
        return False
