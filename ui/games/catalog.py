"""The list of games on the screen. It is the only shared file of this package that names one."""

from companion.art.icons import ICONS
from ui.games.magicians.plugin import UI as MAGICIANS
from ui.games.plugin import GameUI
from ui.games.something_wild.plugin import UI as SOMETHING_WILD
from ui.toolkit.pictures import Drawer, Pictures

GAME_UIS: dict[str, GameUI] = {"magicians": MAGICIANS, "something-wild": SOMETHING_WILD}


def all_pictures() -> Pictures:
    """The shared pictures, with those of every game."""
    icons, drawers = ICONS, dict[type, Drawer]()
    for game in GAME_UIS.values():
        icons |= game.icons
        drawers |= game.drawers
    return Pictures(icons, drawers)
