"""Phones for the kills' rig: one at each seat, on a real link to the kiosk's own server. They outlive each kiosk."""

import json
import select
import time
from http.client import HTTPConnection
from pathlib import Path
from random import Random

import websocket
from gpiozero.pins.mock import MockFactory

import ui.phones.server.site  # noqa: F401  Here, so that no child spends its short life on importing it.
from companion.core.seats import Seat
from companion.store.files import write_whole
from tests.support.visit import Clock, Loudspeaker
from ui.app.kiosk import Kiosk
from ui.phones.link import Door

HOST = "127.0.0.1"
ADDRESS = HOST, 0


class KioskWithPhones:
    def __init__(self, data: Path, visit=None) -> None:
        """With a `visit` that was begun with `phones=ADDRESS`, they join its kiosk."""
        self._clock, self._jar = visit.clock if visit else Clock(), data.with_name("cookies.json")
        parts = {"clock": self._clock, "pin_factory": MockFactory(), "speaker": Loudspeaker(), "phones": ADDRESS}
        self.kiosk = visit.kiosk if visit else Kiosk(data, "none", **parts)
        self._cookies = json.loads(self._jar.read_bytes()) if self._jar.exists() else {}
        self._sockets, self._pinged = {}, time.monotonic()

    def shut_out(self) -> int:
        """How many phones that were let in the kiosk has forgotten."""
        return sum(self._key(cookie) not in self.kiosk.phones.admission.devices for cookie in self._cookies.values())

    def connect(self, seats: tuple[Seat, ...]) -> None:
        phones = self.kiosk.phones
        phones.start()
        port = phones._site.port
        for seat in seats:
            if seat not in self._cookies:
                (hello := HTTPConnection(HOST, port)).request("POST", "/seat/hello")
                cookie = hello.getresponse().getheader("Set-Cookie").partition(";")[0]
                phones.admission.knock(self._key(cookie), Door.SEAT, seat)
                phones.admission.let_in(phones.admission.knocks[self._key(cookie)])
                self._cookies[seat] = cookie
                write_whole(self._jar, json.dumps(self._cookies).encode())
            link = f"ws://{HOST}:{port}/seat/link"
            self._sockets[seat] = websocket.create_connection(link, cookie=self._cookies[seat], http_no_proxy=[HOST])
        while len(phones._site.links) < len(seats):
            time.sleep(0.001)

    def leave(self) -> None:
        """The table takes all seats back."""
        for socket in self._sockets.values():
            socket.close(timeout=0)
        self.kiosk.phones.admission.revoke(*map(self._key, self._cookies.values()))
        self._cookies, self._sockets = {}, {}

    def read(self) -> int:
        """Takes what has been sent to them, and gives the number of messages."""
        count, pings = 0, time.monotonic() > self._pinged + 5  # As the page does, or the link is cut.
        self._pinged = time.monotonic() if pings else self._pinged
        for socket in self._sockets.values():
            if pings:
                socket.send(json.dumps({"type": "ping"}))
            while socket.connected and select.select([socket.sock], [], [], 0)[0]:
                count += bool(socket.recv_data(control_frame=True)[1])
        return count

    def tap(self, random: Random) -> bool:
        """One of the prompt's answers that a phone offers. False if none does."""
        self._clock.now += 2
        self.kiosk.tick()
        host, sessions = self.kiosk.host, self.kiosk.phones._hub._sessions.values()
        seat_of = self.kiosk.phones.admission.seat_of  # A phone that has none is offered seats, and no moves.
        offered = [(one, key) for one in sessions if seat_of(one.link.key) for key in one.actions if key in host.moves]
        if not offered:
            return False
        session, key = random.choice(offered)
        socket = self._sockets[seat_of(session.link.key)]
        socket.send(json.dumps({"type": "tap", "key": key, "prompt": session.prompt}))
        while not session.link.taps:
            time.sleep(0.001)
        before = host.prompt_id
        self.kiosk.tick()
        return host.prompt_id != before

    @staticmethod
    def _key(cookie: str) -> str:
        return Door.SEAT.hashed(cookie.partition("=")[2])
