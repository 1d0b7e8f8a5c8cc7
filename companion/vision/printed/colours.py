"""Reads which of a game's colours a card has, from its index and from what runs round its edge."""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from companion.core.card_print import Hue, LabelGuess
from companion.vision.cards.geometry import Array
from companion.vision.clipping import CLIPPED, ClippedColour, clipped_colours
from companion.vision.printed.glyphs import Mark
from companion.vision.readings import Picture

# Chosen on rendered cards and two sets of photos of UNO cards, but where another source is named.
# Hues and saturation.
_COLOURED, _VIVID = 0.25, 0.36  # Saturation. Cream, and white in a poor light, have less than the first.
_AS_STRONG = 0.7  # Of a tint's saturation. A weaker one is no rival.
_DARK = 0.45  # Of white. A darker ink counts as less saturated, so that a bluish black has no colour.
_NO_COLOUR = 3.2  # Spreads from a colour's centre, at which a hue is as likely to be none of them.
_SURE = 0.9  # Odds of a hue's name.
_TYPICAL = 1.5  # Spreads from a colour's centre, within which its inks mostly lie.
_GOLD = Hue(48, 20)  # Digits and badges are often this on cards of every colour.
_BETWEEN_DEG = 4.2  # The spread of a hue that lies between two colours. Set with the photos of Rummikub tiles in view.
_BETWEEN_SHARE = 0.11  # The most for that spread, as a share of the gap between the two.
_PRIMARIES = np.array([240, 120, 0])  # The hue of each channel, in degrees.
_CLIPPED_TINT_DEG = 15  # A tint this near to a clipped colour is that one.
# White.
_WHITISH = 0.5  # Its weakest channel over its strongest, in the most coloured light that is allowed for.
_PALEST = (98.5, 99.7)  # The percentiles from which it is taken: a rim, or else no more than the whites of some eyes.
_BRIGHTEST, _AS_BRIGHT = 99.5, 0.8  # A percentile of all levels, and the share of it that white must have.
# The edge. Shares are of the way round the card.
_SMALL_PX = (64, 100)
_DEPTHS_PX = range(2, 11)  # The rings of the small face that are its edge. The table may show outside the first.
_WANDER_PX = 4  # A frame keeps to one depth, but for the error in the card's outline.
_ALL_ROUND, _UNBROKEN = 0.85, 0.96  # A frame or a ground, and one that no illustration breaks.
_NEARLY_ROUND, _MOSTLY, _IN_PART = 0.72, 0.5, 0.2
# A box's taught faces.
_SETTLED = 0.65  # The share of a colour's spread that is left once one has shown it.
_FRAMED, _BARE = 0.75, 0.7  # The share of them with a frame, or with none, that tells the box's design.
_FRAMED_COLOURS, _BARE_COLOURS = 2, 3  # In at least so many colours. A frame is more easily missed than imagined.
# Round the index. Lengths are in its heights.
_CLOSE = (0.09, 0.24)  # From the digit: beyond an outline or a shadow, and within a badge.
_AROUND = (1.1, 1.7)  # The same, beyond any badge.
_SAME_PAINT = 0.14  # Of white: how far apart two pixels of one paint may be.
_EVEN_GROUND = 0.6  # The least share of the first ring that a badge's paint has.
_SPILLED = 0.12  # The most that it has of the second.
_CONVEX, _CENTRED = 0.9, 0.3  # A badge fills this much of its hull, or has its centre this near to the digit's.
_OUTLINED = 0.2  # Of a mark's area: with this much colour within it, it is an outline.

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
        edge = _edge(face)
        if _clipped(face, np.median(edge, axis=(0, 1))):  # Its hue is the light's.
            return
        hue = self._usual[name]
        angles, saturations = _polar(edge, _white(face, np.zeros(face.shape[:2], bool)))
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
        if len(framed) >= _FRAMED_COLOURS and len(bare) <= (1 - _FRAMED) * len(self._seen):
            return True
        return False if len(set(bare)) >= _BARE_COLOURS and len(bare) >= _BARE * len(self._seen) else None


class _Tint(NamedTuple):
    """The colour of one part of a card."""

    names: tuple[str, ...]  # The likeliest first.
    probability: float
    saturation: float
    is_gold: bool
    levels: Array  # As the camera gave them.
    share: float = 0  # For a colour of the edge: of the way round.
    is_loose: bool = False  # It lies under the index, but may be a part of the illustration.

    @property
    def name(self) -> str:
        return self.names[0]


def read_colour(face: Picture, covered: Array, index: Sequence[Mark], palette: Palette) -> LabelGuess | None:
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
    name, *others = dict.fromkeys([*_unclipped(face, best, hues), *(tint.name for tint in rivals)])
    sure = is_plain and not others and best.probability > _SURE and best.saturation > _VIVID
    return LabelGuess(name, sure, tuple(other for other in dict.fromkeys([*others, best.names[1]]) if other != name))


def _weighed(marked: list[_Tint], frames: list[_Tint], edge: list[_Tint]) -> tuple[_Tint, list[_Tint], bool]:
    """The likeliest colour, those that cast doubt on it, and whether it lies where a card's own colour would."""

    def strongest(tints: list[_Tint]) -> _Tint:
        return max(tints, key=lambda tint: tint.saturation)

    def as_strong(tints: list[_Tint], best: _Tint) -> list[_Tint]:
        return [tint for tint in tints if tint.saturation > _AS_STRONG * best.saturation]

    if not marked:
        best = strongest(frames or edge[:1])
        return best, as_strong(frames, best), bool(frames)
    along = {tint.name: tint for tint in edge if tint.share > _MOSTLY}
    if agreed := [tint for tint in marked if tint.name in along]:
        best = max(strongest(agreed), along[strongest(agreed).name], key=lambda tint: tint.probability)
        share, is_plain = along[best.name].share, any(not tint.is_loose and tint.probability > _SURE for tint in agreed)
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
    for palest in _PALEST:
        white = pixels[weakest >= np.percentile(weakest, palest)].mean(0) + 1
        if white.min() > _WHITISH * white.max() and white.max() > _AS_BRIGHT * np.percentile(pixels, _BRIGHTEST):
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
    probability = weights.max() / (weights.sum() + np.exp(-(_NO_COLOUR**2) / 2) + _between(float(angle[0]), hues))
    is_gold = bool(abs(_apart(angle, _GOLD.centre)[0]) < _GOLD.spread)
    return _Tint(names, float(probability), float(saturation[0]), is_gold, colour, share)


def _between(angle: float, hues: Hues) -> float:
    """How well a hue fits the colour that lies between its two neighbours, as orange does between red and yellow."""
    before = min(hues.values(), key=lambda hue: (angle - hue.centre) % 360)
    after = min(hues.values(), key=lambda hue: (hue.centre - angle) % 360 or 360)
    gap = (after.centre - before.centre) % 360 or 360
    off = (angle - before.centre) % 360 - gap * before.spread / (before.spread + after.spread)
    return math.exp(-((off / min(_BETWEEN_DEG, _BETWEEN_SHARE * gap)) ** 2) / 2)


def _clipped(face: Picture, levels: Array) -> ClippedColour | None:
    """What is known of a colour of the face, if too much light may have made it out of another."""
    if levels.max() < CLIPPED:
        return None
    angle = _polar(levels[None], np.full(3, 255))[0]
    return next((one for one in clipped_colours(face) if abs(_apart(angle, one.hue)[0]) < _CLIPPED_TINT_DEG), None)


def _unclipped(face: Picture, tint: _Tint, hues: Hues) -> list[str]:
    """The colours that too much light may have turned into this tint, the likeliest first. Its own is among them."""
    if (clipped := _clipped(face, tint.levels)) is None:
        return [tint.name]
    # Each clipped channel may hide any excess, which draws the hue towards that channel's primary.
    ends = _apart(_PRIMARIES[tint.levels >= CLIPPED], clipped.hue)
    spreads = _spreads(clipped.hue + np.linspace(0, ends).ravel(), hues).min(0)
    names = list(dict.fromkeys([tint.name, *(name for name, off in zip(hues, spreads, strict=True) if off < _TYPICAL)]))
    if clipped.fringe_hue is None:
        return names
    fringe = dict(zip(hues, _spreads(np.array(clipped.fringe_hue), hues), strict=True))
    return sorted(names, key=fringe.__getitem__)


def _edge(face: Array) -> Array:
    """The band along the face's edge, unrolled: a row for each depth, and a column for each place round the card."""
    small, (width, height) = cv2.resize(face, _SMALL_PX, interpolation=cv2.INTER_AREA), _SMALL_PX
    rings = []
    for depth in _DEPTHS_PX:
        across, down = (np.linspace(depth, side - 1 - depth, side // 2).astype(int) for side in _SMALL_PX)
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
        rings = (has[depth : depth + _WANDER_PX] for depth in range(len(has) - _WANDER_PX + 1))
        share = max(ring.any(0).sum() for ring in rings) / max(1, shows.any(0).sum())
        if share > _IN_PART:
            purest = band[has & (saturations >= np.median(saturations[has]))]
            tints.append(_tint(np.median(purest, axis=0), white, hues, float(share)))
    return sorted(filter(None, tints), key=lambda tint: -tint.share)


def _index_tints(face: Picture, mark: Mark, white: Array, hues: Hues, is_framed: bool) -> list[_Tint]:
    """The colours of the digit, and of the badge or the band that it stands on."""
    left, top, width, height = mark.box
    x, y = (max(0, start - round(_AROUND[1] * mark.size)) for start in (left, top))
    face = face[y : top + height + round(_AROUND[1] * mark.size), x : left + width + round(_AROUND[1] * mark.size)]
    left, top = left - x, top - y
    mask = np.zeros(face.shape[:2], np.uint8)
    mask[top : top + height, left : left + width] = mark.mask
    away = cv2.distanceTransform(1 - mask, cv2.DIST_L2, 3) / mark.size
    close = (away > _CLOSE[0]) & (away < _CLOSE[1])
    ground = np.median(face[close], axis=0)
    off = face - ground.astype(np.float32)
    alike = cv2.transform(off * off, np.ones((1, 3))) < np.square(_SAME_PAINT * np.linalg.norm(white))
    _, regions = cv2.connectedComponents((alike | (away <= _CLOSE[0])).astype(np.uint8))
    region = _filled(regions == regions[mask > 0][0])
    around = (away > _AROUND[0]) & (away < _AROUND[1])
    moments, (rim, *_) = cv2.moments(region), cv2.findContours(region, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    is_shape = moments["m00"] > _CONVEX * cv2.contourArea(cv2.convexHull(rim))
    centre = np.array([moments["m10"], moments["m01"]]) / moments["m00"] + (x, y)
    is_centred = np.linalg.norm(centre - mark.centre) < _CENTRED * mark.size
    is_badge = region[around].sum() < _SPILLED * around.sum() and (is_centred or is_shape)
    ink, under = _tint(mark.ink, white, hues), _tint(ground, white, hues)
    within = face[(_filled(mask) > 0) & ~alike]
    within = within[_polar(within, white)[1] > _VIVID] if len(within) else within
    if ink is None and len(within) > _OUTLINED * mask.sum():  # The mark may be the outline of a coloured digit.
        ink = _tint(np.median(within, axis=0), white, hues)
        ink = None if ink and under and under.name == ink.name else ink
    if under and (alike[close].mean() < _EVEN_GROUND or not (is_badge or (is_shape and not is_framed))):
        under = None if is_framed or ink else under._replace(is_loose=True)
    return [tint for tint in (ink, under) if tint]


def _filled(mask: Array) -> Array:
    filled = np.zeros(mask.shape, np.uint8)
    outlines, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return cv2.drawContours(filled, outlines, -1, (1,), cv2.FILLED)
