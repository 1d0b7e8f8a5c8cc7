"""Runs in the kiosk's process, and changes nothing there. It tells the agent of each page as that is shown."""

import json
import socket
import sys
import threading
import time


def describe(stage, page):
    kiosk, area = stage.window.stack._kiosk, stage.painter.area
    host, is_turned = kiosk.host, stage.window.display().rotation == 180

    def on_the_glass(x, y):
        return (1 - x / area.w, 1 - y / area.h) if is_turned else (x / area.w, y / area.h)

    return {
        "started": STARTED,
        "touched": stage.window.stack.began,
        "program": sys.prefix,
        "words": " | ".join(item.text for item in page.items if hasattr(item, "text")),
        "targets": {
            key: on_the_glass(*target.rect.centre)
            for key, target in page.targets.items()
            if target.rect and target.action and page.target_at(target.rect.centre).key == key
        },
        "moves": list(host.moves) if host else [],
        "events": [repr(event) for event in host.journal.events] if host else None,
        "draft": repr(host.journal.draft) if host else None,
        "troubles": [trouble.long for trouble in kiosk.notices.troubles],
    }


def watch():
    while not (app := getattr(sys.modules.get("kivy.app"), "App", None)) or not getattr(
        app.get_running_app(), "root", None
    ):
        time.sleep(0.5)
    from kivy.clock import Clock
    from kivy.core.window import Window

    stage, agent, told = app.get_running_app().root, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM), [None]

    def tell(_cause):
        if (page := stage._painted[0]) is not told[0] and not stage.window.stack.stale:
            told[0] = page
            agent.sendto(json.dumps(describe(stage, page)).encode(), "/run/check-boot.socket")

    Clock.schedule_once(lambda _seconds: (Window.bind(on_flip=tell), tell(None)))


STARTED = time.time()
threading.Thread(target=watch, name="probe", daemon=True).start()
