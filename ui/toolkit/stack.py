"""The stack of open screens."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable

from companion.errors import BadInput
from companion.words import _
from ui.toolkit.mailbox import Mailbox
from ui.toolkit.page import Action, Page
from ui.toolkit.theme import PLAIN, GameTheme

log = logging.getLogger(__name__)


class BaseScreen:
    """Something that draws the whole page while it is on top of the stack."""

    takes_text = False  # Whether a real keyboard types on it, so that y, n and u are letters.
    theme: GameTheme | None = PLAIN  # None for the theme of the screen beneath.

    def draw(self, page: Page) -> None:
        """Called anew after every input and every change in the kiosk."""
        raise NotImplementedError

    def tick(self) -> None:
        """Called many times a second on the top screen. One that shows something live calls `redraw`."""

    def typed(self, text: str) -> None:
        """From a real keyboard, with "\\b" for backspace and "\\n" for enter."""

    def closed(self) -> None:
        """Called when it leaves the stack."""


class ScreenStack(ABC):
    """Opens and closes screens, and sees to it that none of them can bring the kiosk down."""

    def __init__(self, clock: Callable[[], float], mailbox: Mailbox) -> None:
        self.clock, self.mailbox, self.post = clock, mailbox, mailbox.post
        self.began = 0.0  # When the input that is being handled began.
        self.asked_at = clock()  # When the top screen last asked something new.
        self.stale = True  # The page has to be drawn again.
        self.strict = False  # Tests let a screen's error through.
        self._screens: list[BaseScreen] = []

    @abstractmethod
    def tell(self, message: str) -> None:
        """On a screen of its own."""

    @abstractmethod
    def notify(self, message: str) -> None:
        """Without standing in anyone's way."""

    @property
    def home(self) -> BaseScreen:
        return self._screens[0]

    def go_home(self) -> None:
        self.back_to(self.home)

    @property
    def screen(self) -> BaseScreen:
        return self._screens[-1]

    @property
    def theme(self) -> GameTheme:
        return next((screen.theme for screen in reversed(self._screens) if screen.theme is not None), PLAIN)

    def has_open(self, *kinds: type[BaseScreen]) -> bool:
        """On top or beneath."""
        return any(isinstance(screen, kinds) for screen in self._screens)

    def open(self, screen: BaseScreen) -> None:
        self._screens.append(screen)
        self.asked_anew()

    def back(self) -> None:
        if len(self._screens) > 1:
            self._screens.pop().closed()
            self.asked_anew()

    def back_to(self, screen: BaseScreen) -> None:
        while self.screen is not screen and len(self._screens) > 1:
            self.back()

    def replace(self, screen: BaseScreen) -> None:
        self.back()
        self.open(screen)

    def asked_anew(self) -> None:
        """The screen asks something else now, so for a moment it takes no answer."""
        self.asked_at = self.clock()
        self.redraw()

    def redraw(self) -> None:
        self.stale = True

    def guarded(self, action: Action, quietly: bool = False) -> bool:
        """Whatever a screen's code raises, the kiosk says so and goes on. False if it raised.

        What runs again and again by itself fails `quietly`, as a notice, or its messages would pile up.
        """
        try:
            action()
        except BadInput as error:
            self.notify(str(error)) if quietly else self.tell(str(error))
        except Exception:
            if self.strict:
                raise
            log.exception("A screen failed")
            self.notify(_("Something went wrong on that screen. No game is lost."))
        else:
            return True
        return False
