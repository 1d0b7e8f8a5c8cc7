"""Phones for the kills' rig: one at each seat, on a real link to the kiosk's own server. They outlive each kiosk."""

import json
from pathlib import Path
from random import Random

from gpiozero.pins.mock import MockFactory

import ui.phones.server.site  # noqa: F401  Here, so that no child spends its short life on importing it.
from companion.core.seats import Seat
from companion.files import write_whole
from tests.support.phones import Line
from tests.support.visit import Clock, Loudspeaker
from ui.app.kiosk import Kiosk
from ui.phones.link import Role

HOST = "127.0.0.1"
ADDRESS = HOST, 0


class KioskWithPhones:
    def __init__(self, data: Path, visit=None) -> None:
        """With a `visit` that was begun with `phones=ADDRESS`, they join its kiosk."""
        self._clock, self._jar = visit.clock if visit else Clock(), data.with_name("cookies.json")
        parts = {"clock": self._clock, "pin_factory": MockFactory(), "speaker": Loudspeaker(), "phones": ADDRESS}
        self.kiosk = visit.kiosk if visit else Kiosk(data, "none", **parts)
        self._cookies = json.loads(self._jar.read_bytes()) if self._jar.exists() else {}
        self._lines = {}

    def shut_out(self) -> int:
        """How many phones that were let in the kiosk has forgotten."""
        return sum(self._key(cookie) not in self.kiosk.phones.admission.devices for cookie in self._cookies.values())

    def connect(self, seats: tuple[Seat, ...]) -> None:
        phones = self.kiosk.phones
        phones.start()
        port = phones._site.port
        for seat in seats:
            self._lines[seat] = line = Line(port, cookie=self._cookies.get(seat, "")).hello()
            if seat not in self._cookies:
                phones.admission.ask_to_join(self._key(line.cookie), Role.SEAT, seat)
                phones.admission.let_in(phones.admission.join_requests[self._key(line.cookie)])
                self._cookies[seat] = line.cookie
                write_whole(self._jar, json.dumps(self._cookies).encode())

    def leave(self) -> None:
        """The table takes all seats back."""
        for line in self._lines.values():
            line.close()
        self.kiosk.phones.admission.revoke(*map(self._key, self._cookies.values()))
        self._cookies, self._lines = {}, {}

    def read(self) -> int:
        """Fetches their pages, and gives the number that were new."""
        count, links = 0, {link.key: link for link in self.kiosk.phones._site.links}
        for line in self._lines.values():
            if (link := links.get(self._key(line.cookie))) is None:
                line.hello()
            elif link.page:
                before = line.tag
                line.ask("GET", "page").answer()
                count += line.tag != before
        return count

    def tap(self, random: Random) -> bool:
        """One of the prompt's answers that a phone offers. False if none does."""
        self._clock.now += 2
        self.read()
        self.kiosk.tick()
        host, sessions = self.kiosk.host, self.kiosk.phones._hub._sessions.values()
        seat_of = self.kiosk.phones.admission.seat_of  # A phone that has none is offered seats, and no moves.
        offered = [(one, key) for one in sessions if seat_of(one.link.key) for key in one.actions if key in host.moves]
        if not offered:
            return False
        session, key = random.choice(offered)
        line = next(line for line in self._lines.values() if self._key(line.cookie) == session.link.key)
        line.tap(key, host.prompt_id)
        before = host.prompt_id
        self.kiosk.tick()
        return host.prompt_id != before

    @staticmethod
    def _key(cookie: str) -> str:
        return Role.SEAT.hashed(cookie.partition("=")[2])
