"""The house rules of Something Wild. They go into the record's header."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from companion.core.box import Box
from companion.core.game import Header
from companion.games.something_wild.rules import events
from companion.games.something_wild.rules.cards import NUMBERS
from companion.games.something_wild.rules.events import HouseRules
from companion.games.something_wild.rules.game import most_powers_to_win
from companion.words import _
from ui.screens.house_rules import HouseRulesEditor
from ui.screens.navigator import Navigator, Screen
from ui.toolkit.buttons import BAR, bar, button, header, labelled
from ui.toolkit.page import Page, Rect

MOST_TO_WIN = 6  # As many as a player's row has room for.


class HouseRulesScreen(Screen):
    """A row of choices for each house rule."""

    def __init__(self, nav: Navigator, fields: dict[str, Any], trial: Callable[[], Header]) -> None:
        super().__init__(nav)
        self._fields, self._trial = fields, trial

    @property
    def _rules(self) -> HouseRules:
        rules: HouseRules = self._fields.get("rules", HouseRules())
        return rules

    def draw(self, page: Page) -> None:
        bottom, body = header(page, _("House rules"), self.nav.back, "rules")[1].cut_bottom(BAR, 4)
        rules, trial = self._rules, self._trial()
        powers, several, to_win, icons = body.grid(1, 4)
        self._row(page, powers, _("Powers"), "power", "powers", {True: _("On"), False: _("Off")}, rules.powers)
        options: dict[Any, str] = {False: _("One"), True: _("Several")}
        self._row(page, several, _("Powers a turn"), "power", "several_powers", options, rules.several_powers)
        most = min(most_powers_to_win(max(len(trial.players), 2), len(trial.boxes)), MOST_TO_WIN)
        options = {count: str(count) for count in range(1, most + 1)}
        self._row(page, to_win, _("Powers to win"), "trophy", "powers_to_win", options, min(rules.powers_to_win, most))
        name, cells = icons.cut_left(250)
        labelled(page, name.inset(8, 16), _("Numbers with a figure icon"), "figure:0")
        numbers = self._figure_numbers()
        for cell, number in zip(cells.grid(len(NUMBERS)), NUMBERS, strict=True):
            button(page, cell, f"icon:{number}", str(number), None, partial(self._icon, number), lit=number in numbers)
        bar(page, bottom, yes=(_("Done"), "yes", self.nav.back))

    def _row(
        self, page: Page, rect: Rect, label: str, picture: str, key: str, options: dict[Any, str], now: Any
    ) -> None:
        name, cells = rect.cut_left(250)
        labelled(page, name.inset(8, 16), label, picture)
        for cell, (value, word) in zip(cells.grid(len(options)), options.items(), strict=True):
            button(page, cell, f"{key}:{value}", word, None, partial(self._set, key, value), lit=value == now)

    def _set(self, key: str, value: object) -> None:
        self._fields["rules"] = replace(self._rules, **{key: value})

    def _figure_numbers(self) -> tuple[int, ...]:
        trial = self._trial()
        assert isinstance(trial, events.Header)
        return trial.figure_numbers

    def _icon(self, number: int) -> None:
        self._fields["figure_numbers"] = tuple(sorted(set(self._figure_numbers()) ^ {number}))


class WildHouseRules(HouseRulesEditor):
    """Whether powers are used, how many win, and which numbers have a figure icon."""

    def __init__(self, last: Header | None, boxes: Sequence[Box]) -> None:
        self.fields = {}
        if not isinstance(last, events.Header):
            return
        if last.rules:
            self.fields["rules"] = last.rules
        know_their_icons = any(box.contents.get("figure_numbers") for box in boxes)
        if last.figure_numbers and tuple(box.name for box in boxes) == last.boxes and not know_their_icons:
            self.fields["figure_numbers"] = last.figure_numbers

    def boxes_changed(self) -> None:
        self.fields.pop("figure_numbers", None)

    def screen(self, nav: Navigator, trial: Callable[[], Header]) -> Screen:
        return HouseRulesScreen(nav, self.fields, trial)
