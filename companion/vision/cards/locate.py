"""Locates every card in a picture, taught or not."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from companion.vision.cards.geometry import Array, area, corners_of, grown, is_convex, shared_area, side_lengths, turned
from companion.vision.cards.locator_nets import CELL, FOUND_SIZES, OUTSIDE, CardFinder, Located, Outliner
from companion.vision.cards.pyramid import Pyramid
from companion.vision.network import MODELS
from companion.vision.readings import Picture

_LEAST_CARD = 80  # Pixels. Nothing smaller could be identified.
_MOST_SEARCHED = 450_000  # Pixels given to the finder at once. In a larger photo the least card grows with it.
_MOST_OUTLINED = 150  # Bounds the time that a busy cloth can take.
_MOST_PASSES = 4
_SETTLED = 0.035  # Of a card's height: an outline that moves less needs no further pass.
_SAME_PLACE = 0.72  # Two outlines that share this much of the larger are of one card.
_UNLIKE_SIZES = 2.5  # The cards of one game differ less than this in area.
_MAT = 5  # A printed panel has at least a fifth of its card's area.
_LONGER = (0.05, 0.2)  # On each side, in shares of the width and the height.
_LEAST_SHOWN = 0.3  # The corners of a card that shows less can only be guessed.
# Odds, set with rendered tables and the photos in view.
WORTH_OUTLINING = 0.4
IS_A_CARD = 0.5  # Enough for a card that is known by its print.
SURELY_A_CARD = 0.9  # What it takes for any other.
_PLAINLY_A_CARD = 0.99  # A panel on such a card is not looked at, and nor is a mat under two.


class Locator:
    """Gives the corners of each card, and the part of it that shows."""

    def __init__(self, models: Path = MODELS) -> None:
        self._finder, self._outliner = CardFinder(models), Outliner(models)

    def locate(self, picture: Pyramid) -> list[Located]:
        """The cards that are plain to see without knowing their print."""
        cards: list[Located] = []
        for card in self.outlines(picture):
            if card.presence > SURELY_A_CARD and not any(clash(card, other) for other in cards):
                cards.append(card)
        return cards

    def outlines(self, picture: Pyramid) -> list[Located]:
        """Of every card, and perhaps of a panel printed on one or of a mat under some. The likeliest first."""
        cards: list[Located] = []
        for _, corners in sorted(self._rough(picture), key=lambda found: -found[0])[:_MOST_OUTLINED]:
            if any(card.presence > _PLAINLY_A_CARD and _is_printed_on(corners, card) for card in cards):
                continue
            card = self._settled(picture, corners, cards)
            if card and IS_A_CARD < card.presence <= SURELY_A_CARD:  # It may be a part of a card with faint edges.
                longer = self._settled(picture, grown(card.corners, *_LONGER), cards)
                card = longer if longer and longer.presence > _PLAINLY_A_CARD else card
            if card and card.presence > IS_A_CARD and card.share_shown() > _LEAST_SHOWN:
                cards.append(card)
        cards = [card for card in cards if not _is_mat(card, cards)]
        cards = [card for card in cards if not _is_panel(card, cards)]
        if all(card.presence <= SURELY_A_CARD for card in cards) and (whole := self.whole(picture)):
            if whole.presence > _PLAINLY_A_CARD:
                cards.append(whole)
            elif whole.presence > IS_A_CARD and not cards:  # A die on a bare table looks much the same.
                cards.append(replace(whole, presence=IS_A_CARD))
        return sorted(cards, key=lambda card: -card.presence)

    def confirms(self, picture: Pyramid, card: Located) -> bool:
        """Whether an outline is surely a card, whatever its print. One in any doubt is looked at upside down too."""
        if not SURELY_A_CARD < card.presence <= _PLAINLY_A_CARD:
            return card.presence > SURELY_A_CARD
        again = self._outliner.outline(picture, turned(card.corners, 2))
        return card.presence + again.presence > 2 * SURELY_A_CARD

    def whole(self, picture: Pyramid) -> Located | None:
        """The picture itself taken for a card, however unlikely. None if it has not a card's shape."""
        frame = picture.level(0)
        return self._settled(picture, corners_of(frame), []) if has_card_shape(frame) else None

    def _rough(self, picture: Pyramid) -> Iterator[tuple[float, Array]]:
        height, width = picture.level(0).shape[:2]
        scale = min(FOUND_SIZES[0] / _LEAST_CARD, math.sqrt(_MOST_SEARCHED / (height * width)))
        while min(height, width) * scale >= FOUND_SIZES[0] / 2:
            size = np.rint(np.array([width, height]) * scale).astype(int)
            small = cv2.resize(picture.level(int(-math.log2(scale))), size.tolist())
            across, down = (-size % (2 * CELL)).tolist()
            padded = cv2.copyMakeBorder(small, 0, down, 0, across, cv2.BORDER_CONSTANT, value=(OUTSIDE,) * 3)
            for probability, corners in self._finder.find(np.asarray(padded, np.uint8), WORTH_OUTLINING):
                yield probability, (corners + 0.5) * (width, height) / size - 0.5
            if size.max() <= FOUND_SIZES[1]:
                return
            scale /= 2

    def _settled(self, picture: Pyramid, corners: Array, known: list[Located]) -> Located | None:
        """Where the outliner comes to rest from these corners. None if that is on a card that is known already."""
        card, is_settled = None, False
        for passes in range(_MOST_PASSES + 1):
            if not is_convex(corners) or any(_same_place(corners, other.corners) for other in known):
                return None
            if is_settled or passes == _MOST_PASSES:
                break
            card = self._outliner.outline(picture, corners)
            moved = np.linalg.norm(card.corners[:, None] - corners, axis=2).min(1).max()
            corners = card.corners
            is_settled = card.presence < IS_A_CARD / 5 or moved < _SETTLED * side_lengths(corners)[1]
        return card


def has_card_shape(picture: Picture) -> bool:
    short, long = sorted(picture.shape[:2])
    return bool(short >= 40 and long <= 1.9 * short)


def _same_place(one: Array, other: Array) -> bool:
    shared = shared_area(one, other)
    return shared > 0 and shared > _SAME_PLACE * max(area(one), area(other))


def _is_within(corners: Array, outer: Array) -> bool:
    shared = shared_area(corners, outer)
    return shared > 0 and shared > 0.85 * area(corners)


def _is_mat(outline: Located, cards: list[Located]) -> bool:
    """Whether it holds two cards that are at least as plain: it is then a mat, or those cards side by side."""
    within = (card for card in cards if card is not outline and _is_within(card.corners, outline.corners))
    return sum(card.presence > min(_PLAINLY_A_CARD, outline.presence - 0.005) for card in within) > 1


def _is_panel(outline: Located, cards: list[Located]) -> bool:
    others = (
        card for card in cards if card is not outline and card.presence > max(SURELY_A_CARD, outline.presence - 0.03)
    )
    return any(area(card.corners) > area(outline.corners) and _is_printed_on(outline.corners, card) for card in others)


def _is_printed_on(corners: Array, card: Located) -> bool:
    # A much smaller one may be a card, and this a mat.
    is_panel = _is_within(corners, card.corners) and area(corners) > area(card.corners) / _MAT
    return is_panel and card.share_within(corners) > 0.85


def clash(one: Located, other: Located) -> bool:
    """Whether at most one of two outlines can be a card."""
    small, large = sorted((one, other), key=lambda card: area(card.corners))
    shared = shared_area(small.corners, large.corners) / area(small.corners)
    if shared < 0.5:
        return False
    if area(large.corners) > _UNLIKE_SIZES * area(small.corners):
        return shared > 0.8
    both_show = large.shown(small.corners, (8, 12)) * small.shown(small.corners, (8, 12))
    return bool(both_show.mean() - (1 - shared) > 0.45)  # No spot can show on two cards.
