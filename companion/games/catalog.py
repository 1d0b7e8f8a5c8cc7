"""The list of games. It is the only shared file of this package that names one."""

from companion.core.box import Box
from companion.core.ruleset import Ruleset
from companion.games.magicians.ruleset import MAGICIANS
from companion.games.something_wild.ruleset import SOMETHING_WILD

GAMES: dict[str, Ruleset] = {}
DEMO_BOXES: dict[str, Box] = {}


def register(ruleset: Ruleset) -> None:
    GAMES[ruleset.id] = ruleset
    DEMO_BOXES.update({box.name: box for box in ruleset.demo_boxes})


def card_sections() -> list[str]:
    """The parts of a box's contents that give cards their meanings, in any game."""
    return [ruleset.box.section for ruleset in GAMES.values()]


register(MAGICIANS)
register(SOMETHING_WILD)
