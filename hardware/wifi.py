"""The machine's own address on the home network, and its hotspot."""

import configparser
import subprocess
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import NamedTuple

import ifaddr

PROFILE = Path("/etc/table-companion/hotspot.nmconnection")  # The installer's copy of what it gave NetworkManager.
RADIOS = Path("/sys/class/rfkill")
HOME_NETWORKS = tuple(map(IPv4Network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")))  # As the unit allows.
_ADAPTERS = ("wl", "en", "eth")  # The likeliest to reach phones first. Bridges and tunnels reach none.
_PATIENCE = 30  # Seconds for NetworkManager.


class HotspotError(Exception):
    """NetworkManager would not do it. The message is its own."""


def own_addresses() -> list[str]:
    """Those on a home network, Wi-Fi first. The kernel is asked, and nothing is sent."""
    adapters = list(ifaddr.get_adapters())
    return [
        address.ip
        for kind in _ADAPTERS
        for adapter in adapters
        if adapter.nice_name.startswith(kind)
        for address in adapter.ips
        if isinstance(address.ip, str) and any(IPv4Address(address.ip) in network for network in HOME_NETWORKS)
    ]


def radio_is_on(radios: Path = RADIOS) -> bool | None:
    """None with no Wi-Fi at all. Raspberry Pi OS keeps it switched off until a country is set."""
    blocked = []
    for radio in radios.glob("rfkill*"):
        with suppress(OSError):  # Unplugged as we looked.
            if (radio / "type").read_text().strip() == "wlan":
                blocked.append((radio / "soft").read_text().strip() == "1")
    return not all(blocked) if blocked else None


class Hotspot(NamedTuple):
    """The Pi's own Wi-Fi network. Starting and stopping it take seconds, and raise `HotspotError`."""

    uuid: str
    name: str
    password: str
    address: str

    def start(self) -> None:
        _nmcli("up", self.uuid)

    def stop(self) -> None:
        """NetworkManager then joins the home Wi-Fi again by itself."""
        _nmcli("down", self.uuid)


def installed_hotspot() -> Hotspot | None:
    """None where the installer has set up none."""
    profile = configparser.ConfigParser(interpolation=None)
    try:
        profile.read_string(PROFILE.read_text("utf-8"))
        address = profile["ipv4"]["address1"].partition("/")[0]
        return Hotspot(profile["connection"]["uuid"], profile["wifi"]["ssid"], profile["wifi-security"]["psk"], address)
    except (OSError, ValueError, KeyError, configparser.Error):
        return None


def _nmcli(verb: str, uuid: str) -> None:
    command = ["nmcli", "--wait", str(_PATIENCE), "connection", verb, "uuid", uuid]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=_PATIENCE + 5)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise HotspotError(str(error)) from None
    if done.returncode:
        raise HotspotError(done.stderr.strip().partition("\n")[0].removeprefix("Error: "))
