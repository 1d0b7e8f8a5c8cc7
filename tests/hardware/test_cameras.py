"""The two real cameras, over stand-ins for picamera2 and for OpenCV's capture."""

import fcntl
import struct
import sys
import time

import cv2
import numpy as np
import pytest

from hardware import usb_camera
from hardware.cameras import check_source, find_camera, open_camera
from hardware.errors import Cause, DeviceError
from hardware.feed import PATIENCE, SLOW_CALL
from hardware.live import LEAST_RATE, choose_size
from tests.support.live_cameras import FAILED, FOCUSED, SETTLED, YUYV, Picamera2, Webcam


@pytest.fixture
def pi(monkeypatch):
    camera = Picamera2()
    for name, module in camera.modules.items():
        monkeypatch.setitem(sys.modules, name, module)
    return camera


@pytest.fixture
def webcam(tmp_path, monkeypatch):
    for number, driver, index in [(0, "unicam", 0), (8, "uvcvideo", 0), (9, "uvcvideo", 1)]:
        (tmp_path / f"video{number}/device").mkdir(parents=True)
        (tmp_path / f"video{number}/device/driver").symlink_to(tmp_path / driver)
        (tmp_path / f"video{number}/index").write_text(f"{index}\n")
    camera = Webcam()
    monkeypatch.setattr(usb_camera, "VIDEO_DEVICES", tmp_path)
    monkeypatch.setattr(usb_camera, "DEVICE_FILES", tmp_path / "dev")
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: camera)
    return camera


@pytest.mark.parametrize(
    "sensor, sizes",
    [
        ((4608, 2592), [(4608, 2592), (2304, 1296)]),
        ((3280, 2464), [(3280, 2464), (1640, 1232)]),
        ((4056, 3040), [(4056, 3040), (2028, 1520)]),
        ((1456, 1088), [(1456, 1088)]),
        ((4656, 3496), [(2328, 1748)]),
    ],
)
def test_the_pi_camera_sees_with_its_whole_sensor(pi, sensor, sizes):
    pi.sensor_resolution = sensor
    camera = open_camera("pi")
    for size in sizes:
        assert camera.read().shape[1::-1] == pi.streams["raw"]["size"] == size
        assert camera.step_down() is (size != sizes[-1])


@pytest.mark.parametrize("scan", [30, 90])
def test_the_pi_camera_waits_for_focus_and_then_holds_what_it_found(pi, scan):
    pi.scan = scan
    camera = open_camera("pi")
    assert camera.lock()
    assert pi.controls == SETTLED | {"AwbEnable": False, "AfMode": 0, "LensPosition": 2.5}
    camera.unlock()
    assert [pi.controls[key] for key in ("ExposureTime", "AnalogueGain", "AwbEnable", "AfMode")] == [0, 0, True, 2]


@pytest.mark.parametrize("scan", [30, 10_000], ids=["failed", "still scanning"])
def test_a_lens_that_found_no_focus_is_not_held_until_it_does(pi, scan):
    pi.scan, pi.outcome = scan, FAILED
    camera = open_camera("pi")
    assert not camera.lock()
    camera.read()
    assert (pi.controls["AfMode"], pi.controls["ExposureTime"], "LensPosition" in pi.controls) == (2, 9000, False)
    pi.scan, pi.outcome = 0, FOCUSED
    camera.read()
    assert (pi.controls["AfMode"], pi.controls["LensPosition"]) == (0, 2.5)


def test_the_bands_of_a_lamp_stand_still_on_either_mains(pi):
    pi.camera_controls |= {"AeFlickerMode", "AeFlickerPeriod"}
    open_camera("pi")
    shortest, longest = pi.streams["controls"]["FrameDurationLimits"]
    assert shortest == longest and longest * 100 % 1_000_000 == longest * 120 % 1_000_000 == 0
    assert (pi.controls["AeFlickerMode"], pi.controls["AeFlickerPeriod"]) == (1, 10_000)


def test_a_fixed_lens_is_not_asked_to_focus(pi):
    pi.camera_controls -= {"AfMode", "LensPosition"}
    assert open_camera("pi").lock()
    assert pi.controls == SETTLED | {"AwbEnable": False}


def test_a_loose_ribbon_is_a_hang_and_the_camera_can_still_be_closed(pi):
    camera = open_camera("pi")
    pi.loose = True
    with pytest.raises(DeviceError, match=Cause.HANGS):
        camera.read()
    camera.close()
    assert pi.calls[-2:] == ["cancel", "close"]


def test_without_picamera2_the_pi_camera_can_never_work(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(DeviceError, match=Cause.NO_PICAMERA):
        check_source("pi")


def test_auto_takes_the_pi_camera_and_else_the_webcam(pi, webcam):
    assert find_camera() == "pi"
    pi.ids = ["/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.2:1.0-046d:0825"]
    assert find_camera() == "8"


def test_an_unplugged_webcam_is_missing_but_may_come_back(webcam):
    camera = open_camera("8")
    webcam.plugged = False
    for attempt in (camera.read, lambda: open_camera("8"), lambda: open_camera("3")):
        with pytest.raises(DeviceError, match=Cause.MISSING):
            attempt()
    check_source("3")


@pytest.mark.parametrize("manual_level, held, mode", [(125, True, 1), (30, False, 3)])
def test_a_webcams_exposure_is_held_only_if_the_picture_stays_as_it_was(webcam, manual_level, held, mode):
    webcam.manual_level = manual_level
    assert open_camera("8").lock() is held
    assert webcam.properties[cv2.CAP_PROP_AUTO_EXPOSURE] == mode


def speckled(size, seed=0):
    return cv2.resize(np.random.default_rng(seed).integers(40, 215, (9, 16, 3), np.uint8), size)


def test_a_pi_frame_is_followed_on_the_small_stream_and_cut_from_the_full_one(pi):
    pi.scene, camera = speckled, open_camera("pi")
    for _frame in range(5):
        frame = camera.read()
    assert pi.mappings == 0 and np.abs(frame.preview - speckled((640, 360)).astype(int)).mean() < 3
    assert np.array_equal(frame[2000:2100, 4000:4050], speckled((4608, 2592))[2000:2100, 4000:4050])


def test_frames_that_are_kept_stay_what_they_were_and_never_starve_the_pi_camera(pi):
    pi.sensor_resolution, pi.scene = (1280, 720), lambda size: speckled(size, pi.frames)
    camera = open_camera("pi")
    frames = [camera.read() for _frame in range(8)]
    camera.close()
    assert all(np.array_equal(frame[:, :], speckled((1280, 720), at)) for at, frame in enumerate(frames, 1))


def test_a_pi_with_no_room_for_full_buffers_takes_half_the_size(pi):
    pi.room = 100e6
    assert open_camera("pi").read().shape == (1296, 2304, 3)
    pi.room, pi.lent = 0, []
    with pytest.raises(DeviceError, match=Cause.MISSING):
        open_camera("pi")


def test_the_longest_search_for_focus_is_not_taken_for_a_hang(pi):
    pi.scan = 10_000
    open_camera("pi").lock()
    assert pi.frames / LEAST_RATE < PATIENCE * SLOW_CALL


def test_a_new_exposure_leaves_the_focus_alone(pi):
    camera = open_camera("pi")
    camera.lock()
    camera.free_exposure()
    assert [pi.controls[key] for key in ("ExposureTime", "AwbEnable", "AfMode")] == [0, True, 0]
    assert camera.hold_exposure() and pi.controls == SETTLED | {"AwbEnable": False, "AfMode": 0, "LensPosition": 2.5}


def test_a_webcams_jpeg_is_decoded_small_and_whole_only_once_it_is_cut(webcam, monkeypatch):
    webcam.scene, webcam.torn, decode, widths = speckled, 3, cv2.imdecode, []
    frame = open_camera("8").read()
    assert (frame.shape, frame.preview.shape) == ((1080, 1920, 3), (540, 960, 3))
    monkeypatch.setattr(cv2, "imdecode", lambda *given: widths.append((out := decode(*given)).shape[1]) or out)
    for region in np.s_[:50, :70], np.s_[900:, 1800:]:
        assert np.abs(frame[region] - speckled((1920, 1080))[region].astype(int)).mean() < 3
    assert widths == [1920]


def test_a_webcam_that_has_no_jpeg_is_read_as_it_comes(webcam):
    webcam.format, webcam.scene = YUYV, speckled
    assert np.array_equal(open_camera("8").read()[:, :], speckled((1920, 1080)))


def test_a_webcam_is_used_only_at_sizes_that_show_the_view_of_its_zones(webcam):
    webcam.sizes += [(2560, 1440), (3264, 2448)]
    assert open_camera("8").sizes == [(2560, 1440), (1920, 1080)]


@pytest.mark.parametrize("rates, chosen", [((15, 30), 3840), ((5, 30), 2560), ((5, 5), 1920), ((0, 30), 2560)], ids=str)
def test_the_largest_size_that_comes_quickly_enough_is_taken(webcam, clock, rates, chosen):
    def read():
        rate = {3840: rates[0], 2560: rates[1], 1920: 5}[webcam.size[0]]
        clock.now += 1 / (rate or 0.1)
        return bool(rate), np.zeros((9, 16, 3), np.uint8)

    webcam.sizes += [(2560, 1440), (3840, 2160)]
    webcam.read, camera = read, open_camera("8")
    choose_size(camera, None, clock)
    assert camera.size[0] == webcam.size[0] == chosen


def test_a_size_that_this_machine_fetches_too_slowly_is_passed_over(pi):
    camera = open_camera("pi")
    choose_size(camera, None, lambda: pi.mappings * 0.3)
    assert camera.read().shape == (1296, 2304, 3)


@pytest.mark.parametrize("earlier", [(4608, 2592), (2304, 1296)])
def test_a_camera_that_is_opened_again_keeps_its_size(pi, earlier):
    camera = open_camera("pi")
    choose_size(camera, earlier, lambda: pi.frames)
    assert camera.size == earlier


@pytest.mark.parametrize("hours_west, value", [(-1, 1), (5, 2)], ids=["Stockholm", "New York"])
def test_a_webcam_is_told_the_mains_frequency_at_each_opening(webcam, tmp_path, monkeypatch, hours_west, value):
    (tmp_path / "dev").mkdir()
    (tmp_path / "dev/video8").touch()
    controls = []
    monkeypatch.setattr(time, "timezone", hours_west * 3600)
    monkeypatch.setattr(fcntl, "ioctl", lambda _device, _request, data: controls.append(struct.unpack("Ii", data)))
    for _opening in range(2):
        open_camera("8").close()
    assert controls == [(0x980918, value)] * 2
