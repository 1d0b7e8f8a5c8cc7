"""The wait while a long game or a large box is read."""

from collections.abc import Callable
from typing import Any, TypeVar

from companion.errors import BadInput
from companion.store.loading import Loading
from companion.words import _
from ui.screens.navigator import Navigator, Screen
from ui.screens.work import BackgroundWork
from ui.toolkit.buttons import header
from ui.toolkit.page import Page, Rect
from ui.toolkit.theme import RAISED, YES

T = TypeVar("T")


def after_loading(nav: Navigator, loading: Loading[T], then: Callable[[T], object]) -> None:
    """At once, unless that would hold the screen up."""
    if loading.is_slow:
        nav.open(LoadingScreen(nav, loading, then))
    else:
        then(loading.run(float))


def progress_bar(page: Page, rect: Rect, share: float) -> None:
    track = rect.centred(rect.w - 160, 18)
    page.panel(track, RAISED, 9)
    page.panel(track.cut_left(max(18, track.w * share))[0], YES, 9)


class LoadingScreen(Screen):
    """The screen that shows how far the reading has come."""

    def __init__(self, nav: Navigator, loading: Loading[T], then: Callable[[T], object]) -> None:
        super().__init__(nav)
        self._work = BackgroundWork(nav)

        def load() -> Callable[[], Any]:
            try:
                loaded = loading.run(self._work.progress)
            except BadInput as error:
                message = str(error)
                return lambda: nav.tell(message)
            return lambda: then(loaded)

        self._work.do(load, self._loaded)

    def draw(self, page: Page) -> None:
        words, below = header(page, "", self.nav.back)[1].centred(page.area.w, 150).cut_top(70)
        page.text(words, _("One moment…"), 28, bold=True)
        progress_bar(page, below, self._work.share)

    def closed(self) -> None:
        self._work.close()

    def _loaded(self, go_on: Callable[[], Any]) -> None:
        self.nav.back()
        go_on()
