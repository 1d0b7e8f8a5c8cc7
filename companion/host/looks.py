"""Turns the snapshots of the zones in which cards stay, such as rows and piles, into looks for the log."""

from dataclasses import replace

from companion.core.inbox import LASTING
from companion.core.observations import Detection, LoggedLook, Piece, ZoneKey, zone_key
from companion.core.sightings import CardObservation
from companion.core.snapshots import BACK, Snapshots, TrackedCard, ZoneSnapshot
from companion.core.table import ELSEWHERE, Zone, ZoneKind

REPEATS = 2  # Looks that find a row as it was are evidence too, but more of them would only repeat the same reading.


class Looks:
    """A zone is looked at when its cards change, and when a motion there has ended.

    Tracks are numbered on from `last_track`, since a tracker counts from 1 after a restart. `leftovers` is what an
    earlier game left on the table.
    """

    def __init__(self, last_track: int, leftovers: Snapshots) -> None:
        self._offset = last_track
        self._leftovers = {card.id for snapshot in leftovers.values() for card in snapshot.cards if not card.stale}
        self._moves = {one.id: one.moves for one in leftovers.get(ELSEWHERE, ZoneSnapshot()).pieces}
        self._told: dict[ZoneKey, tuple[Detection, ...]] = {}
        self._repeats: dict[ZoneKey, int] = {}
        self._busy: set[Zone] = set()
        self._read: set[Zone] = set()

    def can_begin(self, snapshots: Snapshots) -> bool:
        """Whether every zone has been read. Before that, a bare zone says nothing."""
        self._read |= {zone for zone, snapshot in snapshots.items() if not snapshot.busy}
        return bool(self._told) or all(zone in self._read for zone in snapshots if zone != ELSEWHERE)

    def look(self, snapshots: Snapshots, events: int) -> tuple[LoggedLook | None, bool]:
        """What is to be logged, and whether a hand has changed anything."""
        zones, moved, was_busy = {}, False, self._busy
        self._busy = {zone for zone, snapshot in snapshots.items() if snapshot.busy}
        for zone, snapshot in snapshots.items():
            if zone.kind not in LASTING:
                continue
            key = zone_key(zone.kind, zone.index)
            cards, old = self._cards(zone, snapshot, key), self._told.get(key)
            if old is None or _readings(cards, snapshot.busy) != _readings(old, snapshot.busy):
                zones[key], self._repeats[key] = cards, 0
                moved |= old is not None and zone in was_busy and _readings(cards, True) != _readings(old, True)
            elif (
                zone in was_busy and not snapshot.busy and zone.kind is ZoneKind.PLAYER and self._repeats[key] < REPEATS
            ):
                zones[key], self._repeats[key] = cards, self._repeats[key] + 1
        new = [one for one in snapshots.get(ELSEWHERE, ZoneSnapshot()).pieces if self._moves.get(one.id) != one.moves]
        pieces = tuple(Piece(self._offset + one.id, one.origin, one.place, dict(one.likeness), events) for one in new)
        self._moves |= {one.id: one.moves for one in new}
        self._told |= zones
        return LoggedLook(zones, pieces) if zones or pieces else None, moved or bool(pieces)

    def _cards(self, zone: Zone, snapshot: ZoneSnapshot, key: ZoneKey) -> tuple[Detection, ...]:
        told, cards = {one.track: one for one in self._told.get(key, ())}, []
        for card in sorted(snapshot.cards, key=lambda card: card.id):
            if card.label == BACK and card.sure:
                continue
            if card.ready:
                leftover = card.id in self._leftovers and zone.kind is not ZoneKind.PILE
                cards.append(Detection(self._offset + card.id, shown(zone, card), leftover=leftover))
            elif old := told.get(self._offset + card.id):
                cards.append(replace(old, hidden=card.hidden))
        return tuple(cards)


def _readings(cards: tuple[Detection, ...], busy: bool) -> list[object]:
    """An arm that passes covers cards all the time, so that counts only once the zone is still."""
    return [(one.track, one.card.label, one.card.sure, one.card.text, one.hidden and not busy) for one in cards]


def shown(zone: Zone, card: TrackedCard) -> CardObservation:
    if zone.kind is ZoneKind.PILE and card.printed:  # Its cards go by their faces: a number may be a part of an icon.
        card = replace(card, label=None, sure=False, box=None, probabilities=(), printed=False)
    read = card.text, card.printed, card.colour, card.probabilities, card.outline, card.clear, card.is_face
    return CardObservation(
        None if card.label == BACK else card.label, card.sure, card.box, card.stale, card.face, False, *read
    )
