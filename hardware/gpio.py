"""Claiming pins, for buttons and lamps alike."""

import warnings
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any

from gpiozero import Device

from hardware.errors import Cause, DeviceError


def claim(pins: Mapping[str, int], make: Callable[..., Any], pin_factory: Any) -> dict[str, Any]:
    """A gpiozero device for each name. If one pin is refused, the others are given back."""
    devices = {}
    # Each pin library raises errors of its own, with no common base.
    with warnings.catch_warnings(action="ignore"), ExitStack() as undo:
        if pins and pin_factory is None:
            try:
                Device.ensure_pin_factory()
            except Exception as error:
                raise DeviceError(Cause.NO_GPIO) from error
        for name, pin in pins.items():
            try:
                devices[name] = undo.enter_context(make(pin, pin_factory=pin_factory))
            except Exception as error:
                raise DeviceError(Cause.PIN_REFUSED, pin) from error
        undo.pop_all()
    return devices
