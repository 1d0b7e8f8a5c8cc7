"""Everything in a picture that may be a card's outline: four straight edges, or three where one is covered."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.card_edges import NARROWEST, Edges, slopes_at
from companion.vision.card_geometry import UNIT_SQUARE, Array, axes, length_of, side_lengths

ON_FRAME = 0.7  # How well seen a side counts as where it is the picture's own edge, which a card may touch.
_MOST_RECTANGLES = 20_000
_MOST_DISTINCT = 8000


@dataclass(frozen=True, slots=True)
class Rectangles:
    corners: Array  # n × 4 × 2, clockwise, a short side first.
    seen: Array  # n × 4: the share of each side along which an edge runs.


def lone_rectangles(edges: Edges) -> Array:
    return edges.to_picture(_upright(edges.lone_outlines()))


def find_rectangles(edges: Edges, aspects: Sequence[float] = (), known: Sequence[Array] = ()) -> Rectangles:
    """`aspects` are the heights over widths with which to complete a card that shows three sides."""
    frame = UNIT_SQUARE * np.array(edges.size, np.float32) - 0.5
    lines = np.concatenate([edges.straight(known), np.stack([frame, np.roll(frame, -1, 0)], 1)])
    corners = _upright(_closed(lines, aspects))
    cells = np.rint(np.sort(corners, 1).reshape(-1, 8) / 3) @ 37.0 ** np.arange(8)
    corners = corners[np.unique(cells, return_index=True)[1]]  # Many pieces of the same edges give the same rectangle.
    seen = _seen(corners, edges)
    keep = _distinct(corners, seen)
    return Rectangles(edges.to_picture(corners[keep]), seen[keep])


def _cross(a: Array, b: Array) -> Array:
    return np.asarray(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0])


def _pairs(groups: Array) -> tuple[Array, Array]:
    """Every two positions in a sorted array that hold the same value."""
    later = np.searchsorted(groups, groups, "right") - np.arange(len(groups)) - 1
    later[later.cumsum() > 50 * _MOST_RECTANGLES] = 0  # A checked cloth has millions; the strongest come first.
    first = np.repeat(np.arange(len(groups)), later)
    return first, first + 1 + np.arange(len(first)) - np.repeat(later.cumsum() - later, later)


def _closed(edges: Array, aspects: Sequence[float]) -> Array:
    length, along, normal = axes(edges)
    start = edges[:, 0]
    sine = along @ normal.T
    square = np.abs(sine) > 0.94
    meets = ((normal * start).sum(1) - start @ normal.T) / np.where(square, sine, 1)  # How far along i it meets j.
    gap = np.maximum(-meets, meets - length[:, None])
    near = square & (gap < length[:, None] + 3)

    # Three sides: a base with an arm at each end.
    base, arm = np.nonzero(near & near.T)
    i, j = _pairs(base)
    base, left, right = base[i], arm[i], arm[j]
    span = np.abs(meets[base, left] - meets[base, right])
    fits = (span > NARROWEST) & (np.abs(sine[left, right]) < 0.24)
    fits &= np.minimum(length[base], np.minimum(length[left], length[right]) * 1.5) > 0.3 * span
    first, last = np.minimum(meets[base, left], meets[base, right]), np.maximum(meets[base, left], meets[base, right])
    fits &= np.minimum(last, length[base]) - np.maximum(first, 0) > 0.25 * span
    base, left, right, span = base[fits], left[fits], right[fits], span[fits]
    ends = np.stack([start[base] + meets[base, arm, None] * along[base] for arm in (left, right)], 1)

    # Four sides: two bases between the same arms.
    arms = left * len(edges) + right
    order = np.argsort(arms, kind="stable")
    i, j = (order[k] for k in _pairs(arms[order]))
    aspect = length_of((ends[i] - ends[j]).mean(1)) * 2 / (span[i] + span[j])
    fits = (aspect > 0.98) & (aspect < 1.95) & (np.abs(sine[base[i], base[j]]) < 0.24)
    found = [np.concatenate([ends[i[fits]], ends[j[fits], ::-1]], 1)]

    # Or a base with both its corners in view, and arms that run most of the way to where a card would end.
    beyond = np.stack([gap[base, left], gap[base, right]]) / span
    cornered = (beyond.min(0) > -0.14) & (beyond.sum(0) < 0.5)
    ends, span, both = ends[cornered], span[cornered], np.stack([left, right], 1)[cornered]
    away = along[both] * np.sign((along[both] * along[both[:, :1]]).sum(2, keepdims=True))
    reach = ((edges[both] - ends[:, :, None]) * away[:, :, None]).sum(3)
    depths = span[:, None] * np.array([*aspects, *(1 / aspect for aspect in aspects)], np.float32)
    for way in (1, -1):
        from_corner = (way * reach).min(2).max(1) < 0.35 * span
        i, j = np.nonzero(from_corner[:, None] & ((way * reach).max(2).min(1)[:, None] > 0.45 * depths))
        far = ends[i] + away[i] * (way * depths[i, j])[:, None, None]
        found.append(np.concatenate([ends[i], far[:, ::-1]], 1))

    # Or two whole sides that meet. Round corners shorten each at both ends alike.
    long, short = np.nonzero(square & (np.abs(gap) < 0.12 * length[:, None]) & (np.abs(gap.T) < 0.12 * length[:, None]))
    corner = start[long] + meets[long, short, None] * along[long]
    down, across = (2 * (edges[side].mean(1) - corner) for side in (long, short))
    fits = (length_of(down) > 1.2 * length_of(across)) & (length_of(down) < 1.75 * length_of(across))
    found.append(np.stack([corner, corner + across, corner + across + down, corner + down], 1)[fits])
    return np.concatenate([part[:_MOST_RECTANGLES] for part in found])


def _upright(corners: Array) -> Array:
    backwards = _cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 1]) < 0
    corners[backwards] = corners[backwards, ::-1]
    width, height = side_lengths(corners)
    corners[width > height] = corners[width > height][:, (1, 2, 3, 0)]
    return np.asarray(corners[np.minimum(width, height) > NARROWEST])


def _seen(corners: Array, edges: Edges) -> Array:
    """An edge no stronger than the grain of the table counts for less."""
    sides = np.stack([corners, corners[:, (1, 2, 3, 0)]], 2).reshape(-1, 2, 2)
    stops = np.linspace(0.08, 0.92, 12, dtype=np.float32)[:, None]
    size = np.array(edges.size)
    shares = [np.zeros(0)]
    for first in range(0, len(sides), 16_000):  # remap takes fewer than 2¹⁵ rows.
        part = sides[first : first + 16_000]
        points = part[:, :1] + stops * (part[:, 1:] - part[:, :1])
        across, along = slopes_at(points, axes(part)[2], edges.dx, edges.dy, cv2.INTER_NEAREST)
        runs = (across > 0.6 * edges.faintest**2) & (across > 6 * along)
        share = (runs * np.minimum(0.4 + 0.6 * np.sqrt(across) / min(4 * edges.grain + 1, 120), 1)).mean(1)
        on_frame = ((np.abs(part) < 1.5).all(1) | (np.abs(part - size + 1) < 1.5).all(1)).any(1)
        shares.append(np.where(on_frame, ON_FRAME, share))
    return np.concatenate(shares).reshape(-1, 4)


def _distinct(corners: Array, seen: Array) -> Array:
    """The best of each group of rectangles that nearly coincide."""
    score = seen.mean(1)
    area = np.prod(side_lengths(corners), 0)
    order = np.lexsort((-area, -score.round(2)))[: min(int((score > 0.6).sum()), _MOST_DISTINCT)]
    top_first = corners[order, 0, 1] + 0.3 * corners[order, 0, 0] < corners[order, 2, 1] + 0.3 * corners[order, 2, 0]
    corners[order[~top_first]] = corners[order[~top_first]][:, (2, 3, 0, 1)]
    seen[order[~top_first]] = seen[order[~top_first]][:, (2, 3, 0, 1)]
    flat = corners[order].reshape(-1, 8)
    reach = 4 * np.maximum(1.7, 0.024 * np.sqrt(area[order])) ** 2
    kept: list[int] = []
    left = np.arange(len(order))
    while len(left):  # In batches, so that the table of distances stays small.
        batch = left[:256]
        alike = _distances(flat[batch], flat[batch]) < reach[batch, None]
        free = np.ones(len(batch), bool)
        for index in range(len(batch)):
            if free[index]:
                free[index + 1 :] &= ~alike[index, index + 1 :]
        kept += batch[free].tolist()
        left = left[256:]
        left = left[(_distances(flat[batch[free]], flat[left]) >= reach[batch[free], None]).all(0)]
    return np.asarray(order[kept])


def _distances(a: Array, b: Array) -> Array:
    a, b = a.astype(np.float64), b.astype(np.float64)
    return np.asarray(np.square(a).sum(1)[:, None] + np.square(b).sum(1) - 2 * a @ b.T)
