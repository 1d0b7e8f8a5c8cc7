"""The questions of the first start: the language, and whether to play with the real box or the demo."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.core.ruleset import Ruleset
from companion.words import _
from ui.parts.preferences import Preferences
from ui.parts.voice import Voice
from ui.screens.navigator import Navigator, Screen
from ui.screens.settings import LANGUAGES
from ui.toolkit.buttons import BAR, bar, button, header
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.pictures import Drawn, window_on
from ui.toolkit.theme import MUTED, PANEL, RAISED, TEXT, YES, GameTheme


def draw_game(page: Page, rect: Rect, ruleset: Ruleset, theme: GameTheme, line: str, action: Action) -> None:
    """A game as a large tile in its own theme, with one line under its title."""
    page.panel(rect.inset(3), theme.fill(PANEL) if theme.backdrop else RAISED, 20)
    words, picture = rect.inset(3).cut_bottom(92)
    if theme.backdrop:
        page.image(picture.inset(6), Drawn(window_on, (theme.backdrop,)))
    page.image(picture.inset(24), f"game:{ruleset.id}")
    title, below = words.inset(12, 6).cut_top(48)
    page.text(title, _(ruleset.title), 30, theme.ink(TEXT), bold=True)
    page.text(below, line, 18, theme.ink(MUTED))
    page.target(rect, f"game:{ruleset.id}", action)


def player_range(ruleset: Ruleset) -> str:
    return _("{least} to {most} players", least=ruleset.players[0], most=ruleset.players[-1])


class Welcome(Screen):
    """The first screen of a new kiosk, which asks for the language."""

    def __init__(self, nav: Navigator, preferences: Preferences, then: Action) -> None:
        super().__init__(nav)
        self._preferences, self._then = preferences, then

    def draw(self, page: Page) -> None:
        bottom, body = header(page, "Table Companion", None)[1].cut_bottom(BAR, 4)
        picture, tiles = body.inset(30, 10).cut_top(body.h * 0.42, 10)
        page.image(picture.centred(110), "language")
        now = self._preferences.settings.language
        for cell, (code, name) in zip(tiles.grid(len(LANGUAGES)), LANGUAGES.items(), strict=True):
            choose = partial(self._choose, code)
            button(page, cell.inset(5), f"language:{code}", name, None, choose, lit=code == now, size=34)
        bar(page, bottom, _("Language"), yes=(LANGUAGES[now], "next", self._then))
        page.target(None, "undo", self.nav.back)

    def _choose(self, code: str) -> None:
        self._preferences.set("language", code)
        self._then()


class BoxOrDemo(Screen):
    """Whether the real box is on the table. It also offers the voice."""

    def __init__(
        self,
        nav: Navigator,
        preferences: Preferences,
        voice: Voice,
        games: Sequence[Ruleset],
        chosen: Callable[[Ruleset, bool], None],
    ) -> None:
        """`chosen` gets one of `games`, and whether it is for the demo."""
        super().__init__(nav)
        self._preferences, self._voice, self._games, self._chosen = preferences, voice, games, chosen
        self._say()

    def draw(self, page: Page) -> None:
        title = _(self._games[0].title) if len(self._games) == 1 else _("Welcome!")
        room, body = header(page, title, self.nav.back)
        button(page, room.cut_right(140)[0], "home", _("Home"), "home", self.nav.go_home)
        bottom, body = body.cut_bottom(BAR, 4)
        page.panel(body.inset(3))
        picture, words = body.inset(30, 14).cut_top(body.h * 0.5, 4)
        page.image(picture, tuple(f"game:{game.id}" for game in self._games))
        asked, why = words.cut_top(62)
        page.text(asked, _("Is your box on the table?"), 40, bold=True)
        page.text(why, _("The kiosk plays beside the real game. No box? The demo has invented cards."), 20, MUTED)
        own, demo = (_("Yes"), "yes", partial(self._go, False)), (_("Try the demo"), "table", partial(self._go, True))
        middle, speaks = bar(page, bottom, yes=own, no=demo), self._preferences.settings.speech
        label = _("Reading aloud is on") if speaks else _("Read aloud to us")
        cell = middle.centred(330, middle.h)
        button(page, cell, "speech", label, "speaker", self._switch_voice, colour=YES if speaks else RAISED, size=22)

    def _switch_voice(self) -> None:
        self._preferences.set("speech", not self._preferences.settings.speech)
        self._say()

    def _say(self) -> None:
        self._voice.say(_("Is your box on the table?"))

    def _go(self, demo: bool) -> None:
        if len(self._games) == 1:
            self._chosen(self._games[0], demo)
        else:
            self.nav.open(WhichGame(self.nav, self._games, demo, self._chosen))


class WhichGame(Screen):
    """The games to choose from, as boxes or as demos."""

    def __init__(
        self, nav: Navigator, games: Sequence[Ruleset], demo: bool, chosen: Callable[[Ruleset, bool], None]
    ) -> None:
        super().__init__(nav)
        self._games, self._demo, self._chosen = games, demo, chosen

    def draw(self, page: Page) -> None:
        title = _("Which demo?") if self._demo else _("Which game is it?")
        body = header(page, title, self.nav.back, "table" if self._demo else "box")[1]
        for cell, game in zip(body.grid(len(self._games)), self._games, strict=True):
            line = _("A demo, with invented cards") if self._demo else player_range(game)
            draw_game(page, cell, game, self.nav.theme_of(game.id), line, partial(self._chosen, game, self._demo))
        page.target(None, "no", self.nav.back)
