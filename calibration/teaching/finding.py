"""Finds a tableful of untaught cards, knowing that they are of one size and have gaps between them."""

import cv2
import numpy as np

from calibration.advice import height_of
from calibration.corners import sharpened
from companion.tracking.straightening import Matrix
from companion.vision.outlines import Outline, find_cards, outline
from companion.vision.readings import Picture

_WORKING_SIDE = 1280


def spread_cards(picture: Picture) -> list[Outline]:
    """By edges alone, two neighbours can pass for one card, and so can a panel printed on one.

    So where a card-shaped patch stands out from the table by its colour, the patch has the last word.
    """
    patches, alone = _patches(picture)
    areas = [_area(patch) for patch in patches]
    if alone and len(patches) > 2 and max(areas) < 1.25 * min(areas):  # Ten times as fast as the search by edges.
        return [outline(picture, patch) for patch in patches]
    cards = find_cards(picture)
    for patch in patches if cards else ():
        size = _area(patch)
        shares = [_shared(patch, np.array(card.corners)) for card in cards]
        sizes = [_area(np.array(card.corners)) for card in cards]
        inside = [own for own, share in zip(sizes, shares, strict=True) if share > 0.8 * own]
        agreed = any(share > 0.88 * max(size, own) for own, share in zip(sizes, shares, strict=True))
        touching = len(inside) > 1 and sum(inside) > 0.75 * size and max(inside) < 1.25 * min(inside)
        mat = size > 3.4 * max(inside, default=float(np.median(sizes)))
        if not (agreed or touching or mat):
            others = [
                card for card, own, share in zip(cards, sizes, shares, strict=True) if share < 0.2 * min(own, size)
            ]
            cards = [*others, outline(picture, patch)]
    return _of_one_size(cards)


def _of_one_size(cards: list[Outline]) -> list[Outline]:
    """Without the lid, the rule sheet and whatever else is shaped like a card. Of two sizes, the smaller stays."""
    heights = sorted(map(height_of, cards))
    usual = heights[(len(heights) - 1) // 2] if heights else 0
    return [card for card in cards if 0.72 * usual < height_of(card) < 1.38 * usual]


def _patches(picture: Picture) -> tuple[list[Matrix], bool]:
    """The corners of each, clockwise from a short side's left end, and whether nothing else stands out."""
    scale = min(1, _WORKING_SIDE / max(picture.shape[:2]))
    small = cv2.blur(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), (3, 3))
    colours = cv2.cvtColor(small, cv2.COLOR_BGR2LAB)
    sample = colours[::8, ::8].reshape(-1, 3)
    table = np.median(sample, 0)
    reach = np.maximum(5 * np.median(np.abs(sample - table), 0), (22, 8, 8))
    mask = cv2.bitwise_not(cv2.inRange(colours, table - reach, table + reach))
    grey, patches, things = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32), [], 0
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if (size := cv2.contourArea(contour)) < 2500 * scale**2:
            continue
        things += 1
        corners = cv2.approxPolyN(contour, 4).reshape(-1, 2).astype(np.float64) if len(contour) >= 4 else np.empty(0)
        if len(corners) != 4 or size < 0.95 * _area(corners):
            continue
        corners = corners if cv2.contourArea(corners.astype(np.float32), oriented=True) > 0 else corners[::-1]
        sides = np.linalg.norm(np.roll(corners, -1, 0) - corners, axis=1)
        short, long = sorted((sides[0] + sides[2], sides[1] + sides[3]))
        whole = corners.min() > 1 and (corners.max(0) < np.array(mask.shape[::-1]) - 2).all()
        if whole and long > 160 * scale and 1.15 * short < long < 1.85 * short:
            patches.append(sharpened(grey, (np.roll(corners, int(sides[0] > sides[1]), 0) + 0.5) / scale - 0.5))
    return patches, things == len(patches)


def _area(corners: Matrix) -> float:
    return float(cv2.contourArea(corners.astype(np.float32)))


def _shared(one: Matrix, other: Matrix) -> float:
    return float(cv2.intersectConvexConvex(one.astype(np.float32), other.astype(np.float32))[0])
