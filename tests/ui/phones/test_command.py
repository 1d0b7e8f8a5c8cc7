"""`--phones`, with the real command in a process of its own."""

import json
import os
import socket
import subprocess
import sys
from contextlib import closing

from tests.support.phones import LOOPBACK, PATIENCE, Line, Phone, port_of
from tests.support.visit import Visit


def test_a_phone_plays_on_through_a_kill_with_no_new_scan(tmp_path, new_table):
    with closing(Visit(tmp_path, phones=LOOPBACK)) as visit:
        visit.kiosk.phones.start()
        phone, port = Phone(visit.start("magicians")).join("yellow"), port_of(visit)
        phone.close()
    command = [sys.executable, "-m", "ui", "--data", tmp_path, "--camera", "none", "--phones", f"{LOOPBACK[0]}:{port}"]
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        name = f"table-companion-phones-{os.getpid()}"
        systemd.bind(f"\0{name}")
        systemd.settimeout(2 * PATIENCE)
        environment = os.environ | {"SDL_VIDEODRIVER": "offscreen", "NOTIFY_SOCKET": f"@{name}"}
        with subprocess.Popen(command, env=environment) as kiosk:
            try:
                assert systemd.recv(99) == b"READY=1"
                with closing(Line(port, cookie=phone.cookie).hello()) as line:
                    prompt = json.loads(line.next_page())["prompt"]
                    for key in ("own", "own:m2"):
                        line.tap(key, prompt)
                        page = line.next_page().decode()
                    assert "You have" in page
            finally:
                kiosk.kill()

    with closing(phone.connect(new_table())):
        assert "Your turn" in phone.words and "You have" in phone.words
