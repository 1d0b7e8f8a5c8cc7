"""The chip that says that something is wrong, without standing in the game's way."""

from ui.screens.dialogs import Message
from ui.toolkit.buttons import button
from ui.toolkit.page import Page, Rect
from ui.toolkit.theme import AMBER
from ui.toolkit.window import Window


def trouble_chip(page: Page, rect: Rect, window: Window) -> bool:
    """False if all is well, and then nothing is drawn."""
    troubles = window.kiosk.troubles

    def explain() -> None:
        window.kiosk.dismiss()
        for trouble in reversed(troubles):
            window.open(Message(window, trouble.long))

    if troubles:
        button(page, rect, "trouble", troubles[0].short, "warning", explain, colour=AMBER, size=17)
    return bool(troubles)
