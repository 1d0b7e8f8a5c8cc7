"""Where the cards lie in a picture, judged by their shape alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from companion.errors import BadInput
from companion.vision.card_edges import Edges
from companion.vision.card_geometry import (
    Array,
    area,
    centred_in,
    corners_of,
    from_square,
    grown,
    shared_area,
    shrunk,
    side_lengths,
    straightened,
)
from companion.vision.card_rectangles import ON_FRAME, Rectangles, find_rectangles
from companion.vision.readings import Picture, Point

FACE_HEIGHT = 480  # No face is kept larger.
SOFT = 3  # How much coarser to look when nothing is found: a close-up's edges may be that soft.
_SMALL = (64, 96)
_MOST_REFUSED = 300


@dataclass(frozen=True, slots=True)
class Outline:
    corners: tuple[Point, ...]  # Clockwise from the face's top left.
    face: Picture = field(compare=False, repr=False)  # The card alone, straightened, portrait.


def find_cards(picture: Picture) -> list[Outline]:
    scales = (0.5, 1) if 260 < max(picture.shape[:2]) <= 1300 else (1,)  # Full size shows a thin white border.
    found = [find_rectangles(Edges(picture, coarser)) for coarser in scales]
    both = Rectangles(np.concatenate([f.corners for f in found]), np.concatenate([f.seen for f in found]))
    cards = card_shaped(picture, both) or card_shaped(picture, find_rectangles(Edges(picture, SOFT)))
    return [outline(picture, corners) for corners in cards]


def only_card(picture: Picture) -> Picture:
    """The face of the one card in a teaching picture, which may be cropped to that card."""
    cards = find_cards(picture)
    areas = [area(np.array(card.corners)) for card in cards]
    cards = [card for card, size in zip(cards, areas, strict=True) if size > 0.4 * max(areas)]
    if has_card_shape(picture) and all(_is_printed_on(np.array(card.corners), picture) for card in cards):
        cropped = outline(picture, corners_of(picture)).face
        if _print_share(cropped) > 0.004:
            return cropped
    if not cards:
        raise BadInput("No card can be seen in the picture. Show one whole card on a ground of another colour.")
    if len(cards) > 1:
        raise BadInput(f"The picture shows {len(cards)} cards. Show one card at a time.")
    return cards[0].face


def has_card_shape(picture: Picture) -> bool:
    short, long = sorted(picture.shape[:2])
    return bool(short >= 40 and long <= 1.9 * short)


def outline(picture: Picture, corners: Array) -> Outline:
    width, height = map(float, side_lengths(corners))
    scale = min(1, FACE_HEIGHT / height)
    face = straightened(picture, corners, (max(1, round(width * scale)), max(1, round(height * scale))))
    return Outline(tuple((float(x), float(y)) for x, y in corners), face)


def card_shaped(picture: Picture, found: Rectangles, known: Sequence[Array] = ()) -> list[Array]:
    """The rectangles that are cards, and not a mat, a gap, a frame printed on a card or one of the `known` cards."""
    width, height = side_lengths(found.corners)
    score = found.seen.mean(1)
    fit = (score > 0.78) & (found.seen.min(1) > 0.4) & (height > 80) & ((found.seen == ON_FRAME).sum(1) < 3)
    fit &= (height < 1.85 * width) & ((height > 1.15 * width) | (score > 0.95))
    if known:
        areas = [area(card) for card in known]
        fit &= (width * height > 0.45 * min(areas)) & (width * height < 2.5 * max(areas))
        for card in known:
            fit &= ~centred_in(found.corners, card)
    # The larger of two equally clear rectangles is the card, and the smaller is printed on it.
    order = np.flatnonzero(fit)[np.argsort(-(score + 0.25 * np.log(width * height))[fit])]
    candidates = found.corners[order]
    clear = candidates[
        ((score > 0.86) & (found.seen[:, 1::2].min(1) > 0.85) & (height > 1.25 * width) & (height < 1.75 * width))[
            order
        ]
    ]
    least_print = np.where(found.seen.min(1) > 0.85, 0.004, 0.04)[order]  # A doubtful outline needs more to show.
    sizes = (width * height)[order]
    cards: list[Array] = []
    free, refused = np.ones(len(candidates), bool), 0
    for index, corners in enumerate(candidates):
        if not free[index] or _clashes(corners, [*known, *cards]):
            continue
        if _print_share(straightened(picture, corners, _SMALL)) < least_print[index]:
            free &= ~centred_in(candidates, grown(corners, -0.2, -0.2)) | (sizes < 0.4 * sizes[index])
            if (refused := refused + 1) > _MOST_REFUSED:
                break
        elif held := _cards_within(picture, corners, clear):
            free &= ~centred_in(candidates, corners) | (sizes < max(1.4 * max(map(area, held)), 0.5 * sizes[index]))
        else:
            cards.append(corners)
            free &= ~centred_in(candidates, corners)
    return cards


def _clashes(corners: Array, cards: Sequence[Array]) -> bool:
    shared = [shared_area(corners, card) for card in cards]
    return sum(shared) > 0.5 * area(corners) or any(s > 0.4 * area(c) for s, c in zip(shared, cards, strict=True) if s)


def _cards_within(picture: Picture, corners: Array, clear: Array) -> list[Array]:
    """The cards that this rectangle holds, if it is a mat or two cards side by side."""
    size = area(corners)
    inside: list[Array] = []
    for other in clear[centred_in(clear, corners)]:
        if area(other) < 0.56 * size and shared_area(other, corners) > 0.85 * area(other):
            inside += [] if _clashes(other, inside) else [other]
    if not inside:
        return []
    if sum(map(area, inside)) > 0.72 * size:  # Or else one card with a line across it.
        return inside if _is_notched(picture, corners) else []
    if max(map(area, inside)) > 0.25 * size:  # A panel across the card.
        return []
    is_bare_between = _print_beside(picture, corners, inside).sum() < 0.35 * _print_beside(picture, corners, []).sum()
    return inside if is_bare_between else []


def _print_beside(picture: Picture, corners: Array, parts: list[Array]) -> Array:
    printed = _print(straightened(picture, corners, _SMALL))
    for part in parts:
        spot = cv2.perspectiveTransform(part[None], np.linalg.inv(from_square(corners)))[0] * _SMALL
        cv2.fillConvexPoly(printed, np.rint(spot).astype(np.int32), 0)
        cv2.polylines(printed, [np.rint(spot).astype(np.int32)], True, 0, 11)
    return printed


def _is_notched(picture: Picture, corners: Array) -> bool:
    """Whether the ground shows in the middle of both long sides, as it does between two cards' round corners."""
    sides = straightened(picture, grown(corners, 0.08, 0), (116, 100)).astype(np.float32)
    for strip in (sides[:, :14], sides[:, :-15:-1]):
        contrast = np.abs(strip[:, 3:] - strip[:, :1]).sum(2)
        usual = np.median(contrast, 0)
        if not ((usual > 30) & (contrast[44:56].min(0) < 0.65 * usual)).any():
            return False
    return True


def _print(face: Picture) -> Array:
    """1 where something is printed, away from the rim. Wood grain changes in one direction only, and print in two."""
    small = shrunk(face, _SMALL)
    x, y = (cv2.Sobel(small, cv2.CV_32F, *order, scale=1 / 4) for order in ((1, 0), (0, 1)))
    xx, xy, yy = (cv2.blur(cv2.transform(product, np.full((1, 3), 1 / 3)), (7, 7)) for product in (x * x, x * y, y * y))
    both, one = (xx + yy) / 2, cv2.magnitude((xx - yy) / 2, xy)
    printed = np.zeros(_SMALL[::-1], np.uint8)
    printed[10:-10, 10:-10] = (both - 1.15 * one > (4 + 0.04 * small.mean()) ** 2)[10:-10, 10:-10]
    return printed


def _print_share(face: Picture) -> float:
    return float(_print(face).mean())


def _is_printed_on(corners: Array, picture: Picture) -> bool:
    """Whether a rectangle is a frame or panel of a card that fills the picture, rather than a card on some ground."""
    size = np.array(picture.shape[1::-1])
    low, high = corners.min(0), corners.max(0)
    if area(corners) < 0.95 * np.prod(high - low):
        return False
    before, after = low / size, 1 - high / size
    across = int(size.argmin())
    centred = np.abs(before - after) < 0.03
    if np.minimum(before, after).max() < 0.09 and area(corners) > 0.68 * size.prod():
        return _rim_is_paper(picture, pale=True)
    if centred.all() or not centred[across] or before[across] > 0.22 or not _rim_is_paper(picture):
        return False
    return bool(_print_beside(picture, corners_of(picture), [corners]).mean() > 0.004)


def _rim_is_paper(picture: Picture, pale: bool = False) -> bool:
    """Whether the picture's rim is of one even colour, as a card's border is."""
    small = cv2.resize(picture, (64, 64), interpolation=cv2.INTER_AREA).astype(np.float32)
    rim = np.concatenate([small[0, 8:-8], small[-1, 8:-8], small[8:-8, 0], small[8:-8, -1]])
    return bool(
        rim.std(0).max() < 0.12 * rim.mean() + 2 and (not pale or rim.mean() > 0.8 * np.percentile(small.mean(2), 95))
    )
