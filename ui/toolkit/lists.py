"""Many things to pick from, a page at a time. There is no scrolling for a small finger to start by mistake."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from ui.toolkit.buttons import button
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.theme import MUTED, PANEL, RAISED, TARGET, TEXT

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Tile:
    """One thing to pick from a list."""

    key: str
    label: str
    picture: object
    action: Action | None
    lit: bool = False


class Pager:
    """Remembers which page of a list is shown. A screen keeps one for each list."""

    def __init__(self, number: int = 0) -> None:
        self.number = number

    def shown(self, page: Page, rect: Rect, things: Sequence[T], room: int) -> tuple[Rect, Sequence[T]]:
        """Draws arrows if they are needed. Gives the room that is left, and the things for it."""
        count = math.ceil(len(things) / room)
        if count <= 1:
            return rect, things
        self.number = min(self.number, count - 1)
        side, rect = rect.cut_right(58)
        before, middle, after = side.grid(1, 3)
        button(page, before, "page-", "", "back", (lambda: self._turn(-1)) if self.number else None)
        page.text(middle, f"{self.number + 1} / {count}", 15, MUTED)
        button(page, after, "page+", "", "next", (lambda: self._turn(1)) if self.number < count - 1 else None)
        return rect, things[self.number * room : (self.number + 1) * room]

    def _turn(self, step: int) -> None:
        self.number += step

    def tiles(self, page: Page, rect: Rect, tiles: Sequence[Tile], least: tuple[float, float] = (104, 88)) -> None:
        """As large as they can be, and no smaller than `least`."""
        if not tiles:
            return
        most = max(int(rect.w // least[0]), 1), max(int(rect.h // least[1]), 1)
        if len(tiles) > most[0] * most[1]:
            columns, rows = max(int((rect.w - 58) // least[0]), 1), most[1]
            rect, tiles = self.shown(page, rect, tiles, columns * rows)
        else:
            shapes = [(math.ceil(len(tiles) / rows), rows) for rows in range(1, most[1] + 1)]
            columns, rows = max(
                (shape for shape in shapes if shape[0] <= most[0]),
                key=lambda shape: min(rect.w / shape[0] / least[0], rect.h / shape[1] / least[1]),
            )
            rect = rect.centred(min(rect.w, columns * least[0] * 2), min(rect.h, rows * least[1] * 2))
        for cell, tile in zip(rect.grid(columns, rows), tiles, strict=False):
            button(page, cell, tile.key, tile.label, tile.picture, tile.action, lit=tile.lit)

    def rows(self, page: Page, rect: Rect, tiles: Sequence[Tile], height: float = TARGET) -> None:
        """Lines of text. Those that can be touched are raised."""
        room = max(int(rect.h // height), 1)
        rect, tiles = self.shown(page, rect, tiles, room)
        for cell, tile in zip(rect.grid(1, room), tiles, strict=False):
            page.panel(cell.inset(3, 2), RAISED if tile.action else PANEL, 12)
            if tile.lit:
                page.rim(cell.inset(3, 2), TEXT, 12)
            page.target(cell, tile.key, tile.action)
            side, words = cell.inset(10, 4).cut_left(cell.h * 0.72, 8)
            if tile.picture is not None:
                page.image(side.centred(cell.h * 0.64), tile.picture)
            page.text(words, tile.label, 18 if cell.h < 64 else 21, align="left")
