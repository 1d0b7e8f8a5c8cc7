"""Which sound card to play on. ALSA's default is card 0, the jack or HDMI, and the numbers change between boots."""

import contextlib
from dataclasses import dataclass
from pathlib import Path

from hardware import screen

OWN_CHOICES = (Path("/etc/asound.conf"), Path("~/.asoundrc"))
_HDMI_PORTS = {"vc4hdmi": "HDMI-A-1", "vc4hdmi0": "HDMI-A-1", "vc4hdmi1": "HDMI-A-2"}


@dataclass(frozen=True, slots=True)
class Output:
    """A sound card that can play."""

    name: str  # Its id, which stays the same.
    device: str  # As aplay takes it.


def outputs() -> list[Output]:
    """A USB speaker first, then the jack or an add-on board, and then a screen on HDMI."""
    found = []
    screens = {one.connector for one in screen.connected_screens(screen.DEVICE_CLASSES)}
    for card in sorted(screen.DEVICE_CLASSES.glob("sound/card*")):
        with contextlib.suppress(OSError, ValueError):  # Unplugged as we looked, or only a microphone.
            name = (card / "id").read_text().strip()
            number = min(int(pcm.name.partition("D")[2][:-1]) for pcm in card.glob("pcmC*D*p"))
            plug = Output(name, f"plughw:CARD={name},DEV={number}")
            if (card / "device/subsystem").resolve().name == "usb":
                found.append((0, plug))
            elif name not in _HDMI_PORTS:
                found.append((1, plug))
            elif _HDMI_PORTS[name] in screens:  # It takes only IEC958 frames, which plughw cannot make.
                found.append((2, Output(name, f"sysdefault:CARD={name}")))
    return [output for _, output in sorted(found, key=lambda each: each[0])]


def has_a_default() -> bool:
    """Whether a desktop or the owner has told ALSA where to play."""
    with contextlib.suppress(OSError, RuntimeError):  # A service may not look into a home.
        return screen.on_desktop() or any(file.expanduser().exists() for file in OWN_CHOICES)
    return False


def chosen_output() -> Output | None:
    """None leaves it to ALSA."""
    return None if has_a_default() else next(iter(outputs()), None)
