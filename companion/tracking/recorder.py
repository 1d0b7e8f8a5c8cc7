"""Keeps the last minutes of the camera's frames in memory, while the owner has turned that on."""

import math
import threading
from collections import deque
from dataclasses import dataclass, replace
from typing import cast

import cv2

from companion.core.record import Record
from companion.core.table import ONE_SPOT, Homography, Layout
from companion.tracking.straightening import Matrix
from companion.tracking.streams import Frame, whole

MINUTES = 5
MEGABYTES = 150  # Of a million bytes.
_QUALITY = 85  # Of JPEG. Cards and dice read as they do from the camera.
_LONGEST_SIDE = 2600  # Pixels. A larger frame is halved, or the room would last for a few moves only.
_AFTER_MOTION = 0.8  # Seconds for which every frame is kept: those in which a die or a card is read.
_WHILE_STILL = 5.0  # Seconds between frames of a still table, whose light may drift.


@dataclass(frozen=True, slots=True)
class KeptFrame:
    """One frame of a recording."""

    time: float
    jpeg: bytes
    still: bool  # The table was at rest.
    warp: Matrix | None  # How it was straightened.


@dataclass(frozen=True, slots=True)
class Recording:
    """Some minutes of one game, with all that it takes to follow them again. The records hold no private notes."""

    frames: tuple[KeptFrame, ...]
    size: tuple[int, int]
    layout: Layout
    before: Record  # The game at the first frame,
    after: Record  # and at the last.


class Recorder:
    """The reading thread adds frames, and the host's thread does the rest. Nothing here reaches the disk."""

    def __init__(self, most_bytes: int = MEGABYTES * 10**6) -> None:
        self.on = False
        self._most_bytes, self._lock = most_bytes, threading.Lock()
        self._frames: deque[KeptFrame] = deque()
        self._bytes, self._size = 0, (0, 0)
        self._moved_at = -math.inf
        self._layout = ONE_SPOT
        self._games: deque[tuple[float, Record]] = deque()  # As it has stood since each time.

    @property
    def seconds(self) -> float:
        with self._lock:
            return self._frames[-1].time - self._frames[0].time if self._frames else 0

    def switch(self, on: bool) -> None:
        """Either way, what was kept is forgotten."""
        with self._lock:
            self.on = on
            self._games.clear()
            self._forget()

    def begin(self, layout: Layout) -> None:
        """Another game, or other zones."""
        with self._lock:
            self._layout = layout
            self._games.clear()
            self._forget()

    def note(self, record: Record, now: float) -> None:
        """How the game stands."""
        with self._lock:
            if not self._games or self._games[-1][1].events != record.events:
                self._games.append((now, replace(record, notes={})))
            start = self._frames[0].time if self._frames else now
            while len(self._games) > 1 and self._games[1][0] <= start:
                self._games.popleft()

    def add(self, frame: Frame, moves: bool, warp: Matrix | None, now: float) -> None:
        self._moved_at = now if moves else self._moved_at
        still = now > self._moved_at + _AFTER_MOTION
        with self._lock:
            last = self._frames[-1] if self._frames else None
            if not self.on or (still and last is not None and last.still and now < last.time + _WHILE_STILL):
                return
        picture: cv2.typing.MatLike = whole(frame)
        while max(picture.shape[:2]) > _LONGEST_SIDE:
            picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        jpeg = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, _QUALITY))[1].tobytes()
        with self._lock:
            if (size := (picture.shape[1], picture.shape[0])) != self._size or not self.on:
                self._size = size
                self._forget()
            if self.on:
                self._frames.append(KeptFrame(now, jpeg, still, warp))
                self._bytes += len(jpeg)
            while self._frames and (self._bytes > self._most_bytes or self._frames[0].time < now - 60 * MINUTES):
                self._bytes -= len(self._frames.popleft().jpeg)

    def recording(self) -> Recording | None:
        """None if nothing is kept. It starts with the table at rest, if it can, so that no move is cut in two."""
        with self._lock:
            frames, games, size, layout = tuple(self._frames), tuple(self._games), self._size, self._layout
        if not frames or not games:
            return None
        frames = frames[next((at for at, frame in enumerate(frames[: len(frames) // 4]) if frame.still), 0) :]
        if layout != ONE_SPOT and frames[0].warp is not None:  # With any bump that the zones have followed.
            layout = Layout(layout.zones, cast(Homography, tuple(frames[0].warp.ravel().tolist())))
        before = next((record for time, record in reversed(games) if time <= frames[0].time), games[0][1])
        return Recording(frames, size, layout, before, games[-1][1])

    def _forget(self) -> None:
        self._frames.clear()
        self._bytes = 0
