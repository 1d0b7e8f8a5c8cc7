"""Reads the inbox of format 1, which held rows and piles as cards that came and left, and no log."""

from dataclasses import dataclass
from typing import Any

import msgspec

from companion.core.observations import Detection, Log, LoggedLook, Start, Table, Thing, zone_key
from companion.core.seats import Seat
from companion.core.sightings import CardObservation
from companion.core.table import ZoneKind

_LASTING = ZoneKind.PLAYER, ZoneKind.PILE
_ALL_EVENTS = 10**9


@dataclass(frozen=True, slots=True)
class _Seen:
    id: int
    kind: ZoneKind
    zone: int
    came: int
    card: CardObservation
    left: int | None
    hidden: bool
    status: str
    counts_as: str | None


def migrated(stored: dict[str, Any]) -> dict[str, Any]:
    """What had been explained is the log's start. What waited, and all that left, are its looks, in their order."""
    stored = stored | {"things": [_with_new_keys(one) for one in stored["things"]]}
    seen = msgspec.convert([one for one in stored["things"] if one["kind"] in _LASTING], list[_Seen])
    last_entered = {(one.kind, one.zone): one.id for one in seen if one.status == "entered"}
    # A card that came and went counted only until a later one was entered there.
    seen = [
        one
        for one in seen
        if one.left is None or one.status == "entered" or one.id > last_entered.get((one.kind, one.zone), 0)
    ]
    new = [one for one in seen if one.status in ("waiting", "doubted")]
    old = [one for one in seen if one not in new]
    zones = {zone_key(one.kind, one.zone) for one in seen}
    table = Table(things={zone: tuple(_thing(one) for one in old if _zone(one) == zone) for zone in sorted(zones)})
    seats = {zone_key(ZoneKind.PLAYER, int(zone)): Seat(seat) for zone, seat in stored["seats"].items()}
    log = Log(
        Start(table, tuple(sorted(seats.items())), frozenset(one.id for one in old if one.status == "entered")),
        _ALL_EVENTS,
    )
    changes = {(one.came, _zone(one)) for one in new} | {(one.left, _zone(one)) for one in seen if one.left is not None}
    for tick, zone in sorted(changes):
        there = (one for one in seen if _zone(one) == zone and (one in old or one.came <= tick))
        lying = (one for one in there if one.left is None or one.left > tick)
        log = log.seen(LoggedLook({zone: tuple(Detection(one.id, one.card, one.hidden) for one in lying)}))
    passing = [one for one in stored["things"] if one["kind"] not in _LASTING]
    asking = stored["asking"] if any(one["id"] == stored["asking"] for one in passing) else None
    return stored | {"format": 2, "paused": False, "things": passing, "asking": asking, "log": msgspec.to_builtins(log)}


def _with_new_keys(thing: dict[str, Any]) -> dict[str, Any]:
    card = thing["card"] and thing["card"] | {"probabilities": thing["card"].get("odds", ())}
    return thing | {"status": thing["fate"], "card": card}


def _zone(seen: _Seen) -> str:
    return zone_key(seen.kind, seen.zone)


def _thing(seen: _Seen) -> Thing:
    label = seen.counts_as and seen.counts_as.rpartition(":")[2]  # A power went by its id.
    said = None if label == seen.card.label and seen.card.sure else label
    leftover, dismissed = seen.status == "leftover", seen.status == "dismissed"
    return Thing(seen.id, _zone(seen), seen.id, seen.card, 0, 1, None, 0, seen.hidden, 0, leftover, said, dismissed)
