"""What becomes of a card that is no longer found: it is seen all the same, covered, buried under another, or gone."""

from collections.abc import Sequence
from dataclasses import replace

from companion.core.snapshots import BACK, TrackedCard
from companion.core.table import ZoneKind
from companion.tracking import matching
from companion.tracking.card_looks import Look
from companion.tracking.reference import Presence

_PUT_BACK_S = 4.0  # Within which a question card that was lifted, and lies as it did, is no new one.
_AS_IT_LAY = 0.12  # Of a card's height: how exactly a hand puts one back.
_ON_TOP = 0.3  # Of a card, that the next one of a pile overlaps at the least.
_SAME_FACE = 0.9  # `likeness` of two looks at a card that has not moved.
_MOST_BURIED = 8


class Covers:
    """The cards of one zone that may come to light again."""

    def __init__(self, kind: ZoneKind) -> None:
        self._kind = kind
        self._buried: list[TrackedCard] = []
        self._lifted: tuple[TrackedCard, float] | None = None

    def missed(self, look: Look, card: TrackedCard, lying: Sequence[TrackedCard]) -> TrackedCard | None:
        """A card that the reader has not found, as its place shows it to be. None if it has gone or is buried."""
        tops = [top for top in lying if top.settled and matching.overlap(card, top) > _ON_TOP]
        if tops and self._kind is not ZoneKind.PLAYER:
            is_covered = any(top.id > card.id for top in tops)  # Else it was lifted off an earlier one.
            self._buried = [*self._buried, *[card] * is_covered][-_MOST_BURIED:]
            return None
        # What has come may yet turn out to be a poor reading of this card, and what moves may be carrying it along.
        if look.blind.any() or matching.lies_on(card, [other for other in lying if not other.settled]):
            return replace(card, hidden=True)
        if not card.sure:  # It may have been fingers, which the reference never took in. If not, it is found anew.
            return replace(card, hidden=True) if look.is_under_a_hand(card) else None
        others = [other for other in lying if not other.hidden and matching.overlap(card, other) > 0]
        presence = look.comparison.presence(look.in_picture(card.corners), [look.in_picture(o.corners) for o in others])
        if presence is None:  # Another face takes its place. Anything else has been put down on it.
            presence = Presence.GONE if any(other.label not in (None, BACK) for other in others) else Presence.COVERED
        if presence is Presence.GONE and self._kind is ZoneKind.QUESTION:
            self._lifted = card, look.now
        return None if presence is Presence.GONE else replace(card, hidden=presence is Presence.COVERED)

    def unburied(self, card: TrackedCard, now: float) -> TrackedCard:
        """A card that comes to light when the one on top is lifted, or that is put back as it lay, is not new."""
        if self._lifted is not None and now < self._lifted[1] + _PUT_BACK_S:
            old = self._lifted[0]
            if old.label == card.label and matching.shift(old, card) < _AS_IT_LAY:
                self._lifted = None
                return replace(old, corners=card.corners, hidden=False, nudges=old.nudges + 1)
        # Only the uppermost can: one like a card further down has been drawn anew.
        for old in [old for old in self._buried if matching.lies_on(old, [card])][-1:]:
            if old.label == card.label and matching.unmoved(old, card) and matching.likeness(old, card) > _SAME_FACE:
                self._buried.remove(old)
                return replace(old, hidden=False)
        return card

    def emptied(self) -> None:
        self._buried = []
