"""Stand-ins for picamera2 0.3.38 and for OpenCV's V4L2 capture, which follow their sources."""

from contextlib import nullcontext
from types import SimpleNamespace

import cv2
import numpy as np

SETTLED = {"ExposureTime": 9000, "AnalogueGain": 2.0, "ColourGains": (1.9, 1.6)}
FOCUSED, FAILED = {"AfState": 2, "LensPosition": 2.5}, {"AfState": 3, "LensPosition": 12.0}
MJPG, YUYV = cv2.VideoWriter.fourcc(*"MJPG"), cv2.VideoWriter.fourcc(*"YUYV")


class Request:
    """A frame in one of the camera's buffers, which cannot be mapped once it is released."""

    def __init__(self, camera, picture, metadata):
        self.camera, self.picture, self.metadata = camera, picture, metadata

    def make_array(self, name):
        assert name == "lores"
        return cv2.cvtColor(cv2.resize(self.picture, self.camera.streams["lores"]["size"]), cv2.COLOR_BGR2YUV_I420)

    def get_metadata(self):
        return self.metadata

    def mapped(self, name, write):
        assert name == "main" and not write and self in self.camera.lent
        self.camera.mappings += 1
        return nullcontext(SimpleNamespace(array=self.picture))

    def release(self):
        self.camera.lent.remove(self)


class Picamera2:
    """Like the real one, it refuses a control that the camera lacks, and times out only if given a number.

    `scene` gives what the sensor sees at a size. No frame comes while fewer than two buffers are left to fill.
    """

    def __init__(self):
        self.ids = ["/base/soc/i2c0mux/i2c@1/imx708@1a"]
        self.sensor_resolution = (4608, 2592)
        self.camera_controls = {*SETTLED, "AwbEnable", "AfMode", "LensPosition"}
        self.scan, self.outcome = 30, FOCUSED
        self.scene = lambda size: np.zeros((*size[::-1], 3), np.uint8)
        self.room = 256e6  # Bytes for buffers.
        self.controls, self.calls, self.lent = {}, [], []
        self.loose = self.started = False
        self.frames = self.mappings = 0

    @property
    def modules(self):
        """For `sys.modules`."""
        return {
            "picamera2": SimpleNamespace(Picamera2=self, MappedArray=Request.mapped),
            "libcamera": SimpleNamespace(ColorSpace=SimpleNamespace(Smpte170m=object)),
        }

    def __call__(self):
        return self

    def global_camera_info(self):
        return [{"Id": name} for name in self.ids]

    def create_video_configuration(self, **streams):
        return streams

    def configure(self, streams):
        assert not self.started and not self.lent and streams["lores"]["format"] == "YUV420"
        assert streams["lores"]["size"][0] % 128 == 0
        assert not any(side % 2 for name in ("main", "lores") for side in streams[name]["size"])
        if (3 + 1.25) * np.prod(streams["main"]["size"]) * streams["buffer_count"] > self.room:
            raise OSError(12, "Cannot allocate memory")
        self.streams = streams

    def set_controls(self, controls):
        if set(controls) - self.camera_controls:
            raise RuntimeError("Control is not advertised by libcamera")
        self.controls |= controls

    def capture_request(self, wait):
        metadata = self.capture_metadata(wait)
        self.lent.append(Request(self, self.scene(self.streams["main"]["size"]), metadata))
        return self.lent[-1]

    def capture_metadata(self, wait):
        assert not isinstance(wait, bool) and wait > 0
        if self.loose or not self.started or len(self.lent) > self.streams["buffer_count"] - 2:
            raise TimeoutError
        self.frames += 1
        if "AfMode" not in self.camera_controls:
            return SETTLED
        return SETTLED | ({"AfState": 1, "LensPosition": 9.0} if self.frames < self.scan else self.outcome)

    def start(self):
        self.started = True

    def stop(self):
        self.started = False

    def cancel_all_and_flush(self):
        self.calls.append("cancel")

    def close(self):
        assert not self.lent
        self.started = False
        self.calls.append("close")


class Webcam:
    """It takes the nearest of its sizes once both sides are set, and gives a row of JPEG bytes unless it converts."""

    def __init__(self):
        self.properties = {cv2.CAP_PROP_CONVERT_RGB: 1}
        self.sizes, self.size, self.format = [(640, 480), (1920, 1080)], (640, 480), MJPG
        self.scene = lambda size: np.full((*size[::-1], 3), self.level, np.uint8)
        self.manual_level = 120
        self.plugged, self.torn = True, 0

    @property
    def level(self):
        return self.manual_level if self.properties[cv2.CAP_PROP_AUTO_EXPOSURE] == 1 else 120

    def set(self, name, value):
        self.properties[name] = value
        if name == cv2.CAP_PROP_FRAME_HEIGHT:
            wanted = self.properties[cv2.CAP_PROP_FRAME_WIDTH], value
            self.size = min(self.sizes, key=lambda size: np.abs(np.subtract(size, wanted)).sum())
        return True

    def get(self, name):
        sides = {cv2.CAP_PROP_FRAME_WIDTH: self.size[0], cv2.CAP_PROP_FRAME_HEIGHT: self.size[1]}
        return float((sides | {cv2.CAP_PROP_FOURCC: self.format})[name])

    def read(self):
        if not self.plugged:
            return False, None
        if self.properties[cv2.CAP_PROP_CONVERT_RGB]:
            return True, self.scene(self.size)
        assert self.format == MJPG
        self.torn -= 1
        jpeg = np.zeros(99, np.uint8) if self.torn >= 0 else cv2.imencode(".jpg", self.scene(self.size))[1]
        return True, jpeg[None]

    def isOpened(self):
        return self.plugged

    grab = isOpened

    def release(self):
        pass
