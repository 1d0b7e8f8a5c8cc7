"""The inbox: all that the camera has seen in a game. It is stored with the game.

Rolls and drawn cards pass through a queue, with what became of each. Rows and piles, where cards stay, have a log.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

import msgspec

from companion.core import inbox_1
from companion.core.observations import Log, Seats, TableAnswer, Thing, zone_key
from companion.core.seats import Seat
from companion.core.sightings import CardObservation, DieObservation, LiftObservation, PieceObservation, Sighting
from companion.core.table import Zone, ZoneKind

FORMAT = 2
PASSING = frozenset({ZoneKind.DIE, ZoneKind.QUESTION, ZoneKind.SPOT, ZoneKind.BOARD})  # Where only arrivals matter.
LASTING = frozenset({ZoneKind.PLAYER, ZoneKind.PILE, ZoneKind.ELSEWHERE})  # Where it matters what lies there.
_PAST = 24  # Things that have left and are explained: those of about two rounds.
_MOST = 300  # Things in all: more than a whole game that nobody entered.
_FACES = 64  # Pictures that are kept for teaching, which bounds the memory.


class Status(StrEnum):
    """What has become of something that was seen."""

    WAITING = "waiting"
    ENTERED = "entered"
    DOUBTED = "doubted"  # Asked about, or passed over beside a sure card. It waits again if it turns sure.
    DISMISSED = "dismissed"  # The table or the rules have said that it is no move.


@dataclass(frozen=True, slots=True)
class Observation:
    """One roll, one change on a board, or one card while it lay in a zone. `came` and `left` are ticks."""

    id: int
    kind: ZoneKind
    zone: int
    came: int
    at: int  # How many events the game had when it came, or when it was entered.
    card: CardObservation | None = None
    roll: DieObservation | None = None
    left: int | None = None
    status: Status = Status.WAITING
    moved: PieceObservation | None = None
    lifted: LiftObservation | None = None
    answered: tuple[int, Status, Status] | None = (
        None  # The act by which the table settled it, and its statuses round that.
    )

    @property
    def sighting(self) -> Sighting:
        sighting = self.card or self.roll or self.moved or self.lifted
        assert sighting is not None
        return sighting

    @property
    def shown(self) -> CardObservation:
        assert self.card is not None
        return self.card

    @property
    def lies(self) -> bool:
        return self.left is None


@dataclass(frozen=True, slots=True)
class Inbox:
    """What was seen, the oldest first, and what is known of the table that it was seen on."""

    things: tuple[Observation, ...] = ()
    tick: int = 0  # Counts the looks in which something came or left.
    zones: tuple[Zone, ...] = ()
    log: Log = field(default_factory=Log)
    beliefs: Any = field(default=None, compare=False, repr=False)  # The filter's `Beliefs`, which the log gives again.
    undone: bool = False  # Undo was the last thing to happen, so nothing is entered unasked.
    asking: int | None = None  # The id of what the open draft asks about,
    about: int | None = None  # or that of the log's thing that is asked or said about.
    reminded: str = ""  # What the last reminder was for. Once it is shown, it stays for as long as it holds.
    resting: bool = field(default=False, compare=False)  # The table has been still for long enough to be judged,
    paused: bool = field(default=False, compare=False)  # or for somebody to have forgotten something.

    @property
    def is_empty(self) -> bool:
        return not (self.things or self.log.entries or self.log.start.table.entries)

    def seat_at(self, zone: Zone) -> Seat | None:
        """Whose cards lie there, as far as that is known."""
        return dict(self.seats).get(zone_key(zone.kind, zone.index))

    @property
    def seats(self) -> Seats:
        seats: Seats = self.beliefs.leader.seats if self.beliefs else self.log.start.seats
        return seats

    def told(self, answer: TableAnswer) -> Self:
        return replace(self, log=self.log.answered(answer))

    def within(self, *kinds: ZoneKind) -> list[Observation]:
        return [seen for seen in self.things if seen.kind in kinds]

    def waiting(self, kinds: Container[ZoneKind] = PASSING) -> list[Observation]:
        return [seen for seen in self.things if seen.status is Status.WAITING and seen.kind in kinds]

    def find(self, id: int | None) -> Observation | None:
        return next((seen for seen in self.things if seen.id == id), None)

    @property
    def subject(self) -> Observation | None:
        """The log's thing that is asked or said about, while it lies there."""
        things = self.beliefs.evidence.things.values() if self.beliefs and self.about is not None else ()
        return next((observation_of(thing) for some in things for thing in some if thing.id == self.about), None)

    @property
    def die_lifted(self) -> bool:
        """Whether the die lay there when the last entered card came, and was picked up before the one at hand."""
        card = self.find(self.asking) or next(iter(self.waiting()), None)
        if card is None or card.card is None:
            return False
        earlier = [seen for seen in reversed(self.things) if seen.id < card.id]
        roll = next((seen for seen in earlier if seen.roll), None)
        last = next((seen for seen in earlier if seen.card and seen.status is Status.ENTERED), None)
        return roll is not None and last is not None and roll.id < last.id and last.came < (roll.left or 0) <= card.came

    def changed(self, *things: Observation) -> Self:
        """With these in the place of those that have their ids."""
        by_id = {seen.id: seen for seen in things}
        return replace(self, things=tuple(by_id.get(seen.id, seen) for seen in self.things)) if things else self

    def with_status(self, things: Iterable[Observation], status: Status) -> Self:
        return self.changed(*(replace(seen, status=status) for seen in things))

    def answered(self, before: "Inbox", act: int) -> Self:
        """It remembers what this act of the table's has settled since `before`, so that Undo can give that back."""
        statuses, things = {seen.id: seen.status for seen in before.things}, []
        for seen in self.things:
            if statuses.get(seen.id, seen.status) is not seen.status:
                things.append(replace(seen, answered=(act, statuses[seen.id], seen.status)))
            elif seen.answered and seen.answered[0] >= act:
                things.append(replace(seen, answered=None))
        return self.changed(*things)

    def at_act(self, acts: int) -> Self:
        """After an Undo or a Redo that leaves so many acts."""
        settled = ((seen, *seen.answered) for seen in self.things if seen.answered)
        undone = [
            replace(seen, status=old) for seen, act, old, new in settled if act == acts + 1 and seen.status is new
        ]
        settled = ((seen, *seen.answered) for seen in self.things if seen.answered)
        redone = [replace(seen, status=new) for seen, act, old, new in settled if act == acts and seen.status is old]
        return self.changed(*undone, *redone)

    def added(self, sighting: Sighting, kind: ZoneKind, zone: int, at: int, status: Status = Status.WAITING) -> Self:
        """With a new last thing. One that only repeats the last that waits takes its place."""
        things = list(self.things)
        last = next(reversed(self.waiting()), None) if kind in PASSING and status is Status.WAITING else None
        if last is not None and _repeats(sighting, last.sighting, kind):
            sighting = replace(sighting, again=last.sighting.again)
            things[things.index(last)] = replace(last, status=Status.DISMISSED)
        new = Observation(things[-1].id + 1 if things else 1, kind, zone, self.tick, at, status=status)
        match sighting:
            case CardObservation():
                new = replace(new, card=sighting)
            case DieObservation():
                new = replace(new, roll=sighting)
            case PieceObservation():
                new = replace(new, moved=sighting, left=self.tick)
            case LiftObservation():
                new = replace(new, lifted=sighting, left=self.tick)
        return replace(self, things=_pruned([*things, new]), undone=self.undone and sighting.stale)

    def stored(self) -> dict[str, Any]:
        """As plain values. No picture is among them, since an unknown card may be a secret one."""
        plain = msgspec.to_builtins(
            replace(self, beliefs=None, resting=False, paused=False), enc_hook=_without_pictures
        )
        return {"format": FORMAT, **plain}

    @classmethod
    def of(cls, stored: Any) -> Self:
        """An inbox is no part of the game: in place of one that cannot be read, the table is looked at anew."""
        try:
            stored = inbox_1.migrated(stored) if stored["format"] == 1 else stored
            inbox: Self = msgspec.convert(stored, cls, str_keys=True) if stored["format"] == FORMAT else cls()
        except (msgspec.ValidationError, TypeError, KeyError, ValueError, AttributeError):
            return cls()
        return inbox if all(seen.card or seen.roll or seen.moved or seen.lifted for seen in inbox.things) else cls()


def observation_of(thing: Thing) -> Observation:
    kind, _colon, index = thing.zone.partition(":")
    return Observation(thing.id, ZoneKind(kind), int(index), thing.came, 0, thing.card)


def _without_pictures(value: Any) -> Any:
    if isinstance(value, str):
        return str(value)
    return value.item() if value.ndim == 0 else None  # One of numpy's numbers, or a picture.


def _repeats(new: Sighting, old: Sighting, kind: ZoneKind) -> bool:
    """A die that was rolled again at once, or a card that is shown again because nothing happened."""
    if not isinstance(new, CardObservation) or not isinstance(old, CardObservation):
        return isinstance(new, DieObservation) and isinstance(old, DieObservation) and new.again
    return kind is ZoneKind.SPOT and new.label is not None and (new.label, new.box) == (old.label, old.box)


def _pruned(things: list[Observation]) -> tuple[Observation, ...]:
    past = [seen for seen in things if not seen.lies and seen.status is not Status.WAITING]
    dropped = {seen.id for seen in sorted(past, key=lambda seen: seen.left or 0)[:-_PAST]}
    kept = [seen for seen in things if seen.id not in dropped][-_MOST:]
    return *map(_faceless, kept[:-_FACES]), *kept[-_FACES:]


def _faceless(seen: Observation) -> Observation:
    return seen if seen.card is None or seen.card.face is None else replace(seen, card=replace(seen.card, face=None))
