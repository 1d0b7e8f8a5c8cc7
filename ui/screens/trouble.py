"""The chip that says that something is wrong, without standing in the game's way."""

from ui.parts.notices import Notices
from ui.screens.navigator import Navigator
from ui.toolkit.buttons import button
from ui.toolkit.page import Page, Rect
from ui.toolkit.theme import AMBER


def trouble_chip(page: Page, rect: Rect, nav: Navigator, notices: Notices) -> bool:
    """False if all is well, and then nothing is drawn."""
    troubles = notices.troubles

    def explain() -> None:
        notices.dismiss()
        for trouble in reversed(troubles):
            nav.tell(trouble.long)

    if troubles:
        button(page, rect, "trouble", troubles[0].short, "warning", explain, colour=AMBER, size=17)
    return bool(troubles)
