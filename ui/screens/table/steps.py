"""The three steps of setting up the table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from calibration.try_out import AimResult, TryOutResult, check_aim, try_out
from companion.core.game import Header
from companion.core.ruleset import Ruleset
from companion.core.table import ONE_SPOT, Layout, LayoutPreset, Zone
from companion.store.boxes import Boxes
from companion.tracking.straightening import thumbnail
from companion.tracking.streams import cheapest
from companion.words import _
from ui.parts.camera import TableCamera
from ui.screens.advice import draw_advice
from ui.screens.live_preview import LivePreview
from ui.screens.navigator import Navigator
from ui.screens.table.zones import draw_zones
from ui.toolkit.buttons import BAR, bar, button, header, labelled
from ui.toolkit.page import Action, Page, Rect
from ui.toolkit.pictures import Live
from ui.toolkit.theme import MUTED, YES

SIDE = 214


@dataclass(frozen=True)
class SetupContext:
    """What the steps share."""

    nav: Navigator
    camera: TableCamera
    boxes: Boxes
    ruleset: Ruleset
    playing: Header | None  # The game that is open, or about to start.
    show: Callable[["SetupStep"], None]
    then: Action | None  # What follows on the way to a first game, which is its own try-out.


class SetupStep:
    """One step, drawn round the camera's live picture."""

    preview: LivePreview[Any]

    def __init__(self, context: SetupContext, layout: Layout) -> None:
        self.context, self.layout = context, layout
        self.nav, self.camera, self.spec = context.nav, context.camera, context.ruleset.table
        names, boxes = context.playing.boxes if context.playing else (), context.boxes.all()
        self.name_of = partial(self.spec.name_of, boxes=[boxes.get(name) for name in names])

    def draw(self, page: Page) -> None:
        raise NotImplementedError

    def tick(self) -> None:
        self.preview.tick(again=True)

    def close(self) -> None:
        self.preview.close()

    def go(self, step: type["SetupStep"]) -> None:
        self.context.show(step(self.context, self.layout))

    def frame(self, page: Page, number: int, title: str, back: Action) -> tuple[Rect | None, Rect, Rect]:
        """Draws the header and the live picture. Gives the picture's place, the side and the bottom."""
        room, body = header(page, title, back, "table")
        count = 2 if self.context.then else 3
        if self.context.then:
            later, room = room.cut_right(130)
            button(page, later, "later", _("Later"), "skip", self.context.then)
        page.text(
            room.inset(10, 0), _("Step {number} of {count}", number=number, count=count), 18, MUTED, align="right"
        )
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
    """The first step: advice on the picture, and the slant."""

    def __init__(self, context: SetupContext, layout: Layout) -> None:
        super().__init__(context, layout)
        self.preview: LivePreview[AimResult] = LivePreview(
            self.nav, self.camera, lambda frame: partial(check_aim, frame, self.spec, self._mirrored)
        )
        self._mirrored: bool | None = None
        self._straighten, self._wanted = self.layout.straighten, True
        if self.camera.feed:
            self.camera.feed.unlock()

    def tick(self) -> None:
        super().tick()
        if (found := self.preview.found) and found.slant:
            self._straighten, self._mirrored = found.slant.straighten, found.mirrored
        self.layout = replace(self.layout, straighten=self._straighten if self._wanted else None)

    def draw(self, page: Page) -> None:
        live, side, bottom = self.frame(page, 1, _("Aim the camera"), self.nav.back)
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
            if self.context.playing and not self.context.then
            else _("It shows how far away and slanted the camera is.")
        )
        text = _(self.spec.aiming_text)
        on = (_("Next"), "next", self._next if live else None)
        bar(page, bottom, text, why, yes=on, no=(_("Back"), "back", self.nav.back))

    def _toggle(self) -> None:
        self._wanted = not self._wanted

    def _next(self) -> None:
        if self.camera.feed:
            self.camera.feed.lock()
        self.go(Zoning)


class Zoning(SetupStep):
    """The second step: placing the zones."""

    def __init__(self, context: SetupContext, layout: Layout) -> None:
        super().__init__(context, layout)
        self.preview = LivePreview(self.nav, self.camera)

    def draw(self, page: Page) -> None:
        back = partial(self.go, Aiming)
        live, side, bottom = self.frame(page, 2, _("What lies where?"), back)
        if live is not None:
            draw_zones(page, live, self.name_of, self.layout.zones, self._place)
        spot = LayoutPreset("layout:spot", _("One spot for everything"), "marker", ONE_SPOT.zones)
        presets = self.spec.presets(self.layout)
        *cells, last = side.grid(1, max(len(presets), 4) + 1)  # The spot keeps its place as the others come and go.
        for cell, (key, label, picture, zones) in (*zip(cells, presets, strict=False), (last, spot)):
            button(page, cell, key, label, picture, partial(self._lay, zones), lit=zones == self.layout.zones)
        on = (_("Next"), "next", self._next if live else None)
        why = _("Drag its round corner to change its size.")
        bar(page, bottom, _("Drag each frame to its place"), why, yes=on, no=(_("Back"), "back", back))

    def _lay(self, zones: tuple[Zone, ...]) -> None:
        self.layout = replace(self.layout, zones=zones)
        self.nav.redraw()

    def _place(self, at: int, zone: Zone) -> None:
        self._lay((*self.layout.zones[:at], zone, *self.layout.zones[at + 1 :]))

    def _next(self) -> None:
        frame = self.camera.frame
        try:
            small = None if frame is None else thumbnail(cheapest(frame))
            self.camera.layouts.save(self.context.ruleset.id, self.layout, small)
        finally:  # A layout that waits for the disk is in use all the same.
            self.context.then() if self.context.then else self.go(TryOut)


class TryOut(SetupStep):
    """The third step: a roll and a card are read in their zones."""

    def __init__(self, context: SetupContext, layout: Layout) -> None:
        super().__init__(context, layout)
        self.preview: LivePreview[TryOutResult] = LivePreview(
            self.nav, self.camera, lambda frame: partial(try_out, frame, self.spec, self.layout)
        )

    def draw(self, page: Page) -> None:
        back = partial(self.go, Zoning)
        live, side, bottom = self.frame(page, 3, _("Try it out"), back)
        if live is not None:
            draw_zones(page, live, self.name_of, self.layout.zones)
        found, cells = self.preview.found or TryOutResult([], None, None), side.grid(1, 4)
        good = found.face is not None
        if self.spec.die:
            good &= self._draw_die(page, cells.pop(0), found)
        if found.face is None:
            draw_finding(page, cells.pop(0), _("Lay a card in its frame"), "card", False)
        else:
            draw_finding(page, cells.pop(0), _("The card is seen"), Live(found.face), True)
        for cell, advice in zip(cells, found.advice, strict=False):
            draw_advice(page, cell, advice)
        text = _("Roll the die and lay a card") if self.spec.die else _("Lay a card in a frame")
        locked = self.camera.feed.locked if self.camera.feed else None
        why = {
            True: _("Light and focus are locked."),
            False: _("Light or focus is not locked. Keep the lamps as they are."),
            None: _("The camera is settling."),
        }[locked]
        done, previous = (_("Done"), "yes", self.nav.back), (_("Back"), "back", back)
        bar(page, bottom, _("The table is ready") if good and not found.advice else text, why, yes=done, no=previous)

    def _draw_die(self, page: Page, rect: Rect, found: TryOutResult) -> bool:
        die = found.die
        if die is None:
            draw_finding(page, rect, _("Roll the die in its frame"), "die:blank", False)
            return False
        text = _("The die shows {pips}", pips=die.pips[0]) if die.sure else _("Not sure. Roll again.")
        draw_finding(page, rect, text, f"die:{die.pips[0]}", die.sure)
        return die.sure
