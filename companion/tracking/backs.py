"""Tells the backs of cards from their faces, by where they lie and by being there several times over."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from companion.core.snapshots import BACK, Face, TrackedCard, ZoneSnapshot
from companion.core.table import Zone, ZoneKind
from companion.tracking.matching import lies_on
from companion.tracking.readers import Readers
from companion.vision.cards import CardReader

_LIKELY = 0.5  # Probability from which a card is taken for the taught one that it resembles.
_MOST_PRINTS = 24  # That are remembered.
_STACKS = (ZoneKind.QUESTION, ZoneKind.PILE)

_Lying = list[tuple[Zone, TrackedCard]]


@dataclass(slots=True, eq=False)
class _Print:
    """What one or more cards have shown, none of which has read as a face."""

    piled_in: Zone | None = None  # Where it lay as a draw pile does.
    drawn_from: bool = False  # A face has come to that zone since.
    certain: bool = False


class Backs:
    """Relabels the cards that lie face down.

    What lies as a draw pile does, and does not read as a face, is presumed a back. It is certain, and worth learning,
    once the same print lies in two places, or tops the pile again after a card was drawn.
    """

    def __init__(self, readers: Readers) -> None:
        self._readers, self._reader = readers, CardReader()
        self._prints: dict[str, _Print] = {}  # By the label that `_reader` knows them by.
        self._of: dict[int, _Print] = {}  # By the card's id.
        self._tried: dict[int, Face] = {}  # By the card's id: the picture of it that was last compared with the prints.
        self._passed: set[int] = set()  # The ids of the faces so far.
        self._worded: dict[Zone, bool] = {}  # Whether the faces on a pile can be told by their print.
        self._mistaught: dict[tuple[str | None, str | None], bool] = {}  # By box and label, once that was looked into.

    def sifted(self, snapshots: Mapping[Zone, ZoneSnapshot]) -> dict[Zone, ZoneSnapshot]:
        lying = [(zone, card) for zone, snapshot in snapshots.items() for card in snapshot.cards]
        ids = {card.id for _zone, card in lying}
        self._of = {id: one for id, one in self._of.items() if id in ids}
        self._tried = {id: face for id, face in self._tried.items() if id in ids}
        self._passed &= ids
        for zone, card in lying:
            if not card.ready or self._tried.get(card.id) is card.face:
                continue
            self._tried[card.id] = card.face
            if _is_unknown(card) and card.id not in self._of:
                self._take(zone, card, lying)
            elif not _is_unknown(card) and card.label != BACK and card.id not in self._passed:
                self._face_came(zone, card, lying)
        return {
            zone: replace(snapshot, cards=tuple(map(self._relabelled, snapshot.cards))) if snapshot.cards else snapshot
            for zone, snapshot in snapshots.items()
        }

    def _take(self, zone: Zone, card: TrackedCard, lying: _Lying) -> None:
        reading = self._reader.read_face(card.face) if self._prints else None
        one = (
            self._prints[reading.label] if reading and reading.label and reading.candidates[0].odds > _LIKELY else None
        )
        if one is None and not card.clear:
            return
        if one is None:
            one = self._remembered(card)
        else:
            twins = [other for _zone, other in lying if self._of.get(other.id) is one and not other.hidden]
            is_twice = any(not lies_on(card, [twin]) for twin in twins)
            one.certain |= is_twice or (one.piled_in == zone and one.drawn_from)
        self._of[card.id] = one
        if zone.kind is ZoneKind.ELSEWHERE or (zone.kind in _STACKS and card.stale) or self._worded.get(zone):
            one.piled_in = one.piled_in or zone

    def _remembered(self, card: TrackedCard) -> _Print:
        if len(self._prints) >= _MOST_PRINTS:
            oldest = min(self._prints, key=lambda label: self._prints[label].certain)
            del self._prints[oldest]
            self._reader.forget(oldest)
        self._reader.teach(label := str(card.id), card.face, key=label)
        return self._prints.setdefault(label, _Print())

    def _face_came(self, zone: Zone, card: TrackedCard, lying: _Lying) -> None:
        self._passed.add(card.id)
        for one in self._prints.values():
            one.drawn_from |= one.piled_in == zone and zone.kind in _STACKS and not card.stale
        if zone.kind is ZoneKind.PILE and not self._worded.get(zone) and card.clear:
            self._worded[zone] = card.is_face or bool(self._readers.is_face(card.face))
        # A box may have learnt a back as some card. That card then lies on the draw pile, and somewhere else too.
        taught = (card.box, card.label)
        twins = [one for _zone, one in lying if (one.box, one.label) == taught and one.sure and not one.hidden]
        is_twice = any((one.stale or card.stale) and not lies_on(card, [one]) for one in twins)
        if is_twice and card.sure and not card.printed and taught not in self._mistaught:
            self._mistaught[taught] = all(self._readers.is_face(one.face) is False for one in twins)
        if self._mistaught.get(taught):
            back = self._remembered(card)
            back.certain = True
            self._of |= {twin.id: back for twin in twins}

    def _relabelled(self, card: TrackedCard) -> TrackedCard:
        one = self._of.get(card.id)
        is_mistaught = one is not None and self._mistaught.get((card.box, card.label), False)
        if card.label == BACK and not card.is_face and (card.sure or _probability(card) > _LIKELY):
            return card if card.sure else replace(card, sure=True, settled=True)
        if one is None or not (is_mistaught or (_is_unknown(card) and (one.certain or one.piled_in))):
            return card
        return replace(card, label=BACK, sure=True, text="", new_back=one.certain and card.clear and card.label != BACK)


def _is_unknown(card: TrackedCard) -> bool:
    """Whether it may be a back that the reader does not know. A secret face comes with no picture."""
    is_taught = card.sure or (_probability(card) > _LIKELY and not card.printed)
    return not (is_taught or card.is_face) and bool(card.face.any())


def _probability(card: TrackedCard) -> float:
    return dict(card.probabilities).get(card.label or "", 0)
