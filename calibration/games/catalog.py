"""The list of games whose boxes can be taught. It is the only shared file of this package that names one."""

from typing import Any

from calibration.games.magicians import MagicianBox
from calibration.games.something_wild import WildSet
from calibration.teaching.own_box import OwnBox

BOX_KINDS: dict[str, type[OwnBox[Any]]] = {kind.ruleset.id: kind for kind in (MagicianBox, WildSet)}
