"""The part of the tour in which the table has run ahead of the screen, or differs from it."""

from companion.core.sightings import CardObservation, DieObservation
from companion.core.table import ZoneKind
from tests.companion.tracking.tables import ReadTable, touch
from tests.support.commands import show

PILE = ZoneKind.PILE


def _rows(visit, stale=False, power="power-1"):
    visit.host.refresh(camera=True)
    table = ReadTable(visit.host, after_look=visit.catch_up)
    table.lay(0, power, kind=PILE, stale=stale)
    return table


def differing(seated):
    """`seated` starts a game, by its id and its number of players."""
    table = _rows(visit := seated("something-wild", 4), stale=True)
    for zone in range(4):
        table.lay(zone, f"purple-{zone + 1}", f"yellow-{zone + 5}", stale=True, wait=None)
    table.wait()
    yield "taking-up", visit
    table = _rows(visit := seated("something-wild", 2))
    table.play("purple-4", "yellow-1", "yellow-4", "purple-9")
    table.lay(1, "yellow-7")
    yield "out-of-turn", visit
    table.take(1, "yellow-7", "yellow-1", wait=None)
    table.lay(0, "yellow-1")
    yield "knocked", visit
    table.take(0, "yellow-1", wait=None)
    table.lay(1, "yellow-1")
    table.take(0, "purple-4", "yellow-4", wait=None)
    table.take(0, "power-1", kind=PILE)
    yield "too-fast", visit
    touch(visit.host, "no")
    table.lay(0, "power-2", kind=PILE)
    table.lay(1, "red-3")
    table.lay(0, None)
    table.lay(1, "blue-3")
    yield "unseen", visit
    table = _rows(visit := seated("something-wild", 2))
    table.play("green-4", "yellow-1")
    table.carry(1)
    yield "figure-taken", visit
    table.carry(0)
    table.lay(0, "red-2", sure=False)
    yield "in-doubt", visit

    visit = seated("magicians", 6)
    visit.host.refresh(camera=True)
    for sighting in (DieObservation(2), DieObservation(4)):
        show(visit.host, sighting)
    yield "rolled-again", visit
    for sighting in (CardObservation("glasses"), CardObservation("potion")):
        show(visit.host, sighting)
    touch(visit.host, "rolled-again")
    yield "taken-back", visit
