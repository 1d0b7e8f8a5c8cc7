"""Simulated players. They move real pieces under the camera, check the screen, and count every touch."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from companion.core.game import Event
from companion.core.prompt import Move
from companion.demo_table.table_top import TableTop
from companion.host.host import Host
from companion.tracking.reading_loop import ReadingLoop
from companion.vision.readings import Point
from tests.support.commands import choose, undo
from tests.support.table_light import SKINS, Hand, Light

FRAME = 0.35  # Seconds. Fewer frames than a camera gives, to save time.
PATIENCE = 8  # Frames before a player gives up on the camera.
_MOST_TOUCHES = 5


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
    slips: list[str] = field(default_factory=list)  # Each wrong entry and each touch that the camera caused.


class Players:
    def __init__(self, host: Host, loop: ReadingLoop, clock: Clock, top: TableTop, chance: Random) -> None:
        self.host, self.top, self.chance = host, top, chance
        self.tally = Tally()
        self.light = Light(chance, top.scene.size)
        self._loop, self._clock = loop, clock

    def wait(self, frames: int = 1, hand: Hand | None = None) -> None:
        for _frame in range(frames):
            self._clock.now += FRAME
            self._loop.step(self.light.frame(self.top.scene.picture(), hand))
            self.tally.counts["frames"] += 1

    def reach(self, to: Point, move: Callable[[], object], linger: float = 0.15) -> None:
        """A hand comes, moves something, and goes. Now and then it rests there first, or afterwards."""
        width, height = self.top.scene.size
        shoulder = (to[0] + self.chance.uniform(-0.2, 0.2) * width, height * (1.3 if to[1] > height / 2 else -0.3))
        hand = Hand(to, shoulder, self.chance.choice(SKINS))
        self.light.drift()
        lingers = self.chance.random() < linger
        before = self.chance.random() < 0.5
        if not before:
            move()
        self.wait(self.chance.randint(2, 5) if lingers else 1, hand)
        if before:
            move()

    def done(self, what: str, events: Sequence[Event], act: Callable[[], object], asks: bool = False) -> None:
        """Do something on the table that should enter these events, and see to it that it does.

        `asks` is for what the kiosk has to ask about even when it has seen everything.
        """
        start = len(self.host.journal.events)

        def entered() -> list[Event]:
            return [one for event in self.host.journal.events[start:] if (one := self.essence(event)) is not None]

        wanted = [self.essence(event) for event in events]
        self.watch(
            what, act, lambda: entered() == wanted, lambda: entered() != wanted[: len(entered())] or self.is_astray()
        )
        for event in wanted[len(entered()) :]:
            if event not in entered():
                self.touch(lambda move, event=event: event in map(self.essence, move.events), None if asks else what)  # type: ignore[misc]

    def watch(
        self, what: str, act: Callable[[], object], right: Callable[[], bool], misread: Callable[[], bool]
    ) -> None:
        """Waits for the camera, and undoes whatever it enters wrongly."""
        host, draft, before = self.host, self.host.journal.draft, list(self.host.journal.events)

        def wrong() -> bool:
            return misread() or host.journal.events[: len(before)] != before

        act()
        self.wait(2)
        for _frame in range(PATIENCE):
            if right() or wrong() or host.journal.draft not in (None, draft):
                break
            self.wait()
        if wrong():
            self.tally.counts["wrong"] += 1
            self.tally.slips.append(f"wrong at {what}: {host.journal.events[-3:]} {host.journal.draft}")
        while wrong() and host.journal.can_undo:
            self.count_touches(1, what)
            undo(host)

    def essence(self, event: Event) -> Event | None:
        """What of an event the players would check. None for one that follows by itself."""
        return event

    def is_astray(self) -> bool:
        """Whether the kiosk, while events are awaited, has acted on a card in a way that is no event yet."""
        return False

    def touch(self, wanted: Callable[[Move], bool], fault: str | None = None) -> None:
        """Takes the fewest touches to such a move. `fault` says what the camera should have seen to spare them."""
        keys = self._way_to(wanted)
        self.count_touches(len(keys), fault)
        for key in keys:
            self._clock.now += 1
            choose(self.host, key)

    def count_touches(self, touches: int, fault: str | None) -> None:
        self.tally.counts["touches"] += touches
        if fault is not None:
            self.tally.counts["touches for the camera"] += touches
            self.tally.slips.append(f"{touches} for {fault}: {self.host.prompt.text}")

    def _way_to(self, wanted: Callable[[Move], bool]) -> list[str]:
        position, ruleset = self.host.position, self.host.journal.ruleset
        ways: deque[tuple[list[str], dict[str, Move]]] = deque([([], self.host.prompt.moves)])
        tried = {position.draft}
        while ways:
            keys, moves = ways.popleft()
            for key, move in moves.items():
                if wanted(move):
                    return [*keys, key]
            for key, move in moves.items():
                if not move.events and move.keep is None and move.draft not in tried and len(keys) < _MOST_TOUCHES:
                    tried.add(move.draft)
                    if len(tried) < 400:
                        ways.append(([*keys, key], ruleset.prompt(replace(position, draft=move.draft)).moves))
        raise Stuck(f"{self.host.prompt.text} after {self.host.journal.events[-4:]}")
