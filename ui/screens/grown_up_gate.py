"""The grown-up gate: a sum that keeps small children from the settings, and from deleting. It is no lock."""

from collections.abc import Callable
from functools import partial
from random import Random

from companion.words import _
from ui.screens.dialogs import Confirm, closing_first
from ui.screens.navigator import Navigator, Screen
from ui.toolkit.buttons import button, header
from ui.toolkit.page import Action, Page
from ui.toolkit.theme import AMBER, MUTED

OPEN_FOR = 60.0  # Seconds after a right answer, so that tidying up takes one sum.
_FACTORS = range(6, 10)  # Every product has two digits.


class GrownUpGate:
    """Asks before an action, while `is_on` says so."""

    def __init__(self, nav: Navigator, is_on: Callable[[], bool], clock: Callable[[], float]) -> None:
        self._nav, self._is_on, self._clock = nav, is_on, clock
        self._open_until = float("-inf")

    def guard(self, action: Action) -> None:
        def passed() -> None:
            self._open_until = self._clock() + OPEN_FOR
            action()

        if self._is_on() and self._clock() >= self._open_until:
            self._nav.open(Sum(self._nav, passed, Random()))
        else:
            action()


class Sum(Screen):
    """A multiplication and a keypad. A wrong answer gives another sum, so trying all numbers leads nowhere."""

    def __init__(self, nav: Navigator, action: Action, chance: Random) -> None:
        super().__init__(nav)
        self._action, self._chance = action, chance
        self._factors, self._typed, self._missed = (chance.choice(_FACTORS), chance.choice(_FACTORS)), "", False

    def draw(self, page: Page) -> None:
        body = header(page, _("Ask a grown-up"), self.nav.back, "lock")[1]
        keys, words = body.inset(40, 10).cut_bottom(220)
        line, hint = words.cut_top(words.h * 0.62)
        page.text(line, f"{self._factors[0]} × {self._factors[1]} = {self._typed or '?'}", 56, bold=True)
        if self._missed:
            page.text(hint, _("That was not right. Here is another."), 20, AMBER)
        else:
            page.text(hint, _("Type the answer to go on."), 20, MUTED)
        for cell, digit in zip(keys.grid(5, 2), "1234567890", strict=True):
            button(page, cell, f"digit:{digit}", digit, None, partial(self._touch, digit), size=36)
        page.target(None, "no", self.nav.back)

    def _touch(self, digit: str) -> None:
        self._typed += digit
        product = self._factors[0] * self._factors[1]
        if self._typed == str(product):
            closing_first(self.nav, self._action)
        elif len(self._typed) == 2:
            others = [(one, other) for one in _FACTORS for other in _FACTORS if one * other != product]
            self._factors, self._typed, self._missed = self._chance.choice(others), "", True


class ConfirmDeleting(Confirm):
    """Asks before something is deleted. Yes leads through the gate."""

    def __init__(self, nav: Navigator, text: str, delete: Action, picture: object = "trash", more: str = "") -> None:
        super().__init__(nav, text, partial(nav.for_grown_ups, delete), picture, more)
