"""What must hold on every page."""

from itertools import combinations

from ui.toolkit.fonts import STAND_IN, runs
from ui.toolkit.lettering import fit
from ui.toolkit.page import Panel, Rect, Text
from ui.toolkit.theme import TARGET, contrast

SLACK = 0.6  # Of a pixel.


def faults(page):
    texts = [(at, item) for at, item in enumerate(page.items) if isinstance(item, Text)]
    found = []
    for at, text in texts:
        if fit(text).clipped or not _inside(_inked(text), page.area):
            found.append(f"clipped: {text.text}")
        if contrast(text.colour, _ground(page.items[:at], _inked(text).centre, page.theme)) < 4.5:
            found.append(f"faint: {text.text}")
        found += [f"no glyph for {sign!r}: {text.text}" for sign in set(text.text) if _is_missing(sign, text.bold)]
    for (_one, first), (_other, second) in combinations(texts, 2):
        if _overlap(_inked(first), _inked(second)):
            found.append(f"overlapping: {first.text} and {second.text}")
    for target in page.targets.values():
        if target.rect and (min(target.rect.w, target.rect.h) < TARGET - SLACK or not _inside(target.rect, page.area)):
            found.append(f"target too small or off the screen: {target.key} {target.rect}")
    return found


def _inked(text):
    fitted, rect = fit(text), text.rect
    left = {"left": 0, "center": (rect.w - fitted.width) / 2, "right": rect.w - fitted.width}[text.align]
    return Rect(rect.x + left, rect.y + (rect.h - fitted.height) / 2, fitted.width, fitted.height)


def _ground(beneath, point, look):
    panels = [item for item in beneath if isinstance(item, Panel) and not item.rim and item.rect.holds(point)]
    return panels[-1].colour if panels else look.ground


def _inside(rect, area):
    area = area.inset(-SLACK)
    return area.holds(rect[:2]) and area.holds((rect.x + rect.w, rect.y + rect.h))


def _overlap(one, other):
    across = min(one.x + one.w, other.x + other.w) - max(one.x, other.x)
    down = min(one.y + one.h, other.y + other.h) - max(one.y, other.y)
    return across > SLACK and down > SLACK


def _is_missing(sign, bold):
    return sign != STAND_IN and any(STAND_IN in run.text for run in runs(sign, bold))
