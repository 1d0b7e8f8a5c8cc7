"""What all simulated players share. They keep their own game, and know the kiosk only by its screen."""

from collections import Counter
from dataclasses import dataclass, field

from companion.host.viewer import Viewer
from tests.support.commands import choose

UNRULY = 0.2  # The share of turns in which they misbehave.
AT_REST = 3.0  # Seconds in which the screen must agree with a still table, or say that it does not.
HASTE = 1.0  # Seconds between movements when they run ahead.


class Stuck(Exception):
    """No touches lead the kiosk to what is on the table."""


@dataclass
class Clock:
    now: float = 0

    def __call__(self) -> float:
        return self.now


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    slips: list[str] = field(default_factory=list)  # Each silent disagreement, and each touch that mends.


class Screen:
    """The kiosk as players have it: a view to look at, and keys to touch."""

    def __init__(self, host, tally):
        self._host, self._viewer, self._tally = host, Viewer(host), tally

    @property
    def view(self):
        return self._viewer.table("en")

    def touch(self, *keys):
        for key in keys:
            text = self.view.prompt.text
            if not choose(self._host, key, began=self._host.shown_at + 1):
                raise Stuck(f"no {key} at: {text}")
            self._tally.counts["touches"] += 1


class Players:
    """`at_rest` is called whenever the table has been still for `AT_REST`, for an onlooker to judge the screen."""

    def __init__(self, table, screen, tally, chance, seats, at_rest):
        self.table, self.screen, self.tally, self.chance = table, screen, tally, chance
        self.seats, self.turn, self.winner = list(seats), seats[0], None
        self._at_rest = at_rest
        self.unruly = UNRULY
        self.ahead = 0  # Turns that are still to be played in haste, with no look at the screen.

    def after(self, seat):
        return self.seats[(self.seats.index(seat) + 1) % len(self.seats)]

    def misdeed(self, possible):
        """For this turn, or None."""
        if self.chance.random() >= self.unruly:
            return None
        deed = self.chance.choice(possible)
        self.tally.counts[f"unruly: {deed}"] += 1
        if deed == "run ahead":
            self.ahead = max(self.ahead, self.chance.randint(2, 4))
        return deed

    def pause(self):
        """Between the movements of one turn."""
        self.table.wait(HASTE if self.ahead else self.chance.choice((1.0, 1.5, 2.5)))

    def rest(self):
        self.table.wait(AT_REST)
        self.tally.counts["rests"] += 1
        self._at_rest(self)

    def mend(self, *keys):
        self.tally.slips.append(f"{keys} at: {self.screen.view.prompt.text} {self.screen.view.prompt.why}")
        self.tally.counts["mending touches"] += len(keys)
        self.screen.touch(*keys)
