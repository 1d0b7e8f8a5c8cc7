"""The straight edges in a picture, which is first reduced until the smallest card is about 60 by 40."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.card_geometry import Array, axes, grown
from companion.vision.readings import Picture

NARROWEST = 27
_LONGEST_PICTURE = 1280
_SHORTEST_EDGE = 9
_MOST_EDGES = 1000
_FAINTEST = 12  # Sobel units: a step of four or five grey levels.


class Edges:
    def __init__(self, picture: Picture, coarser: float = 1) -> None:
        longest = max(picture.shape[:2])
        self.step = max(1, int(coarser * max(2 if longest > 260 else 1, -(-longest // _LONGEST_PICTURE))))
        self.size = (max(1, picture.shape[1] // self.step), max(1, picture.shape[0] // self.step))
        whole = picture[: self.size[1] * self.step, : self.size[0] * self.step]
        small = cv2.GaussianBlur(cv2.resize(whole, self.size, interpolation=cv2.INTER_AREA), (3, 3), 0.7)
        self.dx, self.dy = cv2.Sobel(small, cv2.CV_16S, 1, 0), cv2.Sobel(small, cv2.CV_16S, 0, 1)
        some = (np.abs(self.dx[::11, ::11]) + np.abs(self.dy[::11, ::11])).ravel()
        self.grain = float(np.sort(some)[len(some) // 2])
        self.faintest = min(max(_FAINTEST, 1.5 * self.grain), 50)
        self._bold = cv2.Canny(self.dx, self.dy, 3.5 * self.faintest, 5 * self.faintest, L2gradient=True)

    def to_picture(self, points: Array) -> Array:
        return (points.astype(np.float64) + 0.5) * self.step - 0.5

    def lone_outlines(self) -> Array:
        """The corners of each four-sided island of bold edges: all it takes for a card that lies apart."""
        found = []
        for contour in cv2.findContours(self._bold, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if min(cv2.boundingRect(contour)[2:]) > NARROWEST and len(hull := cv2.convexHull(contour)) > 3:
                corners = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
                if len(corners) == 4 and cv2.contourArea(hull) > 0.93 * cv2.contourArea(corners):
                    found.append(corners)
        return np.array(found, np.float32).reshape(-1, 4, 2)

    def are_all_on(self, cards: Sequence[Array]) -> bool:
        """Whether nothing but specks and single lines lie beside these cards. Another card would show its print."""
        if not cards:
            return False
        beside = cv2.findContours(self._erased(self._bold.copy(), cards, 0.1), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        return not any(len(contour) > 20 and min(cv2.minAreaRect(contour)[1]) > 3 for contour in beside[0])

    def straight(self, known: Sequence[Array]) -> Array:
        """n × 2 ends, the clearest first, without those that are printed on the `known` cards."""
        thin = cv2.Canny(self.dx, self.dy, self.faintest, 2 * self.faintest, L2gradient=True)
        return _bridged(_joined(_sharpened(_pieces(self._erased(thin, known, -0.05)), self.dx, self.dy)))

    def _erased(self, edges: Array, cards: Sequence[Array], margin: float) -> Array:
        for card in cards:
            cv2.fillConvexPoly(edges, (grown(card, margin, margin) / self.step).astype(np.int32), 0)
        return edges


def _pieces(thin: Array) -> Array:
    contours, _ = cv2.findContours(thin, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    chains = [cv2.approxPolyDP(contour, 1.5, True)[:, 0] for contour in contours if len(contour) > 2 * _SHORTEST_EDGE]
    if not chains:
        return np.zeros((0, 2, 2), np.float32)
    points = np.concatenate(chains).astype(np.float32)
    counts = np.array([len(chain) for chain in chains])
    following = np.arange(1, len(points) + 1)
    following[counts.cumsum() - 1] -= counts
    edges = np.stack([points, points[following]], 1)
    length = axes(edges)[0]
    return np.asarray(edges[np.argsort(-length)[: min(8 * _MOST_EDGES, int((length >= _SHORTEST_EDGE).sum()))]])


def slopes_at(points: Array, normals: Array, dx: Array, dy: Array, interpolation: int) -> tuple[Array, Array]:
    """The squared change in colour across and along each row of points."""
    where = points.astype(np.float32)
    x, y = (cv2.remap(d, where, None, interpolation).astype(np.float32) for d in (dx, dy))
    x, y, nx, ny = x.reshape(len(x), -1), y.reshape(len(y), -1), normals[:, :1], normals[:, 1:]
    across, along = np.square(x * nx + y * ny), np.square(x * ny - y * nx)
    return (across[:, ::3] + across[:, 1::3] + across[:, 2::3]) / 3, (
        along[:, ::3] + along[:, 1::3] + along[:, 2::3]
    ) / 3


def _sharpened(edges: Array, dx: Array, dy: Array) -> Array:
    """The strongest edges, each moved to where its slope is steepest."""
    if not len(edges):
        return edges
    length, _, normal = axes(edges)
    stops, shifts = np.linspace(0.15, 0.85, 6, dtype=np.float32), np.linspace(-1.5, 1.5, 5, dtype=np.float32)
    line = edges[:, :1] + stops[:, None] * (edges[:, 1:] - edges[:, :1])
    points = line[:, :, None] + shifts[:, None] * normal[:, None, None]
    slope = slopes_at(points.reshape(len(edges), -1, 2), normal, dx, dy, cv2.INTER_LINEAR)[0].reshape(-1, 6, 5)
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
    length, along, normal = axes(edges)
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
    length, along, normal = axes(edges)
    middle = edges.mean(1)
    beside = np.abs(normal @ middle.T - (normal * middle).sum(1)[:, None]) < 3.5
    a, b = np.nonzero(np.triu(beside & beside.T, 1))
    points = np.concatenate([edges[a], edges[b]], 1)
    order = (points * along[a, None]).sum(2).argsort(1)
    points = np.take_along_axis(points, order[..., None], 1)
    span, _, across = axes(points[:, ::3])
    gap = span - length[a] - length[b]
    straight = np.abs(((points[:, 1:3] - points[:, :1]) * across[:, None]).sum(2)).max(1, initial=0) < 1
    bridges = points[straight & (gap > 0) & (gap < 1.2 * np.minimum(length[a], length[b])), ::3]
    return np.concatenate([edges, bridges[: _MOST_EDGES // 4]])
