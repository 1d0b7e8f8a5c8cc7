"""One look at the cards of a zone: which windows are read, and what the picture itself says of a card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.core.snapshots import Corners, TrackedCard, new_id
from companion.core.table import Zone, ZoneKind
from companion.tracking import matching
from companion.tracking.change import LEAST_CHANGE, Mask, changed, grown, outlines
from companion.tracking.frame import Region, StraightenedFrame, extent, widened, within
from companion.tracking.occlusion import filled
from companion.tracking.readers import Readers
from companion.tracking.votes import odds_of, voted
from companion.vision.readings import Picture

# Margins round what is read, in a card's heights. A further look is framed otherwise, so as to add something.
_FIRST, _AGAIN, _CLOSE = 0.15, 0.07, (0.05, 0.25, 0.12)
_FAR = 2.5  # A window of this many times a card's height squared is no close look at it.
_STRIP = 0.3  # Of a card's area.
_TOUCHED = 0.1  # Of a card's area.
_SAME_PICTURE = 0.88  # Correlation.
_MOST_OF_IT = 0.6  # Of an outline. Fingers that hold a card hide less, and an arm has only two sides.
_DRIFT = 4  # Cells by which a camera may have crept unnoticed.
_OUTLINE = 10  # The cells of a card's outline, for each cell of its height. An edge shows in 3.


@dataclass(frozen=True)
class Look:
    """One look at a zone. Its masks have the zone's cells."""

    view: StraightenedFrame
    zone: Zone
    now: float
    height: float | None  # Of the zone's cards, if one of them is sure.
    fresh: Mask  # What is to be read.
    blind: Mask  # What still moves.
    untouched: bool  # Nothing has moved since the last look.

    @cached_property
    def cells(self) -> Region:
        return self.zone.slices(self.view.raw_downscaled.shape)

    @property
    def small(self) -> Picture:
        return self.view.downscaled[self.cells]

    @property
    def card_height(self) -> float:
        return self.height or 0.16 * min(self.view.frame.shape[:2])

    @property
    def _is_stack(self) -> bool:
        return self.zone.kind in (ZoneKind.QUESTION, ZoneKind.PILE)

    def in_cells(self, corners: NDArray[np.floating]) -> Corners:
        rows, columns = self.cells
        return np.asarray((corners + 0.5) / self.view.cell - 0.5 - (columns.start, rows.start), np.float32)

    def covers(self, mask: Mask, card: TrackedCard) -> bool:
        place = filled([self.in_cells(card.corners)], mask.shape)
        return bool((mask & place).sum() > _TOUCHED * place.sum())

    def card_sized(self) -> "Look":
        """Without the changes that are too small for a card, or for what shows of one."""
        height = self.card_height / self.view.cell
        _count, parts, boxes, _centres = cv2.connectedComponentsWithStats(grown(self.fresh, 1))
        large = (boxes[:, 2:4].min(1) > 0.5 * height) & (boxes[:, 2:4].max(1) > 0.8 * height)
        large &= np.bincount(parts[self.fresh > 0], minlength=len(boxes)) > _OUTLINE * height / 2
        return replace(self, fresh=np.asarray(self.fresh & large[parts], np.uint8))

    def still_shows(self, card: TrackedCard) -> bool:
        """Whether the card's place looks as the card did."""
        return matching.likeness(card, replace(card, face=self.view.cut(card.corners))) > _SAME_PICTURE

    def was_there(self, card: TrackedCard, earlier: Picture, dice: list[Corners]) -> bool:
        """Whether an earlier downscaled picture of the zone shows the same. Dice that have come make no card."""
        place, size = self.in_cells(card.corners), self.fresh.shape
        new = changed(self.small, earlier, self.view.shaky) & grown(filled([place], size), 1)
        if (
            card.label is None
            and (new & ~grown(filled(dice, size), 2)).sum() < _OUTLINE * card.height / self.view.cell / 3
        ):
            return True
        left, top, width, height = cv2.boundingRect(place)
        box, limits = (slice(top, top + height), slice(left, left + width)), extent(earlier)
        then, there = earlier[widened(box, _DRIFT, limits)], self.small[widened(box, 0, limits)]
        return bool(cv2.matchTemplate(then, there, cv2.TM_CCOEFF_NORMED).max() > _SAME_PICTURE)

    def has_outline(self, card: TrackedCard, earlier: Picture | None) -> bool:
        """Whether an edge runs round most of it, which an earlier picture of the zone does not have."""
        edges = outlines(self.small) if earlier is None else outlines(self.small) & changed(self.small, earlier, True)
        corners, rim = self.in_cells(card.corners), np.zeros_like(edges)
        cv2.polylines(rim, [np.rint(corners).astype(np.int32)], True, 1)
        return bool((rim & grown(edges, 1)).sum() > _MOST_OF_IT * np.abs(corners - corners[[3, 0, 1, 2]]).max(1).sum())

    def read(self, readers: Readers, due: dict[TrackedCard, int], known: Sequence[TrackedCard]) -> list[TrackedCard]:
        """One reading of all that is fresh, and a close one of each card in doubt that is none of the `known`.

        `due` are the cards to be read again, each with how often it has been.
        """
        apart = [card for card in due if not card.sure and not self.covers(self.fresh, card)]
        window = self._window([card for card in due if card not in apart])
        beside = [card for card in known if card.sure and card not in due and self._is_beside(card, window)]
        seen = [] if window is None else self._read_in(readers, window, beside)
        for at, card in enumerate(seen):
            is_poor = window is not None and not card.sure and (beside or _is_far(window, card))
            if is_poor and not matching.lies_on(card, known):
                seen[at] = _better(card, self._close_up(readers, card, _CLOSE[0]))
        if not seen and self._is_stack:  # A card on another is the hardest to find, and may show in another framing.
            tries = (self._close_up(readers, card, margin) for card in due if card not in apart for margin in _CLOSE)
            seen += islice(filter(None, tries), 1)
        for card in apart:
            if not matching.lies_on(card, seen):
                seen += filter(None, [self._close_up(readers, card, _CLOSE[(due[card] - 1) % len(_CLOSE)])])
        return seen

    def _window(self, cards: list[TrackedCard]) -> Region | None:
        """The part of the zone that holds all that is fresh, and those cards."""
        window = self.view.window(self.zone)
        points = np.add(np.argwhere(self.fresh), (self.cells[0].start, self.cells[1].start))[:, ::-1] * self.view.cell
        points = np.concatenate([points if len(points) >= LEAST_CHANGE else points[:0], *(c.corners for c in cards)])
        if not len(points):
            return None
        if self._is_stack:  # It has room for little more than one card.
            return window
        height = self.card_height
        if self.zone.kind is ZoneKind.SPOT and self.height is None:  # A card that is shown may be of any size.
            height = max(height, *np.ptp(points, axis=0))
        if self.untouched and cards:
            return _round(points, _AGAIN * height, window)
        # A card may differ from the table, or from the card that lay there, in a part only.
        return _round(points, _FIRST * height, window, least=height)

    def _is_beside(self, card: TrackedCard, window: Region | None) -> bool:
        """Whether only a strip of it is in the window, and nothing fresh lies against it."""
        if window is None:
            return False
        (top, bottom), (left, right) = ((span.start, span.stop) for span in window)
        box = np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float32)
        share = cv2.intersectConvexConvex(card.corners, box)[0] / cv2.contourArea(card.corners)
        inside = cv2.erode(filled([self.in_cells(card.corners)], self.fresh.shape), np.ones((3, 3), np.uint8))
        return bool(0 < share < _STRIP and not self.fresh[inside > 0].any())

    def _close_up(self, readers: Readers, card: TrackedCard, margin: float) -> TrackedCard | None:
        found = self._read_in(readers, _round(card.corners, margin * card.height, extent(self.view.frame)))
        there = [one for one in found if matching.lies_on(one, [card])]
        return max(there, key=lambda one: (one.sure, matching.overlap(one, card)), default=None)

    def _read_in(self, readers: Readers, window: Region, beside: Sequence[TrackedCard] = ()) -> list[TrackedCard]:
        """The cards `beside` are painted out, since a strip of a card takes longer to read than a whole one."""
        origin, picture, cards = np.array((window[1].start, window[0].start), np.float32), self.view.crop(window), []
        if beside:
            picture, strips = (
                picture.copy(),
                grown(filled([card.corners - origin for card in beside], picture.shape), 2),
            )
            rim = np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])
            picture[strips > 0] = np.median(rim, 0)
        for one in readers.cards(picture):
            corners = np.array(one.corners, np.float32) + origin
            card = TrackedCard(new_id(), one.label, one.sure, one.box, corners, one.face, self.now, odds=odds_of(one))
            cards.append(replace(card, text=one.text, printed=one.printed, colour=one.colour))
        return [card for card in cards if self.view.holds(self.zone, *card.centre)]


def _round(points: NDArray[np.floating], margin: float, limits: Region, least: float = 0) -> Region:
    """A window round the points, in which a thing of the `least` length that holds them has room."""
    (left, top), (right, bottom) = points.min(0).astype(int).tolist(), points.max(0).astype(int).tolist()
    sides = bottom - top, right - left
    is_whole = min(sides) > 0.6 * least and max(sides) > least  # As a card is, whichever way it lies.
    down, across = (round(margin if is_whole else max(margin, least - side)) for side in sides)
    return within(slice(top, bottom), down, limits[0]), within(slice(left, right), across, limits[1])


def _is_far(window: Region, card: TrackedCard) -> bool:
    return bool((window[0].stop - window[0].start) * (window[1].stop - window[1].start) > _FAR * card.height**2)


def _better(far: TrackedCard, close: TrackedCard | None) -> TrackedCard:
    """The vote of two readings of one frame, in the place of the one that wins it."""
    if close is None:
        return far
    vote = voted(close, [far, close])
    return vote if vote.label == close.label and (close.sure or far.label is None) else far
