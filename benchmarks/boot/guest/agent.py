"""Runs in the machine: its touchscreen, a shell for the checks, and a relay for what the kiosk's probe sees."""

import json
import os
import socket
import subprocess
import threading
import time
from pathlib import Path

from evdev import AbsInfo, UInput
from evdev import ecodes as codes

SIDE = 10_000  # Of the touchscreen, in its own units.
SETTLE, PRESS = 0.8, 0.15  # Seconds. The kiosk takes no touch on a button that has only just come.
PROBE = "/run/check-boot.socket"

port = os.open("/dev/virtio-ports/check-boot", os.O_RDWR)
sending = threading.Lock()


def send(**message):
    data = json.dumps(message | {"time": time.monotonic()}).encode() + b"\n"
    with sending:
        while data:
            data = data[os.write(port, data) :]


def touchscreen():
    places = (codes.ABS_X, codes.ABS_Y, codes.ABS_MT_POSITION_X, codes.ABS_MT_POSITION_Y, codes.ABS_MT_TRACKING_ID)
    axes = [(code, AbsInfo(0, 0, SIDE, 0, 0, 0)) for code in places] + [(codes.ABS_MT_SLOT, AbsInfo(0, 0, 4, 0, 0, 0))]
    events = {codes.EV_KEY: [codes.BTN_TOUCH], codes.EV_ABS: axes}
    return UInput(events, "Emulated touchscreen", input_props=[codes.INPUT_PROP_DIRECT])


def touch(screen, x, y):
    for pause, finger in ((SETTLE, 1), (PRESS, -1)):
        time.sleep(pause)
        screen.write(codes.EV_ABS, codes.ABS_MT_TRACKING_ID, finger)
        for nudge in (1, 0) if finger > 0 else ():  # The kernel passes on only what has changed.
            screen.write(codes.EV_ABS, codes.ABS_MT_POSITION_X, round(x * SIDE) + nudge)
            screen.write(codes.EV_ABS, codes.ABS_MT_POSITION_Y, round(y * SIDE) + nudge)
        screen.write(codes.EV_KEY, codes.BTN_TOUCH, int(finger > 0))
        screen.syn()


def relay(probe):
    """With nothing to relay, it tells the time."""
    probe.settimeout(1)
    while True:
        try:
            send(page=json.loads(probe.recv(2**20)))
        except TimeoutError:
            send()


def main():
    screen, probe = touchscreen(), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    probe.bind(PROBE)
    Path(PROBE).chmod(0o666)
    threading.Thread(target=relay, args=[probe], daemon=True).start()
    subprocess.run(["systemd-notify", "--ready"], check=True)
    for line in os.fdopen(port):
        status, output = 0, ""
        match json.loads(line):
            case {"touch": [x, y]}:
                touch(screen, x, y)
            case {"replug": True}:
                screen.close()
                screen = touchscreen()
            case {"run": command, "seconds": seconds}:
                shell = ["timeout", str(seconds), "bash", "-ec", f"exec 2>&1; {command}"]
                done = subprocess.run(shell, stdout=subprocess.PIPE)
                status, output = done.returncode, done.stdout.decode(errors="replace")
        send(status=status, output=output)


main()
