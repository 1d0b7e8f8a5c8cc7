"""The magician game's theme: a night of magic."""

from companion.games.magicians.art.scenery import HORIZON, night_sky
from ui.toolkit.theme import MUTED, PANEL, RAISED, GameTheme

NIGHT = GameTheme(HORIZON, night_sky, {PANEL: (40, 36, 98), RAISED: (82, 62, 160)}, {MUTED: (208, 198, 244)}, lip=2)
