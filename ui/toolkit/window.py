"""The one way in for fingers, buttons and keys. Free of Kivy, so that tests can drive it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from companion.host.commands import TOUCH_SETTLE, YES_NO_SETTLE
from ui.toolkit.cursor import NEXT, Cursor
from ui.toolkit.dimmer import Dimmer
from ui.toolkit.page import Action, Drag, Page, Point, Rect, Target
from ui.toolkit.stack import BaseScreen, ScreenStack
from ui.toolkit.theme import HEIGHT, LEAST_WIDTH, TARGET

LONGEST_HOLD = 60.0  # Seconds. A touch that never ends, as under a spilt drink, must not lock the screen.


class Display(NamedTuple):
    """How the owner wants every page shown."""

    large_text: bool = False
    less_motion: bool = False
    rotation: int = 0  # Of the window, in degrees.


@dataclass
class _Finger:
    target: Target
    start: Point
    point: Point
    began: float
    claimed: bool = False


class Window:
    """Has the top screen draw its page, and passes each input to the target that it was aimed at."""

    def __init__(self, stack: ScreenStack, dimmer: Dimmer, tick: Action, drawn: Callable[[Page], None]) -> None:
        """`tick` is called many times a second, and `drawn` with each new page."""
        self.stack, self.dimmer, self._tick, self._drawn = stack, dimmer, tick, drawn
        self.display: Callable[[], Display] = Display
        self.mark: Callable[[Page], None] = lambda page: None  # Draws what every page must show.
        self._area = Rect(0, 0, LEAST_WIDTH, HEIGHT)
        self._page = Page(self._area)
        self._finger: _Finger | None = None
        self._cursor = Cursor()

    @property
    def screen(self) -> BaseScreen:
        return self.stack.screen

    @property
    def page(self) -> Page:
        """A screen that cannot be drawn is closed."""
        stack = self.stack
        while stack.stale:
            display = self.display()
            self._page = Page(self._area, stack.theme, display.large_text, display.less_motion)
            if stack.guarded(lambda: stack.screen.draw(self._page), quietly=True) or stack.screen is stack.home:
                stack.stale = False
                self._cursor.draw(self._page, (id(stack.screen), stack.asked_at, self._page.question))
                self.mark(self._page)
                self._drawn(self._page)
            else:
                stack.back()
        return self._page

    @property
    def busy(self) -> bool:
        """Whether something waits for the next tick."""
        return self.stack.stale or self.stack.mailbox.waiting or self._finger is not None

    def resize(self, area: Rect) -> None:
        self._area = area
        self.stack.redraw()

    def tick(self) -> None:
        self.stack.guarded(self._tick, quietly=True)
        if self._finger is not None and self.stack.clock() - self._finger.began > LONGEST_HOLD:
            self.finger_up((-TARGET, -TARGET))
        if self._finger is not None:
            self._drag(self._finger, done=False)
        if not self.stack.guarded(self.screen.tick, quietly=True):
            self.stack.back()

    def press(self, name: str, began: float | None = None) -> None:
        """A physical button or its key. A seat's own Yes is plain Yes where the screen has no other use for it."""
        began = self.stack.clock() if began is None else began
        if not self.dimmer.wake(began):
            targets = self.page.targets
            if target := targets.get(name) or targets.get(name.partition(":")[0]):
                self._act(target, began)

    def type(self, text: str) -> None:
        if self.screen.takes_text and not self.dimmer.wake(self.stack.clock()):
            self.stack.guarded(lambda: self.screen.typed(text))
            self.stack.redraw()

    def finger_down(self, point: Point) -> bool:
        """Whether this finger is the one to follow. A second one takes over, unless the first is in mid-gesture."""
        if self.dimmer.wake(self.stack.clock()) or (self._finger and self._finger.claimed):
            return False
        target = self.page.target_at(point)
        if target is not None:
            self._finger = _Finger(target, point, point, self.stack.clock())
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
            self._act(finger.target, finger.began)  # What it was when the finger came down.

    def _drag(self, finger: _Finger, done: bool) -> None:
        def follow() -> None:
            drag = Drag(finger.start, finger.point, self.stack.clock() - finger.began, done)
            finger.claimed |= finger.target.drag is not None and finger.target.drag(drag)

        self.stack.guarded(follow)

    def _act(self, target: Target, began: float) -> None:
        settle = YES_NO_SETTLE if target.key.partition(":")[0] in ("yes", "no") else TOUCH_SETTLE
        if target.action is not None and began - self.stack.asked_at >= settle:
            self.stack.began = began
            if target.key != NEXT:
                self._cursor.hide()
            self.stack.guarded(target.action)
            self.stack.redraw()
