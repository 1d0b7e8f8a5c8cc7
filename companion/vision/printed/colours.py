"""Reads which of a game's colours a card has, from its index and from what runs round its edge."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from companion.core.printing import Guess, Hue
from companion.vision.cards.geometry import Array
from companion.vision.printed.glyphs import Mark
from companion.vision.readings import Picture

Hues = Mapping[str, Hue]

# Chosen on rendered cards and two sets of photos.
_COLOURED, _VIVID = 0.25, 0.42  # Saturation. Cream, and white in a poor light, have less than the first.
_DARK = 0.45  # Of white. A darker ink counts as less saturated, so that a bluish black has no colour.
_WHITISH = 0.5  # A white's weakest channel over its strongest, in the most coloured light that is allowed for.
_NO_COLOUR = 3.2  # Spreads from a colour's centre, at which a hue is as likely to be none of them.
_SURE = 0.9  # Odds of a hue's name.
_ALL_ROUND = 0.85  # Of the card's edge: a frame or a ground, and not a part of the illustration.
_MOSTLY = 0.5
_SMALL = (64, 100)
_DEPTHS = range(2, 11)  # The rings of the small face that are its edge. The table may show outside the first.
_SETTLED = 0.65  # How a colour's spread shrinks once a box has shown it.


class _Tint(NamedTuple):
    """The colour of one part of a card."""

    names: tuple[str, ...]  # The likeliest first.
    odds: float
    saturation: float
    share: float = 1  # How much of the part has it.

    @property
    def name(self) -> str:
        return self.names[0]


def read_colour(face: Picture, covered: Array, index: Sequence[Mark], hues: Hues) -> Guess | None:
    """A frame or a ground decides, with the index's own colour or its badge's. Where they differ, neither is sure."""
    white = _white(face, covered)
    edge = _edge_tints(face, covered, white, hues)
    frames = [tint for tint in edge if tint.share > _ALL_ROUND]
    marked = [tint for mark in index for tint in _index_tints(face, mark, white, hues, bool(frames))]
    agreed = [tint for tint in marked if any(one.name == tint.name and one.share > _MOSTLY for one in edge)]
    if agreed:
        best = max(agreed, key=lambda tint: tint.saturation)
        rivals = [tint for tint in marked if tint.share == 1 and tint.saturation > best.saturation]
        if not any(tint.name == best.name for tint in frames):
            rivals += frames if best.share == 1 else edge[:1]
    elif marked:
        best = max(marked, key=lambda tint: tint.saturation)
        rivals = [*marked, *(tint for tint in frames if tint.saturation > 0.7 * best.saturation)]
    elif edge:
        best, rivals = (max(frames, key=lambda tint: tint.saturation) if frames else edge[0]), frames
        rivals = [tint for tint in rivals if tint.saturation > 0.7 * best.saturation]
    else:
        return None
    others = [tint.name for tint in rivals if tint.name != best.name]
    is_plain = best.share > _ALL_ROUND or bool(agreed)
    sure = is_plain and not others and best.odds > _SURE and best.saturation > _VIVID
    return Guess(best.name, sure, tuple(dict.fromkeys([*others, best.names[1]])))


def settled(hues: Hues, seen: Sequence[tuple[str, float]]) -> dict[str, Hue]:
    """The hues as one box has them in its own light, from the `own_hue` of faces whose colours are known."""
    shifts = {name: [shift for colour, shift in seen if colour == name] for name in hues}
    return {
        name: Hue(hue.centre + float(np.median(shifts[name])), hue.spread * _SETTLED) if shifts[name] else hue
        for name, hue in hues.items()
    }


def own_hue(face: Picture, hue: Hue) -> float | None:
    """How far from `hue` the colour lies that runs round the face, if one does, and is near enough to be that."""
    covered = np.zeros(face.shape[:2], bool)
    angles, saturations = _polar(_edge(face), _white(face, covered))
    off = _apart(angles, hue.centre)
    near = (saturations > _VIVID) & (np.abs(off) < _NO_COLOUR * hue.spread)
    return float(np.median(off[near])) if near.any(0).mean() > _ALL_ROUND else None


def _white(face: Picture, covered: Array) -> Array:
    """The colour of the light, from the palest print. A card with nothing like white on it is taken as it is."""
    inner = np.s_[2:-2:2, 2:-2:2]
    pixels = face[inner][~covered[inner]].astype(np.float32)
    weakest = pixels.min(1)
    white = pixels[weakest >= np.percentile(weakest, 98.5)].mean(0) + 1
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


def _tint(colour: Array, white: Array, hues: Hues, share: float = 1) -> _Tint | None:
    angle, saturation = _polar(colour[None], white)
    spreads = _spreads(angle, hues)[0]
    if saturation[0] < _COLOURED or spreads.min() > _NO_COLOUR + 1:
        return None
    weights = np.exp(-(spreads**2) / 2)
    names = tuple(list(hues)[at] for at in spreads.argsort())
    odds = weights.max() / (weights.sum() + np.exp(-(_NO_COLOUR**2) / 2))
    return _Tint(names, float(odds), float(saturation[0]), share)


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
            tints.append(_tint(np.median(purest, axis=0), white, hues, min(float(share), 0.99)))
    return sorted(filter(None, tints), key=lambda tint: -tint.share)


def _index_tints(face: Picture, mark: Mark, white: Array, hues: Hues, is_framed: bool) -> list[_Tint]:
    """The colours of the digit's ink and of what it stands on. A ground that is no badge has a share under 1."""
    patch, mask = mark.around(face, round(1.5 * mark.size))
    away = cv2.distanceTransform(1 - mask, cv2.DIST_L2, 3) / mark.size
    close = (away > 0.09) & (away < 0.24)  # Beyond an outline or a shadow, and within a badge.
    ground = np.median(patch[close], axis=0)
    alike = np.linalg.norm(patch - ground, axis=2) < 0.14 * np.linalg.norm(white)
    _, regions = cv2.connectedComponents((alike | (away <= 0.09)).astype(np.uint8))
    region = regions == regions[mask > 0][0]
    is_plain, is_badge = alike[close].mean() > 0.6, region[away > 1.1].mean() < 0.12
    tints = [_tint(mark.ink, white, hues)]
    if is_plain and (is_badge or not is_framed):
        tints.append(_tint(ground, white, hues, 1 if is_badge else 0.9))
    return list(filter(None, tints))
