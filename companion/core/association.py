"""Data association: the one place that decides whether two sightings are one thing."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from companion.core.observations import UNREAD, Detection, LogEntry, Piece, Table, TableAnswer, Thing, ZoneKey
from companion.core.sightings import CardObservation
from companion.core.table import ZoneKind

REMEMBERED_LOOKS = 3  # For which a card that has gone may come back as itself: lifted, missed once more, and found.
MAY_BE = 0.1  # The probability at which a doubtful card is the one that lay there a moment ago.
SAME_PLACE = 0.05  # Of the picture's width, about a figure's own: a piece that starts so near another's place is it.


def after(table: Table, entry: LogEntry) -> Table:
    things, pieces = dict(table.things), table.pieces
    ids = count(-1000 * table.entries - 1, -1)  # For things that have no track of their own to go by.
    if look := entry.look:
        for zone, cards in look.zones.items():
            things[zone] = _looked_at(things.get(zone, ()), cards, zone, table.entries, ids)
        for piece in look.pieces:
            pieces = _moved(pieces, piece)
    if answer := entry.answer:
        things = {zone: tuple(_answered(thing, answer) for thing in some) for zone, some in things.items()}
        for zone, label in answer.unseen:
            unseen = Thing(next(ids), zone, 0, CardObservation(label), table.entries, hidden=True, said=label)
            things[zone] = (*things.get(zone, ()), unseen)
        pieces = tuple(replace(one, dismissed=True) if one.track in answer.dismissed else one for one in pieces)
    return Table(table.entries + 1, things, pieces)


def _looked_at(
    known: Sequence[Thing], cards: Sequence[Detection], zone: ZoneKey, now: int, ids: Iterator[int]
) -> tuple[Thing, ...]:
    rest, found = {thing.id: thing for thing in known}, []
    tracked = {thing.track: thing for thing in known if not thing.absent}
    same = {seen.track: old for seen in cards if (old := tracked.get(seen.track)) and not _is_replaced(old, seen.card)}
    for seen in sorted(cards, key=lambda seen: seen.track not in same):
        back = (thing for thing in reversed(rest.values()) if _is_back(thing, seen.card))
        if thing := same.get(seen.track) or next(back, None):
            found.append(_seen_again(rest.pop(thing.id), seen))
            continue
        thing = Thing(next(ids), zone, seen.track, seen.card, now, seen.card.sure, leftover=seen.leftover)
        if before := tracked.get(seen.track):
            thing = replace(thing, was=before.label, was_looks=before.sure_looks + 2 * bool(before.said))
        found.append(thing)
    gone = [replace(thing, absent=thing.absent + 1) if thing.track else thing for thing in rest.values()]
    kept = found + [thing for thing in gone if thing.absent <= REMEMBERED_LOOKS]
    return tuple(sorted(kept, key=lambda thing: -thing.id))


def _is_replaced(thing: Thing, card: CardObservation) -> bool:
    """Whether another card lies in its very place, or else one of the two looks is wrong. The stories tell which."""
    return card.sure and thing.sure and card.label not in (thing.label, thing.card.label)


def _is_back(thing: Thing, card: CardObservation) -> bool:
    if not (card.sure or thing.zone.startswith(ZoneKind.PLAYER)):  # On a stack, it is as likely the next one.
        return False
    # What the table has named may go on being misread, but another card may be misread in the same way.
    if (card.label or UNREAD) == thing.label or (card.label == thing.card.label and not thing.absent):
        return True
    if card.sure:
        return not thing.sure and dict(thing.card.probabilities).get(card.label or "", 0) >= MAY_BE
    return dict(card.probabilities).get(thing.label, 0) >= MAY_BE


def _seen_again(thing: Thing, seen: Detection) -> Thing:
    """A sure reading outlasts doubtful ones, which share their cause and so never add up."""
    old, new = thing.card, seen.card
    if seen.hidden or not (new.sure or (not old.sure and (new.label or not old.label))):
        return replace(thing, track=seen.track, hidden=seen.hidden, absent=0)
    was = thing.was if old.sure or new.label == old.label else old.label or UNREAD
    new = new if new.stale == old.stale else replace(new, stale=old.stale)
    dismissed = thing.dismissed and not (new.sure and (thing.absent or not old.sure))  # Unless it is news.
    looks = thing.sure_looks + new.sure
    return replace(
        thing, track=seen.track, card=new, sure_looks=looks, was=was, hidden=False, absent=0, dismissed=dismissed
    )


def _answered(thing: Thing, answer: TableAnswer) -> Thing:
    if answer.undo and thing.said_at >= answer.at:
        return replace(thing, said=None, dismissed=False, said_at=-1)
    if thing.id in answer.labels:
        return replace(thing, said=answer.labels[thing.id], dismissed=False, said_at=answer.at)
    return replace(thing, dismissed=True, said_at=answer.at) if thing.id in answer.dismissed else thing


def _moved(pieces: tuple[Piece, ...], new: Piece) -> tuple[Piece, ...]:
    """After a restart, a piece has a new track that starts where the last one ended."""
    near = (one for one in pieces if one.place and new.origin and math.dist(one.place, new.origin) < SAME_PLACE)
    old = next((one for one in pieces if one.track == new.track), None) or next(near, None)
    if old is None:
        return *pieces, new
    return tuple(replace(new, origin=old.origin, dismissed=old.dismissed) if one is old else one for one in pieces)
