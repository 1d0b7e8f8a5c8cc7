"""A camera on the Pi's ribbon cable, through picamera2."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np

from hardware.errors import Cause, DeviceError
from hardware.recordings import Picture

WIDEST = 1920
FRAME_MICROSECONDS = 50_000  # Five flickers of a 50 Hz lamp and six of a 60 Hz one, so that its bands never roll.
FLICKER = {"AeFlickerMode": 1, "AeFlickerPeriod": 10_000}  # Manual: exposures last whole flickers of a 50 Hz lamp.
PATIENCE = 3.0  # Seconds for one frame. With no limit, picamera2 waits for ever on a loose cable.
SETTLING_FRAMES = 26
FOCUSING_FRAMES = 200  # A scan that turns back can take over 60.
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


class PiCamera:
    """The camera on the Pi's ribbon cable."""

    def __init__(self) -> None:
        picamera2 = load_picamera2()
        self._awaits_focus = False
        if not pi_camera_present():  # Picamera2() leaks a pipe each time that it finds none.
            raise DeviceError(Cause.MISSING, "pi")
        try:
            self._camera = picamera2()
        except RuntimeError as error:
            raise DeviceError(Cause.MISSING, "pi") from error
        try:
            self._camera.configure(self._configuration())
            self._set({"AfMode": CONTINUOUS_FOCUS, **FLICKER})
            self._camera.start()
        except (RuntimeError, OSError) as error:
            self.close()
            raise DeviceError(Cause.MISSING, "pi") from error

    def read(self) -> Picture:
        if self._awaits_focus:
            self._hold_focus(self._wait_for(self._camera.capture_metadata))
        return np.asarray(self._wait_for(self._camera.capture_array), np.uint8)

    def lock(self) -> bool:
        """A bare table may give the lens nothing to focus on. It is then held once it has found something."""
        self.unlock()
        for frame in range(FOCUSING_FRAMES):
            found = self._wait_for(self._camera.capture_metadata)
            if frame >= SETTLING_FRAMES and found.get("AfState") != SCANNING:
                break
        # Some libcamera versions ignore AeEnable, but fixed values hold in all of them.
        held = {key: found[key] for key in ("ExposureTime", "AnalogueGain", "ColourGains") if key in found}
        self._set(held | {"AwbEnable": False})
        self._awaits_focus = "AfState" in found and "AfMode" in self._camera.camera_controls
        self._hold_focus(found)
        return "ExposureTime" in held and not self._awaits_focus

    def unlock(self) -> None:
        self._awaits_focus = False
        self._set({"ExposureTime": 0, "AnalogueGain": 0, "AwbEnable": True, "AfMode": CONTINUOUS_FOCUS})  # 0: automatic

    def close(self) -> None:
        self._camera.cancel_all_and_flush()  # Stopping would queue behind a capture that never ends.
        self._camera.close()

    def _hold_focus(self, found: dict[str, Any]) -> None:
        if found.get("AfState") == FOCUSED and "LensPosition" in found:
            self._set({"AfMode": MANUAL_FOCUS, "LensPosition": found["LensPosition"]})
            self._awaits_focus = False

    def _configuration(self) -> Any:
        # Left to choose, libcamera may take a sensor mode that crops the table. Half size sees all of it.
        width, height = self._camera.sensor_resolution
        if width > WIDEST:
            width, height = width // 2, height // 2
        scale = min(1.0, WIDEST / width)
        return self._camera.create_video_configuration(
            main={"format": "RGB888", "size": (round(width * scale), round(height * scale))},  # B, G, R in memory.
            raw={"size": (width, height)},
            buffer_count=3,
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
