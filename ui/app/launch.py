"""Opens the kiosk."""

import gc
import os
import signal
import sys
from contextlib import closing
from functools import cache
from pathlib import Path

from companion.errors import BadInput
from companion.settings.schema import Settings
from companion.store.lock import claim
from companion.words import _
from hardware.screen import draws_directly, kivy_setup, on_desktop
from ui.app.kiosk import Kiosk
from ui.app.routes import Routes
from ui.games.catalog import all_pictures
from ui.parts.log import logging_to
from ui.screens.recording import recording_mark
from ui.toolkit.theme import HEIGHT, LEAST_WIDTH
from ui.toolkit.window import Display, Window


def run(data: Path, camera: str | None, size: tuple[int, int] | None, phones: tuple[str, int] | None = None) -> int:
    if sys.platform == "linux" and not (on_desktop() or draws_directly() or os.environ.get("SDL_VIDEODRIVER")):
        raise BadInput(_("There is no screen to open the kiosk on. Run “table-companion doctor” to learn why."))
    claim(data)
    with logging_to(data), closing(Kiosk(data, camera, phones=phones)) as kiosk:
        prepare_kivy(size, kiosk.preferences.settings.rotation)
        from ui.toolkit.stage import KioskApp, has_window

        if not has_window():
            raise BadInput(_("No window could be opened. Run “table-companion doctor” to learn why."))
        app = KioskApp(open_window(kiosk), all_pictures())
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_args: kiosk.mailbox.post(app.stop))
        kiosk.start()
        gc.freeze()  # Else each full collection walks all that was imported, and holds the screen up.
        app.run()
    return 0


def open_window(kiosk: Kiosk) -> Window:
    """On the game that was being played, or else on the way to the first."""
    if kiosk.saving.finish_restoring():
        kiosk.preferences.reload()
    routes = Routes(kiosk)
    window = Window(routes, kiosk.dimmer, kiosk.tick, lambda page: kiosk.controls.light(page.targets, page.lamps))
    window.display = lambda: _display(kiosk.preferences.settings)
    window.mark = lambda page: recording_mark(page, kiosk.camera.recorder)
    kiosk.on_press, kiosk.on_change = window.press, routes.redraw
    if journal := kiosk.store.games.latest():  # One that cannot be read becomes a notice.
        routes.guarded(lambda: routes.play(journal))
    else:
        routes.guarded(routes.new_game.greet)
    return window


def _display(settings: Settings) -> Display:
    return Display(settings.large_text, settings.less_motion, _window_rotation(settings.rotation))


@cache
def _window_rotation(rotation: int) -> int:
    """With the quarter turn that lays a portrait panel down."""
    return int(kivy_setup(rotation).graphics.get("rotation", rotation))


def prepare_kivy(size: tuple[int, int] | None, rotation: int = 0) -> None:
    setup = kivy_setup(rotation)
    os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")
    os.environ.update(setup.environment, KIVY_WINDOW="sdl2")  # Its fallback would end the process without a word.
    if sys.platform == "linux":  # Else SDL answers a desktop that it cannot reach with a window that nobody sees.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,wayland")
    from kivy.config import Config

    width, height = size or (LEAST_WIDTH, HEIGHT)
    for key, value in {"width": width, "height": height, "maxfps": 30, "multisamples": 0, **setup.graphics}.items():
        Config.set("graphics", key, value)
    Config.set("kivy", "exit_on_escape", 0)
    for name in Config.options("input"):
        Config.remove_option("input", name)
    for name, provider in setup.inputs.items():
        Config.set("input", name, provider)
