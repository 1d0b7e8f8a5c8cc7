"""What a game would make of a sighting, found out without telling the table."""

from enum import Enum, auto

from companion.core.sightings import Sighting, Wait
from companion.host.host import Host


class Outcome(Enum):
    NOTHING = auto()
    WAITS = auto()
    REFUSED = auto()
    TAKEN = auto()  # Entered, or asked about.


def verdict(host: Host, sighting: Sighting) -> Outcome:
    position = host.position
    move = None if host.game.winner else host.journal.ruleset.see(position, sighting)
    if move is None:
        return Outcome.NOTHING
    if move is Wait.HOLD:
        return Outcome.WAITS
    refusal = position.games[-1 if move.keep is None else move.keep].refusal(*move.events)
    return Outcome.TAKEN if refusal is None else Outcome.REFUSED
