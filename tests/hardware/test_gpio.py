"""gpiozero's own LGPIOFactory, over a stand-in for lgpio."""

import sys
from unittest.mock import MagicMock

import pytest
from gpiozero import BadPinFactory, Device

from hardware import gpio
from hardware.errors import Cause, DeviceError

SOC = "gpio-brcmstb@107d508500"


class Refusal(Exception):
    pass


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    """Lays out the chips by number. One with no label may not be opened. Gives the handles that are open."""

    def with_chips(labels):
        def open_chip(chip):
            if not labels.get(chip):
                raise Refusal("can not open gpiochip")
            opened.append(chip)
            return chip

        def chip_info(handle):
            return [0, 54, f"gpiochip{handle}", labels[handle]]

        opened = []
        lgpio = MagicMock(error=Refusal, gpiochip_open=open_chip, gpiochip_close=opened.remove)
        lgpio.gpio_get_chip_info = chip_info
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        for chip in labels:
            (tmp_path / f"gpiochip{chip}").touch()
        return opened

    def no_other_library():
        raise BadPinFactory

    monkeypatch.setattr(gpio, "DEVICE_FILES", tmp_path)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr(Device, "_default_pin_factory", no_other_library)
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xC04170)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    yield with_chips
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize(
    "labels, chip",
    [
        ({11: SOC, 12: SOC, 13: None, 14: SOC, 15: "pinctrl-rp1"}, 15),
        ({0: SOC, 1: SOC, 4: "pinctrl-rp1"}, 4),
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
    ],
)
def test_the_headers_chip_is_found_by_its_label(kernel, labels, chip):
    opened = kernel(labels)
    gpio.claim({"yes": 17}, MagicMock(), None)
    assert (Device.pin_factory.chip, opened) == (chip, [chip])


def test_the_log_says_why_the_pins_cannot_be_reached(kernel, caplog):
    kernel({11: SOC, 15: None})
    with pytest.raises(DeviceError, match=Cause.NO_GPIO):
        gpio.claim({"yes": 17}, MagicMock(), None)
    assert SOC in caplog.text and "15: 'can not open gpiochip'" in caplog.text
