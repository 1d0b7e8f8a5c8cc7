"""A magician table whose camera reports just what it is told to."""

from dataclasses import replace

from companion.core.seats import Seat
from companion.core.sightings import CardObservation, DieObservation, Lift, LiftObservation, PieceObservation
from companion.core.table import ZoneKind
from companion.games.magicians.rules.events import Land
from tests.support.commands import choose

YELLOW, GREEN, BLUE = SEATS = tuple(Seat)[:3]
PAWNS = {YELLOW: (240, 210, 40), GREEN: (40, 150, 60), BLUE: (40, 80, 200)}
STONES = {"yellow": (240, 205, 60), "green": (90, 175, 80), "pink": (235, 130, 175), "blue": (70, 140, 215)}
STONES |= {"lime": (178, 215, 70), "salmon": (240, 140, 120)}  # A green and a pink that are printed oddly.


class BoardTable:
    def __init__(self, host):
        self.host = host
        host.receive(replace(host.journal.inbox, zones=host.ruleset.table.set_up.zones))
        host.refresh(camera=True)
        self.places = {seat: (0.05, 0.1 + 0.2 * at) for at, seat in enumerate(SEATS)}

    def see(self, sighting, kind=ZoneKind.BOARD):
        journal = self.host.journal
        self.host.receive(journal.inbox.added(sighting, kind, 0, len(journal.events)))
        return self

    def roll(self, pips=3, **how):
        return self.see(DieObservation(pips, **how), ZoneKind.DIE)

    def move(self, seat, stone, by=0.05):
        old = self.places[seat]
        self.places[seat] = old[0] + by, old[1]
        return self.see(PieceObservation(self.places[seat], 0.02, old, PAWNS[seat], ((STONES[stone], 1.0),)))

    def draw(self, label="cat"):
        return self.see(CardObservation(label), ZoneKind.QUESTION)

    def lift(self, seat, how=Lift.GONE):
        return self.see(LiftObservation((0.2 + 0.1 * SEATS.index(seat), 0.5), 0.06, how))

    def touch(self, *keys):
        for key in keys:
            assert choose(self.host, key, self.host.shown_at + 1), f"no {key} at: {self.text}"
        return self

    def first_round(self):
        """Yellow has a token, and is in turn."""
        self.roll().move(YELLOW, "pink").touch("yes")
        return self.roll().move(GREEN, "pink").touch("no").roll().move(BLUE, "pink").touch("no")

    @property
    def text(self):
        return self.host.prompt.text

    def last(self, count):
        events = self.host.journal.events[-count:]
        return [f"{one.player} {one.stone if isinstance(one, Land) else type(one).__name__.lower()}" for one in events]
