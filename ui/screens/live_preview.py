"""The camera's live picture on a screen, and what a worker finds in it once the table is at rest."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

import cv2
import numpy as np

from companion.core.table import ONE_SPOT, Layout
from companion.tracking.straightening import straightened
from companion.tracking.streams import Frame, cheapest, whole
from companion.vision.readings import Picture
from companion.words import _
from ui.parts.camera import TableCamera
from ui.parts.phone_photos import PhonePhotos
from ui.screens.navigator import Navigator
from ui.screens.work import BackgroundWork
from ui.toolkit.page import Page, Rect
from ui.toolkit.pictures import Live
from ui.toolkit.theme import MUTED

T = TypeVar("T")

_PACE = 0.2  # Seconds between live pictures.
_REST = 0.4
_AGAIN = 1.5
_LIVE_WIDTH = 640


class LivePreview(Generic[T]):
    """The live picture, with a job that is run on it whenever it has come to rest."""

    def __init__(
        self, nav: Navigator, camera: TableCamera, job: Callable[[Picture], Callable[[], T]] | None = None
    ) -> None:
        """`job` is called on the screen's thread with a frame, and gives the work to do on it."""
        self._nav, self._camera, self._job, self._work = nav, camera, job, BackgroundWork(nav)
        self.layout: Layout = ONE_SPOT  # The live picture is straightened as this says.
        self.photos: PhonePhotos | None = None  # Where given, they take the camera's place.
        self._shown: Picture | None = None  # The frame itself is not kept, since that would cost a full copy.
        self.found: T | None = None  # None from the moment that anything moves, until it has been read.
        self._small: Picture | None = None
        self._steady: Picture | None = None
        self._read: Picture | None = None
        self._moves = 0
        self._shown_at = self._moved_at = self._read_at = -np.inf

    @property
    def frame(self) -> Picture | None:
        """The newest picture, at its full size. It is costly."""
        return None if (frame := self._newest()) is None else whole(frame)

    def _newest(self) -> Frame | None:
        return self.photos.newest if self.photos else self._camera.frame

    def tick(self, again: bool = False) -> None:
        """With `again`, a table at rest is read anew now and then, since focus and light change without motion."""
        now, frame = self._nav.clock(), self._newest()
        picture = None if frame is None else cheapest(frame)
        if picture is not self._shown and now >= self._shown_at + _PACE:
            self._take(picture, now)
        if self._job is None or frame is None or picture is not self._shown:
            return
        if self._work.busy or now < self._moved_at + _REST:
            return
        if self._read is None or (again and self._read is not picture and now >= self._read_at + _AGAIN):
            self._read = picture
            self._work.do(self._job(whole(frame)), partial(self._done, self._moves))

    def forget(self) -> None:
        self._moves += 1
        self.found = self._read = None

    def close(self) -> None:
        self._work.close()
        if self.photos:
            self.photos.newest = None  # It was meant for this screen.

    def draw(self, page: Page, rect: Rect) -> Rect | None:
        """Gives the picture's own rectangle, if there is a picture."""
        if self._small is None:
            page.panel(rect)
            above, below = rect.centred(rect.w - 24, min(rect.h, 150)).cut_top(64, 4)
            page.image(above.centred(56), "camera")
            text = _("Send a photo from the phone.") if self.photos else self._camera.why_no_frame
            page.text(below, text, 18, MUTED)
            return None
        height, width = self._small.shape[:2]
        scale = min(rect.w / width, rect.h / height)
        rect = rect.centred(width * scale, height * scale)
        page.image(rect, Live(straightened(self._small, self.layout)))
        return rect

    def _take(self, picture: Picture | None, now: float) -> None:
        self._shown, self._shown_at = picture, now
        self._nav.redraw()
        if picture is None:
            self._small = self._steady = None
            self.forget()
            return
        step = max(1, picture.shape[1] // _LIVE_WIDTH)
        self._small = np.ascontiguousarray(picture[::step, ::step])
        downscaled = np.asarray(cv2.resize(self._small, (160, 90), interpolation=cv2.INTER_AREA), np.uint8)
        if self._steady is None or self.photos or (cv2.absdiff(downscaled, self._steady).max(2) > 28).sum() > 3:
            self._steady, self._moved_at = downscaled, now
            self._camera.note_motion()  # Laying out cards is using the kiosk.
            self.forget()

    def _done(self, moves: int, found: T) -> None:
        self._read_at = self._nav.clock()
        if moves == self._moves:
            self.found = found
