"""The panel and its touch input, and how Kivy must be set up for them. Plain data: Kivy is not imported."""

import contextlib
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

DEVICE_CLASSES = Path("/sys/class")
ABS_MT_POSITION_X = 0x35  # From linux/input.h. Kivy finds touchscreens by the same bit.
MOUSE = {"mouse": "mouse,disable_multitouch"}  # Else a right click leaves a red dot that acts as a finger.


@dataclass(frozen=True, slots=True)
class KivySetup:
    """What Kivy must be told about this screen and its touch devices."""

    environment: Mapping[str, str]  # To be set before Kivy is imported.
    graphics: Mapping[str, str]  # To be set in Config's [graphics] before the window is made.
    inputs: Mapping[str, str]  # To replace all of Config's [input].


def kivy_setup(rotation: int, classes: Path = DEVICE_CLASSES) -> KivySetup:
    """One finger makes one touch, where the picture shows it.

    Kivy turns every touch by the window's rotation, so no input provider is given a rotation of its own.
    Under KMSDRM the first frame never reaches the panel, so the window must be drawn again after its first flip.
    """
    if not draws_directly(classes):
        # A desktop turns its own screen, and hands a finger over as the mouse.
        return KivySetup({}, {}, MOUSE)
    graphics = {
        "fullscreen": "auto",
        "rotation": str(rotation),
        "show_cursor": "0" if touchscreens(classes) else "1",
        "vsync": "1",  # Without it SDL flips pages asynchronously, which garbles the picture on a Pi.
    }
    if size := panel_size(classes):
        width, height = size
        graphics |= {"width": str(width), "height": str(height)}
        if height > width and rotation in (0, 180):  # The screens are drawn for a panel that lies down.
            graphics["rotation"] = str(rotation + 90)
    return KivySetup(
        # mtdev alone reads the fingers: SDL may not also pass them on as the mouse.
        {"SDL_VIDEODRIVER": "kmsdrm", "KIVY_WINDOW": "sdl2", "KIVY_GL_BACKEND": "sdl2", "SDL_TOUCH_MOUSE_EVENTS": "0"},
        graphics,
        MOUSE | {"%(name)s": "probesysfs,provider=mtdev,select_all=0"},
    )


def on_desktop() -> bool:
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def draws_directly(classes: Path = DEVICE_CLASSES) -> bool:
    """Whether the kiosk has the panel to itself, through KMSDRM."""
    if driver := os.environ.get("SDL_VIDEODRIVER"):
        return driver.lower() == "kmsdrm"
    return not on_desktop() and panel_size(classes) is not None


def panel_size(classes: Path = DEVICE_CLASSES) -> tuple[int, int] | None:
    """The preferred mode of the first connected screen, before any rotation."""
    for connector in sorted(classes.glob("drm/card*-*")):
        with contextlib.suppress(OSError):
            mode = re.match(r"(\d+)x(\d+)", (connector / "modes").read_text())
            if mode and (connector / "status").read_text().strip() == "connected":
                return int(mode[1]), int(mode[2])
    return None


def touchscreens(classes: Path = DEVICE_CLASSES) -> dict[str, str]:
    """The name of each multi-touch device, by its file in /dev/input."""
    found = {}
    for event in sorted(classes.glob("input/event*")):
        with contextlib.suppress(OSError, ValueError, IndexError):
            axes = int((event / "device/capabilities/abs").read_text().split()[-1], 16)  # The lowest 64 bits.
            if axes >> ABS_MT_POSITION_X & 1:
                found[event.name] = (event / "device/name").read_text().strip()
    return found
