"""One look at the cards of a zone: which windows are read, and what the picture itself says of a card."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.core.snapshots import Corners, TrackedCard, new_id
from companion.core.table import Zone, ZoneKind
from companion.tracking import matching
from companion.tracking.area import Area
from companion.tracking.change import LEAST_CHANGE, Mask, changed, grown
from companion.tracking.frame import Region, StraightenedFrame, extent, widened, within
from companion.tracking.readers import Readers
from companion.tracking.reference import Comparison, Reference, filled
from companion.tracking.votes import probabilities_of, voted
from companion.vision.cards.geometry import portrait, upright
from companion.vision.changes import CellChange
from companion.vision.readings import CardReading, Picture

# Margins round what is read, in a card's heights. A further look is framed otherwise, so as to add something.
_FIRST, _AGAIN, _CLOSE = 0.15, 0.07, (0.05, 0.25, 0.12)
_FAR = 2.5  # A window of this many times a card's height squared is no close look at it.
_STRIP = 0.3  # Of a card's area.
_TOUCHED = 0.1  # Of a card's area.
_MIDDLE = 0.6  # Of a card's sides: well clear of what lies against them.
_SAME_PICTURE = 0.88  # Correlation.
_WHOLE = 0.92  # Of a card that is clear. The outliner gives a little less than 1 for all of one.
_CUT_OFF = 0.12  # Of a card's height. One that sticks further out of a window is left to a look of its own.
_WITHIN = 0.02  # Of a card's height. A rounded corner hides this much.
_BURNT, _MOSTLY = 250, 0.6  # A level, and the share of the table round a card that reaches it in too strong a light.
_CARD_SIZED = (0.6, 1.5)  # The length of a thing that may be a card, in the heights of the others.
_OBLONG, _LONGEST = 0.75, 2.0  # Its share of the least rectangle round it, and its length over its width.
_DRIFT = 4  # Cells by which a camera may have crept unnoticed.
_OUTLINE = 10  # The cells of a card's outline, for each cell of its height. An edge shows in 3.


@dataclass(frozen=True)
class Look:
    """One look at a zone. Its masks have the zone's cells."""

    view: StraightenedFrame
    area: Area
    reference: Reference
    now: float
    height: float | None  # Of the zone's cards, if one of them is sure.
    fresh: Mask  # What is to be read.
    blind: Mask  # What still moves.
    untouched: bool  # Nothing has moved since the last look.

    @property
    def zone(self) -> Zone:
        return self.area.zone

    @cached_property
    def comparison(self) -> Comparison:
        """Of the whole picture, since a hand is known by its arm."""
        return self.reference.compare(self.view.downscaled)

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

    def in_picture(self, corners: ArrayLike) -> Corners:
        """In the cells of the whole picture."""
        return np.asarray(np.add(corners, 0.5) / self.view.cell - 0.5, np.float32)

    def places(self, cards: Iterable[TrackedCard]) -> Mask:
        """With their rims."""
        return grown(filled([self.in_cells(card.corners) for card in cards], self.fresh.shape), 1)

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

    def is_gap(self, card: TrackedCard, start: Picture) -> bool:
        """Whether its middle is the table as at the `start`. The edges of two cards can close an outline round that."""
        centre = card.corners.mean(0)
        middle = centre + _MIDDLE * (card.corners - centre)
        came = self.comparison.share(CellChange.CAME, filled([self.in_picture(middle)], self.view.raw_downscaled.shape))
        place = filled([self.in_cells(middle)], self.fresh.shape)
        return came < _TOUCHED and (changed(self.small, start, self.view.shaky) & place).sum() < _TOUCHED * place.sum()

    def is_under_a_hand(self, card: TrackedCard) -> bool:
        return self.covers(self.comparison.where(CellChange.HAND)[self.cells], card)

    def is_table_beside_a_hand(self, card: TrackedCard) -> bool:
        """The edge of a hand can close an outline in the table's grain, where nothing has come."""
        place = filled([self.in_picture(card.corners)], self.view.raw_downscaled.shape)
        came, hand = (self.comparison.share(change, place) for change in (CellChange.CAME, CellChange.HAND))
        return came < hand and bool((self.comparison.where(CellChange.HAND) & place).any())

    def unreadable(self, found: Sequence[TrackedCard]) -> list[TrackedCard]:
        """What has come with the size and the shape of a card, and is none of those that were `found`."""
        came, size = self.comparison.where(CellChange.CAME), self.view.raw_downscaled.shape
        came = came & (1 - grown(filled([self.in_picture(card.corners) for card in found], size), 1))
        came[self.cells] &= 1 - self.blind
        solid = cv2.morphologyEx(came, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
        least, most = (share * self.card_height for share in _CARD_SIZED)
        cards = []
        for contour in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            box = cv2.minAreaRect(contour)
            width, length = sorted(box[1])
            is_oblong = cv2.contourArea(contour) > _OBLONG * width * length and length < _LONGEST * width
            if is_oblong and least < length * self.view.cell < most * (1 if self.height else 2):
                corners = np.asarray(upright(portrait((cv2.boxPoints(box) + 0.5) * self.view.cell)), np.float32)
                card = TrackedCard(new_id(), None, False, None, corners, self.view.cut(corners), self.now, clear=False)
                cards.append(replace(card, outline=self.view.outline(corners)))
        held = self.comparison.held([self.in_picture(card.corners) for card in cards])
        return [card for card, is_held in zip(cards, held, strict=True) if not is_held and self._is_own(card.corners)]

    def read(self, readers: Readers, due: dict[TrackedCard, int], known: Sequence[TrackedCard]) -> list[TrackedCard]:
        """One reading of all that is fresh, and a close one of each card in doubt that is none of the `known`.

        `due` are the cards to be read again, each with how often it has been.
        """
        apart = [card for card in due if not card.sure and not self.covers(self.fresh, card)]
        window = self._window([card for card in due if card not in apart])
        beside = [card for card in known if card.sure and card not in due and self._is_beside(card, window)]
        seen = [] if window is None else self._read_in(readers, window, [*due, *known], beside)
        for at, card in enumerate(seen):
            is_poor = window is not None and not card.sure and (beside or _is_far(window, card))
            is_poor = is_poor or (window is not None and _beyond(card.corners, window) > _WITHIN)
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
        found = self._read_in(readers, _round(card.corners, margin * card.height, extent(self.view.frame)), [card])
        there = [one for one in found if matching.lies_on(one, [card])]
        return max(there, key=lambda one: (one.sure, matching.overlap(one, card)), default=None)

    def _read_in(
        self, readers: Readers, window: Region, known: Sequence[TrackedCard], beside: Sequence[TrackedCard] = ()
    ) -> list[TrackedCard]:
        """The cards `beside` are painted out, since a strip of a card takes longer to read than a whole one."""
        origin, picture, cards = np.array((window[1].start, window[0].start), np.float32), self.view.crop(window), []
        if beside:
            picture, strips = (
                picture.copy(),
                grown(filled([card.corners - origin for card in beside], picture.shape), 2),
            )
            rim = np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])
            picture[strips > 0] = np.median(rim, 0)
        for one in readers.cards(picture, partial(self._lying, window=window, known=known)):
            corners = np.array(one.corners, np.float32) + origin
            card = TrackedCard(
                new_id(), one.label, one.sure, one.box, corners, one.face, self.now, probabilities=probabilities_of(one)
            )
            card = replace(card, text=one.text, printed=one.printed, colour=one.colour, is_face=one.is_face)
            clear = _beyond(corners, window) < _WITHIN and self._is_clear(corners, one.shown)
            cards.append(replace(card, outline=self.view.outline(corners), clear=clear))
        return cards

    def _lying(self, readings: list[CardReading], window: Region, known: Sequence[TrackedCard]) -> list[CardReading]:
        """Those of a window that lie on this zone's table. One that is `known` there still does under a hand."""
        origin = np.array((window[1].start, window[0].start), np.float32)
        places = [np.array(one.corners, np.float32) + origin for one in readings]
        own = [self._is_own(place) and not self._is_cut_off(place, window) for place in places]
        held = self.comparison.held([self.in_picture(place) for place in places]) if any(own) else own
        return [
            one
            for one, place, is_own, is_held in zip(readings, places, own, held, strict=True)
            if is_own and (not is_held or any(_lies_at(card, one, place) for card in known))
        ]

    def _is_own(self, corners: Corners) -> bool:
        return self.area.holds(self.view.point(*corners.mean(0)))

    def _is_cut_off(self, corners: Corners, window: Region) -> bool:
        return _beyond(corners.clip(0, self.view.frame.shape[1::-1]), window) > _CUT_OFF

    def _is_clear(self, corners: Corners, shown: float) -> bool:
        place = filled([self.in_picture(corners)], self.view.raw_downscaled.shape)
        round_it = self.view.downscaled[grown(place, 4) > grown(place, 2)]
        is_burnt = (round_it.max(1, initial=0) >= _BURNT).sum() > _MOSTLY * len(round_it)
        return shown > _WHOLE and not is_burnt and not (self.comparison.where(CellChange.HAND) & place).any()


def _beyond(corners: Corners, window: Region) -> float:
    """How far a card sticks out of a window, in its own lengths."""
    (top, bottom), (left, right) = ((span.start, span.stop) for span in window)
    outside = np.abs(corners - corners.clip((left, top), (right, bottom))).max()
    return float(outside / max(1, np.ptp(corners, axis=0).max()))


def _lies_at(card: TrackedCard, reading: CardReading, place: Corners) -> bool:
    return card.label == reading.label and matching.unmoved(card, replace(card, corners=place))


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
