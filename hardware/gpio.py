"""Claiming pins, for buttons and lamps alike."""

import logging
import os
import warnings
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from gpiozero import Device

from hardware.errors import Cause, DeviceError

log = logging.getLogger(__name__)

DEVICE_FILES = Path("/dev")
HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # Of the Pi 5, the Pi 4 and those before.


def claim(pins: Mapping[str, int], make: Callable[..., Any], pin_factory: Any) -> dict[str, Any]:
    """A gpiozero device for each name. If one pin is refused, the others are given back."""
    devices = {}
    # Each pin library raises errors of its own, with no common base.
    with warnings.catch_warnings(action="ignore"), ExitStack() as undo:
        if pins and pin_factory is None:
            _reach_pins()
        for name, pin in pins.items():
            try:
                devices[name] = undo.enter_context(make(pin, pin_factory=pin_factory))
            except Exception as error:
                log.warning("Pin %d was refused: %r", pin, error)
                raise DeviceError(Cause.PIN_REFUSED, pin) from error
        undo.pop_all()
    return devices


def _reach_pins() -> None:
    """gpiozero opens chip 0 or 4, but a Pi 5's kernel may give the header's chip any number."""
    chips = sorted(int(file.name[8:]) for file in DEVICE_FILES.glob("gpiochip*") if file.name[8:].isdecimal())
    if chips and Device.pin_factory is None and "GPIOZERO_PIN_FACTORY" not in os.environ:
        try:
            from gpiozero.pins.lgpio import LGPIOFactory

            Device.pin_factory = LGPIOFactory(_header_chip(chips))
        except Exception as error:
            log.warning("lgpio cannot reach the pins: %r", error)
    with warnings.catch_warnings(record=True, action="always") as fallbacks:
        try:
            Device.ensure_pin_factory()
        except Exception as error:
            raise DeviceError(Cause.NO_GPIO) from error
        finally:
            for fallback in fallbacks if chips else ():  # With no chips, there is nothing to mend.
                log.warning("%s", fallback.message)


def _header_chip(chips: list[int]) -> int:
    """By its label. Raises LookupError with what each chip answered."""
    import lgpio

    answers = {}
    for chip in chips:
        try:
            handle = lgpio.gpiochip_open(chip)
            try:
                _status, _lines, _name, answers[chip] = lgpio.gpio_get_chip_info(handle)
            finally:
                lgpio.gpiochip_close(handle)
        except lgpio.error as error:
            answers[chip] = str(error)
        if answers[chip] in HEADER_CHIPS:
            return chip
    raise LookupError(f"No chip is a Pi's header: {answers}")
