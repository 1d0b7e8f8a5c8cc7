"""Reads which of a game's colours a card has, from its index and from what runs round its edge."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from companion.core.printing import Guess, Hue
from companion.vision.cards.geometry import Array
from companion.vision.printed.glyphs import Mark
from companion.vision.readings import Picture

# Chosen on rendered cards and two sets of photos.
_COLOURED, _VIVID = 0.25, 0.36  # Saturation. Cream, and white in a poor light, have less than the first.
_DARK = 0.45  # Of white. A darker ink counts as less saturated, so that a bluish black has no colour.
_WHITISH = 0.5  # A white's weakest channel over its strongest, in the most coloured light that is allowed for.
_NO_COLOUR = 3.2  # Spreads from a colour's centre, at which a hue is as likely to be none of them.
_SURE = 0.9  # Odds of a hue's name.
_ALL_ROUND, _UNBROKEN = 0.85, 0.96  # Of the card's edge: a frame or a ground, and one that no illustration breaks.
_NEARLY_ROUND, _MOSTLY = 0.72, 0.5
_GOLD = Hue(48, 20)  # Digits and badges are often this on cards of every colour.
_SMALL = (64, 100)
_DEPTHS = range(2, 11)  # The rings of the small face that are its edge. The table may show outside the first.
_SETTLED = 0.65  # How a colour's spread shrinks once a box has shown it.

Hues = Mapping[str, Hue]


class _Frame(NamedTuple):
    """What runs round one taught face."""

    name: str  # The card's colour.
    off: float | None  # Degrees from that colour's usual hue, or None if it does not run all round.
    key: Hashable


class Palette:
    """A game's colours as one box has them, in its own light. They settle as its cards are taught."""

    def __init__(self, hues: Hues) -> None:
        self._usual = hues
        self._seen: list[_Frame] = []

    def teach(self, name: str, face: Picture, key: Hashable) -> None:
        hue = self._usual[name]
        angles, saturations = _polar(_edge(face), _white(face, np.zeros(face.shape[:2], bool)))
        off = _apart(angles, hue.centre)
        near = (saturations > _VIVID) & (np.abs(off) < _NO_COLOUR * hue.spread)
        self._seen.append(_Frame(name, float(np.median(off[near])) if near.any(0).mean() > _ALL_ROUND else None, key))

    def forget(self, key: Hashable) -> None:
        self._seen = [frame for frame in self._seen if frame.key != key]

    @property
    def hues(self) -> Hues:
        shifts = {name: [off for one, off, _ in self._seen if one == name and off is not None] for name in self._usual}
        return {
            name: Hue(hue.centre + float(np.median(shifts[name])), hue.spread * _SETTLED) if shifts[name] else hue
            for name, hue in self._usual.items()
        }

    @property
    def is_framed(self) -> bool | None:
        """Whether the box's cards have their colour all round them. None until cards of several colours have told."""
        framed = {name for name, off, _ in self._seen if off is not None}
        bare = [name for name, off, _ in self._seen if off is None]
        if len(framed) > 1 and len(bare) <= 0.25 * len(self._seen):
            return True
        return False if len(set(bare)) > 2 and len(bare) >= 0.7 * len(self._seen) else None


class _Tint(NamedTuple):
    """The colour of one part of a card."""

    names: tuple[str, ...]  # The likeliest first.
    odds: float
    saturation: float
    is_gold: bool
    share: float = 0  # For a colour of the edge: of the way round.
    is_loose: bool = False  # It lies under the index, but may be a part of the illustration.

    @property
    def name(self) -> str:
        return self.names[0]


def read_colour(face: Picture, covered: Array, index: Sequence[Mark], palette: Palette) -> Guess | None:
    """A frame or a ground decides, with the index's ink or its badge. Where they differ, neither is sure."""
    white, hues = _white(face, covered), palette.hues
    edge = _edge_tints(face, covered, white, hues)
    frames = [] if palette.is_framed is False else [tint for tint in edge if tint.share > _ALL_ROUND]
    marked = [tint for mark in index for tint in _index_tints(face, mark, white, hues, bool(frames))]
    if frames and palette.is_framed:
        marked = [tint for tint in marked if tint.name in [frame.name for frame in frames]]
    if not (marked or edge):
        return None
    best, rivals, is_plain = _weighed(marked, frames, edge)
    others = [tint.name for tint in rivals if tint.name != best.name]
    sure = is_plain and not others and best.odds > _SURE and best.saturation > _VIVID
    return Guess(best.name, sure, tuple(dict.fromkeys([*others, best.names[1]])))


def _weighed(marked: list[_Tint], frames: list[_Tint], edge: list[_Tint]) -> tuple[_Tint, list[_Tint], bool]:
    """The likeliest colour, those that cast doubt on it, and whether it lies where a card's own colour would."""

    def strongest(tints: list[_Tint]) -> _Tint:
        return max(tints, key=lambda tint: tint.saturation)

    def as_strong(tints: list[_Tint], best: _Tint) -> list[_Tint]:
        return [tint for tint in tints if tint.saturation > 0.7 * best.saturation]

    if not marked:
        best = strongest(frames or edge[:1])
        return best, as_strong(frames, best), bool(frames)
    along = {tint.name: tint for tint in edge if tint.share > _MOSTLY}
    if agreed := [tint for tint in marked if tint.name in along]:
        best = max(strongest(agreed), along[strongest(agreed).name], key=lambda tint: tint.odds)
        share, is_plain = along[best.name].share, any(not tint.is_loose and tint.odds > _SURE for tint in agreed)
        is_own = is_plain or share > (_NEARLY_ROUND if all(tint.is_loose for tint in agreed) else _UNBROKEN)
        rivals = [] if along[best.name] in frames else edge[:1]
        return best, [*rivals, *as_strong([tint for tint in marked if not tint.is_gold], best)], is_own
    best, unbroken = strongest(marked), [tint for tint in frames if tint.share > _UNBROKEN]
    if unbroken and (best.is_gold or strongest(unbroken).saturation > best.saturation):
        frame = strongest(unbroken)
        return frame, [*as_strong(unbroken, frame), *(tint for tint in marked if tint.saturation > _VIVID)], True
    return best, [*marked, *(frames if best.is_gold else as_strong(unbroken, best))], not best.is_loose


def _white(face: Picture, covered: Array) -> Array:
    """The colour of the light, from the palest print. A card with nothing like white on it is taken as it is."""
    inner = np.s_[2:-2:2, 2:-2:2]
    pixels = cv2.blur(face, (2, 2))[inner][~covered[inner]].astype(np.float32)
    weakest = pixels.min(1)
    for palest in (98.5, 99.7):  # A rim, or else no more than the whites of some eyes.
        white = pixels[weakest >= np.percentile(weakest, palest)].mean(0) + 1
        if white.min() > _WHITISH * white.max() and white.max() > 0.8 * np.percentile(pixels, 99.5):
            return np.asarray(white)
    return np.asarray(white if white.min() > _WHITISH * white.max() else np.full(3, pixels.max() + 1))


def _polar(colours: Array, white: Array) -> tuple[Array, Array]:
    """Hue in degrees, and saturation, as they would be in white light."""
    balanced = (colours / white).astype(np.float32).reshape(-1, 1, 3)
    hue, saturation, value = cv2.cvtColor(balanced, cv2.COLOR_BGR2HSV).reshape(-1, 3).T
    return hue.reshape(colours.shape[:-1]), (saturation * np.minimum(value / _DARK, 1)).reshape(colours.shape[:-1])


def _apart(angles: Array, centre: float | Array) -> Array:
    return np.asarray((angles - centre + 180) % 360 - 180)


def _spreads(angles: Array, hues: Hues) -> Array:
    """How many spreads each angle is from each colour, along a new last axis."""
    centres, spreads = np.array(list(hues.values())).T
    return np.asarray(np.abs(_apart(angles[..., None], centres)) / spreads)


def _tint(colour: Array, white: Array, hues: Hues, share: float = 0) -> _Tint | None:
    angle, saturation = _polar(colour[None], white)
    spreads = _spreads(angle, hues)[0]
    if saturation[0] < _COLOURED or spreads.min() > _NO_COLOUR + 1:
        return None
    weights = np.exp(-(spreads**2) / 2)
    names = tuple(list(hues)[at] for at in spreads.argsort())
    odds = weights.max() / (weights.sum() + np.exp(-(_NO_COLOUR**2) / 2))
    return _Tint(
        names, float(odds), float(saturation[0]), bool(abs(_apart(angle, _GOLD.centre)[0]) < _GOLD.spread), share
    )


def _edge(face: Array) -> Array:
    """The band along the face's edge, unrolled: a row for each depth, and a column for each place round the card."""
    small, (width, height) = cv2.resize(face, _SMALL, interpolation=cv2.INTER_AREA), _SMALL
    rings = []
    for depth in _DEPTHS:
        across, down = (np.linspace(depth, side - 1 - depth, side // 2).astype(int) for side in _SMALL)
        sides = (
            small[depth, across],
            small[down, width - 1 - depth],
            small[height - 1 - depth, across],
            small[down, depth],
        )
        rings.append(np.concatenate(sides))
    return np.array(rings)


def _edge_tints(face: Picture, covered: Array, white: Array, hues: Hues) -> list[_Tint]:
    """Each colour along the edge, with the share of the way round that it runs. The longest first."""
    band, shows = _edge(face), _edge(covered.astype(np.uint8)) == 0
    angles, saturations = _polar(band, white)
    spreads = _spreads(angles, hues)
    tints = []
    for at in range(len(hues)):
        has = shows & (saturations > _COLOURED) & (spreads.argmin(-1) == at) & (spreads.min(-1) < _NO_COLOUR)
        # A frame keeps to one depth, but for the error in the card's outline.
        share = max(has[depth : depth + 4].any(0).sum() for depth in range(len(has) - 3)) / max(1, shows.any(0).sum())
        if share > 0.2:
            purest = band[has & (saturations >= np.median(saturations[has]))]
            tints.append(_tint(np.median(purest, axis=0), white, hues, float(share)))
    return sorted(filter(None, tints), key=lambda tint: -tint.share)


def _index_tints(face: Picture, mark: Mark, white: Array, hues: Hues, is_framed: bool) -> list[_Tint]:
    """The colours of the digit, and of the badge or the band that it stands on."""
    left, top, width, height = mark.box
    mask = np.zeros(face.shape[:2], np.uint8)
    mask[top : top + height, left : left + width] = mark.mask
    away = cv2.distanceTransform(1 - mask, cv2.DIST_L2, 3) / mark.size
    close = (away > 0.09) & (away < 0.24)  # Beyond an outline or a shadow, and within a badge.
    ground = np.median(face[close], axis=0)
    alike = np.linalg.norm(face - ground, axis=2) < 0.14 * np.linalg.norm(white)
    _, regions = cv2.connectedComponents((alike | (away <= 0.09)).astype(np.uint8))
    region = _filled(regions == regions[mask > 0][0])
    around = (away > 1.1) & (away < 1.7)
    is_shape = region.sum() > 0.9 * cv2.contourArea(cv2.convexHull(cv2.findNonZero(region)))
    is_centred = np.linalg.norm(np.argwhere(region).mean(0)[::-1] - mark.centre) < 0.3 * mark.size
    is_badge = region[around].sum() < 0.12 * around.sum() and (is_centred or is_shape)
    ink, under = _tint(mark.ink, white, hues), _tint(ground, white, hues)
    within = (_filled(mask) > 0) & ~alike & (_polar(face, white)[1] > _VIVID)
    if ink is None and within.sum() > 0.2 * mask.sum():  # The mark may be the outline of a coloured digit.
        ink = _tint(np.median(face[within], axis=0), white, hues)
        ink = None if ink and under and under.name == ink.name else ink
    if under and (alike[close].mean() < 0.6 or not (is_badge or (is_shape and not is_framed))):
        under = None if is_framed or ink else under._replace(is_loose=True)
    return [tint for tint in (ink, under) if tint]


def _filled(mask: Array) -> Array:
    filled = np.zeros(mask.shape, np.uint8)
    outlines, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return cv2.drawContours(filled, outlines, -1, (1,), cv2.FILLED)
