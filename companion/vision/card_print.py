"""Whether two faces that lie over one another carry the same print, down to one letter."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.card_alignment import blurred, grey
from companion.vision.card_geometry import Array, shrunk

_CELL = 3  # Pixels. Differences are summed over cells, which makes all that follows cheap.
_BOLD_UP_TO = 150  # Pixels of height. Smaller faces show no fine print, and are compared more coarsely.


@dataclass(frozen=True, slots=True)
class Difference:
    local: Array  # For each cell: unexplained print over all print nearby. 0 is the same, 1 or more unrelated.
    usual: float  # What most of the print reaches: the share of cameras, printers and bent cards.

    @property
    def worst(self) -> float:
        return float(self.local.max())

    def within(self, place: Array) -> "Difference":
        return Difference(self.local * cv2.resize(place, self.local.shape[::-1]), self.usual)


def in_cells(shape: tuple[int, int], height: float) -> tuple[int, int]:
    """The size nearest to that shape at that height which `difference` takes."""
    return max(8, round(height * shape[0] / shape[1] / _CELL)) * _CELL, max(8, round(height / _CELL)) * _CELL


def difference(seen: Array, taught: Array, shown: Array | None) -> Difference:
    """Explains `seen` by `taught` under other inks, light, focus and a slight bend, and reports what is left.

    Each of those is fitted over areas far larger than a letter, so none of them can explain another letter.
    """
    height, width = seen.shape[:2]
    grid = (width // _CELL, height // _CELL)
    wide, reach = max(2.0, height / 60), min(grid[1] / 9, 7)
    support = None if shown is None else blurred(shown, wide) + 1e-3

    def cells(image: Array) -> Array:
        return cv2.resize(image, grid, interpolation=cv2.INTER_AREA)

    def spread(coarse: Array) -> Array:
        return cv2.resize(coarse, (width, height))

    def marks(image: Array) -> Array:
        if shown is None or support is None:
            return np.asarray(image - blurred(image, wide))
        return np.asarray((image - blurred(image * shown, wide) / support) * shown)

    # Inks: the mix of the taught channels that looks most like the view's grey.
    view = blurred(grey(seen).astype(np.float32), 0.8)
    inks = taught.astype(np.float32)
    model = blurred(cv2.transform(inks, _ink_mix(cells(view), cells(inks), shown)[None]), 0.8)
    view, model = marks(view), marks(model)

    if _cosine(view, model) < 0.98:
        model = _nudged(model, view)

    # Focus: a little more blur adds a multiple of the Laplacian.
    softness = _blur_between(view, model)
    if softness > 0.3:
        model = blurred(model, softness)
    elif softness < -0.3:
        view = blurred(view, -softness)

    # Light and glare: contrast that varies slowly.
    def nearby(product: Array) -> Array:
        return blurred(cells(product), reach)

    energy, agreement = nearby(model * model), nearby(model * view)
    overall = max(float(agreement.sum() / (energy.sum() + 1e-6)), 0.05)
    prior = 0.05 * float(energy.mean()) + 1e-6
    model *= spread(np.clip((agreement + prior * overall) / (energy + prior), 0.55 * overall, 1.6 * overall))
    error = view - model

    # Bend, and what is left of focus: the same, for the model's derivatives.
    middle = model + 0.5 * error
    slopes = [
        (cv2.Sobel(middle, cv2.CV_32F, *order, ksize=1, scale=scale), most)
        for order, scale, most in (((1, 0), 0.5, 1.5), ((0, 1), 0.5, 1.5), ((2, 0), 1, 0.5), ((0, 2), 1, 0.5))
    ]
    for slope, most in [*slopes, (model, 0.15)]:
        energy = nearby(slope * slope)
        error -= slope * spread(
            (nearby(slope * error) / (energy + (0.1 * cv2.mean(energy)[0] + 1e-6))).clip(-most, most)
        )

    rim = max(2, round(height / 70))  # Blurring has mixed in what lies beyond the edge.
    error[:rim] = error[-rim:] = error[:, :rim] = error[:, -rim:] = 0
    if shown is not None:
        error *= cv2.erode(shown, np.ones((2 * rim + 3,) * 2, np.uint8))
    letter = max(0.9, height / 280)
    left, printed = blurred(cells(error * error), letter), blurred(cells(middle * middle), letter)
    strong = float(np.vdot(printed, printed) / (printed.sum() + 1e-6))
    noise = min(float(np.partition(left.ravel(), left.size // 3)[left.size // 3]), 0.01 * strong)
    # Thin letters count against their own strength, even on a card that also has a far bolder picture.
    around = cv2.dilate(blurred(cells(model * model), letter), np.ones((9, 9), np.uint8))
    around = np.where((around > 0.03 * strong) & (height > _BOLD_UP_TO), around.clip(0.3 * strong, strong), strong)
    local = np.maximum(left - 2 * noise, 0) / (printed + 0.25 * around + 20 * noise + 1)
    inward = [np.minimum(np.arange(n), np.arange(n)[::-1]) + 0.5 for n in local.shape]
    local *= np.clip(np.minimum.outer(*inward) / (0.05 * grid[1]), 0, 1) ** 1.5  # Cards bend and wear most at the edge.
    inked = local[printed >= 0.25 * strong]
    return Difference(local, float(np.partition(inked, len(inked) * 2 // 3)[len(inked) * 2 // 3]))


def _cosine(a: Array, b: Array) -> float:
    return float(np.vdot(a, b) / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-6))


def _nudged(model: Array, view: Array) -> Array:
    """The model with whole parts moved a little towards the view: cards bend, and two printings differ."""
    size, coarse = ((64, 96), (16, 24)) if len(model) > _BOLD_UP_TO else ((40, 60), (10, 15))
    wanted, given = (blurred(shrunk(image, size), 0.7) for image in (view, model))
    wanted, given = (image / np.sqrt(blurred(image * image, 5) + 0.1 * image.var() + 1e-6) for image in (wanted, given))
    flow = np.zeros((*coarse[::-1], 2), np.float32)
    moved = given
    for _ in range(3):
        dx, dy = (cv2.Sobel(wanted + moved, cv2.CV_32F, *order, ksize=1, scale=0.25) for order in ((1, 0), (0, 1)))
        error = wanted - moved
        xx, xy, yy, xe, ye = (
            blurred(cv2.resize(product, coarse, interpolation=cv2.INTER_AREA), 0.08 * coarse[0] - 0.1)
            for product in (dx * dx, dx * dy, dy * dy, dx * error, dy * error)
        )
        xx, yy = xx + 0.02, yy + 0.02
        step = np.dstack([yy * xe - xy * ye, xx * ye - xy * xe]) / (xx * yy - xy * xy)[..., None]
        flow = (flow + step).clip(-1.5, 1.5)
        moved = _moved(given, flow)
    return _moved(model, flow * np.array(model.shape[::-1], np.float32) / np.array(size, np.float32))


def _moved(image: Array, flow: Array) -> Array:
    shifts = cv2.resize(flow, image.shape[::-1])
    return cv2.remap(image, shifts, None, cv2.INTER_LINEAR | cv2.WARP_RELATIVE_MAP, None, cv2.BORDER_REPLICATE)


def _ink_mix(view: Array, inks: Array, shown: Array | None) -> Array:
    wanted, given = (view - blurred(view, 2)).ravel(), (inks - blurred(inks, 2)).reshape(-1, 3)
    if shown is not None:
        given *= cv2.erode(cv2.resize(shown, view.shape[::-1]), np.ones((5, 5), np.uint8)).reshape(-1, 1)
    moments = given.T @ given
    pull = 0.003 * moments.trace() + 1  # Towards plain grey, where the inks leave the mix open.
    plain = max(float(given.sum(1) @ wanted / (moments.sum() + 1)), 0.02)
    return np.asarray(np.linalg.solve(moments + pull * np.eye(3), given.T @ wanted + pull * plain))


def _blur_between(view: Array, model: Array) -> float:
    """The σ by which the view is softer than the model; negative if it is sharper."""

    def fineness(image: Array) -> float:
        return float(-np.vdot(cv2.Laplacian(image, cv2.CV_32F), both) / (np.vdot(image, both) + 1e-6))

    both = view / (np.linalg.norm(view) + 1e-6) + model / (np.linalg.norm(model) + 1e-6)
    curve = cv2.Laplacian(both, cv2.CV_32F)
    total = float(np.vdot(both, both)) + 1e-6
    spread = float(np.vdot(curve, curve)) / total - (float(np.vdot(curve, both)) / total) ** 2
    variance = 2 * (fineness(model) - fineness(view)) / (spread + 1e-6)
    return float(np.sign(variance) * min(abs(variance), 9) ** 0.5)
