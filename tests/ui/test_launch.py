"""The real command, with Kivy, in a process of its own."""

import os
import signal
import socket
import subprocess
import sys
import textwrap

import pytest

NO_DESKTOP = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")}
NO_DESKTOP.pop("SDL_VIDEODRIVER", None)


def test_the_kiosk_feeds_the_watchdog_from_its_loop_and_stops_when_told(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        name = f"table-companion-test-{os.getpid()}"
        systemd.bind(f"\0{name}")
        systemd.settimeout(120)
        more = {"SDL_VIDEODRIVER": "offscreen", "NOTIFY_SOCKET": f"@{name}", "WATCHDOG_USEC": "1000000"}
        command = [sys.executable, "-m", "ui", "--data", tmp_path, "--camera", "demo", "--size", "1280x720"]
        with subprocess.Popen(command, env=NO_DESKTOP | more, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as kiosk:
            try:
                heard = [systemd.recv(99) for _message in range(3)]
            finally:
                kiosk.send_signal(signal.SIGTERM)
            out, errors = kiosk.communicate(timeout=120)
    assert heard == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
    assert (kiosk.returncode, out, b"Traceback" in errors) == (0, b"", False)
    assert "ERROR" not in (tmp_path / "kiosk.log").read_text()


@pytest.mark.parametrize("screen", [{"SDL_VIDEODRIVER": "none-such"}, {"DISPLAY": "not a display"}])
def test_with_no_screen_to_open_on_it_says_so(tmp_path, screen):
    command = [sys.executable, "-m", "ui", "--data", tmp_path, "--camera", "none"]
    run = subprocess.run(command, env=NO_DESKTOP | screen, capture_output=True, text=True, timeout=120)
    assert (run.returncode, "table-companion doctor" in run.stderr, "Traceback" in run.stderr) == (1, True, False)


def test_kivys_touches_and_keys_reach_the_game_and_the_page_is_painted(tmp_path, pytestconfig):
    script = """
        import pathlib, sys, types
        from tests.ui.render_screens import Photographer
        from tests.support.visit import Visit
        from ui.games.catalog import all_pictures
        from ui.toolkit.theme import paint
        photographer = Photographer((1280, 720))
        from ui.toolkit.stage import Stage
        visit = Visit(pathlib.Path(sys.argv[1]))
        stage = Stage(visit.window, all_pictures())
        stage.size = (1280, 720)

        def tap(key):
            stage.frame()
            visit.wait()
            x, y = visit.spot(key)
            touch = types.SimpleNamespace(x=x * 1.5, y=720 - y * 1.5, is_mouse_scrolling=False)
            stage.on_touch_down(touch), stage.on_touch_up(touch)

        def key(letter, release=True):
            stage.frame()
            visit.wait()
            stage.key_down(None, ord(letter))
            if release:
                stage.key_up(None, ord(letter))

        tap("game:magicians"), key("y"), key("y"), tap("stone:blue"), key("n", release=False)
        tap("stone:blue"), key("n")
        assert "Green, will you swap?" in visit.words, "a held key answered"
        key("u")
        assert "Green, roll" in visit.words
        assert photographer.picture(visit).getpixel((280, 39)) == paint("green")
    """
    command, environment = [sys.executable, "-c", textwrap.dedent(script), tmp_path], NO_DESKTOP
    run = subprocess.run(command, env=environment, capture_output=True, text=True, cwd=pytestconfig.rootpath)
    assert run.returncode == 0, run.stderr[-2000:]
