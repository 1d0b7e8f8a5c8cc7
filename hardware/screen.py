"""The panel and its touch input, and how Kivy must be set up for them. Plain data: Kivy is not imported."""

import contextlib
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

DEVICE_CLASSES = Path("/sys/class")
ABS_MT_POSITION_X = 0x35  # From linux/input.h. Kivy finds touchscreens by the same bit.
RIBBON_PANELS = ("DSI", "DPI")
MOUSE = {"mouse": "mouse,disable_multitouch"}  # Else a right click leaves a red dot that acts as a finger.


@dataclass(frozen=True, slots=True)
class KivySetup:
    """What Kivy must be told about this screen and its touch devices."""

    environment: Mapping[str, str]  # To be set before Kivy is imported.
    graphics: Mapping[str, str]  # To be set in Config's [graphics] before the window is made.
    inputs: Mapping[str, str]  # To replace all of Config's [input].


@dataclass(frozen=True, slots=True)
class Connected:
    """A screen that is plugged in."""

    card: int  # As in /dev/dri/card1.
    connector: str  # As in HDMI-A-1.
    size: tuple[int, int]  # Its preferred mode.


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
    # mtdev alone reads the fingers: SDL may not also pass them on as the mouse.
    environment = {
        "SDL_VIDEODRIVER": "kmsdrm",
        "KIVY_WINDOW": "sdl2",
        "KIVY_GL_BACKEND": "sdl2",
        "SDL_TOUCH_MOUSE_EVENTS": "0",
    }
    if screens := connected_screens(classes):
        environment["SDL_KMSDRM_DEVICE_INDEX"] = str(screens[0].card)  # Else SDL takes whichever card it lists first.
        width, height = screens[0].size
        graphics |= {"width": str(width), "height": str(height)}
        if height > width and rotation in (0, 180):  # The screens are drawn for a panel that lies down.
            graphics["rotation"] = str(rotation + 90)
    return KivySetup(environment, graphics, MOUSE | {"%(name)s": "probesysfs,provider=mtdev,select_all=0"})


def on_desktop() -> bool:
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def draws_directly(classes: Path = DEVICE_CLASSES) -> bool:
    """Whether the kiosk has the panel to itself, through KMSDRM."""
    if driver := os.environ.get("SDL_VIDEODRIVER"):
        return driver.lower() == "kmsdrm"
    return not on_desktop() and panel_size(classes) is not None


def panel_size(classes: Path = DEVICE_CLASSES) -> tuple[int, int] | None:
    """Of the screen that the kiosk is drawn on, before any rotation."""
    return next((one.size for one in connected_screens(classes)), None)


def connected_screens(classes: Path = DEVICE_CLASSES) -> list[Connected]:
    """The kiosk's own comes first. We choose the card, one with a ribbon panel if any; SDL takes that card's first."""
    found = []
    for folder in sorted(classes.glob("drm/card*-*")):
        with contextlib.suppress(OSError, ValueError):
            card, connector = folder.name.removeprefix("card").split("-", 1)
            mode = re.match(r"(\d+)x(\d+)", (folder / "modes").read_text())
            is_screen = not connector.startswith("Writeback")  # That one draws into memory.
            if mode and is_screen and (folder / "status").read_text().strip() == "connected":
                order = folder / "connector_id"  # Older kernels lack it. Their vc4 driver lists HDMI first.
                place = int(order.read_text()) if order.exists() else connector.startswith(RIBBON_PANELS)
                found.append((place, Connected(int(card), connector, (int(mode[1]), int(mode[2])))))
    with_panel = {one.card for _, one in found if one.connector.startswith(RIBBON_PANELS)}
    found.sort(key=lambda each: (each[1].card not in with_panel, each[1].card, each[0]))
    return [one for _, one in found]


def touchscreens(classes: Path = DEVICE_CLASSES) -> dict[str, str]:
    """The name of each multi-touch device, by its file in /dev/input."""
    found = {}
    for event in sorted(classes.glob("input/event*")):
        with contextlib.suppress(OSError, ValueError, IndexError):
            axes = int((event / "device/capabilities/abs").read_text().split()[-1], 16)  # The lowest 64 bits.
            if axes >> ABS_MT_POSITION_X & 1:
                found[event.name] = (event / "device/name").read_text().strip()
    return found
