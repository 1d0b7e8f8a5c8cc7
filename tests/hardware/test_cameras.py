"""The two real cameras, over stand-ins for picamera2 and for OpenCV's capture."""

import sys
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from hardware import usb_camera
from hardware.cameras import check_source, find_camera, open_camera
from hardware.errors import Cause, DeviceError

SETTLED = {"ExposureTime": 9000, "AnalogueGain": 2.0, "ColourGains": (1.9, 1.6)}
FOCUSED, FAILED = {"AfState": 2, "LensPosition": 2.5}, {"AfState": 3, "LensPosition": 12.0}


class Picamera2:
    """Like the real one, it refuses a control that the camera lacks, and times out only if given a number."""

    def __init__(self):
        self.ids = ["/base/soc/i2c0mux/i2c@1/imx708@1a"]
        self.sensor_resolution = (4608, 2592)
        self.camera_controls = {*SETTLED, "AwbEnable", "AfMode", "LensPosition"}
        self.scan, self.outcome = 30, FOCUSED
        self.controls, self.calls = {}, []
        self.loose = False
        self.frames = 0

    def __call__(self):
        return self

    def global_camera_info(self):
        return [{"Id": name} for name in self.ids]

    def create_video_configuration(self, **streams):
        return streams

    def configure(self, streams):
        self.streams = streams

    def set_controls(self, controls):
        if set(controls) - self.camera_controls:
            raise RuntimeError("Control is not advertised by libcamera")
        self.controls |= controls

    def capture_array(self, wait):
        assert not isinstance(wait, bool) and wait > 0
        if self.loose:
            raise TimeoutError
        return np.zeros((*self.streams["main"]["size"][::-1], 3), np.uint8)

    def capture_metadata(self, wait):
        self.frames += 1
        if "AfMode" not in self.camera_controls:
            return SETTLED
        return SETTLED | ({"AfState": 1, "LensPosition": 9.0} if self.frames < self.scan else self.outcome)

    def start(self):
        self.calls.append("start")

    def cancel_all_and_flush(self):
        self.calls.append("cancel")

    def close(self):
        self.calls.append("close")


class Webcam:
    def __init__(self):
        self.properties = {}
        self.manual_level = 120
        self.plugged = True

    def set(self, name, value):
        self.properties[name] = value
        return True

    def read(self):
        level = self.manual_level if self.properties[cv2.CAP_PROP_AUTO_EXPOSURE] == 1 else 120
        return (True, np.full((4, 4, 3), level, np.uint8)) if self.plugged else (False, None)

    def isOpened(self):
        return self.plugged

    grab = isOpened


@pytest.fixture
def pi(monkeypatch):
    camera = Picamera2()
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=camera))
    return camera


@pytest.fixture
def webcam(tmp_path, monkeypatch):
    for number, driver, index in [(0, "unicam", 0), (8, "uvcvideo", 0), (9, "uvcvideo", 1)]:
        (tmp_path / f"video{number}/device").mkdir(parents=True)
        (tmp_path / f"video{number}/device/driver").symlink_to(tmp_path / driver)
        (tmp_path / f"video{number}/index").write_text(f"{index}\n")
    camera = Webcam()
    monkeypatch.setattr(usb_camera, "VIDEO_DEVICES", tmp_path)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: camera)
    return camera


@pytest.mark.parametrize(
    "sensor, mode, picture",
    [
        ((4608, 2592), (2304, 1296), (1080, 1920, 3)),
        ((3280, 2464), (1640, 1232), (1232, 1640, 3)),
        ((1456, 1088), (1456, 1088), (1088, 1456, 3)),
    ],
)
def test_the_pi_camera_sees_with_its_whole_sensor(pi, sensor, mode, picture):
    pi.sensor_resolution = sensor
    assert open_camera("pi").read().shape == picture
    assert pi.streams["raw"]["size"] == mode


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
    assert pi.calls == ["start", "cancel", "close"]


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
