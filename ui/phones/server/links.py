"""The WebSockets: taps in, pages out."""

import asyncio
from collections.abc import Callable, Set
from contextlib import suppress
from functools import partial

import msgspec
from aiohttp import WSMsgType, web

from ui.phones import limits
from ui.phones.limits import Allowance
from ui.phones.link import Door, Link, Ping, Tap, language_from
from ui.phones.server.gate import Gate

PONG = b"{}"
_MESSAGE = msgspec.json.Decoder(Tap | Ping)


class _Writer:
    """Sends a link's newest page, and then the answer to a ping, so that a pong says that nothing else is due."""

    def __init__(self) -> None:
        self.due, self.pinged = asyncio.Event(), False

    async def run(self, socket: web.WebSocketResponse, link: Link) -> None:
        sent = b""
        with suppress(ConnectionError):
            while await self.due.wait():
                self.due.clear()
                pinged, self.pinged = self.pinged, False
                if link.page != sent:
                    await socket.send_frame(sent := link.page, WSMsgType.TEXT)
                if pinged:
                    await socket.send_frame(PONG, WSMsgType.TEXT)


class Links:
    """The open links. One that breaks a limit, or says what no page says, is cut at once."""

    def __init__(self, gate: Gate, clock: Callable[[], float], call: Callable[[Callable[[], object]], None]) -> None:
        """`call` runs a job on the server's thread."""
        self._gate, self._clock, self._call = gate, clock, call
        self.open: dict[Link, asyncio.Transport] = {}  # The oldest first. Replaced, never changed, for other threads.

    def cut(self, keys: Set[str]) -> None:
        self._cut([link for link in self.open if link.key in keys])

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        door, transport = Door(request.match_info["door"]), request.transport
        if (key := self._gate.key_of(request, door)) is None or transport is None:
            raise web.HTTPForbidden
        socket = web.WebSocketResponse(
            receive_timeout=limits.SILENT_SECONDS,
            max_msg_size=limits.MOST_MESSAGE_BYTES,
            autoping=False,  # Or pings would escape the rate.
            compress=False,
            timeout=0.01,  # For the other side's goodbye.
        )
        await socket.prepare(request)
        writer = _Writer()
        link = Link(door, key, language_from(request.query.get("language", "")), partial(self._call, writer.due.set))
        self._add(link, transport)
        writing = asyncio.create_task(writer.run(socket, link))
        try:
            await self._read(socket, link, writer)
        finally:
            writing.cancel()
            self._cut([link])
        return socket

    async def _read(self, socket: web.WebSocketResponse, link: Link, writer: _Writer) -> None:
        allowance = Allowance(limits.MESSAGES, self._clock)
        with suppress(TimeoutError, msgspec.DecodeError):
            async for frame in socket:
                if not allowance.allows() or len(link.taps) >= limits.MESSAGES.burst:
                    return
                if frame.type is WSMsgType.PING:
                    await socket.pong(frame.data)
                elif frame.type is not WSMsgType.TEXT:
                    return
                elif isinstance(message := _MESSAGE.decode(frame.data), Tap):
                    link.taps.append(message)
                else:
                    writer.pinged = True
                    writer.due.set()

    def _add(self, link: Link, transport: asyncio.Transport) -> None:
        self.open = self.open | {link: transport}
        self._cut([one for one in self.open if one.key == link.key][: -limits.MOST_LINKS_OF_A_KEY])
        self._cut([one for one in self.open if one.key not in self._gate.let_in][: -limits.MOST_STRANGERS])

    def _cut(self, links: list[Link]) -> None:
        before, self.open = self.open, {link: transport for link, transport in self.open.items() if link not in links}
        for link in before.keys() - self.open.keys():
            before[link].abort()
