"""The house rule of the magician game. It goes into the record's header."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from companion.core.box import Box
from companion.core.game import Header
from companion.games.magicians.rules import events
from companion.words import N_, _
from ui.screens.house_rules import HouseRulesEditor
from ui.screens.navigator import Navigator, Screen
from ui.toolkit.buttons import BAR, bar, button, header
from ui.toolkit.page import Page
from ui.toolkit.theme import MUTED

WAYS = {
    True: (N_("The whole game"), "die:5", N_("The kiosk follows the die, the stones, the tokens and the turns.")),
    False: (N_("Just the trays"), "marker", N_("Tell the kiosk only the answers, takes, swaps and guesses.")),
}


class HouseRulesScreen(Screen):
    """The whole game, or just the trays."""

    def __init__(self, nav: Navigator, fields: dict[str, Any]) -> None:
        super().__init__(nav)
        self._fields = fields

    def draw(self, page: Page) -> None:
        bottom, body = header(page, _("House rules"), self.nav.back, "rules")[1].cut_bottom(BAR, 4)
        now = "rules" not in self._fields
        for cell, (turns, (name, picture, text)) in zip(body.inset(20).grid(2), WAYS.items(), strict=True):
            below, tile = cell.inset(8).cut_bottom(90, 6)
            button(page, tile, f"turns:{turns}", _(name), picture, partial(self._set, turns), lit=turns == now, size=26)
            page.text(below, _(text), 20, MUTED)
        bar(page, bottom, yes=(_("Done"), "yes", self.nav.back))

    def _set(self, turns: bool) -> None:
        if turns:
            self._fields.pop("rules", None)
        else:
            self._fields["rules"] = events.HouseRules(turns=False)


class MagicianHouseRules(HouseRulesEditor):
    """Whether the kiosk follows the turns."""

    def __init__(self, last: Header | None, boxes: Sequence[Box]) -> None:
        self.fields = {"rules": last.rules} if isinstance(last, events.Header) and not last.has_turns else {}

    def boxes_changed(self) -> None:
        """The rule is no fact of a box."""

    def screen(self, nav: Navigator, trial: Callable[[], Header]) -> Screen:
        return HouseRulesScreen(nav, self.fields)
