"""Takes connections on a thread of its own, within limits on their number and on that thread's time."""

import asyncio
import logging
import selectors
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable, Container
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from aiohttp import web

from ui.phones import limits
from ui.phones.limits import TokenBucket, TokenBuckets

# aiohttp logs a bad request with its headers, which may hold a key, and anyone could fill the log that way.
logging.getLogger("aiohttp").setLevel(logging.CRITICAL + 1)

_BUFFER = 32 * 1024  # Bytes that one read can bring, which bounds the work of parsing them.
_BACKLOG = 1024  # Those that wait in the kernel cost us nothing.
# After so many refusals, a pause in seconds. Those who come straight back are then refused in batches, which is cheap.
_BATCH, _PAUSE = 25, 0.2
_PARSING: dict[str, Any] = {
    "max_line_size": limits.MOST_HEADER_BYTES,
    "max_field_size": limits.MOST_HEADER_BYTES,
    "max_headers": limits.MOST_HEADERS,
    "auto_decompress": False,
    "lingering_time": 0,  # A refused file is not read to its end.
    "access_log": None,
}


class _RationedSelector(selectors.DefaultSelector):
    """Sleeps whenever its thread has used more than its share of a core, on whatever it was."""

    def __init__(self) -> None:
        super().__init__()
        self._allowance, self._used = TokenBucket(limits.SERVER_CPU, time.monotonic), time.thread_time()

    def earn(self) -> None:
        self._used += limits.EARNED_CPU

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        before, self._used = self._used, time.thread_time()
        if debt := self._allowance.spend(self._used - before):
            time.sleep(debt)
            timeout = timeout and max(timeout - debt, 0)
        return super().select(timeout)


class _Connection(NamedTuple):
    address: str
    socket: socket.socket
    transport: asyncio.Transport


class Listener:
    """Serves an aiohttp application at one address. Raises OSError if that cannot be had."""

    def __init__(
        self,
        host: str,
        port: int,
        app: web.Application,
        trusted: Callable[[], Container[object]],
        clock: Callable[[], float],
    ) -> None:
        """`trusted` gives the transports that never make way for a newcomer."""
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self._socket = socket.create_server((host, port), family=family, backlog=_BACKLOG)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER)
        self._socket.setblocking(False)
        self.port: int = self._socket.getsockname()[1]
        self._app, self._trusted, self._allowances = app, trusted, TokenBuckets(limits.CONNECTIONS, clock)
        self._connections: list[_Connection] = []  # The oldest first.
        self._running, self._stop = threading.Event(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)

    def start(self) -> None:
        self._thread.start()
        self._running.wait()

    def call(self, job: Callable[[], object]) -> None:
        """Runs it on the server's thread, unless that has ended."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(job)

    def earn(self) -> None:
        """On the server's thread: what it has just done was for a device that is let in."""
        self._selector.earn()

    def close(self) -> None:
        self.call(self._stop.set)
        self._thread.join()

    def _run(self) -> None:
        self._selector = _RationedSelector()
        with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(self._selector)) as runner:
            self._loop = runner.get_loop()
            self._running.set()
            runner.run(self._serve())

    async def _serve(self) -> None:
        runner = web.AppRunner(
            self._app, handler_cancellation=True, shutdown_timeout=1, keepalive_timeout=limits.IDLE_SECONDS, **_PARSING
        )
        with self._socket:
            await runner.setup()
            assert runner.server is not None
            accepting = asyncio.create_task(self._accept(runner.server))
            await self._stop.wait()
            accepting.cancel()
            await asyncio.wait([accepting])
        for connection in self._connections:
            connection.transport.abort()
        await runner.cleanup()

    async def _accept(self, server: web.Server) -> None:
        refusals = count(1)
        while True:
            try:
                client, peer = await self._loop.sock_accept(self._socket)
                if not self._allowances.allow(peer[0]):
                    client.close()
                    if next(refusals) % _BATCH == 0:
                        await asyncio.sleep(_PAUSE)
                    continue
                self._make_room()
                transport, _handler = await self._loop.connect_accepted_socket(server, client)
            except OSError:  # It hung up first, or we are out of file handles.
                await asyncio.sleep(0.05)
            else:
                self._connections.append(_Connection(peer[0], client, transport))

    def _make_room(self) -> None:
        """The oldest connection of the address that has most is dropped, so idle ones cannot lock a player out."""
        self._connections = [one for one in self._connections if one.socket.fileno() != -1]
        if len(self._connections) >= limits.MOST_CONNECTIONS:
            trusted = self._trusted()  # Far fewer than the limit.
            others = [one for one in self._connections if one.transport not in trusted]
            counts = Counter(one.address for one in others)
            dropped = max(others, key=lambda one: counts[one.address])
            self._connections.remove(dropped)
            dropped.transport.abort()
