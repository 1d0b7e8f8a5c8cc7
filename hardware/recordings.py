"""Videos and pictures that stand in for a camera."""

import contextlib
import math
import os
import re
import time
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware.errors import Cause, DeviceError
from hardware.stills import PICTURE_SUFFIXES, check_still, load_still

Picture = NDArray[np.uint8]

HOLD = 2.5  # Seconds a picture: time to come to rest, be read and be shown.
_STAMP_ERROR = 0.002  # Seconds. Some formats round their time stamps to a millisecond.
_LONGEST_GAP = 3600  # Seconds between two frames. More is a broken time stamp.
_STEPS_KEPT = 8  # Between frames. The longest of these is taken for the time until the next frame.
_PLAYING_THREADS = 2  # For a video that plays in real time. That leaves half of a Pi to the readers and the screen.
_MOST_CAUGHT_UP = 31  # Frames at once, so that a slow decoder plays slowly and is not taken for a hang.


class _Recording:
    """Its light was settled when it was made."""

    def lock(self) -> bool:
        return True

    def unlock(self) -> None:
        pass


class Slides(_Recording):
    """Picture files as a camera. Each picture in turn, and the last for good. A slow reader misses none."""

    def __init__(self, files: Sequence[Path], clock: Callable[[], float] = time.monotonic) -> None:
        for file in files:
            check_still(file)
        self._picture = _shared(load_still(files[0]))
        self._waiting = deque(files[1:])
        self._clock = clock
        self._since: float | None = None

    def read(self) -> Picture:
        if self._since is None:
            self._since = self._clock()
        elif self._waiting and self._clock() - self._since >= HOLD:
            # Raising would have the folder opened anew, and every card in it played twice.
            with contextlib.suppress(DeviceError):
                self._picture = _shared(load_still(self._waiting.popleft()))
                self._since = self._clock()
        return self._picture

    def close(self) -> None:
        self._waiting.clear()


class VideoFile:
    """The frames of a video, by their own time stamps. A phone's do not come at a steady rate."""

    def __init__(self, file: Path, threads: int = 1) -> None:
        """More `threads` decode sooner, for two thirds more work in all."""
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # We say ourselves what is wrong with a file.
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)
        # A full path, since FFmpeg takes what stands before a colon for a protocol.
        self._capture = cv2.VideoCapture(str(file.resolve()), cv2.CAP_FFMPEG, (cv2.CAP_PROP_N_THREADS, threads))
        is_text = self._capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg plays text too.
        found, frame = self._capture.read()
        if is_text or not found:
            self.close()
            raise DeviceError(Cause.UNREADABLE, file)
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._usual_step = 1 / (rate if 0 < rate <= 240 else 30)
        self._stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        self.frame, self.time = _shared(frame), 0.0  # In seconds since the first frame.
        self._steps = deque([self._usual_step], maxlen=_STEPS_KEPT)
        self._left = self._capture.get(cv2.CAP_PROP_FRAME_COUNT) - 1  # Frames, as far as the file says.
        self._next = self._decode()  # The time of the frame that waits in the decoder.

    @property
    def ended(self) -> bool:
        return self._next is None

    def at(self, time: float, most_frames: float = math.inf) -> Picture:
        """The frame that shows then. It never goes back, and holds the last one.

        A frame that the next will replace is not converted to BGR, which for HDR costs far more than decoding it.
        """
        while self._next is not None and self._next <= time + _STAMP_ERROR and most_frames > 0:
            self.time, most_frames = self._next, most_frames - 1
            if self.time + max(self._steps) > time + _STAMP_ERROR or most_frames <= 0 or self._left == 0:
                found, frame = self._capture.retrieve()
                self.frame = _shared(frame) if found else self.frame
            self._next = self._decode()
        return self.frame

    def close(self) -> None:
        self._capture.release()

    def _decode(self) -> float | None:
        if not self._capture.grab():
            self.close()
            return None
        before, self._stamp = self._stamp, self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        step = self._stamp - before
        self._steps.append(step if 0 < step <= _LONGEST_GAP else self._usual_step)
        self._left -= 1
        return self.time + self._steps[-1]


class Video(_Recording):
    """A video file as a camera. Plays in real time from the first reading, then holds its last frame."""

    def __init__(self, file: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._file, self._clock = VideoFile(file, _PLAYING_THREADS), clock
        self._start: float | None = None

    def read(self) -> Picture:
        if self._start is None:
            self._start = self._clock()
        return self._file.at(self._clock() - self._start, _MOST_CAUGHT_UP)

    def close(self) -> None:
        self._file.close()


def pictures_in(folder: Path) -> list[Path]:
    """In name order, with 2 before 10. Hidden files, such as those that a Mac leaves on a stick, are passed over."""
    files = [
        file
        for file in sorted(folder.iterdir())
        if file.suffix.lower() in PICTURE_SUFFIXES and not file.name.startswith(".") and file.is_file()
    ]
    if not files:
        raise DeviceError(Cause.NO_PICTURES, folder)
    return sorted(files, key=lambda file: re.sub(r"\d+", lambda run: run[0].zfill(20), file.name.casefold()))


def _shared(frame: cv2.typing.MatLike) -> Picture:
    """A held picture is handed out many times, so nobody may draw on it."""
    picture = np.asarray(frame, np.uint8)
    picture.flags.writeable = False
    return picture
