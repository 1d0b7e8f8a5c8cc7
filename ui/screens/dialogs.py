"""Small screens that ask or tell one thing."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.words import _
from ui.screens.navigator import Navigator, Screen
from ui.toolkit.buttons import BAR, bar, header
from ui.toolkit.lists import Pager, Tile
from ui.toolkit.page import Action, Page
from ui.toolkit.theme import AMBER, MUTED, Colour


class Message(Screen):
    """A screen that tells one thing."""

    theme = None

    def __init__(self, nav: Navigator, text: str, picture: object = "warning", more: str = "") -> None:
        super().__init__(nav)
        self.text, self.picture, self.more = text, picture, more

    def draw(self, page: Page) -> None:
        bottom, body = header(page, "", self.nav.back)[1].cut_bottom(BAR, 8)
        top, words = body.inset(50, 0).cut_top(96, 8)
        page.image(top, self.picture)
        colour: Colour = AMBER if self.picture == "warning" else MUTED
        if self.more:
            title, words = words.cut_top(84, 4)
            page.text(title, self.text, 28, bold=True)
            page.text(words, self.more, 20, colour)
        else:
            page.text(words, self.text, 24)
        bar(page, bottom, yes=self._yes(), no=self._no())

    def _yes(self) -> tuple[str, object, Action]:
        return _("OK"), "yes", self.nav.back

    def _no(self) -> tuple[str, object, Action] | None:
        return None


class Confirm(Message):
    """A screen that asks Yes or No before an action."""

    def __init__(self, nav: Navigator, text: str, action: Action, picture: object = "question", more: str = "") -> None:
        super().__init__(nav, text, picture, more)
        self._action = action

    def _yes(self) -> tuple[str, object, Action]:
        return _("Yes"), "yes", partial(closing_first, self.nav, self._action)

    def _no(self) -> tuple[str, object, Action]:
        return _("No"), "no", self.nav.back


class Menu(Screen):
    """Tiles to pick from. `tiles` is called anew for each drawing, so that they show what a touch has changed."""

    theme = None

    def __init__(
        self,
        nav: Navigator,
        title: Callable[[], str],
        tiles: Callable[[], Sequence[Tile]],
        least: tuple[float, float] = (190, 76),
        done: bool = False,
    ) -> None:
        super().__init__(nav)
        self._title, self._tiles, self._least, self._pager = title, tiles, least, Pager()
        self._done = done

    def draw(self, page: Page) -> None:
        body = header(page, self._title(), self.nav.back)[1]
        if self._done:  # A touch on a tile leaves the menu open.
            bottom, body = body.cut_bottom(BAR, 4)
            bar(page, bottom, yes=(_("Done"), "yes", self.nav.back))
        self._pager.tiles(page, body, self._tiles(), self._least)
        page.target(None, "no", self.nav.back)


def closing_first(nav: Navigator, action: Action) -> None:
    nav.back()
    action()
