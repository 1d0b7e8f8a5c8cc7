"""A camera on the Pi's ribbon cable, through picamera2."""

import os
import threading
import weakref
from collections import deque
from collections.abc import Callable
from typing import Any

import cv2
import numpy as np

from hardware.errors import Cause, DeviceError
from hardware.live import PREVIEW_WIDTH, LiveCamera, LiveFrame, Region, Size, mains_hertz
from hardware.recordings import Picture

MOST_PIXELS = 13_000_000  # The largest of the Pi's own cameras has 12.3 million, and memory is measured for that.
SMALL_ENOUGH = 2400  # Pixels across. Any Pi keeps up with this, and a sensor's smaller modes crop.
LENT = 2  # Frames that keep their buffers: the newest, and the one that is being read.
FRAME_MICROSECONDS = 100_000  # Ten flickers of a 50 Hz lamp and twelve of a 60 Hz one, so that its bands never roll.
MANUAL_FLICKER = 1  # libcamera's AeFlickerModeEnum. Exposures then last whole flickers.
PATIENCE = 3.0  # Seconds for one frame. With no limit, picamera2 waits for ever on a loose cable.
SETTLING_FRAMES = 20
FOCUSING_FRAMES = 100  # A scan that turns back can take over 60. Even at the least rate, the feed waits for these.
MANUAL_FOCUS, CONTINUOUS_FOCUS = 0, 2  # libcamera's AfModeEnum.
SCANNING, FOCUSED = 1, 2  # libcamera's AfStateEnum.


def load_picamera2() -> Any:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError) as error:  # ValueError: a module was built for another numpy.
        raise DeviceError(Cause.NO_PICAMERA) from error
    return Picamera2


def pi_camera_present() -> bool:
    try:
        cameras = load_picamera2().global_camera_info()
    except (DeviceError, RuntimeError):
        return False
    return any("/usb" not in camera["Id"] for camera in cameras)  # libcamera lists webcams too, last.


class _Frame(LiveFrame):
    """A frame whose full picture stays in the camera's buffer, until that is wanted back."""

    def __init__(self, request: Any, size: Size) -> None:
        super().__init__(size, np.asarray(cv2.cvtColor(request.make_array("lores"), cv2.COLOR_YUV2BGR_I420), np.uint8))
        self._request, self._lock = request, threading.Lock()
        self._copy: Picture | None = None

    def __getitem__(self, region: Region, /) -> Picture:
        with self._lock:
            return self._copied(region) if self._copy is None else self._copy[region]

    def leave_buffer(self) -> None:
        with self._lock:
            self._copy = self._copied(np.s_[:, :])

    def _copied(self, region: Region) -> Picture:
        from picamera2 import MappedArray

        with MappedArray(self._request, "main", write=False) as mapped:
            return np.array(mapped.array[region], np.uint8)


class PiCamera(LiveCamera):
    """The camera on the Pi's ribbon cable."""

    def __init__(self) -> None:
        picamera2 = load_picamera2()
        self._awaits_focus = False
        self._lent: deque[tuple[weakref.ref[_Frame], Any]] = deque()  # The last frames, each with its request.
        if not pi_camera_present():  # Picamera2() leaks a pipe each time that it finds none.
            raise DeviceError(Cause.MISSING, "pi")
        try:
            self._camera = picamera2()
        except RuntimeError as error:
            raise DeviceError(Cause.MISSING, "pi") from error
        super().__init__(_sizes(*self._camera.sensor_resolution))
        try:
            self._start()
        except DeviceError:
            self.close()
            raise

    def read(self) -> LiveFrame:
        request = self._wait_for(self._camera.capture_request)
        frame = _Frame(request, self.size)
        self._lent.append((weakref.ref(frame), request))
        if self._awaits_focus:
            self._hold_focus(request.get_metadata())
        self._take_back(keep=LENT)
        return frame

    def lock(self) -> bool:
        """A bare table may give the lens nothing to focus on. It is then held once it has found something."""
        self.unlock()
        for frame in range(FOCUSING_FRAMES):
            found = self._wait_for(self._camera.capture_metadata)
            if frame >= SETTLING_FRAMES and found.get("AfState") != SCANNING:
                break
        self._awaits_focus = "AfState" in found and "AfMode" in self._camera.camera_controls
        self._hold_focus(found)
        return self.hold_exposure() and not self._awaits_focus

    def unlock(self) -> None:
        self._awaits_focus = False
        self.free_exposure()
        self._set({"AfMode": CONTINUOUS_FOCUS})

    def free_exposure(self) -> None:
        self._set({"ExposureTime": 0, "AnalogueGain": 0, "AwbEnable": True})  # 0: automatic.

    def hold_exposure(self) -> bool:
        # Some libcamera versions ignore AeEnable, but fixed values hold in all of them.
        found = self._wait_for(self._camera.capture_metadata)
        held = {key: found[key] for key in ("ExposureTime", "AnalogueGain", "ColourGains") if key in found}
        self._set(held | {"AwbEnable": False})
        return "ExposureTime" in held

    def close(self) -> None:
        self._let_go()
        self._camera.close()

    def _let_go(self) -> None:
        self._camera.cancel_all_and_flush()  # Stopping would queue behind a capture that never ends.
        self._take_back(keep=0)

    def _start(self) -> None:
        try:
            self._let_go()
            self._camera.stop()
            self._camera.configure(self._configuration())
            flicker = {"AeFlickerMode": MANUAL_FLICKER, "AeFlickerPeriod": 500_000 // mains_hertz()}
            self._set({"AfMode": CONTINUOUS_FOCUS, **flicker})
            self._camera.start()
        except (RuntimeError, OSError) as error:  # Most likely there is no room for the buffers.
            if not self.step_down():
                raise DeviceError(Cause.MISSING, "pi") from error

    def _take_back(self, keep: int) -> None:
        """Gives the older buffers back to the camera. Only a frame that someone still holds is copied out first."""
        while len(self._lent) > keep:
            held, request = self._lent.popleft()
            if (frame := held()) is not None:
                frame.leave_buffer()
            request.release()

    def _hold_focus(self, found: dict[str, Any]) -> None:
        if found.get("AfState") == FOCUSED and "LensPosition" in found:
            self._set({"AfMode": MANUAL_FOCUS, "LensPosition": found["LensPosition"]})
            self._awaits_focus = False

    def _configuration(self) -> Any:
        from libcamera import ColorSpace

        width, height = self.size
        return self._camera.create_video_configuration(
            main={"format": "RGB888", "size": self.size},  # B, G, R in memory.
            # A Pi 4 has no other format for it.
            lores={"format": "YUV420", "size": (PREVIEW_WIDTH, 2 * round(PREVIEW_WIDTH * height / width / 2))},
            raw={"size": self.size},  # Left to choose, libcamera may take a sensor mode that crops the table.
            colour_space=ColorSpace.Smpte170m(),  # The one that OpenCV takes YUV to be in.
            buffer_count=LENT + 2,
            controls={"FrameDurationLimits": (FRAME_MICROSECONDS, FRAME_MICROSECONDS)},
        )

    def _set(self, controls: dict[str, Any]) -> None:
        """picamera2 refuses a control that the camera lacks, such as focus on a fixed lens."""
        offered = self._camera.camera_controls
        self._camera.set_controls({key: value for key, value in controls.items() if key in offered})

    def _wait_for(self, capture: Callable[..., Any]) -> Any:
        try:
            return capture(wait=PATIENCE)
        except TimeoutError as error:
            raise DeviceError(Cause.HANGS, "pi") from error


def _sizes(width: int, height: int) -> list[Size]:
    """The sensor's own size and its halvings, which see all that it sees."""
    sizes = [(width, height)]
    while sizes[-1][0] > SMALL_ENOUGH:
        sizes.append((sizes[-1][0] // 4 * 2, sizes[-1][1] // 4 * 2))
    return [size for size in sizes if size[0] * size[1] <= MOST_PIXELS]
