"""What a game would make of a sighting, found out without telling the table."""

from enum import Enum, auto

from companion.core.sightings import Sighting, Wait
from companion.host.host import Host


class Verdict(Enum):
    NOTHING = auto()
    WAITS = auto()
    REFUSED = auto()
    TAKEN = auto()  # Entered, or asked about.


def verdict(host: Host, sighting: Sighting) -> Verdict:
    position = host.position
    move = None if host.game.winner else host.journal.ruleset.see(position, sighting)
    if move is None:
        return Verdict.NOTHING
    if move is Wait.HOLD:
        return Verdict.WAITS
    refusal = position.games[-1 if move.keep is None else move.keep].refusal(*move.events)
    return Verdict.TAKEN if refusal is None else Verdict.REFUSED
