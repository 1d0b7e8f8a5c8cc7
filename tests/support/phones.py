"""Phones without a browser: they speak to a visit's own server on loopback, as the page's script does."""

import http.client
import json
import select
import time
from urllib.parse import quote, urlsplit

from companion.core.seats import Seat
from companion.demo_table.drawn_table import DrawnTable
from companion.vision.pictures import encode
from tests.support.teaching_table import CAST, SIZE, spread
from ui.phones.link import Role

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
    return urlsplit(visit.kiosk.phones.url(Role.SEAT)).port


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
    scene = DrawnTable(size=SIZE)
    scene.pieces = dict(enumerate(spread(list(CAST.magicians), columns=4)))
    return encode(scene.picture())


def nodes(node):
    yield node
    for child in node[2:]:
        if not isinstance(child, str):
            yield from nodes(child)


def text_of(node):
    return " ".join(child if isinstance(child, str) else text_of(child) for child in node[2:]).strip()


class Line:
    """The requests that the page's script makes, on one connection."""

    def __init__(self, port, role="seat", cookie=""):
        self.connection = http.client.HTTPConnection(LOOPBACK[0], port, timeout=PATIENCE)
        self.role, self.cookie, self.tag = role, cookie, ""

    def ask(self, method, what, body=None):
        if self.connection.sock and self.answered:  # The server has hung up on an idle connection.
            self.connection.close()
        self.connection.request(method, f"/{self.role}/{what}", body, {"Cookie": self.cookie})
        return self

    @property
    def answered(self):
        return bool(select.select([self.connection.sock], [], [], 0)[0])

    def answer(self):
        response = self.connection.getresponse()
        response.body, self.tag = response.read(), response.headers.get("Page-Tag", self.tag)
        return response

    def hello(self, language="en"):
        self.cookie = self.ask("POST", f"hello?language={quote(language)}").answer().headers["Set-Cookie"].split(";")[0]
        return self

    def next_page(self):
        """Waits for another than the last, from a kiosk whose loop runs by itself."""
        while (response := self.ask("GET", f"page?have={self.tag}").answer()).status == 204:
            pass
        assert response.status == 200
        return response.body

    def tap(self, key, prompt, **more):
        return self.ask("POST", "tap", json.dumps({"key": key, "prompt": prompt, **more}).encode()).answer().status

    def close(self):
        self.connection.close()


class Phone:
    def __init__(self, visit, role="seat", language="en"):
        self.visit, self.role, self.language = visit, role, language
        self.cookie, self.line, self.page = "", None, None
        self.heard = []  # Every page that differed from the one before, byte for byte.
        self.connect()

    def connect(self, visit=None):
        """As when the page is loaded."""
        self.close()
        self.visit = visit or self.visit
        self.line = Line(port_of(self.visit), self.role, self.cookie).hello(self.language)
        self.cookie = self.line.cookie
        until(self.visit, lambda: self.visit.wait(0.1) or self.link.page)
        return self.listen()

    @property
    def key(self):
        return Role(self.role).hashed(self.cookie.partition("=")[2])

    @property
    def link(self):
        return next(link for link in self.visit.kiosk.phones._site.links if link.key == self.key)

    def close(self):
        if self.line is not None:
            self.line.close()

    def _page(self):
        self.visit.clock.now += 0.1  # To stay within the rate.
        return self.line.ask("GET", "page").answer()

    def listen(self):
        """Takes the page as it is now, with no turn of the kiosk's loop."""
        if (response := self._page()).status == 410:  # The test has left it alone for long.
            return self.connect()
        assert response.status == 200, response.status
        if [data := response.body.decode()] != self.heard[-1:]:
            self.heard.append(data)
        self.page = json.loads(data)
        return self

    def look(self):
        self.visit.window.tick()
        return self.listen()

    @property
    def is_cut(self):
        try:
            return self._page().status in (403, 410)
        except OSError:
            return True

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
        assert self.line.tap(key, **{"prompt": self.page["prompt"], **more}) == 204
        return self.listen()

    def tap(self, *keys):
        for key in keys:
            self.visit.wait()
            assert key in self.listen().buttons, f"no {key} among {list(self.buttons)}: {self.words}"
            self.send(key).look()
        return self

    def join(self, seat=None):
        self.tap(f"seat:{seat}" if seat else "join")
        say_yes(self.visit)
        return self.look()


class PhoneHands:
    """For a simulated family: each player makes their own moves, on their phone or else at the kiosk."""

    def __init__(self, visit, phones):
        self.visit, self.phones, self.host = visit, phones, visit.host
        self.on_phones = self.at_the_kiosk = 0

    def do(self, key):
        kind, _colon, rest = key.partition(":")
        seat = rest if kind == "add" else self.host.prompt.who if kind in ("yes", "no", "pick") else self.host.game.turn
        if seat in self.phones:
            self.tap(self.phones[seat], *((key, f"guess:{key}") if kind == "cell" else (key,)))
            self.on_phones += 1
        else:
            self.visit.do(key)
            self.at_the_kiosk += 1

    def tap(self, phone, *keys):
        phone.tap(*keys)
