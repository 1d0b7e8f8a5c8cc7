import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory
from PIL import Image

from calibration import speed
from companion.settings import save_setting
from companion.settings.schema import Settings
from companion.words import set_language
from hardware.errors import Cause, DeviceError
from tests.support.sound_cards import plug_in
from tests.support.teaching_table import rest
from tests.support.visit import Visit
from ui.cli import main
from ui.parts import doctor

__all__ = ["plug_in"]


@pytest.fixture(autouse=True)
def timings(monkeypatch):
    timings = [speed.Timing(job, 0.02, True) for job in speed.PATIENCE]
    monkeypatch.setattr(doctor, "time_readers", lambda: timings)
    return timings


@pytest.fixture
def board(monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    yield Device.pin_factory
    Device.pin_factory.reset()


@pytest.fixture
def console(tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)

    return write


def findings(data, camera="none"):
    save_setting(data, "camera", str(camera))
    return {finding.part: finding for finding in doctor.check_all(data)}


def test_every_part_is_checked_and_every_fault_has_a_mend(tmp_path, board, monkeypatch):
    monkeypatch.setattr("hardware.wifi.radio_is_on", lambda _radios: False)
    (tmp_path / "settings.toml").write_text("rotation = 45")
    found = findings(tmp_path, tmp_path / "nowhere")
    assert list(found) == list(doctor.PART_WORDS)
    assert found["buttons"].ok and found["disk"].ok
    assert "rotation" in found["settings"].detail and "nowhere" in found["camera"].detail
    assert all(bool(finding.mend) != finding.ok for finding in found.values())


@pytest.mark.parametrize("colour, ok, words", [("green", True, "64 × 48"), ("black", False, "black")])
def test_the_camera_is_judged_by_a_picture_from_it(tmp_path, board, colour, ok, words):
    Image.new("RGB", (64, 48), colour).save(tmp_path / "table.png")
    finding = findings(tmp_path, tmp_path)["camera"]
    assert finding.ok is ok and words in finding.detail


def test_a_button_that_is_shorted_is_named(tmp_path, board):
    board.pin(22).drive_high = board.pin(22).drive_low
    finding = findings(tmp_path)["buttons"]
    assert not finding.ok and "Undo" in finding.detail


def test_buttons_are_named_in_the_language_of_the_screen():
    set_language("sv")
    wired = doctor.check_buttons(Settings(buttons={"undo": 22}), SimpleNamespace(faulty=frozenset()))
    stuck = doctor.check_buttons(Settings(), SimpleNamespace(faulty=frozenset({"no:green"})))
    assert "Ångra på stift 22" in wired.detail
    assert "Nej" in stuck.detail and "grön" in stuck.detail.lower()


def test_a_running_kiosk_hands_in_its_own_devices():
    assert "GPIO" in doctor.check_buttons(Settings(), DeviceError(Cause.NO_GPIO)).detail
    assert not doctor.check_buttons(Settings(), SimpleNamespace(faulty=frozenset({"no"}))).ok
    assert "stopped" in doctor.check_camera("0", SimpleNamespace(latest=None, trouble=Cause.HANGS)).detail


@pytest.mark.parametrize(
    "size, said",
    [
        ((4608, 2592), "Pictures of 4608 × 2592 pixels arrive. That is the camera’s largest size."),
        ((2304, 1296), "Pictures of 2304 × 1296 pixels arrive. 4608 × 2592 did not keep up."),
    ],
)
def test_the_cameras_size_is_named(size, said):
    frame = SimpleNamespace(shape=(*size[::-1], 3), preview=np.full((360, 640, 3), 99, np.uint8))
    assert doctor.check_camera("pi", SimpleNamespace(latest=frame, size=size, largest=(4608, 2592))).detail == said


def test_a_frozen_camera_is_named_in_the_game(new_visit):
    visit = new_visit(camera="0").start("magicians")
    visit.kiosk.camera.feed.trouble = Cause.FROZEN
    visit.wait()
    assert "Camera frozen" in visit.words and not visit.host.position.camera


def test_screen_and_touch_must_be_there_and_ours_to_use(tmp_path, console, monkeypatch):
    def both():
        return doctor.check_screen(tmp_path, tmp_path / "dev"), doctor.check_touch(tmp_path, tmp_path / "dev")

    monkeypatch.setattr("ctypes.util.find_library", lambda name: name)
    assert [finding.ok for finding in both()] == [False, False]
    console({"drm/card1-DSI-1/status": "connected", "drm/card1-DSI-1/modes": "720x1280", "dev/dri/card1": ""})
    console({"input/event1/device/capabilities/abs": "260800000000003", "input/event1/device/name": "ft5x06"})
    console({"dev/input/event1": ""})
    assert [finding.ok for finding in both()] == [True, True]
    console({"drm/card2-HDMI-A-1/status": "connected", "drm/card2-HDMI-A-1/modes": "1920x1080"})
    assert "DSI-1" in both()[0].detail and "Unplug" in both()[0].mend
    monkeypatch.setattr("os.access", lambda *_: False)
    assert "video,render" in both()[0].mend and "input" in both()[1].mend


def test_a_disk_that_is_nearly_full_or_cannot_be_written_is_a_fault(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert "Nothing can be saved" in doctor.check_disk(tmp_path / "file/data").detail
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    assert "Only 3 MB" in doctor.check_disk(tmp_path).detail


def test_no_speaker_is_no_fault_but_a_speaker_with_no_player_is(tmp_path, plug_in, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    plug_in("vc4hdmi0")
    assert "no speaker" in doctor.try_sound(Settings(), tmp_path).detail
    plug_in("Speaker", "usb")
    assert "alsa-utils" in doctor.check_sound(Settings(), tmp_path).mend


@pytest.mark.parametrize(
    "script, ok, words", [("", True, "“Speaker”"), ("echo Device busy >&2; exit 1", False, "busy")]
)
def test_a_chime_is_played_on_the_speaker(tmp_path, plug_in, monkeypatch, script, ok, words):
    plug_in("Speaker", "usb")
    (tmp_path / "aplay").write_text(f'#!/bin/sh\n/bin/cat >"{tmp_path}/$2"\n{script}\n')
    (tmp_path / "aplay").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    finding = doctor.try_sound(Settings(), tmp_path)
    assert finding.ok is ok and words in finding.detail
    assert (tmp_path / "--device=plughw:CARD=Speaker,DEV=0").read_bytes().startswith(b"RIFF")


def test_every_reader_reads_the_speed_checks_pictures():
    assert [(timing.job, timing.right) for timing in speed.time_readers()] == [(job, True) for job in speed.PATIENCE]


def test_a_slow_or_wrong_reader_is_a_fault(timings):
    assert doctor.check_speed().ok
    timings[1] = speed.Timing("card", 0.9, True)
    assert not doctor.check_speed().ok and "a card 900 ms" in doctor.check_speed().detail
    timings[1] = speed.Timing("card", 0.1, False)
    assert "wrongly" in doctor.check_speed().detail


def test_the_report_has_the_findings_and_the_log_and_names_no_one(tmp_path, board, capsys):
    data, stick = tmp_path / "Emma", tmp_path / "stick"
    for folder in (data, stick):
        folder.mkdir()
    (data / "settings.toml").write_text('camera = "Emma.mp4"\nlanguage = "Emma"')
    (data / "kiosk.log").write_text("2026-01-02 18:00:00,000 WARNING companion.host:7: No seat for Emma\n")
    assert main(["doctor", "--data", str(data), "--report", str(stick)]) == 0
    (file,) = stick.iterdir()
    assert file.name in capsys.readouterr().out
    report = file.read_text()
    assert all(words in report for words in ("MEND  camera", "a card 20 ms", "WARNING companion.host:7", "numpy 2"))
    assert "Emma" not in report
    assert main(["doctor", "--data", str(data), "--report", str(tmp_path / "gone")]) == 1
    assert "Nothing can be saved" in capsys.readouterr().err


def test_the_check_up_times_the_readers_and_writes_the_report_to_a_stick(tmp_path, monkeypatch):
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr("ui.screens.sticks.sticks", lambda: [stick])
    with closing(Visit(tmp_path / "data")) as visit:
        visit.touch("settings", "doctor")
        while "report" not in visit.page.targets:
            visit.touch("page+")
        assert "keeps up" in rest(visit.touch("speed")).words
        assert "The report is on the stick" in rest(rest(visit.press("yes").touch("report")).press("yes")).words
    assert "ok    speed" in next(stick.iterdir()).read_text()


@pytest.mark.parametrize("cause", Cause)
def test_every_cause_has_words(cause):
    what, mend = doctor.explain(DeviceError(cause, "it"))
    assert what and mend and "{" not in what + mend


def test_the_doctor_does_not_load_kivy():
    check = "import sys, ui.parts.doctor; sys.exit('kivy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_wifi_that_is_off_for_want_of_a_country_is_told(tmp_path):
    assert doctor.check_wifi(tmp_path) == []
    (radio := tmp_path / "rfkill0").mkdir()
    (radio / "type").write_text("wlan\n")
    for blocked in (True, False):
        (radio / "soft").write_text(f"{blocked:d}\n")
        (found,) = doctor.check_wifi(tmp_path)
        assert (not found.ok, "country" in found.mend) == (blocked, blocked)
