import pytest

from hardware.screen import kivy_setup, touchscreens


@pytest.fixture
def pi(tmp_path, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)

    def with_panel(mode):
        for name, text in {
            "drm/card0-HDMI-A-1/status": "disconnected",
            "drm/card0-HDMI-A-1/modes": "",
            "drm/card1-DSI-1/status": "connected",
            "drm/card1-DSI-1/modes": mode,
            "input/event0/device/capabilities/abs": "0",
            "input/event0/device/name": "pwr_button",
            "input/event1/device/capabilities/abs": "265800000000003",
            "input/event1/device/name": "Goodix Capacitive TouchScreen",
        }.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        return tmp_path

    return with_panel


@pytest.mark.parametrize(
    "mode, asked, turned",
    [("800x480", 0, 0), ("800x480", 180, 180), ("720x1280", 0, 90), ("720x1280", 180, 270), ("720x1280", 270, 270)],
)
def test_the_window_fills_the_panel_and_lies_down(pi, mode, asked, turned):
    graphics = kivy_setup(asked, pi(mode)).graphics
    assert (f"{graphics['width']}x{graphics['height']}", graphics["rotation"]) == (mode, str(turned))


def test_on_the_panel_one_provider_reads_the_fingers_and_does_not_turn_them(pi):
    setup = kivy_setup(90, pi("720x1280"))
    assert setup.environment["SDL_TOUCH_MOUSE_EVENTS"] == "0"
    (fingers,) = (provider for provider in setup.inputs.values() if not provider.startswith("mouse"))
    assert "mtdev" in fingers and "rotation" not in fingers


@pytest.mark.parametrize("name, value", [("DISPLAY", ":0"), ("WAYLAND_DISPLAY", "w"), ("SDL_VIDEODRIVER", "offscreen")])
def test_in_a_window_only_the_mouse_is_read(pi, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    setup = kivy_setup(90, pi("720x1280"))
    assert (setup.environment, setup.graphics, list(setup.inputs)) == ({}, {}, ["mouse"])


def test_a_touchscreen_is_told_from_other_input_devices(pi):
    assert touchscreens(pi("800x480")) == {"event1": "Goodix Capacitive TouchScreen"}


@pytest.mark.parametrize(
    "other, ids, card, width",
    [
        ("card0-HDMI-A-2", None, "1", "720"),  # A Pi 5 has a card for each.
        ("card1-HDMI-A-2", None, "1", "1920"),  # A Pi 4 has one for both, and SDL takes its first screen.
        ("card1-HDMI-A-2", (50, 40), "1", "720"),
        ("card1-Writeback-1", (30, 40), "1", "720"),
    ],
)
def test_of_two_screens_sdl_and_the_kiosk_take_the_same(pi, other, ids, card, width):
    drm = pi("720x1280") / "drm"
    (drm / other).mkdir()
    (drm / other / "status").write_text("connected\n")
    (drm / other / "modes").write_text("1920x1080\n")
    for connector, number in zip((other, "card1-DSI-1"), ids or (), strict=False):
        (drm / connector / "connector_id").write_text(f"{number}\n")
    setup = kivy_setup(0, drm.parent)
    assert (setup.environment["SDL_KMSDRM_DEVICE_INDEX"], setup.graphics["width"]) == (card, width)
