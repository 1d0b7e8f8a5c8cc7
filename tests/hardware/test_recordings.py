from unittest.mock import Mock

import cv2
import numpy as np
import pytest
from PIL import Image

from hardware.cameras import check_source, open_camera
from hardware.errors import Cause, DeviceError
from hardware.recordings import HOLD, Slides, Video, VideoFile, pictures_in


def grey(file, level):
    Image.new("L", (40, 30), level).save(file, "PNG")


def test_a_folder_shows_each_picture_in_name_order_and_holds_the_last(tmp_path, clock):
    for name, level in [("roll 10.png", 3), ("Roll 2.PNG", 2), ("roll 1.png", 1), ("._roll 1.png", 9)]:
        grey(tmp_path / name, level)
    (tmp_path / "labels.csv").touch()
    slides = Slides(pictures_in(tmp_path), clock)
    seen = []
    for wait in (60, HOLD - 0.1, 0.2, 60, 60):
        clock.now += wait
        seen.append(slides.read()[0, 0, 0])
    assert seen == [1, 1, 2, 3, 3]


def test_a_picture_that_vanishes_is_passed_over(tmp_path, clock):
    for level in (1, 2, 3):
        grey(tmp_path / f"{level}.png", level)
    slides = Slides(pictures_in(tmp_path), clock)
    slides.read()
    (tmp_path / "2.png").unlink()
    clock.now += HOLD
    assert [slides.read()[0, 0, 0] for _ in range(2)] == [1, 3]


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
def test_a_picture_is_turned_as_its_exif_says(tmp_path, suffix):
    image = Image.new("RGB", (40, 20), "blue")
    image.paste("red", (0, 0, 20, 20))
    exif = Image.Exif()
    exif[0x0112] = 6  # A quarter turn clockwise.
    image.save(tmp_path / f"phone.{suffix}", exif=exif)
    picture = open_camera(str(tmp_path)).read()
    assert picture.shape == (40, 20, 3)
    assert picture[5, 10].tolist() == pytest.approx([0, 0, 255], abs=8)


@pytest.mark.parametrize("mode, colour", [("L", 128), ("RGBA", (128, 128, 128, 255)), ("I;16", 128 * 257)])
def test_grey_alpha_and_deep_pictures_come_as_bgr(tmp_path, mode, colour):
    Image.new(mode, (4, 3), colour).save(tmp_path / "å.png")
    assert np.array_equal(open_camera(str(tmp_path / "å.png")).read(), np.full((3, 4, 3), 128))


def test_a_video_plays_in_real_time_and_holds_its_last_frame(tmp_path, clock):
    writer = cv2.VideoWriter(str(tmp_path / "game.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for frame in range(12):
        writer.write(np.full((48, 64, 3), frame * 20, np.uint8))
    writer.release()
    check_source(str(tmp_path / "game.avi"))
    video = Video(tmp_path / "game.avi", clock)
    seen = []
    for wait in (60, 0.01, 0.5, 60, 60):
        clock.now += wait
        seen.append(round(video.read().mean() / 20))
    assert seen == [0, 0, 5, 11, 11]


def test_only_the_frames_that_are_shown_are_converted(tmp_path, monkeypatch):
    writer = cv2.VideoWriter(str(tmp_path / "game.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 60, (64, 48))
    for frame in range(63):
        writer.write(np.full((48, 64, 3), frame * 4, np.uint8))
    writer.release()
    capture = Mock(wraps=cv2.VideoCapture(str(tmp_path / "game.avi")))
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_how: capture)
    video = VideoFile(tmp_path / "game.avi")
    assert [round(video.at(tick / 10).mean() / 4) for tick in range(12)] == [*range(0, 61, 6), 62]
    assert capture.read.call_count + capture.retrieve.call_count == 12


@pytest.mark.parametrize(
    "source, cause",
    [
        ("", Cause.NO_SUCH_SOURCE),
        ("nowhere", Cause.NO_SUCH_SOURCE),
        ("-1", Cause.NO_SUCH_SOURCE),
        ("99999999999", Cause.NO_SUCH_SOURCE),
        ("empty", Cause.NO_PICTURES),
        ("broken", Cause.UNREADABLE),
        ("notes.txt", Cause.UNREADABLE),
        ("empty.mp4", Cause.UNREADABLE),
        ("x" * 300, Cause.UNREADABLE),
    ],
)
def test_a_source_that_can_never_work_is_refused_with_its_cause(tmp_path, monkeypatch, source, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "broken").mkdir()
    grey(tmp_path / "broken/1.png", 1)
    (tmp_path / "broken/2.jpg").write_text("no picture")
    (tmp_path / "notes.txt").write_text("Not a video.\n" * 500)
    (tmp_path / "empty.mp4").touch()
    with pytest.raises(DeviceError) as raised:
        check_source(source)
    assert raised.value.cause == cause


def test_a_huge_picture_is_refused_before_it_is_decoded(tmp_path):
    Image.new("1", (9000, 8000)).save(tmp_path / "huge.png")
    with pytest.raises(DeviceError) as raised:
        check_source(str(tmp_path))
    assert (raised.value.cause, raised.value.subject) == (Cause.TOO_LARGE, str(tmp_path / "huge.png"))
