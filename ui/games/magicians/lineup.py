"""The eight magicians as large as the screen allows, to be picked from. A child can see who has a hat."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from ui.games.magicians.pictures import Portrait
from ui.toolkit.buttons import BAR
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.theme import MARGIN, TEXT, YES

SIDE = 206
PORTRAIT = 140  # Its width: 25 mm.


def lineup_layout(page: Page) -> tuple[Rect, Rect, Rect]:
    """The portraits' place, a column at their right, and the bar. There is no room for a header."""
    bottom, rest = page.area.inset(MARGIN - 3, 0).cut_bottom(2)[1].cut_bottom(BAR)
    side, portraits = rest.cut_right(SIDE)
    return portraits, side, bottom


def draw_lineup(
    page: Page,
    rect: Rect,
    portraits: Mapping[str, Portrait],
    touch: Callable[[str], Action | None],
    marks: Mapping[str, object],
    faded: Collection[str] = (),
) -> None:
    """`marks` has the icon that each of the picked ones gets."""
    for cell, (key, portrait) in zip(rect.grid(4, 2), portraits.items(), strict=True):
        face = cell.centred(PORTRAIT, cell.h - 4)
        if key in marks:
            page.panel(cell.inset(1), YES, 12)
        page.image(face, replace(portrait, broad=True), faded=key in faded)
        page.target(cell, f"magician:{key}", touch(key))
        page.order.append(f"magician:{key}")
        if key in marks:
            page.rim(cell.inset(1), TEXT, 12, 5)
            tick = Rect(cell.x + cell.w - 48, cell.y + 6, 42, 42)
            page.panel(tick, YES, 21)
            page.image(tick.inset(6), marks[key])
