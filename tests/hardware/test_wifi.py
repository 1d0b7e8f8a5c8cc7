import configparser
import ctypes
import ctypes.util
import subprocess
from ipaddress import IPv4Network
from pathlib import Path

import ifaddr
import pytest

from hardware import wifi
from ui.phones.phones import PORT

SYSTEMD = Path(__file__).parents[2] / "systemd"
PROFILE = (SYSTEMD / "table-companion-hotspot.nmconnection").read_text().replace("@PASSWORD@", "tigerlampsaddle")


def as_network_manager_keeps_it(profile):
    """Read, verified and written again by libnm, which needs no service. None if it is refused."""
    assert ctypes.util.find_library("nm"), "This test needs libnm0. Run scripts/setup dev."
    libnm = ctypes.CDLL(ctypes.util.find_library("nm"))

    def call(name, *arguments, gives=ctypes.c_void_p):
        function = libnm[name]
        function.restype = gives
        result = function(*arguments)
        return ctypes.c_void_p(result) if gives is ctypes.c_void_p else result

    file, data = call("g_key_file_new"), profile.encode()
    assert call("g_key_file_load_from_data", file, data, ctypes.c_size_t(len(data)), 0, None, gives=ctypes.c_int)
    connection = call("nm_keyfile_read", file, b"/", 0, None, None, None)
    checks = ("nm_connection_verify", "nm_connection_verify_secrets")
    if not connection or not all(call(check, connection, None, gives=ctypes.c_int) for check in checks):
        return None
    written = call("nm_keyfile_write", connection, 0, None, None, None)
    return settings(call("g_key_file_to_data", written, None, None, gives=ctypes.c_char_p).decode())


def settings(profile):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read_string(profile)
    return {(section, *line) for section in parser.sections() for line in parser[section].items()}


def test_network_manager_accepts_the_hotspot_and_understands_every_line():
    assert settings(PROFILE) <= as_network_manager_keeps_it(PROFILE)


@pytest.mark.parametrize(("right", "wrong"), [("mode=ap", "mode=app"), ("tigerlampsaddle", "tiger"), ("pmf=", "pfm=")])
def test_it_would_not_if_a_line_were_wrong(right, wrong):
    spoilt = PROFILE.replace(right, wrong)
    assert not settings(spoilt) <= (as_network_manager_keeps_it(spoilt) or set())


def test_the_kiosk_reads_the_hotspot_from_the_installers_copy(tmp_path, monkeypatch):
    monkeypatch.setattr(wifi, "PROFILE", tmp_path / "profile")
    assert wifi.installed_hotspot() is None
    wifi.PROFILE.write_text("[wifi]\nssid")
    assert wifi.installed_hotspot() is None
    wifi.PROFILE.write_text(PROFILE)
    assert wifi.installed_hotspot()[1:] == ("Table Companion", "tigerlampsaddle", "10.42.86.1")


def test_the_unit_allows_the_networks_and_the_port_that_the_kiosk_uses():
    lines = (SYSTEMD / "table-companion.service").read_text().splitlines()
    unit = dict(line.partition("=")[::2] for line in lines)
    assert tuple(map(IPv4Network, unit["IPAddressAllow"].split())) == wifi.HOME_NETWORKS
    assert (unit["SocketBindAllow"], unit["SocketBindDeny"], unit["IPAddressDeny"]) == (
        f"ipv4:tcp:{PORT}",
        "any",
        "any",
    )


def test_the_own_address_is_a_private_one_and_wifi_comes_first(monkeypatch):
    has = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "10.0.0.5",
        "eth1": "203.0.113.9",
        "wlan0": "192.168.1.7",
    }
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(("fe80::1", 0, 2), 64, name), ifaddr.IP(address, 24, name)])
        for name, address in has.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert wifi.own_addresses() == ["192.168.1.7", "10.0.0.5"]


def test_network_managers_refusal_is_passed_on(monkeypatch):
    def nmcli(command, **_options):
        assert command[-4:] == ["connection", "up", "uuid", "1234"]
        return subprocess.CompletedProcess(command, 4, "", "Error: No suitable device found.\nHint: more\n")

    monkeypatch.setattr(subprocess, "run", nmcli)
    with pytest.raises(wifi.HotspotError, match=r"^No suitable device found\.$"):
        wifi.Hotspot("1234", "", "", "").start()
