"""Screens that only one player may look at."""

from ui.screens.navigator import Screen


class PrivateScreen(Screen):
    """It shows a player's secrets while the others look away, so it is closed before anything comes over it."""
