"""The rules, a page at a time, and the checklist before a game."""

from functools import partial

from msgspec.structs import replace

from companion.core.journal import Journal
from companion.words import _
from ui.parts.client import GameClient
from ui.parts.voice import Voice
from ui.screens.explanation import Beneath, ExplanationScreen
from ui.screens.navigator import Navigator, Screen
from ui.screens.scenes.director import Director
from ui.toolkit.buttons import BAR, bar, button, header
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Page
from ui.toolkit.theme import AMBER, MUTED

PLAYS = 3  # Times that a rule's scene is played. Then it rests, so that a guide left open costs nothing.
PAUSE = 2.5  # Seconds between them.


class RulesScreen(ExplanationScreen):
    """The game's guide: each rule acted out by the players, and said aloud."""

    def __init__(
        self, nav: Navigator, client: GameClient, rule: str, voice: Voice, director: Director, beneath: Beneath
    ) -> None:
        super().__init__(nav, client, beneath)
        self._voice, self._director, self._rules = voice, director, client.ruleset.guide.rules
        self._open(list(self._rules).index(rule))

    def _open(self, at: int) -> None:
        self._at = at % len(self._rules)
        key, self._rule = list(self._rules.items())[self._at]
        self._scene, self._began, self._plays = self._director.rule(key, self._rule), self.nav.clock(), 1
        self._voice.say(self._spoken)

    @property
    def _spoken(self) -> str:
        return f"{_(self._rule.title)}. {_(self._rule.text)}"

    def _again(self) -> None:
        self._began, self._plays = self.nav.clock(), 1
        self._voice.say(self._spoken, asked=True)

    def tick(self) -> None:
        if self._plays < PLAYS and self.nav.clock() - self._began > self._scene.seconds + PAUSE:
            self._began, self._plays = self.nav.clock(), self._plays + 1
            self.nav.redraw()
        super().tick()

    def closed(self) -> None:
        if not self.outdated:
            self._voice.say(self.client.view.prompt.text)

    def draw(self, page: Page) -> None:
        room, body = header(page, _(self._rule.title), self.nav.back, "rules")
        before, number, after = room.cut_right(210)[0].grid(3)
        button(page, before, "rule-", "", "back", partial(self._open, self._at - 1))
        page.text(number, f"{self._at + 1} / {len(self._rules)}", 18, MUTED)
        button(page, after, "rule+", "", "next", partial(self._open, self._at + 1))
        body, words = self.draw_bars(page, body, 96)
        speaker, words = words.cut_left(64, 4)
        button(page, speaker, "say", "", "speaker", self._again)
        page.text(words.inset(4, 0), _(self._rule.text), 24)
        self._scene.draw(page, body.inset(0, 4), self._began)


class Checklist(Screen):
    """The steps of laying the game out, before it starts."""

    def __init__(self, nav: Navigator, journal: Journal) -> None:
        super().__init__(nav)
        self._journal, self.theme = journal, nav.theme_of(journal.ruleset.id)

    def draw(self, page: Page) -> None:
        ruleset = self._journal.ruleset
        bottom, body = header(page, _("Set the table"), self.nav.back, f"game:{ruleset.id}")[1].cut_bottom(BAR, 4)
        steps = ruleset.guide.checklist(self._journal.header)
        if any(box.name in self._journal.header.boxes for box in ruleset.demo_boxes):
            steps.insert(0, ("warning", _("This is a demo with invented cards. With a real box, you would:")))
        Pager().rows(page, body, [Tile("", text, picture, None) for picture, text in steps], body.h // len(steps))
        start = (_("Start"), "play", partial(self.nav.play, self._journal))
        middle = bar(page, bottom, yes=start, no=(_("Back"), "back", self.nav.back))
        button(
            page,
            middle.centred(330, middle.h),
            "guided",
            _("Start with a guide"),
            "bulb",
            self._guided,
            colour=AMBER,
            size=24,
        )

    def _guided(self) -> None:
        self._journal.options = replace(self._journal.options, unexplained=tuple(self._journal.ruleset.guide.rules))
        self.nav.play(self._journal)
