import socket
import uuid

import pytest

from hardware.watchdog import Watchdog


@pytest.fixture(params=["file", "abstract"])
def systemd(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    name = "notify" if request.param == "file" else f"@{uuid.uuid4()}"
    monkeypatch.setenv("NOTIFY_SOCKET", name)
    monkeypatch.setenv("WATCHDOG_USEC", "30000000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(name.replace("@", "\0"))
        listener.setblocking(False)
        yield listener


def test_systemd_hears_ready_a_beat_now_and_then_and_stopping(systemd, clock):
    watchdog = Watchdog(clock)
    watchdog.ready()
    for _ in range(7 * 60):
        watchdog.feed()
        clock.now += 1 / 60
    watchdog.stopping()
    assert [systemd.recv(99) for _ in range(5)] == [b"READY=1", *[b"WATCHDOG=1"] * 3, b"STOPPING=1"]


def test_a_socket_that_nobody_reads_does_not_hold_up_the_screen(systemd, clock):
    watchdog = Watchdog(clock)
    for _ in range(2000):
        watchdog.feed()
        clock.now += 10
    assert systemd.recv(99) == b"WATCHDOG=1"


def test_outside_systemd_nothing_is_sent(systemd, monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET")
    Watchdog().ready()
    with pytest.raises(BlockingIOError):
        systemd.recv(99)
