import threading
import time

import numpy as np
import pytest

from hardware import light_meter
from hardware.errors import Cause, DeviceError
from hardware.feed import MOST_HUNG, Feed
from hardware.live import LiveCamera, LiveFrame


class Camera:
    """Its pictures count upwards. It stands for every opening of one device."""

    def __init__(self):
        self.plugged = True
        self.hangs_left = 0
        self.freed = threading.Event()
        self.frames = 0
        self.calls = []

    def open(self):
        if not self.plugged:
            raise DeviceError(Cause.MISSING)
        self.calls.append("open")
        return self

    def read(self):
        if not self.plugged:
            raise OSError("No such device")
        if self.hangs_left:
            self.hangs_left -= 1
            self.freed.wait()
            return np.array(-1)
        self.frames += 1
        return np.array(self.frames)

    def lock(self):
        self.calls.append("lock")
        return True

    def unlock(self):
        self.calls.append("unlock")

    def close(self):
        self.calls.append("close")


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


@pytest.fixture
def camera():
    camera = Camera()
    yield camera
    camera.freed.set()


@pytest.fixture
def start(camera):
    feeds = []

    def start(interval=0.002, patience=2):
        feeds.append(Feed(camera.open, interval=interval, patience=patience, retry=0.01))
        feeds[-1].start()
        return feeds[-1]

    yield start
    for feed in feeds:
        feed.stop()


def test_a_slow_reader_gets_the_newest_frame(camera, start):
    feed = start()
    until(lambda: camera.frames > 10)
    assert feed.newest(20) >= 10


def test_no_frame_is_handed_out_twice(start):
    feed = start(interval=60)
    assert feed.newest(20) == 1
    assert feed.newest(0.05) is None
    assert feed.latest == 1


def test_a_camera_that_is_missing_at_first_is_found_later(camera, start):
    camera.plugged = False
    feed = start()
    until(lambda: feed.trouble == Cause.MISSING)
    camera.plugged = True
    assert feed.newest(20) is not None
    assert feed.trouble is None


def test_an_unplugged_camera_is_reopened_and_locked_again(camera, start):
    feed = start()
    feed.lock()
    until(lambda: feed.locked)
    camera.plugged = False
    until(lambda: "close" in camera.calls)
    assert (feed.trouble, feed.latest, feed.newest(0)) == (Cause.MISSING, None, None)
    camera.plugged = True
    until(lambda: feed.locked)
    feed.unlock()
    until(lambda: "unlock" in camera.calls)
    feed.stop()
    assert camera.calls == ["open", "lock", "close", "open", "lock", "unlock", "close"]


def test_a_camera_that_hangs_is_left_behind_and_opened_anew(camera, start):
    camera.hangs_left = 1
    assert start(patience=0.05).newest(20) >= 1
    assert camera.calls[:2] == ["open", "open"]


def test_a_camera_that_always_hangs_does_not_pile_up_threads_nor_show_stale_frames(camera, start):
    camera.hangs_left = 1000
    feed = start(patience=0.02)
    until(lambda: camera.hangs_left == 1000 - MOST_HUNG)
    assert feed.newest(0.3) is None
    assert (feed.trouble, camera.hangs_left) == (Cause.HANGS, 1000 - MOST_HUNG)
    feed.stop()
    camera.freed.set()
    until(lambda: camera.calls.count("close") == camera.calls.count("open"))
    assert feed.latest is None


class Live(Camera, LiveCamera):
    """Its noise stands still in so many of its openings."""

    def __init__(self, stuck_for=0):
        Camera.__init__(self)
        LiveCamera.__init__(self, [(640, 360)])
        self.stuck_for, self.level, self.contrast = stuck_for, 60, 40

    def read(self):
        self.frames += 1
        noise = np.random.default_rng(0 if self.calls.count("open") <= self.stuck_for else self.frames)
        return Shot(self.size, noise.integers(self.level, self.level + self.contrast, (360, 640, 3), np.uint8))

    def _start(self):
        pass

    def free_exposure(self):
        self.calls.append("free")

    def hold_exposure(self):
        self.calls.append("hold")
        return True


class Shot(LiveFrame):
    def __getitem__(self, region):
        return self.preview[region]


@pytest.mark.parametrize("camera", [Live(stuck_for=1000)])
def test_a_live_camera_that_repeats_one_frame_is_frozen_until_a_new_opening_brings_another(camera, start):
    feed = start(patience=0.5)
    until(lambda: feed.trouble == Cause.FROZEN)
    frames = camera.frames
    until(lambda: camera.calls.count("open") > 1 and camera.frames > frames + 3)
    assert (feed.trouble, feed.latest) == (Cause.FROZEN, None)
    camera.stuck_for = camera.calls.count("open")
    assert feed.newest(20) is not None and feed.trouble is None


@pytest.mark.parametrize("kind", ["still table", "covered lens", "picture file"])
def test_these_are_not_frozen(kind):
    camera = Camera() if kind == "picture file" else Live(stuck_for=1000 if kind == "covered lens" else 0)
    camera.level, camera.contrast = 0, 2 if kind == "covered lens" else 40
    if kind == "picture file":
        camera.read = lambda: np.arange(99)
    feed = Feed(camera.open, interval=0.05, patience=0.5)
    feed.start()
    frames = [feed.newest(20) for _frame in range(14)]
    feed.stop()
    assert all(frame is not None for frame in frames) and camera.calls.count("open") == 1


@pytest.mark.parametrize("camera", [Live()])
def test_a_locked_camera_is_exposed_anew_in_other_light(camera, start, monkeypatch):
    monkeypatch.setattr(light_meter, "LASTS", 0.05)
    monkeypatch.setattr(light_meter, "_REST", 0)
    feed = start()
    feed.lock()
    until(lambda: feed.locked)
    frames = camera.frames
    until(lambda: camera.frames > frames + 2)
    camera.level = 160
    until(lambda: "hold" in camera.calls)
    assert camera.calls == ["open", "lock", "free", "hold"]
