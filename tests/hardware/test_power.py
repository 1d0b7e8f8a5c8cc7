import pytest

from hardware.errors import Cause, DeviceError
from hardware.power import Backlight, can_shut_down, shut_down


def test_the_appliance_asks_logind_to_power_off(program, tmp_path, monkeypatch):
    program("busctl", """echo "$5 $6 $7" >>calls; echo 's "yes"'""")
    monkeypatch.setenv("TABLE_COMPANION_APPLIANCE", "1")
    assert can_shut_down()
    shut_down()
    assert (tmp_path / "calls").read_text().split() == ["CanPowerOff", "PowerOff", "b", "false"]


@pytest.mark.parametrize("appliance, logind", [("", """echo 's "yes"'"""), ("1", "exit 1")])
def test_somebodys_own_computer_or_one_that_refuses_stays_on(program, monkeypatch, appliance, logind):
    program("busctl", logind)
    monkeypatch.setenv("TABLE_COMPANION_APPLIANCE", appliance)
    assert not can_shut_down()
    with pytest.raises(DeviceError, match=Cause.NO_SHUTDOWN):
        shut_down()


@pytest.fixture
def brightness(tmp_path):
    (tmp_path / "panel").mkdir()
    (tmp_path / "panel/max_brightness").write_text("255\n")
    (tmp_path / "panel/brightness").write_text("200\n")
    return tmp_path / "panel/brightness"


def test_the_backlight_dims_and_comes_back_as_it_was(tmp_path, brightness):
    backlight = Backlight(tmp_path)
    backlight.dim(True)
    assert brightness.read_text() == "20"
    backlight.dim(False)
    assert brightness.read_text() == "200"


def test_a_kiosk_that_was_stopped_while_dim_starts_bright(tmp_path, brightness):
    Backlight(tmp_path).dim(True)
    Backlight(tmp_path)
    assert brightness.read_text() == "255"
