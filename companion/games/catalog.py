"""The games that the kiosk knows."""

from companion.games.magicians.ruleset import MAGICIANS
from companion.games.something_wild.ruleset import SOMETHING_WILD

GAMES = {ruleset.id: ruleset for ruleset in (MAGICIANS, SOMETHING_WILD)}
DEMO_BOXES = {box.name: box for ruleset in GAMES.values() for box in ruleset.demo_boxes}
