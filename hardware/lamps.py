"""The lamps in the buttons, each lit by a high pin."""

from collections.abc import Collection, Mapping
from typing import Any

from gpiozero import LED

from hardware.gpio import claim


class Lamps:
    """The lamps in the buttons."""

    def __init__(self, pins: Mapping[str, int], pin_factory: Any = None) -> None:
        self._lamps = claim(pins, LED, pin_factory)

    def show(self, lit: Collection[str]) -> None:
        """Light these and put out the rest. A name with no lamp is passed over."""
        for name, lamp in self._lamps.items():
            lamp.value = name in lit

    def close(self) -> None:
        self.show(())
        for lamp in self._lamps.values():
            lamp.close()
        self._lamps = {}
