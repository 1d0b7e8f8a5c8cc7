"""Taps in and pages out, by long polling: a request for the page is held until the page has changed.

There is no WebSocket, since some Safaris cannot open one to a local address.
"""

import asyncio
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import msgspec
from aiohttp import web

from ui.phones import limits
from ui.phones.link import Link, Role, Tap, language_from
from ui.phones.server.request_filter import RequestFilter

_TAP = msgspec.json.Decoder(Tap)


@dataclass(eq=False)
class _Poll:
    """The server's end of a link."""

    changed: asyncio.Event = field(default_factory=asyncio.Event)
    transport: asyncio.Transport | None = None  # Of the latest request for the page.
    expiry: asyncio.TimerHandle | None = None

    def wake(self) -> None:
        self.changed.set()
        self.changed.clear()


class Links:
    """One link for each device that has asked for its page lately."""

    def __init__(self, gate: RequestFilter, call: Callable[[Callable[[], object]], None]) -> None:
        """`call` runs a job on the server's thread."""
        self._gate, self._call = gate, call
        self.open: dict[str, Link] = {}  # By key, the oldest first. Replaced, never changed, for other threads.
        self._polls: dict[str, _Poll] = {}

    @property
    def players_transports(self) -> set[object]:
        return {poll.transport for key, poll in self._polls.items() if key in self._gate.let_in}

    def cut(self, keys: Iterable[str]) -> None:
        for key in self._polls.keys() & keys:
            poll, self.open = self._polls.pop(key), {one: link for one, link in self.open.items() if one != key}
            if poll.expiry is not None:
                poll.expiry.cancel()
            poll.wake()

    async def hello(self, request: web.Request) -> web.Response:
        """A page has been loaded, or has found the kiosk again."""
        response = web.Response(status=204)
        key, former = self._gate.hand_out(request, response)
        if key not in self.open:
            poll = self._polls[key] = _Poll()
            role, language = Role(request.match_info["role"]), language_from(request.query.get("language", ""))
            self.open = self.open | {key: Link(role, key, former, language, partial(self._call, poll.wake))}
        self._renew(key)
        self.cut([one for one in self.open if one not in self._gate.let_in][: -limits.MOST_STRANGERS])
        return response

    async def give_page(self, request: web.Request) -> web.Response:
        """The page, as soon as it is another than the one that the device has. Otherwise only a sign of life."""
        link, had = self._link_of(request), request.query.get("have")
        poll = self._renew(link.key)
        poll.transport = request.transport
        if not link.page or _tag(link.page) == had:
            with suppress(TimeoutError):
                async with asyncio.timeout(limits.POLL_SECONDS):
                    await poll.changed.wait()
        page = self._link_of(request).page  # Its key may have been taken back meanwhile.
        if not page or (tag := _tag(page)) == had:
            return web.Response(status=204)
        return web.Response(body=page, content_type="application/json", headers={"Page-Tag": tag})

    async def take_tap(self, request: web.Request) -> web.Response:
        link = self._link_of(request)
        if len(link.taps) >= limits.TAPS.burst:
            raise web.HTTPTooManyRequests
        try:
            async with asyncio.timeout(limits.IDLE_SECONDS):
                link.taps.append(_TAP.decode(await request.read()))
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise web.HTTPBadRequest from None
        return web.Response(status=204)

    def _link_of(self, request: web.Request) -> Link:
        """A device that is refused here says hello again."""
        key = self._gate.key_of(request, Role(request.match_info["role"]))
        if key is None:
            raise web.HTTPForbidden
        if key not in self.open:
            raise web.HTTPGone
        return self.open[key]

    def _renew(self, key: str) -> _Poll:
        """No pages are made for a phone that sleeps."""
        poll = self._polls[key]
        if poll.expiry is not None:
            poll.expiry.cancel()
        poll.expiry = asyncio.get_running_loop().call_later(limits.SILENT_SECONDS, self.cut, [key])
        return poll


def _tag(page: bytes) -> str:
    """From the page alone, so that it tells nothing of what others do."""
    return f"{zlib.crc32(page):x}"
