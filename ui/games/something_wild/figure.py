"""A set's name, and the picture or photo of its figure."""

from functools import partial

import numpy as np

from calibration.games.something_wild import WildSet
from companion.games.something_wild.prompts.figures import icon_of
from companion.games.something_wild.rules.box import Toy
from companion.vision.pictures import encode
from companion.vision.readings import Picture
from companion.words import _
from ui.screens.live_preview import LivePreview
from ui.screens.teaching.teacher import BoxScreen, Teacher
from ui.toolkit.buttons import bar, button
from ui.toolkit.page import Action, Drag, Page, Rect
from ui.toolkit.pictures import Live
from ui.toolkit.theme import AMBER

# Of the picture's height. A figure of 5 cm takes about a sixth of it where a table for four is in sight.
FRAME_SIZES = (0.12, 0.17, 0.24, 0.34, 0.48, 0.68, 0.96)
PHOTO_SIDE = 320  # Pixels, about twice the largest that a figure is shown.


class ChooseFigure(BoxScreen[WildSet]):
    """The screen for the picture that stands for the set's figure."""

    def __init__(self, teacher: Teacher[WildSet], then: Action | None = None) -> None:
        super().__init__(teacher)
        self._then = then or self.nav.back

    def draw(self, page: Page) -> None:
        box = self.box
        room, body, bottom = self.frame(page, box.name, "box")
        button(page, room.cut_right(230)[0], "rename", _("Name the set"), "pencil", self.teacher.ask_for_name)
        if not self.teacher.camera.why_unusable:
            side, body = body.cut_right(200)
            button(page, side, "photo", _("Take a photo"), "camera", self.opening(PhotographFigure, self._then))
        taken = box.figures_of_others
        for cell, toy in zip(body.grid(3, 2), Toy, strict=True):
            lit = toy is box.contents.figure and box.figure_photo is None
            button(page, cell, f"toy:{toy}", "", None, partial(self._choose, toy), lit=lit)
            words, picture = cell.inset(10).cut_bottom(20)
            page.image(picture, icon_of(toy), faded=toy in taken)
            page.text(words, taken.get(toy, ""), 15)
        why = _("It tells this set from the others.")
        bar(page, bottom, _("Which picture is most like its figure?"), why, no=self.back)

    def _choose(self, toy: Toy) -> None:
        self.box.choose_figure(toy)
        self._then()


class PhotographFigure(BoxScreen[WildSet]):
    """The screen that photographs the figure. Only what is in the frame is kept."""

    def __init__(self, teacher: Teacher[WildSet], then: Action) -> None:
        super().__init__(teacher)
        self._then = then
        self._preview: LivePreview[None] = LivePreview(self.nav, teacher.camera)
        self._middle, self._size = (0.5, 0.5), 2
        if teacher.camera.photos.in_use:  # A phone's photo is taken from near by.
            self._preview.photos, self._size = teacher.camera.photos, len(FRAME_SIZES) - 1

    def tick(self) -> None:
        self._preview.tick()

    def closed(self) -> None:
        self._preview.close()

    def draw(self, page: Page) -> None:
        _room, body, bottom = self.frame(page, self.box.name, "camera")
        side, body = body.cut_right(200, 4)
        live, frame = self._preview.draw(page, body.inset(3)), self._preview.frame
        sizes, photo = side.cut_bottom(64)
        if live is not None and frame is not None:
            page.rim(self._square(live), AMBER, 8)
            page.target(live, "frame", None, partial(self._move, live))
            page.image(photo.inset(6), Live(self._crop(frame)))
        for cell, (key, step) in zip(sizes.grid(2), (("minus", -1), ("plus", 1)), strict=True):
            size = self._size + step
            resize = partial(setattr, self, "_size", size) if size in range(len(FRAME_SIZES)) else None
            button(page, cell, key, "", key, resize)
        keep = (_("Yes"), "yes", None if frame is None else partial(self._keep, frame))
        text, why = _("Lay the figure in the frame, face up"), _("Touch the picture to move the frame.")
        bar(page, bottom, text, why, yes=keep, no=self.back)

    def _square(self, picture: Rect) -> Rect:
        side = FRAME_SIZES[self._size] * min(picture.w, picture.h)
        left, top = (
            min(max(share * whole - side / 2, 0), whole - side)
            for share, whole in zip(self._middle, (picture.w, picture.h), strict=True)
        )
        return Rect(picture.x + left, picture.y + top, side, side)

    def _crop(self, frame: Picture) -> Picture:
        left, top, side, _side = map(round, self._square(Rect(0, 0, frame.shape[1], frame.shape[0])))
        step = max(side // PHOTO_SIDE, 1)
        return np.ascontiguousarray(frame[top : top + side : step, left : left + side : step])

    def _move(self, live: Rect, drag: Drag) -> bool:
        self._middle = (drag.point[0] - live.x) / live.w, (drag.point[1] - live.y) / live.h
        self.nav.redraw()
        return True

    def _keep(self, frame: Picture) -> None:
        self.box.photograph_figure(encode(self._crop(frame)))
        self.nav.back()
        self._then()
