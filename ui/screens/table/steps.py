"""The three steps of setting up the table."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from calibration.try_out import AimResult, TryOutResult, check_aim, has_die, try_out
from companion.games.catalog import GAMES
from companion.tracking.zones import ONE_SPOT, Layout, Zone, ZoneKind, ready_layout, save_layout
from companion.words import _, ngettext
from ui.screens.advice import draw_advice
from ui.screens.live_preview import LivePreview
from ui.screens.table.zones import draw_zones, mirrored
from ui.toolkit.buttons import BAR, bar, button, header, labelled
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.pictures import Live
from ui.toolkit.theme import MUTED, YES
from ui.toolkit.window import Window

SIDE = 214


class SetupStep:
    preview: LivePreview[Any]

    def __init__(self, window: Window, game_id: str, layout: Layout, go: Callable[["SetupStep"], None]) -> None:
        self.window, self.kiosk, self.game_id, self.layout, self._go = window, window.kiosk, game_id, layout, go

    def draw(self, page: Page) -> None:
        raise NotImplementedError

    def tick(self) -> None:
        self.preview.tick(again=True)

    def close(self) -> None:
        self.preview.close()

    def go(self, step: type["SetupStep"]) -> None:
        self._go(step(self.window, self.game_id, self.layout, self._go))

    def frame(self, page: Page, number: int, title: str, back: Action) -> tuple[Rect | None, Rect, Rect]:
        """Draws the header and the live picture. Gives the picture's place, the side and the bottom."""
        room, body = header(page, title, back, "table")
        page.text(room.inset(10, 0), _("Step {number} of {count}", number=number, count=3), 18, MUTED, align="right")
        bottom, body = body.cut_bottom(BAR, 4)
        side, live = body.cut_right(SIDE, 2)
        self.preview.layout = self.layout
        return self.preview.draw(page, live.inset(3)), side, bottom


def draw_finding(page: Page, rect: Rect, text: str, picture: object, good: bool) -> None:
    if good:
        page.panel(rect.inset(3), YES, 12)
    else:
        page.panel(rect.inset(3), radius=12)
    labelled(page, rect.inset(10, 6), text, picture)


class Aiming(SetupStep):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.preview: LivePreview[AimResult] = LivePreview(
            self.window, lambda frame: partial(check_aim, frame, self.game_id)
        )
        self._straighten, self._wanted = self.layout.straighten, True
        if self.kiosk.feed:
            self.kiosk.feed.unlock()

    def tick(self) -> None:
        super().tick()
        if self.preview.found and self.preview.found.slant:
            self._straighten = self.preview.found.slant.straighten
        self.layout = replace(self.layout, straighten=self._straighten if self._wanted else None)

    def draw(self, page: Page) -> None:
        live, side, bottom = self.frame(page, 1, _("Aim the camera"), self.window.back)
        found, cells = self.preview.found, side.grid(1, 4)
        if found is None:
            draw_finding(page, cells[0], _("Looking…"), "eye", False)
        else:
            for cell, advice in zip(cells[:3], found.advice, strict=False):
                draw_advice(page, cell, advice)
            if found.slant is None and len(found.advice) < 3:
                draw_finding(page, cells[len(found.advice)], _("No card in sight"), "card", False)
            elif not found.advice:
                draw_finding(page, cells[0], _("The picture is good"), "yes", True)
        if self._straighten is not None:
            label = _("Slant corrected") if self._wanted else _("Slant left as it is")
            button(page, cells[3], "slant", label, "yes" if self._wanted else "no", self._toggle, lit=self._wanted)
        why = (
            _("Keep secret cards face down.")
            if self.kiosk.host
            else _("It shows how far away and slanted the camera is.")
        )
        text = _("Lay a question card in the middle") if has_die(self.game_id) else _("Lay one card in the middle")
        on = (_("Next"), "next", self._next if live else None)
        bar(page, bottom, text, why, yes=on, no=(_("Back"), "back", self.window.back))

    def _toggle(self) -> None:
        self._wanted = not self._wanted

    def _next(self) -> None:
        if self.kiosk.feed:
            self.kiosk.feed.lock()
        self.go(Zoning)


class Zoning(SetupStep):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.preview = LivePreview(self.window)

    def draw(self, page: Page) -> None:
        back = partial(self.go, Aiming)
        live, side, bottom = self.frame(page, 2, _("What lies where?"), back)
        if live is not None:
            draw_zones(page, live, self.layout.zones, self._place)
        ready = self._ready()
        for cell, (key, label, picture, zones) in zip(side.grid(1, 5), ready, strict=False):
            button(page, cell, key, label, picture, partial(self._lay, zones), lit=zones == self.layout.zones)
        if self._count(ZoneKind.PILE):
            piles = self._count(ZoneKind.PILE)
            more = ready_layout(self.game_id, self._count(ZoneKind.PLAYER), piles % GAMES[self.game_id].boxes[-1] + 1)
            label = ngettext("{count} power pile", "{count} power piles", piles)
            button(page, side.grid(1, 5)[-1], "piles", label, "power", partial(self._lay, more.zones))
        on = (_("Next"), "next", self._next if live else None)
        why = _("Drag its round corner to change its size.")
        bar(page, bottom, _("Drag each frame to its place"), why, yes=on, no=(_("Back"), "back", back))

    def _ready(self) -> list[tuple[str, str, str, tuple[Zone, ...]]]:
        if has_die(self.game_id):
            zones = ready_layout(self.game_id).zones
            ready = [
                ("layout:left", _("Die on the left"), "die:5", zones),
                ("layout:right", _("Die on the right"), "die:5", tuple(map(mirrored, zones))),
            ]
        else:
            ready = [
                (
                    f"layout:{count}",
                    ngettext("{count} player", "{count} players", count),
                    "family",
                    ready_layout(self.game_id, count, max(self._count(ZoneKind.PILE), 1)).zones,
                )
                for count in GAMES[self.game_id].players
            ]
        return [*ready, ("layout:spot", _("One spot for everything"), "marker", ONE_SPOT.zones)]

    def _count(self, kind: ZoneKind) -> int:
        return sum(zone.kind is kind for zone in self.layout.zones)

    def _lay(self, zones: tuple[Zone, ...]) -> None:
        self.layout = replace(self.layout, zones=zones)
        self.window.redraw()

    def _place(self, at: int, zone: Zone) -> None:
        self._lay((*self.layout.zones[:at], zone, *self.layout.zones[at + 1 :]))

    def _next(self) -> None:
        frame = self.preview.frame
        self.go(TryOut)
        save_layout(self.kiosk.store, self.game_id, self.layout, frame)


class TryOut(SetupStep):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.preview: LivePreview[TryOutResult] = LivePreview(
            self.window, lambda frame: partial(try_out, frame, self.game_id, self.layout)
        )

    def draw(self, page: Page) -> None:
        back = partial(self.go, Zoning)
        live, side, bottom = self.frame(page, 3, _("Try it out"), back)
        if live is not None:
            draw_zones(page, live, self.layout.zones)
        found, cells = self.preview.found or TryOutResult([], None, None), side.grid(1, 4)
        good = found.face is not None
        if has_die(self.game_id):
            good &= self._draw_die(page, cells.pop(0), found)
        if found.face is None:
            draw_finding(page, cells.pop(0), _("Lay a card in its frame"), "card", False)
        else:
            draw_finding(page, cells.pop(0), _("The card is seen"), Live(found.face), True)
        for cell, advice in zip(cells, found.advice, strict=False):
            draw_advice(page, cell, advice)
        text = _("Roll the die and lay a card") if has_die(self.game_id) else _("Lay a card in a frame")
        locked = self.kiosk.feed.locked if self.kiosk.feed else None
        why = {
            True: _("Light and focus are locked."),
            False: _("This camera cannot lock its light. Keep the lamps as they are."),
            None: _("The camera is settling."),
        }[locked]
        done, previous = (_("Done"), "yes", self.window.back), (_("Back"), "back", back)
        bar(page, bottom, _("The table is ready") if good and not found.advice else text, why, yes=done, no=previous)

    def _draw_die(self, page: Page, rect: Rect, found: TryOutResult) -> bool:
        die = found.die
        if die is None:
            draw_finding(page, rect, _("Roll the die in its frame"), "die:blank", False)
            return False
        text = _("The die shows {pips}", pips=die.pips[0]) if die.sure else _("Not sure. Roll again.")
        draw_finding(page, rect, text, f"die:{die.pips[0]}", die.sure)
        return die.sure
