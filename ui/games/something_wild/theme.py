"""The theme of Something Wild: a bright toy box."""

from companion.games.something_wild.art.scenery import SKY, toy_room
from ui.toolkit.theme import AMBER, INK, MUTED, PANEL, RAISED, TEXT, GameTheme

TOY_BOX = GameTheme(
    SKY,
    toy_room,
    fills={INK: SKY, PANEL: (255, 251, 240), RAISED: (255, 224, 158), TEXT: (255, 214, 64)},
    inks={TEXT: (34, 30, 78), MUTED: (70, 66, 112), AMBER: (152, 14, 72)},
    lip=4,
)
