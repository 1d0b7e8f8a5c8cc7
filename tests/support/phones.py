"""Phones without a browser: they speak to a visit's own server on loopback, as the page's script does."""

import http.client
import json
import time
from urllib.parse import quote, urlsplit

import websocket

from companion.core.seats import Seat
from companion.demo_table.scene import Scene
from companion.vision.pictures import encode
from tests.support.teaching_table import CAST, SIZE, spread
from ui.phones.link import Door

LOOPBACK = ("127.0.0.1", 0)
PATIENCE = 90  # Seconds. It is only ever waited out by a test that fails.


def until(visit, condition, what=""):
    """Runs the kiosk's loop, with its clock standing still, until the condition holds."""
    give_up = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < give_up, f"waited in vain for {what() if callable(what) else what or condition}"
        visit.window.tick()
        time.sleep(0.002)
    return found


def port_of(visit):
    return urlsplit(visit.kiosk.phones.url(Door.SEAT)).port


def request(visit, method, path, body=None, **headers):
    """For what the server answers without the kiosk's loop."""
    connection = http.client.HTTPConnection(LOOPBACK[0], port_of(visit), timeout=PATIENCE)
    try:
        connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
        response = connection.getresponse()
        response.body = response.read()
        return response
    finally:
        connection.close()


def set_levels(visit, **levels):
    visit.window.screen.client.set_options(levels={Seat(seat): level for seat, level in levels.items()})


def say_yes(visit):
    """To the device that asks to be let in."""
    until(visit, lambda: "shows this number" in visit.words, lambda: visit.words)
    visit.wait(1)
    visit.press("yes")


def photo_of_the_magicians():
    scene = Scene(size=SIZE)
    scene.pieces = dict(enumerate(spread(list(CAST.magicians), columns=4)))
    return encode(scene.picture())


def nodes(node):
    yield node
    for child in node[2:]:
        if not isinstance(child, str):
            yield from nodes(child)


def text_of(node):
    return " ".join(child if isinstance(child, str) else text_of(child) for child in node[2:]).strip()


class Phone:
    def __init__(self, visit, door="seat", language="en"):
        self.visit, self.door, self.language = visit, door, language
        self.cookie, self.socket, self.page = "", None, None
        self.heard = []  # Every page, byte for byte.
        self.connect()

    def connect(self, visit=None):
        self.close()
        self.visit = visit = visit or self.visit
        hello = request(visit, "POST", f"/{self.door}/hello", Cookie=self.cookie)
        self.cookie, self.page = hello.headers["Set-Cookie"].partition(";")[0], None
        self.socket = self.open_link()
        until(visit, lambda: self.listen().page)
        return self

    def open_link(self, port=None):
        address = f"ws://{LOOPBACK[0]}:{port or port_of(self.visit)}/{self.door}/link?language={quote(self.language)}"
        return websocket.create_connection(
            address, PATIENCE, cookie=self.cookie, http_no_proxy=["*"], skip_utf8_validation=True
        )

    def close(self):
        if self.socket is not None:
            self.socket.shutdown()

    def listen(self):
        """Takes all that is on its way: the answer to a ping comes last."""
        self.visit.clock.now += 0.1  # To stay within the rate.
        self.socket.send('{"type": "ping"}')
        while (data := self.socket.recv()) != "{}":
            self.heard.append(data)
            self.page = json.loads(data)
        return self

    def look(self):
        self.visit.window.tick()
        return self.listen()

    @property
    def is_cut(self):
        try:
            self.listen()
        except (websocket.WebSocketException, OSError, ValueError):
            return True
        return False

    @property
    def words(self):
        return " ".join(text_of(self.look().page["root"]).split())

    @property
    def buttons(self):
        return {node[1]["data-tap"]: node for node in nodes(self.page["root"]) if "data-tap" in node[1]}

    @property
    def pictures(self):
        return {node[1]["src"] for node in nodes(self.page["root"]) if node[0] == "img"}

    def send(self, key, **more):
        """Returns once the tap lies with the kiosk, before its loop has taken it."""
        self.socket.send(json.dumps({"type": "tap", "key": key, "prompt": self.page["prompt"], **more}))
        return self.listen()

    def tap(self, *keys):
        for key in keys:
            self.visit.wait()
            assert key in self.listen().buttons, f"no {key} among {list(self.buttons)}: {self.words}"
            self.send(key).look()
        return self

    def join(self, seat=None):
        self.tap(f"seat:{seat}" if seat else "knock")
        say_yes(self.visit)
        return self.look()
