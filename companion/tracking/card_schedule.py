"""Decides when, and where, a zone's cards are read: where it has changed and come to rest, and once more later."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from companion.core.snapshots import TrackedCard
from companion.core.table import ZoneKind
from companion.tracking.area import Area
from companion.tracking.card_looks import Look
from companion.tracking.change import LEAST_CHANGE, Mask, changed, grown
from companion.tracking.frame import StraightenedFrame
from companion.tracking.motion import REST, Stillness
from companion.tracking.reference import Reference
from companion.vision.readings import Picture

_RESTLESS_S = 1.5  # A zone that moves for this long is read all the same. A hand that lays a card takes less.
_RECHECK_S = 2.0  # Before what has been read is read once more. For a doubtful card that doubles each time,
_SELDOM_S = 120.0  # up to this.
_STACKS = (ZoneKind.QUESTION, ZoneKind.PILE, ZoneKind.SPOT)


class LookSchedule:
    """What of one zone has been read, and when."""

    def __init__(self, area: Area, reference: Reference, stillness: Stillness, now: float) -> None:
        self._area, self._reference, self._stillness = area, reference, stillness
        self._read: Picture | None = None  # The zone, downscaled, as it was last read.
        self._rested_at = -math.inf  # What moved before this has been read.
        self._restless_at, self._again_at = now + _RESTLESS_S, math.inf
        self._recheck_at, self._recheck_after = math.inf, _RECHECK_S
        self._unchecked: Mask | None = None  # What has been read only once.

    def forget(self) -> None:
        """All of the zone is to be read."""
        self._read = None

    def look_again(self, at: float) -> None:
        self._again_at = min(self._again_at, at)

    def due(self, view: StraightenedFrame, cards: Sequence[TrackedCard], now: float) -> Look | None:
        return (self._at_rest if self._stillness.at_rest(now) else self._amid_motion)(view, cards, now)

    def rested(self, now: float) -> None:
        self._rested_at, self._restless_at = now, now + _RESTLESS_S

    def looked(self, look: Look, unread: Mask, *, in_doubt: bool, hurry: bool) -> None:
        """With `hurry`, a card has been glimpsed amid motion, and a second look may show that it lies still."""
        now, small, is_whole = look.now, look.small, not look.blind.any()
        self._read = small if self._read is None else np.where(unread[..., None] > 0, self._read, small)
        self._restless_at = now + (REST if hurry else _RESTLESS_S)
        self._again_at = math.inf if is_whole else now + REST
        if not look.untouched:
            self._unchecked = look.fresh if self._unchecked is None else self._unchecked | look.fresh
            self._recheck_after = _RECHECK_S
        elif now >= self._recheck_at and self._unchecked is not None and (look.fresh >= self._unchecked).all():
            self._unchecked = None
        elif self._unchecked is None:
            self._recheck_after = min(2 * self._recheck_after, _SELDOM_S)
        self._recheck_at = now + self._recheck_after if self._unchecked is not None or in_doubt else math.inf

    def _at_rest(self, view: StraightenedFrame, cards: Sequence[TrackedCard], now: float) -> Look | None:
        moved, due = self._stillness.moved_since(self._rested_at), now >= self._again_at
        if not (moved or due or now >= self._recheck_at):
            return None
        fresh = self._change(view)
        if moved and self._area.zone.kind in _STACKS:  # A card on another may differ too little to show.
            fresh |= self._stillness.since(self._rested_at)
        if moved and not due and fresh.sum() < LEAST_CHANGE:
            return None
        if not moved and not due and self._unchecked is not None:
            fresh |= self._unchecked
        return Look(view, self._area, self._reference, now, _height(cards), fresh, np.zeros_like(fresh), not moved)

    def _amid_motion(self, view: StraightenedFrame, cards: Sequence[TrackedCard], now: float) -> Look | None:
        """What has come to rest apart from all that moves. In a zone that never rests, what is still or plain."""
        restless = now >= self._restless_at
        moving = self._stillness.moving(now)
        has_stopped = (self._stillness.since(self._rested_at) > moving).any()
        if not restless and (self._read is None or not (has_stopped or now >= self._again_at)):
            return None
        change, blind = self._change(view), grown(moving, 1)
        if not restless:
            parts = np.asarray(cv2.connectedComponents(grown(change, 1) | blind)[1])
            blind = np.isin(parts, parts[blind > 0]).view(np.uint8)
            change &= 1 - blind
        look = Look(view, self._area, self._reference, now, _height(cards), change, blind, False).card_sized()
        waiting = now >= self._again_at and any(not (card.settled or look.covers(blind, card)) for card in cards)
        return look if waiting or look.fresh.any() or self._read is None else None

    def _change(self, view: StraightenedFrame) -> Mask:
        small = view.downscaled[self._area.zone.slices(view.raw_downscaled.shape)]
        own = self._area.cells(view.raw_downscaled.shape)
        return own if self._read is None else own & changed(small, self._read, view.shaky)


def _height(cards: Sequence[TrackedCard]) -> float | None:
    return max((card.height for card in cards if card.sure), default=None)
