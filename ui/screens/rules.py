"""The rules, a page at a time, and the checklist before a game."""

from functools import partial

from msgspec.structs import replace

from companion.core.journal import Journal
from companion.words import _
from ui.parts.client import GameClient
from ui.parts.voice import Voice
from ui.screens.navigator import Navigator, Screen
from ui.toolkit.buttons import BAR, bar, button, header
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Page
from ui.toolkit.theme import MUTED


class RulesScreen(Screen):
    """The game's guide. It closes by itself when the game goes on."""

    def __init__(self, nav: Navigator, client: GameClient, rule: str, voice: Voice) -> None:
        super().__init__(nav)
        self._client, self._voice, self._prompt = client, voice, client.view.prompt.id
        self._ruleset, self._keys = client.ruleset, list(client.ruleset.guide.rules)
        self._at = self._keys.index(rule)
        self._say()

    def tick(self) -> None:
        if self._client.view.prompt.id != self._prompt:
            self.nav.back()

    def draw(self, page: Page) -> None:
        rule = self._ruleset.guide.rules[self._keys[self._at]]
        body = header(page, _(self._ruleset.title), self.nav.back, "rules")[1]
        bottom, body = body.cut_bottom(BAR, 4)
        page.panel(body.inset(3))
        picture, words = body.inset(40, 18).cut_top(130, 6)
        page.image(picture.centred(600, 112), rule.picture)
        title, text = words.cut_top(52)
        page.text(title, _(rule.title), 34, bold=True)
        page.text(text, _(rule.text), 24)
        middle = bar(page, bottom, yes=(_("OK"), "yes", self.nav.back))
        before, number, after = middle.centred(330, middle.h).grid(3)
        button(page, before, "rule-", "", "back", partial(self._turn, -1))
        page.text(number, f"{self._at + 1} / {len(self._keys)}", 18, MUTED)
        button(page, after, "rule+", "", "next", partial(self._turn, 1))

    def _turn(self, step: int) -> None:
        self._at = (self._at + step) % len(self._keys)
        self._say()

    def _say(self) -> None:
        rule = self._ruleset.guide.rules[self._keys[self._at]]
        self._voice.say(f"{_(rule.title)}. {_(rule.text)}")


class Checklist(Screen):
    """The steps of laying the game out, before it starts."""

    def __init__(self, nav: Navigator, journal: Journal) -> None:
        super().__init__(nav)
        self._journal = journal

    def draw(self, page: Page) -> None:
        ruleset = self._journal.ruleset
        bottom, body = header(page, _("Set the table"), self.nav.back, f"game:{ruleset.id}")[1].cut_bottom(BAR, 4)
        steps = ruleset.guide.checklist(self._journal.header)
        if any(box.name in self._journal.header.boxes for box in ruleset.demo_boxes):
            steps.insert(0, ("warning", _("This is a demo with invented cards. With a real box, you would:")))
        Pager().rows(page, body, [Tile("", text, picture, None) for picture, text in steps], body.h // len(steps))
        start = (_("Start"), "play", partial(self.nav.play, self._journal))
        middle = bar(page, bottom, yes=start, no=(_("Back"), "back", self.nav.back))
        button(page, middle.centred(330, middle.h), "guided", _("Start with a guide"), "bulb", self._guided)

    def _guided(self) -> None:
        self._journal.options = replace(self._journal.options, unexplained=tuple(self._journal.ruleset.guide.rules))
        self.nav.play(self._journal)
