"""Everything in a picture that may be a card's outline: four straight edges, or three where one is covered."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.readings import Picture

Array = NDArray[Any]

# Lengths are in pixels of the reduced picture, where the smallest card is about 60 by 40.
_LONGEST_PICTURE = 1280
_SHORTEST_EDGE = 9
_NARROWEST = 27
_MOST_EDGES = 1000
_MOST_RECTANGLES = 20_000
_MOST_DISTINCT = 8000
_FAINTEST = 12  # Sobel units: a step of four or five grey levels.


@dataclass(frozen=True, slots=True)
class Rectangles:
    corners: Array  # n × 4 × 2, clockwise, a short side first.
    seen: Array  # n × 4: the share of each side along which an edge runs.


def find_rectangles(picture: Picture, aspects: Sequence[float] = (), coarser: float = 1) -> Rectangles:
    """`aspects` are the heights over widths with which to complete a card that shows three sides."""
    longest = max(picture.shape[:2])
    step = max(1, int(coarser * max(2 if longest > 260 else 1, -(-longest // _LONGEST_PICTURE))))
    height, width = picture.shape[0] // step, picture.shape[1] // step
    if min(height, width) < _NARROWEST:
        return Rectangles(np.zeros((0, 4, 2)), np.zeros((0, 4)))
    small = cv2.resize(picture[: height * step, : width * step], (width, height), interpolation=cv2.INTER_AREA)
    small = cv2.GaussianBlur(small, (3, 3), 0.7)
    dx, dy = cv2.Sobel(small, cv2.CV_16S, 1, 0), cv2.Sobel(small, cv2.CV_16S, 0, 1)
    grain = float(np.median(np.abs(dx[::7, ::7]) + np.abs(dy[::7, ::7])))
    faintest = min(max(_FAINTEST, 1.5 * grain), 50)
    edges = _bridged(_joined(_sharpened(_straight_edges(dx, dy, faintest), dx, dy)))
    frame = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5
    corners = _upright(_closed(np.concatenate([edges, np.stack([frame, np.roll(frame, -1, 0)], 1)]), aspects))
    seen = _seen(corners, dx, dy, faintest, grain)
    keep = _distinct(corners, seen)
    return Rectangles((corners[keep].astype(np.float64) + 0.5) * step - 0.5, seen[keep])


def side_lengths(corners: Array) -> tuple[Array, Array]:
    """Widths and heights."""
    sides = _length(corners[..., (1, 2, 3, 0), :] - corners)
    return (sides[..., 0] + sides[..., 2]) / 2, (sides[..., 1] + sides[..., 3]) / 2


def _length(vectors: Array) -> Array:
    return np.asarray(np.hypot(vectors[..., 0], vectors[..., 1]))


def _cross(a: Array, b: Array) -> Array:
    return np.asarray(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0])


def _axes(edges: Array) -> tuple[Array, Array, Array]:
    """Each edge's length, direction and normal."""
    run = edges[..., 1, :] - edges[..., 0, :]
    length = np.maximum(_length(run), 1e-3)
    along = run / length[..., None]
    return length, along, along[..., ::-1] * np.array([-1, 1], np.float32)


def _straight_edges(dx: Array, dy: Array, low: float) -> Array:
    contours, _ = cv2.findContours(
        cv2.Canny(dx, dy, low, 2 * low, L2gradient=True), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE
    )
    chains = [cv2.approxPolyDP(contour, 1.5, True)[:, 0] for contour in contours if len(contour) > 2 * _SHORTEST_EDGE]
    if not chains:
        return np.zeros((0, 2, 2), np.float32)
    points = np.concatenate(chains).astype(np.float32)
    counts = np.array([len(chain) for chain in chains])
    following = np.arange(1, len(points) + 1)
    following[counts.cumsum() - 1] -= counts
    edges = np.stack([points, points[following]], 1)
    length = _axes(edges)[0]
    return np.asarray(edges[np.argsort(-length)[: min(8 * _MOST_EDGES, int((length >= _SHORTEST_EDGE).sum()))]])


def _slopes(points: Array, normals: Array, dx: Array, dy: Array, interpolation: int) -> tuple[Array, Array]:
    """The squared change in colour across and along each row of points."""
    where = points.astype(np.float32)
    x, y = (cv2.remap(d, where, None, interpolation).astype(np.float32) for d in (dx, dy))  # type: ignore[call-overload]
    nx, ny = normals[:, 0, None, None], normals[:, 1, None, None]
    mean = np.full(3, 1 / 3, np.float32)
    return np.square(x * nx + y * ny) @ mean, np.square(x * ny - y * nx) @ mean


def _sharpened(edges: Array, dx: Array, dy: Array) -> Array:
    """The strongest edges, each moved to where its slope is steepest."""
    if not len(edges):
        return edges
    length, _, normal = _axes(edges)
    stops, shifts = np.linspace(0.15, 0.85, 6, dtype=np.float32), np.linspace(-1.5, 1.5, 5, dtype=np.float32)
    line = edges[:, :1] + stops[:, None] * (edges[:, 1:] - edges[:, :1])
    points = line[:, :, None] + shifts[:, None] * normal[:, None, None]
    slope = _slopes(points.reshape(len(edges), -1, 2), normal, dx, dy, cv2.INTER_LINEAR)[0].reshape(-1, 6, 5)
    weight = np.square(slope) + 1e-3
    off = weight @ shifts / weight.sum(2)
    lean = off @ (stops - 0.5) / np.square(stops - 0.5).sum()
    moved = (
        edges + (off.mean(1)[:, None] + lean[:, None] * np.array([-0.5, 0.5], np.float32))[..., None] * normal[:, None]
    )
    worth = length * np.minimum(slope.max(2).mean(1), 150**2) ** 0.4
    return np.asarray(moved[np.argsort(-worth)[: 2 * _MOST_EDGES]])


def _joined(edges: Array) -> Array:
    """One edge for each run of pieces that continue or repeat one another."""
    if not len(edges):
        return edges
    length, along, normal = _axes(edges)
    start = edges[:, 0]
    middle = edges.mean(1)
    a, b = np.nonzero(np.abs(normal @ middle.T - (normal * start).sum(1)[:, None]) < 1.3)
    ends = edges[b] - start[a, None]
    reach = (ends * along[a, None]).sum(2)
    first, last = reach.min(1), reach.max(1)
    in_line = np.abs((ends * normal[a, None]).sum(2)).max(1) < 1.7
    joins = in_line & (first < length[a] + 6) & (last > -6)
    a, b, first, last = a[joins], b[joins], first[joins], last[joins]
    low, high = np.zeros_like(length), length.copy()
    np.minimum.at(low, a, first)
    np.maximum.at(high, a, last)
    keep = np.ones(len(edges), bool)
    keep[b[(a < b) & (np.minimum(last, length[a]) - np.maximum(first, 0) > 0.6 * length[b])]] = False
    whole = start[:, None] + np.stack([low, high], 1)[..., None] * along[:, None]
    return np.asarray(whole[keep][:_MOST_EDGES])


def _bridged(edges: Array) -> Array:
    """The edges, and one more across each gap between two in line, where print or glare may break a side."""
    length, along, normal = _axes(edges)
    middle = edges.mean(1)
    beside = np.abs(normal @ middle.T - (normal * middle).sum(1)[:, None]) < 3.5
    a, b = np.nonzero(np.triu(beside & beside.T, 1))
    points = np.concatenate([edges[a], edges[b]], 1)
    order = (points * along[a, None]).sum(2).argsort(1)
    points = np.take_along_axis(points, order[..., None], 1)
    span, _, across = _axes(points[:, ::3])
    gap = span - length[a] - length[b]
    straight = np.abs(((points[:, 1:3] - points[:, :1]) * across[:, None]).sum(2)).max(1, initial=0) < 1
    bridges = points[straight & (gap > 0) & (gap < 1.2 * np.minimum(length[a], length[b])), ::3]
    return np.concatenate([edges, bridges[: _MOST_EDGES // 4]])


def _pairs(groups: Array) -> tuple[Array, Array]:
    """Every two positions in a sorted array that hold the same value."""
    later = np.searchsorted(groups, groups, "right") - np.arange(len(groups)) - 1
    later[later.cumsum() > 50 * _MOST_RECTANGLES] = 0  # A checked cloth has millions; the strongest come first.
    first = np.repeat(np.arange(len(groups)), later)
    return first, first + 1 + np.arange(len(first)) - np.repeat(later.cumsum() - later, later)


def _closed(edges: Array, aspects: Sequence[float]) -> Array:
    length, along, normal = _axes(edges)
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
    fits = (span > _NARROWEST) & (np.abs(sine[left, right]) < 0.24)
    fits &= np.minimum(length[base], np.minimum(length[left], length[right]) * 1.5) > 0.3 * span
    base, left, right, span = base[fits], left[fits], right[fits], span[fits]
    ends = np.stack([start[base] + meets[base, arm, None] * along[base] for arm in (left, right)], 1)

    # Four sides: two bases between the same arms.
    arms = left * len(edges) + right
    order = np.argsort(arms, kind="stable")
    i, j = (order[k] for k in _pairs(arms[order]))
    aspect = _length((ends[i] - ends[j]).mean(1)) * 2 / (span[i] + span[j])
    fits = (aspect > 0.98) & (aspect < 1.95) & (np.abs(sine[base[i], base[j]]) < 0.24)
    found = [np.concatenate([ends[i[fits]], ends[j[fits], ::-1]], 1)]

    # Or a base with both its corners in view, and arms that run most of the way to where a card would end.
    beyond = np.stack([gap[base, left], gap[base, right]]) / span
    cornered = (beyond.min(0) > -0.14) & (beyond.sum(0) < 0.5)
    ends, span, both = ends[cornered], span[cornered], np.stack([left, right], 1)[cornered]
    away = along[both] * np.sign((along[both] * along[both[:, :1]]).sum(2, keepdims=True))
    reach = ((edges[both] - ends[:, :, None]) * away[:, :, None]).sum(3)
    for way in (1, -1):
        from_corner = (way * reach).min(2).max(1) < 0.35 * span
        for depth in (*aspects, *(1 / aspect for aspect in aspects)):
            fits = from_corner & ((way * reach).max(2).min(1) > 0.4 * depth * span)
            far = ends[fits] + away[fits] * (way * depth * span[fits])[:, None, None]
            found.append(np.concatenate([ends[fits], far[:, ::-1]], 1))

    # Or two whole sides that meet. Round corners shorten each at both ends alike.
    long, short = np.nonzero(square & (np.abs(gap) < 0.12 * length[:, None]) & (np.abs(gap.T) < 0.12 * length[:, None]))
    corner = start[long] + meets[long, short, None] * along[long]
    down, across = (2 * (edges[side].mean(1) - corner) for side in (long, short))
    fits = (_length(down) > 1.2 * _length(across)) & (_length(down) < 1.75 * _length(across))
    found.append(np.stack([corner, corner + across, corner + across + down, corner + down], 1)[fits])
    return np.concatenate([part[:_MOST_RECTANGLES] for part in found])


def _upright(corners: Array) -> Array:
    backwards = _cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 1]) < 0
    corners[backwards] = corners[backwards, ::-1]
    width, height = side_lengths(corners)
    corners[width > height] = corners[width > height][:, (1, 2, 3, 0)]
    return np.asarray(corners[np.minimum(width, height) > _NARROWEST])


def _seen(corners: Array, dx: Array, dy: Array, faintest: float, grain: float) -> Array:
    """The picture's own edge counts as most of a side, since a card may touch it.

    An edge no stronger than the grain of the table counts for less.
    """
    sides = np.stack([corners, corners[:, (1, 2, 3, 0)]], 2).reshape(-1, 2, 2)
    stops = np.linspace(0.08, 0.92, 12, dtype=np.float32)[:, None]
    size = np.array(dx.shape[1::-1])
    shares = [np.zeros(0)]
    for first in range(0, len(sides), 16_000):  # remap takes fewer than 2¹⁵ rows.
        part = sides[first : first + 16_000]
        points = part[:, :1] + stops * (part[:, 1:] - part[:, :1])
        across, along = _slopes(points, _axes(part)[2], dx, dy, cv2.INTER_NEAREST)
        runs = (across > 0.6 * faintest**2) & (across > 6 * along)
        share = (runs * np.minimum(0.4 + 0.6 * np.sqrt(across) / min(4 * grain + 1, 120), 1)).mean(1)
        on_frame = ((np.abs(part) < 1.5).all(1) | (np.abs(part - size + 1) < 1.5).all(1)).any(1)
        shares.append(np.where(on_frame, 0.7, share))
    return np.concatenate(shares).reshape(-1, 4)


def _distinct(corners: Array, seen: Array) -> Array:
    """The best of each group of rectangles that nearly coincide."""
    score = seen.mean(1)
    area = np.prod(side_lengths(corners), 0)
    order = np.lexsort((-area, -score.round(2)))[: int((score > 0.55).sum())]
    cells = np.rint(np.sort(corners[order], 1).reshape(-1, 8) / 4) @ 37.0 ** np.arange(8)
    order = order[np.sort(np.unique(cells, return_index=True)[1])][:_MOST_DISTINCT]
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
