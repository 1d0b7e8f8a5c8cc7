"""The zones as frames on the live picture, which a finger moves and sizes."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from companion.core.table import Zone, ZoneKind
from ui.toolkit.lettering import fit
from ui.toolkit.page import Drag, Page, Rect, Text
from ui.toolkit.theme import AMBER, INK, TARGET, TEXT

_GRIP = 22
_LEAST = TARGET + 10


def draw_zones(
    page: Page,
    live: Rect,
    name_of: Callable[[Zone], tuple[str, str]],
    zones: Sequence[Zone],
    place: Callable[[int, Zone], None] | None = None,
) -> None:
    """They can be dragged if `place` is given. The smallest lie on top, so that none can be lost under another."""
    rects = [_on_screen(zone, live) for zone in zones]
    tags: list[Rect] = []
    for at in sorted(range(len(zones)), key=lambda at: -rects[at].w * rects[at].h):
        zone, rect = zones[at], rects[at]
        colour = TEXT if zone.kind is ZoneKind.PLAYER else AMBER
        page.rim(rect, INK, 10, 5)
        page.rim(rect.inset(1), colour, 9)
        name, picture = name_of(zone)
        tags.append(_draw_tag(page, rect.inset(5), name, picture, tags))
        if place is not None:
            grip = Rect(rect.x + rect.w - _GRIP - 2, rect.y + rect.h - _GRIP - 2, _GRIP, _GRIP)
            page.panel(grip.inset(-2), INK, _GRIP)
            page.panel(grip, colour, _GRIP)
            touched = rect.centred(max(rect.w, TARGET), max(rect.h, TARGET))
            page.target(touched, f"zone:{zone.kind}:{zone.index}", None, partial(_drag, live, zone, partial(place, at)))


def _draw_tag(page: Page, rect: Rect, name: str, picture: str, others: Sequence[Rect]) -> Rect:
    """With the name beside the picture, below it, or not at all, as there is room."""
    if rect.w >= 170:
        tag = rect._replace(w=min(rect.w, 190), h=28)
        icon, words = tag.inset(3, 2).cut_left(24, 5)
    else:
        tag = rect._replace(h=min(rect.h, 58))
        icon, words = tag.inset(2).cut_top(25)
    text = Text(words, name, 15, TEXT, True, "center", 11)
    if fit(text).clipped or any(other.centred(other.w + tag.w, other.h + tag.h).holds(tag.centre) for other in others):
        tag = rect._replace(w=30, h=30)
        icon, name = tag.inset(3), ""
    page.panel(tag, INK, 7)
    page.image(icon, picture)
    page.text(words, name, text.size, bold=True, least=text.least)
    return tag


def _on_screen(zone: Zone, live: Rect) -> Rect:
    left, top, right, bottom = zone.rect
    return Rect(live.x + left * live.w, live.y + top * live.h, (right - left) * live.w, (bottom - top) * live.h)


def _drag(live: Rect, zone: Zone, place: Callable[[Zone], None], drag: Drag) -> bool:
    """`zone` is as it lay when the finger came down."""
    rect, (x, y) = _on_screen(zone, live), drag.start
    across, down = (drag.point[0] - x) / live.w, (drag.point[1] - y) / live.h
    left, top, right, bottom = zone.rect
    if rect.x + rect.w - x < min(TARGET, 0.45 * rect.w) and rect.y + rect.h - y < min(TARGET, 0.45 * rect.h):
        right = min(max(right + across, left + _LEAST / live.w), 1)
        bottom = min(max(bottom + down, top + _LEAST / live.h), 1)
    else:
        across, down = min(max(across, -left), 1 - right), min(max(down, -top), 1 - bottom)
        left, top, right, bottom = left + across, top + down, right + across, bottom + down
    place(replace(zone, rect=(left, top, right, bottom)))
    return True
